import { z } from "zod";
import { ownerSchema } from "../dice/dice.ts";
import { freeRollSchema } from "../dice/free-roll.ts";
import { pictureIdSchema } from "../text/notes.ts";
import { recordSchema } from "./game.ts";
import { pulpEvents } from "./pulp-events.ts";
import { superEvents } from "./supersystem-events.ts";

const name = z.string();
const names = z.array(name);

/** What is `routine` is kept with the dice, where it would come after a result. */
const TOPICS = ["roster", "table", "gm", "map", "turn", "routine", "waiting", "setback"] as const;
export type Topic = (typeof TOPICS)[number];

const ENDED_BY = ["goal", "points", "vitality", "standing", "concession", "agreement", "ruling", "story"] as const;
export type EndedBy = (typeof ENDED_BY)[number];

/** What happened, with every die. Events hold names rather than ids, so that the journal reads on its own. */
export const gameEvents = [
  /** One plain sentence, which is only ever shown. Whatever code must recognise has a kind of its own. */
  z.object({ kind: z.literal("noted"), topic: z.enum(TOPICS), text: z.string() }),
  z.object({ kind: z.literal("rolled"), name: name.nullable(), label: z.string().nullable(), roll: freeRollSchema }),
  z.object({ kind: z.literal("said"), name, portrait: z.url({ protocol: /^https?$/ }).nullable(), text: z.string() }),
  z.object({ kind: z.literal("narrated"), text: z.string(), scripted: z.literal(true).optional() }),
  /** A clue, or a handout. It becomes a note, for whoever is shown it and for the seat that it is `to`. */
  z.object({
    kind: z.literal("learned"),
    title: z.string(),
    text: z.string(),
    handout: z.literal(true).optional(),
    picture: pictureIdSchema.optional(),
    to: z.int().positive().optional(),
  }),
  z.object({
    kind: z.literal("sheet"),
    change: z.enum(["created", "edited"]),
    names,
    team: name,
    stats: z.string(),
    /** What it cost, where the game has points. */
    bill: z.string().nullable(),
    /** How its bracketed lines were read. */
    readings: z.array(z.string()).optional(),
  }),
  z.object({
    kind: z.literal("scene-started"),
    tabletop: z.literal(true).optional(),
    name,
    field: name.nullable(),
    sides: z.array(z.object({ name, models: names })),
  }),
  z.object({
    kind: z.literal("scene-ended"),
    name,
    winner: name.nullable(),
    rounds: z.int(),
    records: z.array(
      recordSchema.extend({
        /** Null if it is not known whose record it was. */
        model: z.int().nullable(),
        name,
        team: z.int(),
        side: name,
        fate: z.enum(["standing", "out", "left"]),
      }),
    ),
    /** Who played which team. */
    teams: z.array(z.object({ name, owner: ownerSchema, side: name })),
    /** What decided it. Older endings do not say. */
    by: z.enum(ENDED_BY).optional(),
    /** The GM called it off, so having no winner does not make it a draw. */
    stopped: z.literal(true).optional(),
    /** It was the battle of a challenge. */
    challenge: z.literal(true).optional(),
    /** It was in an adventure with no GM. */
    selfRun: z.literal(true).optional(),
    /** The ready-made scenario that it was, for a rematch. */
    scenario: name.optional(),
  }),
  z.object({ kind: z.literal("adventure-ended"), name, ending: name, good: z.boolean() }),
  /** For the GM: the scene's event of that `index` has come about. */
  z.object({ kind: z.literal("fired"), index: z.int(), when: z.string() }),
  /** An event gives some of the cast a plan. */
  z.object({ kind: z.literal("planned"), models: z.array(z.int()), names, plan: z.string() }),
  /** A scene has gone from free play into turns, or back. */
  z.object({ kind: z.literal("turns"), on: z.boolean() }),
  z.object({ kind: z.literal("round"), title: z.string() }),
  z.object({
    kind: z.literal("moved"),
    name,
    /** Cells, where there is a map. */
    from: name.nullable(),
    to: name.nullable(),
    distance: z.string(),
    /** The distance that was typed, if whole cells made the move another length. */
    asked: z.string().optional(),
    cost: z.string().nullable(),
    pushed: z.literal(true).optional(),
    /** The vehicle that it drives; and all that go with it, that included. */
    drives: name.optional(),
    carries: names.optional(),
    reaches: names,
    leaves: names,
  }),
  z.object({ kind: z.literal("vitality"), name, change: z.int(), vitality: z.int(), max: z.int() }),
  z.object({ kind: z.literal("on-behalf"), name }),
  z.object({ kind: z.literal("stepped-up"), name }),
  z.object({ kind: z.literal("turn-ended"), names }),
  z.object({ kind: z.literal("fell-short"), name, with: name, target: name }),
  /** A limited power or weapon has been used. */
  z.object({ kind: z.literal("use-spent"), name, with: name, left: z.int() }),
  z.object({ kind: z.literal("noticed"), name }),
  z.object({ kind: z.literal("got-away"), names, by: name }),
  /** `goal` is the goal's kind, and `words` are as the card had them. */
  z.object({ kind: z.literal("goal-met"), side: name, goal: z.string(), words: z.string() }),
  /** The last round allowed is over. A `share` is of a side's Vitality. */
  z.object({
    kind: z.literal("time-up"),
    sides: z.array(z.object({ name, points: z.int(), share: z.number() })),
  }),
  /** A model or a team that has come too late for the scene under way. */
  z.object({ kind: z.literal("may-join"), name }),
  z.object({ kind: z.literal("renamed"), was: name, name }),
  z.object({ kind: z.literal("setting"), name, value: z.string(), about: z.string() }),
  ...superEvents,
  ...pulpEvents,
] as const;

export type GameEvent = z.infer<(typeof gameEvents)[number]>;
export type EventOf<Kind extends GameEvent["kind"]> = Extract<GameEvent, { kind: Kind }>;

/** It was decided between sides, and none of them won. */
export function isDraw({ by, winner, teams }: EventOf<"scene-ended">): boolean {
  return by !== undefined && by !== "story" && winner === null && new Set(teams.map(({ side }) => side)).size > 1;
}
