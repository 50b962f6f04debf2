import { createHash } from "node:crypto";
import type { Expectation } from "../../records/table.ts";
import { LISTS } from "../../rules/adventures/format.ts";
import { cellName, readCell } from "../../rules/battlefield/cells.ts";
import { EDGES } from "../../rules/battlefield/deployment.ts";
import { MARKS } from "../../rules/state/intents.ts";
import { CHOOSERS, WAKES } from "../../rules/state/plans.ts";
import type { Place } from "../../rules/state/things.ts";
import { RIDES, USES } from "../../rules/state/things.ts";
import { startOf } from "../../rules/text/limits.ts";
import { attempt, Refusal } from "../../rules/text/refusal.ts";
import type { Field, ValueOf } from "./fields.ts";
import { fields, flag, kinds, nullable, number, oneOf, optional, part, text, word } from "./fields.ts";

const cell = part("cell", cellName, (name) => readCell(name) ?? undefined);
const gameId = word;
const expected: Field<Expectation> = fields({ gameId, revision: optional(number), question: optional(number) });
const form = oneOf("move", "attack", "act");

const switched = optional(flag);

/** A cell, a thing's id or an edge. */
const place = part<Place>(
  "place",
  (at) => ("x" in at ? cellName(at) : "thing" in at ? String(at.thing) : at.edge),
  (text) => {
    const edge = EDGES.find((each) => each === text);
    return edge ? { edge } : /^\d+$/.test(text) ? { thing: Number(text) } : (readCell(text) ?? undefined);
  },
);

const destination = kinds({
  place: { place, partway: flag },
  model: { model: number, partway: flag },
  distance: { distance: number },
  nearest: {},
  away: {},
  cover: {},
});

const doer = { character: optional(number), all: switched };

/** The moves that fit on a button. Each is an intent. */
const shortcut = kinds({
  activate: { character: number },
  done: doer,
  move: { ...doer, to: destination, assume: optional(number), with: optional(text) },
  attack: {
    ...doer,
    target: number,
    nearest: switched,
    at: optional(cell),
    approach: switched,
    luck: switched,
    endTurn: switched,
    assume: optional(number),
    with: optional(text),
  },
  handle: {
    character: optional(number),
    thing: number,
    how: optional(oneOf(...USES)),
    to: optional(number),
    luck: switched,
  },
  talk: { character: optional(number), target: number, luck: switched },
  turns: { on: flag },
  ride: { character: optional(number), vehicle: number, how: oneOf(...RIDES) },
  answer: { question: number, choice: text },
  pass: {},
  "end-scene": {},
});

/** A model's id, a thing's, or a way to choose. */
const target = part<number | (typeof CHOOSERS)[number]>("target", String, (text) =>
  /^\d+$/.test(text) ? Number(text) : CHOOSERS.find((chooser) => chooser === text),
);

/** The steps of a plan that fit on a button. */
const step = kinds({
  attack: { target },
  go: { to: place },
  take: { thing: number },
  open: { thing: number },
  search: { thing: number },
  carry: { thing: number, to: place },
  hold: { zone: nullable(number) },
  guard: { ward: number },
  "keep-away": {},
  goal: {},
  auto: {},
});

const plansPage = oneOf("plans", "adding", "waking");

/** What can be done about plans by a tap. */
const order = kinds({
  show: { page: plansPage },
  /** As the whole plan, unless it `adds` to the one that is there. */
  step: { adds: flag, step },
  none: {},
  wake: { wake: oneOf(...WAKES) },
  "carry-on": {},
  /** A standing order, which the panel of plans offers too. */
  "fire-back": { inPanel: flag },
});

/** What can be done on a page of the GM's panel. A `stamp` stands for what the page showed, which must still be so. */
const panelAct = kinds({
  show: { page: number },
  /** Shows it as a new message. */
  afresh: {},
  map: {},
  book: {},
  listing: { listing: oneOf("rulings", "notes") },
  read: {},
  export: {},
  form: { name: word, stamp: word },
  retry: { name: word },
  open: { stamp: word },
  move: { to: number },
  remove: { sure: flag },
  rebalance: { stamp: word },
  draft: { starts: flag, stamp: word },
});

/** What can be done about the party of an adventure with no GM, or of a spar. */
const partyAct = kinds({
  hero: { hero: text },
  teams: {},
  bring: { team: number },
  join: {},
  back: {},
  "leave-off": { scenes: number },
  keep: {},
  again: {},
});

/** What can be done from the card of a game at a real table, and from its panels. */
const trackerAct = kinds({
  attack: { model: number, target: number },
  mark: { model: number, what: oneOf(...MARKS), by: number },
  round: { round: number },
  undo: { revision: number },
  ending: {},
  /** With no `side`, it is a draw. */
  end: { scenes: number, side: nullable(number) },
});

const leagueAct = oneOf("join", "begin", "leave", "end");

/** The presses that spend a turn or an answer. */
const MOVES = {
  do: { expected, shortcut },
  /** Spends a unit's points on one target. */
  "all-out": { expected, model: number, target: number },
};

/** What a button, a menu's option or a form means. It is all in the id, so that it outlives any restart. */
const press = kinds({
  ...MOVES,
  /** A GM has been asked, and does mean to press this. */
  sure: { press: kinds(MOVES) },
  /** With no `model`, it is for the presser's own. */
  form: { expected, form, model: nullable(number) },
  /** Opens the form with what its refusal shows. */
  retry: { expected, form, model: nullable(number) },
  /** Opens a map to choose a cell from, with a mark `at` one. A plan, or a `step` to add to one, with no `model` is for all of the presser's own. */
  cells: { expected, purpose: oneOf("move", "plan", "step"), model: nullable(number), at: nullable(cell) },
  /** For one model, or for all of the presser's own. It works in turn or out. */
  plan: { gameId, scenes: number, model: nullable(number), order },
  /** Opens the private panel of the turn as it now stands, at this model if it is up. */
  more: { gameId, model: nullable(number) },
  undo: { gameId, id: number, agrees: flag },
  pause: { gameId, agrees: flag },
  snooze: { gameId },
  delete: { gameId },
  win: { gameId },
  rematch: { gameId },
  /** Opens the adventure's scene that comes `after` this one, by the `choice` of that label if there is one. */
  "next-scene": { gameId, after: number, choice: text },
  party: { gameId, act: partyAct },
  tracker: { gameId, act: trackerAct },
  turn: { gameId },
  /** Frees the channel of a game that cannot be read. */
  "set-aside": { gameId },
  /** Draws the battle that ended in this entry of the journal. */
  replay: { gameId, entry: number },
  /**
   * Answers a challenge. A `team` is chosen on another message, so it names the challenge's `card`. The team goes by its
   * fingerprint. Accept also holds the `odds` that were shown with it.
   */
  challenge: { id: word, answer: word, card: word, team: word, odds: word },
  /** As in a challenge, a `team` that is picked on another message names the league's `card`. */
  league: { id: word, act: leagueAct, card: word, team: word },
  /** The form for a speech, which is a whisper if it names a user. */
  say: { gameId, userId: word, userName: text },
  /** About one note, or with no `id` a new one. `to` is the seat that it is given to, or the scene that it is prepared for. */
  note: {
    gameId,
    act: oneOf("open", "edit", "retry", "share", "give", "prepare", "ping", "remove", "erase"),
    id: word,
    to: word,
  },
  panel: {
    gameId,
    at: fields({ book: word, scene: word, list: nullable(oneOf(...LISTS)), entry: word }),
    act: panelAct,
  },
  /** Runs a command, with one option at most, as if its presser had typed it. A menu of people supplies the `value`. */
  run: { command: word, option: word, value: text },
  /** Erases whoever presses it. */
  erase: {},
  page: { listing: word, page: number, about: text },
  /** Copies one of its presser's teams, renaming whoever needs it. */
  copy: { gameId, from: word, as: text },
  /** The form for a sheet in its presser's collection. `name` is the character being edited, or the team that a new one joins. */
  "own-sheet": { editing: flag, rank: word, name: text },
  /** A sheet's form: for the model being edited, or else for a new one with these options. */
  sheet: { gameId, model: nullable(number), rank: word, team: word, userId: word, userName: text },
});

export type Press = ValueOf<typeof press>;
export type Shortcut = ValueOf<typeof shortcut>;
export type NotePress = Extract<Press, { kind: "note" }>;
export type PanelAct = ValueOf<typeof panelAct>;
export type PartyAct = ValueOf<typeof partyAct>;
export type LeagueAct = ValueOf<typeof leagueAct>;
export type TrackerAct = ValueOf<typeof trackerAct>;
export type Order = ValueOf<typeof order>;
export type OfferedStep = ValueOf<typeof step>;
export type PlansPage = ValueOf<typeof plansPage>;
export type FormKind = ValueOf<typeof form>;

/** Begins every id, and changes with the tables above. So an id that other tables wrote is never misread. */
const STAMP = createHash("sha256").update(press.layout).digest("hex").slice(0, 4);

export const LONGEST_ID = 100;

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
