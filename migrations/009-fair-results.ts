import type { Kysely } from "kysely";
import { z } from "zod";

interface Tables {
  games: { id: string; status: string; ledger: string; state: string };
  seats: { game_id: string; away_until: number | null; seat: number };
  journal: {
    game_id: string;
    number: number;
    at: number;
    seat: number | null;
    undone: number;
    imported: number;
    ends_scene: number;
    events: string;
  };
  results: { game_id: string; entry: number; seat: number; won: number; home: string | null };
  downtimes: { began: number; ended: number | null };
}
type Db = Kysely<Tables>;

const TIME_AWAY = 14 * 24 * 3_600_000;

const ledgerSchema = z.looseObject({
  entries: z.int(),
  challenge: z.looseObject({ home: z.string().nullable() }).optional(),
});
const stateSchema = z.object({
  teams: z.array(z.object({ id: z.int(), owner: z.unknown() })),
  scene: z.unknown(),
});
const eventsSchema = z.array(
  z.looseObject({ kind: z.string(), topic: z.string().optional(), why: z.unknown().optional() }),
);

/** A damaged game must not keep the others from being upgraded. */
function read<T>(schema: z.ZodType<T>, json: string): T | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

/** What someone can do at a table without playing in its scene. */
const NO_PLAY = ["said", "whispered", "rolled", "sheet", "seat", "status", "undo", "board", "roster", "table"];

/** The seats that made a move themselves, or by a plan, in the scene that was under way at an entry. */
async function playersAt(db: Db, gameId: string, entry: number): Promise<Set<unknown>> {
  const journal = db.selectFrom("journal").where("game_id", "=", gameId).where("undone", "=", 0);
  const start = await journal
    .select("number")
    .where("number", "<=", entry)
    .where("events", "like", '%"kind":"scene-started"%')
    .orderBy("number", "desc")
    .limit(1)
    .executeTakeFirst();
  const rows = await journal
    .select(["seat", "events"])
    .where("number", ">=", start?.number ?? 0)
    .where("number", "<=", entry)
    .where("imported", "=", 0)
    .execute();
  const players = new Set<unknown>();
  for (const row of rows) {
    let player: unknown = row.seat;
    for (const { kind, topic, why, owner } of read(eventsSchema, row.events) ?? []) {
      if (kind === "automatic") player = why === "plan" ? owner : null;
      // What follows a departure or a change of hands is its consequence, and no move.
      else if (kind === "seat" && row.events.includes('"change":"left"')) player = null;
      else if (!NO_PLAY.includes(topic ?? kind) && topic !== "waiting") players.add(player);
    }
  }
  return players;
}

/** Takes out of the standings whoever was only given a team, and a battle whose winners all were. */
async function keepPlayed(db: Db, gameId: string): Promise<void> {
  const rows = await db.selectFrom("results").selectAll().where("game_id", "=", gameId).execute();
  for (const entry of new Set(rows.map((row) => row.entry))) {
    const players = await playersAt(db, gameId, entry);
    const battle = rows.filter((row) => row.entry === entry);
    const winners = battle.filter(({ won }) => won);
    const unwon = winners.length > 0 && !winners.some(({ seat }) => players.has(seat));
    const idle = battle.flatMap(({ seat }) => (unwon || !players.has(seat) ? seat : []));
    if (idle.length > 0)
      await db
        .deleteFrom("results")
        .where("game_id", "=", gameId)
        .where("entry", "=", entry)
        .where("seat", "in", idle)
        .execute();
  }
}

/** Time away from a challenge had no end. Whoever is away has the whole allowance, from when the bot was last up. */
async function limitTimeAway(db: Db, gameId: string): Promise<Record<number, number>> {
  const up = await db.selectFrom("downtimes").select("began").where("ended", "is", null).executeTakeFirst();
  const from = up?.began ?? Date.now();
  const seats = db.selectFrom("seats").selectAll().where("game_id", "=", gameId).where("away_until", ">", from);
  const taken: Record<number, number> = {};
  for (const { seat, away_until } of await seats.execute()) {
    const time = Math.min(TIME_AWAY, (away_until ?? from) - from);
    taken[seat] = time;
    const own = db.updateTable("seats").where("game_id", "=", gameId).where("seat", "=", seat);
    await own.set({ away_until: from + time }).execute();
  }
  return taken;
}

async function upgradeGame(db: Db, id: string): Promise<void> {
  const row = await db.selectFrom("games").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
  const [ledger, state] = [read(ledgerSchema, row.ledger), read(stateSchema, row.state)];
  if (!ledger || !state) return;
  if (ledger.challenge) {
    await db.updateTable("results").set({ home: ledger.challenge.home }).where("game_id", "=", id).execute();
    ledger.challenge.away = await limitTimeAway(db, id);
  } else {
    await keepPlayed(db, id);
    if (!state.scene) return;
    const players = await playersAt(db, id, ledger.entries);
    ledger.played = state.teams.flatMap(({ id: team, owner }) =>
      typeof owner === "number" && players.has(owner) ? { seat: owner, team } : [],
    );
  }
  await db
    .updateTable("games")
    .set({ ledger: JSON.stringify(ledger) })
    .where("id", "=", id)
    .execute();
}

/** A challenge's place and its answer; a game's teams' challenges; and standings of those alone who played. */
export async function up(db: Db): Promise<void> {
  for (const column of ["guild_id", "channel_id", "answer"])
    await db.schema.alterTable("challenges").addColumn(column, "text").execute();
  await db.schema.createIndex("challenges_by_opponent").on("challenges").column("opponent").execute();
  await db.schema.alterTable("results").addColumn("home", "text").execute();
  await db.schema
    .createTable("outings")
    .addColumn("game_id", "text", (column) => column.notNull().references("games.id").onDelete("cascade"))
    .addColumn("team", "integer", (column) => column.notNull())
    .addColumn("challenge", "text", (column) => column.notNull())
    .addColumn("outing", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("outings_key", ["game_id", "team", "challenge"])
    .execute();
  for (const { id } of await db.selectFrom("games").select("id").execute()) await upgradeGame(db, id);
}
