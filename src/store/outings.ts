import { type Outing, outingSchema } from "../records/challenge.ts";
import type { Db, Schema } from "./schema.ts";

type Key = Omit<Schema["outings"], "outing">;

/** Does nothing if the team's game has been deleted. */
export async function addOuting(db: Db, key: Key, outing: Outing): Promise<void> {
  if (await db.selectFrom("games").select("id").where("id", "=", key.game_id).executeTakeFirst())
    await db
      .insertInto("outings")
      .values({ ...key, outing: JSON.stringify(outing) })
      .execute();
}

export async function removeOuting(db: Db, key: Key): Promise<void> {
  await db
    .deleteFrom("outings")
    .where((is) => is.and(key))
    .execute();
}

/** The challenges that copies of a game's team have fought. */
export async function outingsOfTeam(db: Db, gameId: string, team: number): Promise<Outing[]> {
  const query = db.selectFrom("outings").select("outing").where("game_id", "=", gameId).where("team", "=", team);
  return (await query.execute()).map(({ outing }) => outingSchema.parse(JSON.parse(outing)));
}
