import { setTimeout as sleep } from "node:timers/promises";
import type { Message } from "../../src/practice/discord/chat.ts";
import type { Answer } from "../../src/practice/discord/interactions.ts";
import { perform } from "../../src/practice/discord/lines.ts";
import type { StandIn } from "../../src/practice/discord/stand-in.ts";
import { afterDeferral, cardOn, OURS, publicReply, type Rig, type Running, textOf } from "../bots.ts";
import { millisecondsOf, ms, p50, type Row, whole } from "../measure.ts";
import { fileNamed } from "./files.ts";
import { type Case, GAMES, type Game, type Line, USUAL_MODELS } from "./games.ts";

/** Discord fails an interaction after this many milliseconds. */
const DEADLINE = 3000;
const MOST_TO_ANSWER = DEADLINE / 3;
/** The stand-in waits this long for a first answer when its clock stands still. */
const PATIENCE = 15_000;
/** The pause between one roll and the next. */
const PAUSE = 5;
/** Rolls go on after the answer, since the card's map and the courier's round come later. */
const ROLLS_AFTER = 25;

/** The bot is stuck, and the rest of its game cannot be played. */
class Unanswered extends Error {}

interface Timing {
  /** The longest that a roll waited. */
  holdUp: number;
  /** To the first answer, which may be a deferral. */
  first: number;
  final: number;
}

function answered(answer: Answer): Answer {
  if (answer.kind === "silence") throw new Unanswered();
  return answer;
}

/** A stored roll, so that it needs the database as well as the event loop. */
function rollTime(standIn: StandIn): Promise<number> {
  return millisecondsOf(async () => {
    const answer = answered(await standIn.as("p4", "neighbour").command("roll", { pool: "5D[2]" }));
    if (answer.kind === "deferred") await afterDeferral(standIn, answer.message, PATIENCE);
    else publicReply(answer);
  });
}

/** A refusal is private and bare. It is quick, and must not pass for the work. */
function check(message: Message, text: string, says: RegExp | undefined): void {
  const { onlyFor, embeds, attachments, components } = message;
  const bare = onlyFor && embeds.length + attachments.length + components.length === 0;
  if (says ? !says.test(textOf(message)) : bare) throw new Error(`${text.slice(0, 100)}\n${textOf(message)}`);
}

/** Gives back how long the first answer took, and the final one. */
export async function play(standIn: StandIn, line: Line): Promise<Omit<Timing, "holdUp">> {
  const [text, says] = typeof line === "string" ? [line] : line;
  const [, seat = "", channel, action = ""] = /^(\w+)(?: in (#[\w-]+))?: (.*)$/s.exec(text) ?? [];
  const [, name] = /(?:file|picture):(\S+)/.exec(action) ?? [];
  const bytes = name ? fileNamed(name, standIn.chat.all()) : Buffer.alloc(0);
  const start = performance.now();
  const context = { upload: (name: string) => ({ name, bytes }), probes: true };
  const answer = answered(await perform(standIn.as(seat, channel), action, context));
  const first = performance.now() - start;
  if ("message" in answer) {
    const { kind, message } = answer;
    // A playtest may take a minute.
    const shown = kind === "deferred" ? await afterDeferral(standIn, message, 5 * PATIENCE) : message;
    await cardOn(standIn, shown);
    check(shown, text, says);
  }
  return { first, final: performance.now() - start };
}

/** Plays a line while another channel rolls, over and over. */
async function time(standIn: StandIn, line: Line): Promise<Timing> {
  let [holdUp, rollsLeft] = [0, Number.POSITIVE_INFINITY];
  const rolling = async (): Promise<void> => {
    while (rollsLeft-- > 0) {
      await sleep(PAUSE);
      holdUp = Math.max(holdUp, await rollTime(standIn));
    }
  };
  const playing = play(standIn, line).finally(() => {
    rollsLeft = ROLLS_AFTER;
  });
  const [times] = await Promise.all([playing, rolling()]);
  return { ...times, holdUp };
}

async function measure(bot: Running, { before = [], lines, during }: Case, mostHoldUp: number): Promise<Partial<Row>> {
  for (const line of before) await time(bot.standIn, line);
  const end = during?.(bot.folder);
  const timings: Timing[] = [];
  for (const line of lines) timings.push(await time(bot.standIn, line));
  end?.();
  const worst = (key: keyof Timing): number => Math.max(...timings.map((timing) => timing[key]));
  const [holdUp, first, final] = [worst("holdUp"), worst("first"), worst("final")];
  const deferral = final - first > 100 ? `, deferred at ${whole(first)}` : "";
  return {
    measured: `held ${whole(holdUp)} ms; answered in ${whole(final)} ms${deferral}`,
    met: holdUp <= mostHoldUp && first <= MOST_TO_ANSWER,
  };
}

/** Plays one game's cases in order. Those that are not wanted are played only if a later one may need them. */
export async function benchHoldUp(rig: Rig, game: Game, wanted: (name: string) => boolean): Promise<Row[]> {
  // The stand-in's clock stands still, so that a late answer is timed and not refused.
  const started = Date.now();
  const bot = await rig.start(OURS, { now: () => started });
  const { standIn } = bot;
  for (const line of ["p4 in #neighbour: /game start rules:supersystem", ...game.opening]) await play(standIn, line);
  game.prepare?.(bot.folder);
  const baseline = `${ms(await p50(50, () => sleep(PAUSE).then(() => rollTime(standIn))))} undisturbed`;

  const mostHoldUp = game.models <= USUAL_MODELS ? DEADLINE / 30 : DEADLINE / 10;
  const target = `${mostHoldUp} ms; first answer in ${whole(MOST_TO_ANSWER)} ms`;
  const nameOf = ({ name }: Case): string => `hold-up/${game.name}/${name}`;
  const last = game.cases.findLastIndex((each) => wanted(nameOf(each)));
  const rows: Row[] = [];
  let stuck = false;
  for (const each of game.cases.slice(0, last + 1).filter((each) => !each.skippable || wanted(nameOf(each)))) {
    const row = { name: nameOf(each), work: each.work, measured: "not reached", baseline, target, met: false };
    try {
      if (!stuck) Object.assign(row, await measure(bot, each, mostHoldUp));
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      stuck = true;
      row.measured = `held over ${whole(PATIENCE)} ms`;
    }
    if (wanted(row.name)) rows.push(row);
  }
  return rows;
}

/** A new command needs a case. */
export async function benchCoverage(rig: Rig): Promise<Row[]> {
  const commands = (await rig.start(OURS)).standIn.as("gm").commands.map(({ name }) => `/${name}`);
  const lines = GAMES.flatMap(({ cases }) => cases.flatMap(({ lines }) => lines.map((line) => `${[line].flat()[0]} `)));
  const missing = commands.filter((command) => !lines.some((line) => line.includes(`: ${command} `)));
  return [
    {
      work: "Commands and subcommands that those cases time",
      measured: `${commands.length - missing.length}${missing.length > 0 ? `, without ${missing.join(", ")}` : ""}`,
      baseline: `${commands.length} registered`,
      target: "all",
      met: missing.length === 0,
    },
  ];
}
