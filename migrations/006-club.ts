import type { Kysely } from "kysely";
import { z } from "zod";

interface Tables {
  games: { id: string; guild_id: string | null; state: string };
  journal: { game_id: string; number: number; undone: number; imported: number; ends_scene: number; events: string };
  results: { game_id: string; entry: number; place: number; team: string; seat: number; side: string; won: number };
}

const stateSchema = z.object({ teams: z.array(z.object({ id: z.int(), name: z.string(), owner: z.unknown() })) });
const noteSchema = z.object({ kind: z.literal("noted"), topic: z.literal("roster"), text: z.string() });
const endingSchema = z.object({
  kind: z.literal("scene-ended"),
  winner: z.string().nullable(),
  records: z.array(z.object({ team: z.int(), side: z.string(), fate: z.string() })),
});

/** A damaged game must not keep the others from being upgraded. */
function read<T>(schema: z.ZodType<T>, json: string): T | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

/**
 * Until now an ending named its teams and not their players. A team's present player is the one who fought, unless it
 * has changed hands since, so the journal is read backwards, following each team through its earlier names.
 */
async function recoverResults(db: Kysely<Tables>, gameId: string): Promise<void> {
  const { state } = await db.selectFrom("games").select("state").where("id", "=", gameId).executeTakeFirstOrThrow();
  let teams = (read(stateSchema, state)?.teams ?? []).map((team) => ({ ...team, names: [team.name] }));
  const entries = await db
    .selectFrom("journal")
    .select(["number", "events"])
    .where("game_id", "=", gameId)
    .where("undone", "=", 0)
    .where("imported", "=", 0)
    .where((is) =>
      is.or([
        is("ends_scene", "=", 1),
        ...[" changes hands.", " is now "].map((words) => is("events", "like", `%${words}%`)),
      ]),
    )
    .orderBy("number", "desc")
    .execute();
  for (const { number, events } of entries) {
    for (const event of read(z.array(z.unknown()), events)?.toReversed() ?? []) {
      const text = noteSchema.safeParse(event).data?.text ?? "";
      const [, earlier = "", later = ""] = /^(.+) is now called (.+)\.$/.exec(text) ?? [];
      const [, handedOver = ""] = /^(.+) (?:changes hands|is now played by the \w+)\.$/.exec(text) ?? [];
      for (const { names } of teams) if (names.includes(later)) names.push(earlier);
      teams = teams.filter(({ names }) => !names.includes(handedOver));

      const { winner, records = [] } = endingSchema.safeParse(event).data ?? {};
      // With no winner and somebody standing, the GM had called it off.
      if (!winner && records.some(({ fate }) => fate === "standing")) continue;
      const sides = new Map(records.map(({ team, side }) => [team, side]));
      const rows = [...sides].flatMap(([id, side], place) => {
        const team = teams.find((known) => known.id === id);
        if (typeof team?.owner !== "number") return [];
        const won = Number(side === winner);
        return { game_id: gameId, entry: number, place, team: team.name, seat: team.owner, side, won };
      });
      if (rows.length > 0 && rows.length === sides.size)
        await db
          .insertInto("results")
          .values(rows)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
    }
  }
}

/** Challenges; and for the standings, an index of how each team did in each finished battle between people. */
export async function up(db: Kysely<Tables>): Promise<void> {
  await db.schema
    .createTable("challenges")
    .addColumn("id", "text", (column) => column.primaryKey().notNull())
    .addColumn("at", "bigint", (column) => column.notNull())
    .addColumn("challenger", "text", (column) => column.notNull())
    .addColumn("opponent", "text", (column) => column.notNull())
    .addColumn("state", "text", (column) => column.notNull())

    .addColumn("terms", "text", (column) => column.notNull())
    .execute();
  await db.schema.createIndex("challenges_by_challenger").on("challenges").column("challenger").execute();
  await db.schema
    .createTable("unchallengeable")
    .addColumn("user_id", "text", (column) => column.primaryKey().notNull())
    .execute();
  await db.schema
    .createTable("results")
    .addColumn("game_id", "text", (column) => column.notNull().references("games.id").onDelete("cascade"))
    .addColumn("entry", "integer", (column) => column.notNull())
    .addColumn("place", "integer", (column) => column.notNull())
    .addColumn("team", "text", (column) => column.notNull())
    .addColumn("seat", "integer", (column) => column.notNull())
    .addColumn("side", "text", (column) => column.notNull())
    .addColumn("won", "integer", (column) => column.notNull())
    .addPrimaryKeyConstraint("results_key", ["game_id", "entry", "place"])
    .execute();
  const fought = db.selectFrom("journal").select("game_id").distinct().where("ends_scene", "=", 1);
  for (const { game_id } of await fought.execute()) await recoverResults(db, game_id);
}
