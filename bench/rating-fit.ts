// Fits the rating's weights, and prints them for src/rules/supersystem/rating.ts: npx tsx bench/rating-fit.ts
import { type Measures, measure, strengthOf, WEIGHTS, type Weights } from "../src/rules/supersystem/rating.ts";
import { fightPair, randomPair } from "./rating-teams.ts";

/** Their seeds count up from 1. The benchmark's are far above. */
const PAIRS = 2200;
const BATTLES = 4;
/** A rout teaches little, so a pair is passed over if the starting weights put it farther apart than this. */
const WIDEST = 1.35;

/** `slope` is how fast the odds of winning grow with the ratio of two ratings. It is no part of a rating. */
type Guess = Weights & { slope: number };

/** It owes nothing to the last fit, so every run gives the same weights. */
const START = {
  ...Object.fromEntries(Object.keys(WEIGHTS).map((key) => [key, 0.5])),
  mental: 1,
  minds: 0.15,
  slope: 5,
} as Guess;

function ratio(teams: Measures[][], weights: Weights): number {
  const [first = 0, second = 0] = teams.map((team) => team.reduce((sum, each) => sum + strengthOf(each, weights), 0));
  return first / second;
}

const results: ({ teams: Measures[][] } & ReturnType<typeof fightPair>)[] = [];
for (let seed = 1; results.length < PAIRS; seed++) {
  const pair = randomPair(seed);
  const teams = pair.map((team) => team.map(measure));
  if (Math.abs(Math.log(ratio(teams, START))) < Math.log(WIDEST))
    results.push({ teams, ...fightPair(pair, seed, BATTLES) });
}

const KEYS = Object.keys(START) as (keyof Guess)[];
/** An undecided battle is half a win. */
const shares = results.map(({ won, lost, battles }) => (1 + (won - lost) / battles) / 2);

/** For each pair, the log of the odds that the first team wins. */
function logOdds(guess: Guess): number[] {
  return results.map(({ teams }) => guess.slope * Math.log(ratio(teams, guess)));
}

const chanceOf = (odds: number): number => 1 / (1 + Math.exp(-odds));
const dot = (a: number[], b: number[]): number => a.reduce((sum, each, index) => sum + each * (b[index] ?? 0), 0);

/** How firmly the log of each weight is drawn to its start, so that one which few battles bear on stays sensible. */
const PRIOR = 2;
const NUDGE = 1e-4;

/** Half a Gauss-Newton step of a logistic regression, in the logs of the weights, which keeps them above 0. */
function improved(guess: Guess): Guess {
  const odds = logOdds(guess);
  const chances = odds.map(chanceOf);
  const errors = chances.map((chance, pair) => BATTLES * ((shares[pair] ?? 0) - chance));
  const spreads = chances.map((chance) => BATTLES * chance * (1 - chance));
  const columns = KEYS.map((key) => {
    const nudged = logOdds({ ...guess, [key]: guess[key] * Math.exp(NUDGE) });
    return { key, slopes: nudged.map((each, pair) => (each - (odds[pair] ?? 0)) / NUDGE) };
  });
  const equations = columns.map(({ key, slopes }) => {
    const weighted = slopes.map((slope, pair) => slope * (spreads[pair] ?? 0));
    return {
      row: columns.map((other) => dot(weighted, other.slopes) + (other.key === key ? PRIOR : 0)),
      pull: dot(slopes, errors) - PRIOR * Math.log(guess[key] / START[key]),
    };
  });
  // Solved by Gauss-Seidel sweeps.
  const steps = KEYS.map(() => 0);
  for (let sweep = 0; sweep < 5000; sweep++)
    for (const [index, { row, pull }] of equations.entries())
      steps[index] = (steps[index] ?? 0) + (pull - dot(row, steps)) / (row[index] ?? 1);
  return Object.fromEntries(KEYS.map((key, index) => [key, guess[key] * Math.exp((steps[index] ?? 0) / 2)])) as Guess;
}

let best = START;
for (let step = 0; step < 15; step++) best = improved(best);

for (const key of KEYS) console.log(`${key}: ${Number(best[key].toFixed(2))},`);
const losses = logOdds(best).map((odds, pair) => Math.log1p(Math.exp(odds)) - (shares[pair] ?? 0) * odds);
console.log(
  `Log loss ${(losses.reduce((a, b) => a + b) / PAIRS).toFixed(4)}, where a coin scores ${Math.LN2.toFixed(4)}.`,
);
