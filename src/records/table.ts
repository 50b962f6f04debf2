import { createHash } from "node:crypto";
import { z } from "zod";
import { ownerSchema } from "../rules/dice/dice.ts";
import type { Game } from "../rules/state/game.ts";
import type { Intent } from "../rules/state/intents.ts";
import { planSchema } from "../rules/state/plans.ts";
import type { Seen } from "../rules/state/secrets.ts";
import { challengeTableSchema, originSchema } from "./challenge.ts";
import { undoneSchema } from "./journal.ts";

const seat = z.int().positive();
const count = z.int().nonnegative();
const time = z.int();

const waitingSchema = z.object({
  keys: z.array(z.string()),
  since: time,
  reminders: count,
  remindAt: time.nullable(),
  deadlineAt: time.nullable(),
  /** The deadline has been moved for whatever downtime the bot had until then. */
  excusedTo: time.optional(),
});

/** A place at the table. Everything else names the seat, so that the user can be erased from it. */
export const seatSchema = z.object({
  seat,
  userId: z.string().nullable(),
  name: z.string().nullable(),
  role: z.enum(["gm", "player", "left"]),
  awayUntil: time.nullable(),
  /** The journal entry of its last move, where its recap starts. */
  lastEntry: count,
  waiting: waitingSchema.nullable(),
});
export type Seat = z.infer<typeof seatSchema>;

/** Who has played in the scene that is under way, and with which team. The standings count it for them alone. */
const playedSchema = z.array(z.object({ seat, team: z.int() })).readonly();

/** The table's own book-keeping. Undo takes back none of it but `played`. */
export const ledgerSchema = z.object({
  entries: count,
  announcements: count,
  /** Rises whenever what happens next changes. A turn card's buttons work only while it matches. */
  revision: count,
  /** The last round in which a person acted. */
  personRound: count,
  /** The first roll made under the secret in use. */
  secretFrom: count,
  /** Where in the ring the next snapshot goes. */
  nextPlace: count.default(0),
  /** An undo that waits for consent. Its id is the entry that asked. */
  undo: z.object({ id: count, by: seat, needs: z.array(ownerSchema), undone: undoneSchema }).nullable(),
  /** In the order given. They are secret, so no export or message holds them. */
  plans: z.array(planSchema).default([]),
  /** How many scenes have begun. A button that gives a plan works only while it matches. */
  scenes: count.default(0),
  played: playedSchema.default([]),
  /** A player who took the game up again, and may end it again until its GM is back. */
  takenUpBy: seat.nullable().default(null),
  /** It was begun, or last taken up again, by `/spar`. */
  spar: z.boolean().optional(),
  /** The id of the lesson that it is. */
  lesson: z.string().optional(),
  /** The teams of an adventure with no GM that came from their players' collections, under what name. */
  brought: z.array(z.object({ team: z.int(), seat, name: z.string(), origin: originSchema })).optional(),
  /** The title of the adventure's scene that the GM is writing, with nothing set out for it yet. */
  writing: z.string().optional(),
  /** Set in the game of a challenge, which has no GM. */
  challenge: challengeTableSchema.optional(),
  /** How many journal entries are not for everyone, and the numbers of the latest. */
  unseen: z.object({ count, latest: z.array(count) }).default(() => ({ count: 0, latest: [] })),
  /** The GM's changes to what is hidden, as far back as undo reaches. An undo that goes past them makes them again. */
  secretSteps: z.array(z.object({ entry: count, intents: z.array(z.custom<Intent>()) })).default([]),
  /** How often each face of a d6 has come up, for each owner. */
  faces: z.array(z.object({ owner: ownerSchema, counts: z.array(count).length(6) })),
});
export type Ledger = z.infer<typeof ledgerSchema>;

/** Buttons count only the public entries, so that no gap between two shows where a secret was written. */
export function publicNumber({ entries, unseen }: Ledger, entry: number = entries): number {
  return entry - unseen.count + unseen.latest.filter((number) => number > entry).length;
}

export const statusSchema = z.enum(["playing", "paused", "ended"]);

/** What undo puts back beside the rules' state: the status, the roles of some seats, and who had played. */
export const seatingSchema = z.object({
  status: statusSchema,
  roles: z.array(seatSchema.pick({ seat: true, role: true })),
  played: playedSchema,
});
export type Seating = z.infer<typeof seatingSchema>;

/** One channel's game, with the people who play it. */
export interface Table {
  id: string;
  channelId: string;
  guildId: string | null;
  name: string;
  status: z.infer<typeof statusSchema>;
  secret: string;
  /** Handfuls of dice drawn so far. It never goes back. */
  rolls: number;
  /** Why the bot's own messages cannot be delivered, until somebody has been told. */
  trouble: string | null;
  ledger: Ledger;
  /** Replaced whole, and never changed in place. */
  game: Readonly<Game>;
  seats: Seat[];
}

/** The only kind of table that a view takes. `tableSeenBy` makes one. */
export interface SeenTable extends Table {
  game: Seen;
}

declare const toEveryone: unique symbol;

/** The table as the whole channel sees it. Every announcement and card is made from one, which only `publicView` gives. */
export interface PublicTable extends SeenTable {
  readonly [toEveryone]: true;
}

/** What a button took to be so when it was posted. A press changes nothing unless it is still so. */
export interface Expectation {
  gameId: string;
  revision?: number;
  question?: number;
  scenes?: number;
}

/** What is published of a dice secret while it is in use. */
export function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

/** A stored game that does not validate. Other games are not affected. */
export class UnreadableGame extends Error {
  readonly gameId: string;

  constructor(gameId: string, cause: unknown) {
    super(`Game ${gameId} cannot be read`, { cause });
    this.gameId = gameId;
  }
}

/** For `catch`. */
export function unlessUnreadable(error: unknown): null {
  if (error instanceof UnreadableGame) return null;
  throw error;
}
