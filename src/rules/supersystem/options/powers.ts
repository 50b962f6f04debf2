import { mean } from "../../odds/distribution.ts";
import { highest } from "../../play/highest.ts";
import { guessFrom, supposing } from "../../state/bounds.ts";
import { type Destination, towards } from "../../state/destinations.ts";
import type { Option } from "../../state/options.ts";
import { alliesOf, canSee, foesOf, rangeBetween } from "../../state/pieces.ts";
import { isHidden } from "../../state/secrets.ts";
import { worthOfGain } from "../../tactics/blasts.ts";
import { moveOption, walkOf } from "../../tactics/moves.ts";
import { WORTH } from "../../tactics/outlook.ts";
import { attempt, Refusal } from "../../text/refusal.ts";
import { LONG_RANGE } from "../attack-pools.ts";
import { healingOdds, mayMeasure } from "../forecast.ts";
import { planTeleport } from "../powers/actions.ts";
import { isSelfOnly, type OwnPower, purposeOf, reachOf, wordsFor } from "../powers/custom.ts";
import { usablePowers, wouldHelp } from "../powers/effects.ts";
import { ACTION_COST, INCHES, type SuperGame, type SuperModel } from "../state.ts";
import { menaceOf, shoots } from "../worth.ts";
import { after, canAttack, closingWith, describe, type SuperOutlook, thrift } from "./attacks.ts";

/** Of a large side, only those who have lost the most are thought of. */
const MOST_PATIENTS = 3;

/** What Vitality that is given back counts for, beside the same taken from a foe. */
const HEALING = 0.8;

/** Healing is worth the share of an ally's life that it gives back. Hiding is no use unless some foe shoots. */
function worthOfAid({ game, model }: SuperOutlook, power: OwnPower, ally: SuperModel): number {
  if (!power.words.some(({ word }) => word === "heals") || ally.vitality === ally.maxVitality)
    return foesOf(game, model).some((foe) => shoots(foe.sheet)) ? WORTH.hiding : WORTH.idle;
  const gain = mean(healingOdds(power, ally));
  return worthOfGain((thrift(power) * HEALING * menaceOf(ally.sheet) * gain) / (ally.vitality + gain));
}

/** With no map, a friend is as near as the known ranges allow, though only an aid that needs it takes them to touch. */
function aidAtAGuess(outlook: SuperOutlook, power: OwnPower, ally: SuperModel): Option[] {
  const { rules, model } = outlook;
  const assume = guessFrom(outlook.game, INCHES, model)(ally, reachOf(power) === "close" ? 0 : INCHES.perCell);
  const game = supposing(outlook.game, model, new Map([[ally, assume]]));
  const options = aidFor({ ...outlook, game, footing: rules.footing(game, model) }, power, ally);
  return options.map((option) => ({ ...option, intent: { ...option.intent, assume } }));
}

function aidFor(outlook: SuperOutlook, power: OwnPower, ally: SuperModel): Option[] {
  const { game, model, measures } = outlook;
  const range = ally === model ? 0 : rangeBetween(game, INCHES, model, ally);
  if (range === null) return aidAtAGuess(outlook, power, ally);
  const intent = { kind: "attack", character: model.id, target: ally.id, with: power.name } as const;
  const worth = worthOfAid(outlook, power, ally);
  const option: Option = {
    kind: "aid",
    intent,
    cost: ACTION_COST,
    risk: null,
    worth,
    target: ally,
    blow: describe(outlook, power),
  };
  if (range === 0) return [option];
  if (reachOf(power) !== "close")
    return canSee(game, model, ally) && (range <= LONG_RANGE || !(measures || mayMeasure(game))) ? [option] : [];
  const walk = closingWith(outlook, ally);
  return walk ? [after(walk, option)] : [];
}

export function aids(outlook: SuperOutlook): Option[] {
  const { game, model } = outlook;
  const powers = canAttack(outlook) ? usablePowers(game, model).filter((power) => purposeOf(power) === "aid") : [];
  const side = powers.length > 0 ? [model, ...alliesOf(game, model)] : [];
  const named = side.filter((ally) => outlook.targets.includes(ally));
  return powers.flatMap((power) =>
    (isSelfOnly(power) ? [model] : named.length > 0 ? named : side)
      .filter((ally) => wouldHelp(game, power, ally) && (ally === model || !isHidden(game, ally.id)))
      .sort((a, b) => a.vitality / a.maxVitality - b.vitality / b.maxVitality)
      .slice(0, MOST_PATIENTS)
      .flatMap((ally) => aidFor(outlook, power, ally)),
  );
}

export function teleportRange(power: OwnPower): number {
  return wordsFor(power, "travel")[0]?.figure ?? 0;
}

export function longestTeleport(game: SuperGame, model: SuperModel): OwnPower | undefined {
  return highest(usablePowers(game, model), (power) => teleportRange(power) || -Infinity);
}

/** To its errand or the place that is asked for, at the nearest foe, and away. Only one that an attack can follow is urged. */
export function teleports(outlook: SuperOutlook): Option[] {
  const { game, model, foes, targets, errand, footing } = outlook;
  const power = model.points >= ACTION_COST && longestTeleport(game, model);
  if (!power) return [];
  const place = errand?.place ?? (foes.length === 0 ? targets[0] : undefined);
  const ways: Destination[] = [
    ...(place ? [towards(place)] : []),
    ...(foes[0] ? [towards(foes[0]), { kind: "away" } as const] : []),
  ];
  const strikes = footing.attacks > 0 && !footing.shoots && model.points >= 2 * ACTION_COST;
  return ways.flatMap((to): Option[] => {
    const plan = attempt(() => planTeleport(game, model, power, { to }));
    if (plan instanceof Refusal) return [];
    const worth = strikes && plan.reaches.some((other) => other === plan.towards) ? WORTH.teleport : WORTH.idle;
    const option = moveOption(model, "teleport", to, walkOf(plan, ACTION_COST), worth);
    const target = to.kind === "place" ? to.place : option.target;
    return [
      {
        ...option,
        intent: { kind: "move", character: model.id, to, with: power.name },
        target,
        blow: describe(outlook, power),
      },
    ];
  });
}
