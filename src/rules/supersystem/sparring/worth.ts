import { type Pool, poolText } from "../../dice/goals.ts";
import { attackOdds } from "../../odds/attack.ts";
import { atLeast, mean } from "../../odds/distribution.ts";
import type { AttackKind } from "../../state/supersystem-events.ts";
import {
  type AttackPools,
  attackPools,
  LONG_RANGE,
  rolledPools,
  SHORT_RANGE,
  type Situation,
} from "../attack-pools.ts";
import { ATTACK_POWERS, attackPowerOf, healingOf } from "../powers.ts";
import type { SuperSheet } from "../sheets/sheet.ts";
import type { SuperModel } from "../state.ts";

/** An attack's exact odds, ready for a target with any Vitality: both lists are indexed by it. */
interface Harm {
  putOut: number[];
  meanLoss: number[];
}

export interface Blow extends Harm {
  kind: AttackKind;
}

export const IN_CONTACT: Situation = { range: 0, engaged: true, allies: 0, cover: 0 };
export const AT_SHORT_RANGE: Situation = { range: SHORT_RANGE, engaged: false, allies: 0, cover: 0 };
const AT_LONG_RANGE: Situation = { range: LONG_RANGE, engaged: false, allies: 0, cover: 0 };

const MOST_REMEMBERED = 1000;
const byPools = new Map<string, Harm>();

function harmOf(attack: AttackPools): Harm {
  const pools = rolledPools(attack);
  const key = Object.values(pools).map(poolText).join();
  const known = byPools.get(key);
  if (known) return known;
  const { losses } = attackOdds(pools);
  const harm = {
    putOut: losses.map((_, vitality) => atLeast(losses, vitality)),
    meanLoss: losses.map((_, vitality) => mean(losses, vitality)),
  };
  if (byPools.size === MOST_REMEMBERED) byPools.clear();
  byPools.set(key, harm);
  return harm;
}

export function meanLossOf(harm: Harm | null): number {
  return harm?.meanLoss.at(-1) ?? 0;
}

export function shoots(sheet: SuperSheet): boolean {
  return attackPowerOf(sheet) !== undefined;
}

function hardestBlow(attacker: SuperSheet, target: SuperSheet, situation: Situation): Blow | null {
  let best: Blow | null = null;
  for (const kind of ["close", ...ATTACK_POWERS] as const) {
    const possible = kind === "close" ? situation.range === 0 : attacker[kind] !== null;
    const pools = possible && attackPools(attacker, target, kind, situation);
    const harm = pools && harmOf(pools);
    if (harm && (!best || meanLossOf(harm) > meanLossOf(best))) best = { kind, ...harm };
  }
  return best;
}

/** What one model's attack on another is worth: in contact, at short range and at long. */
export interface Worths {
  contact: number;
  short: number;
  long: number;
}

/** What has been worked out about one sheet's attacks on another, with so many dice of cover. */
interface Pairing {
  blows: (Blow | null)[];
  /** By the allies in contact, then by the target's Vitality. */
  worths: Worths[][];
}

/** An edit replaces a sheet, so what is known of a pair holds for as long as both exist. */
const pairings = new WeakMap<SuperSheet, WeakMap<SuperSheet, Pairing[]>>();

function pairingOf(attacker: SuperSheet, target: SuperSheet, cover: number): Pairing {
  let byCover = pairings.get(attacker)?.get(target);
  if (!byCover) {
    byCover = [];
    pairings.set(attacker, (pairings.get(attacker) ?? new WeakMap()).set(target, byCover));
  }
  byCover[cover] ??= { blows: [], worths: [] };
  return byCover[cover];
}

/** The kind of attack that hurts most, or null if none reaches. */
export function bestBlow(attacker: SuperSheet, target: SuperSheet, situation: Situation): Blow | null {
  const { range, engaged, allies, cover } = situation;
  if (range > LONG_RANGE || (range > 0 && !shoots(attacker))) return null;
  const { blows } = pairingOf(attacker, target, cover);
  const slot = range === 0 ? 4 + allies : (range > SHORT_RANGE ? 2 : 0) + Number(engaged);
  blows[slot] ??= hardestBlow(attacker, target, situation);
  return blows[slot];
}

const ORDINARY: Pool = { dice: 4, rerolls: 0 };
const menaces = new WeakMap<SuperSheet, number>();

/** What a model does in a turn to an ordinary target, and so what putting it out is worth. */
function menaceOf(sheet: SuperSheet): number {
  let menace = menaces.get(sheet);
  if (menace === undefined) {
    const target = { ...sheet, dodge: ORDINARY, toughness: ORDINARY, mind: ORDINARY, resolve: ORDINARY };
    const blows = [IN_CONTACT, AT_SHORT_RANGE].map((situation) => hardestBlow(sheet, target, situation));
    menace = Math.max(0.1, ...blows.map(meanLossOf));
    menaces.set(sheet, menace);
  }
  return menace;
}

/** How far the best attack goes towards silencing the target: above 0 whenever there is an attack at all. */
export function worthOf(attacker: SuperModel, target: SuperModel, situation: Situation): number {
  const blow = bestBlow(attacker.sheet, target.sheet, situation);
  if (!blow) return 0;
  const { vitality, sheet } = target;
  const share = (blow.meanLoss[vitality] ?? meanLossOf(blow)) / (vitality + 3 * healingOf(sheet));
  return menaceOf(sheet) * (share + (blow.putOut[vitality] ?? 0) / 2 + 0.001);
}

export function worthsOf(attacker: SuperModel, target: SuperModel, allies: number, cover: number): Worths {
  const { worths } = pairingOf(attacker.sheet, target.sheet, cover);
  const byVitality = worths[allies] ?? [];
  worths[allies] = byVitality;
  const known = byVitality[target.vitality] ?? {
    contact: worthOf(attacker, target, { ...IN_CONTACT, allies }),
    short: worthOf(attacker, target, { ...AT_SHORT_RANGE, cover }),
    long: worthOf(attacker, target, { ...AT_LONG_RANGE, cover }),
  };
  byVitality[target.vitality] = known;
  return known;
}
