import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import AsyncLock from "async-lock";
import { RESTJSONErrorCodes, Routes } from "discord.js";
import type { PostedCard } from "../records/cards.ts";
import { seatNumbered } from "../records/seats.ts";
import type { PublicTable } from "../records/table.ts";
import type { PostedCards } from "../table/core/posted-cards.ts";
import { fit } from "../views/message/fit.ts";
import type { KeptMap, Reply } from "../views/message/reply.ts";
import { announce, supersededCard } from "../views/turn/announcement.ts";
import { codeOf, type Failure, failureOf } from "./api-errors.ts";
import { summaryOf } from "./logging.ts";
import { type Drawing, Maps } from "./maps.ts";
import { drawn, editOfMessage, editWithMap, type Messenger, mapOn, type Sender, type Sent } from "./sending.ts";

/** The live card, what it should show, and its message. */
export interface Showing {
  card: PostedCard;
  reply: Reply;
  sent: Sent;
}

/** A ping waits this long for its map, and then becomes a card without it. */
const PATIENCE = 1000;

/** How often an edit is tried. An outage may last for hours, but a refusal seldom changes. */
const TRIES: Partial<Record<Failure["kind"], number>> = { unsure: 24, gone: 1 };
const USUAL_TRIES = 5;

/** Whether an edit found its message. */
function isThere(edit: Promise<unknown>): Promise<boolean> {
  return edit.then(
    () => true,
    (error: unknown) => (codeOf(error) === RESTJSONErrorCodes.UnknownMessage ? false : Promise.reject(error)),
  );
}

function tellsTheSame(a: PostedCard, b: PostedCard): boolean {
  return a.messageId === b.messageId && a.number === b.number && isDeepStrictEqual(a.entries, b.entries);
}

/** The live card with a deleted card's story put before its own, if it follows straight on from that. */
function heirOf({ number, entries, brief, attempts }: PostedCard, live: PostedCard | undefined): PostedCard | null {
  const follows = live?.number === number + 1 && (live.brief === brief || live.entries.length === 0);
  if (!follows || entries.length === 0 || attempts > 0) return null;
  return { ...live, entries: [...entries, ...live.entries], brief, owed: true };
}

/** Makes the edits that a game's cards are owed: the live one gets its layout and its map, and the rest are retired. */
export class CardEditor {
  readonly #sender: Sender;
  readonly #cards: PostedCards;
  readonly #maps: Maps;
  readonly #turns = new AsyncLock({ maxPending: Number.POSITIVE_INFINITY });

  constructor(sender: Sender, cards: PostedCards) {
    this.#sender = sender;
    this.#cards = cards;
    this.#maps = new Maps(sender.painter);
  }

  /** A game's cards are changed one request at a time, or a slow map could bring back the turn before. */
  inTurn<T>({ id }: PublicTable, work: () => Promise<T>): Promise<T> {
    return this.#turns.acquire(id, work);
  }

  /** The map that a card was last given, if this process gave it. */
  mapOf({ id }: PublicTable, { messageId }: PostedCard): KeptMap | null | undefined {
    const hung = this.#maps.hung.get(id);
    return hung?.messageId === messageId ? hung.map : undefined;
  }

  /** `fresh` is a card that has just been placed. It never throws: the courier takes up whatever is left. */
  async finish(table: PublicTable, messenger: Messenger, fresh: Showing | null): Promise<void> {
    const warn = (error: unknown): undefined =>
      void this.#sender.log.warn({ ...summaryOf(error), game: table.id }, "A card was left unfinished");
    const showing = fresh ?? (await this.#owed(table).catch(warn));
    const picture = messenger.allowed.files && showing?.reply.picture;
    // The map is drawn outside the game's turn, so that the next press need not wait for it.
    const drawing = picture ? drawn(this.#sender.log, () => this.#maps.draw(table.id, picture)) : null;
    const show = (map: Drawing | "text" | null, finished: boolean): Promise<unknown> =>
      this.inTurn(table, async () => {
        if (!showing) return;
        await this.#show(table, messenger, showing, map, finished).catch((error: unknown) =>
          this.#failed(table, showing.card, error),
        );
      }).catch(warn);

    const late = await Promise.race([drawing?.then(() => false), sleep(PATIENCE, true, { ref: false })]);
    if (late && showing?.sent.number !== showing?.card.number) await show(null, false);
    if (!late) await show(await drawing, true);
    const retold = await this.inTurn(table, () => this.#retire(table, messenger)).catch(warn);
    if (retold) await this.finish(table, messenger, null);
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
    const story = await this.#cards.storyOf(table.id, card);
    const reply = announce(table, number, latest, story, await this.#cards.news(table.id));
    const edit = editOfMessage(this.#sender, table.channelId, messageId);
    return reply && { card, reply, sent: { edit, messageId, number: null } };
  }

  /** Makes the live card's message show it. If that cannot be edited the card moves, and `showing` follows it. */
  async #show(
    table: PublicTable,
    messenger: Messenger,
    showing: Showing,
    map: Drawing | "text" | null,
    finished: boolean,
  ): Promise<void> {
    const live = (await this.#cards.of(table.id)).at(-1);
    // While the map was drawn, the card may have grown, taken up a deleted card's story or been retired.
    // This edit would then put back the old words.
    if (!live?.owed || !tellsTheSame(live, showing.card)) return;
    const edit = (): Promise<void> => this.#edit(table, messenger, showing, map);
    try {
      await edit();
    } catch (error) {
      const stuck = ["post-anew", "rejected"].includes(failureOf(error).kind);
      const moved = stuck && (await this.#move(table, messenger, live, showing.reply));
      if (!moved) throw error;
      Object.assign(showing, moved);
      // The new message shows all but the map. To move the card again would only multiply it.
      await edit().catch((again: unknown) => failureOf(again).kind === "rejected" || Promise.reject(again));
    }
    if (finished) await this.#cards.change(table.id, [{ ...showing.card, owed: false, attempts: 0 }]);
  }

  async #edit(table: PublicTable, messenger: Messenger, showing: Showing, map: Drawing | "text" | null): Promise<void> {
    const { sent, card, reply } = showing;
    const drawing = typeof map === "object" ? map : null;
    const hung = this.#maps.hung.get(table.id);
    const unchanged = sent.hasMap && hung?.messageId === card.messageId && drawing && hung.hash === drawing.hash;
    if (sent.number === card.number && (!map || unchanged)) return;
    const png = drawing?.png ?? (map && "text");
    const edited = await editWithMap(this.#sender.log, sent.edit, reply, messenger.allowed, png);
    sent.number = card.number;
    this.#maps.hung.set(table.id, { messageId: card.messageId, hash: drawing?.hash, map: mapOn(edited) });
  }

  /** Posts the live card afresh, pinging nobody, and deletes its old message. Null if it could not be posted. */
  async #move(table: PublicTable, messenger: Messenger, live: PostedCard, reply: Reply): Promise<Showing | null> {
    await this.#notePosting(table, live);
    const sent = await messenger.post({ ...reply, pings: [] }, live.messageId);
    if (!sent?.messageId) return null;
    await this.#delete(table, live.messageId).catch(() => {});
    const card = { ...live, messageId: sent.messageId };
    await this.#cards.change(table.id, [card], [live]);
    return { card, reply, sent };
  }

  /** Leaves only their stories on all but the live card. Says whether that has taken up the story of one that was deleted. */
  async #retire(table: PublicTable, messenger: Messenger): Promise<boolean> {
    const cards = await this.#cards.of(table.id);
    const live = cards.findLast((card) => card === cards.at(-1) && card.revision >= table.ledger.revision);
    // A card that is newer than this reading of the game is left to whoever posted it.
    const older = cards.filter((card) => card !== live && card.number <= table.ledger.announcements);
    let retold = false;
    for (let card of older.toReversed()) {
      try {
        const deleted = !(await this.#cutDown(table, messenger, card, live));
        const heir = deleted ? heirOf(card, live) : null;
        // One that has failed before may have been on its way to a new message, which only the nonce can find.
        if (deleted && !heir && (card.entries.length > 0 || card.attempts > 0)) {
          const moved = await this.#postStory(table, messenger, card);
          card = moved ?? card;
          // What the nonce finds is the whole card. If that has been deleted too, it is let go.
          if (moved?.entries.length) await this.#cutDown(table, messenger, moved, live);
          else if (moved) await isThere(this.#delete(table, moved.messageId));
        }
        await this.#cards.change(table.id, heir ? [heir] : [], [card]);
        retold ||= heir !== null;
      } catch (error) {
        await this.#failed(table, card, error);
      }
    }
    return retold;
  }

  /** Edits a card down to its story. Says whether its message was still there. */
  async #cutDown(
    table: PublicTable,
    messenger: Messenger,
    card: PostedCard,
    live: PostedCard | undefined,
  ): Promise<boolean> {
    const called = card.pings.filter((seat) => !live?.pings.includes(seat));
    const reply = supersededCard(table, card.number, await this.#cards.storyOf(table.id, card), called);
    return isThere(editOfMessage(this.#sender, table.channelId, card.messageId)(fit(reply, messenger.allowed)));
  }

  /** Posts a deleted card's story apart. The new message takes its place at once, since a nonce is soon forgotten. */
  async #postStory(table: PublicTable, messenger: Messenger, card: PostedCard): Promise<PostedCard | null> {
    const reply = supersededCard(table, card.number, await this.#cards.storyOf(table.id, card), []);
    await this.#notePosting(table, card);
    const sent = await messenger.post(reply, card.messageId);
    if (!sent?.messageId) return null;
    // It shows no turn, so it must not pass for the live card, though its message is the newest.
    const moved = { ...card, messageId: sent.messageId, revision: 0, pings: [], owed: true };
    await this.#cards.change(table.id, [moved], [card]);
    return moved;
  }

  /** Comes before a card is posted again, so that after a crash the new message is looked for while its nonce still holds. */
  #notePosting({ id }: PublicTable, card: PostedCard): Promise<void> {
    return this.#cards.change(id, [{ ...card, attempts: 1 }]);
  }

  #delete({ channelId }: PublicTable, messageId: string): Promise<unknown> {
    return this.#sender.rest.delete(Routes.channelMessage(channelId, messageId));
  }

  /** The courier will try again, unless it has tried enough. A live card is then left as it is, and any other forgotten. */
  async #failed(table: PublicTable, card: PostedCard, error: unknown): Promise<void> {
    this.#sender.log.warn({ ...summaryOf(error), game: table.id }, "A card could not be edited");
    const attempts = card.attempts + 1;
    const owed = attempts < (TRIES[failureOf(error).kind] ?? USUAL_TRIES);
    const live = (await this.#cards.of(table.id)).at(-1)?.messageId === card.messageId;
    if (owed || live) await this.#cards.change(table.id, [{ ...card, attempts, owed }]);
    else await this.#cards.change(table.id, [], [card]);
  }
}
