import { isDeepStrictEqual } from "node:util";
import type { Kysely } from "kysely";
import { z } from "zod";

interface Tables {
  games: { id: string; status: string; ledger: string; is_challenge: number };
  characters: { game_id: string; id: number; name: string; team: number };
  seats: { game_id: string; seat: number; role: string };
  journal: { game_id: string; number: number; undone: number; has_words: number; events: string };
  snapshots: { game_id: string; place: number; entry: number; state: string; seating: string | null };
  outbox: { game_id: string; number: number; entry: number | null; body: string; home: string | null };
}

type Db = Kysely<Tables>;

/** A damaged game must not keep the others from being upgraded. */
function read<T>(schema: z.ZodType<T>, json: string | null): T | undefined {
  try {
    return schema.parse(JSON.parse(json ?? ""));
  } catch {
    return undefined;
  }
}

export const eventsSchema = z.array(z.looseObject({ kind: z.string() }));
type Events = z.infer<typeof eventsSchema>;

const recordsSchema = z.array(z.looseObject({ name: z.string(), team: z.int() }));
const editSchema = z.object({ kind: z.literal("sheet"), change: z.literal("edited"), names: z.array(z.string()) });

/** The journal's words for the two changes that part a model from the name and the team in its records. */
const RENAMED = " is now called ";
const MOVED = " now belong";

/** Who bore a name, and the one team that it is known to have been in, unless it has moved since. */
type Bearers = Map<string, { model: number; team: number | null }>;

/** Takes the bearers of names back to before an entry. */
function rewind(bearers: Bearers, events: Events): void {
  for (const { kind, topic, text } of events) {
    if (kind !== "noted" || topic !== "roster" || typeof text !== "string") continue;
    // A team's renaming has the same words, but shows no sheet.
    const [edited] = text.includes(RENAMED) ? events.flatMap((it) => editSchema.safeParse(it).data?.names ?? []) : [];
    const ending = `${RENAMED}${edited}.`;
    if (edited && text.endsWith(ending)) {
      const [bearer, old] = [bearers.get(edited), text.slice(0, -ending.length)];
      bearers.delete(edited);
      bearers.delete(old);
      if (bearer) bearers.set(old, bearer);
    } else if (text.includes(MOVED)) {
      const who = text.slice(0, text.indexOf(MOVED));
      for (const [name, bearer] of bearers) if (who.includes(name) || who.endsWith(" more")) bearer.team = null;
    }
  }
}

/** What an undo says of its step, where it was stored without saying. */
const UNSAID = { playedOn: false, also: { rounds: 0, moves: 0, attacks: 0, out: [], ending: null } };

/**
 * Fills in, in place, what earlier events left out. The first endings kept their records by name and team, so the
 * journal is read backwards from today's `models` to find whose each was. Game files of version 1 come through here too.
 */
export function completeEvents(
  entries: readonly { undone: boolean; events: Events }[],
  models: readonly { id: number; name: string; team: number }[],
): void {
  const bearers: Bearers = new Map(models.map(({ id, name, team }) => [name, { model: id, team }]));
  for (const { undone, events } of entries.toReversed()) {
    for (const event of events) {
      if (event.kind === "undo") Object.assign(event, { ...UNSAID, ...event });
      if (event.kind === "moved" && event.cost === "pushed") Object.assign(event, { cost: null, pushed: true });
      if (event.kind !== "scene-ended") continue;
      event.teams ??= [];
      event.records =
        recordsSchema.safeParse(event.records).data?.map((record) => {
          const bearer = bearers.get(record.name);
          return { model: bearer && (bearer.team ?? record.team) === record.team ? bearer.model : null, ...record };
        }) ?? event.records;
    }
    if (!undone) rewind(bearers, events);
  }
}

/** A game's entries that hold any of these marks, oldest first. */
async function entriesWith(
  db: Db,
  gameId: string,
  marks: string[],
): Promise<{ number: number; undone: boolean; events: Events; stored: string }[]> {
  const rows = await db
    .selectFrom("journal")
    .select(["number", "undone", "events"])
    .where("game_id", "=", gameId)
    .where((is) => is.or(marks.map((mark) => is("events", "like", `%${mark}%`))))
    .orderBy("number")
    .execute();
  return rows.flatMap(({ number, undone, events: stored }) => {
    const events = read(eventsSchema, stored);
    return events ? { number, undone: undone === 1, events, stored } : [];
  });
}

async function upgradeJournal(db: Db, gameId: string): Promise<void> {
  const entries = await entriesWith(db, gameId, [
    '"kind":"scene-ended"',
    '"kind":"undo"',
    '"cost":"pushed"',
    RENAMED,
    MOVED,
  ]);
  const models = db.selectFrom("characters").select(["id", "name", "team"]).where("game_id", "=", gameId);
  completeEvents(entries, await models.execute());
  const journal = db.updateTable("journal").where("game_id", "=", gameId);
  for (const { number, events, stored } of entries)
    if (!isDeepStrictEqual(events, JSON.parse(stored)))
      await journal
        .set({ events: JSON.stringify(events) })
        .where("number", "=", number)
        .execute();
  await journal
    .set({ has_words: 1 })
    .where((is) => is.or(['"said"', '"narrated"', '"label":"'].map((mark) => is("events", "like", `%${mark}%`))))
    .execute();
}

const bodySchema = z.looseObject({ events: z.array(z.unknown()).optional(), home: z.string().optional() });

/** An announcement that was queued under the first schema held its own events. Now it names the entry that has them. */
async function upgradeOutbox(db: Db, gameId: string): Promise<void> {
  const rows = await db.selectFrom("outbox").selectAll().where("game_id", "=", gameId).orderBy("number").execute();
  let before = Number.MAX_SAFE_INTEGER;
  for (const row of rows.toReversed()) {
    const body = read(bodySchema, row.body);
    if (!body) continue;
    const { events = [], home = null, entry: _, ...rest } = body;
    let { entry } = row;
    if (entry === null && events.length > 0) {
      const journal = db.selectFrom("journal").select(["number", "events"]).where("game_id", "=", gameId);
      const earlier = await journal.where("number", "<", before).orderBy("number", "desc").limit(1000).execute();
      entry = earlier.find((each) => isDeepStrictEqual(read(eventsSchema, each.events), events))?.number ?? null;
    }
    before = entry ?? before;
    const update = db.updateTable("outbox").set({ entry, home, body: JSON.stringify(rest) });
    await update.where("game_id", "=", gameId).where("number", "=", row.number).execute();
  }
}

const seatingSchema = z.looseObject({ roles: z.array(z.object({ seat: z.int(), role: z.string() })) });
const teamsSchema = z.object({ teams: z.array(z.object({ owner: z.unknown(), benched: z.unknown().optional() })) });

/** The first snapshots noted no roles. Going back to one makes a player of whoever had left, if their team was in play. */
async function upgradeSnapshots(db: Db, gameId: string, status: string, played: unknown): Promise<void> {
  const seats = await db.selectFrom("seats").select(["seat", "role"]).where("game_id", "=", gameId).execute();
  const roles = new Map(seats.map(({ seat, role }) => [seat, role]));
  const snapshots = db.selectFrom("snapshots").selectAll().where("game_id", "=", gameId).orderBy("entry", "desc");
  for (const { place, state, seating: stored } of await snapshots.execute()) {
    const seating = read(seatingSchema, stored) ?? {
      status,
      roles: (read(teamsSchema, state)?.teams ?? []).flatMap(({ owner, benched }) =>
        typeof owner === "number" && !benched && roles.get(owner) === "left" ? { seat: owner, role: "player" } : [],
      ),
    };
    for (const { seat, role } of seating.roles) roles.set(seat, role);
    const update = db.updateTable("snapshots").set({ seating: JSON.stringify({ played, plans: [], ...seating }) });
    await update.where("game_id", "=", gameId).where("place", "=", place).execute();
  }
}

const ledgerSchema = z.looseObject({ undo: z.looseObject({ undone: z.looseObject({}).optional() }).nullable() });

async function upgradeGame(db: Db, id: string): Promise<void> {
  await upgradeOutbox(db, id);
  await upgradeJournal(db, id);
  const games = db.selectFrom("games").select(["status", "ledger"]).where("id", "=", id);
  const row = await games.executeTakeFirstOrThrow();
  const ledger = read(ledgerSchema, row.ledger);
  await upgradeSnapshots(db, id, row.status, ledger?.played ?? []);
  if (!ledger) return;
  if (ledger.undo) ledger.undo.undone = { step: null, rolled: false, ...UNSAID, ...ledger.undo.undone };
  // A spar begins its game and its first scene in one step.
  const start = (await entriesWith(db, id, ['"kind":"game-started"'])).findLast(({ undone }) => !undone);
  if (start?.events.some(({ kind }) => kind === "scene-started")) ledger.spar = true;
  const upgraded = { ledger: JSON.stringify(ledger), is_challenge: ledger.challenge ? 1 : 0 };
  await db.updateTable("games").set(upgraded).where("id", "=", id).execute();
}

/** Whatever was searched for in JSON, or worked out from older data at each reading, is stored. */
export async function up(db: Db): Promise<void> {
  for (const [table, flag] of Object.entries({ games: "is_challenge", journal: "has_words" }))
    await db.schema
      .alterTable(table)
      .addColumn(flag, "integer", (column) => column.notNull().defaultTo(0))
      .execute();
  await db.schema.alterTable("outbox").addColumn("home", "text").execute();
  for (const { id } of await db.selectFrom("games").select("id").execute()) await upgradeGame(db, id);
}
