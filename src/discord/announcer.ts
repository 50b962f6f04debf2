import { setTimeout as sleep } from "node:timers/promises";
import AsyncLock from "async-lock";
import { RESTJSONErrorCodes } from "discord.js";
import type { PostedCard, Story } from "../records/cards.ts";
import { seatNumbered } from "../records/seats.ts";
import type { PublicTable } from "../records/table.ts";
import type { Outcome } from "../table/core/finish.ts";
import { nonceOf } from "../table/core/outbox.ts";
import type { PostedCards } from "../table/core/posted-cards.ts";
import { fit } from "../views/message/fit.ts";
import type { Allowed, Reply } from "../views/message/reply.ts";
import { announce, supersededCard } from "../views/turn/announcement.ts";
import { hasRoom, joined, storyIn } from "../views/turn/card-story.ts";
import { pingFor } from "../views/turn/ping.ts";
import { codeOf, type Failure, failureOf } from "./api-errors.ts";
import { summaryOf } from "./logging.ts";
import { type Drawing, Maps } from "./maps.ts";
import { drawn, editOfMessage, editWithMap, type Sender, type Sent } from "./sending.ts";

/** A way to the channel: through an interaction, or by the courier. */
export interface Messenger {
  readonly allowed: Allowed;
  /** The message that an earlier try left there, if Discord can say. */
  arrived?(): Promise<Sent | null>;
  /** Takes the live card for the answer, if it can be reached. It may show it as `grown` already. */
  grow?(card: PostedCard, grown: Reply): Promise<Sent | null>;
  /** Null if only an apology could be posted. Throws if it may not have arrived. */
  post(reply: Reply, nonce: string): Promise<Sent | null>;
}

/** The edits that can wait until an announcement has arrived. It never throws: the courier takes up what is left. */
export type Afterwards = () => Promise<void>;

type Posted = NonNullable<Outcome["posted"]>;

/** The live card, what it should show, and its message. */
interface Showing {
  card: PostedCard;
  reply: Reply;
  sent: Sent;
}

/** A ping waits this long for its map, and then becomes a card without it. */
const PATIENCE = 1000;

/** How often the courier tries an edit. An outage may last for hours, but a refusal seldom changes. */
const TRIES: Partial<Record<Failure["kind"], number>> = { unsure: 24, gone: 0 };
const USUAL_TRIES = 3;

/** Makes the channel show what is stored: each announcement told once, and one live card for each game. */
export class Announcer {
  readonly #sender: Sender;
  readonly #cards: PostedCards;
  readonly #maps: Maps;
  /** A game's cards are changed one request at a time, or a slow map could bring back the turn before. */
  readonly #turns = new AsyncLock({ maxPending: Number.POSITIVE_INFINITY });

  constructor(sender: Sender, cards: PostedCards) {
    this.#sender = sender;
    this.#cards = cards;
    this.#maps = new Maps(sender.painter);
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
    const fresh = posted && (await this.#turns.acquire(table.id, () => this.#placeCard(table, messenger, posted)));
    return () => this.#settle(table, messenger, fresh).catch((error: unknown) => this.#failed(table, error));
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
    const follows = ({ number }: PostedCard): boolean => number === key.number - 1 && announcement.pings.length === 0;
    const card = found ? cards.find(({ messageId }) => messageId === found.messageId) : cards.slice(-1).find(follows);
    if (card) {
      const earlier = await this.#cards.storyOf(table.id, card);
      const [story, { pings }] = [joined(earlier, own), card];
      const reply = announce(table, key.number, { ...announcement, pings }, story);
      const sent = found ?? (reply?.card && hasRoom(table, earlier, own) && (await messenger.grow?.(card, reply)));
      if (sent) return { sent, reply, story, pings };
    }
    const reply = announce(table, key.number, announcement, own);
    const called = (reply?.card && reply.pings) ?? [];
    const first =
      called.length > 0 ? pingFor(table, called, announcement.reminder, await this.#cards.news(table.id)) : reply;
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
    const card = messageId ? { messageId, number, revision, entries, brief, pings, reminder, owed, attempts: 0 } : null;
    await this.#cards.announced(posted.key, card);
    return card && reply?.card && sent ? { card, reply, sent } : null;
  }

  /** Edits whatever is owed. The map is drawn outside the game's turn, so that the next press need not wait for it. */
  async #settle(table: PublicTable, messenger: Messenger, fresh: Showing | null): Promise<void> {
    const showing = fresh ?? (await this.#owed(table));
    const picture = messenger.allowed.files && showing?.reply.picture;
    const drawing = picture ? drawn(this.#sender.log, () => this.#maps.draw(table.id, picture)) : null;
    const show = (map: Drawing | "text" | null, finished: boolean): Promise<unknown> =>
      this.#turns.acquire(table.id, async () => showing && this.#show(table, messenger, showing, map, finished));

    const late = await Promise.race([drawing?.then(() => false), sleep(PATIENCE, true, { ref: false })]);
    if (late && showing?.sent.number !== showing?.card.number) await show(null, false);
    if (!late) await show(await drawing, true);
    const retold = await this.#turns.acquire(table.id, () => this.#retire(table));
    if (retold) await this.#settle(table, messenger, null);
    else if (late) await show(await drawing, true);
  }

  /** The live card as it is stored, if it is owed an edit. */
  async #owed(table: PublicTable): Promise<Showing | null> {
    const card = (await this.#cards.of(table.id)).at(-1);
    if (!card?.owed || card.revision !== table.ledger.revision) return null;
    const { messageId, number, revision: prompt, pings, entries } = card;
    const reminder = card.reminder && pings.some((seat) => seatNumbered(table, seat)?.waiting);
    const { events } = await this.#cards.storyOf(table.id, { ...card, entries: entries.slice(-1) });
    const latest = { events, pings, prompt, reminder, entry: entries.at(-1) ?? null };
    const reply = announce(table, number, latest, await this.#cards.storyOf(table.id, card));
    const edit = editOfMessage(this.#sender, table.channelId, messageId);
    return reply && { card, reply, sent: { edit, messageId, number: null } };
  }

  /** Makes the live card's message show it. If that cannot be edited, the card moves to a new one, which pings nobody. */
  async #show(
    table: PublicTable,
    messenger: Messenger,
    showing: Showing,
    map: Drawing | "text" | null,
    finished: boolean,
  ): Promise<void> {
    const { reply } = showing;
    const live = (await this.#cards.of(table.id)).at(-1);
    // While the map was drawn, the card may have grown or been retired, and this edit would put back the old words.
    if (!live?.owed || live.messageId !== showing.card.messageId || live.number !== showing.card.number) return;
    const drawing = typeof map === "object" ? map : null;
    const edit = async (): Promise<void> => {
      const { sent, card } = showing;
      if (sent.number === card.number && (!map || (sent.hasMap && drawing?.shownOn === card.messageId))) return;
      const pictured = await editWithMap(
        this.#sender.log,
        sent.edit,
        reply,
        messenger.allowed,
        drawing?.png ?? (map && "text"),
      );
      sent.number = card.number;
      if (drawing && pictured) drawing.shownOn = card.messageId;
    };
    try {
      await edit();
    } catch (error) {
      if (!["post-anew", "rejected"].includes(failureOf(error).kind)) throw error;
      const sent = await messenger.post({ ...reply, pings: [] }, live.messageId);
      if (!sent?.messageId) throw error;
      Object.assign(showing, { sent, card: { ...live, messageId: sent.messageId } });
      await this.#cards.change(table.id, [{ ...live, entries: [], pings: [] }, showing.card]);
      await edit();
    }
    if (finished) await this.#cards.change(table.id, [{ ...showing.card, owed: false }]);
  }

  /** Leaves only their stories on all but the live card. Says whether that has taken up the story of one that was deleted. */
  async #retire(table: PublicTable): Promise<boolean> {
    const cards = await this.#cards.of(table.id);
    const live = cards.findLast((card) => card === cards.at(-1) && card.revision >= table.ledger.revision);
    let retold = false;
    for (const card of cards.filter((each) => each !== live).toReversed()) {
      const story = await this.#cards.storyOf(table.id, card);
      const called = card.pings.filter((seat) => !live?.pings.includes(seat));
      const allowed = { embeds: true, files: true, faces: this.#sender.faces };
      const message = fit(supersededCard(table, card.number, story, called), allowed);
      const deleted = await editOfMessage(
        this.#sender,
        table.channelId,
        card.messageId,
      )(message).then(
        () => false,
        (error: unknown) => codeOf(error) === RESTJSONErrorCodes.UnknownMessage || Promise.reject(error),
      );
      const follows = live?.number === card.number + 1 && (live.brief === card.brief || live.entries.length === 0);
      const heir = deleted && follows && card.entries.length > 0 && live;
      const entries = [...card.entries, ...(live?.entries ?? [])];
      await this.#cards.change(table.id, heir ? [{ ...heir, entries, brief: card.brief, owed: true }] : [], [card]);
      retold ||= Boolean(heir);
    }
    return retold;
  }

  /** The courier will try again, unless it has tried enough. The live card is then left as it is, and the rest forgotten. */
  async #failed(table: PublicTable, error: unknown): Promise<void> {
    this.#sender.log.warn({ ...summaryOf(error), game: table.id }, "A card was left unfinished");
    const giveUp = async (): Promise<void> => {
      const cards = await this.#cards.of(table.id);
      const spent = cards.filter(
        ({ owed, attempts }) => owed && attempts >= (TRIES[failureOf(error).kind] ?? USUAL_TRIES),
      );
      const live = spent.filter((card) => card === cards.at(-1));
      const gone = spent.filter((card) => card !== cards.at(-1));
      await this.#cards.change(
        table.id,
        live.map((card) => ({ ...card, owed: false })),
        gone,
      );
    };
    await this.#turns.acquire(table.id, giveUp).catch(() => {});
  }
}
