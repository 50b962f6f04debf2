import { isDeepStrictEqual } from "node:util";
import type { Announcement, TableEvent } from "../../records/journal.ts";
import { abandonedTeams, gms } from "../../records/seats.ts";
import type { Seat, Table } from "../../records/table.ts";
import { seenBy } from "../../rules/referee/seen.ts";
import type { Game } from "../../rules/state/game.ts";
import { findModel, ownerOf } from "../../rules/state/lookup.ts";
import { heroesOf, openChoices } from "../../rules/state/party.ts";
import { pieceOf } from "../../rules/state/pieces.ts";
import type { Question } from "../../rules/state/questions.ts";
import { ANYONE } from "../../rules/state/secrets.ts";
import { namesOf } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import { saveTable } from "../../store/games.ts";
import { appendEntries } from "../../store/journal.ts";
import { enqueue, type OutboxKey } from "../../store/outbox.ts";
import type { Db } from "../../store/schema.ts";
import { notePerson, playOn } from "./autoplay.ts";
import { runClocks } from "./challenge-clock.ts";
import { closeGame } from "./closing.ts";
import { keepLearned } from "./given-notes.ts";
import { noteOutcome, recordResult } from "./results.ts";
import { keepForUndo } from "./snapshot.ts";
import type { Update } from "./update.ts";
import { indexWaits } from "./waits.ts";

/** What an update came to, once it is stored. */
export interface Outcome {
  table: Table;
  /** Null when there is nothing to tell the channel. */
  posted: { key: OutboxKey; announcement: Announcement } | null;
  /** For the eyes of whoever made the move. */
  hidden: TableEvent[];
  /** The same, if that was a GM. */
  forGm: TableEvent[];
  /** Why the bot's own messages have not been arriving, if they have not. */
  trouble: string | null;
}

/**
 * All that a turn card and its questions show. When this changes, the old card is dead and a new one is posted.
 * The undo is noted as text, since it alone is changed in place.
 */
export function cardState(table: Table): unknown {
  const { status, ledger } = table;
  const game = seenBy(table.game, ANYONE);
  const { scene, questions } = game;
  const models = game.models.filter((model) => pieceOf(game, model));
  const owners = models.map((model) => ownerOf(game, model));
  const shown = models.map((model) => ({ ...model, orders: null }));
  const vacancies = [gms(table).length === 0, abandonedTeams(table).map(({ id }) => id)];
  const stopped = ledger.plans.flatMap(({ stopped }) => stopped ?? []);
  return [
    status,
    vacancies,
    stopped,
    JSON.stringify(ledger.undo),
    ledger.challenge?.pauseAsked,
    questions,
    scene,
    scene && game.field,
    shown,
    owners,
    openChoices(game),
    game.selfRun && [
      game.bookmark?.scene,
      namesOf(heroesOf(game)),
      table.seats.filter(({ awayUntil }) => awayUntil).length,
    ],
  ];
}

/** Queues an announcement. Its events, if it has any, must be those of the journal's latest entry. */
export function post({ table, writes, replyToken }: Update, told: Omit<Announcement, "entry">): Outcome["posted"] {
  const key = { gameId: table.id, number: ++table.ledger.announcements };
  const announcement = { ...told, entry: told.events.length > 0 ? table.ledger.entries : null };
  writes.push((db) => enqueue(db, key, announcement, replyToken));
  return { key, announcement };
}

/** More than can come between a card and its retirement. */
const LATEST_UNSEEN = 200;

const ASKED: Partial<Record<Question["kind"], string>> = {
  save: "A saving throw",
  check: "A roll",
  react: "A reaction",
};

/** A step that only asks needs no words in the channel, where the question shows. The journal and undo need an entry. */
function silentStep(before: Game, game: Game): TableEvent {
  const fresh = game.questions.filter(({ id }) => id >= before.nextId);
  const causes = fresh.flatMap((question) =>
    question.kind === "react" && question.to.length > 0 ? `${question.about}.` : [],
  );
  const asks = [...new Set(fresh.map(({ kind }) => kind))].map((kind) => {
    const names = listed(fresh.filter((asked) => asked.kind === kind).map(({ model }) => findModel(game, model).name));
    return ASKED[kind] ? `${ASKED[kind]} is asked of ${names}.` : `A decision is awaited about ${names}.`;
  });
  return { kind: "awaited", text: [...causes.slice(0, 1), ...asks].join(" ") || "Play moves on." };
}

/** Lets the bot and the absent play on, then writes up the journal, the undo snapshot and what is to be announced. */
export async function finish(update: Update, seat: Seat | null): Promise<Outcome["posted"]> {
  const moved = update.secretly === null;
  if (seat) notePerson(update, seat);
  await playOn(update);
  const { table, writes, now, events, hidden, forGm, before, secretly, promptAfresh } = update;
  const { ledger, game } = table;
  // A scene that the bot plays out at once leaves the card as it was, but has an ending to offer.
  const ended = events.some(({ kind }) => kind === "scene-ended");
  // A lesson leaves its channel free for whatever its player does next.
  if (ended && ledger.lesson && table.status !== "ended") closeGame(update);
  // At a real table a miss can cost nothing, and still belongs on the tracker.
  const tracked = game.tabletop && game.scene && events.some(({ kind }) => kind === "attack" || kind === "shot");
  const changed = promptAfresh || ended || tracked || !isDeepStrictEqual(cardState(table), update.card);
  if (changed) ledger.revision++;

  const pace =
    before && (before.settings.remind !== game.settings.remind || before.settings.deadline !== game.settings.deadline);
  if (promptAfresh) for (const other of table.seats) other.waiting = null;
  // A co-GM's or an ally's deadline must not end a turn that is being played.
  const inHand = (moved && seat?.waiting?.keys) || [];
  const restart = ({ waiting }: Seat): boolean => Boolean(pace || waiting?.keys.some((key) => inHand.includes(key)));
  const pings = indexWaits(table, now, restart).filter((other) => other !== seat);
  runClocks(update, seat);

  const home = noteOutcome(table, events);
  const first = ledger.entries + 1;
  const by = seat?.seat ?? null;
  const keepers = gms(table).map((other) => other.seat);
  const whisper = events.find((event) => event.kind === "whispered");
  const witnesses = [...new Set([...(seat ? [seat.seat] : []), ...(whisper ? [whisper.to] : keepers)])];
  const entries = [
    // A player who sets off a secret roll is not its author, or /privacy would count it.
    { audience: keepers, events: forGm, seat: seat?.role === "gm" ? by : null },
    { audience: witnesses, events: hidden },
    { audience: null, events: before && !secretly && events.length === 0 ? [silentStep(before, game)] : events },
  ]
    .filter((part) => part.events.length > 0)
    .map((part) => ({ number: ++ledger.entries, at: now, seat: by, undone: false, imported: false, ...part }));
  const unseen = entries.flatMap(({ audience, number }) => (audience ? number : []));
  ledger.unseen = {
    count: ledger.unseen.count + unseen.length,
    latest: [...ledger.unseen.latest, ...unseen].slice(-LATEST_UNSEEN),
  };
  if (before && secretly) ledger.secretSteps = [...ledger.secretSteps, { entry: first, intents: secretly }];
  const started = events.some(({ kind }) => kind === "scene-started");
  if (started) ledger.scenes++;
  // Only a spar begins its game and a scene in one step.
  if (events.some(({ kind }) => kind === "game-started")) ledger.spar = started && !game.selfRun;
  // What plans and the bot then played is in the same entry, and belongs in their recap.
  const playedOn = events.some(({ kind }) => kind === "automatic");
  if (seat && update.acted) seat.lastEntry = ledger.entries - Number(playedOn);

  const announcement = {
    events,
    pings: pings.map((other) => other.seat),
    prompt: changed || pings.length > 0 ? ledger.revision : null,
    reminder: false,
  };
  writes.push((db) => appendEntries(db, table.id, entries));
  keepLearned(update, entries);
  recordResult(update);
  // Before its first entry a game has no GM and no party, so there is nothing to go back to.
  if (before && first > 1)
    await keepForUndo(update, { entry: first, lastEntry: ledger.entries, seat: by, game: before });
  if (home) post({ ...update, replyToken: null }, { events, pings: [], prompt: null, reminder: false, home });
  return events.length > 0 || announcement.prompt !== null ? post(update, announcement) : null;
}

/** `db` must be a transaction. */
export async function storeUpdate(db: Db, { table, writes }: Update): Promise<void> {
  await saveTable(db, table);
  for (const write of writes) await write(db);
}
