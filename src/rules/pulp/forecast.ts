import { readRange } from "../battlefield/distances.ts";
import type { ActionPool } from "../dice/action-roll.ts";
import { shotOdds } from "../odds/action.ts";
import { type HarmOdds, harmOdds } from "../odds/attack.ts";
import { type AttackQuery, pairIn } from "../play/aiming.ts";
import { canSee } from "../state/pieces.ts";
import { type SavePool, savePool } from "./saves.ts";
import { aimShot, type Shot } from "./shots.ts";
import { CENTIMETRES, type PulpGame } from "./state.ts";

export interface ShotForecast {
  kind: "shot";
  attacker: string;
  target: string;
  vitality: number;
  /** A wall is in the way for now. */
  hidden: boolean;
  shot: Shot;
  save: SavePool;
  odds: HarmOdds;
  /** The same shot with Luck, which a miss lowers by 1. Null where Luck would add no die. */
  luck: { pool: ActionPool; odds: HarmOdds } | null;
}

export function forecastShot(game: PulpGame, query: AttackQuery): ShotForecast {
  const [shooter, target] = pairIn(game, query);
  const aim = { range: query.range ? readRange(CENTIMETRES, query.range) : null, cover: query.cover };
  const shot = aimShot(game, shooter, target, { ...aim, weapon: query.with, luck: false });
  const lucky = aimShot(game, shooter, target, { ...aim, weapon: shot.weapon.name, luck: true }).pool;
  const save = savePool(target);
  const { vitality } = target;
  const oddsOf = (pool: ActionPool): HarmOdds =>
    shotOdds({ shot: pool, saveDice: save.dice, targetRank: target.sheet.rank, damage: shot.weapon.damage, vitality });
  return {
    kind: "shot",
    attacker: shooter.name,
    target: target.name,
    vitality,
    hidden: !canSee(game, shooter, target),
    shot,
    save,
    odds: shot.pool ? oddsOf(shot.pool) : harmOdds(0, [1]),
    luck: lucky && lucky.luck > 0 ? { pool: lucky, odds: oddsOf(lucky) } : null,
  };
}
