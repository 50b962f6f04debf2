import { isDeepStrictEqual } from "node:util";
import { type ColumnDefinitionBuilder, type Kysely, sql } from "kysely";

/** The columns that this migration reads or writes. */
interface Schema {
  journal: { game_id: string; number: number; audience: string | null; events: string };
  outbox: { game_id: string; number: number; entry: number | null; body: string };
}

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

/** Snapshots are keyed by their place in a ring of 30. The next goes to place 0, so the newest takes the last. */
async function ringOfSnapshots(db: Kysely<Schema>): Promise<void> {
  await db.schema.alterTable("snapshots").renameTo("old_snapshots").execute();
  await db.schema
    .createTable("snapshots")
    .addColumn("game_id", "text", (column) => column.notNull().references("games.id").onDelete("cascade"))
    .addColumn("place", "integer", required)
    .addColumn("entry", "integer", required)
    .addColumn("last_entry", "integer", required)
    .addColumn("seat", "integer")
    .addColumn("rolled", "integer", required)
    .addColumn("state", "text", required)
    .addPrimaryKeyConstraint("snapshots_key", ["game_id", "place"])
    .execute();
  await sql`
    insert into snapshots
    select game_id, 29 - (select count(*) from old_snapshots where game_id = step.game_id and entry > step.entry),
      entry, last_entry, seat, rolled, state
    from old_snapshots as step where game_id in (select id from games)`.execute(db);
  await db.schema.dropTable("old_snapshots").execute();
}

/** One damaged row must not stop the upgrade. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** An announcement names its journal entry, and holds no copy of the events. */
async function outboxByEntry(db: Kysely<Schema>): Promise<void> {
  await db.schema.alterTable("outbox").addColumn("entry", "integer").execute();
  for (const { game_id } of await db.selectFrom("outbox").select("game_id").distinct().execute()) {
    const journal = db.selectFrom("journal").where("game_id", "=", game_id).where("audience", "is", null);
    const rows = await journal.select(["number", "events"]).orderBy("number", "desc").execute();
    const entries = rows.map(({ number, events }) => ({ number, events: parsed(events) }));
    const waiting = db.selectFrom("outbox").select(["number", "body"]).where("game_id", "=", game_id);
    for (const { number, body } of await waiting.orderBy("number", "desc").execute()) {
      const { events, ...rest }: { events?: unknown } = parsed(body) ?? {};
      const silent = isDeepStrictEqual(events, []);
      const at = entries.findIndex((entry) => isDeepStrictEqual(entry.events, events));
      // There is no entry 0, so the channel is pointed to the recap.
      const entry = silent ? null : (at >= 0 && entries.splice(at, 1)[0]?.number) || 0;
      const update = db.updateTable("outbox").set({ entry, body: JSON.stringify(rest) });
      await update.where("game_id", "=", game_id).where("number", "=", number).execute();
    }
  }
}

/** Each move writes fewer pages, and so waits less for the disk. */
export async function up(db: Kysely<Schema>): Promise<void> {
  await ringOfSnapshots(db);
  await outboxByEntry(db);
}
