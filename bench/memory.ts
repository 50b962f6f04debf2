import { setTimeout as sleep } from "node:timers/promises";
import { battlesIn, playFor } from "./battle.ts";
import { BARE, OURS, type Rig } from "./bots.ts";
import { mebibytes, median, type Row, ratioRow, whole } from "./measure.ts";

const MOST = 400;
/** The collector moves a level size up and down by about this much. */
const LEVEL = 1.1;
const SAMPLES = 15;

export async function benchIdleMemory(rig: Rig): Promise<Row[]> {
  const pairs = [];
  while (pairs.length < 3) pairs.push({ ours: await rig.start(OURS), bare: await rig.start(BARE) });
  await sleep(5000);
  const sizes = {
    ours: median(pairs.map(({ ours }) => ours.mebibytes())),
    baseline: median(pairs.map(({ bare }) => bare.mebibytes())),
  };
  return [ratioRow("Idle memory", mebibytes, sizes, "bare bot", { most: 1.6 })];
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
  const third = SAMPLES / 3;
  const thirds = { ours: median(sizes.slice(-third)), baseline: median(sizes.slice(third, -third)) };
  const peak = Math.max(...sizes);
  return [
    {
      work: `Most memory in ${whole(moves)} moves, with maps and without`,
      measured: mebibytes(peak),
      baseline: "",
      target: `under ${mebibytes(MOST)}`,
      met: peak < MOST,
    },
    ratioRow("Memory in the last third of that", mebibytes, thirds, "the middle third", { most: LEVEL }),
  ];
}
