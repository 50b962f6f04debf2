import type { PostedCard, Story, Told } from "../../records/cards.ts";
import type { Entry, TableEvent } from "../../records/journal.ts";
import { publicView } from "../../records/seats.ts";
import type { PublicTable } from "../../records/table.ts";
import { cardsOf, forgetCard, gamesWithCardsDue, putCardsOff, saveCard, setCardsDue } from "../../store/cards.ts";
import { tableIfReadable } from "../../store/games.ts";
import { entryNumbered, latestPublicEntries } from "../../store/journal.ts";
import { dequeue, type OutboxKey } from "../../store/outbox.ts";
import type { Db } from "../../store/schema.ts";
import { pauseAfter } from "./outbox.ts";

/** Whoever posts a card has this long to finish the job, before the courier takes it up. */
const TIME_TO_FINISH = 15_000;

/** A ping looks this many entries back for what has happened to its player. */
const NEWS_ENTRIES = 12;

/** Which messages are a game's turn cards, what each of them tells, and which are still owed an edit. */
export class PostedCards {
  readonly #db: Db;
  readonly #clock: () => number;

  constructor(db: Db, clock: () => number) {
    this.#db = db;
    this.#clock = clock;
  }

  /** The live card is last. */
  of(gameId: string): Promise<PostedCard[]> {
    return cardsOf(this.#db, gameId);
  }

  /** An announcement is struck off as its card is noted and the older ones fall due, so that no crash can part them. */
  announced(key: OutboxKey, card: PostedCard | null): Promise<void> {
    const dueAt = this.#clock() + TIME_TO_FINISH;
    return this.#db.transaction().execute(async (db) => {
      await setCardsDue(db, key.gameId, dueAt);
      if (card) await saveCard(db, key.gameId, card, dueAt);
      await dequeue(db, key);
    });
  }

  /** Notes that some cards have changed, and that others need no more care. */
  change(gameId: string, changed: readonly PostedCard[], gone: readonly PostedCard[] = []): Promise<void> {
    return this.#db.transaction().execute(async (db) => {
      for (const card of changed)
        await saveCard(db, gameId, card, this.#clock() + Math.max(TIME_TO_FINISH, pauseAfter(card.attempts)));
      for (const { messageId } of gone) await forgetCard(db, gameId, messageId);
    });
  }

  /** Games whose cards were left unfinished. Each is put off for a while, so that only one caller gets it. */
  async takeOwed(most: number): Promise<PublicTable[]> {
    const now = this.#clock();
    return this.#db.transaction().execute(async (db) => {
      const tables: PublicTable[] = [];
      for (const gameId of await gamesWithCardsDue(db, now, most)) {
        await putCardsOff(db, gameId, now + TIME_TO_FINISH);
        const table = await tableIfReadable(db, gameId);
        if (table) tables.push(publicView(table));
      }
      return tables;
    });
  }

  async storyOf(gameId: string, { entries, brief }: Told): Promise<Story> {
    const events: TableEvent[] = [];
    for (const number of entries) events.push(...((await entryNumbered(this.#db, gameId, number))?.events ?? []));
    return { entries, brief, events };
  }

  /** What everyone has lately been told, the newest first. */
  news(gameId: string): Promise<Entry[]> {
    return latestPublicEntries(this.#db, gameId, NEWS_ENTRIES);
  }
}
