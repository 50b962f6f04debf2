import { randomUUID } from "node:crypto";
import { LimitedCollection } from "discord.js";
import {
  InteractionResponseType as Callback,
  ComponentType,
  ApplicationIntegrationType as Install,
  InteractionType,
  MessageFlags,
  PermissionFlagsBits as Permission,
} from "discord-api-types/v10";
import { z } from "zod";
import { botPermissions, type Channel, contextOf, serverOf, wireChannel } from "./channels.ts";
import type { Chat, Draft, Message } from "./chat.ts";
import { fieldsOf } from "./controls.ts";
import { apiError, validated } from "./errors.ts";
import type { Faults } from "./faults.ts";
import { fileSizeLimit } from "./files.ts";
import type { Gateway } from "./gateway.ts";
import { applicationId, freshId } from "./ids.ts";
import { type Person, wireMember, wireUser } from "./people.ts";
import { type Choice, choicesSchema, type FormBody, formSchema, messageSchema } from "./schemas.ts";

/** What a person did. */
export interface Action {
  readonly type: InteractionType;
  readonly person: Person;
  readonly channel: Channel;
  /** In words, such as `/roll pool:5D`. */
  readonly did: string;
  readonly data: object;
  /** The message whose button or menu began it. */
  readonly source?: Message;
  /** The form that was submitted, and what was typed into each of its fields. */
  readonly typed?: { readonly form: string; readonly entries: Readonly<Record<string, unknown>> };
}

export interface Form extends FormBody {
  readonly source?: Message;
}

/** The bot's first response. `silence` means that none came in time. */
export type Answer =
  | { readonly kind: "replied" | "deferred" | "updated" | "acknowledged"; readonly message: Message }
  | { readonly kind: "form"; readonly form: Form }
  | { readonly kind: "choices"; readonly choices: Choice[] }
  | { readonly kind: "silence" };

interface Interaction {
  readonly id: string;
  readonly action: Action;
  readonly sentAt: number;
  readonly followUps: Message[];
  answer?: Answer;
}

const timeToAnswer = 3000;
const mostForeignFollowUps = 5;
const tokenLifetime = 15 * 60_000;
/** A fixed clock never reaches the three seconds, so real time ends the wait as well. */
const longestRealWait = 15_000;

const callbackSchema = z.object({ type: z.enum(Callback), data: z.unknown().optional() });
const deferralSchema = z.object({ flags: z.literal([0, MessageFlags.Ephemeral]).nullish() }).default({});

function allowedCallbacks({ type, source }: Action): Callback[] {
  if (type === InteractionType.ApplicationCommandAutocomplete) return [Callback.ApplicationCommandAutocompleteResult];
  return [
    Callback.ChannelMessageWithSource,
    Callback.DeferredChannelMessageWithSource,
    ...(source ? [Callback.DeferredMessageUpdate, Callback.UpdateMessage] : []),
    ...(type === InteractionType.ModalSubmit ? [] : [Callback.Modal]),
  ];
}

/** A server that denies Use External Apps makes every answer of a user's own app private. */
function audience({ person, channel }: Action, flags: number | null | undefined): string | undefined {
  const forced = channel.foreign && (channel.parent ?? channel).denied & Permission.UseExternalApps;
  return forced || (flags ?? 0) & MessageFlags.Ephemeral ? person.seat : undefined;
}

/** The life of an interaction: sent to the bot, answered once within three seconds, followed up for 15 minutes. */
export class Interactions {
  readonly #byToken = new LimitedCollection<string, Interaction>({ maxSize: 20_000 });
  readonly #waiting = new Map<Interaction, { resolve: (answer: Answer) => void; since: number }>();
  readonly #watch = setInterval(() => this.#expire(), 100).unref();
  readonly #chat: Chat;
  readonly #gateway: Gateway;
  readonly #faults: Faults;
  readonly #now: () => number;
  readonly #installs: readonly Install[];

  constructor(chat: Chat, gateway: Gateway, faults: Faults, now: () => number, installs: readonly Install[]) {
    this.#chat = chat;
    this.#gateway = gateway;
    this.#faults = faults;
    this.#now = now;
    this.#installs = installs;
  }

  async send(action: Action): Promise<Answer> {
    const doubled = action.type === InteractionType.MessageComponent && this.#faults.takeDouble();
    const [answer] = await Promise.all([this.#deliver(action), doubled && this.#deliver(action)]);
    return answer;
  }

  /** Takes the bot's first response, and returns what `with_response` asks for. */
  respond(id: string, token: string, body: unknown, uploads: Draft["uploads"]): () => object {
    const interaction = this.#byToken.get(token);
    if (interaction?.id !== id || interaction.answer?.kind === "silence") throw apiError(10062);
    if (interaction.answer) throw apiError(40060);
    if (this.#now() - interaction.sentAt > timeToAnswer) throw apiError(10062);

    const { type, data } = validated(callbackSchema, body);
    if (!allowedCallbacks(interaction.action).includes(type)) throw apiError(50035, `type ${type} is not allowed here`);
    const answer = this.#perform(interaction.action, type, data, uploads);
    this.#settle(interaction, answer);

    const message = "message" in answer ? answer.message : undefined;
    const shown = message && (answer.kind === "replied" || answer.kind === "updated");
    return () => ({
      interaction: {
        id,
        type: interaction.action.type,
        response_message_id: message?.id,
        response_message_loading: message?.thinking,
        response_message_ephemeral: Boolean(message?.onlyFor),
      },
      resource: { type, message: shown ? this.#chat.wire(message) : undefined },
    });
  }

  followUp(token: string, draft: Draft): Message {
    const { original, action, followUps } = this.#webhook(token);
    // The first follow-up to a deferral fills in the placeholder, whatever its own flags say.
    if (original?.thinking && this.#chat.find(original.id)) return this.#chat.edit(original, draft);
    if (action.channel.foreign && followUps.length >= mostForeignFollowUps) throw apiError(40094);
    const message = this.#chat.post(action.channel, draft, { onlyFor: audience(action, draft.body.flags) });
    followUps.push(message);
    return message;
  }

  /** A message that the token may read, edit or delete: `@original`, or one of its follow-ups. */
  messageOf(token: string, id: string): Message {
    const { original, followUps } = this.#webhook(token);
    const message = id === "@original" || id === original?.id ? original : followUps.find((it) => it.id === id);
    if (!message || !this.#chat.find(message.id)) throw apiError(10008);
    return message;
  }

  /** Delivers the last few interactions again, as the gateway may. */
  repeatLatest(count: number): void {
    for (const [token, interaction] of [...this.#byToken].slice(-count)) {
      const inDm = !serverOf(interaction.action.channel);
      this.#gateway.dispatch("INTERACTION_CREATE", this.#wire(interaction, token), inDm);
    }
  }

  close(): void {
    clearInterval(this.#watch);
    for (const interaction of this.#waiting.keys()) this.#settle(interaction, { kind: "silence" });
  }

  #deliver(action: Action): Promise<Answer> {
    const interaction: Interaction = { id: freshId(), action, sentAt: this.#now(), followUps: [] };
    const token = randomUUID();
    const event = this.#wire(interaction, token);
    const inDm = !serverOf(action.channel);
    this.#byToken.set(token, interaction);
    this.#gateway.dispatch("INTERACTION_CREATE", event, inDm);
    if (this.#faults.takeRepeat()) this.#gateway.dispatch("INTERACTION_CREATE", event, inDm);
    return new Promise((resolve) => this.#waiting.set(interaction, { resolve, since: performance.now() }));
  }

  #perform(action: Action, type: Callback, data: unknown, uploads: Draft["uploads"]): Answer {
    const { channel, source } = action;
    if (type === Callback.Modal)
      return { kind: "form", form: { ...this.#asShown(action, validated(formSchema, data)), source } };
    if (type === Callback.ApplicationCommandAutocompleteResult) {
      return { kind: "choices", ...validated(z.object({ choices: choicesSchema }), data) };
    }
    if (source && type === Callback.DeferredMessageUpdate) return { kind: "acknowledged", message: source };

    if (channel.locked) throw apiError(160005);
    const thinking = type === Callback.DeferredChannelMessageWithSource;
    const draft = { body: validated(thinking ? deferralSchema : messageSchema, data), uploads };
    if (source && type === Callback.UpdateMessage) return { kind: "updated", message: this.#chat.edit(source, draft) };
    const cause = { seat: action.person.seat, did: action.did };
    const message = this.#chat.post(channel, draft, { onlyFor: audience(action, draft.body.flags), cause, thinking });
    return { kind: thinking ? "deferred" : "replied", message };
  }

  /** A phone keeps what was typed into a form by the form's id, and shows that in place of any new values. */
  #asShown({ person }: Action, form: FormBody): FormBody {
    const last = [...this.#byToken.values()].findLast(
      ({ action }) => action.person === person && action.typed?.form === form.custom_id,
    );
    for (const { component } of fieldsOf(form)) {
      const value = last?.action.typed?.entries[component.custom_id];
      if (component.type === ComponentType.TextInput && typeof value === "string") component.value = value;
    }
    return form;
  }

  #webhook(token: string): Interaction & { original?: Message } {
    const interaction = this.#byToken.get(token);
    if (!interaction || this.#now() - interaction.sentAt > tokenLifetime) throw apiError(50027);
    const { answer } = interaction;
    if (!answer || answer.kind === "silence" || answer.kind === "choices") throw apiError(10015);
    return { ...interaction, original: "message" in answer ? answer.message : undefined };
  }

  #settle(interaction: Interaction, answer: Answer): void {
    interaction.answer = answer;
    this.#waiting.get(interaction)?.resolve(answer);
    this.#waiting.delete(interaction);
  }

  #expire(): void {
    for (const [interaction, { since }] of this.#waiting) {
      const late = this.#now() - interaction.sentAt > timeToAnswer || performance.now() - since > longestRealWait;
      if (late) this.#settle(interaction, { kind: "silence" });
    }
  }

  #wire({ id, action: { type, person, channel, data, source } }: Interaction, token: string): object {
    const guild_id = serverOf(channel);
    const place = guild_id
      ? { member: wireMember(person), guild_id, guild_locale: "en-GB" }
      : { user: wireUser(person) };
    return {
      id,
      token,
      type,
      data,
      version: 1,
      application_id: applicationId,
      channel_id: channel.id,
      channel: { ...wireChannel(channel), last_message_id: this.#chat.lastIdIn(channel) },
      message: source && this.#chat.wire(source),
      app_permissions: String(botPermissions(channel)),
      attachment_size_limit: fileSizeLimit,
      authorizing_integration_owners: {
        [Install.GuildInstall]: channel.foreign ? undefined : (guild_id ?? "0"),
        [Install.UserInstall]: this.#installs.includes(Install.UserInstall) ? person.id : undefined,
      },
      context: contextOf(channel),
      entitlements: [],
      locale: "en-GB",
      ...place,
    };
  }
}
