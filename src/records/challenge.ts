import { z } from "zod";
import { battlefieldSchema } from "../rules/battlefield/field.ts";
import { scenarioSchema } from "../rules/referee/scenario.ts";
import { savedTeamSchema } from "../rules/state/saved-team.ts";

/** What the challenger proposes. Their team is a copy, so what is accepted is what was shown. */
export const termsSchema = z.object({
  roster: savedTeamSchema.shape.roster,
  field: battlefieldSchema.nullable(),
  /** A copy too. It is fought on `field`, which is its own map. */
  scenario: scenarioSchema.optional(),
});
export type Terms = z.infer<typeof termsSchema>;
export type Contender = Terms["roster"];

/** An invitation to a battle. Both people are named by their Discord ids. */
export interface BattleChallenge {
  id: string;
  at: number;
  challenger: string;
  opponent: string;
  state: "open" | "accepted" | "declined" | "withdrawn";

  terms: Terms;
}

const DAY = 24 * 3_600_000;
export const LAPSE_DAYS = 3;
/** So long a challenge is kept, and one that came to nothing keeps its maker from asking that person again. */
export const KEPT_DAYS = 7;
/** Whoever lets their turn wait this long concedes. */
export const SILENCE_DAYS = 7;

export function daysAfter(time: number, days: number): number {
  return time + days * DAY;
}

/** What the table of an accepted challenge remembers of it. */
export const challengeTableSchema = z.object({
  /** The channel that is told the result, if it is not the battle's own. */
  home: z.string().nullable(),
  /** By seat, what each team is called in the standings: the second may have been renamed for the battle. */
  teams: z.array(z.string()),
  decided: z.boolean(),
});

/** What is stored about someone's challenges. */
export interface ChallengeData {
  /** Made by them, or to them. */
  count: number;
  unchallengeable: boolean;
}
