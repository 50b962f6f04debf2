import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { pino } from "pino";
import { InputError } from "../practice/discord/errors.ts";
import { startStandIn } from "../practice/discord/stand-in.ts";
import { Transcript } from "../practice/transcript/transcript.ts";
import { MINUTE } from "../records/challenge.ts";
import { decodeText } from "../rules/roster-files/decode.ts";
import { attempt, Refusal } from "../rules/text/refusal.ts";
import { realChance, seededChance } from "../table/core/chance.ts";
import { HostError } from "./config.ts";
import type { Service } from "./service.ts";
import { startService } from "./service.ts";

/** With a seed the clock is fixed too, and moves on a minute with each line. */
export const SEEDED_START: number = Date.UTC(2030, 0, 1, 12);

function linesOf(file: string): string[] {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch {
    throw new HostError(`Cannot read ${file}. Name a text file with lines such as: p1: /roll pool:5D[2]`);
  }
  const text = attempt(() => decodeText(bytes));
  if (text instanceof Refusal) throw new HostError(`Cannot read ${file}: ${text.message}`);
  return text.split("\n");
}

/** Plays lines from a file or from the keyboard against a fresh game, and prints the conversation. */
export async function runPlay(file: string | undefined, seed: string | undefined): Promise<void> {
  const script = file === undefined ? null : linesOf(file);
  let time = SEEDED_START;
  const clock = seed === undefined ? Date.now : (): number => time;
  const folder = mkdtempSync(join(tmpdir(), "cliffhanger-"));
  const standIn = await startStandIn({ now: clock });
  const { token, apiUrl } = standIn;
  const chance = seed === undefined ? realChance() : seededChance(seed);
  const log = pino({ level: "warn" }, process.stderr);
  let service: Service | undefined;
  try {
    service = await startService({ token, apiUrl, databasePath: join(folder, "play.db"), log, clock, chance });

    const transcript = new Transcript(standIn, { settled: service.bot.settled, directory: dirname(file ?? ".") });
    const typing = !script && process.stdin.isTTY;
    if (typing) console.log("Type lines such as  p1: /spar  or  p1: [End turn]. Ctrl-D stops.\n");

    let number = 0;
    for await (const line of script ?? createInterface({ input: process.stdin })) {
      number++;
      if (/^\s*(#|$)/.test(line)) continue;
      time += MINUTE;
      try {
        const answer = await transcript.play(line);
        console.log(`${typing ? "" : `${line.trim()}\n`}${answer.replace(/^(?=.)/gm, "  ")}\n`);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if (!typing) throw new HostError(`Line ${number}: ${error.message}`);
        console.error(`${error.message}\n`);
      }
    }
  } finally {
    await service?.stop();
    await standIn.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
