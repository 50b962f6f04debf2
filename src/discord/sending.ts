import {
  type APIMessage,
  type BaseMessageOptions,
  DefaultRestOptions,
  type Message as DiscordMessage,
  type InteractionWebhook,
  type REST,
  type RESTOptions,
  type RequestData,
  Routes,
} from "discord.js";
import type { Logger } from "pino";
import { timeToCarry } from "../interaction/files.ts";
import { job } from "../table/workers/pool.ts";
import type paint from "../views/map/canvas/paint.ts";
import type { MapPicture } from "../views/map/picture.ts";
import type { FaceIds } from "../views/message/faces.ts";
import { fit } from "../views/message/fit.ts";
import { cardNumber } from "../views/message/layout.ts";
import { clipped, subtext } from "../views/message/markdown.ts";
import type { Allowed, Message, Reply } from "../views/message/reply.ts";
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
  rest: REST;
  painter: Painter;
  faces: FaceIds;
  log: Logger;
}

export type Edit = (message: Message) => Promise<unknown>;

/** A message that has gone. */
export interface Sent {
  edit: Edit;
  /** If it is a card: its id, and the last announcement that it carries. */
  card: { messageId: string; number: number } | null;
}

export type Send = (message: Message) => Promise<Sent>;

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

/** A message as discord.js takes it. With no `files` at all, an edit keeps those that are there. */
export function optionsOf({ body: { allowed_mentions, attachments, ...body }, files }: Message): MessageOptions {
  const uploads = files.map(({ name, bytes, alt }) => ({ name, attachment: bytes, description: alt }));
  return { ...body, allowedMentions: allowed_mentions, files: attachments && uploads } as MessageOptions;
}

type MessageOptions = BaseMessageOptions & { flags?: number };

/** `message` is as Discord gives it back. */
export function sentAs(edit: Edit, { id, components }: { id: string; components?: readonly Part[] }): Sent {
  const number = cardNumber(components ?? []);
  return { edit, card: number === null ? null : { messageId: id, number } };
}

type Part = Parameters<typeof cardNumber>[0][number];

/** Edits what an interaction was answered with: its first answer, or one of its follow-ups. */
export function editOfReply(
  webhook: InteractionWebhook,
  id = "@original",
): (message: Message) => Promise<DiscordMessage> {
  return (message) => webhook.editMessage(id, optionsOf(message));
}

// Ordinary messages go by REST and ids. discord.js would first have to fetch a channel that it has not cached, such as
// an archived thread or a direct message, and that is one more request.

function requestOf({ body, files }: Message): RequestData {
  return { body, files: files.map(({ name, bytes }) => ({ name, data: bytes })) };
}

export function editOfMessage({ rest }: Sender, channelId: string, messageId: string): Edit {
  return (message) => rest.patch(Routes.channelMessage(channelId, messageId), requestOf(message));
}

/** With a nonce, a repeat within a few minutes gives back the first message instead of a second. */
export async function postMessage(sender: Sender, channelId: string, message: Message, nonce: string): Promise<Sent> {
  const request = { ...requestOf(message), body: { ...message.body, nonce, enforce_nonce: true } };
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

/**
 * Edits the map into a message that has gone. If it cannot be drawn or uploaded it goes as text, and if the message is
 * out of reach it goes on its own, by `postAnew`. Says whether the picture arrived, and never throws.
 */
export async function addMap(
  { painter, log }: Sender,
  edit: Edit | undefined,
  reply: Reply,
  allowed: Allowed,
  postAnew: Send,
): Promise<boolean> {
  const { picture } = reply;
  if (!edit || !picture || !allowed.files) return false;
  let toDraw: MapPicture;
  try {
    toDraw = picture();
  } catch (error) {
    log.error(traceOf(error), "A map could not be worked out");
    return false;
  }
  const add = async (map: Buffer | "text"): Promise<void> => {
    const message = fit(reply, allowed, map);
    try {
      await edit(message);
    } catch (error) {
      if (failureOf(error).kind !== "post-anew") throw error;
      await postAnew(fit({ picture }, allowed, map));
    }
  };
  try {
    await add(await painter.draw(toDraw));
    return true;
  } catch (error) {
    log.warn(summaryOf(error), "The map could not be added as a picture");
    // Discord counts each use of a dead token against the bot.
    if (["expired", "gone"].includes(failureOf(error).kind)) return false;
    await add("text").catch((second: unknown) => log.warn(summaryOf(second), "Nor could it be added as text"));
    return false;
  }
}
