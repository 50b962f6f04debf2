import { execFileSync } from "node:child_process";
import { on } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../src/package-files.ts";
import type { Message } from "../src/practice/discord/chat.ts";
import type { Answer } from "../src/practice/discord/interactions.ts";
import { textsOf } from "../src/practice/discord/layout.ts";
import { type StandIn, type StandInOptions, startStandIn } from "../src/practice/discord/stand-in.ts";
import { BUILT, launch } from "../test/hosting/program.ts";

export const OURS = BUILT;
export const BARE = [process.execPath, packageFile("bench", "bare-bot.js")];

/** A bot in a process of its own, logged in to a stand-in of its own. */
export interface Running {
  standIn: StandIn;
  folder: string;
  /** Resident memory. */
  mebibytes(): number;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

export function databaseIn(folder: string): string {
  return join(folder, "data", "cliffhanger.db");
}

/** Starts bots and makes folders for one benchmark, and clears them all away after it. */
export class Rig {
  readonly #running: Running[] = [];
  readonly #folders: string[] = [];

  /** It is in the checkout, since the system's temporary folder may be in memory, where a commit costs nothing. */
  folder(): string {
    mkdirSync(packageFile("data"), { recursive: true });
    const folder = mkdtempSync(packageFile("data", "bench-"));
    this.#folders.push(folder);
    return folder;
  }

  async start(
    program: string[],
    { folder = this.folder(), ...options }: StandInOptions & { folder?: string } = {},
  ): Promise<Running> {
    const standIn = await startStandIn(options);
    standIn.chat.setMaxListeners(100);
    const { child, ended, printed } = launch({ folder, standIn, program });
    let stopped: Promise<void> | undefined;
    const running: Running = {
      standIn,
      folder,
      mebibytes: () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)])) / 1024,
      stop(signal) {
        child.kill(signal);
        stopped ??= ended.then(({ code, err }) => {
          if (code) console.error(`${program.at(-1)} ended with ${code}:\n${err}`);
          return standIn.close();
        });
        return stopped;
      },
    };
    this.#running.push(running);
    await printed(/Logged in/);
    return running;
  }

  async close(): Promise<void> {
    // A bot that is stuck in a long search would not hear a gentler signal.
    await Promise.all(this.#running.map((running) => running.stop("SIGKILL")));
    for (const folder of this.#folders) rmSync(folder, { recursive: true });
  }
}

/** A refusal or a deferral is quick, and must never be counted as the work. */
export function publicReply(answer: Answer): Message {
  if (answer.kind === "replied" && !answer.message.onlyFor) return answer.message;
  throw new Error(`Expected a public reply: ${"message" in answer ? answer.message.content : answer.kind}`);
}

/** What came of a deferral: its placeholder filled in, or a message in its channel. */
export async function afterDeferral({ chat }: StandIn, placeholder: Message, patience: number): Promise<Message> {
  // The courier may post meanwhile, so a public answer is known by the placeholder going after it.
  let posted: Message | undefined;
  for await (const [change, message] of on(chat, "change", { signal: AbortSignal.timeout(patience) })) {
    if (message === placeholder && change !== "posted") return change === "edited" ? message : (posted ?? message);
    if (change === "posted" && message !== placeholder && message.channel === placeholder.channel) posted = message;
  }
  throw new Error("The chat has closed");
}

/** The public answer to a command, which a busy bot gives after a deferral. */
export async function publicAnswer(standIn: StandIn, answer: Answer): Promise<Message> {
  const message =
    answer.kind === "deferred" ? await afterDeferral(standIn, answer.message, 30_000) : publicReply(answer);
  if (message.onlyFor) throw new Error(`Expected a public answer: ${message.content}`);
  return message;
}

/** Waits for a ping to become its card. */
export async function cardOn({ chat }: StandIn, message: Message): Promise<void> {
  const isPing = (): boolean => message.pings.length > 0 && !message.laidOut && message.embeds.length === 0;
  if (isPing())
    for await (const _ of on(chat, "change", { signal: AbortSignal.timeout(15_000) })) if (!isPing()) return;
}

/** Waits for the map that follows a message's text. */
export async function mapOn({ chat }: StandIn, message: Message): Promise<void> {
  if (message.attachments.length > 0) return;
  for await (const [, changed] of on(chat, "change", { signal: AbortSignal.timeout(15_000) }))
    if (changed === message && message.attachments.length > 0) return;
}

export function textOf({ content, embeds, components }: Message): string {
  return [content, ...textsOf(components), ...embeds.flatMap(({ title, description }) => [title, description])]
    .filter(Boolean)
    .join("\n");
}
