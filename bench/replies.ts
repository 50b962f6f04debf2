import { setTimeout as sleep } from "node:timers/promises";
import { MOST_KEPT } from "../src/store/recent.ts";
import { Battle } from "./battle.ts";
import { publicReply, type Rig, type Running } from "./bots.ts";
import { interleaved, median, millisecondsOf, ms, p50, perSecond, type Row, ratioRow } from "./measure.ts";

const BARE = "bare bot";
const IN_FLIGHT = 32;
const PAIRS = 7;
/** About as many milliseconds as a map takes to follow its text. */
const MAP_WAIT = 30;

function roll({ standIn }: Running): Promise<number> {
  return millisecondsOf(async () => publicReply(await standIn.as("p1").command("roll", { pool: "5D[2]" })));
}

export async function benchRoll(rig: Rig): Promise<Row[]> {
  const [ours, bare] = [await rig.start("ours"), await rig.start("bare")];
  const times = await interleaved(
    { warmUp: 15, rounds: 11 },
    { ours: () => p50(200, () => roll(ours)), baseline: () => p50(200, () => roll(bare)) },
  );
  return [ratioRow("/roll outside a game, p50", ms, times, BARE, { most: 1.3 })];
}

function battlesIn({ standIn }: Running, count: number): Promise<Battle[]> {
  return Promise.all(
    Array.from({ length: count }, (_, index) => new Battle(standIn, `battle-${index}`, "none").begin()),
  );
}

/** The battles take a turn each, round and round. */
async function timeAttacks(rig: Rig, games: number): Promise<{ ours: number; baseline: number }> {
  const [ours, bare] = [await rig.start("ours"), await rig.start("bare")];
  const battles = await battlesIn(ours, games);
  let turns = 0;
  const turn = (): Promise<number> => battles[turns++ % games]?.turn() ?? Promise.reject(new Error("No battle"));
  const times = await interleaved(
    { warmUp: 10, rounds: 11 },
    { ours: () => p50(100, turn), baseline: () => p50(200, () => roll(bare)) },
  );
  await Promise.all([ours.stop(), bare.stop()]);
  return times;
}

/** One pair of processes differs from the next by a tenth or more, so the figure is that of the middle pair. */
async function attacks(rig: Rig, work: string, games: number): Promise<Row[]> {
  const pairs = [];
  while (pairs.length < PAIRS) pairs.push(await timeAttacks(rig, games));
  const ratios = pairs.map(({ ours, baseline }) => ours / baseline);
  const middle = pairs[ratios.indexOf(median(ratios))];
  const spread = `${BARE}; pairs ${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}×`;
  return middle ? [ratioRow(work, ms, middle, spread, { most: 3 })] : [];
}

export function benchMove(rig: Rig): Promise<Row[]> {
  return attacks(rig, "A stored /attack with no map, p50", 1);
}

/** There are more games than the bot keeps in memory, so each attack has to read its game. */
export function benchFirstMove(rig: Rig): Promise<Row[]> {
  return attacks(rig, "The same in a game that has lain idle, p50", MOST_KEPT + 1);
}

/** Each attack follows the wait for a map, and any process is slower after a wait. So the bare bot is timed both ways. */
export async function benchMoveOnMap(rig: Rig): Promise<Row[]> {
  const [ours, bare, idle] = [await rig.start("ours"), await rig.start("bare"), await rig.start("bare")];
  const battle = await new Battle(ours.standIn, "battle", "36x36").begin();
  const { rested, ...times } = await interleaved(
    { warmUp: 10, rounds: 11 },
    {
      ours: () => p50(10, () => battle.turn()),
      baseline: () => p50(200, () => roll(bare)),
      rested: () => p50(20, () => sleep(MAP_WAIT).then(() => roll(idle))),
    },
  );
  const work = "A stored /attack on a map, to its text, p50";
  return [
    ratioRow(work, ms, times, BARE, { most: 3 }),
    ratioRow(work, ms, { ours: times.ours, baseline: rested }, `${BARE} after a wait`, { most: 3 }),
  ];
}

/** Runs every player `times` times over, all at once, and gives back the seconds that it took. */
async function together(players: (() => Promise<unknown>)[], times: number): Promise<number> {
  const play = async (player: () => Promise<unknown>): Promise<void> => {
    for (let done = 0; done < times; done++) await player();
  };
  return (await millisecondsOf(() => Promise.all(players.map(play)))) / 1000;
}

export async function benchRate(rig: Rig): Promise<Row[]> {
  const [ours, bare] = [await rig.start("ours"), await rig.start("bare")];
  const battles = await battlesIn(ours, IN_FLIGHT);
  const moves = (): number => battles.reduce((sum, battle) => sum + battle.moves, 0);
  const players = battles.map((battle) => () => battle.turn());
  const rollers = battles.map(() => () => roll(bare));
  const rates = await interleaved(
    { warmUp: 3, rounds: 5 },
    {
      async ours() {
        const before = moves();
        const seconds = await together(players, 16);
        return (moves() - before) / seconds;
      },
      baseline: async () => (IN_FLIGHT * 100) / (await together(rollers, 100)),
    },
  );
  return [ratioRow(`Stored moves, ${IN_FLIGHT} in flight`, perSecond, rates, BARE, { least: 0.25 })];
}

export async function benchMemory(rig: Rig): Promise<Row[]> {
  const pairs = [];
  while (pairs.length < 3) pairs.push({ ours: await rig.start("ours"), bare: await rig.start("bare") });
  await sleep(5000);
  const sizes = {
    ours: median(pairs.map(({ ours }) => ours.megabytes())),
    baseline: median(pairs.map(({ bare }) => bare.megabytes())),
  };
  return [ratioRow("Idle memory", (size) => `${size.toFixed(0)} MiB`, sizes, BARE, { most: 1.6 })];
}
