import type { Adventure } from "../rules/adventures/format.ts";
import { adventureSchema } from "../rules/adventures/format.ts";
import type { Db } from "./schema.ts";
export async function keptAdventure(db: Db, gameId: string): Promise<Adventure | undefined> {
  const row = await db.selectFrom("adventures").select("file").where("game_id", "=", gameId).executeTakeFirst();
  return row && adventureSchema.parse(JSON.parse(row.file));
}

/** A game keeps one, so this replaces any other. */
export async function keepAdventure(db: Db, gameId: string, adventure: Adventure): Promise<void> {
  const file = JSON.stringify(adventure);
  await db
    .insertInto("adventures")
    .values({ game_id: gameId, file })
    .onConflict((conflict) => conflict.column("game_id").doUpdateSet({ file }))
    .execute();
}

export async function dropAdventure(db: Db, gameId: string): Promise<void> {
  await db.deleteFrom("adventures").where("game_id", "=", gameId).execute();
}
