import { EventEmitter } from "node:events";
import { LimitedCollection } from "discord.js";
import { ComponentType, MessageFlags, MessageType } from "discord-api-types/v10";
import type { Channel, Channels } from "./channels.ts";
import { controlsOf } from "./controls.ts";
import { apiError } from "./errors.ts";
import type { Files, StoredFile, Upload } from "./files.ts";
import { applicationId, freshId } from "./ids.ts";
import { fileAt, layoutFault, loseAltText, textsOf, wireParts } from "./layout.ts";
import { everybody, humans, type Person, people, wireUser } from "./people.ts";
import type { AllowedMentions, Embed, Media, MessageBody, Part } from "./schemas.ts";
import { allDifferent } from "./schemas.ts";

/** A message of the bot's. Edits change it in place. */
export interface Message {
  readonly id: string;
  readonly channel: Channel;
  readonly sentAt: number;
  /** The seats that it notified. Only a new message pings, by its content or its text displays. */
  readonly pings: readonly string[];
  /** What their phones showed: only the content that it was posted with. */
  readonly notification?: string;
  /** The seats for whom it is highlighted, and in whose inbox it stands. Each edit works these out afresh. */
  mentions: readonly string[];
  /** The seat that alone can see it, if it is private. */
  readonly onlyFor?: string;
  /** Who did what to bring it about, if it is the first answer to an interaction. */
  readonly cause?: { readonly seat: string; readonly did: string };
  content: string;
  embeds: Embed[];
  components: Part[];
  /** It has the Components V2 flag, which no edit takes away. */
  laidOut: boolean;
  attachments: StoredFile[];
  /** The placeholder of a deferred reply. */
  thinking: boolean;
  editedAt?: number;
}

export interface Draft {
  readonly body: MessageBody;
  /** Keyed by the n of the form's `files[n]`. */
  readonly uploads: ReadonlyMap<string, Upload>;
}

export type Change = "posted" | "edited" | "deleted";
type Parts = Pick<Message, "content" | "embeds" | "components" | "attachments" | "laidOut">;

const blank: Parts = { content: "", embeds: [], components: [], attachments: [], laidOut: false };
const nonceLifetime = 3 * 60_000;

/** Unless the message says otherwise, an answer to an interaction pings the users it names, but never everyone. */
function mentionedIn(parts: Parts, { allowed_mentions }: MessageBody): string[] {
  const content = [parts.content, ...textsOf(parts.components)].join("\n");
  if (!content.includes("@")) return [];
  const { parse = [], users = [] }: AllowedMentions = allowed_mentions ?? { parse: ["users"] };
  if (parse.includes("everyone") && /@(everyone|here)/.test(content)) return humans.map(({ seat }) => seat);
  const mentioned = ({ id }: Person): boolean => content.includes(`<@${id}>`) || content.includes(`<@!${id}>`);
  const permitted = ({ id }: Person): boolean => parse.includes("users") || users.includes(id);
  return everybody.filter((person) => mentioned(person) && permitted(person)).map(({ seat }) => seat);
}

/** Why Discord would refuse a message made of these, if it would. */
function faultIn({ content, embeds, components, attachments, laidOut }: Parts): string | undefined {
  if (!allDifferent(controlsOf({ components }).flatMap((it) => it.custom_id ?? [])))
    return "components repeat a custom_id";
  if (laidOut && (content || embeds.length > 0)) return "content and embeds cannot be used with Components V2";
  if (laidOut) return layoutFault(components, attachments);
  if (components.some(({ type }) => type !== ComponentType.ActionRow))
    return "components other than rows need the Components V2 flag";
  return components.length > 5 ? "components must be at most 5 rows" : undefined;
}

export function canSee({ seat }: Person, { onlyFor, channel }: Message): boolean {
  return (onlyFor ?? seat) === seat && (channel.recipient?.seat ?? seat) === seat;
}

/** Everything the bot has said, up to the last 20,000 messages. */
export class Chat extends EventEmitter<{ change: [Change, Message] }> {
  /** What Discord would take, but a phone would show badly. A correct bot leaves this empty. */
  readonly blemishes: string[] = [];
  readonly #messages = new LimitedCollection<string, Message>({ maxSize: 20_000 });
  readonly #byNonce = new LimitedCollection<string, Message>({ maxSize: 20_000 });
  readonly #lastIds = new WeakMap<Channel, string>();
  readonly #channels: Channels;
  readonly #files: Files;
  readonly #now: () => number;

  constructor(channels: Channels, files: Files, now: () => number) {
    super();
    this.#channels = channels;
    this.#files = files;
    this.#now = now;
  }

  /** Oldest first. */
  all(): Message[] {
    return [...this.#messages.values()];
  }

  find(id: string): Message | undefined {
    return this.#messages.get(id);
  }

  /** A file that a message still holds, even if its link has expired. */
  attachment(id: string): StoredFile | undefined {
    return this.all()
      .flatMap(({ attachments }) => attachments)
      .find((file) => file.id === id);
  }

  /** The id of the channel's newest public message, even if it has since been deleted. */
  lastIdIn(channel: Channel): string | null {
    return this.#lastIds.get(channel) ?? null;
  }

  /** A person says something. The bot cannot read it, but it pushes the bot's messages up the screen. */
  chatter(channel: Channel): void {
    this.#lastIds.set(channel, freshId());
  }

  post(channel: Channel, draft: Draft, extra: Partial<Pick<Message, "onlyFor" | "cause" | "thinking">> = {}): Message {
    if (channel.deleted) throw apiError(10003);
    const parts = extra.thinking ? blank : this.#merge(blank, draft);
    const mentions = mentionedIn(parts, draft.body);
    const quiet = (draft.body.flags ?? 0) & MessageFlags.SuppressNotifications;
    const pings = mentions.filter((seat) => !quiet && seat === (extra.onlyFor ?? channel.recipient?.seat ?? seat));
    const told = { pings, mentions, ...(pings.length > 0 && { notification: parts.content }) };
    const message = { id: freshId(), channel, sentAt: this.#now(), ...told, thinking: false, ...parts, ...extra };
    if (message.notification === "") this.blemishes.push(`A blank notification: ${textsOf(parts.components)[0]}`);
    this.#channels.reopen(channel);
    this.add(message);
    return message;
  }

  /** Posts an ordinary message, unless its enforced nonce was used in the last few minutes. */
  postOnce(channel: Channel, draft: Draft): Message {
    const { nonce, enforce_nonce } = draft.body;
    if (nonce == null) return this.post(channel, draft);
    const earlier = this.#byNonce.get(String(nonce));
    if (enforce_nonce && earlier && this.#now() - earlier.sentAt < nonceLifetime) return earlier;
    const message = this.post(channel, draft);
    this.#byNonce.set(String(nonce), message);
    return message;
  }

  add(message: Message): void {
    this.#messages.set(message.id, message);
    if (!message.onlyFor) this.#lastIds.set(message.channel, message.id);
    this.emit("change", "posted", message);
  }

  edit(message: Message, draft: Draft): Message {
    if (!this.#messages.has(message.id) || message.channel.deleted) throw apiError(10008);
    if (message.channel.archived) throw apiError(50083);
    Object.assign(message, this.#merge(message, draft));
    message.mentions = mentionedIn(message, draft.body);
    if (!message.thinking) message.editedAt = this.#now();
    message.thinking = false;
    this.emit("change", "edited", message);
    return message;
  }

  delete(message: Message): void {
    if (!this.#messages.delete(message.id)) throw apiError(10008);
    this.emit("change", "deleted", message);
  }

  wire(message: Message): object {
    const attachments = message.attachments.map((file) => this.#files.wire(file));
    const linked = (picture: Embed["image"]): Embed["image"] => {
      const file = attachments.find(({ filename }) => picture?.url === `attachment://${filename}`);
      return file ? { url: file.url } : picture;
    };
    const link = ({ url }: Media): object | undefined => {
      const file = fileAt(url, message.attachments);
      if (!file) return undefined;
      const { id, url: address, proxy_url, content_type } = this.#files.wire(file);
      return { attachment_id: id, url: address, proxy_url, content_type };
    };
    return {
      id: message.id,
      channel_id: message.channel.id,
      type: MessageType.Default,
      author: wireUser(people.cliffhanger),
      application_id: applicationId,
      content: message.content,
      embeds: message.embeds.map((it) => ({ ...it, image: linked(it.image), thumbnail: linked(it.thumbnail) })),
      components: wireParts(message.components, link),
      attachments,
      timestamp: new Date(message.sentAt).toISOString(),
      edited_timestamp: message.editedAt === undefined ? null : new Date(message.editedAt).toISOString(),
      flags:
        (message.onlyFor ? MessageFlags.Ephemeral : 0) |
        (message.thinking ? MessageFlags.Loading : 0) |
        (message.laidOut ? MessageFlags.IsComponentsV2 : 0),
      mentions: everybody.filter(({ seat }) => message.mentions.includes(seat)).map(wireUser),
      mention_roles: [],
      mention_everyone: false,
      pinned: false,
      tts: false,
    };
  }

  /** A part left out stays as it was, null clears it, and `attachments`, if given, lists the files that survive. */
  #merge(old: Parts, { body, uploads }: Draft): Parts {
    const listed = body.attachments === null ? [] : body.attachments;
    const survivors = old.attachments.filter((file) => listed?.some(({ id }) => id === file.id) ?? true);
    if (survivors.length + uploads.size > 10) throw apiError(50035, "a message holds at most 10 files");
    const added = [...uploads].map(([index, upload]) =>
      this.#files.keep({ ...upload, description: listed?.find(({ id }) => id === index)?.description ?? undefined }),
    );
    const parts = {
      content: body.content === undefined ? old.content : (body.content ?? "").trim(),
      embeds: body.embeds === undefined ? old.embeds : (body.embeds ?? []),
      components: body.components === undefined ? old.components : (body.components ?? []),
      attachments: [...survivors, ...added],
    };
    const laidOut = old.laidOut || Boolean((body.flags ?? 0) & MessageFlags.IsComponentsV2);
    const fault = faultIn({ ...parts, laidOut });
    if (fault) throw apiError(50035, fault);
    if ((laidOut ? [parts.components] : Object.values(parts)).every((part) => part.length === 0)) throw apiError(50006);
    // A phone shows it as a raw id, unless it happens to know that user.
    const mention = /.{0,40}(?<!\\)<@!?\d+>/.exec(JSON.stringify(body.embeds ?? []));
    if (mention) this.blemishes.push(`A mention in an embed: ${mention[0]}`);
    loseAltText(parts.components, survivors);
    return { ...parts, laidOut };
  }
}
