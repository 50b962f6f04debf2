import type { BattleChallenge, Contender } from "../../records/challenge.ts";
import { daysAfter, LAPSE_DAYS } from "../../records/challenge.ts";
import type { TableEvent } from "../../records/journal.ts";
import type { SeenTable } from "../../records/table.ts";
import { wilsonInterval } from "../../rules/odds/distribution.ts";
import { membersOf } from "../../rules/state/lookup.ts";
import type { Named } from "../../rules/text/names.ts";
import { namesOf } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import type { Battle } from "../../table/actions/challenge-battle.ts";
import { sideMark } from "../map/sides.ts";
import type { Control } from "../message/controls.ts";
import { buttonRows, MOST_ROWS, menuRows } from "../message/controls.ts";
import { bold, displayNames, plain, subtext, timestamp } from "../message/markdown.ts";
import type { Reply } from "../message/reply.ts";
import { COLOURS } from "../message/reply.ts";
import { nameList } from "../message/telling.ts";

function teamLine(name: string, members: readonly Named[], side: number): string {
  return `${sideMark(side)} ${bold(name)}: ${nameList(namesOf(members), 8)}`;
}

export function challengeCard({ id, at, challenger, opponent, terms }: BattleChallenge, amended: boolean): Reply {
  const { roster, field, scenario } = terms;
  const lines = [
    teamLine(roster.name, roster.members, 0),
    `SuperSystem, ${field ? `on ${plain(field.name)}` : "with no map"}.`,
    ...(scenario ? [`🎯 ${bold(scenario.name)}. ${plain(scenario.about)}, within ${scenario.rounds} rounds.`] : []),
    subtext(
      `It lapses ${timestamp(daysAfter(at, LAPSE_DAYS))}. Either of you can decline. The result counts in the standings.`,
    ),
  ];
  return {
    content: `⚔️ <@${challenger}> challenges <@${opponent}>${amended ? ", in place of their last challenge" : ""}.`,
    pings: amended ? [] : [opponent],
    panels: [{ lines, colour: COLOURS.turn }],
    rows: buttonRows([
      { label: "Accept", style: "good", press: { kind: "challenge", id, answer: "accept", card: "", team: "" } },
      { label: "Decline", press: { kind: "challenge", id, answer: "decline", card: "", team: "" } },
      { label: "Never challenge me", press: { kind: "challenge", id, answer: "never", card: "", team: "" } },
    ]),
  };
}

const TEAMS_A_MENU = 25;

/** `card` is the message that the thread will hang from. */
export function teamPicker({ id }: BattleChallenge, card: string, teams: readonly Contender[]): Reply {
  const controls = teams.map(
    ({ name, members }): Control => ({
      label: name,
      detail: listed(namesOf(members)),
      press: { kind: "challenge", id, answer: "accept", card, team: name },
    }),
  );
  const rows = Array.from({ length: MOST_ROWS }, (_, row) =>
    menuRows(`team${row}`, row === 0 ? "Your team…" : "More teams…", controls.slice(row * TEAMS_A_MENU)),
  );
  return {
    private: true,
    content: "Which team will you field? The battle begins as soon as you choose.",
    rows: rows.flat(),
  };
}

function oddsLines({ table, odds }: Battle): string[] {
  if (!odds)
    return [subtext("No odds: the teams are too large to simulate, or the bot is busy. `/odds battle` says which.")];
  const [first = "", second = ""] = namesOf(table.game.teams);
  const { low, high } = wilsonInterval(odds.won, odds.battles);
  const share = (wins: number): string => `${Math.round((100 * wins) / odds.battles)}%`;
  return [
    `📊 ${bold(first)} ${share(odds.won)}, ${bold(second)} ${share(odds.lost)}`,
    subtext(
      `Wins in ${odds.battles} simulated battles, give or take ${Math.round(50 * (high - low))} points. The bot played both teams.`,
    ),
  ];
}

export function acceptedCard(battle: Battle): Reply {
  const { challenge, table } = battle;
  const teams = table.game.teams.map((team, side) => teamLine(team.name, membersOf(table.game, team), side));
  return {
    content: `⚔️ <@${challenge.opponent}> accepts the challenge of <@${challenge.challenger}>. The battle is in <#${table.channelId}>.`,
    pings: [challenge.challenger],
    panels: [{ lines: [...teams, ...oddsLines(battle)], colour: COLOURS.good }],
  };
}

export function calledOffReply({ state, challenger, opponent }: BattleChallenge): Reply {
  return {
    content:
      state === "declined"
        ? `<@${opponent}> declines the challenge of <@${challenger}>.`
        : `<@${challenger}> withdraws their challenge to <@${opponent}>.`,
  };
}

/** For the channel in which the challenge was made. With no ending among the events, one has been undone. */
export function resultReply(table: SeenTable, events: readonly TableEvent[]): Reply {
  const ending = events.find((event) => event.kind === "scene-ended");
  const place = `<#${table.channelId}>`;
  if (!ending) return { content: `↩️ The result in ${place} has been undone, and the battle goes on.` };
  const [first, second] = (ending.teams ?? [])
    .toSorted((a, b) => Number(b.side === ending.winner) - Number(a.side === ending.winner))
    .map(({ name, owner }) => `${bold(name)} (${displayNames(table)(owner)})`);
  const result = ending.winner === null ? `🤝 ${first} draws with ${second}` : `🏆 ${first} beats ${second}`;
  return {
    content: `${result} in round ${ending.rounds} of ${place}.\n${subtext("`/team standings` shows the table.")}`,
  };
}
