import { z } from "zod";
import { contenderSchema, termsSchema } from "./challenge.ts";

const place = z.int().nonnegative();

const entrantSchema = z.object({
  /** Both are null once its player has been erased. */
  userId: z.string().nullable(),
  name: z.string().nullable(),
  /** A copy, made as they joined. */
  roster: contenderSchema,
  left: z.boolean(),
});
export type Entrant = z.infer<typeof entrantSchema>;

const fixtureSchema = z.object({
  round: z.int().positive(),
  sides: z.tuple([place, place]),
  /** The message that its thread hangs from, and then the game that is played there. */
  notice: z.string().nullable(),
  game: z.string().nullable(),
  /** How often its thread could not be made. */
  failures: place,
});

/** A channel's league. It holds no results: those are read from its battles, so that nothing has to keep them in step. */
export const leagueSchema = z.object({
  id: z.string(),
  guildId: z.string(),
  channelId: z.string(),
  name: z.string(),
  /** Null once they have been erased. */
  organiser: z.string().nullable(),
  /** It is `ended` only when it is called off. One that is played out stays `playing`, as a result can be undone. */
  status: z.enum(["joining", "playing", "ended"]),
  cap: termsSchema.shape.cap,
  /** Each round has the next of these. */
  grounds: z.array(termsSchema.pick({ field: true, scenario: true })).min(1),
  entrants: z.array(entrantSchema),
  fixtures: z.array(fixtureSchema),
  /** The message with Join on it, once somebody has pressed that, and whether it is owed an edit. */
  card: z.object({ messageId: z.string(), owed: z.boolean() }).nullable(),
  /** Those who were last announced as its winners, and how many such announcements there have been. */
  crowned: z.array(place),
  crownings: place,
  /** Why it has not been able to go on. */
  trouble: z.string().nullable(),
});
export type League = z.infer<typeof leagueSchema>;
