import { setTimeout as sleep } from "node:timers/promises";
import type { Message } from "../src/practice/discord/chat.ts";
import { battlesIn, playFor } from "./battle.ts";
import { OURS, type Rig, type Running } from "./bots.ts";
import { play } from "./hold-up/measure.ts";
import { mebibytes, median, type Row, ratioRow, whole } from "./measure.ts";

const MOST = 400;
/** The collector moves a level size up and down by about this much. */
const LEVEL = 1.1;
const SAMPLES = 15;

/** The highest of `sizes`, and whether they have stopped rising. */
function levelRows(work: string, sizes: readonly number[], baseline: string): Row[] {
  const third = sizes.length / 3;
  const thirds = { ours: median(sizes.slice(-third)), baseline: median(sizes.slice(third, -third)) };
  const peak = Math.max(...sizes);
  return [
    { work, measured: mebibytes(peak), baseline, target: `under ${mebibytes(MOST)}`, met: peak < MOST },
    ratioRow("Memory in the last third of that", mebibytes, thirds, "the middle third", { most: LEVEL }),
  ];
}

export async function benchMemoryUnderLoad(rig: Rig): Promise<Row[]> {
  const bot = await rig.start(OURS);
  const battles = [...(await battlesIn(bot.standIn, 8, "36x36")), ...(await battlesIn(bot.standIn, 8, "none"))];
  const sizes: number[] = [];
  let moves = 0;
  while (sizes.length < SAMPLES) {
    moves += await playFor(battles, 2000);
    sizes.push(bot.mebibytes());
  }
  return levelRows(`Most memory in ${whole(moves)} moves, with maps and without`, sizes, "");
}

/** A channel, the lines that set its game up, and those of a scene, which can be played again and again. */
type LargeGame = [channel: string, opening: string[], scene: string[]];

/** More moves than a replay has frames. */
const ADVANCE = Array.from({ length: 22 }, (_, place) => [
  `p1: /move character:Red ${place + 1} to:nearest`,
  `p2: /move character:Blue ${place + 1} to:nearest`,
]).flat();
const RED_FIRST = ["p1: /orders initiative:first", "p2: /orders initiative:last"];
const LARGE_GAMES: LargeGame[] = [
  [
    "armies",
    [
      "gm: /game start rules:supersystem map:60x60",
      "p1: /team import file:red-100.txt",
      "p2: /team import file:blue-100.txt",
      ...RED_FIRST,
    ],
    [...ADVANCE, "p1: /map around:all"],
  ],
  [
    "companies",
    [
      "gm: /game start rules:supersystem map:48x48",
      "p1: /team import file:even-red-50.txt",
      "p2: /team import file:blue-50.txt",
      ...RED_FIRST,
    ],
    [...ADVANCE, "p2: /map around:all"],
  ],
  [
    "horde",
    [
      "gm: /game start rules:pulp",
      "gm: /gm map file:maze.txt",
      "p1: /team import file:heroes.txt",
      "gm: /gm spawn name:Thug count:190 stats:agility 2, carries rifle",
    ],
    ["gm: /gm skip", "gm: /move character:all to:nearest", "p3: /map around:all"],
  ],
];
const SCENES = 9;

/** Plays the large games at once, each scene with `ending`. Gives back the most memory in each round of scenes. */
async function peaksOf({ standIn, mebibytes: size }: Running, ending: string[]): Promise<number[]> {
  const playIn = async (channel: string, lines: string[]): Promise<void> => {
    const isBare = ({ channel: { path }, embeds, attachments }: Message): boolean =>
      path === channel && attachments.length === 0 && Boolean(embeds[0]?.description?.startsWith("🗺️ **"));
    for (const line of lines) {
      await play(standIn, line.replace(":", ` in #${channel}:`));
      // A map comes after its answer, and nobody may ask for another until it has.
      for (let tries = 0; tries < 600 && line.includes("/map") && standIn.chat.all().some(isBare); tries++)
        await sleep(50);
    }
  };
  for (const [channel, opening] of LARGE_GAMES) await playIn(channel, opening);
  const peaks: number[] = [];
  while (peaks.length < SCENES) {
    const sizes: number[] = [];
    const watch = setInterval(() => sizes.push(size()), 100);
    await Promise.all(
      LARGE_GAMES.map(([channel, , scene]) => playIn(channel, ["gm: /scene start", ...scene, ...ending])),
    ).finally(() => clearInterval(watch));
    peaks.push(Math.max(...sizes));
  }
  return peaks;
}

export async function benchMemoryInLargeGames(rig: Rig): Promise<Row[]> {
  // The stand-in's clock stands still, so that a late answer is not refused.
  const started = Date.now();
  const start = (): Promise<Running> => rig.start(OURS, { now: () => started });
  const without = await peaksOf(await start(), ["gm: /scene end"]);
  const peaks = await peaksOf(await start(), ["gm: /scene end", "p4: [Replay]"]);
  const replays = SCENES * LARGE_GAMES.length;
  const baseline = `${mebibytes(Math.max(...without))} with no replays`;
  return levelRows(`Most memory in three large games, with ${replays} replays`, peaks, baseline);
}
