import { z } from "zod";
import { ownerSchema } from "../rules/dice/dice.ts";
import { gameEvents } from "../rules/state/events.ts";
import { RULES_NAMES } from "../rules/state/game.ts";
import { boardSchema } from "./board.ts";

const seat = z.int().positive();
const count = z.int().nonnegative();
const time = z.int();

/** What an undo takes back. */
export const undoneSchema = z.object({
  step: z.object({ kind: z.string(), name: z.string().nullable() }).nullable(),
  rolled: z.boolean(),
  /** Plans, the bot or the absent played on after the step, and all of that goes with it. */
  playedOn: z.boolean(),
  /** What came of the step, beyond the deed that it is known by. */
  also: z.object({
    rounds: count,
    moves: count,
    attacks: count,
    out: z.array(z.string()),
    ending: z.object({ winner: z.string().nullable() }).nullable(),
  }),
});
export type Undone = z.infer<typeof undoneSchema>;

export const eventSchema = z.discriminatedUnion("kind", [
  ...gameEvents,
  boardSchema,
  z.object({
    kind: z.literal("game-started"),
    rules: z.enum(RULES_NAMES),
    name: z.string(),
    gm: seat.nullable(),
    how: z.enum(["new", "reopened", "imported"]),
  }),
  z.object({ kind: z.literal("status"), change: z.enum(["paused", "idle", "resumed", "ended"]) }),
  z.object({
    kind: z.literal("seat"),
    seat,
    change: z.enum(["gm", "co-gm", "left", "away", "back", "claimed"]),
    until: time.nullable(),
    /** Their time away stops their clock, and nothing is played for them. */
    waitedFor: z.literal(true).optional(),
    /** They did not say so: their deadline passed, in an adventure with no GM. */
    silent: z.literal(true).optional(),
  }),
  /** Its words are in the entry before, which only the two may see. `number` is its own entry's public number. */
  z.object({ kind: z.literal("whispered"), from: seat, to: seat, number: count }),
  /** Stands for a step that only asked something. The channel is shown the question instead. */
  z.object({ kind: z.literal("awaited"), text: z.string() }),
  z.object({ kind: z.literal("secret-committed"), hash: z.string(), from: count }),
  /** It made the rolls from `from` up to, but not including, `to`. */
  z.object({ kind: z.literal("secret-retired"), secret: z.string(), from: count, to: count }),
  /** What follows was done for `owner`, and not by a person. */
  z.object({
    kind: z.literal("automatic"),
    why: z.enum(["bot", "away", "deadline", "plan"]),
    owner: ownerSchema,
    /** Those of the bot's own models that went on to move or attack. */
    bots: z.array(z.string()).optional(),
  }),
  undoneSchema.extend({
    kind: z.literal("undo"),
    change: z.enum(["asked", "agreed", "refused", "done"]),
    seat: seat.nullable(),
  }),
]);
export type TableEvent = z.infer<typeof eventSchema>;

/** Whether it holds words that its author typed as their own. */
export function hasWords(event: TableEvent): boolean {
  return (
    event.kind === "said" ||
    (event.kind === "narrated" && !event.scripted) ||
    (event.kind === "rolled" && event.label !== null)
  );
}

export const entrySchema = z.object({
  number: seat,
  at: time,
  /** Null when no person made the move. */
  seat: seat.nullable(),
  /** The seats that may see it, or null for everyone. */
  audience: z.array(seat).nullable(),
  undone: z.boolean(),
  imported: z.boolean(),
  events: z.array(eventSchema),
});
export type Entry = z.infer<typeof entrySchema>;

/** Something stored that the channel must be told. It never holds a secret roll. */
export const announcementSchema = z.object({
  events: z.array(eventSchema),
  pings: z.array(seat),
  /** The revision whose turn card and questions go with it, if any. */
  prompt: count.nullable(),
  reminder: z.boolean(),
  /** It tells a challenge's result to this channel, and not the game's own. */
  home: z.string().optional(),
  /** The journal entry that holds its events. */
  entry: count.nullable(),
});
export type Announcement = z.infer<typeof announcementSchema>;
