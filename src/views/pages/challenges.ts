import type { BattleChallenge, Contender, Odds, Terms } from "../../records/challenge.ts";
import { lapsesAt } from "../../records/challenge.ts";
import type { TableEvent } from "../../records/journal.ts";
import { hasTeam, seatOf } from "../../records/seats.ts";
import type { PublicTable, SeenTable } from "../../records/table.ts";
import { CHALLENGE_RULES } from "../../rules/adventures/challenge-setup.ts";
import { USUAL_LIMIT } from "../../rules/adventures/opening.ts";
import { COLLECTOR, gameOf } from "../../rules/collections/collection.ts";
import { favouriteOf, rosterRating } from "../../rules/collections/fairness.ts";
import { wilsonInterval } from "../../rules/odds/distribution.ts";
import { rosterOf } from "../../rules/play/roster/teams.ts";
import { seenBy } from "../../rules/referee/seen.ts";
import type { Roster } from "../../rules/roster-files/roster.ts";
import type { Named } from "../../rules/text/names.ts";
import { namesOf } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import type { Pairing } from "../../table/club/challenge-battle.ts";
import { fingerprintOf } from "../../table/club/challenges.ts";
import { viewOf } from "../games/registry.ts";
import { sideMark } from "../map/sides.ts";
import type { Control } from "../message/controls.ts";
import { buttonRows, MOST_ROWS, menuRows } from "../message/controls.ts";
import { bold, counted, displayNames, plain, subtext, timestamp } from "../message/markdown.ts";
import type { Listing } from "../message/paging.ts";
import type { Reply, Row } from "../message/reply.ts";
import { COLOURS } from "../message/reply.ts";
import { nameList } from "../message/telling.ts";

function teamLine(roster: Roster<unknown> & Named, side: number): string {
  return `${sideMark(side)} ${bold(roster.name)}, rated ${rosterRating(roster)}: ${nameList(namesOf(roster.members), 8)}`;
}

function answerButton(id: string, label: string, answer: string, card = ""): Control {
  return { label, press: { kind: "challenge", id, answer, card, team: "", odds: "" } };
}

function sheetsButton(id: string): Control {
  return { label: "Sheets", press: { kind: "page", listing: "contenders", page: 0, about: id } };
}

export function groundLines({ field, scenario, cap }: Pick<Terms, "field" | "scenario" | "cap">): string[] {
  return [
    `🗺️ SuperSystem, ${field ? `on ${plain(field.name)}` : "with no map"}${scenario ? "" : `, for ${USUAL_LIMIT} rounds at most`}.${cap ? ` Teams may be rated up to ${cap}.` : ""}`,
    ...(scenario ? [`🎯 ${bold(scenario.name)}. ${plain(scenario.about)}, within ${scenario.rounds} rounds.`] : []),
  ];
}

/** The card of an open challenge, for whichever of the two it waits for. */
function cardOf(challenge: BattleChallenge): Reply {
  const { id, terms, answer } = challenge;
  const teams = [terms.roster, ...(answer ? [answer.roster] : [])];
  const lines = [
    ...teams.map(teamLine),
    ...groundLines(terms),
    ...(answer ? oddsLines([terms.roster, answer.roster], answer.odds) : []),
    subtext(
      `It lapses ${timestamp(lapsesAt(challenge))}. Either of you can decline. The result counts in the standings.`,
    ),
  ];
  return {
    panels: [{ lines, colour: COLOURS.turn }],
    rows: buttonRows([
      { ...(answer ? answerButton(id, "Fight", "fight") : answerButton(id, "Pick a team…", "pick")), style: "good" },
      sheetsButton(id),
      answerButton(id, "Decline", "decline"),
      ...(answer ? [] : [answerButton(id, "Never challenge me", "never")]),
    ]),
  };
}

export function challengeCard(challenge: BattleChallenge, amended: boolean): Reply {
  const { challenger, opponent } = challenge;
  return {
    ...cardOf(challenge),
    content: `⚔️ <@${challenger}> challenges <@${opponent}>${amended ? ", in place of their last challenge" : ""}.`,
    pings: amended ? [] : [opponent],
  };
}

/** In place of a card whose buttons cannot be read. */
export function repostedCard(challenge: BattleChallenge): Reply {
  const { challenger, opponent } = challenge;
  return {
    ...cardOf(challenge),
    content: `⚔️ <@${challenger}> has challenged <@${opponent}>. The earlier card's buttons are too old to work, so use these.`,
  };
}

export function linkTo({ guildId, channelId }: Pick<SeenTable, "guildId" | "channelId">): string {
  return `https://discord.com/channels/${guildId ?? "@me"}/${channelId}`;
}

/** For someone who challenges their own challenger. */
export function crossedCard(challenge: BattleChallenge): Reply {
  const { challenger, opponent } = challenge;
  return {
    ...cardOf(challenge),
    content: `⚔️ <@${challenger}> has already challenged <@${opponent}>, so here is their challenge. To fight on other terms, decline it first.`,
  };
}

/** The same, where the card is in another channel, and stays there. */
export function crossedElsewhere({ id, challenger }: BattleChallenge, place: Parameters<typeof linkTo>[0]): Reply {
  return {
    content: `<@${challenger}> has already challenged you, in ${linkTo(place)}. Answer that challenge first.`,
    rows: buttonRows([answerButton(id, "Decline", "decline")]),
  };
}

/** The sheets that a challenge has shown so far, with the team that is being asked about first. */
export function contendersListing({ terms, answer }: BattleChallenge): Listing {
  const teams = [terms.roster, ...(answer ? [answer.roster] : [])].map((roster, side) => {
    const game = seenBy(
      gameOf(CHALLENGE_RULES, [{ id: 0, rules: CHALLENGE_RULES, favourite: null, roster }]),
      COLLECTOR,
    );
    const view = viewOf(game);
    const sheets = game.models.map((model) => ({
      lines: [`${bold(model.name)} ${view.vitals(game, model)}`, ...view.sheet(game, model)],
    }));
    return [{ lines: [`${sideMark(side)} ${bold(roster.name)}`] }, ...sheets];
  });
  return { title: "The sheets", passages: teams.toReversed().flat() };
}

const TEAMS_A_MENU = 25;

/** Menus of someone's teams, each of which is one `press`. */
export function teamMenus(teams: readonly Contender[], press: (team: string) => Control["press"]): Row[] {
  const controls = teams.map(
    (team): Control => ({
      label: team.name,
      detail: `Rated ${rosterRating(team)}: ${listed(namesOf(team.members))}`,
      press: press(fingerprintOf(team)),
    }),
  );
  return Array.from({ length: MOST_ROWS }, (_, row) =>
    menuRows(`team${row}`, row === 0 ? "Your team…" : "More teams…", controls.slice(row * TEAMS_A_MENU)),
  ).flat();
}

/** `card` is the message that the thread will hang from. */
export function teamPicker({ id }: BattleChallenge, card: string, teams: readonly Contender[]): Reply {
  return {
    content: "Which team will you field? You will see the odds before you accept.",
    rows: teamMenus(teams, (team) => ({ kind: "challenge", id, answer: "pick", card, team, odds: "" })),
  };
}

export function challengerPicker(opponentId: string, teams: readonly Contender[]): Reply {
  return {
    content: `Which team will you field against <@${opponentId}>?`,
    rows: teamMenus(teams, (team) => ({ kind: "challenge", id: opponentId, answer: "make", card: "", team, odds: "" })),
  };
}

function oddsLines(teams: readonly [Contender, Contender], odds: Odds | null | undefined): string[] {
  const [first, second] = teams;
  const favourite = favouriteOf([rosterRating(first), rosterRating(second)], odds);
  const warning =
    favourite === null ? [] : [`⚠️ **This is lopsided:** ${plain(teams[favourite].name)} is much the stronger.`];
  if (!odds) return [...warning, subtext("No odds: the teams are too large to simulate, or the bot is busy.")];
  const { low, high } = wilsonInterval(odds.won, odds.battles);
  const share = (battles: number): number => Math.round((100 * battles) / odds.battles);
  // Rounded as a running total, so that the shares add up to 100.
  const [won, decided] = [share(odds.won), share(odds.won + odds.lost)];
  return [
    `📊 Chance to win: ${bold(first.name)} ${won}%, ${bold(second.name)} ${decided - won}%${decided < 100 ? `, a draw ${100 - decided}%` : ""}`,
    ...warning,
    subtext(
      `From ${odds.battles} simulated battles, give or take ${counted(Math.round(50 * (high - low)), "point")}. The bot played both teams.`,
    ),
  ];
}

/** For the opponent alone, so that nobody learns of their team until they accept. */
export function pairingPreview(
  { id, terms }: BattleChallenge,
  card: string,
  roster: Contender,
  odds: Odds | null,
): Reply {
  const teams = [terms.roster, roster] as const;
  const shown = { team: fingerprintOf(roster), odds: odds ? [odds.battles, odds.won, odds.lost].join("-") : "" };
  const lines = [...teams.map(teamLine), ...groundLines(terms), ...oddsLines(teams, odds)];
  return {
    panels: [{ lines: [...lines, subtext("If you accept, your opponent sees your sheets.")], colour: COLOURS.turn }],
    rows: buttonRows([
      { label: "Accept", style: "good", press: { kind: "challenge", id, answer: "accept", card, ...shown } },
      sheetsButton(id),
      answerButton(id, "Decline", "decline", card),
    ]),
  };
}

export function acceptedCard(pairing: Pairing): Reply {
  const { challenge, table, begun } = pairing;
  const { challenger, opponent, answer } = challenge;
  if (!begun)
    return {
      ...cardOf(challenge),
      content: `⚔️ <@${opponent}> accepts with ${bold(answer?.roster.name ?? "")}. <@${challenger}>: will you fight that team?`,
      pings: [challenger],
    };
  const [agreeing, other] = answer ? [challenger, opponent] : [opponent, challenger];
  const teams = table.game.teams.map((team, side) => teamLine(rosterOf(table.game, team), side));
  return {
    content: `⚔️ <@${agreeing}> agrees to fight <@${other}>. The battle is in <#${table.channelId}>.`,
    // Whoever is up is pinged in the thread.
    pings: seatOf(table, other)?.waiting ? [] : [other],
    panels: [{ lines: teams, colour: COLOURS.good }],
  };
}

export function calledOffReply({ id, state, challenger, opponent }: BattleChallenge): Reply {
  return {
    content:
      state === "declined"
        ? `<@${opponent}> declines the challenge of <@${challenger}>.`
        : `<@${challenger}> withdraws their challenge to <@${opponent}>.`,
    // The card has lost its buttons, and withdrawing must not be a way to pester.
    rows: buttonRows([answerButton(id, "Never challenge me", "never")]),
  };
}

/** For the channel in which the challenge was made, or its players' own. With no ending among the events, one has been undone. */
export function resultReply(table: PublicTable, events: readonly TableEvent[]): Reply {
  const ending = events.find((event) => event.kind === "scene-ended");
  const place = `<#${table.channelId}>`;
  if (!ending) return { content: `↩️ The result in ${place} has been undone, and the battle goes on.` };
  const [first, second] = ending.teams
    .toSorted((a, b) => Number(b.side === ending.winner) - Number(a.side === ending.winner))
    .map(({ name, owner }) => `${bold(name)} (${displayNames(table)(owner)})`);
  const result = ending.winner === null ? `🤝 ${first} draws with ${second}` : `🏆 ${first} beats ${second}`;
  if (table.ledger.challenge?.judged) {
    const pings = table.seats.flatMap((seat) => (seat.userId && hasTeam(table, seat) ? seat.userId : []));
    return {
      content: `${pings.map((id) => `<@${id}>`).join(" ")}: the thread of your battle was deleted in round ${ending.rounds}, so it is judged as it stood, by points and then by Vitality left.\n${result}.`,
      pings,
    };
  }
  return {
    content: `${result} in round ${ending.rounds} of ${place}.\n${subtext(`\`${table.ledger.challenge?.league ? "/league show" : "/team standings"}\` shows the table.`)}`,
  };
}
