import type { Expectation } from "../../records/table.ts";
import type { Cell } from "../../rules/battlefield/cells.ts";
import { cellName, readCell } from "../../rules/battlefield/cells.ts";
import type { Ref } from "../../rules/state/intents.ts";
import { startOf } from "../../rules/text/limits.ts";

/** The moves that fit on a button. */
export type Shortcut =
  | { kind: "activate"; character: Ref }
  | { kind: "done"; character?: Ref }
  | { kind: "move"; character: Ref; to: Ref }
  | {
      kind: "attack";
      character: Ref;
      target: Ref;
      with?: string;
      approach?: boolean;
      luck?: boolean;
      endTurn?: boolean;
    }
  | { kind: "handle"; character: Ref; thing: Ref; to?: Ref }
  | { kind: "answer"; question: number; choice: string }
  | { kind: "pass" }
  | { kind: "end-scene" };

const LONGEST_ID = 100;

const FORMS = ["move", "attack", "act"] as const;
export type FormKind = (typeof FORMS)[number];

/**
 * What a button, a menu's option or a form means. It is all in the id, so that it outlives any restart.
 */
export type Press =
  | { kind: "do"; expected: Expectation; shortcut: Shortcut }
  /** With no map, first takes every unstated range from the movers to `target` to be the usual one. */
  | { kind: "assuming"; expected: Expectation; target: number; shortcut: Shortcut }
  /** `retry` opens the form with what its refusal shows. */
  | { kind: "form" | "retry"; expected: Expectation; form: FormKind; model: number }
  /** Opens a map to choose a cell from, with a mark `at` one. A plan with no `model` is for all of the presser's own. */
  | { kind: "cells"; expected: Expectation; purpose: "move" | "plan"; model: number | null; at: Cell | null }
  /** A GM has been asked, and does mean to press this for an opponent. */
  | { kind: "sure"; press: Press }
  /** Gives a plan to one model or to all of the presser's own; or with no `order`, shows them. It works in turn or out. */
  | { kind: "plan"; gameId: string; scenes: number; model: number | null; order: string }
  /** Opens the private panel of the turn as it now stands, at this model if it is up. */
  | { kind: "more"; gameId: string; model: number | null }
  /** Spends a unit's points on one target. */
  | { kind: "all-out"; expected: Expectation; model: number; target: number }
  | { kind: "undo"; gameId: string; id: number; agrees: boolean }
  | { kind: "pause"; gameId: string; agrees: boolean }
  | { kind: "snooze" | "delete" | "win" | "rematch" | "turn"; gameId: string }
  /** Draws the battle that ended in this entry of the journal. */
  | { kind: "replay"; gameId: string; entry: number }
  /** Answers a challenge. A choice of `team` is made on another message, so it names the challenge's `card`. */
  | { kind: "challenge"; id: string; answer: string; card: string; team: string }
  /** Erases whoever presses it. */
  | { kind: "erase" }
  | { kind: "page"; listing: string; page: number; about: string }
  /** Copies one of its presser's teams, renaming whoever needs it. */
  | { kind: "copy"; gameId: string; from: string; as: string }
  /** The form for a sheet in its presser's collection. `name` is the character being edited, or the team that a new one joins. */
  | { kind: "own-sheet"; editing: boolean; rank: string; name: string }
  /** A sheet's form: for the model being edited, or else for a new one with these options. */
  | { kind: "sheet"; gameId: string; model: number | null; rank: string; userId: string; team: string };

function expectedParts({ gameId, revision, question }: Expectation): string[] {
  return [gameId, question === undefined ? `r${revision}` : `q${question}`];
}

function refText(ref: Ref | undefined): string {
  return typeof ref === "number" ? `#${ref}` : (ref ?? "");
}

function shortcutParts(shortcut: Shortcut): string[] {
  switch (shortcut.kind) {
    case "activate":
    case "done":
      return [refText(shortcut.character)];
    case "move":
      return [refText(shortcut.character), refText(shortcut.to)];
    case "attack":
      return [
        refText(shortcut.character),
        refText(shortcut.target),
        `${shortcut.approach ? "a" : ""}${shortcut.luck ? "l" : ""}${shortcut.endTurn ? "e" : ""}`,
        shortcut.with ?? "",
      ];
    case "handle":
      return [shortcut.character, shortcut.thing, shortcut.to].map(refText);
    case "answer":
      return [shortcut.choice];
    case "pass":
    case "end-scene":
      return [];
  }
}

function partsOf(press: Press): (string | number)[] {
  switch (press.kind) {
    case "do":
      return [...expectedParts(press.expected), press.shortcut.kind, ...shortcutParts(press.shortcut)];
    case "assuming":
      return [...expectedParts(press.expected), press.target, press.shortcut.kind, ...shortcutParts(press.shortcut)];
    case "cells":
      return [...expectedParts(press.expected), press.purpose, press.model ?? "", press.at ? cellName(press.at) : ""];
    case "sure":
      return [writePress(press.press)];
    case "form":
    case "retry":
      return [...expectedParts(press.expected), press.form, press.model];
    case "plan":
      return [press.gameId, `${press.model ?? ""}@${press.scenes}`, press.order];
    case "more":
      return [press.gameId, press.model ?? ""];
    case "all-out":
      return [...expectedParts(press.expected), press.model, press.target];
    case "undo":
      return [press.gameId, press.id, press.agrees ? "yes" : "no"];
    case "pause":
      return [press.gameId, press.agrees ? "yes" : "no"];
    case "replay":
      return [press.gameId, press.entry];
    case "challenge":
      return [press.id, press.answer, press.card, press.team];
    case "erase":
      return [];
    case "page":
      return [press.listing, press.page, press.about];
    case "copy":
      return [press.gameId, press.from, press.as];
    case "own-sheet":
      return [press.editing ? "edit" : "new", press.rank, press.name];
    case "sheet":
      return [press.gameId, press.model ?? "", press.rank, press.userId, press.team];
    case "snooze":
    case "delete":
    case "win":
    case "rematch":
    case "turn":
      return [press.gameId];
  }
}

/** Only the last part of an id may hold a user's text, and so a colon. A name too long for it is found by its start. */
export function writePress(press: Press): string {
  return startOf([press.kind, ...partsOf(press)].join(":"), LONGEST_ID);
}

function readRef(text: string): Ref {
  return /^#\d+$/.test(text) ? Number(text.slice(1)) : text;
}

function readShortcut(expected: Expectation, [kind, ...parts]: string[]): Shortcut | null {
  const [first = "", second = "", flags = ""] = parts;
  const from = (index: number): string => parts.slice(index).join(":");
  const character = readRef(first);
  switch (kind) {
    case "activate":
    case "done":
      return { kind, character };
    case "move":
      return { kind, character, to: readRef(from(1)) };
    case "attack":
      return {
        kind,
        character,
        target: readRef(second),
        with: from(3),
        approach: flags.includes("a"),
        ...(flags.includes("l") && { luck: true }),
        ...(flags.includes("e") && { endTurn: true }),
      };
    case "handle":
      return { kind, character, thing: readRef(second), ...(from(2) && { to: readRef(from(2)) }) };
    case "answer":
      return { kind, question: expected.question ?? 0, choice: from(0) };
    case "pass":
    case "end-scene":
      return { kind };
    default:
      return null;
  }
}

/** Null for an id that this version never wrote. */
export function readPress(id: string): Press | null {
  const [kind, gameId = "", second = "", ...rest] = id.split(":");
  const count = Number(second.slice(1));
  const expected = second.startsWith("q") ? { gameId, question: count } : { gameId, revision: count };
  switch (kind) {
    case "do": {
      const shortcut = readShortcut(expected, rest);
      return shortcut && { kind, expected, shortcut };
    }
    case "assuming": {
      const shortcut = readShortcut(expected, rest.slice(1));
      return shortcut && { kind, expected, target: Number(rest[0]), shortcut };
    }
    case "cells":
      return {
        kind,
        expected,
        purpose: rest[0] === "plan" ? "plan" : "move",
        model: Number(rest[1]) || null,
        at: readCell(rest[2] ?? ""),
      };
    case "sure": {
      const press = readPress(id.slice("sure:".length));
      return press && { kind, press };
    }
    case "form":
    case "retry": {
      const form = FORMS.find((known) => known === rest[0]);
      return form ? { kind, expected, form, model: Number(rest[1]) } : null;
    }
    case "plan": {
      const [model, scenes] = second.split("@").map(Number);
      return { kind, gameId, scenes: scenes || 0, model: model || null, order: rest.join(":") };
    }
    case "more":
      return { kind, gameId, model: Number(second) || null };
    case "all-out":
      return { kind, expected, model: Number(rest[0]), target: Number(rest[1]) };
    case "undo":
      return { kind, gameId, id: Number(second), agrees: rest[0] === "yes" };
    case "pause":
      return { kind, gameId, agrees: second === "yes" };
    case "snooze":
    case "delete":
    case "win":
    case "rematch":
    case "turn":
      return { kind, gameId };
    case "replay":
      return { kind, gameId, entry: Number(second) || 0 };
    case "challenge":
      return { kind, id: gameId, answer: second, card: rest[0] ?? "", team: rest.slice(1).join(":") };
    case "erase":
      return { kind };
    case "page":
      return { kind, listing: gameId, page: Number(second) || 0, about: rest.join(":") };
    case "copy":
      return { kind, gameId, from: second, as: rest.join(":") };
    case "own-sheet":
      return { kind, editing: gameId === "edit", rank: second, name: rest.join(":") };
    case "sheet":
      return {
        kind,
        gameId,
        model: Number(second) || null,
        rank: rest[0] ?? "",
        userId: rest[1] ?? "",
        team: rest[2] ?? "",
      };
    default:
      return null;
  }
}
