import type { Cell } from "../../battlefield/cells.ts";
import { cellName } from "../../battlefield/cells.ts";
import { gap } from "../../battlefield/contact.ts";
import { onField, terrainAt } from "../../battlefield/field.ts";
import { inSight } from "../../battlefield/sight.ts";
import { mean } from "../../odds/distribution.ts";
import { conditionOf } from "../../play/conditions.ts";
import { highest } from "../../play/highest.ts";
import { coverCounts, inCover } from "../../play/moving/cover.ts";
import type { ConditionName } from "../../state/conditions.ts";
import type { Intent } from "../../state/intents.ts";
import {
  alliesOf,
  canSee,
  foesOf,
  foesTouching,
  inContact,
  rangeBetween,
  sceneOf,
  sideOf,
} from "../../state/pieces.ts";
import { attempt, Refusal } from "../../text/refusal.ts";
import type { Means, Situation } from "../attack-pools.ts";
import { coverDice, LONG_RANGE, situationOf } from "../attack-pools.ts";
import { healingOdds } from "../forecast.ts";
import { planApproach } from "../moving.ts";
import type { OwnPower } from "../powers/custom.ts";
import { blastOf, reachOf, usesOf } from "../powers/custom.ts";
import { caughtBy, usablePowers, wouldHelp } from "../powers/effects.ts";
import type { WordKey } from "../powers/vocabulary.ts";
import type { SuperGame, SuperModel } from "../state.ts";
import { ACTION_COST, INCHES } from "../state.ts";
import type { Rival, Viewpoint } from "./viewpoint.ts";
import {
  AT_SHORT_RANGE,
  attackPowersOf,
  bestBlow,
  blowOf,
  meanLossOf,
  menaceOf,
  shoots,
  worthOfBlow,
} from "./worth.ts";
/** Something that a model could do with its attack, and what that is worth. */
export interface Option {
  intent: Intent;
  value: number;
}

/** What each of these counts for, beside plain harm to a foe. */
const WEIGHT = { harmToAlly: 1.5, limitedUse: 0.85, healing: 0.8 };

/** The exact worth of one attack on one model, as that model is now. */
function worthOn(game: SuperGame, user: SuperModel, target: SuperModel, means: Means, situation: Situation): number {
  const has = (condition: ConditionName): boolean => conditionOf(game, target, condition) !== undefined;
  const blow = blowOf(user.sheet, target.sheet, means, situation, has);
  return blow && (meanLossOf(blow) > 0 || blow.turns > 0) ? worthOfBlow(blow, target) : 0;
}

/** What a blast does to the others that it catches. Its own side's losses count against it. */
function splash(game: SuperGame, user: SuperModel, power: OwnPower, aim: SuperModel | Cell, range: number): number {
  // Ganging up is left out, as it is slow to find for a crowd.
  const shared = { ...situationOf(game, user, user, range), allies: 0 };
  const side = sideOf(game, user);
  let sum = 0;
  for (const other of caughtBy(game, user, power, aim)) {
    if (other === aim) continue;
    const cover = coverDice(game, coverCounts(game) && inCover(game, other));
    const hidden = conditionOf(game, other, "hidden") !== undefined;
    const worth = worthOn(game, user, other, power, { ...shared, cover, hidden });
    sum += sideOf(game, other) === side ? -WEIGHT.harmToAlly * worth : worth;
  }
  return sum;
}

function thrift(power: OwnPower): number {
  return usesOf(power) === Infinity ? 1 : WEIGHT.limitedUse;
}

/** Who a blast catches is the costly part, so of several only the one that is hardest on this foe is followed up. */
function likeliest(
  game: SuperGame,
  user: SuperModel,
  foe: SuperModel,
  situation: Situation,
): { power: OwnPower; worth: number }[] {
  const useful = attackPowersOf(game, user)
    .map((power) => ({ power, worth: worthOn(game, user, foe, power, situation) }))
    .filter(({ worth }) => worth > 0);
  const blast = highest(useful, ({ power, worth }) => (blastOf(power) > 0 ? worth : -Infinity));
  return useful.filter((each) => each === blast || blastOf(each.power) === 0);
}

/** The best of a model's attacks on one foe, unless none would do more good than harm. */
export function bestAttackOn(
  game: SuperGame,
  user: SuperModel,
  foe: SuperModel,
  situation: Situation,
): { with: string; value: number } | undefined {
  const book = bestBlow(user.sheet, foe.sheet, situation);
  const options: { with: string; value: number }[] = book ? [{ with: book.kind, value: worthOfBlow(book, foe) }] : [];
  for (const { power, worth } of likeliest(game, user, foe, situation)) {
    const value = thrift(power) * (worth + splash(game, user, power, foe, situation.range));
    if (value > 0) options.push({ with: power.name, value });
  }
  return highest(options, ({ value }) => value);
}

/** Blasts that land beside a foe, so as to catch more foes or fewer friends. */
export function blastsBeside(game: SuperGame, { field, model: user, cell: from }: Viewpoint, rival: Rival): Option[] {
  const foe = rival.cell;
  return likeliest(game, user, rival.model, AT_SHORT_RANGE).flatMap(({ power }) => {
    const radius = blastOf(power);
    if (radius === 0 || reachOf(power) === "close") return [];
    const slant = Math.round(radius / Math.SQRT2);
    const steps = [-1, 0, 1].flatMap((x) =>
      [-1, 0, 1].flatMap((y) => (x || y ? { x, y, by: x && y ? slant : radius } : [])),
    );
    return steps.flatMap(({ x, y, by }): Option[] => {
      const cell = { x: foe.x + x * by, y: foe.y + y * by };
      if (!onField(field, cell) || terrainAt(field, cell) === "wall" || !inSight(field, from, cell)) return [];
      const value = thrift(power) * splash(game, user, power, cell, gap(field, from, cell));
      const intent: Intent = { kind: "attack", character: user.id, target: `cell ${cellName(cell)}`, with: power.name };
      return value > 0 ? [{ intent, value }] : [];
    });
  });
}

/** Of a large side, only those who have lost the most are thought of. */
const MOST_PATIENTS = 3;

/** Whether the aid gets there now, after a walk that gives no free attack, or not at all. */
function wayTo(game: SuperGame, user: SuperModel, power: OwnPower, ally: SuperModel): "now" | "walk" | undefined {
  const range = ally === user ? 0 : rangeBetween(game, INCHES, user, ally);
  if (range === null) return undefined;
  if (reachOf(power) !== "close") return range <= LONG_RANGE && canSee(game, user, ally) ? "now" : undefined;
  if (ally === user || inContact(game, user, ally)) return "now";
  if (range > user.points - ACTION_COST) return undefined;
  const plan = attempt(() => planApproach(game, user, ally));
  return plan instanceof Refusal || plan.provokes.length > 0 ? undefined : "walk";
}

function aidsOf(game: SuperGame, user: SuperModel, word: WordKey): OwnPower[] {
  if (!user.sheet.ownPowers || user.points < ACTION_COST || sceneOf(game).turn.attacked) return [];
  return usablePowers(game, user).filter(({ words }) => words.some((said) => said.word === word));
}

/** Healing is worth the share of an ally's life that it gives back, as an attack is worth the share that it takes. */
export function bestHealing(game: SuperGame, user: SuperModel): Option | undefined {
  const options = aidsOf(game, user, "heals").flatMap((power) =>
    [user, ...alliesOf(game, user)]
      .filter((ally) => wouldHelp(game, power, ally))
      .sort((a, b) => a.vitality / a.maxVitality - b.vitality / b.maxVitality)
      .slice(0, MOST_PATIENTS)
      .flatMap((ally): Option[] => {
        const way = wayTo(game, user, power, ally);
        if (!way) return [];
        const gain = mean(healingOdds(power, ally));
        const value = (thrift(power) * WEIGHT.healing * menaceOf(ally.sheet) * gain) / (ally.vitality + gain);
        const approach = way === "walk";
        return [{ intent: { kind: "attack", character: user.id, target: ally.id, with: power.name, approach }, value }];
      }),
  );
  return highest(options, ({ value }) => value);
}

/** For a turn with no attack in it. Hiding is no use unless some foe attacks from a distance. */
export function hiding(game: SuperGame, user: SuperModel): Intent | undefined {
  const power = aidsOf(game, user, "hides").find((each) => wouldHelp(game, each, user));
  return power && foesOf(game, user).some((foe) => shoots(foe.sheet))
    ? { kind: "attack", character: user.id, target: user.id, with: power.name }
    : undefined;
}

/** A model that a power holds struggles with the AP that it has no better use for. */
export function struggling(game: SuperGame, model: SuperModel): Intent | undefined {
  if (model.points < ACTION_COST || !conditionOf(game, model, "held")) return undefined;
  const canAttack = !sceneOf(game).turn.attacked && (shoots(model.sheet) || foesTouching(game, model).length > 0);
  return canAttack ? undefined : { kind: "attack", character: model.id, target: model.id, with: "escape" };
}
