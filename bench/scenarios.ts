import type { Scenario } from "../src/rules/adventures/scenario.ts";
import { seededDice } from "../src/rules/dice/dice.ts";
import { wilsonInterval } from "../src/rules/odds/distribution.ts";
import { fight, muster, type Player } from "../src/rules/simulation/battles.ts";
import { sceneOf } from "../src/rules/state/pieces.ts";
import { superSystem } from "../src/rules/supersystem/rule-set.ts";
import { SUPER_SAMPLES } from "../src/rules/supersystem/sheets/samples.ts";
import { pick } from "../src/rules/text/names.ts";
import type { Row } from "./measure.ts";
/** Mirrored line-ups, from 1 to 6 a side. The bot was tuned on the first three. */
export const LINEUPS = [
  ["Wildman"],
  ["Doc Shock", "Warbot"],
  ["Wildman", "Zoya", "Doc Shock", "Warbot"],
  ["Warbot"],
  ["Zoya", "Wildman"],
  ["Warbot", "Wildman", "Doc Shock"],
  ["Doc Shock", "Zoya", "Warbot", "Wildman", "Wildman"],
  ["Zoya", "Warbot", "Warbot", "Doc Shock", "Wildman", "Doc Shock"],
];
/** It was tuned on seeds below this one. */
const FIRST_SEED = 1_000_000;
/** Of each line-up. With fewer, an even match would too often seem to pass 60% by chance. */
const MIRRORED = 200;
const AGAINST_BLIND = 50;

/** The sparring bot as it plays a scene with no goals. */
export const goalBlind: Player = (game) => superSystem.autoplay({ ...game, scene: { ...sceneOf(game), goals: [] } });

export interface Score {
  battles: number;
  /** By the first player, and by the second. */
  wins: [number, number];
  draws: number;
  longest: number;
}

/** With no `rival`, the bot plays itself and the first player is the south. With one, the bot is first, on each edge in turn. */
export function playScenario(
  scenario: Scenario,
  lineups: readonly string[][],
  each: number,
  { rival, firstSeed = FIRST_SEED }: { rival?: Player; firstSeed?: number } = {},
): Score {
  const score: Score = { battles: 0, wins: [0, 0], draws: 0, longest: 0 };
  for (const names of lineups) {
    const teams = ["South", "North"].map((edge) => ({
      members: names.map((name, index) => ({
        name: `${edge} ${name} ${index + 1}`,
        sheet: pick(SUPER_SAMPLES, name, "sample").sheet,
      })),
    }));
    const game = muster(teams, null, "alternate", "off", scenario);
    for (let battle = 0; battle < each; battle++) {
      const first = rival ? battle % 2 : 0;
      const players = rival ? [rival, rival].with(first, superSystem.autoplay) : [];
      const { winner, rounds } = fight(game, seededDice(firstSeed + score.battles++), players);
      if (winner === null) score.draws++;
      else score.wins[winner === first ? 0 : 1]++;
      score.longest = Math.max(score.longest, rounds);
    }
  }
  return score;
}

function percent(count: number, battles: number): string {
  return `${((100 * count) / battles).toFixed(1)}%`;
}

/** Every line-up must be even by itself, so that two lopsided ones cannot cancel out. */
export async function benchScenario(scenario: Scenario): Promise<Row[]> {
  const scores = LINEUPS.map((names, index) =>
    playScenario(scenario, [names], MIRRORED, { firstSeed: FIRST_SEED + index * MIRRORED }),
  );
  const battles = LINEUPS.length * MIRRORED;
  const share = (of: (score: Score) => number): string =>
    percent(
      scores.reduce((sum, score) => sum + of(score), 0),
      battles,
    );
  const most = Math.max(...scores.flatMap(({ wins }) => wins));
  const longest = Math.max(...scores.map((score) => score.longest));
  const blind = playScenario(scenario, LINEUPS, AGAINST_BLIND, { rival: goalBlind });
  return [
    {
      work: `${battles} mirrored battles, of ${LINEUPS.length} line-ups`,
      measured: `south ${share(({ wins }) => wins[0])}, north ${share(({ wins }) => wins[1])}, drawn ${share(({ draws }) => draws)}; at most ${percent(most, MIRRORED)} in a line-up; ${longest} rounds at most`,
      baseline: "",
      target: "no side over 60% in any line-up; 8 rounds",
      met: most <= 0.6 * MIRRORED && longest <= 8,
    },
    {
      work: `${blind.battles} battles against the bot blind to goals`,
      measured: `wins ${percent(blind.wins[0], blind.battles)}, draws ${percent(blind.draws, blind.battles)}`,
      baseline: `the blind bot wins ${percent(blind.wins[1], blind.battles)}`,
      target: "over half, with 95% confidence",
      met: wilsonInterval(blind.wins[0], blind.battles).low > 0.5,
    },
  ];
}
