import {
  type APIMediaGalleryItem,
  type APIMessage,
  type APIMessageTopLevelComponent,
  type BaseMessageOptions,
  ComponentType,
  DefaultRestOptions,
  type Message as DiscordMessage,
  type InteractionWebhook,
  MessageFlags,
  type REST,
  type RESTOptions,
  type RequestData,
  Routes,
} from "discord.js";
import type { Logger } from "pino";
import { timeToCarry } from "../interaction/files.ts";
import type { PostedCard } from "../records/cards.ts";
import { job } from "../table/workers/pool.ts";
import type paint from "../views/map/canvas/paint.ts";
import type { MapPicture } from "../views/map/picture.ts";
import { fit } from "../views/message/fit.ts";
import { cardNumber } from "../views/message/layout.ts";
import { clipped, subtext } from "../views/message/markdown.ts";
import type { Allowed, FaceIds, KeptMap, Message, Reply } from "../views/message/reply.ts";
import type { CommandIds } from "../views/message/tappable.ts";
import { failureOf, INVALID } from "./api-errors.ts";
import { summaryOf, traceOf } from "./logging.ts";

export interface Painter {
  /** A PNG. */
  draw(picture: MapPicture): Promise<Buffer>;
}

const paintJob = job<typeof paint>("src/views/map/canvas/paint.ts");

/** Draws on another thread. */
export const mapPainter: Painter = { draw: async (picture) => Buffer.from(await paintJob.run(picture)) };

/** What it takes to say anything. */
export interface Sender {
  /** For ordinary messages, which count against Discord's 50 requests a second. */
  rest: REST;
  painter: Painter;
  faces: FaceIds;
  /** Empty until the commands have been registered. */
  commands: CommandIds;
  log: Logger;
}

/** Gives back the message as it then is. */
export type Edit = (message: Message) => Promise<DiscordMessage | APIMessage>;

/** A message that has gone. */
export interface Sent {
  edit: Edit;
  /** Null if Discord was not asked what it made, or made something that no card begins as. */
  messageId: string | null;
  /** If it is laid out as a card, the last announcement that it carries. */
  number: number | null;
  /** It has kept the map that it had before. */
  hasMap?: boolean;
}

export type Send = (message: Message) => Promise<Sent>;

/** A way to the channel: through an interaction, or by the courier. */
export interface Messenger {
  readonly allowed: Allowed;
  /** The message that an earlier try left there, if Discord can say. */
  arrived?(): Promise<Sent | null>;
  /**
   * Takes the live card for the answer, if it can be reached. It may show it as `grown` already. `map` is the one that the
   * card was last given, if that is known.
   */
  grow?(card: PostedCard, grown: Reply, map: KeptMap | null | undefined): Promise<Sent | null>;
  /** Null if only an apology could be posted. Throws if it may not have arrived. */
  post(reply: Reply, nonce: string): Promise<Sent | null>;
}

const FILE_LEFT_OUT = subtext("A file was left out, as it is too large or this server restricts uploads.");

/** discord.js gives any request 15 seconds and then starts it again, so that a large file would never arrive. */
export const patientWithFiles: RESTOptions["makeRequest"] = (url, init) => {
  const parts = init.body instanceof FormData ? [...init.body.values()] : [];
  const bytes = parts.reduce((sum, part) => sum + (typeof part === "string" ? 0 : part.size), 0);
  const signal = bytes > 0 ? AbortSignal.timeout(timeToCarry(bytes)) : init.signal;
  return DefaultRestOptions.makeRequest(url, { ...init, signal });
};

export function withoutFiles({ body }: Message): Message {
  return { body: { ...body, attachments: [] }, files: [] };
}

/** A message as discord.js takes it. That lists the uploads itself, so only the files that are kept are listed here. */
export function optionsOf({ body: { allowed_mentions, attachments = [], ...body }, files }: Message): MessageOptions {
  return {
    ...body,
    allowedMentions: allowed_mentions,
    attachments: attachments.filter(({ id }) => typeof id === "string"),
    files: files.map(({ name, bytes, alt }) => ({ name, attachment: bytes, description: alt })),
  } as MessageOptions;
}

type MessageOptions = BaseMessageOptions & { flags?: number };

/** A plain message becomes a card only by an edit that empties it. */
function emptying({ body }: Message): { content: null; embeds: [] } | null {
  return body.flags === MessageFlags.IsComponentsV2 ? { content: null, embeds: [] } : null;
}

/** A message as Discord gives it back. */
interface Made {
  id: string;
  embeds: readonly unknown[];
  components?: readonly Part[];
}

export function sentAs(edit: Edit, { id, embeds, components = [] }: Made): Sent {
  return { edit, messageId: embeds.length === 0 ? id : null, number: cardNumber(components) };
}

type Shown = { components?: (DiscordMessage | APIMessage)["components"] | undefined };

/** The parts of a card, out of their containers. */
export function partsOf({ components = [] }: Shown): APIMessageTopLevelComponent[] {
  return components
    .map((part) => ("toJSON" in part ? part.toJSON() : part))
    .flatMap((part) => (part.type === ComponentType.Container ? part.components : part));
}

/** Discord leaves a file that a component shows out of the message's `attachments`, so it is looked for here. */
export function pictureOn(message: Shown): APIMediaGalleryItem | undefined {
  return partsOf(message).find((part) => part.type === ComponentType.MediaGallery)?.items[0];
}

/** The map that a card holds. */
export function mapOn(message: Shown): KeptMap | null {
  const item = pictureOn(message);
  return item?.media.attachment_id ? { id: item.media.attachment_id, alt: item.description ?? undefined } : null;
}

type Part = Parameters<typeof cardNumber>[0][number];

/** Edits what an interaction was answered with: its first answer, or one of its follow-ups. */
export function editOfReply(
  webhook: InteractionWebhook,
  id = "@original",
): (message: Message) => Promise<DiscordMessage> {
  return (message) => webhook.editMessage(id, { ...optionsOf(message), ...emptying(message) });
}

// Ordinary messages go by REST and ids. discord.js would first have to fetch a channel that it has not cached, such as
// an archived thread or a direct message, and that is one more request.

function requestOf({ body, files }: Message, more: object | null): RequestData {
  return { body: { ...body, ...more }, files: files.map(({ name, bytes }) => ({ name, data: bytes })) };
}

export function editOfMessage({ rest }: Sender, channelId: string, messageId: string): Edit {
  return (message) =>
    rest.patch(
      Routes.channelMessage(channelId, messageId),
      requestOf(message, emptying(message)),
    ) as Promise<APIMessage>;
}

/** With a nonce, a repeat within a few minutes gives back the first message instead of a second. */
export async function postMessage(sender: Sender, channelId: string, message: Message, nonce: string): Promise<Sent> {
  const request = requestOf(message, { nonce, enforce_nonce: true });
  const sent = (await sender.rest.post(Routes.channelMessages(channelId), request)) as APIMessage;
  return sentAs(editOfMessage(sender, channelId, sent.id), sent);
}

/** Goes in place of what cannot be posted. It holds nobody's words, so that it can. */
export function apology(why: string, pings: readonly string[] = []): Message {
  const words = `The bot could not post a message here, because ${why}. Any move in it stands: \`/game recap\` tells it, and \`/turn\` shows who is up.`;
  const content = [...pings.slice(0, 50).map((id) => `<@${id}>`), words].join(" ");
  return { body: { content, allowed_mentions: { parse: [], users: [...pings] } }, files: [] };
}

/** Sends as much of a message as Discord will take. Gives back null if that was less than the whole. */
export async function sendWhatFits(log: Logger, message: Message, send: Send): Promise<Sent | null> {
  try {
    return await send(message);
  } catch (error) {
    const failure = failureOf(error);
    const { body, files } = message;
    const pings = body.allowed_mentions?.users ?? [];
    if (failure.kind === "omit-pings" && pings.length > 0) {
      return sendWhatFits(log, { body: { ...body, allowed_mentions: { parse: [] } }, files }, send);
    }
    if (failure.kind === "omit-files" && files.length > 0) {
      const content = `${clipped(body.content ?? "", 1999 - FILE_LEFT_OUT.length)}\n${FILE_LEFT_OUT}`;
      await sendWhatFits(log, withoutFiles({ body: { ...body, content }, files }), send);
    } else if (failure.kind === "rejected") {
      log[failure === INVALID ? "error" : "warn"](summaryOf(error), "Discord rejected a message");
      await send(apology(failure.why, pings));
    } else throw error;
    return null;
  }
}

/** The map as a picture; or as "text", if it cannot be drawn. */
export async function drawn<Drawn>(log: Logger, draw: () => Promise<Drawn>): Promise<Drawn | "text"> {
  try {
    return await draw();
  } catch (error) {
    log.warn(summaryOf(error), "The map could not be drawn");
    return "text";
  }
}

/** Edits a message, with its map as text if Discord will not take the picture. */
export async function editWithMap(
  log: Logger,
  edit: Edit,
  reply: Reply,
  allowed: Allowed,
  map: Buffer | "text" | null,
): ReturnType<Edit> {
  try {
    return await edit(fit(reply, allowed, map));
  } catch (error) {
    // Discord counts each use of a dead token against the bot.
    if (!(map instanceof Buffer) || ["expired", "gone", "post-anew"].includes(failureOf(error).kind)) throw error;
    log.warn(summaryOf(error), "The map could not be added as a picture");
    return edit(fit(reply, allowed, "text"));
  }
}

/** Adds its map to a reply that is no card. If that is out of reach the map goes on its own, by `postAnew`. It never throws. */
export async function addMap(
  { painter, log }: Sender,
  edit: Edit | undefined,
  reply: Reply,
  allowed: Allowed,
  postAnew: Send,
): Promise<void> {
  const { picture } = reply;
  if (!edit || !picture || !allowed.files) return;
  const map = await drawn(log, () => painter.draw(picture()));
  await editWithMap(log, edit, reply, allowed, map)
    .catch((error: unknown) =>
      failureOf(error).kind === "post-anew" ? postAnew(fit({ picture }, allowed, map)) : Promise.reject(error),
    )
    .catch((error: unknown) => log.warn(traceOf(error), "The map could not be added"));
}
