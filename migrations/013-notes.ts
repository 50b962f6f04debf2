import { parse } from "jsonc-parser";
import type { ColumnDefinitionBuilder, Kysely } from "kysely";
import { z } from "zod";

const notNull = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
const ofGame = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().references("games.id").onDelete("cascade");

interface Tables {
  saved_teams: { user_id: string; id: number; rules: string; roster: string };
}

const USUAL_WEAPON = /^(?:fists|knife|sword|whip|pistol|shotgun|tommy gun|rifle)$/i;

const withPistol = z
  .array(z.string())
  .transform((names) => (names.some((name) => USUAL_WEAPON.test(name)) ? names : ["Pistol", ...names]));
const rosterSchema = z.looseObject({
  members: z.array(z.looseObject({ sheet: z.looseObject({ weapons: withPistol }) })),
});

/** A saved Pulp Action sheet that named no weapon had a pistol, and now says so. A damaged one is passed over. */
async function writePistolsIn(db: Kysely<Tables>): Promise<void> {
  for (const row of await db.selectFrom("saved_teams").selectAll().where("rules", "=", "pulp").execute()) {
    const roster = rosterSchema.safeParse(parse(row.roster)).data;
    const update = db.updateTable("saved_teams").where("user_id", "=", row.user_id).where("id", "=", row.id);
    if (roster) await update.set({ roster: JSON.stringify(roster) }).execute();
  }
}

/** Notes and pictures are beside the game, so no move reads or writes them again. */
export async function up(db: Kysely<Tables>): Promise<void> {
  await writePistolsIn(db);
  await db.schema
    .createTable("notes")
    .ifNotExists()
    .addColumn("game_id", "text", ofGame)
    .addColumn("id", "text", notNull)
    .addColumn("author", "integer")
    .addColumn("entry", "integer")
    .addColumn("at", "bigint", notNull)
    .addColumn("body", "text", notNull)
    .addPrimaryKeyConstraint("notes_key", ["game_id", "id"])
    .execute();
  await db.schema
    .createTable("pictures")
    .ifNotExists()
    .addColumn("game_id", "text", ofGame)
    .addColumn("id", "text", notNull)
    .addColumn("author", "integer")
    .addColumn("at", "bigint", notNull)
    .addColumn("bytes", "blob", notNull)
    .addPrimaryKeyConstraint("pictures_key", ["game_id", "id"])
    .execute();
  await db.schema.createIndex("pictures_by_id").ifNotExists().on("pictures").column("id").execute();
}
