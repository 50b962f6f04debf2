import { MINUTE } from "../../records/challenge.ts";
import type { Table } from "../../records/table.ts";
import type { Revision } from "../../rules/collections/changes.ts";
import type { GameEvent } from "../../rules/state/events.ts";
import type { RulesName } from "../../rules/state/game.ts";
import type { SavedTeam } from "../../rules/state/saved-team.ts";
import { isNoted, noteInteraction } from "../../store/interactions.ts";
import { replaceSavedTeams, savedTeamsOf } from "../../store/saved-teams.ts";
import { Repeated } from "../core/errors.ts";
import type { Caller, Tables } from "../core/tables.ts";
/** Someone's own teams, newest first, under any rules or under one game's. Each `roster` is ready for `import-team`. */
export async function collectionOf({ db }: Tables, userId: string, rules?: RulesName): Promise<SavedTeam[]> {
  return (await savedTeamsOf(db, userId)).filter((team) => !rules || team.rules === rules);
}

/**
 * A direct message is the home of its user's collection. A game there that has ended, or that `/spar` began, does not take
 * its place. Nor does a lesson or a finished adventure, anywhere.
 */
export function makesWayForCollection({ guildId, status, ledger, game }: Table): boolean {
  if (ledger.lesson || (game.selfRun && status === "ended")) return true;
  return guildId === null && (status === "ended" || Boolean(ledger.spar || game.selfRun));
}

/** Changes the caller's collection, once, and gives back what there is to tell. */
export function reviseCollection(
  tables: Tables,
  { interactionId, user }: Caller,
  revise: (teams: SavedTeam[]) => Revision,
): Promise<GameEvent[]> {
  return tables.transaction(async (db) => {
    if (await isNoted(db, interactionId)) throw new Repeated();
    const before = await savedTeamsOf(db, user.id);
    const { teams, events } = revise(before);
    // A new team is numbered from the minute, so that it never takes the id, and the standing, of one that has gone.
    const last = Math.max(0, ...before.map(({ id }) => id));
    const skipped = Math.max(0, Math.floor(tables.clock() / MINUTE) - last);
    const numbered = teams.map((team) => (team.id > last ? { ...team, id: team.id + skipped } : team));
    await replaceSavedTeams(db, user.id, numbered);
    await noteInteraction(db, interactionId, tables.clock());
    return events;
  });
}
