import type { Contender } from "../../records/challenge.ts";
import type { Entrant, League } from "../../records/league.ts";
import type { PublicTable } from "../../records/table.ts";
import { rosterRating } from "../../rules/collections/fairness.ts";
import { LEAGUE_LIMITS, leagueTable, outcomeFor, POINTS } from "../../rules/collections/league-table.ts";
import { listed } from "../../rules/text/refusal.ts";
import { groundOf, playersOf } from "../../table/club/league-chores.ts";
import { isOver, type LeagueBout, type Season } from "../../table/club/leagues.ts";
import { job } from "../../table/workers/pool.ts";
import type paintCrossTable from "../map/canvas/cross-table.ts";
import type { Mark } from "../map/canvas/cross-table.ts";
import { buttonRows, type Control } from "../message/controls.ts";
import { bold, clipped, counted, displayNames, plain, subtext, timestamp } from "../message/markdown.ts";
import type { LeagueAct, Press } from "../message/presses.ts";
import { COLOURS, type Reply } from "../message/reply.ts";
import { groundLines, teamMenus } from "./challenges.ts";
import { playerOf } from "./standings.ts";

const crossTableJob = job<typeof paintCrossTable>("src/views/map/canvas/cross-table.ts");

/** Sixteen lines must fit in one message. */
const LONGEST_NAME = 32;

function pressOf({ id }: League, act: LeagueAct, card = "", team = ""): Press {
  return { kind: "league", id, act, card, team };
}

function button(league: League, label: string, act: LeagueAct, style: Control["style"]): Control {
  return { label, style, press: pressOf(league, act) };
}

function entrantText({ roster, userId }: Entrant): string {
  return `${bold(clipped(roster.name, LONGEST_NAME))} (${userId ? `<@${userId}>` : "a former player"})`;
}

function termsLines({ grounds, cap }: League): string[] {
  const [only, another] = grounds;
  if (only && !another) return groundLines({ ...only, cap });
  const names = grounds.flatMap(({ scenario }) => scenario?.name ?? []);
  return [`SuperSystem, with these in turn: ${plain(listed(names))}.${cap ? ` Teams may be rated up to ${cap}.` : ""}`];
}

/** Plain text, since it is edited where nothing says whether the bot may embed. */
export function leagueCard(league: League): Reply {
  const { name, status, entrants } = league;
  const { fewest, most } = LEAGUE_LIMITS;
  const after = {
    joining: `Everyone plays everyone once. It takes ${fewest} to ${most} players, and its organiser presses Begin.`,
    playing: "It has begun. `/league show` has the table.",
    ended: "It has been ended.",
  };
  const rated = (entrant: Entrant): string => (entrant.userId ? `, rated ${rosterRating(entrant.roster)}` : "");
  const lines = [
    `### 🏅 ${plain(name)}`,
    ...termsLines(league),
    ...entrants.map((entrant, index) => `${index + 1}\\. ${entrantText(entrant)}${rated(entrant)}`),
    subtext(after[status]),
  ];
  const controls = [button(league, "Join", "join", "good"), button(league, "Begin", "begin", "main")];
  return { content: lines.join("\n"), rows: status === "joining" ? buttonRows(controls) : [] };
}

export function entryPicker(league: League, card: string, teams: readonly Contender[]): Reply {
  return {
    content: "Which team will you enter?",
    rows: teamMenus(teams, (team) => pressOf(league, "join", card, team)),
  };
}

export function enteredReply({ name }: League, roster: Contender): Reply {
  return {
    content: `You are in ${bold(name)}, with ${bold(roster.name)} as it is now. To change your entry, press Join again before it begins.`,
  };
}

export function begunReply({ league, bouts }: Season): Reply {
  return {
    content: `🏅 ${bold(league.name)} begins: ${counted(bouts.length, "battle")}, each in a thread of its own. Nobody has more than ${LEAGUE_LIMITS.atOnce} at a time.`,
  };
}

/** The message that a battle's thread hangs from. */
export function boutNotice(league: League, bout: LeagueBout): Reply {
  const { scenario } = groundOf(league, bout);
  const pair = playersOf(league, bout).map(entrantText).join(" against ");
  return {
    content: `⚔️ ${plain(league.name)}, round ${bout.round}: ${pair}${scenario ? `, in ${plain(scenario.name)}` : ""}.`,
  };
}

export function crowningReply({ league, champions }: Season): Reply {
  const winners = champions.flatMap((place) => league.entrants[place] ?? []);
  if (winners.length === 0)
    return { content: `↩️ The title of ${bold(league.name)} is open again, since a result no longer stands.` };
  return {
    content: `🏆 ${listed(winners.map(entrantText), "and", LEAGUE_LIMITS.most)} ${winners.length > 1 ? "share the title of" : "wins"} ${bold(league.name)}!\n${subtext("It is on the team's record. `/league show` has the final table.")}`,
    pings: winners.flatMap(({ userId }) => userId ?? []),
  };
}

function markOf({ bouts }: Season, entrant: number, foe: number): Mark {
  const bout = bouts.find(({ sides }) => entrant !== foe && sides.includes(entrant) && sides.includes(foe));
  return bout?.state === "under way" ? "playing" : ((bout && outcomeFor(bout, entrant)) ?? null);
}

function awaitedLine(table: PublicTable): string {
  const awaited = table.seats.filter(({ waiting }) => waiting);
  const since = Math.min(...awaited.map(({ waiting }) => waiting?.since ?? Infinity));
  const names = listed(awaited.map(({ seat }) => displayNames(table)(seat)));
  return `⏳ <#${table.channelId}> ${awaited.length > 0 ? `waits for ${names}, asked ${timestamp(since)}` : "is paused"}.`;
}

/** `battles` are those under way. */
export async function seasonReply(season: Season, battles: readonly PublicTable[]): Promise<Reply> {
  const { league, bouts, left, champions } = season;
  if (league.fixtures.length === 0) return leagueCard(league);
  const table = leagueTable(left, bouts).flatMap((line) => {
    const entrant = league.entrants[line.entrant];
    return entrant ? { ...entrant, ...line } : [];
  });
  const lines = table.map(({ entrant, place, roster, points, won, drawn, lost, ...player }) => {
    const mark = champions.includes(entrant) ? " 🏆" : player.left ? " · left" : "";
    return `${place}\\. ${bold(clipped(roster.name, LONGEST_NAME))} (${player.userId ? playerOf(player) : "a former player"}) **${points}** · won ${won}, drawn ${drawn}, lost ${lost}${mark}`;
  });
  const toCome = bouts.filter(({ state }) => state === "waiting").length;
  const progress = isOver(season)
    ? [league.status === "ended" ? "It was ended early, with no winner." : "Every battle has been settled."]
    : [...battles.map(awaitedLine), ...(toCome > 0 ? [`${counted(toCome, "battle")} to come.`] : [])];
  const trouble = league.trouble
    ? [`⚠️ The league cannot go on for now, because ${plain(league.trouble)}. The bot keeps trying.`]
    : [];
  const rules = `A win is ${POINTS.won} points, and a draw ${POINTS.drawn}. Ties go to the results among those who are level, then to wins, then to the points of those beaten.`;
  const rows = table.map(({ entrant, roster, points }) => ({
    name: roster.name,
    points,
    marks: table.map((foe) => markOf(season, entrant, foe.entrant)),
  }));
  const bytes = Buffer.from(await crossTableJob.run({ title: league.name, rows }));
  return {
    panels: [
      { lines: [`### 🏅 ${plain(league.name)}`, ...lines, subtext(rules)], colour: COLOURS.story },
      { lines: [...progress, ...trouble], colour: COLOURS.turn },
    ],
    files: [{ name: "cross-table.png", bytes, alt: "Each team's result against each other team" }],
  };
}

export function leavingQuestion({ league }: Season): Reply {
  const what =
    league.status === "joining"
      ? "It has not begun, so you can join again until it does."
      : "Your results so far stand. You concede your battles under way, and forfeit the rest. You cannot come back, or win the title.";
  return {
    content: `Leave ${bold(league.name)}? ${what}`,
    rows: buttonRows([button(league, "Leave the league", "leave", "risky")]),
  };
}

export function endingQuestion({ league }: Season): Reply {
  const what =
    league.status === "joining"
      ? "No battle has been fought."
      : "Nobody wins it, and no more battles open. Those under way can be finished. Every result stays in the standings and on the teams' records.";
  return {
    content: `End ${bold(league.name)}? ${what} This cannot be undone.`,
    rows: buttonRows([button(league, "End the league", "end", "risky")]),
  };
}
