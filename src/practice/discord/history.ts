import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { Channel, Channels } from "./channels.ts";
import type { Chat, Message } from "./chat.ts";
import type { Files } from "./files.ts";
import { embedsSchema, partsSchema } from "./schemas.ts";

const messagesPerChannel = 500;
const fileBytesPerChannel = 32 * 2 ** 20;

const savedFile = z.object({
  id: z.string().regex(/^\d+$/),
  name: z.string(),
  description: z.string().optional(),
});

const messagesSchema = z.array(
  z.object({
    id: z.string(),
    channel: z.string(),
    channelId: z.string().optional(),
    sentAt: z.number(),
    editedAt: z.number().optional(),
    pings: z.array(z.string()),
    mentions: z.array(z.string()).optional(),
    notification: z.string().optional(),
    onlyFor: z.string().optional(),
    cause: z.object({ seat: z.string(), did: z.string() }).optional(),
    content: z.string(),
    embeds: embedsSchema,
    components: partsSchema,
    laidOut: z.boolean(),
    attachments: z.array(savedFile),
  }),
);

const historySchema = z.object({ version: z.literal(2), messages: messagesSchema });

interface Table {
  readonly chat: Chat;
  readonly channels: Channels;
  readonly files: Files;
}

/** Each channel's newest messages, with as many of its newest files as fit. A busy channel costs the others nothing. */
export function recentHistory(chat: Chat): Message[] {
  const used = new Map<Channel, { messages: number; bytes: number }>();
  const newestFirst = chat
    .all()
    .reverse()
    .flatMap((message) => {
      const tally = used.get(message.channel) ?? { messages: 0, bytes: 0 };
      used.set(message.channel, tally);
      if (message.channel.deleted || ++tally.messages > messagesPerChannel) return [];
      for (const { bytes } of message.attachments) tally.bytes += bytes.length;
      return tally.bytes <= fileBytesPerChannel ? message : { ...message, attachments: [] };
    });
  return newestFirst.reverse();
}

/** Files never change, so each is written once, under its id. */
function save(path: string, folder: string, chat: Chat): void {
  const messages = recentHistory(chat).filter(({ thinking }) => !thinking);
  const unused = new Set(readdirSync(folder));
  for (const { id, bytes } of messages.flatMap(({ attachments }) => attachments)) {
    if (!unused.delete(id)) writeFileSync(join(folder, id), bytes);
  }
  const saved = messages.map(({ channel, attachments, ...message }) => ({
    ...message,
    channel: channel.path,
    channelId: channel.id,
    attachments: attachments.map(({ id, name, description }) => ({ id, name, description })),
  }));
  writeFileSync(`${path}.new`, JSON.stringify({ version: 2, messages: saved }));
  renameSync(`${path}.new`, path);
  for (const id of unused) rmSync(join(folder, id));
}

const version1Schema = z.array(
  z.looseObject({ attachments: z.array(savedFile.extend({ bytes: z.base64().optional() })) }),
);

/** Version 1 was a bare list, which might hold its files. They move to the folder, and the next save is in version 2. */
function upgraded(stored: unknown, folder: string): unknown {
  if (!Array.isArray(stored)) return stored;
  const messages = version1Schema.parse(stored);
  for (const { id, bytes } of messages.flatMap(({ attachments }) => attachments))
    if (bytes !== undefined) writeFileSync(join(folder, id), bytes, "base64");
  return { version: 2, messages: messages.map((message) => ({ laidOut: false, ...message })) };
}

function load(path: string, folder: string, { chat, channels, files }: Table): void {
  try {
    const { messages } = historySchema.parse(upgraded(JSON.parse(readFileSync(path, "utf8")), folder));
    for (const { channelId, ...saved } of messages) {
      const attachments = saved.attachments
        .filter(({ id }) => existsSync(join(folder, id)))
        .map((it) => files.keep({ ...it, bytes: readFileSync(join(folder, it.id)) }));
      const channel = channels.open(saved.channel, channelId ? { id: channelId } : undefined);
      chat.add({ ...saved, mentions: saved.mentions ?? saved.pings, channel, attachments, thinking: false });
    }
  } catch {
    // The games are in the database, so an unreadable chat is no reason not to start.
    renameSync(path, `${path}.unreadable`);
  }
}

/**
 * Restores the chat from a file and keeps that file up to date, with the attachments in a folder beside it.
 * Returns a function that saves it one last time.
 */
export function keepHistory(path: string, table: Table): () => void {
  const folder = `${path}.files`;
  mkdirSync(folder, { recursive: true });
  if (existsSync(path)) load(path, folder, table);

  let timer: NodeJS.Timeout | undefined;
  const flush = (): void => {
    if (!timer) return;
    clearTimeout(timer);
    timer = undefined;
    try {
      save(path, folder, table.chat);
    } catch (error) {
      process.emitWarning(`The practice table could not save its chat: ${String(error)}`);
    }
  };
  table.chat.on("change", () => {
    timer ??= setTimeout(flush, 300);
  });
  return flush;
}
