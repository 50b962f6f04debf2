import type { PostedCard, Story } from "../records/cards.ts";
import type { PublicTable } from "../records/table.ts";
import type { Outcome } from "../table/core/finish.ts";
import { nonceOf } from "../table/core/outbox.ts";
import type { PostedCards } from "../table/core/posted-cards.ts";
import type { Reply } from "../views/message/reply.ts";
import { announce, supersededCard } from "../views/turn/announcement.ts";
import { hasRoom, joined, storyIn } from "../views/turn/card-story.ts";
import { pingFor } from "../views/turn/ping.ts";
import { CardEditor, type Showing } from "./card-editor.ts";
import type { Messenger, Sender, Sent } from "./sending.ts";

/** The edits that can wait until an announcement has arrived. It never throws: the courier takes up what is left. */
export type Afterwards = () => Promise<void>;

type Posted = NonNullable<Outcome["posted"]>;

/** Makes the channel show what is stored: each announcement told once, and one live card for each game. */
export class Announcer {
  readonly #cards: PostedCards;
  readonly #editor: CardEditor;

  constructor(sender: Sender, cards: PostedCards) {
    this.#cards = cards;
    this.#editor = new CardEditor(sender, cards);
  }

  /**
   * Gives the announcement, if there is one, a message, and throws if it may have none. Each step is stored as it is made,
   * so this can be called again after any failure or crash, and makes only the requests that are still owed.
   */
  async reconcile(table: PublicTable, messenger: Messenger, posted: Posted | null): Promise<Afterwards> {
    if (posted?.announcement.prompt === null) {
      await this.#place(table, messenger, posted, []);
      return async () => {};
    }
    const fresh = posted && (await this.#editor.inTurn(table, () => this.#placeCard(table, messenger, posted)));
    return () => this.#editor.finish(table, messenger, fresh);
  }

  /** On the live card, unless somebody must be pinged or it is full or out of reach; or else in a new message. */
  async #place(
    table: PublicTable,
    messenger: Messenger,
    { key, announcement }: Posted,
    cards: readonly PostedCard[],
  ): Promise<{ sent: Sent | null; reply: Reply | null; story: Story; pings: number[] }> {
    const own = storyIn(table, announcement);
    const found = (await messenger.arrived?.()) ?? null;
    const follows = ({ number, moving }: PostedCard): boolean =>
      number === key.number - 1 && !moving && announcement.pings.length === 0;
    const card = found ? cards.find(({ messageId }) => messageId === found.messageId) : cards.slice(-1).find(follows);
    if (card) {
      const earlier = await this.#cards.storyOf(table.id, card);
      const [story, { pings }] = [joined(table, earlier, own), card];
      const reply = announce(table, key.number, { ...announcement, pings }, story);
      const fits = reply?.card && hasRoom(table, earlier, own);
      const sent = found ?? (fits && (await messenger.grow?.(card, reply, this.#editor.mapOf(table, card))));
      if (sent) return { sent, reply, story, pings };
    }
    const news = announcement.pings.length > 0 ? await this.#cards.news(table.id) : [];
    const reply = announce(table, key.number, announcement, own, news);
    // With nothing left to tell, it is posted even so: its nonce finds any card that an earlier try left.
    const outdated = !reply && (announcement.prompt ?? Infinity) < table.ledger.revision && !announcement.reminder;
    const ping = reply?.card && reply.pings?.length && pingFor(table, reply.pings, announcement.reminder, news);
    const first = outdated ? supersededCard(table, key.number, own, []) : ping || reply;
    const sent = found ?? (first && (await messenger.post(first, nonceOf(key))));
    return { sent, reply, story: own, pings: announcement.pings };
  }

  /** The same for one that changes the turn, whose message is noted as the live card. */
  async #placeCard(table: PublicTable, messenger: Messenger, posted: Posted): Promise<Showing | null> {
    const { sent, reply, story, pings } = await this.#place(table, messenger, posted, await this.#cards.of(table.id));
    const [{ number }, revision, { entries, brief }] = [posted.key, posted.announcement.prompt ?? 0, story];
    const { reminder } = posted.announcement;
    const owed = sent?.number !== number || Boolean(reply?.picture && messenger.allowed.files);
    // What an earlier try posted may be a card, though play has moved on since.
    const messageId = reply?.card || revision !== table.ledger.revision ? sent?.messageId : null;
    const shown = { number, revision, entries, brief, pings, reminder };
    const card = messageId ? { messageId, ...shown, owed, moving: false, attempts: 0 } : null;
    await this.#cards.announced(posted.key, card);
    return card && reply?.card && sent ? { card, reply, sent } : null;
  }
}
