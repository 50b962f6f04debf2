import { ButtonStyle, ComponentType } from "discord-api-types/v10";
import { type BattleChallenge, lapsesAt } from "../../records/challenge.ts";
import { gms, INDEFINITELY, isAway, seatOf, seatsFor } from "../../records/seats.ts";
import type { Seat, SeenTable } from "../../records/table.ts";
import { whoOwes } from "../../rules/play/waiting.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import type { Question } from "../../rules/state/questions.ts";
import { settingsIn } from "../../rules/state/settings.ts";
import { listed } from "../../rules/text/refusal.ts";
import { admitsGm, callForGm } from "../../table/core/without-gm.ts";
import type { Missed } from "../../table/play/history.ts";
import type { Control } from "../message/controls.ts";
import { buttonRows } from "../message/controls.ts";
import { bold, clipped, displayNames, emojiByName, plain, subtext, timestamp } from "../message/markdown.ts";
import type { Passage } from "../message/paging.ts";
import { type Listing, passagesOf } from "../message/paging.ts";
import { longSpeeches, recapLines } from "../story/recap.ts";
import { deadlineText, owedText } from "../turn/owed.ts";
import { hardnessText, questionPassage } from "../turn/questions.ts";
import { secretLines } from "../turn/secrets.ts";
import { linkTo } from "./challenges.ts";
import { teamPassages } from "./teams.ts";

function waitText(table: SeenTable, seat: Seat, whose?: "their"): string {
  return `${owedText(table, seat, whose)}, asked ${timestamp(seat.waiting?.since ?? 0)}.${deadlineText(table, seat)}`;
}

export function statusListing(table: SeenTable, now: number): Listing {
  const { game, seats, status } = table;
  const { field, scene, standing: difficulty } = game;
  const who = displayNames(table);
  const state =
    status !== "playing"
      ? `The game ${status === "paused" ? "is paused" : "has ended"}`
      : scene
        ? `${bold(scene.name)}, ${scene.free ? "without turns" : `round ${scene.round}`}`
        : "Free play, between scenes";
  const lines = [
    `${rulesOf(game).title} · GM: ${listed(gms(table).map(({ seat }) => who(seat))) || (admitsGm(table) ? "nobody (`/game gm` appoints one)" : "none")}`,
    `${state} · ${field ? `${plain(field.name)}, ${field.width}×${field.height}` : "no map"}`,
    ...(difficulty === null ? [] : [`Standing difficulty: ${hardnessText(difficulty)}`]),
    ...secretLines(game),
    ...seats.filter(({ waiting }) => waiting).map((seat) => `⏳ ${who(seat.seat)}: ${waitText(table, seat, "their")}`),
    ...seats
      .filter((seat) => isAway(seat, now))
      .map(
        ({ seat, awayUntil }) =>
          `💤 ${who(seat)} is away${awayUntil && awayUntil !== INDEFINITELY ? ` until ${timestamp(awayUntil, "f")}` : ""}.`,
      ),
    "",
  ];
  return { title: plain(table.name), passages: [...passagesOf(lines), ...teamPassages(table)] };
}

export function settingsListing(table: SeenTable): Listing {
  const { game } = table;
  const settings = settingsIn(rulesOf(game).settings).map(({ name, about, allows }) => ({
    lines: [`\`${name}\` is **${game.settings[name]}**`, subtext(`${about}: ${allows}.`)],
  }));
  return {
    title: "Settings",
    passages: [
      ...settings,
      {
        lines: [
          admitsGm(table) ? "The GM changes one with `/game settings setting value`." : "They cannot be changed here.",
        ],
      },
    ],
  };
}

/** Open questions with their buttons: the reader's own first. */
export function questionsListing(table: SeenTable, userId: string, title: string, open: readonly Question[]): Listing {
  const { game } = table;
  const seat = seatOf(table, userId);
  const own = (question: Question): number =>
    Number(seatsFor(table, whoOwes(game, question)).some((other) => other === seat));
  const questions = open.toSorted((a, b) => own(b) - own(a));
  const passages = questions.map((question) => questionPassage(table, question, questions.length > 1));
  return { title, passages: passages.length > 0 ? passages : passagesOf(["There are none."]) };
}

function debtText(table: SeenTable, seat: Seat | undefined): string {
  if (seat?.waiting) return `**You owe** ${waitText(table, seat)} `;
  const others = table.seats.filter(({ waiting }) => waiting).map((other) => displayNames(table)(other.seat));
  const state = {
    playing: others.length > 0 ? ` The game waits for ${listed(others)}.` : "",
    paused: " The game is paused: `/game resume` carries on.",
    ended: " The game has ended.",
  };
  return `**You owe nothing.**${state[table.status]}`;
}

export function recapListing(table: SeenTable, userId: string, missed: Missed, notes: readonly Passage[]): Listing {
  const seat = seatOf(table, userId);
  const toTurn: Control = {
    label: seat?.waiting ? "Play now" : "Show the turn",
    style: "main",
    press: { kind: "turn", gameId: table.id },
  };
  const inFull: Control = { label: "Read in full", press: { kind: "page", listing: "speeches", page: 0, about: "" } };
  const call = table.status !== "ended" && callForGm(table);
  const live = table.status === "playing" && (table.game.scene || table.game.questions.length > 0);
  return {
    title: "Since you last acted",
    passages: [
      {
        lines: [debtText(table, seat)],
        rows: buttonRows([...(live ? [toTurn] : []), ...(longSpeeches(missed).length > 0 ? [inFull] : [])]),
      },
      ...notes,
      ...passagesOf([...(call ? [call] : []), "", ...recapLines(missed, displayNames(table), notes.length > 0)]),
    ],
  };
}

/** Something that waits for its reader. */
interface Wait {
  since: number;
  /** Of its button, which goes to `url`. */
  label: string;
  url: string | null;
  heading: string;
  owed: string;
}

/** The buttons stand apart from the lines, so namesakes are numbered in both. */
function waitPassage(wait: Wait, all: readonly Wait[]): Passage {
  const { url, heading, owed } = wait;
  const namesakes = all.filter(({ label }) => label === wait.label);
  const number = namesakes.length > 1 ? ` (${namesakes.indexOf(wait) + 1})` : "";
  const label = clipped(emojiByName(wait.label), 80 - number.length) + number;
  const link = url && ({ type: ComponentType.Button, style: ButtonStyle.Link, label, url } as const);
  return {
    lines: [`${heading}${number}${url ? ` in ${url}` : ""}`, owed],
    rows: link ? [{ type: ComponentType.ActionRow, components: [link] }] : [],
  };
}

export function inboxListing(
  tables: readonly SeenTable[],
  challenges: readonly BattleChallenge[],
  userId: string,
): Listing {
  const games = tables.flatMap((table): Wait[] => {
    const seat = seatOf(table, userId);
    if (!seat?.waiting) return [];
    const { since } = seat.waiting;
    return [
      {
        since,
        label: `Play ${table.name}`,
        url: linkTo(table),
        heading: bold(table.name),
        owed: waitText(table, seat),
      },
    ];
  });
  const invitations = challenges.map((challenge): Wait => {
    const { at, place, terms, answer } = challenge;
    const { name } = answer?.roster ?? terms.roster;
    const since = answer?.at ?? at;
    return {
      since,
      label: `Answer ${name}`,
      url: place && linkTo(place),
      heading: `${answer ? "Your challenge, accepted by" : "A challenge from"} ${bold(name)}`,
      owed: `**${answer ? "Fight" : "Pick a team…"}** or **Decline** on its card, posted ${timestamp(since)}. It lapses ${timestamp(lapsesAt(challenge))}.`,
    };
  });
  const waits = [...games, ...invitations].sort((a, b) => a.since - b.since);
  const passages = waits.map((wait) => waitPassage(wait, waits));
  return {
    title: "Games that wait for you",
    passages: passages.length > 0 ? passages : passagesOf(["None. You are all caught up."]),
  };
}
