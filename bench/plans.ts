import { USUAL_LIMIT } from "../src/rules/adventures/opening.ts";
import { wilsonInterval } from "../src/rules/odds/distribution.ts";
import { readyScenarios } from "../src/table/adventures/scenarios.ts";
import type { Rig } from "./bots.ts";
import { traffic } from "./capacity.ts";
import { type Duel, fightMany, SAMPLES, type Tally } from "./duels.ts";
import { type Row, whole } from "./measure.ts";
import { LINEUPS } from "./scenarios.ts";
import { measureTraffic, TO_WIN, type Traffic } from "./traffic.ts";

/** The plans were tuned on another. */
const SEED = "plans";

function waitsRow(work: string, { handOvers, taps }: Traffic, baseline: string, most: number): Row {
  const measured = `${handOvers} hand-overs, ${whole(taps)} taps`;
  return { work, measured, baseline, target: `at most ${most} hand-overs`, met: handOvers <= most };
}

export async function benchWaits(rig: Rig): Promise<Row[]> {
  const byHand = async (rules: "supersystem" | "pulp"): Promise<string> => {
    const { handOvers, taps } = await measureTraffic(rig, { rules, plans: null });
    return `${handOvers} and ${whole(taps)} without plans`;
  };
  const rules = "supersystem";
  const rows = [
    waitsRow("The four samples a side, by **Play to win**", await traffic(rig), await byHand(rules), 6),
    waitsRow(
      "The same by **Attack the weakest**",
      await measureTraffic(rig, { rules, plans: /^Attack the weakest/ }),
      "",
      6,
    ),
  ];
  for (const { id: scenario } of readyScenarios())
    rows.push(
      waitsRow(
        `The same in \`${scenario}\`, by **Play for the goal**`,
        await measureTraffic(rig, { rules, plans: TO_WIN, scenario }),
        "",
        6,
      ),
    );
  const pulp = await measureTraffic(rig, { rules: "pulp", plans: TO_WIN, gmPlansFirst: true });
  const late = await measureTraffic(rig, { rules: "pulp", plans: TO_WIN });
  const baseline = `${await byHand("pulp")}; ${late.handOvers} hand-overs if the GM plans only once the cast is up`;
  return [...rows, waitsRow("Pulp Action, two heroes against eight Extras, by **Play to win**", pulp, baseline, 3)];
}

function percent(count: number, of: number): string {
  return `${((100 * count) / of).toFixed(1)}%`;
}

export async function benchPlansCost(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const plan of ["goal", "attack weakest"]) {
    const { battles, won, lost, undecided } = await fightMany({ sides: [{ plan }, {}] }, 500, SEED);
    rows.push({
      work: `\`${plan}\` against the script by hand, ${battles} mirrored battles`,
      measured: `${percent(won, won + lost)} of those decided; ${undecided} undecided`,
      baseline: `${battles - won - lost - undecided} drawn`,
      target: "at least 47%; none undecided",
      met: won / (won + lost) >= 0.47 && undecided === 0,
    });
  }
  return rows;
}

/** The same plans for each line-up in turn, mirrored. */
async function overLineups(
  lineups: readonly string[][],
  plans: [string, string],
  each: number,
  scenario?: string,
): Promise<Tally> {
  const all: Tally = { battles: 0, won: 0, lost: 0, timed: 0, undecided: 0 };
  for (const models of lineups) {
    const sides: Duel["sides"] = [
      { models, plan: plans[0] },
      { models, plan: plans[1] },
    ];
    const tally = await fightMany({ sides, ...(scenario && { scenario }) }, each, `${SEED} ${models}`);
    for (const key of ["battles", "won", "lost", "timed", "undecided"] as const) all[key] += tally[key];
  }
  return all;
}

const OTHER_LINEUPS = LINEUPS.filter((models) => models.join() !== SAMPLES.join());

export async function benchGoals(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const scenario of ["heist", "hold", "rescue"]) {
    const { won, battles } = await overLineups([SAMPLES], ["goal", "attack nearest"], 200, scenario);
    const others = await overLineups(OTHER_LINEUPS, ["goal", "attack nearest"], 20, scenario);
    rows.push({
      work: `\`goal\` against \`attack nearest\` in \`${scenario}\`, ${battles} battles of the four samples`,
      measured: `wins ${percent(won, battles)}`,
      baseline: `${percent(others.won, others.battles)} of ${others.battles} with other line-ups`,
      target: "at least 65%",
      met: won / battles >= 0.65,
    });
  }
  return rows;
}

const CHOICES: { work: string; plan: string; duel: Duel }[] = [
  ...["Doc Shock", "Warbot"].map((shooter) => ({
    work: `${shooter} against Wildman`,
    plan: "keep away",
    duel: { sides: [{ models: [shooter] }, { models: ["Wildman"] }] } satisfies Duel,
  })),
  { work: "the four samples in `showdown`", plan: "guard LEADER", duel: { scenario: "showdown", sides: [{}, {}] } },
];

/** Each plan, and then `attack nearest` in its place, against `attack nearest`. */
export async function benchChoices(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { work, plan, duel } of CHOICES) {
    const [ours, theirs] = duel.sides;
    const tried = (given: string): Promise<Tally> =>
      fightMany(
        {
          ...duel,
          sides: [
            { ...ours, plan: given },
            { ...theirs, plan: "attack nearest" },
          ],
        },
        400,
        SEED,
      );
    const [{ won, battles }, usual] = [await tried(plan), await tried("attack nearest")];
    rows.push({
      work: `\`${plan.replace("LEADER", "the leader")}\`: ${work}, ${battles} battles`,
      measured: `wins ${percent(won, battles)}`,
      baseline: `${percent(usual.won, battles)} by \`attack nearest\``,
      target: "more, with 95% intervals apart",
      met: wilsonInterval(won, battles).low > wilsonInterval(usual.won, battles).high,
    });
  }
  return rows;
}

export async function benchLimit(): Promise<Row[]> {
  const { timed, battles, undecided } = await overLineups(LINEUPS, ["goal", "goal"], 50);
  const samples = await overLineups([SAMPLES], ["goal", "goal"], 100);
  return [
    {
      work: `Battles that the limit of ${USUAL_LIMIT} rounds decides, of ${battles} with ${LINEUPS.length} mirrored line-ups`,
      measured: `${percent(timed, battles)}; ${undecided} undecided`,
      baseline: `${percent(samples.timed, samples.battles)} of ${samples.battles} with the four samples alone`,
      target: "under 10%",
      met: timed / battles < 0.1 && undecided === 0,
    },
  ];
}
