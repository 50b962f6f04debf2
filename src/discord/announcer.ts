import AsyncLock from "async-lock";
import type { PostedCard, Told } from "../records/cards.ts";
import type { PublicTable } from "../records/table.ts";
import type { Outcome } from "../table/core/finish.ts";
import { nonceOf } from "../table/core/outbox.ts";
import type { PostedCards } from "../table/core/posted-cards.ts";
import { fit } from "../views/message/fit.ts";
import { layOut } from "../views/message/layout.ts";
import type { Allowed, Reply } from "../views/message/reply.ts";
import { announce, supersededCard } from "../views/turn/announcement.ts";
import { hasRoom, joined, storyIn } from "../views/turn/card-story.ts";
import { failureOf } from "./api-errors.ts";
import { summaryOf } from "./logging.ts";
import { Maps } from "./maps.ts";
import type { Responder } from "./responder.ts";
import type { Edit, Send, Sender, Sent } from "./sending.ts";
import { addMap, editOfMessage } from "./sending.ts";

/** How a new message gets to the channel: as a reply, or by the courier. */
export interface Messenger {
  readonly allowed: Allowed;
  /** Null if only an apology could be posted. Throws if it may not have arrived. */
  post(reply: Reply, nonce: string): Promise<Sent | null>;
  /** For a map whose message is out of reach. */
  postMap: Send;
}

/** What can wait until an announcement has arrived: its map, and the buttons of older cards. It never throws. */
export type Afterwards = () => Promise<unknown>;

type Posted = NonNullable<Outcome["posted"]>;

/** Tells the channel what has been stored, and sees to it that each game has one live card. */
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
   * Answers a move: on the live card if it can, or else in a new message. Null if there is nothing to tell.
   * `acknowledge` answers a press that was made in private.
   */
  async answer(
    table: PublicTable,
    { key, announcement }: Posted,
    responder: Responder,
    acknowledge: () => Promise<void>,
  ): Promise<Afterwards | null> {
    const story = storyIn(table, announcement);
    if (announcement.prompt === null) {
      const reply = announce(table, key.number, announcement, story);
      if (!reply) return null;
      await responder.post(reply, nonceOf(key));
      return async () => {};
    }
    return this.#turns.acquire(table.id, async () => {
      const grown = await this.#grow(table, { key, announcement }, responder, acknowledge);
      if (grown) return grown;
      const reply = announce(table, key.number, announcement, story);
      const sent = reply && (await responder.post(reply, nonceOf(key)));
      await this.#note(table.id, sent, announcement.prompt, story, key);
      return () => this.#finish(table, reply, sent, responder);
    });
  }

  /** Posts the card afresh, with no story. */
  async show(table: PublicTable, responder: Responder): Promise<void> {
    const { revision, announcements } = table.ledger;
    const announcement = { events: [], pings: [], prompt: revision, reminder: false, entry: null };
    const story = storyIn(table, announcement);
    const reply = announce(table, announcements, announcement, story);
    const sent = await this.#turns.acquire(table.id, async () => {
      const posted = reply && (await responder.post(reply, null));
      await this.#note(table.id, posted, revision, story, null);
      return posted;
    });
    await this.#finish(table, reply, sent, responder);
  }

  /** Delivers for the courier. `arrived` asks Discord whether a reply has done so already, perhaps by growing a card. */
  deliver(
    table: PublicTable,
    { key, announcement }: Posted,
    messenger: Messenger,
    arrived: () => Promise<Sent | null>,
  ): Promise<Afterwards> {
    return this.#turns.acquire(table.id, async () => {
      const found = await arrived();
      const grown =
        found && (await this.#cards.of(table.id)).find(({ messageId }) => messageId === found.card?.messageId);
      const own = storyIn(table, announcement);
      const story = grown ? joined(await this.#cards.storyOf(table.id, grown), own) : own;
      const reply = announce(table, key.number, announcement, story);
      const sent = found ?? (reply && (await messenger.post(reply, nonceOf(key))));
      await this.#note(table.id, sent, announcement.prompt, story, key);
      return async () => announcement.prompt === table.ledger.revision && this.#finish(table, reply, sent, messenger);
    });
  }

  /** Adds a move to the live card. Null if somebody must be pinged, or the card is full, buried or out of reach. */
  async #grow(
    table: PublicTable,
    { key, announcement }: Posted,
    responder: Responder,
    acknowledge: () => Promise<void>,
  ): Promise<Afterwards | null> {
    const live = announcement.pings.length === 0 ? (await this.#cards.of(table.id)).at(-1) : undefined;
    const reach = live?.number === key.number - 1 && responder.reach(live);
    if (!live || !reach) return null;
    const [earlier, own] = [await this.#cards.storyOf(table.id, live), storyIn(table, announcement)];
    const story = joined(earlier, own);
    const reply = hasRoom(table, earlier, own) ? announce(table, key.number, announcement, story) : null;
    if (!reply?.card) return null;

    const { allowed, shownMap } = responder;
    const kept = reach === "on the card" && reply.picture && allowed.files ? shownMap : null;
    if (reach === "in private") await acknowledge();
    // The old map stays until the new one is drawn, so that the buttons do not jump.
    const edit =
      reach === "on the card"
        ? await responder.update(layOut(reply, reply.card, allowed, kept))
        : await this.#rewrite(table, live, reply, allowed);
    if (!edit) return null;
    const sent = { edit, card: { messageId: live.messageId, number: key.number } };
    await this.#note(table.id, sent, announcement.prompt, story, key);
    return async () => reach === "on the card" && this.#addMap(table, reply, sent, responder, kept !== null);
  }

  /** Edits a card that nobody is waiting on, so its map goes in the same request. Null if it may not have arrived. */
  async #rewrite(table: PublicTable, { messageId }: PostedCard, reply: Reply, allowed: Allowed): Promise<Edit | null> {
    const edit = editOfMessage(this.#sender, table.channelId, messageId);
    try {
      const drawing = reply.picture && allowed.files ? await this.#maps.draw(table.id, reply.picture) : null;
      await edit(fit(reply, allowed, drawing?.png));
      if (drawing) drawing.shownOn = messageId;
      return edit;
    } catch (error) {
      this.#sender.log.warn(summaryOf(error), "A card could not be changed");
      return null;
    }
  }

  /** The message has arrived whatever the disk says, so this never throws. A card that is not noted keeps its buttons. */
  async #note(
    gameId: string,
    sent: Sent | null,
    revision: number | null,
    told: Told,
    key: Posted["key"] | null,
  ): Promise<void> {
    if (!sent?.card || revision === null) return;
    await this.#cards
      .save(gameId, { ...sent.card, revision, entries: told.entries, brief: told.brief }, key)
      .catch((error: unknown) => this.#sender.log.warn(summaryOf(error), "A card could not be noted"));
  }

  #finish(table: PublicTable, reply: Reply | null, sent: Sent | null, messenger: Messenger): Promise<unknown> {
    return Promise.all([
      reply && sent && this.#addMap(table, reply, sent, messenger, false),
      this.#inTurn(table, () => this.#retire(table)),
    ]);
  }

  async #addMap(
    table: PublicTable,
    reply: Reply,
    { edit, card }: Sent,
    messenger: Messenger,
    hasMap: boolean,
  ): Promise<void> {
    const { allowed } = messenger;
    if (!card || !reply.picture || !allowed.files) return;
    const drawing = this.#maps.draw(table.id, reply.picture);
    // If it fails, `addMap` says so and falls back on text.
    const drawn = await drawing.catch(() => null);
    await this.#inTurn(table, async () => {
      // While the map was drawn, its card may have grown or been retired, and this edit would put back the old words.
      const live = (await this.#cards.of(table.id)).at(-1);
      if (live?.messageId !== card.messageId || live.number !== card.number) return;
      if (hasMap && drawn?.shownOn === card.messageId) return;
      const sender = { ...this.#sender, painter: { draw: async () => (await drawing).png } };
      if ((await addMap(sender, edit, reply, allowed, (map) => messenger.postMap(map))) && drawn)
        drawn.shownOn = card.messageId;
    });
  }

  /** Leaves only their stories on all but the live card. One that Discord may not have heard about is tried again next time. */
  async #retire(table: PublicTable): Promise<void> {
    const cards = await this.#cards.of(table.id);
    for (const card of cards.filter((each) => each !== cards.at(-1) || each.revision < table.ledger.revision)) {
      const reply = supersededCard(table, card.number, await this.#cards.storyOf(table.id, card));
      const message = fit(reply, { embeds: true, files: true, faces: this.#sender.faces });
      try {
        await editOfMessage(this.#sender, table.channelId, card.messageId)(message);
      } catch (error) {
        this.#sender.log.warn(summaryOf(error), "An old card could not be changed");
        if (failureOf(error).kind === "unsure") return;
      }
      await this.#cards.forget(table.id, card);
    }
  }

  #inTurn({ id }: PublicTable, work: () => Promise<void>): Promise<void> {
    return this.#turns
      .acquire(id, work)
      .catch((error: unknown) => this.#sender.log.warn(summaryOf(error), "A card was left unfinished"));
  }
}
