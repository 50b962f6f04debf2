import { concedesAtDeadline, seatsFor } from "../../records/seats.ts";
import type { Seat, SeenTable } from "../../records/table.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import { findModel, ownerOf } from "../../rules/state/lookup.ts";
import type { Question } from "../../rules/state/questions.ts";
import { namesOf } from "../../rules/text/names.ts";
import { awaited } from "../../rules/waits/awaited.ts";
import { timestamp } from "../message/markdown.ts";
import { nameList } from "../message/telling.ts";
import { wakeText } from "./plans.ts";

const OWED: Record<Question["kind"], string> = {
  difficulty: "a difficulty for",
  damage: "the damage to",
  join: "a decision on letting in",
  end: "a decision on ending the scene for",
  draw: "an answer to the offer of a draw, for",
  budget: "a decision on the extra points for",
  check: "a roll for",
  save: "a saving throw for",
  react: "a reaction for",
  first: "the choice of who goes first, for",
};

/** What the game wants of someone, in a few words: "your turn with Zoya". Empty if it wants nothing. */
export function owedText(table: SeenTable, seat: Seat, whose: "your" | "their" = "your"): string {
  const { game, ledger } = table;
  if (!seat.waiting) return "";
  const { keys } = seat.waiting;
  const theirs = awaited(game).filter(({ key, owner }) => keys.includes(key) && seatsFor(table, owner).includes(seat));
  const turn = `${whose} turn with`;
  const about = new Map<string, Set<string>>();
  for (const { owner, question } of theirs) {
    const what = question ? OWED[question.kind] : turn;
    const models = question
      ? [findModel(game, question.model)]
      : rulesOf(game)
          .up(game)
          .filter((model) => ownerOf(game, model) === owner);
    about.set(what, new Set([...(about.get(what) ?? []), ...namesOf(models)]));
  }
  const up = theirs.flatMap(({ owner, question }) => (question ? [] : owner));
  const woken = whose === "your" && wakeText(table, up);
  const parts = [...about].map(
    ([what, names]) =>
      `${what} ${nameList([...names], 3)}${woken && what === turn ? ` (your plans have stopped, as ${woken})` : ""}`,
  );
  if (keys.includes(`u${ledger.undo?.id}`)) parts.push(`${whose} consent to an undo`);
  if (keys.includes("pause")) parts.push(`${whose} consent to a pause`);
  if (keys.includes("story") && parts.length === 0) parts.push("the party's next move");
  return parts.slice(0, 3).join("; ") + (parts.length > 3 ? "; and more" : "");
}

/** What a deadline does, by the first letter of a wait's key. */
const LAPSES: Partial<Record<string, string>> = {
  t: "The turn ends",
  u: "The request lapses",
  p: "The request lapses",
};

export function deadlineText(table: SeenTable, seat: Seat): string {
  const { waiting } = seat;
  if (!waiting?.deadlineAt) return "";
  if (concedesAtDeadline(table, seat)) return ` Silence concedes the battle ${timestamp(waiting.deadlineAt)}.`;
  if (table.game.selfRun && /^[tq]/.test(waiting.keys[0] ?? ""))
    return ` Play goes on without you ${timestamp(waiting.deadlineAt)}.`;
  const lapse = LAPSES[waiting.keys[0]?.charAt(0) ?? ""] ?? "The bot answers for you";
  return ` ${lapse} ${timestamp(waiting.deadlineAt)}.`;
}
