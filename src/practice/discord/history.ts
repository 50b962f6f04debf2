import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { z } from "zod";
import type { Channels } from "./channels.ts";
import type { Chat, Message } from "./chat.ts";
import type { Files } from "./files.ts";
import { embedsSchema, partsSchema } from "./schemas.ts";

const keptMessages = 500;
const keptFileBytes = 4 * 2 ** 20;

const historySchema = z.array(
  z.object({
    id: z.string(),
    channel: z.string(),
    sentAt: z.number(),
    editedAt: z.number().optional(),
    pings: z.array(z.string()),
    onlyFor: z.string().optional(),
    cause: z.object({ seat: z.string(), did: z.string() }).optional(),
    content: z.string(),
    embeds: embedsSchema,
    components: partsSchema,
    laidOut: z.boolean().default(false),
    attachments: z.array(
      z.object({ id: z.string(), name: z.string(), description: z.string().optional(), bytes: z.base64() }),
    ),
  }),
);

/** The newest messages, with as many of the newest files as fit. */
function toSave(messages: Message[]): z.input<typeof historySchema> {
  let room = keptFileBytes;
  const newestFirst = messages.filter((it) => !it.thinking && !it.channel.deleted).reverse();
  const saved = newestFirst.slice(0, keptMessages).map((message) => {
    const attachments = [];
    for (const file of message.attachments.filter(({ bytes }) => bytes.length <= keptFileBytes)) {
      room -= file.bytes.length;
      if (room >= 0) attachments.push({ ...file, bytes: file.bytes.toString("base64") });
    }
    return { ...message, pings: [...message.pings], channel: message.channel.path, attachments };
  });
  return saved.reverse();
}

function load(path: string, chat: Chat, channels: Channels, files: Files): void {
  try {
    for (const saved of historySchema.parse(JSON.parse(readFileSync(path, "utf8")))) {
      const attachments = saved.attachments.map((it) => files.keep({ ...it, bytes: Buffer.from(it.bytes, "base64") }));
      chat.add({ ...saved, channel: channels.open(saved.channel), attachments, thinking: false });
    }
  } catch {
    // The games are in the database, so an unreadable chat is no reason not to start.
    renameSync(path, `${path}.unreadable`);
  }
}

/** Restores the chat from a file and keeps that file up to date. Returns a function that saves it one last time. */
export function keepHistory(path: string, chat: Chat, channels: Channels, files: Files): () => void {
  mkdirSync(dirname(path), { recursive: true });
  if (existsSync(path)) load(path, chat, channels, files);

  let timer: NodeJS.Timeout | undefined;
  const save = (): void => {
    if (!timer) return;
    clearTimeout(timer);
    timer = undefined;
    try {
      writeFileSync(`${path}.new`, JSON.stringify(toSave(chat.all())));
      renameSync(`${path}.new`, path);
    } catch (error) {
      process.emitWarning(`The practice table could not save its chat: ${String(error)}`);
    }
  };
  chat.on("change", () => {
    timer ??= setTimeout(save, 300);
  });
  return save;
}
