// Quickens the stand-in's checks, so that they hide less of the difference between the bots.
import "zod/compile";
import { availableParallelism, cpus, loadavg } from "node:os";
import { Rig } from "./bots.ts";
import { benchDice } from "./dice.ts";
import { benchMap } from "./map.ts";
import type { Row } from "./measure.ts";
import { benchOdds } from "./odds.ts";
import { benchFirstMove, benchMemory, benchMove, benchMoveOnMap, benchRate, benchRoll } from "./replies.ts";
import { benchScale, benchSweep } from "./scale.ts";
import { benchSimulation } from "./simulation.ts";
import { benchSparring } from "./tournament.ts";

const BENCHMARKS: Record<string, (rig: Rig) => Promise<Row[]>> = {
  roll: benchRoll,
  move: benchMove,
  "first-move": benchFirstMove,
  "map-move": benchMoveOnMap,
  rate: benchRate,
  memory: benchMemory,
  dice: benchDice,
  scale: benchScale,
  sweep: benchSweep,
  map: benchMap,
  odds: benchOdds,
  battle: benchSimulation,
  sparring: benchSparring,
};

function tableOf(rows: readonly Row[]): string {
  const cells = [
    ["Work", "Measured", "Baseline", "Target", "Result"],
    ...rows.map(({ work, measured, baseline, target, met }) => [
      work,
      measured,
      baseline,
      target,
      met ? "met" : "MISSED",
    ]),
  ];
  const width = (column: number): number => Math.max(...cells.map((line) => line[column]?.length ?? 0));
  return cells
    .map((line) =>
      line
        .map((cell, column) => cell.padEnd(width(column)))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(BENCHMARKS).join(", ")}.`);
  process.exit(2);
}

const load = loadavg()[0]?.toFixed(2);
console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}, load average ${load}`);
const rows: Row[] = [];
for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  console.error(`Measuring: ${name}`);
  const rig = new Rig();
  try {
    rows.push(...(await benchmark(rig)));
  } catch (error) {
    // A stall of two seconds is enough, and should not cost the other figures.
    console.error(error);
    rows.push({ work: name, measured: "no figure, for the error above", baseline: "", target: "measured", met: false });
  } finally {
    await rig.close();
  }
}

const missed = rows.filter(({ met }) => !met);
console.log(`\n${tableOf(rows)}\n`);
console.log(missed.length === 0 ? "Every target is met." : `${missed.length} of ${rows.length} targets are missed:`);
for (const { work, measured, target } of missed) console.log(`  ${work}: ${measured}, and should be ${target}`);
process.exitCode = missed.length === 0 ? 0 : 1;
