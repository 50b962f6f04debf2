import type { Team } from "../state/game.ts";
import { membersOf, teamOf } from "../state/lookup.ts";
import { referToGm } from "../text/refusal.ts";
import { ratingOf, totalRating } from "./rating.ts";
import type { SuperSheet } from "./sheets/sheet.ts";
import type { SuperGame, SuperModel, SuperStep } from "./state.ts";
/** The most that a team may be rated. The GM's cast and the bot have no cap. */
export function capOf({ settings }: SuperGame, { owner }: Team): number | null {
  return settings.cap === "off" || typeof owner === "string" ? null : settings.cap;
}

export function teamRating(game: SuperGame, team: Team): number {
  return totalRating(membersOf(game, team).map(({ sheet }) => sheet));
}

function excess(total: number, cap: number): string {
  return `${total - cap} over the cap, at ${total} of ${cap}`;
}

const WAYS_OUT = "a pool with /character edit, or drop a member with /character remove.";
const RAISE = "The GM can raise cap in /game settings.";

/** A team that is over the cap already may still make any change that does not add to it. */
export function billAgainstCap(
  { game }: SuperStep,
  model: SuperModel,
  before: SuperSheet | null,
  after: SuperSheet | null,
): string | null {
  const team = teamOf(game, model);
  const cap = capOf(game, team);
  if (cap === null || !after) return null;
  const rating = ratingOf(after);
  const total = teamRating(game, team) + rating - (game.models.includes(model) ? ratingOf(model.sheet) : 0);
  if (total > cap && rating > (before ? ratingOf(before) : 0))
    referToGm(
      `${model.name} is rated ${rating}, which would put ${team.name} ${excess(total, cap)}. Choose a weaker sheet, lower ${WAYS_OUT}`,
      RAISE,
    );
  return `Rated ${rating}. ${team.name} is at ${total} of ${cap}.`;
}

/** For a team that was made before the cap was set, or put together from its player's other teams. */
export function requireWithinCap(game: SuperGame, teams: readonly Team[]): void {
  for (const team of teams) {
    const cap = capOf(game, team);
    if (cap !== null && teamRating(game, team) > cap)
      referToGm(`${team.name} is ${excess(teamRating(game, team), cap)}. First lower ${WAYS_OUT}`, RAISE);
  }
}
