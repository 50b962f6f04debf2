import type { ModalBuilder } from "@discordjs/builders";
import {
  type Message as DiscordMessage,
  type MessageComponentInteraction,
  MessageFlags,
  type RepliableInteraction,
} from "discord.js";
import { isPublic } from "../interaction/sharing.ts";
import type { PostedCard } from "../records/cards.ts";
import { startOf } from "../rules/text/limits.ts";
import { fit } from "../views/message/fit.ts";
import { layOut } from "../views/message/layout.ts";
import { LONGEST_ID } from "../views/message/presses.ts";
import { type Allowed, type KeptMap, type Message, type Reply, whisper } from "../views/message/reply.ts";
import { failureOf } from "./api-errors.ts";
import { allowedBy, isBarred, permissionsOf } from "./caller.ts";
import { summaryOf } from "./logging.ts";
import type { Sent } from "./sending.ts";
import {
  addMap,
  editOfMessage,
  editOfReply,
  type Messenger,
  mapOn,
  optionsOf,
  postMessage,
  type Sender,
  sendWhatFits,
  sentAs,
  withoutFiles,
} from "./sending.ts";

/** Discord allows three seconds for the first answer. We give it within one, so that a slow network cannot lose it. */
const DEFER_AFTER = 800;

/** A phone shows what was last typed into any form with the same id, so each opening has its own, ahead of the form's. */
function idOfOpening({ id }: RepliableInteraction, form: ModalBuilder): string {
  return startOf(`${BigInt(id).toString(36).slice(-5)}.${form.data.custom_id}`, LONGEST_ID);
}

export function idOfForm(opening: string): string {
  return opening.replace(/^\w+\./, "");
}

/**
 * Answers one interaction. The first answer is the reply itself, which costs one request and can ping. Only when that
 * is slow does it defer, and then privately: deferring fixes who can see the answer before it is known to be a refusal.
 * The first answer never carries a file, whose upload would count against the three seconds.
 */
export class Responder implements Messenger {
  readonly #sender: Sender;
  readonly #interaction: RepliableInteraction;
  readonly allowed: Allowed;
  readonly #timer: NodeJS.Timeout;
  #deferral: Promise<unknown> | null = null;
  #answered = false;

  constructor(sender: Sender, interaction: RepliableInteraction) {
    this.#sender = sender;
    this.#interaction = interaction;
    this.allowed = { ...allowedBy(permissionsOf(interaction)), faces: sender.faces, commands: sender.commands };
    this.#timer = setTimeout(() => this.#defer(), DEFER_AFTER).unref();
  }

  /** Nothing will be said: the interaction has been answered before. */
  cancel(): void {
    clearTimeout(this.#timer);
  }

  async showForm(form: ModalBuilder): Promise<void> {
    if (await this.#deferred()) await this.say(whisper("That took too long for the form to open. Try it again."));
    else if ("showModal" in this.#interaction)
      await this.#interaction.showModal({ ...form.toJSON(), custom_id: idOfOpening(this.#interaction, form) });
    else throw new Error("Discord lets no form answer a form");
  }

  /** Changes the private message whose button was pressed. A public one is left for others, and a private copy is sent. */
  async replace(reply: Reply): Promise<void> {
    const message = fit(reply, this.allowed);
    if (this.onPanel && message.files.length === 0 && !(await this.#deferred())) {
      try {
        await this.#updateSource(message);
        this.#answered = true;
        await addMap(this.#sender, this.#original, reply, this.allowed, (map) =>
          this.#followUp(map, MessageFlags.Ephemeral),
        );
        return;
      } catch (error) {
        if (!["post-anew", "rejected", "omit-files"].includes(failureOf(error).kind)) throw error;
      }
    }
    await this.say(reply);
  }

  /** Takes away the private message whose button was pressed. */
  async dismiss(): Promise<void> {
    if (await this.#deferred()) return;
    await (this.#interaction as MessageComponentInteraction).deferUpdate();
    this.#answered = true;
    await this.#interaction.webhook.deleteMessage("@original");
  }

  /** Says something, with its map: in private, unless it was made for everyone. Throws if it may not have arrived. */
  async say(reply: Reply): Promise<void> {
    const flags = isPublic(reply) ? 0 : MessageFlags.Ephemeral;
    const sent = await this.#fitAndSend(reply, flags, null);
    await addMap(this.#sender, sent?.edit, reply, this.allowed, (map) => this.#followUp(map, flags));
  }

  /** `nonce` is the one that the courier would use. */
  post(reply: Reply, nonce: string): Promise<Sent | null> {
    return this.#fitAndSend(reply, 0, nonce);
  }

  #fitAndSend(reply: Reply, flags: number, nonce: string | null): Promise<Sent | null> {
    return sendWhatFits(this.#sender.log, fit(reply, this.allowed), (message) => this.#send(message, flags, nonce));
  }

  get answered(): boolean {
    return this.#answered;
  }

  /** The press was on a private message. */
  get onPanel(): boolean {
    return this.#source?.flags.has(MessageFlags.Ephemeral) ?? false;
  }

  /**
   * A press on the card is answered by changing it. After an answer in private it is left for an ordinary edit.
   * A typed command is answered by a message, and so is any press once the card has been buried.
   */
  async grow({ messageId, number }: PostedCard, grown: Reply, map: KeptMap | null | undefined): Promise<Sent | null> {
    const { channel, channelId } = this.#interaction;
    const last = channel && "lastMessageId" in channel ? channel.lastMessageId : null;
    if (last && BigInt(last) > BigInt(messageId)) return null;
    if (this.#answered && channelId && !isBarred(this.#interaction))
      return { edit: editOfMessage(this.#sender, channelId, messageId), messageId, number };
    if (this.#answered || this.#source?.id !== messageId || !grown.card || (await this.#deferred())) return null;
    // The old map stays until the new one is drawn, so that the buttons do not jump.
    // The press has the card as it was then, and a newer map may have arrived since.
    const shown = map === undefined ? mapOn(this.#source) : map;
    const kept = grown.picture && this.allowed.files ? shown : null;
    if (!(await this.#update(layOut(grown, grown.card, this.allowed, kept)))) return null;
    return { edit: this.#original, messageId, number: grown.card.number, hasMap: kept !== null };
  }

  /** False if Discord will not have the pressed card changed, and a message must do instead. */
  async #update(message: Message): Promise<boolean> {
    try {
      await this.#updateSource(message);
    } catch (error) {
      const { kind } = failureOf(error);
      if (kind === "post-anew" || kind === "rejected") return false;
      if (kind !== "acknowledged" && kind !== "unsure") throw error;
      // It may have arrived though its answer was lost. Only then is the card this interaction's to fetch.
      if ((await this.#interaction.fetchReply()).id !== this.#source?.id) throw error;
      await this.#editOriginal(message);
    }
    this.#answered = true;
    return true;
  }

  /** The message whose button, menu or form began this. */
  get #source(): DiscordMessage | null {
    return "message" in this.#interaction ? this.#interaction.message : null;
  }

  async #send(message: Message, flags: number, nonce: string | null): Promise<Sent> {
    if (this.#answered) return flags ? this.#followUp(message, flags) : this.#postApart(message, nonce);
    if (message.files.length > 0 && flags === MessageFlags.Ephemeral) this.#defer();
    const late = await this.#deferred();
    const sent = await (late ? this.#replyLate(message, flags, nonce) : this.#reply(withoutFiles(message), flags));
    this.#answered = true;
    // An edit pings nobody, so a public reply cannot wait behind a deferral. Its words stand, even if its file is lost.
    if (!late && message.files.length > 0) {
      const { log } = this.#sender;
      await sendWhatFits(log, message, (whole) => this.#editOriginal(whole)).catch((error: unknown) =>
        log.warn(summaryOf(error), "A file could not be added"),
      );
    }
    return sent;
  }

  async #reply(message: Message, flags: number): Promise<Sent> {
    try {
      const options = { flags, ...optionsOf(message) };
      // Only a card, or the ping that becomes one, is looked for again. So only then is Discord asked what it made.
      if (message.body.flags === MessageFlags.IsComponentsV2 || (!flags && !message.body.embeds?.length)) {
        const { resource } = await this.#interaction.reply({ ...options, withResponse: true });
        if (resource?.message) return sentAs(this.#original, resource.message);
      } else await this.#interaction.reply(options);
      return { edit: this.#original, messageId: null, number: null };
    } catch (error) {
      // The reply may have arrived though its answer was lost. Only then is there a message to fetch.
      if (!["acknowledged", "unsure"].includes(failureOf(error).kind)) throw error;
      // It is no use if an earlier process answered, and to another audience.
      const found = await this.#interaction.fetchReply();
      if (found.flags.has(MessageFlags.Ephemeral) !== (flags === MessageFlags.Ephemeral)) throw error;
      return this.#editOriginal(message);
    }
  }

  /** The placeholder is private, so whatever is public goes as a message of its own. */
  async #replyLate(message: Message, flags: number, nonce: string | null): Promise<Sent> {
    const { channelId, webhook } = this.#interaction;
    const { log } = this.#sender;
    if (flags === MessageFlags.Ephemeral || !channelId) {
      return this.#editOriginal(message).catch((error: unknown) =>
        failureOf(error).kind === "post-anew" ? this.#followUp(message, flags) : Promise.reject(error),
      );
    }
    // A follow-up needs no permission, but the first would only fill the placeholder in.
    const sent = await this.#postApart(message, nonce, () => this.#editOriginal(fit(whisper("Done."), this.allowed)));
    await webhook
      .deleteMessage("@original")
      .catch((error: unknown) => log.debug(summaryOf(error), "Could not clear a deferral"));
    return sent;
  }

  /**
   * An ordinary message, which its nonce keeps from being posted twice; or if Discord refuses that, a follow-up.
   * A follow-up takes no nonce, and nothing can show later that it arrived. So an announcement goes as one only where
   * the bot is known to be barred. After any other refusal it is left to the courier.
   */
  async #postApart(message: Message, nonce: string | null, whenRefused?: () => Promise<unknown>): Promise<Sent> {
    const { id, channelId } = this.#interaction;
    try {
      return await postMessage(this.#sender, channelId ?? "", message, nonce ?? id);
    } catch (error) {
      if (!["barred", "gone"].includes(failureOf(error).kind)) throw error;
      await whenRefused?.();
      if (nonce !== null && !isBarred(this.#interaction)) throw error;
      return this.#followUp(message, 0);
    }
  }

  /** By its webhook, since the interaction's own `editReply` refuses if the answer to its first request was lost. */
  get #original(): ReturnType<typeof editOfReply> {
    return editOfReply(this.#interaction.webhook);
  }

  async #editOriginal(message: Message): Promise<Sent> {
    return sentAs(this.#original, await this.#original(message));
  }

  async #followUp(message: Message, flags: number): Promise<Sent> {
    const { webhook } = this.#interaction;
    const sent = await webhook.send({ flags, ...optionsOf(message) });
    return sentAs(editOfReply(webhook, sent.id), sent);
  }

  /** Only a press has a source, or a form that a press opened. */
  #updateSource(message: Message): Promise<unknown> {
    return (this.#interaction as MessageComponentInteraction).update(optionsOf(message));
  }

  #defer(): void {
    this.#deferral ??= this.#interaction
      .deferReply({ flags: MessageFlags.Ephemeral })
      .catch((error: unknown) => this.#sender.log.warn(summaryOf(error), "Could not defer"));
  }

  async #deferred(): Promise<boolean> {
    clearTimeout(this.#timer);
    if (!this.#deferral) return false;
    await this.#deferral;
    return true;
  }
}
