import { sameCell } from "../battlefield/cells.ts";
import { readRange } from "../battlefield/distances.ts";
import type { ActionPool, Difficulty } from "../dice/action-roll.ts";
import { actionOdds, contestOdds, shotOdds } from "../odds/action.ts";
import { type HarmOdds, harmOdds } from "../odds/attack.ts";
import type { Declared, Opposition } from "../play/actions.ts";
import { type AttackQuery, pairIn } from "../play/aiming.ts";
import { findModel } from "../state/lookup.ts";
import { canSee, cellOf } from "../state/pieces.ts";
import { requireOpenSheet } from "../state/secrets.ts";
import { refuse } from "../text/refusal.ts";
import { blastMeant, modelsCaught, readImpact } from "./gear/blasts.ts";
import type { Weapon } from "./gear/weapons.ts";
import { type SavePool, savePool } from "./saves.ts";
import type { Aim } from "./shots.ts";
import { aimShot, type Shot } from "./shots.ts";
import { asDifficulty, poolFor } from "./skill-rolls.ts";
import type { PulpModel } from "./state.ts";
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
  /** Whoever else a blast catches. There are no odds for a private sheet. */
  others: { name: string; odds: HarmOdds | null }[];
}

export function oddsAgainst(target: PulpModel, weapon: Weapon, pool: ActionPool): HarmOdds {
  const { vitality, sheet } = target;
  return shotOdds({
    shot: pool,
    saveDice: savePool(target).dice,
    targetRank: sheet.rank,
    damage: weapon.damage,
    vitality,
  });
}

/** The pair, and for a blast its range and whoever else is caught. */
function aimedIn(
  game: PulpGame,
  query: AttackQuery,
): { pair: [PulpModel, PulpModel]; aim: Omit<Aim, "luck">; others: PulpModel[] } {
  const shooter = findModel(game, query.attacker);
  const range = query.range ? readRange(CENTIMETRES, query.range) : null;
  const blast = blastMeant(game, shooter, query);
  if (!blast) return { pair: pairIn(game, query), aim: { range, cover: query.cover, weapon: query.with }, others: [] };
  const impact = readImpact(game, shooter, query);
  const caught = modelsCaught(game, blast, impact);
  const isCentre = (model: PulpModel): boolean =>
    impact.at !== null && sameCell(cellOf(game, model) ?? impact.at, impact.at);
  const others = caught.filter((model) => model !== shooter);
  const target =
    others.find(isCentre) ?? others[0] ?? refuse("That blast would catch nobody else. Choose another spot.");
  return {
    pair: pairIn(game, { ...query, target: target.id }),
    aim: { range: range ?? impact.range, cover: false, weapon: blast.name },
    others: caught.filter((model) => model !== target),
  };
}

export function forecastShot(game: PulpGame, query: AttackQuery): ShotForecast {
  const {
    pair: [shooter, target],
    aim,
    others,
  } = aimedIn(game, query);
  requireOpenSheet(target);
  const shot = aimShot(game, shooter, target, { ...aim, luck: false });
  const lucky = aimShot(game, shooter, target, { ...aim, weapon: shot.weapon.name, luck: true }).pool;
  const save = savePool(target);
  const { vitality } = target;
  const oddsOf = (pool: ActionPool): HarmOdds => oddsAgainst(target, shot.weapon, pool);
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
    others: others.map((model) => ({
      name: model.name,
      odds: shot.pool && !model.masked ? oddsAgainst(model, shot.weapon, shot.pool) : null,
    })),
  };
}

export function chanceOfDeed(game: PulpGame, { model, target, skill, luck }: Declared, against: Opposition): number {
  const pool = (difficulty: Difficulty): ActionPool => poolFor(game, findModel(game, model), skill, difficulty, luck);
  if (typeof against !== "object") return actionOdds(pool(asDifficulty(against)));
  return contestOdds(pool("normal"), poolFor(game, findModel(game, target ?? 0), against.vs, "normal", false));
}
