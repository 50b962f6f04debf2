import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
// The stand-in's time is in every round trip, and the built one takes less.
import { startStandIn } from "../dist/src/practice/stand-in.js";
import { packageFile } from "../src/package-files.ts";
import type { Message } from "../src/practice/discord/chat.ts";
import type { Answer } from "../src/practice/discord/interactions.ts";
import type { StandIn } from "../src/practice/discord/stand-in.ts";
import { BUILT, launch } from "../test/hosting/program.ts";

const PROGRAMS = { ours: BUILT, bare: [process.execPath, packageFile("bench", "bare-bot.js")] };

/** A bot in a process of its own, logged in to a stand-in of its own. */
export interface Running {
  standIn: StandIn;
  /** Resident memory. */
  megabytes(): number;
  stop(): Promise<void>;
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

  async start(which: keyof typeof PROGRAMS, folder = this.folder()): Promise<Running> {
    const standIn = await startStandIn();
    const { child, ended, printed } = launch({ folder, standIn, program: PROGRAMS[which] });
    let stopped: Promise<void> | undefined;
    const running = {
      standIn,
      megabytes: () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)])) / 1024,
      stop() {
        child.kill();
        stopped ??= ended.then(({ code, err }) => {
          if (code) console.error(`The ${which === "ours" ? "bot" : "bare bot"} ended with ${code}:\n${err}`);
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
    await Promise.all(this.#running.map((running) => running.stop()));
    for (const folder of this.#folders) rmSync(folder, { recursive: true });
  }
}

/** A refusal or a deferral is quick, and must never be counted as the work. */
export function publicReply(answer: Answer): Message {
  if (answer.kind === "replied" && !answer.message.onlyFor) return answer.message;
  throw new Error(`Expected a public reply: ${"message" in answer ? answer.message.content : answer.kind}`);
}
