import type { PostedCard, Story, Told } from "../../records/cards.ts";
import type { TableEvent } from "../../records/journal.ts";
import { cardsOf, forgetCard, saveCard } from "../../store/cards.ts";
import { entryNumbered } from "../../store/journal.ts";
import type { OutboxKey } from "../../store/outbox.ts";
import { dequeue } from "../../store/outbox.ts";
import type { Db } from "../../store/schema.ts";
/** Which messages are a game's turn cards, and what each of them tells. */
export class PostedCards {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
  }

  /** The live card is last. */
  of(gameId: string): Promise<PostedCard[]> {
    return cardsOf(this.#db, gameId);
  }

  /** The announcement that it delivered is struck off with it, so that no crash can leave one without the other. */
  save(gameId: string, card: PostedCard, delivered: OutboxKey | null): Promise<void> {
    return this.#db.transaction().execute(async (db) => {
      await saveCard(db, gameId, card);
      if (delivered) await dequeue(db, delivered);
    });
  }

  forget(gameId: string, { messageId }: PostedCard): Promise<void> {
    return forgetCard(this.#db, gameId, messageId);
  }

  async storyOf(gameId: string, { entries, brief }: Told): Promise<Story> {
    const events: TableEvent[] = [];
    for (const number of entries) events.push(...((await entryNumbered(this.#db, gameId, number))?.events ?? []));
    return { entries, brief, events };
  }
}
