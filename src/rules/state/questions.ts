import { z } from "zod";
import { DIFFICULTIES } from "../dice/action-roll.ts";

/** How hard the GM says something is: Pulp Action's difficulty, or SuperSystem's target number. */
export const hardnessSchema = z.union([z.enum(DIFFICULTIES), z.int().min(1).max(200)]);
export type Hardness = z.infer<typeof hardnessSchema>;

const id = z.int().positive();
const asked = z.object({
  id,
  /** The model that it is about. */
  model: id,
  /** Whether the scene's turn stands still until it is answered. */
  holdsTurn: z.boolean(),
});
const reason = z.string().nullable();
const damage = z.int().nonnegative().nullable();

/** What a model may react to: whose action it is, which of them attack it, and the whole in words. */
export const offerSchema = z.object({ to: z.array(id), attackers: z.array(id), about: z.string() });

export const questionSchema = z.discriminatedUnion("kind", [
  asked.extend({
    kind: z.literal("difficulty"),
    doing: z.string(),
    skill: z.string(),
    target: id.nullable(),
    luck: z.boolean(),
    reaction: z.boolean(),
    flag: z.boolean(),
    /** The offer that a reaction answers, which is made again if the action is ruled out. */
    offer: offerSchema.optional(),
    /** The thing that it is done to. */
    thing: id.optional(),
    /** The target's pool, where the player has asked for a contest. */
    vs: z.string().optional(),
  }),
  asked.extend({ kind: z.literal("check"), skill: z.string(), hardness: hardnessSchema, damage, reason }),
  asked.extend({
    kind: z.literal("save"),
    skill: z.string().nullable(),
    hardness: hardnessSchema.nullable(),
    damage,
    luckRoll: z.boolean(),
    reason,
    /** Who struck the blow, for the record. */
    source: id.nullable(),
  }),
  asked.extend({ kind: z.literal("damage"), luckRoll: z.enum(["not-made", "lucky", "unlucky"]), reason }),
  asked.extend({ kind: z.literal("react"), ...offerSchema.shape }),
  asked.extend({ kind: z.literal("first") }),
  /** Whether the scene is over. Its model is one of the last side standing. */
  asked.extend({ kind: z.literal("end") }),
  /** Whether its player would take a draw. Play goes on meanwhile. */
  asked.extend({ kind: z.literal("draw") }),
  asked.extend({ kind: z.literal("join"), models: z.array(id) }),
  /** Whether models that have just arrived may stay, though they take their player over budget. */
  asked.extend({ kind: z.literal("budget"), models: z.array(id), spent: z.int(), budget: z.int() }),
]);

/** Something that the game waits to be told. Its id is never used again. */
export type Question = z.infer<typeof questionSchema>;
export type QuestionOf<Kind extends Question["kind"]> = Extract<Question, { kind: Kind }>;

/** A question before it is asked, or answered without being asked. */
export type Unasked<Kind extends Question["kind"] = Question["kind"]> = Kind extends unknown
  ? Omit<QuestionOf<Kind>, "id">
  : never;

const ASKED_OF: Record<Question["kind"], "gm" | "player"> = {
  difficulty: "gm",
  damage: "gm",
  join: "gm",
  budget: "gm",
  end: "gm",
  check: "player",
  save: "player",
  react: "player",
  first: "player",
  draw: "player",
};

export function isRuling(question: Question): boolean {
  return ASKED_OF[question.kind] === "gm";
}

/** The answer by which the GM changes an action's skill is this, then the skill's name. */
export const OTHER_SKILL = "skill:";

/** The answer by which the GM makes an action a contest is this, then the name of the target's pool. */
export const CONTEST = "vs:";

/** For a question whose only answer is to roll. */
export const ONLY_ROLL = { choices: (): string[] => ["roll"], byDefault: (): string => "roll" };
