import { SPARRING_RULES, sparringSetup } from "../rules/referee/spar-setup.ts";
import type { Outcome } from "./closing.ts";
import { startGame } from "./lifecycle.ts";
import { actorAt } from "./seats.ts";
import { readField } from "./shelf.ts";
import { play, type Visit } from "./sitting.ts";
import type { Caller, Tables } from "./tables.ts";

/** A battle against the bot, in a game that is started for it if need be. */
export async function spar(
  tables: Tables,
  caller: Caller,
  as: string | null,
  against: string | null,
): Promise<Outcome> {
  const begin = (visit: Visit): void => {
    const { table, seat, events } = visit;
    const from = events.length;
    play(visit, ...sparringSetup(table.game, actorAt(seat), as, against));
    // The founding of teams and the resting of old ones is no part of the story.
    const setUp = events.splice(from, events.findIndex(({ kind }) => kind === "scene-started") - from);
    events.splice(from, 0, ...setUp.filter(({ kind }) => kind === "sheet"));
  };
  const table = await tables.find(caller);
  if (table?.channelId === caller.channelId && table.status !== "ended") return tables.visit(caller, begin);
  return startGame(tables, caller, { rules: SPARRING_RULES, usualField: readField("arena") }, begin);
}
