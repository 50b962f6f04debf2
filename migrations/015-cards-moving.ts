import type { Kysely } from "kysely";

/** Whether a card is on its way to a new message. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable("cards")
    .addColumn("moving", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
}
