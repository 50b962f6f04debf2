import { z } from "zod";
import { CAST } from "../play/roster/characters.ts";
import { GOAL, PART, PART_DETAILS, TALK, TEAM, THING, WEAPON } from "../state/entries.ts";
import { RULES_NAMES } from "../state/game.ts";
import { PARTY_LIMITS } from "../state/party.ts";
import { EVENT_LIMITS, offeredChoiceSchema } from "../state/scene-events.ts";
import { LIMITS, nameSchema, textSchema } from "../text/limits.ts";
import { NOTE_LIMITS } from "../text/notes.ts";

/** For a file that is uploaded or exported. The last five are in one scene, and two of them are characters. */
export const ADVENTURE_LIMITS = {
  bytes: 128 * 1024,
  scenes: 20,
  parts: 25,
  handouts: 10,
  choices: 5,
  opening: 3000,
  notes: 6000,
} as const;

const name = nameSchema;
const lines = z.array(z.string().min(1));
const paragraphs = z.union([
  lines,
  z
    .string()
    .min(1)
    .transform((text) => [text]),
]);
const words = (about: string): z.ZodOptional<z.ZodString> => z.string().min(1).optional().describe(about);
const wordOrNumber = z.union([z.string().min(1), z.number()]);
/** What a command takes as text, a file may give as a number. */
const orNumber = ({ description = "" }: z.ZodString): z.ZodOptional<typeof wordOrNumber> =>
  wordOrNumber.optional().describe(description);

const partSchema = z.strictObject({
  name: name.describe("Several are numbered: Thug 1, Thug 2"),
  ...PART.omit({ count: true }).partial().shape,
  stats: z.string().describe("As /character create takes them, or a sample's name"),
  rank: PART.shape.rank.optional().describe("Pulp Action's rank, if the stats give none"),
  counts: z
    .array(z.int().positive())
    .min(1)
    .optional()
    .describe("How many there are for one player, for two, and so on. The last serves for any more"),
  team: name.optional().describe("By default, the adventure's"),
  at: words(
    "A cell, several, a block such as C3:F5, a thing, an edge, or a vehicle to be aboard. By default, their own edge",
  ),
  range: wordOrNumber.optional().describe("With no map, how far from their foes they start"),
  ...PART_DETAILS.partial().shape,
  ...TALK.partial().shape,
  difficulty: orNumber(TALK.shape.difficulty),
});
export type Part = z.infer<typeof partSchema>;

const teamEntrySchema = z.strictObject({ name, ...TEAM.partial().shape });
export type TeamEntry = z.infer<typeof teamEntrySchema>;

const thingEntrySchema = z.strictObject({
  name,
  ...THING.partial().required({ kind: true }).shape,
  at: words("A cell or a block; or for a prize, the one of the cast who carries it"),
  difficulty: orNumber(THING.shape.difficulty),
  range: wordOrNumber.optional().describe("With no map, how far a model must go to reach it"),
  sheetKey: words("The same as a key in quotes: the exact name of an item"),
});
export type ThingEntry = z.infer<typeof thingEntrySchema>;

const goalEntrySchema = z.strictObject({
  ...GOAL.partial().required({ win: true }).shape,
  next: name.optional().describe("The scene that follows when this goal is met"),
});
export type GoalEntry = z.infer<typeof goalEntrySchema>;

const weaponEntrySchema = z.strictObject({
  name,
  ...WEAPON.partial().shape,
  simple: orNumber(WEAPON.shape.simple),
  normal: orNumber(WEAPON.shape.normal),
  difficult: orNumber(WEAPON.shape.difficult),
  extreme: orNumber(WEAPON.shape.extreme),
});
export type WeaponEntry = z.infer<typeof weaponEntrySchema>;

/** A file holds the picture itself. Once that is stored, its id stands in its place. */
const picture = z
  .string()
  .regex(/^(data:image\/.+|[0-9a-f]{32})$/, "Give the picture itself, as data:image/png;base64,…")
  .optional();

const handoutSchema = z.strictObject({
  title: textSchema(NOTE_LIMITS.title).min(1),
  text: textSchema(NOTE_LIMITS.text).optional(),
  picture: picture.describe("A PNG, a JPEG or a WebP, as a data: address"),
});
export type Handout = z.infer<typeof handoutSchema>;

const eventEntrySchema = z.strictObject({
  when: textSchema(LIMITS.phrase).min(1).describe("Such as: Pit is entered; Lever fails; Guard falls; round 3 begins"),
  then: paragraphs.describe("Each a deed, such as: tell: A dart!; save against 1; reveal Guard; start the fight; win"),
});

export type EventEntry = z.infer<typeof eventEntrySchema>;

const choiceEntrySchema = z.strictObject({
  label: offeredChoiceSchema.shape.label.min(1).describe("The words on its button"),
  next: name.describe("The scene that it leads to"),
  needs: offeredChoiceSchema.shape.needs.describe("An item or a note, without which it is not offered"),
});

const outcomesSchema = z.strictObject({ win: name.optional(), loss: name.optional() });

export const sceneEntrySchema = z.strictObject({
  name,
  opening: paragraphs.default([]).describe("What the players are told: a paragraph, or a list of them"),
  notes: paragraphs.default([]).describe("Markdown, for the GM alone"),
  handouts: z.array(handoutSchema).max(ADVENTURE_LIMITS.handouts).optional().describe("Notes for the GM to give out"),
  map: z
    .union([z.literal("none"), lines.min(1)])
    .optional()
    .describe("The lines of a map file, or none. A scene that leaves it out has only story and cast"),
  picture: picture.describe("To lie under the map's grid: a PNG, a JPEG or a WebP, as a data: address"),
  turns: z.boolean().optional().describe("With false, anyone may act at any time until a fight begins"),
  heroes: words(
    "Where the players' models start, by default their own edge; or a vehicle of the cast; or if the map is none, how far from their foes",
  ),
  cast: z.array(partSchema).default([]),
  teams: z
    .array(teamEntrySchema)
    .max(ADVENTURE_LIMITS.parts)
    .optional()
    .describe("More about the teams that its cast is in"),
  things: z.array(thingEntrySchema).max(LIMITS.things).default([]),
  goals: z.array(goalEntrySchema).max(LIMITS.goals).default([]),
  events: z.array(eventEntrySchema).max(EVENT_LIMITS.events).optional().describe("Each fires once"),
  next: z
    .union([name, outcomesSchema])
    .optional()
    .describe("The scene that follows, or one for a win and one for a loss. By default, the next in this list"),
  choices: z.array(choiceEntrySchema).max(ADVENTURE_LIMITS.choices).optional().describe("Offered unless it is lost"),
  ending: z.enum(["good", "bad"]).optional().describe("The adventure ends with this scene's opening"),
  difficulty: wordOrNumber.optional().describe("For every /act, as /gm difficulty takes it"),
  settings: z.record(z.string(), wordOrNumber).optional().describe("As /game settings takes them, from this scene on"),
});
export type AdventureScene = z.infer<typeof sceneEntrySchema>;

/** The lists of a scene that the GM's panel changes an entry at a time. */
export const LISTS = ["cast", "things", "goals", "events", "handouts", "choices"] as const;
export type List = (typeof LISTS)[number];

export function blankScene(name: string): AdventureScene {
  return { name, opening: [], notes: [], cast: [], things: [], goals: [] };
}

/** An adventure file. Its words are those of the GM's commands, and are read by the same rules when a scene is staged. */
export const adventureSchema = z
  .strictObject({
    $schema: words("Where an editor finds this schema"),
    name,
    rules: z.enum(RULES_NAMES),
    about: textSchema(LIMITS.speech)
      .optional()
      .describe("What the first card tells. By default, the first scene's opening"),
    team: name.default(CAST).describe("The GM's team, which the scenes' casts join"),
    weapons: z.array(weaponEntrySchema).optional().describe("Added to Pulp Action's table, as by /gm weapon"),
    party: z
      .array(partSchema.pick({ name: true, stats: true, orders: true }))
      .min(1)
      .max(PARTY_LIMITS.heroes)
      .optional()
      .describe("With no GM, its first player is given these heroes, and it begins at once"),
    scenes: z.array(sceneEntrySchema).min(1),
  })
  .meta({ title: "A Cliffhanger adventure" });
export type Adventure = z.infer<typeof adventureSchema>;
