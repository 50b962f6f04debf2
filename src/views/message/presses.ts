import { createHash } from "node:crypto";
import type { Expectation } from "../../records/table.ts";
import { cellName, readCell } from "../../rules/battlefield/cells.ts";
import type { Ref } from "../../rules/state/intents.ts";
import { startOf } from "../../rules/text/limits.ts";
import { attempt, Refusal } from "../../rules/text/refusal.ts";
import type { Field, ValueOf } from "./fields.ts";
import { fields, flag, kinds, nullable, number, oneOf, optional, part, text, word } from "./fields.ts";

/** An id, written as `#7`, or else words such as `nearest`. */
function idOr(words: Field<string>): Field<Ref> {
  return {
    layout: `id or ${words.layout}`,
    write: (ref) => (typeof ref === "number" ? [`#${ref}`] : words.write(ref)),
    read: (parts) => (/^#\d+$/.test(parts[0] ?? "") ? Number(parts.shift()?.slice(1)) : words.read(parts)),
  };
}

const ref = idOr(word);
const cell = part("cell", cellName, (name) => readCell(name) ?? undefined);
const gameId = word;
const expected: Field<Expectation> = fields({ gameId, revision: optional(number), question: optional(number) });
const form = oneOf("move", "attack", "act");

/** The moves that fit on a button. Each is an intent. */
const shortcut = kinds({
  activate: { character: ref },
  done: { character: optional(ref) },
  move: { character: ref, to: idOr(text) },
  attack: {
    character: ref,
    target: ref,
    approach: optional(flag),
    luck: optional(flag),
    endTurn: optional(flag),
    with: optional(text),
  },
  handle: { character: ref, thing: ref, to: optional(idOr(text)) },
  answer: { question: number, choice: text },
  pass: {},
  "end-scene": {},
});

/** The presses that spend a turn or an answer. */
const MOVES = {
  do: { expected, shortcut },
  /** With no map, first takes every unstated range from the movers to `target` to be the usual one. */
  assuming: { expected, target: number, shortcut },
  /** Spends a unit's points on one target. */
  "all-out": { expected, model: number, target: number },
};

/** What a button, a menu's option or a form means. It is all in the id, so that it outlives any restart. */
const press = kinds({
  ...MOVES,
  /** A GM has been asked, and does mean to press this. */
  sure: { press: kinds(MOVES) },
  form: { expected, form, model: number },
  /** Opens the form with what its refusal shows. */
  retry: { expected, form, model: number },
  /** Opens a map to choose a cell from, with a mark `at` one. A plan with no `model` is for all of the presser's own. */
  cells: { expected, purpose: oneOf("move", "plan"), model: nullable(number), at: nullable(cell) },
  /** Gives a plan to one model or to all of the presser's own; or with no `order`, shows them. It works in turn or out. */
  plan: { gameId, scenes: number, model: nullable(number), order: text },
  /** Opens the private panel of the turn as it now stands, at this model if it is up. */
  more: { gameId, model: nullable(number) },
  undo: { gameId, id: number, agrees: flag },
  pause: { gameId, agrees: flag },
  snooze: { gameId },
  delete: { gameId },
  win: { gameId },
  rematch: { gameId },
  turn: { gameId },
  /** Frees the channel of a game that cannot be read. */
  "set-aside": { gameId },
  /** Draws the battle that ended in this entry of the journal. */
  replay: { gameId, entry: number },
  /** Answers a challenge. A choice of `team` is made on another message, so it names the challenge's `card`. */
  challenge: { id: word, answer: word, card: word, team: text },
  /** Erases whoever presses it. */
  erase: {},
  page: { listing: word, page: number, about: text },
  /** Copies one of its presser's teams, renaming whoever needs it. */
  copy: { gameId, from: word, as: text },
  /** The form for a sheet in its presser's collection. `name` is the character being edited, or the team that a new one joins. */
  "own-sheet": { editing: flag, rank: word, name: text },
  /** A sheet's form: for the model being edited, or else for a new one with these options. */
  sheet: { gameId, model: nullable(number), rank: word, userId: word, team: word },
});

export type Press = ValueOf<typeof press>;
export type Shortcut = ValueOf<typeof shortcut>;
export type FormKind = ValueOf<typeof form>;

/** Begins every id, and changes with the tables above. So an id that other tables wrote is never misread. */
const STAMP = createHash("sha256").update(press.layout).digest("hex").slice(0, 4);

const LONGEST_ID = 100;

/** A name too long for the id is cut, and is found by its start. */
export function writePress(meaning: Press): string {
  return startOf([STAMP, ...press.write(meaning)].join(":"), LONGEST_ID);
}

/** Null for an id that this version never wrote. */
export function readPress(id: string): Press | null {
  const [stamp, ...parts] = id.split(":");
  const meaning = stamp === STAMP ? attempt(() => press.read(parts)) : null;
  return meaning instanceof Refusal ? null : meaning;
}
