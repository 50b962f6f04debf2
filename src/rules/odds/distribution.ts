/** The chance of each whole number from 0 up. */
export type Distribution = number[];

export function zeros(length: number): Distribution {
  return new Array<number>(length).fill(0);
}

/** Row n is the number of successes in n tries, for every n up to `most`. Sums of positive terms lose no precision. */
export function binomials(most: number, chance: number): Distribution[] {
  let row = [1];
  const rows = [row];
  for (let tries = 1; tries <= most; tries++) {
    const next = zeros(tries + 1);
    addScaled(next, row, 1 - chance, 0);
    addScaled(next, row, chance, 1);
    rows.push(next);
    row = next;
  }
  return rows;
}

/** Adds `part`, moved up by `shift`, to `total`, as one case that has the chance `weight`. */
export function addScaled(total: Distribution, part: Readonly<Distribution>, weight: number, shift: number): void {
  for (let n = 0; n < part.length; n++) total[n + shift] = (total[n + shift] ?? 0) + weight * (part[n] ?? 0);
}

export function atLeast(odds: Readonly<Distribution>, least: number): number {
  // Rounding can leave a sum of chances a hair over 1.
  return Math.min(
    1,
    odds.reduce((sum, chance, n) => (n >= least ? sum + chance : sum), 0),
  );
}

export function mean(odds: Readonly<Distribution>, cap = Number.POSITIVE_INFINITY): number {
  return odds.reduce((sum, chance, n) => sum + chance * Math.min(n, cap), 0);
}

const Z_95 = 1.959963984540054;

/** Wilson's 95% score interval for a rate, which stays honest near 0% and 100%. */
export function wilsonInterval(successes: number, trials: number): { low: number; high: number } {
  const squared = Z_95 ** 2;
  const centre = (successes + squared / 2) / (trials + squared);
  const margin = (Z_95 * Math.sqrt((successes * (trials - successes)) / trials + squared / 4)) / (trials + squared);
  return { low: successes === 0 ? 0 : centre - margin, high: successes === trials ? 1 : centre + margin };
}
