import { readRange } from "../battlefield/distances.ts";
import { modified, poolText } from "../dice/goals.ts";
import { attackOdds, grabOdds, type HarmOdds, harmOdds } from "../odds/attack.ts";
import { type AttackQuery, pairIn } from "../play/aiming.ts";
import { COVER_IS_OFF, coverCounts } from "../play/cover.ts";
import { canSee, foesTouching, inContact, rangeBetween } from "../state/pieces.ts";
import type { AttackKind } from "../state/supersystem-events.ts";
import { refuse } from "../text/refusal.ts";
import {
  type AttackPools,
  attackPools,
  isClose,
  LONG_RANGE,
  readAttackKind,
  SHORT_RANGE,
  situationOf,
  usualAttack,
} from "./attack-pools.ts";
import { INCHES, type SuperGame, type SuperModel } from "./state.ts";

/** An attack's odds at one range. */
export interface BlowOdds {
  range: number;
  /** Null out of range. */
  pools: AttackPools | null;
  odds: HarmOdds;
  /** The chance that a grab takes hold. */
  holds: number | null;
}

export interface BlowForecast {
  kind: "blow";
  attacker: string;
  target: string;
  vitality: number;
  with: AttackKind;
  /** A wall is in the way for now. */
  hidden: boolean;
  /** One case if the range may be known. Otherwise one for each band, at its longest range. */
  cases: BlowOdds[];
}

/** No pre-measuring: what the map knows stays unsaid, unless it is contact or measuring is free. */
export function knownRange(game: SuperGame, attacker: SuperModel, target: SuperModel): number | null {
  if (inContact(game, attacker, target)) return 0;
  return game.field && game.settings.measuring !== "free" ? null : rangeBetween(game, INCHES, attacker, target);
}

function oddsAt(
  game: SuperGame,
  attacker: SuperModel,
  target: SuperModel,
  kind: AttackKind,
  range: number,
  covered?: boolean,
): BlowOdds {
  // At a stated range the attacker no longer touches the target, wherever they stand now.
  const engaged = range === 0 || foesTouching(game, attacker).some((foe) => foe !== target);
  const situation = { ...situationOf(game, attacker, target, range, covered), engaged };
  const pools = attackPools(attacker.sheet, target.sheet, kind, situation);
  if (!pools) return { range, pools, odds: harmOdds(0, [1]), holds: null };
  const { damage, toughness } = pools;
  const strike = modified(pools.strike.pool, pools.strike.modifiers);
  const dodge = modified(pools.dodge.pool, pools.dodge.modifiers);
  if (kind === "grab") {
    const { hit, holds } = grabOdds({ strike, dodge, strength: damage, targetStrength: toughness });
    return { range, pools, odds: harmOdds(hit, [1]), holds };
  }
  return {
    range,
    pools,
    odds: attackOdds({ strike, dodge, damage, toughness, vitality: target.vitality }),
    holds: null,
  };
}

export function forecastBlow(game: SuperGame, query: AttackQuery): BlowForecast {
  if (query.cover && !coverCounts(game)) refuse(`${COVER_IS_OFF} Leave it out.`);
  const [attacker, target] = pairIn(game, query);
  const range = query.range ? readRange(INCHES, query.range) : knownRange(game, attacker, target);
  const kind = query.with ? readAttackKind(attacker, query.with) : usualAttack(attacker.sheet, range === 0);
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
    hidden: !isClose(kind) && !canSee(game, attacker, target),
    cases: ranges.map((at) => oddsAt(game, attacker, target, kind, at, query.cover ?? undefined)),
  };
}
