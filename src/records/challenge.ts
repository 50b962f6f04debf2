import { z } from "zod";
import { scenarioSchema } from "../rules/adventures/scenario.ts";
import { battlefieldSchema } from "../rules/battlefield/field.ts";
import { careerSchema, exploitSchema, resultsSchema } from "../rules/roster-files/career.ts";
import { savedTeamSchema } from "../rules/state/saved-team.ts";

const seat = z.int().positive();

/** The team that a contender is a copy of, with its members in the contender's order. */
export const originSchema = z.object({
  /** Null for a team of its player's collection. */
  game: z.string().nullable(),
  team: z.int(),
  /** A game's models by id, and a saved team's by name. */
  members: z.array(z.union([z.int(), z.string()])),
});
export type Origin = z.infer<typeof originSchema>;

/** A team as it is fielded. It is a copy, so what is fought is what was shown. */
export const contenderSchema = savedTeamSchema.shape.roster.extend({ origin: originSchema.optional() });
export type Contender = z.infer<typeof contenderSchema>;

/** What the challenger proposes. */
export const termsSchema = z.object({
  roster: contenderSchema,
  field: battlefieldSchema.nullable(),
  /** A copy too. It is fought on `field`, which is its own map. */
  scenario: scenarioSchema.optional(),
  /** The most that either team may be rated. */
  cap: z.int().positive().optional(),
  /** In a rematch, the opponent's last team, which the challenger has seen and need not be asked about. */
  known: contenderSchema.optional(),
  /** The display names of the challenger and the opponent, which their seats take. */
  names: z.array(z.string().nullable()).optional(),
});
export type Terms = z.infer<typeof termsSchema>;

/** Simulated battles, counted for the challenger. */
const oddsSchema = z.object({ battles: z.int().positive(), won: z.int(), lost: z.int() });
export type Odds = z.infer<typeof oddsSchema>;

/** The team that the opponent accepted with, and the odds that they were shown. It waits for the challenger to agree. */
export const answerSchema = z.object({ at: z.int(), roster: contenderSchema, odds: oddsSchema.nullish() });

/** An invitation to a battle. Both people are named by their Discord ids. */
export interface BattleChallenge {
  id: string;
  at: number;
  challenger: string;
  opponent: string;
  state: "open" | "accepted" | "declined" | "withdrawn";
  /** Where its card is, if that is known. */
  place: { guildId: string; channelId: string } | null;
  terms: Terms;
  answer: z.infer<typeof answerSchema> | null;
}

export const HIGHEST_CAP = 100_000;

export const MINUTE = 60_000;
export const DAY: number = 24 * 3_600_000;
/** So long each of the two has to agree. */
const LAPSE_DAYS = 3;
/** So long a challenge is kept, and one that came to nothing keeps its maker from asking that person again. */
export const KEPT_DAYS = 7;
/** Whoever lets their turn wait this long concedes. */
export const SILENCE_DAYS = 7;
/** Each player can stop their own clock for this long in one battle. */
export const AWAY_DAYS = 14;

export function daysAfter(time: number, days: number): number {
  return time + days * DAY;
}

export function lapsesAt({ at, answer }: BattleChallenge): number {
  return daysAfter(answer?.at ?? at, LAPSE_DAYS);
}

export function isWaiting(challenge: BattleChallenge, now: number): boolean {
  return challenge.state === "open" && now < lapsesAt(challenge);
}

/** Whose word an open challenge waits for. */
export function awaitedBy({ answer, challenger, opponent }: BattleChallenge): string {
  return answer ? challenger : opponent;
}

/** What one battle adds to the record of the team that a contender was a copy of. */
export const outingSchema = z.object({
  results: resultsSchema,
  members: z.array(z.object({ member: originSchema.shape.members.element, career: careerSchema })),
  /** A title that it has won. */
  exploit: exploitSchema.optional(),
});
export type Outing = z.infer<typeof outingSchema>;

/** One player's clock, as it stood when it was last read. */
const clockSchema = z.object({
  /** The furthest that the battle has been while it ran: the turn, and the points that were still unspent. */
  turn: z.int(),
  points: z.int(),
  left: z.number(),
  /** Downtime has been given back until then. */
  excusedTo: z.int(),
});
export type Clock = z.infer<typeof clockSchema>;

/** What the table of an accepted challenge remembers of it. The challenger has seat 1. */
export const challengeTableSchema = z.object({
  /** The channel that is told the result, if it is not the battle's own. */
  home: z.string().nullable(),
  /** By seat, what each team is called in the standings: the second may have been renamed for the battle. */
  teams: z.array(z.string()),
  /** By seat too. */
  origins: z.array(originSchema.nullable()).default([]),
  decided: z.boolean(),
  /** By seat, what the result has added to the teams' records, for an undo to take off again. */
  outings: z.array(outingSchema).default([]),
  clocks: z.record(z.string(), clockSchema).default({}),
  /** How much time away each seat has taken, counting what is still to run. */
  away: z.record(z.string(), z.number()).default({}),
  /** Who has asked for a pause that is not yet agreed. */
  pauseAsked: seat.nullable().default(null),
  /** Its thread was deleted, so it was judged as it stood. */
  judged: z.boolean().default(false),
  /** For a rematch. */
  cap: z.int().positive().optional(),
  /** The id of the league that it is a battle of. */
  league: z.string().optional(),
});
export type ChallengeTable = z.infer<typeof challengeTableSchema>;

/** What is stored about someone's challenges. */
export interface ChallengeData {
  /** Made by them, or to them. */
  count: number;
  unchallengeable: boolean;
  /** That they organise or have entered. */
  leagues: number;
}
