import type { Declared, Opposition } from "../play/actions.ts";
import type { AttackQuery } from "../play/aiming.ts";
import type { ShotForecast } from "../pulp/forecast.ts";
import { chanceOfDeed, forecastShot } from "../pulp/forecast.ts";
import { isPulpGame } from "../pulp/state.ts";
import { findModel, modelsById } from "../state/lookup.ts";
import type { Seen } from "../state/secrets.ts";
import { requireOpenSheet } from "../state/secrets.ts";
import type { BlowForecast } from "../supersystem/forecast.ts";
import { chanceOfAction, forecastBlow } from "../supersystem/forecast.ts";
import { isSuperGame } from "../supersystem/state.ts";

export type AttackForecast = BlowForecast | ShotForecast;

/** The exact odds of an attack, which tell no more than the players may know. */
export function forecast(game: Seen, query: AttackQuery): AttackForecast {
  requireOpenSheet(findModel(game, query.attacker));
  if (isPulpGame(game)) return forecastShot(game, query);
  requireOpenSheet(findModel(game, query.target));
  if (isSuperGame(game)) return forecastBlow(game, query);
  throw new Error(`There is no forecast for ${game.rules}`);
}

/** The chance that an action succeeds, if the GM rules so. Null if that would tell of a private sheet. */
export function chanceOf(game: Seen, declared: Declared, against: Opposition): number | null {
  const rollers = modelsById(game, [declared.model, ...(typeof against === "object" ? [declared.target ?? 0] : [])]);
  if (rollers.some(({ masked }) => masked)) return null;
  if (isPulpGame(game)) return chanceOfDeed(game, declared, against);
  return isSuperGame(game) ? chanceOfAction(game, declared, against) : null;
}
