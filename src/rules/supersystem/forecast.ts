import { readRange } from "../battlefield/distances.ts";
import { poolText } from "../dice/goals.ts";
import { attackOdds, type HarmOdds, harmlessOdds, harmOdds } from "../odds/attack.ts";
import type { Distribution } from "../odds/distribution.ts";
import { atLeast } from "../odds/distribution.ts";
import { goalOdds, opposedOdds } from "../odds/goals.ts";
import type { Declared, Opposition } from "../play/actions.ts";
import { type AttackQuery, pairIn } from "../play/aiming.ts";
import { COVER_IS_OFF, coverCounts } from "../play/moving/cover.ts";
import { findModel } from "../state/lookup.ts";
import { canSee, foesTouching, inContact, rangeBetween } from "../state/pieces.ts";
import type { AttackKind } from "../state/supersystem-events.ts";
import { namesOf } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";
import type { Means } from "./attack-pools.ts";
import {
  type AttackPools,
  attackPools,
  isClose,
  isWounding,
  LONG_RANGE,
  readAttackKind,
  rolledPools,
  SHORT_RANGE,
  situationOf,
  usualAttack,
} from "./attack-pools.ts";
import { poolCalled } from "./checks.ts";
import type { OwnPower } from "./powers/custom.ts";
import { purposeOf, reachOf, wordsFor } from "./powers/custom.ts";
import { caughtBy, powerMeant } from "./powers/effects.ts";
import type { Said } from "./powers/vocabulary.ts";
import { WORDS } from "./powers/vocabulary.ts";
import { INCHES, type SuperGame, type SuperModel } from "./state.ts";

/** An attack's odds at one range. */
export interface BlowOdds {
  range: number;
  /** Null out of range. */
  pools: AttackPools | null;
  odds: HarmOdds;
  /** The chance that a grab takes hold. */
  holds: number | null;
  /** The chance of each thing that a power does besides. */
  effects: { said: Said; chance: number }[];
}

export interface BlowForecast {
  kind: "blow";
  attacker: string;
  target: string;
  vitality: number;
  with: AttackKind;
  power?: OwnPower | undefined;
  /** The others that its blast would catch, where that may be known. */
  others: string[];
  /** A wall is in the way for now. */
  hidden: boolean;
  /** One case if the range may be known. Otherwise one for each band, at its longest range. */
  cases: BlowOdds[];
}

/** No pre-measuring: what the map knows stays unsaid, unless measuring is free. With no map, the players state the ranges. */
export function mayMeasure(game: SuperGame): boolean {
  return !game.field || game.settings.measuring === "free";
}

function knownRange(game: SuperGame, attacker: SuperModel, target: SuperModel): number | null {
  if (inContact(game, attacker, target)) return 0;
  return mayMeasure(game) ? rangeBetween(game, INCHES, attacker, target) : null;
}

/** The exact odds of an attack on one model, whether it is the book's or a power of the attacker's own. */
function oddsAt(
  game: SuperGame,
  attacker: SuperModel,
  target: SuperModel,
  means: Means,
  range: number,
  covered?: boolean,
): BlowOdds {
  // At a stated range the attacker no longer touches the target, wherever they stand now.
  const engaged = range === 0 || foesTouching(game, attacker).some((foe) => foe !== target);
  const situation = { ...situationOf(game, attacker, target, range, covered), engaged };
  const pools = attackPools(attacker.sheet, target.sheet, means, situation);
  if (!pools) return { range, pools, odds: harmOdds(0, [1]), holds: null, effects: [] };
  const rolled = rolledPools(pools);
  const wounding = isWounding(means);
  const contests = wounding ? attackOdds({ ...rolled, vitality: target.vitality }) : harmlessOdds(rolled);
  const effects = (typeof means === "string" ? [] : wordsFor(means, "effect")).map((said) => ({
    said,
    chance: atLeast(contests.losses, WORDS[said.word].margin ?? 1),
  }));
  return {
    range,
    pools,
    odds: wounding ? contests : harmOdds(contests.hit, [1]),
    holds: means === "grab" ? contests.wounds : null,
    effects,
  };
}

/** The chance that a healing power gives back exactly n Vitality. */
export function healingOdds({ pool }: OwnPower, { vitality, maxVitality }: SuperModel): Distribution {
  const goals = pool ? goalOdds(pool) : [1];
  const room = maxVitality - vitality;
  return [...goals.slice(0, room), atLeast(goals, room)];
}

export function forecastBlow(game: SuperGame, query: AttackQuery): BlowForecast {
  if (query.cover && !coverCounts(game)) refuse(`${COVER_IS_OFF} Leave it out.`);
  const [attacker, target] = pairIn(game, query);
  const range = query.range ? readRange(INCHES, query.range) : knownRange(game, attacker, target);
  const power = powerMeant(attacker, query.with);
  if (power && purposeOf(power) !== "attack")
    refuse(
      power.pool
        ? `${power.name} is not resisted. Ask /odds roll for ${poolText(power.pool)}.`
        : `${power.name} rolls no dice, and always works.`,
    );
  const kind = power
    ? reachOf(power)
    : query.with
      ? readAttackKind(attacker, query.with)
      : usualAttack(attacker.sheet, range === 0);
  if (kind === "escape") {
    const [own, other] = [attacker, target].map(({ sheet }) => poolText(sheet.strength));
    refuse(`An escape is Strength against Strength. Ask /odds roll for ${own} vs ${other}.`);
  }
  const ranges = isClose(kind) ? [0] : range === null ? [SHORT_RANGE, LONG_RANGE] : [range];
  return {
    kind: "blow",
    attacker: attacker.name,
    target: target.name,
    vitality: target.vitality,
    with: kind,
    power,
    others: power ? namesOf(caughtBy(game, attacker, power, target).slice(1)) : [],
    hidden: !isClose(kind) && !canSee(game, attacker, target),
    cases: ranges.map((at) => oddsAt(game, attacker, target, power ?? kind, at, query.cover ?? undefined)),
  };
}

export function chanceOfAction(game: SuperGame, { model, target, skill }: Declared, against: Opposition): number {
  const pool = poolCalled(findModel(game, model), skill);
  if (typeof against === "object") return opposedOdds(pool, poolCalled(findModel(game, target ?? 0), against.vs));
  return typeof against === "number" ? atLeast(goalOdds(pool), against) : 1;
}
