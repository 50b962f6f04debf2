import { seatOf, seatsFor } from "../../records/seats.ts";
import type { SeenTable } from "../../records/table.ts";
import { whoOwes } from "../../rules/play/waiting.ts";
import type { Question } from "../../rules/state/questions.ts";
import { refuse } from "../../rules/text/refusal.ts";
import type { Control } from "../message/controls.ts";
import { buttonOf } from "../message/controls.ts";
import { counted, subtext } from "../message/markdown.ts";
import type { Listing } from "../message/paging.ts";
import { pageOf } from "../message/paging.ts";
import type { Press } from "../message/presses.ts";
import type { Block, Reply } from "../message/reply.ts";
import { questionLine, questionPassage } from "./questions.ts";

/** So many people have a line of their own on a card, which holds 40 components in all. */
const MOST_PEOPLE = 5;

/** The open questions by who must answer. Co-GMs share theirs, under the first one's seat. */
function bySeat(table: SeenTable): Map<number, Question[]> {
  const asked = new Map<number, Question[]>();
  // What holds the turn comes first.
  for (const question of table.game.questions.toSorted((a, b) => Number(b.holdsTurn) - Number(a.holdsTurn))) {
    const seat = seatsFor(table, whoOwes(table.game, question))[0]?.seat ?? 0;
    asked.set(seat, [...(asked.get(seat) ?? []), question]);
  }
  return asked;
}

function listing(name: string, about = ""): Press {
  return { kind: "page", listing: name, page: 0, about };
}

export function answerButton(seat: number | null): Control {
  return { label: "Answer…", style: "main", press: listing("asked", String(seat ?? "")) };
}

/** A line for each person who is asked something, with the button that opens their choices. */
export function askedBlocks(table: SeenTable): Block[] {
  const people = [...bySeat(table)];
  const blocks = people.slice(0, MOST_PEOPLE).map(([seat, [first, ...rest]]) => ({
    lines: first ? [`${questionLine(table, first)}${rest.length > 0 ? ` And ${rest.length} more.` : ""}`] : [],
    beside: buttonOf(answerButton(seat)),
  }));
  if (people.length <= MOST_PEOPLE) return blocks;
  const lines = [subtext(`And ${counted(people.length - MOST_PEOPLE, "more person", "more people")}.`)];
  return [...blocks, { lines, beside: buttonOf({ label: "All open questions", press: listing("questions") }) }];
}

function ownQuestions(table: SeenTable, userId: string): Question[] {
  const { game } = table;
  return game.questions.filter((question) =>
    seatsFor(table, whoOwes(game, question)).some((seat) => seat.userId === userId),
  );
}

function listingOf(table: SeenTable, questions: readonly Question[]): Listing {
  const passages = questions.map((question) => questionPassage(table, question, questions.length > 1));
  return { title: "Your choices", passages };
}

/** The reader's own questions, whichever line's button they pressed. A GM, who may answer for anyone, gets that line's. */
export function askedListing(table: SeenTable, userId: string, seat: number): Listing {
  const theirs = seatOf(table, userId)?.role === "gm" ? bySeat(table).get(seat) : undefined;
  const questions = theirs ?? ownQuestions(table, userId);
  if (questions.length === 0) refuse("No question waits for you. /turn shows what is open now.");
  return listingOf(table, questions);
}

/** What a private panel turns into once its move is on the card: whatever its reader is still asked, if anything. */
export function afterAnswering(table: SeenTable, userId: string): Reply | null {
  const questions = table.status === "playing" ? ownQuestions(table, userId) : [];
  if (questions.length === 0) return null;
  return pageOf(listingOf(table, questions), { listing: "asked", page: 0, about: "" });
}
