import { z } from "zod";
import { CAST } from "../play/characters.ts";
import { RULES_NAMES } from "../state/game.ts";
import { THING_KINDS } from "../state/things.ts";
import { LIMITS, nameSchema } from "../text/limits.ts";

/** For a file that is uploaded or exported. The last three are in one scene, and two of them are characters. */
export const ADVENTURE_LIMITS = { bytes: 128 * 1024, scenes: 20, parts: 25, opening: 3000, notes: 6000 } as const;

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
const flag = (about: string): z.ZodOptional<z.ZodBoolean> => z.boolean().optional().describe(about);
const whole = (about: string, least: number, most: number): z.ZodOptional<z.ZodInt> =>
  z.int().min(least).max(most).optional().describe(about);
const wordOrNumber = z.union([z.string().min(1), z.number()]);

const partSchema = z.strictObject({
  name: name.describe("Several are numbered: Thug 1, Thug 2"),
  stats: z.string().describe("As /character create takes them, or a sample's name"),
  counts: z
    .array(z.int().positive())
    .min(1)
    .optional()
    .describe("How many there are for one player, for two, and so on. The last serves for any more"),
  team: name.optional().describe("By default, the adventure's"),
  at: words("A cell, several, a block such as C3:F5, a thing or an edge. By default, their own edge"),
  range: wordOrNumber.optional().describe("With no map, how far from their foes they start"),
  hidden: flag("Only the GM knows of them, until they are noticed, act or are revealed"),
});
export type Part = z.infer<typeof partSchema>;

const thingEntrySchema = z.strictObject({
  name,
  kind: z.enum(THING_KINDS),
  at: words("A cell or a block; or for a prize, the one of the cast who carries it"),
  range: wordOrNumber.optional().describe("With no map, how far a model must go to reach it"),
  hidden: flag("Only the GM knows of it"),
  open: flag("A door stands open"),
  locked: flag("A door takes a check, its key or force"),
  key: words("The prize that unlocks it"),
  toughness: whole("Dice against a blow", 1, LIMITS.dice),
  vitality: whole("What breaks it; 0 if nothing does", 0, 999),
  skill: words("What opens, takes or searches it"),
  difficulty: wordOrNumber.optional().describe("Pulp Action's difficulty, or SuperSystem's TN"),
  reveals: words("What success tells"),
  uncovers: words("A hidden thing that success brings to light"),
  failure: words("What failure tells"),
  damage: whole("Failure goes on to a saving throw against this", 0, 999),
});
export type ThingEntry = z.infer<typeof thingEntrySchema>;

const goalEntrySchema = z.strictObject({
  win: z.string().describe("As /gm goal takes it, such as: carry Idol to the south edge"),
  side: words("players, cast or a team. By default, any side may win by it"),
});

const band = wordOrNumber.optional().describe("The longest such shot in cm, or contact");
const weaponEntrySchema = z.strictObject({
  name,
  skill: words("By default, Weapons"),
  simple: band,
  normal: band,
  difficult: band,
  extreme: band,
  damage: whole("What a failed save costs", 0, 99),
});
export type WeaponEntry = z.infer<typeof weaponEntrySchema>;

const sceneEntrySchema = z.strictObject({
  name,
  opening: paragraphs.default([]).describe("What the players are told: a paragraph, or a list of them"),
  notes: paragraphs.default([]).describe("Markdown, for the GM alone"),
  map: z
    .union([z.literal("none"), lines.min(1)])
    .optional()
    .describe("The lines of a map file, or none. A scene that leaves it out is free play, with only a cast"),
  heroes: words(
    "Where the players' models start, by default their own edge; or if the map is none, how far from their foes",
  ),
  cast: z.array(partSchema).default([]),
  things: z.array(thingEntrySchema).max(LIMITS.things).default([]),
  goals: z.array(goalEntrySchema).max(LIMITS.goals).default([]),
  settings: z.record(z.string(), wordOrNumber).optional().describe("As /game settings takes them, from this scene on"),
});
export type AdventureScene = z.infer<typeof sceneEntrySchema>;

/** An adventure file. Its words are those of the GM's commands, and are read by the same rules when a scene is staged. */
export const adventureSchema = z
  .strictObject({
    $schema: words("Where an editor finds this schema"),
    name,
    rules: z.enum(RULES_NAMES),
    team: name.default(CAST).describe("The GM's team, which the scenes' casts join"),
    weapons: z.array(weaponEntrySchema).optional().describe("Added to Pulp Action's table, as by /gm weapon"),
    scenes: z.array(sceneEntrySchema).min(1),
  })
  .meta({ title: "A Cliffhanger adventure" });
export type Adventure = z.infer<typeof adventureSchema>;
