import { klona } from "klona/json";
import { z } from "zod";
import { cellSchema } from "../battlefield/cells.ts";
import { battlefieldSchema } from "../battlefield/field.ts";
import { ownerSchema } from "../dice/dice.ts";
import { careerSchema, exploitSchema, MOST_EXPLOITS, resultsSchema } from "../roster-files/career.ts";
import { LIMITS, nameSchema } from "../text/limits.ts";
import { CONDITION_NAMES, conditionSchema } from "./conditions.ts";
import { ordersSchema } from "./orders.ts";
import { hardnessSchema, questionSchema } from "./questions.ts";
import { EVENT_LIMITS, offeredChoiceSchema, sceneEventSchema } from "./scene-events.ts";
import type { Pace } from "./settings.ts";
import { placeSchema, sceneGoalSchema, talkRulingSchema, thingSchema } from "./things.ts";

export const RULES_NAMES = ["supersystem", "pulp"] as const;
export type RulesName = (typeof RULES_NAMES)[number];

/** The version of the stored state. A change that old state does not fit raises it, and adds to `UPGRADES`. */
export const STATE_VERSION = 4;

const id = z.int().positive();
const count = z.int().nonnegative();
const name = nameSchema;

const teamSchema = z.object({
  id,
  name,
  owner: ownerSchema,
  /** Teams that name the same side are allies. */
  side: name.nullable(),
  leader: id.nullable(),
  /** Points that the GM has added to its budget. */
  award: z.int(),
  orders: ordersSchema,
  /** Its player has left, so scenes start without it. */
  benched: z.boolean(),
  /** The record that it arrived with. What it has done here is in the journal. */
  brought: resultsSchema.optional(),
  exploits: z.array(exploitSchema).max(MOST_EXPLOITS).optional(),
});
export type Team = z.infer<typeof teamSchema>;

export const modelSchema = z.object({
  id,
  name,
  team: id,
  vitality: count,
  maxVitality: id,
  luck: count,
  maxLuck: count,
  /** AP, or Pulp Action's action points. A squad shares its points, so its members all show the same. */
  points: count,
  conditions: z.array(name).max(10),
  orders: ordersSchema,
  squad: name.nullable(),
  /** A side of its own, in place of its team's: `none`, `players`, `cast`, or the name of a team or a side. */
  side: name.optional(),
  /** How far it is driven, in a game whose sheets have no speed. */
  speed: z.int().min(1).max(100).optional(),
  portrait: z
    .url({ protocol: /^https?$/ })
    .max(500)
    .nullable(),
  /** Its player's default. */
  favourite: z.boolean(),
  played: z.boolean(),
  /** The skill of its last action, if that failed: a retry is for the GM to judge. */
  failedAt: z.string().nullable(),
  /** The record that it arrived with. */
  brought: careerSchema.optional(),
  /** The GM's secret. It is replaced whole, and never changed in place. */
  ruling: talkRulingSchema.optional(),
  /** Its sheet is only a stand-in for one that is private. */
  masked: z.literal(true).optional(),
});
export type Model<Sheet = unknown> = z.infer<typeof modelSchema> & { sheet: Sheet };

export const recordSchema = z.object({ dealt: count, taken: count, downed: count });

/** A model's part in a scene. */
const pieceSchema = z.object({
  model: id,
  /** An index into the scene's `sides`, or -1 for a bystander. */
  side: z.int().min(-1),
  /** The side that it began on, if it has changed sides. */
  was: z.int().min(-1).optional(),
  cell: cellSchema.nullable(),
  /** The model that it is aboard. */
  rides: id.optional(),
  /** The first round in which it acts. */
  from: id,
  left: z.boolean(),
  record: recordSchema,
  /** The least Vitality that it has had, once it has been wounded. */
  lowest: count.nullable().default(null),
  /** Whom it last attacked. */
  lastTarget: id.nullable().default(null),
  /** True from a move of its own until the exits have been checked. False for a carrier whom somebody else has moved. */
  moved: z.boolean().optional(),
  /** It conceded, and left its side with nobody in play. */
  conceded: z.literal(true).optional(),
  conditions: z.array(conditionSchema).max(CONDITION_NAMES.length).optional(),
  /** How often it has used each of its limited powers, by their folded names. */
  used: z.array(z.object({ power: z.string(), times: id })).optional(),
  /** It has left by a goal's way out, and this is where. */
  escaped: placeSchema.optional(),
  /** With no map, the thing that it is making for, and how far it has got. */
  heading: z.object({ thing: id, gone: z.number().nonnegative() }).optional(),
});
export type Piece = z.infer<typeof pieceSchema>;

const spentSchema = pieceSchema.pick({ used: true, conditions: true }).extend({ name });
export type Spent = z.infer<typeof spentSchema>;

const rangeSchema = z.object({
  between: z.tuple([id, id]),
  range: z.number().nonnegative(),
  /** Nobody stated it, so anybody may correct it. */
  assumed: z.literal(true).optional(),
});

/** What a model has tried in free play, at a thing or another model, and may not simply try again. A talk that succeeds is `heard`. */
const trySchema = z.object({ model: id, target: id, how: z.enum(["use", "force", "aid", "heard"]) });
export type Try = z.infer<typeof trySchema>;

export const sceneSchema = z.object({
  name,
  round: count,
  /** Until somebody moves or acts, models may be deployed afresh. */
  begun: z.boolean(),
  /** Counts activations, so that each is awaited, and pinged, as a new one. */
  activation: count,
  /** The last round that brought a model to a new low, or in which a draw was turned down. */
  lastLow: count.nullable().default(null),
  sides: z.array(name),
  pieces: z.array(pieceSchema),
  /** Without a map: the last range stated between two models. 0 is contact. */
  ranges: z.array(rangeSchema),
  /** Ranges that moves have made unknown. Each is still right to within `drift`, the length of those moves. */
  lapsed: z.array(rangeSchema.extend({ drift: z.number().nonnegative() })).optional(),
  lastMove: z.array(cellSchema).nullable(),
  lastShot: z.object({ from: cellSchema, to: cellSchema, hit: z.boolean() }).nullable(),
  things: z.array(thingSchema).max(LIMITS.things).default([]),
  goals: z.array(sceneGoalSchema).max(LIMITS.goals).default([]),
  /** What removed models had spent, so that making one again refills nothing. */
  spent: z.array(spentSchema).max(LIMITS.models).optional(),
  /** The ready-made scenario that this is. Its last round takes the place of the `rounds` setting. */
  scenario: z.object({ id: name, rounds: id }).optional(),
  /** The last round of a challenge or a spar, unless the `rounds` setting gives another. */
  limit: id.optional(),
  /** It has no turns, for now: anyone may act at any time, for no points. */
  free: z.literal(true).optional(),
  /** Its turns have broken out of free play, to which it goes back when a fight that has been `joined` is over. */
  outbreak: z.enum(["called", "joined"]).optional(),
  tried: z.array(trySchema).optional(),
});
export type Scene<Turn = unknown> = z.infer<typeof sceneSchema> & { turn: Turn };

/** The next scene, as the GM has set it so far. Free play goes on meanwhile, and `/scene start` begins it. */
const draftSchema = z.object({
  /** Its pieces are the models that have been placed. */
  scene: sceneSchema,
  /** Where the players' models start, in the words of `/gm place`. */
  entrance: z.string().nullable(),
  /** With no map, how far from their foes models start. */
  ranges: z.array(z.object({ model: id, range: z.number().nonnegative() })),
  /** The battlefield that the players see meanwhile, if a scene of their own has left another. */
  shown: battlefieldSchema.nullable().optional(),
});
export type Draft = z.infer<typeof draftSchema>;

/** A scene that is being set, put by while one that a player began is under way. */
const shelvedSchema = z.object({
  draft: draftSchema,
  field: battlefieldSchema.nullable(),
  /** Where its hidden models are. */
  places: z.array(z.object({ model: id, cell: cellSchema.nullable(), range: z.number().nonnegative().nullable() })),
});

/** A model that the players do not know of. It is kept beside the others, so that no rule can stumble on it. */
const hiddenSchema = z.object({
  /** Its team, which the game may not have until one of its members is found. */
  team: teamSchema,
  /** It is in the scene under way, or the next: at a cell, or with no map at a range from its foes. */
  present: z.boolean(),
  cell: cellSchema.nullable(),
  range: z.number().nonnegative().nullable(),
  /** The models that have had their roll to notice it. */
  tried: z.array(id),
  /** Those that it has been given in hiding. */
  conditions: pieceSchema.shape.conditions,
});
export type Hidden<Sheet = unknown> = z.infer<typeof hiddenSchema> & { model: Model<Sheet> };

/** A game's models, seen and hidden, with its own kind of sheet. */
export function modelsWith<Sheet>(sheet: z.ZodType<Sheet>): {
  models: z.ZodType<Model<Sheet>[]>;
  hidden: z.ZodType<Hidden<Sheet>[]>;
} {
  const model = modelSchema.extend({ sheet });
  return {
    models: z.array(model).max(LIMITS.models),
    hidden: z.array(hiddenSchema.extend({ model })).max(LIMITS.models).default([]),
  };
}

/** Of `stock` and of `kept`, the oldest are forgotten past this many. */
export const MOST_TALLIES = 500;

export const gameSchema = z.object({
  version: z.literal(STATE_VERSION),
  /** The next id for a team, a model or a question. */
  nextId: id,
  teams: z.array(teamSchema).max(LIMITS.teams),
  field: battlefieldSchema.nullable(),
  draft: draftSchema.nullable().default(null),
  shelved: shelvedSchema.optional(),
  /** The adventure that is being played, and the number of the scene that it has reached. */
  bookmark: z
    .object({
      name,
      scene: id,
      /** The scene's own name, by which it is found again when the scenes have been put in another order. */
      title: name.optional(),
      /** Whether the table plays on a map, if the scene has had to do otherwise. */
      mapped: z.boolean().optional(),
      /** No scene came after it when it was opened. */
      last: z.literal(true).optional(),
      /** Nothing in the scene ends it, so it is over when the party likes. */
      leisurely: z.literal(true).optional(),
      choices: z.array(offeredChoiceSchema).optional(),
      /** Once the scene is over: the party did not win it, and a goal or an event has named the `next`. */
      lost: z.literal(true).optional(),
      next: name.optional(),
      /** The titles of the notes that everyone has been given. */
      known: z.array(z.string()).max(MOST_TALLIES).optional(),
      /** What its events have awarded to each player. */
      points: z.int().nonnegative().optional(),
    })
    .optional(),
  /** The name of the adventure that runs itself here, with no GM. */
  selfRun: name.optional(),
  /** It is played with real figures, so its scenes have no turns and no map. */
  tabletop: z.literal(true).optional(),
  /** What the scene has in store. */
  events: z.array(sceneEventSchema).max(EVENT_LIMITS.events).optional(),
  questions: z.array(questionSchema),
  /** What `/act` rolls against without asking the GM. */
  standing: hardnessSchema.nullable(),
  /** How many are `left` of each thing that a player's model has parted with, so that no new sheet refills it. */
  stock: z
    .array(z.object({ name, item: name, left: count }))
    .max(MOST_TALLIES)
    .optional(),
  /** The prizes that have been carried out of each scene, so that playing one again makes no second. */
  kept: z
    .array(z.object({ scene: name, prize: name }))
    .max(MOST_TALLIES)
    .optional(),
  /** What removed models had lost, so that making one again heals nothing. */
  scars: z.array(
    z.object({
      name,
      wounds: count,
      luckLost: count,
      out: z.boolean(),
      conditions: modelSchema.shape.conditions.optional(),
    }),
  ),
});

/** The whole state of one game, as plain data. Each rule set narrows it with its own sheet, turn and settings. */
export interface Game<Sheet = unknown, Turn = unknown> extends z.infer<typeof gameSchema> {
  rules: RulesName;
  settings: Pace & Readonly<Record<string, string | number>>;
  models: Model<Sheet>[];
  hidden: Hidden<Sheet>[];
  scene: Scene<Turn> | null;
}

export type ModelOf<G extends Game> = G["models"][number];
export type SheetOf<G extends Game> = ModelOf<G>["sheet"];
export type SceneOf<G extends Game> = NonNullable<G["scene"]>;

/** A copy to play on. Sheets and the field are shared: they are replaced whole, and never changed in place. */
export function copyOf<G extends Game>(game: G): G {
  const { field: _shared, models, hidden, ...rest } = game;
  const copies = models.map((model) => ({ ...model, conditions: [...model.conditions], orders: { ...model.orders } }));
  return { ...game, ...klona(rest), models: copies, hidden: hidden.map((each) => ({ ...each })) };
}

export type Bookmark = NonNullable<Game["bookmark"]>;
