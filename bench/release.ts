import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { packageFile } from "../src/package-files.ts";
import { seededDice } from "../src/rules/dice/dice.ts";
import { nearestFoePlayer, randomPlayer } from "./baseline-players.ts";
import { Battle } from "./battle.ts";
import { BARE, mapOn, OURS, publicAnswer, publicReply, type Rig, type Running, textOf } from "./bots.ts";
import { interleaved, mebibytes, median, millisecondsOf, ms, p50, type Row, ratioRow } from "./measure.ts";
import { type Tally, tournament } from "./tournament.ts";

/** The last release. */
const COMMIT = "73bce2f";
const RELEASE = "the release";
const NO_WORSE = { most: 1.2 };
const SAMPLES = ["Wildman", "Zoya", "Doc Shock", "Warbot"];
const SEATS = ["gm", "p1", "p2", "p3", "p4", "admin"];

/** A file of the release, which is built from the git history when it is first needed, and kept under `data/`. */
function releaseFile(...path: string[]): string {
  const folder = packageFile("data", `release-${COMMIT}`);
  if (!existsSync(folder)) {
    const staged = `${folder}.building`;
    const run = (cwd: string, command: string, ...args: string[]): unknown => execFileSync(command, args, { cwd });
    rmSync(staged, { recursive: true, force: true });
    mkdirSync(staged, { recursive: true });
    run(packageFile(), "git", "archive", "--output", join(staged, "source.tar"), COMMIT);
    run(staged, "tar", "xf", "source.tar");
    run(staged, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund");
    // Compiling SQLite takes minutes. Without its own copy, the release finds this checkout's.
    rmSync(join(staged, "node_modules", "better-sqlite3"), { recursive: true });
    run(staged, "npm", "run", "build");
    renameSync(staged, folder);
  }
  return join(folder, ...path);
}

function startRelease(rig: Rig): Promise<Running> {
  return rig.start([process.execPath, releaseFile("dist", "src", "cli", "main.js")]);
}

/** Readies this checkout's bot and the release's in the same way, and times them by turns. */
async function besideRelease(
  rig: Rig,
  work: string,
  rounds: { warmUp: number; rounds: number },
  ready: (bot: Running) => Promise<() => Promise<unknown>>,
): Promise<Row> {
  const [ours, theirs] = [await ready(await rig.start(OURS)), await ready(await startRelease(rig))];
  const times = await interleaved(rounds, { ours: () => millisecondsOf(ours), baseline: () => millisecondsOf(theirs) });
  return ratioRow(work, ms, times, RELEASE, NO_WORSE);
}

/** Two teams of the samples, Red and Blue, on the street. */
async function muster({ standIn }: Running, size: number): Promise<void> {
  publicReply(await standIn.as("gm").command("game start", { rules: "supersystem", map: "street" }));
  for (const [side, team] of ["Red", "Blue"].entries()) {
    const seat = `p${side + 1}`;
    publicReply(await standIn.as(seat).command("team create", { name: team }));
    for (let place = 0; place < size; place++) {
      const sample = { name: SAMPLES[(2 * side + place) % SAMPLES.length] ?? "", as: `${team} ${place + 1}` };
      publicReply(await standIn.as(seat).command("character sample", sample));
    }
  }
}

function rollTime({ standIn }: Running): Promise<number> {
  return millisecondsOf(async () => publicReply(await standIn.as("p1").command("roll", { pool: "5D[2]" })));
}

export async function benchReplies(rig: Rig): Promise<Row[]> {
  const [ours, theirs, bare] = [await rig.start(OURS), await startRelease(rig), await rig.start(BARE)];
  const battleOn = ({ standIn }: Running): Promise<Battle> => new Battle(standIn, "battle", "none").begin();
  const [ourBattle, theirBattle] = [await battleOn(ours), await battleOn(theirs)];
  const times = await interleaved(
    { warmUp: 8, rounds: 11 },
    {
      ourRoll: () => p50(100, () => rollTime(ours)),
      theirRoll: () => p50(100, () => rollTime(theirs)),
      ourMove: () => p50(40, () => ourBattle.turn()),
      theirMove: () => p50(40, () => theirBattle.turn()),
      bare: () => p50(200, () => rollTime(bare)),
    },
  );
  const row = (work: string, time: number, baseline: number): Row =>
    ratioRow(work, ms, { ours: time, baseline }, `${RELEASE}; ${ms(times.bare)}, bare bot`, NO_WORSE);
  return [
    row("`/roll` outside a game, p50", times.ourRoll, times.theirRoll),
    row("A stored `/attack` with no map, p50", times.ourMove, times.theirMove),
  ];
}

export async function benchIdleMemory(rig: Rig): Promise<Row[]> {
  const trios: Record<"ours" | "theirs" | "bare", Running>[] = [];
  while (trios.length < 3)
    trios.push({ ours: await rig.start(OURS), theirs: await startRelease(rig), bare: await rig.start(BARE) });
  await sleep(5000);
  const size = (bot: keyof (typeof trios)[number]): number => median(trios.map((trio) => trio[bot].mebibytes()));
  const against = `${RELEASE}; ${mebibytes(size("bare"))}, bare bot`;
  return [ratioRow("Idle memory", mebibytes, { ours: size("ours"), baseline: size("theirs") }, against, NO_WORSE)];
}

export async function benchOdds(): Promise<Row[]> {
  const timer = async (file: string): Promise<() => Promise<number>> => {
    const { attackOdds }: typeof import("../src/index.ts") = await import(pathToFileURL(file).href);
    const pool = { dice: 103, rerolls: 100 };
    return () => millisecondsOf(() => attackOdds({ strike: pool, dodge: pool, damage: pool, toughness: pool }));
  };
  const library = ["dist", "src", "index.js"];
  const times = await interleaved(
    { warmUp: 5, rounds: 31 },
    { ours: await timer(packageFile(...library)), baseline: await timer(releaseFile(...library)) },
  );
  return [ratioRow("Exact odds of the largest attack, 103D[100] all round", ms, times, RELEASE, NO_WORSE)];
}

export async function benchMap(rig: Rig): Promise<Row[]> {
  const work = "`/map` of the street with 20 models, to its picture";
  const row = await besideRelease(rig, work, { warmUp: 10, rounds: 41 }, async (bot) => {
    const { standIn } = bot;
    await muster(bot, 10);
    await mapOn(standIn, publicReply(await standIn.as("gm").command("scene start")));
    let asked = 0;
    // Each person's maps are rationed, so they take turns to ask.
    const next = (): string => SEATS[asked++ % SEATS.length] ?? "";
    return async () => mapOn(standIn, publicReply(await standIn.as(next()).command("map", { around: "all" })));
  });
  return [row];
}

export async function benchSimulation(rig: Rig): Promise<Row[]> {
  const rows: Row[] = [];
  for (const size of [2, 6]) {
    const ready = async (bot: Running): Promise<() => Promise<void>> => {
      const { standIn } = bot;
      await muster(bot, size);
      // Each is another's, since one person may ask for only one at a time.
      const askers = ["p1", "p2", "p3"];
      return async () => {
        const answer = await standIn.as(askers.pop() ?? "gm").command("odds battle", { team: "Red", vs: "Blue" });
        const text = textOf(await publicAnswer(standIn, answer));
        if (!text.includes("simulated battles") || text.includes("time for only"))
          throw new Error(`Expected all the battles to be fought: ${text}`);
      };
    };
    rows.push(await besideRelease(rig, `\`/odds battle\`, ${size} against ${size}`, { warmUp: 0, rounds: 3 }, ready));
  }
  return rows;
}

export async function benchSparring(): Promise<Row[]> {
  const load = (file: string) => import(pathToFileURL(releaseFile("bench", file)).href);
  const ours = { tournament, randomPlayer, nearestFoePlayer };
  const release: typeof ours = { ...(await load("tournament.ts")), ...(await load("baseline-players.ts")) };
  const row = (opponent: string, play: (version: typeof ours) => Tally): Row => {
    const share = ({ won, lost, unfinished }: Tally): number => won / (won + lost + unfinished);
    const wins = { ours: share(play(ours)), baseline: share(play(release)) };
    const percent = (figure: number): string => `${(100 * figure).toFixed(1)}%`;
    return ratioRow(`The sparring bot's wins against ${opponent}`, percent, wins, RELEASE, { least: 0.8 });
  };
  const size = { battles: 500 };
  return [
    row("random legal play", (it) => it.tournament((seed) => it.randomPlayer(seededDice(-seed)), size)),
    row("closing with the nearest foe", (it) => it.tournament(() => it.nearestFoePlayer, size)),
  ];
}
