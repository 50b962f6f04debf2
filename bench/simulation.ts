import { readFileSync } from "node:fs";
import { packageFile } from "../src/package-files.ts";
import { readMap } from "../src/rules/battlefield/map-text.ts";
import type { MatchUp } from "../src/rules/referee/simulation.ts";
import { BATTLES } from "../src/rules/referee/simulation.ts";
import { SUPER_SAMPLES } from "../src/rules/supersystem/sheets/samples.ts";
import { pick } from "../src/rules/text/names.ts";
import { realChance } from "../src/table/core/chance.ts";
import { Simulator } from "../src/table/workers/simulator.ts";
import { interleaved, millisecondsOf, type Row } from "./measure.ts";

/** "A few seconds". */
const MOST_SECONDS = 5;

function team(name: string, samples: string[]): MatchUp["teams"][0] {
  const members = samples.map((sample, place) => ({
    name: `${name} ${place + 1}`,
    sheet: pick(SUPER_SAMPLES, sample, "sample").sheet,
  }));
  return { name, members };
}

/** Each trial has a new thread, as a first `/odds battle` has, so starting it and warming it up are counted. */
function trial(south: string[], north: string[]): () => Promise<number> {
  const field = readMap(readFileSync(packageFile("maps", "street.txt"), "utf8"), "street");
  const matchUp: MatchUp = { teams: [team("South", south), team("North", north)], field, activation: "alternate" };
  return () =>
    millisecondsOf(async () => {
      const { battles } = await new Simulator().run(matchUp, realChance().loose);
      if (battles < BATTLES) throw new Error(`Time ran out after ${battles} battles`);
    });
}

const FOUR = ["Wildman", "Zoya", "Doc Shock", "Warbot"];

function mirrored(size: number): () => Promise<number> {
  const samples = Array.from({ length: size }, (_, place) => FOUR[place % FOUR.length] ?? "");
  return trial(samples, samples);
}

export async function benchSimulation(): Promise<Row[]> {
  const times = await interleaved(
    { warmUp: 0, rounds: 3 },
    {
      "2 against 2": trial(FOUR.slice(0, 2), FOUR.slice(2)),
      "4 against 4": mirrored(4),
      "6 against 6": mirrored(6),
      "12 against 12": mirrored(12),
    },
  );
  return Object.entries(times).map(([sides, time]) => ({
    work: `/odds battle, 1,000 battles of ${sides}`,
    measured: `${(time / 1000).toFixed(1)} s`,
    baseline: "none",
    target: `under ${MOST_SECONDS} s`,
    met: time < 1000 * MOST_SECONDS,
  }));
}
