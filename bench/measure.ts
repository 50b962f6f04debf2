/** One line of the table. */
export interface Row {
  /** For a benchmark with several cases: the name that runs this one alone. */
  name?: string;
  work: string;
  measured: string;
  baseline: string;
  target: string;
  met: boolean;
}

export function median(figures: readonly number[]): number {
  return figures.toSorted((a, b) => a - b)[Math.floor(figures.length / 2)] ?? Number.NaN;
}

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of `count` measurements, taken one after another. */
export async function p50(count: number, measure: () => Promise<number>): Promise<number> {
  const figures: number[] = [];
  while (figures.length < count) figures.push(await measure());
  return median(figures);
}

/** Gives each contender its turn in every round, so that a machine's drift falls on all alike. Returns their medians. */
export async function interleaved<Name extends string>(
  { warmUp, rounds }: { warmUp: number; rounds: number },
  contenders: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const names = Object.keys(contenders) as Name[];
  const figures = new Map(names.map((name) => [name, [] as number[]]));
  for (let round = -warmUp; round < rounds; round++) {
    for (const name of round % 2 === 0 ? names : names.toReversed()) {
      const figure = await contenders[name]();
      if (round >= 0) figures.get(name)?.push(figure);
    }
  }
  return Object.fromEntries([...figures].map(([name, all]) => [name, median(all)])) as Record<Name, number>;
}

export type Unit = (figure: number) => string;
export const whole: Unit = (count) => Math.round(count).toLocaleString("en-GB");
export const ms: Unit = (time) => `${time < 10 ? time.toFixed(2) : whole(time)} ms`;
export const mebibytes: Unit = (size) => `${whole(size)} MiB`;

/** A row whose target is a multiple of its baseline. */
export function ratioRow(
  work: string,
  unit: Unit,
  { ours, baseline }: { ours: number; baseline: number },
  against: string,
  target: { most: number } | { least: number },
): Row {
  const ratio = ours / baseline;
  return {
    work,
    measured: `${unit(ours)} (${ratio.toFixed(2)}×)`,
    baseline: `${unit(baseline)}, ${against}`,
    target: "most" in target ? `at most ${target.most}×` : `at least ${target.least}×`,
    met: "most" in target ? ratio <= target.most : ratio >= target.least,
  };
}
