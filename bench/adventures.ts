import type { Adventure } from "../src/rules/adventures/format.ts";
import playtest from "../src/table/adventures/playtest.ts";
import { Adventurer, seeItThrough } from "./adventurer.ts";
import { type Rig, textOf } from "./bots.ts";
import { median, type Row } from "./measure.ts";
import { withSeededBot } from "./traffic.ts";

/** For each size of party. A share is then good to about 5 points. */
const RUNS = 300;
const OUTINGS = 20;

/** Our estimate of a phone's pace: a look at the map and a decision for each tap, and 200 words a minute. */
const [SECONDS_A_TAP, WORDS_A_MINUTE] = [15, 200];

function outing(
  rig: Rig,
  { name }: Adventure,
  players: number,
  seed: number,
): Promise<[taps: number, minutes: number, handOvers: number]> {
  return withSeededBot(rig, `${name} ${players} ${seed}`, async (standIn, settled) => {
    const seats = ["p1", "p2"].slice(0, players).map((seat) => standIn.as(seat));
    await seats[0]?.command("spar", { adventure: name });
    await settled();
    for (const seat of seats) await seat.command("spar");
    const party = seats.map((seat) => new Adventurer(seat, { byPlan: players > 1, leaning: seed }));
    const { taps, handOvers } = await seeItThrough(party, settled);
    const words = standIn.chat.all().map(textOf).join(" ").split(/\s+/).length;
    return [taps.length, (taps.length * SECONDS_A_TAP) / 60 + words / WORDS_A_MINUTE, handOvers];
  });
}

export async function benchAdventure(rig: Rig, adventure: Adventure): Promise<Row[]> {
  const { runs, scenes } = await playtest({ adventure, seed: "bench", runs: RUNS, milliseconds: Infinity });
  const shares = runs.map(({ played, won }) => Math.round((100 * won) / played));
  const stuck = scenes.reduce((sum, scene) => sum + scene.stuck, 0);
  const outings = async (players: number): Promise<number[][]> => {
    const all: number[][] = [];
    while (all.length < OUTINGS)
      all.push(...(await Promise.all([0, 1, 2, 3].map((n) => outing(rig, adventure, players, all.length + n)))));
    return all;
  };
  const [alone, byPost] = [await outings(1), await outings(2)];
  const middle = (all: number[][], column: number): number => Math.round(median(all.map((each) => each[column] ?? 0)));
  return [
    {
      work: `${adventure.name}: good endings for 1 to 4 players, in ${RUNS} runs each`,
      measured: `${shares.join("%, ")}%; ${stuck} stuck`,
      baseline: "",
      target: "55 to 80%; none stuck",
      met: stuck === 0 && shares.every((share) => share >= 55 && share <= 80),
    },
    {
      work: "The same alone, by buttons; and by two, with plans",
      measured: `${middle(alone, 0)} taps, some ${middle(alone, 1)} minutes; ${middle(byPost, 2)} hand-overs`,
      baseline: "",
      target: "at most 18 minutes and 12 hand-overs",
      met: middle(alone, 1) <= 18 && middle(byPost, 2) <= 12,
    },
  ];
}
