import type { Kysely } from "kysely";

/** Whom a card pinged and why, and when to try again while Discord is not known to show it as it should. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const cards = db.schema.alterTable("cards");
  await cards.addColumn("pings", "text", (column) => column.notNull().defaultTo("[]")).execute();
  await cards.addColumn("reminder", "integer", (column) => column.notNull().defaultTo(0)).execute();
  await cards.addColumn("attempts", "integer", (column) => column.notNull().defaultTo(0)).execute();
  await cards.addColumn("due_at", "bigint").execute();
  await db.schema.createIndex("cards_by_due_at").on("cards").column("due_at").execute();
}
