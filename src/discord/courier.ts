import { type Client, RESTJSONErrorCodes as Code, InteractionWebhook, MessageFlags } from "discord.js";
import type { Announcement, TableEvent } from "../records/journal.ts";
import type { PublicTable } from "../records/table.ts";
import { type Delivery, nonceOf, type Outbox } from "../table/core/outbox.ts";
import type { PostedCards } from "../table/core/posted-cards.ts";
import type { Tables } from "../table/core/tables.ts";
import { fit } from "../views/message/fit.ts";
import { subtext } from "../views/message/markdown.ts";
import type { Allowed, Reply } from "../views/message/reply.ts";
import { resultReply } from "../views/pages/challenges.ts";
import { announce } from "../views/turn/announcement.ts";
import { storyIn } from "../views/turn/card-story.ts";
import type { Announcer } from "./announcer.ts";
import { codeOf, failureOf, INVALID } from "./api-errors.ts";
import { allowedBy } from "./caller.ts";
import { summaryOf, traceOf } from "./logging.ts";
import type { Messenger, Sent } from "./sending.ts";
import { apology, editOfReply, postMessage, type Send, type Sender, sendWhatFits, sentAs } from "./sending.ts";

const AT_ONCE = 10;
const DELAYED = subtext("Delayed: play has moved on since this.");
const TEXT_ONLY: Allowed = { embeds: false, files: false };
/** After so many failures, about 20 minutes' worth, the fault may be in the message and not in the network. */
const SUSPECT_AFTER = 8;
/** Better twice than late: Discord is asked about a reply only so many times. */
const ASK_AT_MOST = 3;

const NO_BOT = "this server had only its commands, and not the bot itself (its host has the link that adds it)";

function trouble(why: string): string {
  return `The bot could not post a reminder or a result here, because ${why}. /game recap tells whatever you missed.`;
}

/** Delivers what replies did not: reminders, deadlines, and moves whose reply was lost. It never rolls a die. */
export class Courier {
  readonly #client: Client;
  readonly #outbox: Outbox;
  readonly #cards: PostedCards;
  readonly #sender: Sender;
  readonly #announcer: Announcer;

  constructor(client: Client, { outbox, cards }: Tables, sender: Sender, announcer: Announcer) {
    this.#cards = cards;
    this.#announcer = announcer;
    this.#client = client;
    this.#outbox = outbox;
    this.#sender = sender;
  }

  /** Delivers everything that is due, in order for each channel, and then finishes any cards that were left. */
  async round(): Promise<void> {
    for (let batch = await this.#outbox.next(AT_ONCE); batch.length > 0; batch = await this.#outbox.next(AT_ONCE)) {
      await Promise.all(
        batch.map((delivery) => this.#deliver(delivery).catch((error: unknown) => this.#failed(delivery, error))),
      );
    }
    await Promise.all(
      (await this.#cards.takeOwed(AT_ONCE)).map(async (table) => {
        const afterwards = await this.#announcer.reconcile(table, this.#messenger(table, 0, false), null);
        await afterwards();
      }),
    );
  }

  async #deliver(delivery: Delivery): Promise<void> {
    const { key, table, attempts } = delivery;
    const announcement = this.#tellable(delivery);
    if (!announcement) {
      await postMessage(this.#sender, table.channelId, apology(INVALID.why), nonceOf(key));
      return this.#outbox.deliveredNow(key);
    }
    if (announcement.home) return this.#deliverResult(delivery, announcement.home, announcement.events);

    const delayed = !announcement.reminder && key.number !== table.ledger.announcements;
    const messenger = Object.assign(this.#messenger(table, attempts, delayed), {
      arrived: () => this.#replyThatArrived(delivery),
    });
    const afterwards = await this.#announcer.reconcile(table, messenger, { key, announcement });
    await this.#outbox.deliveredNow(key);
    await afterwards();
  }

  #messenger({ channelId }: PublicTable, attempts: number, delayed: boolean): Messenger {
    const sender = this.#sender;
    const messenger = {
      allowed: this.#allowedIn(channelId),
      post(words: Reply, nonce: string): Promise<Sent | null> {
        const post: Send = (message) => postMessage(sender, channelId, message, nonce);
        const marked = delayed && words.panels;
        const reply = marked ? { ...words, content: [DELAYED, words.content].filter(Boolean).join("\n") } : words;
        return sendWhatFits(sender.log, fit(reply, messenger.allowed), post).catch(async (error: unknown) => {
          // An uncached channel's permissions are not known, and plain text may get through.
          if (codeOf(error) === Code.MissingPermissions && (messenger.allowed.embeds || messenger.allowed.files)) {
            messenger.allowed = TEXT_ONLY;
            return sendWhatFits(sender.log, fit(reply, TEXT_ONLY), post);
          }
          if (attempts < SUSPECT_AFTER || ["gone", "barred"].includes(failureOf(error).kind)) throw error;
          await post(apology("Discord kept failing to take it"));
          return null;
        });
      },
    };
    return messenger;
  }

  /** A challenge's result, for a channel that is not the game's own. If that has gone, the game has not. */
  async #deliverResult(delivery: Delivery, channelId: string, events: readonly TableEvent[]): Promise<void> {
    const { key, table } = delivery;
    try {
      await postMessage(this.#sender, channelId, fit(resultReply(table, events), TEXT_ONLY), nonceOf(key));
      await this.#outbox.deliveredNow(key);
    } catch (error) {
      const failure = failureOf(error);
      if (!("why" in failure)) throw error;
      const why = `The bot could not post the result in the channel of the challenge, because ${failure.why}.`;
      if (failure.kind === "barred") await this.#outbox.park(delivery, `${why} It will try again.`, "daily");
      else await this.#outbox.abandon(delivery, why);
    }
  }

  /** A reply takes no nonce, so only Discord knows whether one arrived just as the bot died or the line dropped. */
  async #replyThatArrived({ key, replyToken, attempts }: Delivery): Promise<Sent | null> {
    const { application } = this.#client;
    if (!replyToken || !application) return null;
    const webhook = new InteractionWebhook(application.client, application.id, replyToken);
    try {
      const message = await webhook.fetchMessage("@original");
      const sent = sentAs(editOfReply(webhook), message);
      // A private one is only the placeholder of a slow reply. A card that was pressed may never have been changed.
      if (!message.flags.has(MessageFlags.Ephemeral) && (sent.number ?? key.number) >= key.number) return sent;
    } catch (error) {
      if (failureOf(error).kind === "unsure" && attempts < ASK_AT_MOST) throw error;
    }
    await this.#outbox.notCarried(key);
    return null;
  }

  /** Null if it cannot be read, or put into words. */
  #tellable({ key, table, announcement }: Delivery): Announcement | null {
    try {
      const stored = announcement();
      announce(table, key.number, stored, storyIn(table, stored));
      return stored;
    } catch (error) {
      this.#sender.log.error({ ...traceOf(error), game: key.gameId }, "An announcement could not be put into words");
      return null;
    }
  }

  #allowedIn(channelId: string): Allowed {
    const channel = this.#client.channels.cache.get(channelId);
    const me = channel && !channel.isDMBased() ? channel.guild.members.me : null;
    const permissions = channel && !channel.isDMBased() && me ? channel.permissionsFor(me) : null;
    return { ...allowedBy(permissions), faces: this.#sender.faces, commands: this.#sender.commands };
  }

  #failed(delivery: Delivery, error: unknown): Promise<void> {
    this.#sender.log.warn({ ...summaryOf(error), game: delivery.key.gameId }, "An announcement was not delivered");
    const failure = failureOf(error);
    const { guildId } = delivery.table;
    if (failure.kind === "barred" && guildId && !this.#client.guilds.cache.has(guildId))
      return this.#outbox.park(delivery, trouble(NO_BOT), "daily");
    switch (failure.kind) {
      case "gone":
        return codeOf(error) === Code.UnknownChannel
          ? this.#outbox.channelDeleted(delivery, trouble(failure.why))
          : this.#outbox.park(delivery, trouble(failure.why), "never");
      case "barred":
        return this.#outbox.park(delivery, trouble(failure.why), "daily");
      case "rejected":
        // Even the apology was rejected.
        return this.#outbox.abandon(delivery, trouble(failure.why));
      case "omit-pings":
      case "omit-files":
      case "post-anew":
      case "expired":
      case "acknowledged":
      case "unsure":
        return this.#outbox.retry(delivery);
    }
  }
}
