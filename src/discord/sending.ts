import {
  DefaultRestOptions,
  MessageFlags,
  type RawFile,
  type REST,
  type RESTOptions,
  type RouteLike,
  Routes,
} from "discord.js";
import type { Logger } from "pino";
import { z } from "zod";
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

/** What it takes to say anything. Messages go by REST and ids, which work the same whether or not a channel is cached. */
export interface Sender {
  rest: REST;
  painter: Painter;
  faces: FaceIds;
  log: Logger;
}

/** A message that has gone. */
export interface Sent {
  /** Where to edit it. */
  route: RouteLike;
  /** If it is a card: its id, and the last announcement that it carries. */
  card: { messageId: string; number: number } | null;
}

export type Send = (message: Message) => Promise<Sent>;

const FILE_LEFT_OUT = subtext("A file was left out, as it is too large or this server restricts uploads.");

export function filesOf({ files }: Message): RawFile[] {
  return files.map(({ name, bytes }) => ({ name, data: bytes }));
}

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

const sentSchema = z.object({
  id: z.string(),
  flags: z.number().default(0),
  components: z.array(z.object({ type: z.number(), id: z.number().optional() })).default([]),
});

/** `message` is as Discord gives it back. */
export function sentAt(route: RouteLike, message: unknown): Sent {
  const { id, components } = sentSchema.parse(message);
  const number = cardNumber(components);
  return { route, card: number === null ? null : { messageId: id, number } };
}

export function idOf(sent: unknown): string {
  return sentSchema.parse(sent).id;
}

export function isPrivate(sent: unknown): boolean {
  return (sentSchema.parse(sent).flags & MessageFlags.Ephemeral) !== 0;
}

/** An ordinary message. With a nonce, a repeat within a few minutes gives back the first instead of a second. */
export async function postMessage({ rest }: Sender, channelId: string, message: Message, nonce: string): Promise<Sent> {
  const body = { ...message.body, nonce, enforce_nonce: true };
  const sent = await rest.post(Routes.channelMessages(channelId), { body, files: filesOf(message) });
  return sentAt(Routes.channelMessage(channelId, idOf(sent)), sent);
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
  { rest, painter, log }: Sender,
  route: RouteLike | null,
  reply: Reply,
  allowed: Allowed,
  postAnew: Send,
): Promise<boolean> {
  const { picture } = reply;
  if (!route || !picture || !allowed.files) return false;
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
      await rest.patch(route, { body: message.body, files: filesOf(message), auth: !route.startsWith("/webhooks") });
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
