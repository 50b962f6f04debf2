// Quickens the stand-in's checks, so that they hide less of the difference between the bots.

import { readyAdventures } from "../src/table/adventures/ready-made.ts";
import { readyScenarios } from "../src/table/adventures/scenarios.ts";
import { benchAdventure } from "./adventures.ts";
import { benchLessons } from "./lessons.ts";
import { benchChoices, benchGoals, benchLimit, benchPlansCost, benchWaits } from "./plans.ts";
import { benchRating } from "./rating.ts";
import { benchScenario } from "./scenarios.ts";
import "zod/compile";
import { availableParallelism, cpus, loadavg } from "node:os";
import { Rig } from "./bots.ts";
import { benchCapacity, benchTraffic } from "./capacity.ts";
import { GAMES } from "./hold-up/games.ts";
import { benchCoverage, benchHoldUp } from "./hold-up/measure.ts";
import type { Row } from "./measure.ts";
import { benchMemoryInLargeGames, benchMemoryUnderLoad } from "./memory.ts";
import { benchIdleMemory, benchMap, benchOdds, benchReplies, benchSimulation, benchSparring } from "./release.ts";
import { benchScale } from "./scale.ts";

const asked = process.argv.slice(2);

/** `hold-up` takes in `hold-up/maze-60`, and that `hold-up/maze-60/turn`. */
function within(name: string, group: string): boolean {
  return `${name}/`.startsWith(`${group}/`);
}

function wanted(name: string): boolean {
  return asked.length === 0 || asked.some((each) => within(name, each) || within(each, name));
}

const BENCHMARKS: Record<string, (rig: Rig) => Promise<Row[]>> = {
  ...Object.fromEntries(GAMES.map((game) => [`hold-up/${game.name}`, (rig: Rig) => benchHoldUp(rig, game, wanted)])),
  "hold-up/coverage": benchCoverage,
  "plans/waits": benchWaits,
  "plans/cost": benchPlansCost,
  "plans/goals": benchGoals,
  "plans/choices": benchChoices,
  "plans/limit": benchLimit,
  traffic: benchTraffic,
  capacity: benchCapacity,
  "memory/load": benchMemoryUnderLoad,
  "memory/large": benchMemoryInLargeGames,
  scale: benchScale,
  rating: benchRating,
  lessons: benchLessons,
  ...Object.fromEntries(
    readyScenarios().map((scenario) => [`scenarios/${scenario.id}`, () => benchScenario(scenario)]),
  ),
  ...Object.fromEntries(
    readyAdventures().map((each) => [
      `adventures/${each.name.split(" ").at(-1)?.toLowerCase()}`,
      (rig: Rig) => benchAdventure(rig, each),
    ]),
  ),
  "release/replies": benchReplies,
  "release/memory": benchIdleMemory,
  "release/odds": benchOdds,
  "release/map": benchMap,
  "release/sparring": benchSparring,
  "release/simulation": benchSimulation,
};

const names = [
  ...GAMES.flatMap((game) => game.cases.map(({ name }) => `hold-up/${game.name}/${name}`)),
  ...Object.keys(BENCHMARKS),
];
const unknown = asked.find((each) => !names.some((name) => within(name, each)));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from:\n${names.toSorted().join("\n")}`);
  process.exit(2);
}

const load = loadavg()[0]?.toFixed(2);
const rows: Row[] = [];
for (const [name, benchmark] of Object.entries(BENCHMARKS).filter(([name]) => wanted(name))) {
  console.error(`${Math.round(process.uptime())} s: ${name}`);
  const rig = new Rig();
  try {
    rows.push(...(await benchmark(rig)).map((row) => ({ name, ...row })));
  } catch (error) {
    // One failure should not cost the other figures.
    console.error(error);
    rows.push({ name, work: "", measured: "no figure, for the error above", baseline: "", target: "", met: false });
  } finally {
    await rig.close();
  }
}

const missed = rows.filter(({ met }) => !met).length;
console.log(`
Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}, load average ${load} at the start.
The run took ${Math.round(process.uptime())} s. ${missed === 0 ? "Every target is met." : `**${missed} of ${rows.length} rows miss their target.**`}

| Name | Work | Measured | Baseline | Target | Result |
|-|-|-|-|-|-|`);
for (const { name, work, measured, baseline, target, met } of rows)
  console.log(`| \`${name}\` | ${work} | ${measured} | ${baseline} | ${target} | ${met ? "met" : "**missed**"} |`);
process.exitCode = missed === 0 ? 0 : 1;
