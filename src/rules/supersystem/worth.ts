import { LRUCache } from "lru-cache";
import { type Pool, poolText } from "../dice/goals.ts";
import { attackOdds, harmlessOdds } from "../odds/attack.ts";
import { atLeast, mean } from "../odds/distribution.ts";
import type { ConditionName } from "../state/conditions.ts";
import { namesOf } from "../text/names.ts";
import type { Means } from "./attack-pools.ts";
import {
  type AttackPools,
  attackPools,
  isClose,
  isWounding,
  kindOf,
  LONG_RANGE,
  rolledPools,
  SHORT_RANGE,
  type Situation,
} from "./attack-pools.ts";
import type { OwnPower } from "./powers/custom.ts";
import { purposeOf, reachOf, usesOf, wordsFor, wounds } from "./powers/custom.ts";
import { usablePowers } from "./powers/effects.ts";
import { ATTACK_POWERS, attackPowerOf, healingOf } from "./powers/standard.ts";
import type { WordKey } from "./powers/vocabulary.ts";
import { WORDS } from "./powers/vocabulary.ts";
import type { SuperSheet } from "./sheets/sheet.ts";
import type { SuperGame, SuperModel } from "./state.ts";

/** An attack's exact odds, ready for a target with any Vitality: both lists are indexed by it. */
interface Harm {
  putOut: number[];
  meanLoss: number[];
}

/** What one attack is likely to do. */
export interface Effect extends Harm {
  /** That it wins both contests. */
  chance: number;
  /** The turns that its effects take from the target, on average. */
  turns: number;
}

export const IN_CONTACT: Situation = { range: 0, engaged: true, allies: 0, cover: 0 };
export const AT_SHORT_RANGE: Situation = { range: SHORT_RANGE, engaged: false, allies: 0, cover: 0 };
const AT_LONG_RANGE: Situation = { range: LONG_RANGE, engaged: false, allies: 0, cover: 0 };

const byPools = new LRUCache<string, Harm>({ max: 1000 });

function harmOf(attack: AttackPools, wounding: boolean): Harm {
  const pools = rolledPools(attack);
  const key = `${Object.values(pools).map(poolText).join()}${wounding ? "" : " harmless"}`;
  const known = byPools.get(key);
  if (known) return known;
  const { losses } = (wounding ? attackOdds : harmlessOdds)(pools);
  const harm = {
    putOut: losses.map((_, vitality) => atLeast(losses, vitality)),
    meanLoss: losses.map((_, vitality) => mean(losses, vitality)),
  };
  byPools.set(key, harm);
  return harm;
}

export function meanLossOf(harm: Harm | null): number {
  return harm?.meanLoss.at(-1) ?? 0;
}

/** Whether it can go on wounding from a distance, however long the battle. */
export function shoots(sheet: SuperSheet): boolean {
  const steady = (power: OwnPower): boolean =>
    wounds(power) && reachOf(power) !== "close" && usesOf(power) === Infinity;
  return attackPowerOf(sheet) !== undefined || (sheet.ownPowers?.some(steady) ?? false);
}

/**
 * The share of a turn that each effect costs a shooter or a foe in contact, and then a fighter who has yet to close.
 * A word that is not here counts for a little.
 */
const EFFECTS: Partial<Record<WordKey, { turns: [number, number]; condition?: ConditionName }>> = {
  stuns: { turns: [1, 1], condition: "stunned" },
  holds: { turns: [0.1, 0.9], condition: "held" },
  trips: { turns: [0.1, 0.4], condition: "knocked down" },
};
const SOME_EFFECT = 0.1;
/** A lost turn, as Vitality and as a share of a model's life. */
const A_TURN = { vitality: 2, life: 0.25 };

/** One attack's odds, or null if it does not reach. A condition that the target `has` already is worth nothing. */
export function blowOf(
  attacker: SuperSheet,
  target: SuperSheet,
  means: Means,
  situation: Situation,
  has?: (condition: ConditionName) => boolean,
): Effect | null {
  const kind = kindOf(means);
  const pools = (situation.range === 0 || !isClose(kind)) && attackPools(attacker, target, means, situation);
  if (!pools) return null;
  const harm = harmOf(pools, isWounding(means));
  let turns = 0;
  for (const { word } of typeof means === "string" ? [] : wordsFor(means, "effect")) {
    const effect = EFFECTS[word];
    if (effect?.condition && has?.(effect.condition)) continue;
    const cost = effect?.turns[situation.range > 0 && !shoots(target) ? 1 : 0] ?? SOME_EFFECT;
    turns += cost * (harm.putOut[WORDS[word].margin ?? 1] ?? 0);
  }
  return { chance: harm.putOut[1] ?? 0, turns, ...(isWounding(means) ? harm : { putOut: [], meanLoss: [] }) };
}

function weightOf(blow: Effect): number {
  return meanLossOf(blow) + A_TURN.vitality * blow.turns;
}

function hardestBlow(
  attacker: SuperSheet,
  target: SuperSheet,
  situation: Situation,
  powers: readonly OwnPower[],
): Effect | null {
  let best: Effect | null = null;
  for (const means of ["close" as const, ...ATTACK_POWERS.filter((kind) => attacker[kind] !== null), ...powers]) {
    const blow = blowOf(attacker, target, means, situation);
    if (blow && (!best || weightOf(blow) > weightOf(best))) best = blow;
  }
  return best;
}

const NO_POWERS: readonly OwnPower[] = [];
const arsenals = new WeakMap<SuperSheet, Map<string, readonly OwnPower[]>>();

/** The attacks of its own that a model has left. While they stay the same, so does the list, which keys the odds. */
export function attackPowersOf(game: SuperGame, model: SuperModel): readonly OwnPower[] {
  if (!model.sheet.ownPowers) return NO_POWERS;
  const powers = usablePowers(game, model).filter((power) => purposeOf(power) === "attack");
  const lists = arsenals.get(model.sheet) ?? new Map<string, readonly OwnPower[]>();
  const key = namesOf(powers).join();
  const list = lists.get(key) ?? powers;
  arsenals.set(model.sheet, lists.set(key, list));
  return list;
}

/** What one model's attack on another is worth: in contact, at short range and at long. */
export interface Worths {
  contact: number;
  short: number;
  long: number;
}

/** What has been worked out about one sheet's attacks on another, with so many dice of cover. */
interface Pairing {
  blows: (Effect | null)[];
  /** By the allies in contact, then by the target's Vitality. */
  worths: Worths[][];
}

/** An edit replaces a sheet, so what is known of a pair holds for as long as both exist. */
const pairings = new WeakMap<SuperSheet | readonly OwnPower[], WeakMap<SuperSheet, Pairing[]>>();

function pairingOf(sheet: SuperSheet, powers: readonly OwnPower[], target: SuperSheet, cover: number): Pairing {
  const attacker = powers.length > 0 ? powers : sheet;
  let byCover = pairings.get(attacker)?.get(target);
  if (!byCover) {
    byCover = [];
    pairings.set(attacker, (pairings.get(attacker) ?? new WeakMap()).set(target, byCover));
  }
  byCover[cover] ??= { blows: [], worths: [] };
  return byCover[cover];
}

/** The attack that hurts most, of the book's and these `powers`, or null if none reaches. */
export function bestBlow(
  attacker: SuperSheet,
  target: SuperSheet,
  situation: Situation,
  powers: readonly OwnPower[] = NO_POWERS,
): Effect | null {
  const { range, engaged, allies, cover, hidden } = situation;
  if (range > LONG_RANGE || (range > 0 && powers.length === 0 && !shoots(attacker))) return null;
  const { blows } = pairingOf(attacker, powers, target, cover);
  const slot = range === 0 ? 8 + allies : (hidden ? 4 : 0) + (range > SHORT_RANGE ? 2 : 0) + Number(engaged);
  blows[slot] ??= hardestBlow(attacker, target, situation, powers);
  return blows[slot];
}

const ORDINARY: Pool = { dice: 4, rerolls: 0 };
const menaces = new WeakMap<SuperSheet, number>();

/** What a model does in a turn to an ordinary target, and so what putting it out is worth. */
export function menaceOf(sheet: SuperSheet): number {
  let menace = menaces.get(sheet);
  if (menace === undefined) {
    const target = { ...sheet, dodge: ORDINARY, toughness: ORDINARY, mind: ORDINARY, resolve: ORDINARY };
    const powers = sheet.ownPowers?.filter((power) => purposeOf(power) === "attack") ?? NO_POWERS;
    const blows = [IN_CONTACT, AT_SHORT_RANGE].map((situation) => hardestBlow(sheet, target, situation, powers));
    menace = Math.max(0.1, ...blows.map((blow) => (blow ? weightOf(blow) : 0)));
    menaces.set(sheet, menace);
  }
  return menace;
}

/** How far an attack goes towards silencing the target: always above 0. */
export function worthOfBlow(blow: Effect, { vitality, sheet }: SuperModel): number {
  const share = (blow.meanLoss[vitality] ?? meanLossOf(blow)) / (vitality + 3 * healingOf(sheet));
  return menaceOf(sheet) * (share + (blow.putOut[vitality] ?? 0) / 2 + 0.001 + A_TURN.life * blow.turns);
}

/** The same for the best attack, or 0 if there is none. */
function worthOf(game: SuperGame, attacker: SuperModel, target: SuperModel, situation: Situation): number {
  const blow = bestBlow(attacker.sheet, target.sheet, situation, attackPowersOf(game, attacker));
  return blow ? worthOfBlow(blow, target) : 0;
}

export function worthsOf(
  game: SuperGame,
  attacker: SuperModel,
  target: SuperModel,
  allies: number,
  cover: number,
): Worths {
  const { worths } = pairingOf(attacker.sheet, attackPowersOf(game, attacker), target.sheet, cover);
  const byVitality = worths[allies] ?? [];
  worths[allies] = byVitality;
  const known = byVitality[target.vitality] ?? {
    contact: worthOf(game, attacker, target, { ...IN_CONTACT, allies }),
    short: worthOf(game, attacker, target, { ...AT_SHORT_RANGE, cover }),
    long: worthOf(game, attacker, target, { ...AT_LONG_RANGE, cover }),
  };
  byVitality[target.vitality] = known;
  return known;
}
