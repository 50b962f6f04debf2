import type { ModalBuilder } from "@discordjs/builders";
import { InteractionResponseType, MessageFlags, type RepliableInteraction, type RouteLike, Routes } from "discord.js";
import { type Allowed, fit, type Message } from "../views/message/fit.ts";
import { type Reply, whisper } from "../views/message/reply.ts";
import { failureOf } from "./api-errors.ts";
import { allowedBy, permissionsOf } from "./caller.ts";
import { summaryOf } from "./logging.ts";
import { addMap, filesOf, idOf, isPrivate, postMessage, type Sender, sendWhatFits, withoutFiles } from "./sending.ts";

/** Discord allows three seconds for the first answer. */
const DEFER_AFTER = 2000;

/**
 * Answers one interaction. The first answer is the reply itself, which costs one request and can ping. Only when that
 * is slow does it defer, and then privately: deferring fixes who can see the answer before it is known to be a refusal.
 * The first answer never carries a file, whose upload would count against the three seconds.
 */
export class Responder {
  readonly #sender: Sender;
  readonly #interaction: RepliableInteraction;
  readonly #allowed: Allowed;
  readonly #timer: NodeJS.Timeout;
  #deferral: Promise<unknown> | null = null;
  #answered = false;

  constructor(sender: Sender, interaction: RepliableInteraction) {
    this.#sender = sender;
    this.#interaction = interaction;
    this.#allowed = { ...allowedBy(permissionsOf(interaction)), faces: sender.faces };
    this.#timer = setTimeout(() => this.#defer(), DEFER_AFTER).unref();
  }

  /** Nothing will be said: the interaction has been answered before. */
  cancel(): void {
    clearTimeout(this.#timer);
  }

  async showForm(form: ModalBuilder): Promise<void> {
    if (await this.#deferred()) await this.say(whisper("That took too long for the form to open. Try it again."));
    else await this.#callback(InteractionResponseType.Modal, form.toJSON());
  }

  /** Changes the private message whose button was pressed. A public one is left for others, and a private copy is sent. */
  async replace(reply: Reply): Promise<void> {
    const interaction = this.#interaction;
    const own = interaction.isMessageComponent() && interaction.message.flags.has(MessageFlags.Ephemeral);
    const message = fit(reply, this.#allowed);
    if (own && message.files.length === 0 && !(await this.#deferred())) {
      try {
        await this.#callback(InteractionResponseType.UpdateMessage, message.body);
        this.#answered = true;
        return;
      } catch (error) {
        if (!["post-anew", "rejected", "omit-files"].includes(failureOf(error).kind)) throw error;
      }
    }
    await this.say(reply);
  }

  /**
   * Says something, and gives back how to add its map. If that turns out to take an ordinary message, `nonce` keeps
   * it from being posted twice. Throws if it may not have arrived.
   */
  async say(reply: Reply, nonce: string = this.#interaction.id): Promise<() => Promise<void>> {
    const flags = reply.private ? MessageFlags.Ephemeral : 0;
    const send = (message: Message): Promise<RouteLike> => this.#send(message, flags, nonce);
    const route = await sendWhatFits(this.#sender.log, fit(reply, this.#allowed), send);
    return () => addMap(this.#sender, route, reply, this.#allowed, (map) => this.#followUp(map, flags));
  }

  async #send(message: Message, flags: number, nonce: string): Promise<RouteLike> {
    if (this.#answered) return flags ? this.#followUp(message, flags) : this.#postApart(message, nonce);
    if (message.files.length > 0 && flags === MessageFlags.Ephemeral) this.#defer();
    const late = await this.#deferred();
    const route = await (late ? this.#replyLate(message, flags, nonce) : this.#reply(withoutFiles(message), flags));
    this.#answered = true;
    // An edit pings nobody, so a public reply cannot wait behind a deferral. Its words stand, even if its file is lost.
    if (!late && message.files.length > 0) {
      const { log } = this.#sender;
      await sendWhatFits(log, message, (whole) => this.#editOriginal(whole)).catch((error: unknown) =>
        log.warn(summaryOf(error), "A file could not be added"),
      );
    }
    return route;
  }

  async #reply(message: Message, flags: number): Promise<RouteLike> {
    try {
      await this.#callback(InteractionResponseType.ChannelMessageWithSource, { flags, ...message.body });
      return this.#original;
    } catch (error) {
      // The reply may have arrived though its answer was lost. Only then is there a message to fetch.
      if (!["acknowledged", "unsure"].includes(failureOf(error).kind)) throw error;
      const { rest } = this.#sender;
      // It is no use if an earlier process answered, and to another audience.
      if (isPrivate(await rest.get(this.#original, { auth: false })) !== (flags === MessageFlags.Ephemeral))
        throw error;
      return this.#editOriginal(message);
    }
  }

  /** The placeholder is private, so whatever is public goes as a message of its own. */
  async #replyLate(message: Message, flags: number, nonce: string): Promise<RouteLike> {
    const { channelId } = this.#interaction;
    const { rest, log } = this.#sender;
    if (flags === MessageFlags.Ephemeral || !channelId) {
      return this.#editOriginal(message).catch((error: unknown) =>
        failureOf(error).kind === "post-anew" ? this.#followUp(message, flags) : Promise.reject(error),
      );
    }
    // A follow-up needs no permission, but the first would only fill the placeholder in.
    const route = await this.#postApart(message, nonce, () => this.#editOriginal(fit(whisper("Done."), this.#allowed)));
    await rest
      .delete(this.#original, { auth: false })
      .catch((error: unknown) => log.debug(summaryOf(error), "Could not clear a deferral"));
    return route;
  }

  /** An ordinary message, which its nonce keeps from being posted twice; or where the bot may post none, a follow-up. */
  #postApart(message: Message, nonce: string, beforeFollowUp?: () => Promise<unknown>): Promise<RouteLike> {
    return postMessage(this.#sender, this.#interaction.channelId ?? "", message, nonce).catch(
      async (error: unknown) => {
        if (failureOf(error).kind !== "barred") throw error;
        await beforeFollowUp?.();
        return this.#followUp(message, 0);
      },
    );
  }

  get #original(): RouteLike {
    return Routes.webhookMessage(this.#interaction.applicationId, this.#interaction.token, "@original");
  }

  async #editOriginal(message: Message): Promise<RouteLike> {
    await this.#sender.rest.patch(this.#original, { body: message.body, files: filesOf(message), auth: false });
    return this.#original;
  }

  async #followUp(message: Message, flags: number): Promise<RouteLike> {
    const { applicationId, token } = this.#interaction;
    const request = { body: { ...message.body, flags }, files: filesOf(message), auth: false };
    const sent = await this.#sender.rest.post(Routes.webhook(applicationId, token), request);
    return Routes.webhookMessage(applicationId, token, idOf(sent));
  }

  #defer(): void {
    this.#deferral ??= this.#callback(InteractionResponseType.DeferredChannelMessageWithSource, {
      flags: MessageFlags.Ephemeral,
    }).catch((error: unknown) => this.#sender.log.warn(summaryOf(error), "Could not defer"));
  }

  async #deferred(): Promise<boolean> {
    clearTimeout(this.#timer);
    if (!this.#deferral) return false;
    await this.#deferral;
    return true;
  }

  #callback(type: InteractionResponseType, data: object): Promise<unknown> {
    const { id, token } = this.#interaction;

    return this.#sender.rest.post(Routes.interactionCallback(id, token), { body: { type, data }, auth: false });
  }
}
