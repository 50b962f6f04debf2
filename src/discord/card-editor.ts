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

/** True if an edit failed because its message will never take it. Any other failure is thrown again. */
function isStuck(error: unknown): Promise<true> {
  return ["post-anew", "rejected"].includes(failureOf(error).kind) ? Promise.resolve(true) : Promise.reject(error);
}

/** The live card with a deleted card's story put before its own, if it follows straight on from that. */
function heirOf({ number, entries, brief }: PostedCard, live: PostedCard | undefined): PostedCard | null {
  const follows = live?.number === number + 1 && (live.brief === brief || live.entries.length === 0);
  return follows && !live.moving ? { ...live, entries: [...entries, ...live.entries], brief, owed: true } : null;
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
    if (live.moving || (await edit().then(() => false, isStuck))) {
      const moved = await this.#move(table, messenger, live, showing.reply);
      if (!moved) return this.#cards.change(table.id, [{ ...live, moving: false, owed: false }]);
      Object.assign(showing, moved);
      // The new message shows all but the map. To move the card again would only multiply it.
      await edit().catch(isStuck);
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

  /**
   * Posts a card afresh, pinging nobody, and deletes its old message. Null if Discord will not take its words.
   * It is noted first, so that after a crash or a lost answer the nonce finds the new message, before Discord forgets that.
   */
  async #move(table: PublicTable, messenger: Messenger, old: PostedCard, reply: Reply): Promise<Showing | null> {
    if (!old.moving) await this.#cards.change(table.id, [{ ...old, moving: true, owed: true, attempts: 0 }]);
    const sent = await messenger.post({ ...reply, pings: [] }, old.messageId);
    if (!sent?.messageId) return null;
    await this.#sender.rest.delete(Routes.channelMessage(table.channelId, old.messageId)).catch(() => {});
    const card = { ...old, messageId: sent.messageId, moving: false, owed: true, attempts: 0 };
    await this.#cards.change(table.id, [card], [old]);
    return { card, reply, sent };
  }

  /** Leaves only their stories on all but the live card. Says whether that has taken up the story of one that was deleted. */
  async #retire(table: PublicTable, messenger: Messenger): Promise<boolean> {
    const cards = await this.#cards.of(table.id);
    const live = cards.findLast((card) => card === cards.at(-1) && card.revision >= table.ledger.revision);
    // A card that is newer than this reading of the game is left to whoever posted it.
    const older = cards.filter((card) => card !== live && card.number <= table.ledger.announcements);
    let retold = false;
    for (const card of older.toReversed()) {
      if (await this.#cutDown(table, messenger, card, live).catch((error: unknown) => this.#failed(table, card, error)))
        retold = true;
    }
    return retold;
  }

  /** Retires one card. If it was deleted, its story goes on the live card or else apart. Says whether the live card took it. */
  async #cutDown(
    table: PublicTable,
    messenger: Messenger,
    stored: PostedCard,
    live: PostedCard | undefined,
  ): Promise<boolean> {
    const called = stored.pings.filter((seat) => !live?.pings.includes(seat));
    const reply = supersededCard(table, stored.number, await this.#cards.storyOf(table.id, stored), called);
    // With no revision it cannot pass for the live card, though its message will be the newest.
    const move = async (old: PostedCard): Promise<PostedCard> =>
      (await this.#move(table, messenger, { ...old, revision: 0 }, reply))?.card ?? old;

    const card = stored.moving ? await move(stored) : stored;
    const edit = editOfMessage(this.#sender, table.channelId, card.messageId);
    const untold = !(await isThere(edit(fit(reply, messenger.allowed)))) && card.entries.length > 0;
    const heir = untold ? heirOf(card, live) : null;
    await this.#cards.change(table.id, heir ? [heir] : [], [untold && !heir ? await move(card) : card]);
    return heir !== null;
  }

  /** The courier will try again, unless it has tried enough. A live card is then left as it is, and any other forgotten. */
  async #failed(table: PublicTable, { messageId }: PostedCard, error: unknown): Promise<void> {
    this.#sender.log.warn({ ...summaryOf(error), game: table.id }, "A card could not be edited");
    const cards = await this.#cards.of(table.id);
    const card = cards.find((each) => each.messageId === messageId);
    // It has moved meanwhile, and its new message is owed already.
    if (!card) return;
    const attempts = card.attempts + 1;
    const owed = attempts < (TRIES[failureOf(error).kind] ?? USUAL_TRIES);
    if (owed || card === cards.at(-1)) await this.#cards.change(table.id, [{ ...card, attempts, owed }]);
    else await this.#cards.change(table.id, [], [card]);
  }
}
