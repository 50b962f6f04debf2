import type { Expectation } from "../../../records/table.ts";
import { cellName } from "../../../rules/battlefield/cells.ts";
import { poolText } from "../../../rules/dice/goals.ts";
import { highest } from "../../../rules/play/highest.ts";
import type { Ref } from "../../../rules/state/intents.ts";
import { alliesOf, canSee, inContact, rangeBetween, sceneOf } from "../../../rules/state/pieces.ts";
import { planTeleport } from "../../../rules/supersystem/powers/actions.ts";
import type { OwnPower } from "../../../rules/supersystem/powers/custom.ts";
import { isSelfOnly, purposeOf, reachOf, wordsFor } from "../../../rules/supersystem/powers/custom.ts";
import { caughtBy, usablePowers, usesLeft, wouldHelp } from "../../../rules/supersystem/powers/effects.ts";
import { saidText } from "../../../rules/supersystem/powers/vocabulary.ts";
import type { SuperGame, SuperModel } from "../../../rules/supersystem/state.ts";
import { ACTION_COST, INCHES } from "../../../rules/supersystem/state.ts";
import { namesOf } from "../../../rules/text/names.ts";
import { attempt, listed, Refusal } from "../../../rules/text/refusal.ts";
import type { Control } from "../../message/controls.ts";
import { shortName } from "../offers.ts";
/** Such as " · 2 left". */
export function leftText(game: SuperGame, model: SuperModel, power: OwnPower): string {
  const left = usesLeft(game, model, power);
  return left === Infinity ? "" : ` · ${left} left`;
}

function using(
  model: SuperModel,
  power: OwnPower,
  target: Ref,
  expected: Expectation,
  approach = false,
): Control["press"] {
  return {
    kind: "do",
    expected,
    shortcut: { kind: "attack", character: model.id, target, with: power.name, approach },
  };
}

const ALLIES_OFFERED = 3;

/** Each aid for those whom it would help from where the model stands, the worst hurt first. */
export function aidOptions(game: SuperGame, model: SuperModel, expected: Expectation): Control[] {
  if (model.points < ACTION_COST || sceneOf(game).turn.attacked) return [];
  const aids = usablePowers(game, model).filter((power) => purposeOf(power) === "aid");
  return aids.flatMap((power) => {
    const reached = (ally: SuperModel): boolean =>
      reachOf(power) === "close"
        ? inContact(game, model, ally)
        : rangeBetween(game, INCHES, model, ally) !== null && canSee(game, model, ally);
    return [model, ...(isSelfOnly(power) ? [] : alliesOf(game, model).filter(reached))]
      .filter((ally) => wouldHelp(game, power, ally))
      .sort((a, b) => a.vitality / a.maxVitality - b.vitality / b.maxVitality)
      .slice(0, ALLIES_OFFERED)
      .map((ally) => ({
        label: isSelfOnly(power) ? power.name : `${power.name}: ${shortName(ally)}`,
        detail: `${ACTION_COST} AP, instead of an attack · ♥ ${ally.vitality}/${ally.maxVitality}${leftText(game, model, power)}`,
        press: using(model, power, ally.id, expected),
      }));
  });
}

/** The longest teleport, towards the foe or away. Any cell is a `/move` away. */
export function teleportOptions(game: SuperGame, model: SuperModel, expected: Expectation): Control[] {
  const power = highest(usablePowers(game, model), (each) => wordsFor(each, "travel")[0]?.figure ?? -Infinity);
  if (!power || purposeOf(power) !== "travel" || model.points < ACTION_COST) return [];
  return (["nearest", "away"] as const).flatMap((to) => {
    const plan = attempt(() => planTeleport(game, model, power, { kind: "move", to }));
    if (plan instanceof Refusal) return [];
    return {
      label: `${power.name} ${to === "away" ? "away" : "at the nearest foe"}`,
      detail: `${ACTION_COST} AP${plan.route ? ` · to ${cellName(plan.route.to)}` : ""} · no free attack${leftText(game, model, power)}`,
      press: using(model, power, to, expected),
    };
  });
}

/** What a menu says of a power that is aimed at this foe. */
export function powerDetail(game: SuperGame, model: SuperModel, power: OwnPower, foe: SuperModel): string {
  const others = namesOf(caughtBy(game, model, power, foe).slice(1));
  const parts = [
    power.pool && poolText(power.pool),
    ...wordsFor(power, "effect").map(saidText),
    others.length > 0 && `catches ${listed(others, "and", 2)}`,
  ];
  return parts.filter(Boolean).join(", ") + leftText(game, model, power);
}
