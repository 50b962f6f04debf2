import type { Roster } from "../roster-files/roster.ts";
import { totalRating } from "../supersystem/rating.ts";
import { superSheetSchema } from "../supersystem/sheets/sheet.ts";
import type { Named } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";

/** Of a SuperSystem team that is outside any game. */
export function rosterRating({ members }: Roster<unknown>): number {
  return totalRating(members.map(({ sheet }) => superSheetSchema.parse(sheet)));
}

export function requireUnderCap(roster: Roster<unknown> & Named, cap: number | undefined): void {
  const rating = rosterRating(roster);
  if (cap !== undefined && rating > cap)
    refuse(
      `${roster.name} is rated ${rating}, which is ${rating - cap} over the cap of ${cap}.`,
      "Field another team, or weaken this one with /character edit or /character remove.",
    );
}

/** Our ruling: three wins in four. Where no battles could be simulated, half as much again in rating. */
const LOPSIDED = { share: 0.75, rating: 1.5 };

/** Which of two teams is so much the stronger that the other should be warned, if either is. */
export function favouriteOf(
  ratings: readonly [number, number],
  odds: { battles: number; won: number; lost: number } | null | undefined,
): 0 | 1 | null {
  const [first, second] = ratings;
  if (odds)
    return odds.won >= LOPSIDED.share * odds.battles ? 0 : odds.lost >= LOPSIDED.share * odds.battles ? 1 : null;
  return first >= LOPSIDED.rating * second ? 0 : second >= LOPSIDED.rating * first ? 1 : null;
}
