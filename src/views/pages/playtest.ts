import type { DeadEnd } from "../../rules/adventures/dead-ends.ts";
import type { Adventure } from "../../rules/adventures/format.ts";
import { listed } from "../../rules/text/refusal.ts";
import type { Playtest, Tally } from "../../table/adventures/playtest.ts";
import { job } from "../../table/workers/pool.ts";
import type paintChart from "../map/canvas/bar-chart.ts";
import { bold, counted, plain, subtext } from "../message/markdown.ts";
import type { Reply } from "../message/reply.ts";

const chartJob = job<typeof paintChart>("src/views/map/canvas/bar-chart.ts");

/** A message has room for so many faults of one kind. */
const MOST_NAMED = 8;

function total(tallies: readonly Tally[], key: keyof Tally): number {
  return tallies.reduce((sum, tally) => sum + tally[key], 0);
}

function shares(tallies: readonly Tally[]): (number | null)[] {
  return tallies.map(({ played, won }) => (played > 0 ? won / played : null));
}

function sharesText(tallies: readonly Tally[]): string {
  return shares(tallies)
    .map((share) => (share === null ? "–" : `${Math.round(100 * share)}%`))
    .join(" · ");
}

function deadEndText(end: DeadEnd): string {
  const thing = bold(end.thing);
  const what =
    end.kind === "walled-off"
      ? `nobody can walk to ${thing}`
      : end.kind === "key-behind-door"
        ? `${plain(end.key)} is behind its own door, ${thing}`
        : `nothing before ${thing} gives its key, ${plain(end.key)}`;
  return `🚧 In ${plain(end.scene)}, ${what}.`;
}

function some(lines: readonly string[]): string[] {
  const rest = lines.length - MOST_NAMED;
  return [...lines.slice(0, MOST_NAMED), ...(rest > 0 ? [subtext(`And ${rest} more.`)] : [])];
}

function faultLines({ scenes: written }: Adventure, { scenes, deadEnds }: Playtest): string[] {
  const unreached = (endings: boolean): string[] =>
    scenes.flatMap(({ name, tallies }, index) =>
      total(tallies, "played") === 0 && Boolean(written[index]?.ending) === endings ? plain(name) : [],
    );
  const unfired = scenes.flatMap(({ name, tallies, fired }, index) =>
    (total(tallies, "played") > 0 ? (written[index]?.events ?? []) : []).flatMap(({ when }, at) =>
      fired.includes(at) ? [] : `💤 In ${plain(name)}, this never came about: ${plain(when)}.`,
    ),
  );
  const stuck = scenes.flatMap(({ name, stuck }) =>
    stuck > 0 ? `🚧 ${counted(stuck, "run")} got stuck in ${bold(name)}, with no way on but to give up.` : [],
  );
  const lines = [
    ...some(deadEnds.map(deadEndText)),
    ...some(stuck),
    ...Object.entries({ Scenes: unreached(false), Endings: unreached(true) }).flatMap(([sort, names]) =>
      names.length > 0 ? `💤 ${sort} never reached: ${listed(names, "and", MOST_NAMED)}.` : [],
    ),
    ...some(unfired),
  ];
  return lines.length > 0 ? lines : ["✅ Every scene, ending and event was reached, and no run was stuck."];
}

function headline({ name }: Adventure, { runs }: Playtest): string[] {
  return [
    `### 📊 ${plain(name)}`,
    `**A good ending: ${sharesText(runs)}**, for 1 to ${runs.length} players.`,
    subtext(`The bot played it ${total(runs, "played")} times, with ready heroes and no GM, and chose at random.`),
  ];
}

/** For somebody who is playing it. */
export function playtestHeadline(adventure: Adventure, playtest: Playtest): Reply {
  return {
    panels: [{ lines: [...headline(adventure, playtest), "You are playing it, so the rest is kept from you."] }],
  };
}

export async function playtestReport(adventure: Adventure, playtest: Playtest): Promise<Reply> {
  const { runs } = playtest;
  const scenes = playtest.scenes
    .map((scene, index) => ({ ...scene, entry: adventure.scenes[index], played: total(scene.tallies, "played") }))
    .filter(({ played }) => played > 0);
  const lines = scenes.map(({ name, tallies, entry, played }) => {
    const mean = (key: keyof Tally): string => (total(tallies, key) / played).toFixed(1);
    const reached = `reached ${counted(played, "time")}`;
    if (!entry?.map) return `${bold(name)}: ${entry?.ending ? `a ${entry.ending} ending, ` : ""}${reached}`;
    return `${bold(name)}: won ${sharesText(tallies)}\n${subtext(`${mean("rounds")} rounds and ${mean("wounds")} wounds a hero, ${reached}`)}`;
  });
  const groups = [
    { label: "A good ending", shares: shares(runs) },
    ...scenes.flatMap(({ name, tallies, entry }) => (entry?.map ? { label: name, shares: shares(tallies) } : [])),
  ];
  const series = runs.map((_, index) => counted(index + 1, "player"));
  const chart = await chartJob.run({ title: "Share of runs won", series, groups });
  return {
    panels: [{ lines: [...headline(adventure, playtest), ...lines] }, { lines: faultLines(adventure, playtest) }],
    files: [{ name: "playtest.png", bytes: Buffer.from(chart), alt: "A bar chart of the shares won, as in the text" }],
  };
}
