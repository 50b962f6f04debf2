import { totalRating } from "../src/rules/supersystem/rating.ts";
import type { Row } from "./measure.ts";
import { fightPair, type Pair, randomPair } from "./rating-teams.ts";

/** The weights were fitted, and the formula chosen, on seeds far below these. */
const FIRST_SEED = { any: 1_000_000, close: 2_000_000 };
const ANY = { pairs: 200, battles: 4 };
const CLOSE = { pairs: 40, battles: 100, within: 1.05 };

/** The first so many pairs whose ratio of ratings is wanted, each with the higher rated team's results. */
function fought(first: number, { pairs, battles }: typeof ANY, wanted: (ratio: number) => boolean) {
  const results: ReturnType<typeof fightPair>[] = [];
  for (let seed = first; results.length < pairs; seed++) {
    const pair = randomPair(seed).sort((a, b) => totalRating(b) - totalRating(a)) satisfies Pair;
    if (wanted(totalRating(pair[0]) / totalRating(pair[1]))) results.push(fightPair(pair, seed, battles));
  }
  return results;
}

/** An undecided battle is half a win. */
function shareWon({ won, lost, battles }: ReturnType<typeof fightPair>): number {
  return (battles + won - lost) / (2 * battles);
}

/** A mean of independent figures, and that as a percentage with its 95% sampling error. */
function estimate(figures: readonly number[]): { mean: number; text: string } {
  const mean = figures.reduce((sum, figure) => sum + figure, 0) / figures.length;
  const variance = figures.reduce((sum, figure) => sum + (figure - mean) ** 2, 0) / (figures.length - 1);
  return { mean, text: `${Math.round(100 * mean)}% ± ${Math.round(196 * Math.sqrt(variance / figures.length))}` };
}

export async function benchRating(): Promise<Row[]> {
  const wins = estimate(fought(FIRST_SEED.any, ANY, (ratio) => ratio > 1).map(shareWon));
  const close = fought(FIRST_SEED.close, CLOSE, (ratio) => ratio <= CLOSE.within).map(shareWon);
  const within = (points: number) =>
    estimate(close.map((share) => Number(Math.abs(share - 0.5) <= points / 100 + 1e-9)));
  return [
    {
      work: `Battles won by the higher rated: ${ANY.pairs} random pairs of teams, ${ANY.battles} battles each`,
      measured: wins.text,
      baseline: "50%, a coin",
      target: "above 50%",
      met: wins.mean > 0.5,
    },
    {
      work: `Pairs rated within 5% that win 40 to 60%: ${CLOSE.pairs} pairs, ${CLOSE.battles} battles each`,
      measured: `${within(10).text} (30 to 70%: ${within(20).text})`,
      baseline: "96%, were every pair exactly even",
      target: "at least 80%",
      met: within(10).mean >= 0.8,
    },
  ];
}
