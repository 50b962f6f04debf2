import type { SavedTeam } from "../rules/state/saved-team.ts";
import { savedTeamSchema } from "../rules/state/saved-team.ts";
import type { Db } from "./schema.ts";

/** A user's collection, newest team first. */
export async function savedTeamsOf(db: Db, userId: string): Promise<SavedTeam[]> {
  const rows = await db
    .selectFrom("saved_teams")
    .selectAll()
    .where("user_id", "=", userId)
    .orderBy("id", "desc")
    .execute();
  return rows.map((row) => savedTeamSchema.parse({ ...row, roster: JSON.parse(row.roster) }));
}

/** Says how many there were. */
export async function deleteSavedTeams(db: Db, userId: string): Promise<number> {
  const { numDeletedRows } = await db.deleteFrom("saved_teams").where("user_id", "=", userId).executeTakeFirstOrThrow();
  return Number(numDeletedRows);
}

/** Call it inside a transaction. */
export async function replaceSavedTeams(db: Db, userId: string, teams: readonly SavedTeam[]): Promise<void> {
  await deleteSavedTeams(db, userId);
  const rows = teams.map((team) => ({ ...team, user_id: userId, roster: JSON.stringify(team.roster) }));
  if (rows.length > 0) await db.insertInto("saved_teams").values(rows).execute();
}
