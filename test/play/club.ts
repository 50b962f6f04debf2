import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "better-sqlite3";
import { pino } from "pino";
import { expect, onTestFinished } from "vitest";
import { SEEDED_START } from "../../src/cli/play.ts";
import { type ServiceOptions, startService } from "../../src/cli/service.ts";
import type { Message } from "../../src/practice/discord/chat.ts";
import { textsOf } from "../../src/practice/discord/layout.ts";
import { startStandIn } from "../../src/practice/discord/stand-in.ts";
import { Transcript } from "../../src/practice/transcript/transcript.ts";
import { MINUTE } from "../../src/records/challenge.ts";
import { openStore } from "../../src/store/open.ts";
import { type Chance, seededChance } from "../../src/table/core/chance.ts";

export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Drawing is most of a transcript's time, so unless a test asks for real maps, each is this one pixel. */
const PIXEL = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

let empty: Promise<Buffer> | undefined;

/** Running the migrations is a fifth of a short test, so each process runs them once. */
function emptyDatabase() {
  empty ??= (async () => {
    const folder = mkdtempSync(join(tmpdir(), "cliffhanger-test-"));
    await (await openStore(join(folder, "empty.db"))).close();
    const bytes = readFileSync(join(folder, "empty.db"));
    rmSync(folder, { recursive: true });
    return bytes;
  })();
  return empty;
}

interface ClubOptions {
  seed?: string;
  diceFaces?: boolean;
  /** Simulations are slow, so by default a test makes a twenty-fifth of them. */
  effort?: number;
  painter?: ServiceOptions["painter"] | "real";
  /** Runs before the bot starts, such as to put a database in place. */
  prepare?: (databasePath: string) => void;
}

/**
 * The whole bot for one test: the real discord.js client, logged in to the stand-in, on a real SQLite file.
 * The test fails if the bot sends anything that Discord would refuse as invalid or show badly, or logs an error that it did not take.
 */
export async function openClub({
  seed = "test",
  painter = { draw: async () => PIXEL },
  prepare,
  diceFaces,
  effort = 0.04,
}: ClubOptions = {}) {
  const folder = mkdtempSync(join(tmpdir(), "cliffhanger-test-"));
  const databasePath = join(folder, "club.db");
  let time = SEEDED_START;
  const clock = () => time;

  const scripted: number[] = [];
  const seeded = seededChance(seed);
  const loaded = (faces: number[]) => faces.map((face) => scripted.shift() ?? face);
  const chance: Chance = {
    newSecret: seeded.newSecret,
    faces: (...roll) => loaded(seeded.faces(...roll)),
    loose: {
      roll(...roll) {
        const thrown = seeded.loose.roll(...roll);
        return { ...thrown, faces: loaded(thrown.faces) };
      },
    },
  };

  const errors: string[] = [];
  const log = pino({ level: "error" }, { write: (line) => void errors.push(line) });
  const standIn = await startStandIn({ now: clock });
  const { token, apiUrl } = standIn;
  const options = {
    token,
    apiUrl,
    databasePath,
    log,
    clock,
    chance,
    effort,
    diceFaces,
    painter: painter === "real" ? undefined : painter,
  };
  if (prepare) prepare(databasePath);
  else writeFileSync(databasePath, await emptyDatabase(), { mode: 0o600 });
  let service = await startService(options);
  const transcript = new Transcript(standIn, { settled: () => service.bot.settled(), directory: folder });

  onTestFinished(async () => {
    await service.stop();
    await standIn.close();
    rmSync(folder, { recursive: true, force: true });
    expect([...standIn.refused, ...standIn.chat.blemishes]).toEqual([]);
    expect(errors).toEqual([]);
  });

  return {
    standIn,
    transcript,
    databasePath,
    now: clock,
    get service() {
      return service;
    },
    /** Plays lines a minute apart, and gives back the answer to the last. */
    async play(...lines: string[]) {
      let answer = "";
      for (const line of lines) {
        time += MINUTE;
        answer = await transcript.play(line);
      }
      return answer;
    },
    /** Plays lines, and gives back every page behind the Dice button that the last of them brought. */
    async playForDice(...lines: string[]) {
      const answer = await this.play(...lines);
      const card = transcript.latest.find(({ onlyFor }) => !onlyFor);
      if (!card) throw new Error(`Nothing was announced:\n${answer}`);
      const pages = [await transcript.play("gm: [Dice]", card)];
      while (pages.at(-1)?.includes("[Next]")) pages.push(await transcript.play("gm: [Next]"));
      return pages.join("\n\n");
    },

    /** Presses a button on this message, though a newer one may have the same label. */
    press(line: string, on?: Message) {
      time += MINUTE;
      return transcript.play(line, on);
    },
    /** The first message that the last line brought. */
    get message() {
      const [message] = transcript.latest;
      if (!message) throw new Error("The last line brought no message");
      return message;
    },
    /** That message as it is now, for pressing later as someone would whose screen has not caught up. */
    get seen(): Message {
      return { ...this.message };
    },

    /** The next dice to be rolled show these faces. */
    dice(...faces: number[]) {
      scripted.push(...faces);
    },
    /** Lets time pass with the bot running, and gives back what it posted. */
    async wait(milliseconds: number) {
      time += milliseconds;
      await service.bot.tick();
      await service.bot.settled();
      return transcript.news();
    },
    /** Stops the bot, lets time pass, starts it again, and gives back what it posted. */
    async restart(downtime = 0) {
      await service.stop();
      time += downtime;
      service = await startService(options);
      await service.bot.settled();
      return transcript.news();
    },
    /** Saves a file for a line to attach by its name. */
    file(name: string, contents: string | Uint8Array) {
      writeFileSync(join(folder, name), contents);
      return name;
    },
    /** Reads the database as a host would, from outside the bot. */
    query(sql: string, ...values: unknown[]) {
      const file = new Database(databasePath, { readonly: true });
      try {
        return file.prepare<unknown[], Record<string, unknown>>(sql).all(...values);
      } finally {
        file.close();
      }
    },
    /** The errors logged so far, for a test that expects some. */
    takeErrors: () => errors.splice(0),
  };
}

export type Club = Awaited<ReturnType<typeof openClub>>;

/** A message's own text and its card's, as Discord was sent them. */
export function wordsOn({ content, components }: Message) {
  return [content, ...textsOf(components)].join("\n");
}
