import { z } from "zod";
import { cellSchema } from "../battlefield/cells.ts";
import type { Terrain } from "../battlefield/field.ts";
import { battlefieldSchema } from "../battlefield/field.ts";
import { RANKS } from "../dice/action-roll.ts";
import { ownerSchema } from "../dice/dice.ts";
import type { RollPlan } from "../dice/roll-plan.ts";
import type { Roster } from "../roster-files/roster.ts";
import { nameSchema } from "../text/limits.ts";
import { pictureIdSchema } from "../text/notes.ts";
import { refuse } from "../text/refusal.ts";
import { destinationSchema } from "./destinations.ts";
import { figure, GOAL, PART, PART_DETAILS, TALK, TEAM, THING, WEAPON } from "./entries.ts";
import { ordersSchema } from "./orders.ts";
import { offeredChoiceSchema } from "./scene-events.ts";
import type { Stage } from "./stages.ts";
import { BACKSTAGE, DEED, GROUND, LIVE, NEW, NEXT, NEXT_BACKSTAGE } from "./stages.ts";
import { RIDES, USES } from "./things.ts";

const text = z.string();
const flag = z.boolean();
const rank = z.enum(RANKS);
const owner = ownerSchema;
const ref = z.union([z.number(), text]);

/** A model or a thing, by its id or as someone typed its name. */
export type Ref = z.infer<typeof ref>;

const who = z.union([ref, z.array(ref)]);

/** Models or teams: as someone typed them, or as a list in which each entry is one id or one name. */
export type Who = z.infer<typeof who>;

const spot = z.union([text, cellSchema, z.number()]);

/** Where models are put: as someone typed it, a cell, or with no map a range from their foes. */
export type Spot = z.infer<typeof spot>;

/** The models that sit a scene out, though their team is in it. */
const without = z.array(z.number());
const amount = figure("amount");
const damage = figure("damage");

const lossesSchema = z.object({ wounds: z.int(), luckLost: z.int(), out: flag });
export type Losses = z.infer<typeof lossesSchema>;

/** A `move` waits while the game is paused, a `change` does not, and `talk` leaves nothing to undo. */
type Effect = "move" | "change" | "talk";

/** Anyone, within what is their own; or the GM alone, and then the words finish “Only the GM can”. */
type By = "anyone" | { gm: string };

type Nullish<Shape extends z.ZodRawShape> = { [Key in keyof Shape]: z.ZodOptional<z.ZodNullable<Shape[Key]>> };

interface Description<Shape extends z.ZodRawShape> {
  effect: Effect;
  by: By;
  stage: Stage;
  schema: z.ZodObject<z.util.Writeable<Shape>>;
}

/** What an intent `needs`, and its `options`, which arrive as null when they are left out. */
function intent<Needs extends z.ZodRawShape, Options extends z.ZodRawShape>(
  effect: Effect,
  by: By,
  stage: Stage,
  needs: Needs,
  options: Options,
): Description<Needs & Nullish<Options>> {
  const optional = Object.fromEntries(Object.entries(options).map(([name, schema]) => [name, z.nullish(schema)]));
  return { effect, by, stage, schema: z.object({ ...needs, ...(optional as Nullish<Options>) }) };
}

/** `kind` is taken, so a thing's is what it `is`. */
const OBJECT = intent(
  "change",
  { gm: "set things out" },
  NEXT,
  { name: text },
  { ...THING.omit({ kind: true }).shape, is: THING.shape.kind, joins: text, remove: flag },
);

/** What can be marked up or down at a real table. */
export const MARKS = ["vitality", "luck", "points"] as const;

/** Those who are `scripted` come by an event. They make do with the nearest free cell, and their sheet is no part of the story. */
const SPAWN = intent("change", { gm: "spawn models" }, BACKSTAGE, { name: text }, { ...PART.shape, scripted: flag });

/** A ready-made scenario, as any two sides play it. */
const scenario = z.object({
  id: text,
  name: text,
  rules: text,
  rounds: z.number(),
  field: battlefieldSchema.nullable(),
  things: z.array(OBJECT.schema),
  /** As its file has them. With no `win`, a side is to fell whoever leads the other. */
  goals: z.array(z.object({ win: text.nullable(), side: z.number().nullable() })),
  opening: z.array(text),
});
export type ScenarioTerms = z.infer<typeof scenario>;

/** What works alike in every game. */
const SHARED = {
  create: intent("change", "anyone", LIVE, { name: text, stats: text }, { rank, owner, team: text, portrait: text }),
  sample: intent("change", "anyone", LIVE, { sample: text }, { as: text, owner, team: text }),
  edit: intent(
    "change",
    "anyone",
    BACKSTAGE,
    { character: who },
    { stats: text, whole: flag, rank, rename: text, portrait: text },
  ),
  remove: intent("change", "anyone", BACKSTAGE, { who }, {}),
  use: intent("change", "anyone", LIVE, { character: who }, {}),
  "create-team": intent("change", "anyone", LIVE, { name: text }, { owner }),
  "edit-team": intent(
    "change",
    "anyone",
    LIVE,
    {},
    { team: text, name: text, leader: text, squads: text, side: text, members: text, owner },
  ),
  "import-team": intent(
    "change",
    "anyone",
    LIVE,
    { roster: z.custom<Roster<unknown>>() },
    {
      losses: z.array(lossesSchema).readonly(),
      team: text,
      as: text,
      rename: text,
      cast: flag,
      /** For a copy: where it is from, and what stays there. */
      from: z.object({ name: text, left: z.array(text) }),
    },
  ),
  orders: intent("change", "anyone", LIVE, { orders: ordersSchema }, { who }),
  enrol: intent("change", { gm: "gather a party" }, LIVE, { owner: ownerSchema, side: nameSchema }, {}),
  unpick: intent("change", { gm: "gather a party" }, LIVE, { owner: ownerSchema }, {}),
  retire: intent("change", "anyone", LIVE, {}, {}),

  "start-scene": intent(
    "move",
    "anyone",
    NEW,
    {},
    { name: text, teams: who, without, scenario, limit: z.int().positive(), turns: flag },
  ),
  turns: intent("move", { gm: "start or stop the turns of a scene" }, LIVE, { on: flag }, {}),
  "next-round": intent("move", "anyone", LIVE, {}, {}),
  mark: intent("move", "anyone", LIVE, { who: ref, what: z.enum(MARKS), by: z.int().min(-1).max(1) }, {}),
  deploy: intent("change", "anyone", LIVE, { who: ref, at: text }, {}),
  join: intent("change", "anyone", LIVE, {}, { who: text }),
  leave: intent("change", "anyone", LIVE, {}, { who: text }),
  concede: intent("change", "anyone", LIVE, {}, { team: ref }),
  "end-scene": intent("change", { gm: "end the scene" }, LIVE, {}, { winner: text }),

  answer: intent("move", "anyone", LIVE, { question: z.number(), choice: text }, {}),
  save: intent("move", "anyone", LIVE, {}, { character: who }),
  roll: intent("talk", "anyone", LIVE, { plan: z.custom<RollPlan>() }, { secret: flag }),
  talk: intent("move", "anyone", DEED, { target: ref }, { character: who, luck: flag }),
  say: intent("talk", "anyone", LIVE, { text }, { character: who }),

  spawn: SPAWN,
  reveal: intent("change", { gm: "reveal what is hidden" }, LIVE, { who: text }, {}),
  setting: intent("change", { gm: "change the settings" }, LIVE, { name: text, value: text }, {}),
  field: intent(
    "change",
    { gm: "change the battlefield" },
    GROUND,
    { field: battlefieldSchema.nullable() },
    { tabletop: flag },
  ),
  backdrop: intent("change", { gm: "change the battlefield" }, GROUND, { picture: pictureIdSchema }, {}),
  terrain: intent("change", { gm: "change the terrain" }, GROUND, { terrain: z.custom<Terrain>(), area: text }, {}),
  place: intent("change", { gm: "place models" }, NEXT_BACKSTAGE, { who, at: spot }, {}),
  object: OBJECT,
  // Its words are the same as a thing's, or a player's refusal would tell whether a name is a hidden model's.
  rule: intent("change", OBJECT.by, BACKSTAGE, { who }, { ...TALK.shape, remove: flag }),
  uncover: intent("change", { gm: "reveal what is hidden" }, NEXT, { thing: z.number() }, {}),
  goal: intent(
    "change",
    { gm: "set goals" },
    NEXT,
    { win: GOAL.shape.win },
    { ...GOAL.omit({ win: true }).shape, next: text, without, remove: flag },
  ),
  "set-difficulty": intent("change", { gm: "set the difficulty" }, LIVE, { level: text }, {}),
  heal: intent("change", { gm: "heal" }, BACKSTAGE, { who: ref, amount }, {}),
  set: intent(
    "change",
    "anyone",
    BACKSTAGE,
    { who },
    {
      vitality: figure("vitality"),
      luck: figure("luck"),
      points: figure("number of points"),
      speed: figure("speed", 0, 100),
      conditions: text,
      side: text,
    },
  ),
  grant: intent("change", { gm: "award items" }, BACKSTAGE, { who, item: text }, {}),
  rest: intent("change", { gm: "grant a rest" }, BACKSTAGE, {}, { who }),
  bookmark: intent(
    "change",
    { gm: "open an adventure" },
    LIVE,
    { name: text, scene: z.number() },
    { title: text, mapped: flag, last: flag, leisurely: flag, choices: z.array(offeredChoiceSchema) },
  ),
  dismiss: intent("change", { gm: "open an adventure" }, LIVE, { models: z.array(z.number()) }, {}),
  cast: intent(
    "change",
    { gm: "open an adventure" },
    BACKSTAGE,
    { names: z.array(text), stats: text, team: text },
    { rank, hidden: flag, side: text, speed: PART.shape.speed, ...PART_DETAILS.omit({ conditions: true }).shape },
  ),
  afflict: intent("change", { gm: "open an adventure" }, BACKSTAGE, { who, conditions: text }, {}),
  muster: intent("change", { gm: "open an adventure" }, LIVE, { name: text }, TEAM.shape),
  "name-scene": intent("change", { gm: "prepare an adventure" }, NEXT, { name: text }, {}),
  "come-round": intent("change", { gm: "open an adventure" }, LIVE, {}, {}),
  event: intent(
    "change",
    { gm: "add an event" },
    LIVE,
    { when: text, deeds: z.array(text) },
    {
      /** What the scene holds ready, for its deeds to name. */
      handouts: z.array(z.object({ title: text, text: text.optional(), picture: text.optional() })),
      parts: z.array(SPAWN.schema),
      remove: flag,
    },
  ),
  plan: intent("change", { gm: "plan for the cast" }, LIVE, { who, plan: text }, {}),
  "finish-scene": intent("change", { gm: "end the scene" }, LIVE, {}, { won: flag, next: nameSchema }),
  "finish-adventure": intent("change", { gm: "end an adventure" }, LIVE, { ending: text, good: flag }, {}),
  /** What is `scripted` is the adventure's words, and not those of whoever made the move. */
  narrate: intent("change", { gm: "narrate" }, LIVE, { text }, { scripted: flag }),
  "give-note": intent(
    "change",
    { gm: "give out a handout" },
    LIVE,
    { title: text },
    { text, picture: pictureIdSchema, to: z.int().positive() },
  ),
  skip: intent("move", { gm: "skip what the game waits for" }, LIVE, {}, {}),
};

/** With no map, the range to take for whomever it is aimed at, if none has been stated. */
const assume = z.number().nonnegative();
/** The whole of the cast does it, as a batch. */
const all = flag;

const MOVE = intent(
  "move",
  "anyone",
  DEED,
  { to: z.union([text, destinationSchema]) },
  { character: who, all, reach: text, leave: text, with: text, flag, assume },
);

const ATTACK = intent(
  "move",
  "anyone",
  DEED,
  { target: ref },
  {
    character: who,
    all,
    /** Each of a batch takes the nearest foe instead. */
    nearest: flag,
    /** A blast that is meant for the target lands here. */
    at: cellSchema,
    with: text,
    approach: flag,
    luck: flag,
    range: text,
    assume,
    cover: flag,
    difficulty: text,
    flag,
    endTurn: flag,
  },
);

/** What each rule set handles in its own way, or refuses as not its own. */
const PLAY = {
  activate: intent("move", "anyone", DEED, { character: who }, {}),
  move: MOVE,
  attack: ATTACK,
  act: intent(
    "move",
    "anyone",
    DEED,
    { doing: text, skill: text },
    { character: who, target: ref, luck: flag, difficulty: text, vs: text, flag },
  ),
  handle: intent("move", "anyone", DEED, { thing: ref }, { how: z.enum(USES), character: who, to: ref, luck: flag }),
  ride: intent("move", "anyone", DEED, { vehicle: ref }, { how: z.enum(RIDES), character: who }),
  /** Each model's own move or shot, all for one point. */
  volley: intent(
    "move",
    "anyone",
    LIVE,
    {
      deeds: z.array(
        z.union([MOVE.schema.extend({ kind: z.literal("move") }), ATTACK.schema.extend({ kind: z.literal("attack") })]),
      ),
    },
    {},
  ),
  react: intent("move", "anyone", LIVE, { choice: text }, { character: who }),
  pass: intent("move", "anyone", LIVE, {}, {}),
  done: intent("move", "anyone", LIVE, {}, { character: who, all }),

  check: intent(
    "move",
    { gm: "call a check" },
    LIVE,
    { who: ref, skill: text },
    { difficulty: text, damage, reason: text, secret: flag, ask: flag },
  ),
  "call-save": intent(
    "move",
    { gm: "call a saving throw" },
    LIVE,
    { who: ref },
    { damage, with: text, difficulty: text, reason: text, ask: flag, luck: flag },
  ),
  situation: intent("move", { gm: "offer reactions" }, LIVE, { text }, { who: text }),
  damage: intent("change", { gm: "deal damage" }, BACKSTAGE, { who: ref, amount }, { luck: flag }),
  award: intent("change", { gm: "award points" }, LIVE, { who, points: figure("number of points", -5000, 5000) }, {}),
  weapon: intent("change", { gm: "edit the weapons" }, LIVE, { name: text }, WEAPON.shape),
};

/** Everything that can be asked of the rules. */
export const INTENTS = { ...SHARED, ...PLAY };

type Kind = keyof typeof INTENTS;
type Fields<Of extends Kind> = z.infer<(typeof INTENTS)[Of]["schema"]>;

export type IntentOf<Of extends Kind> = Of extends unknown
  ? { kind: Of } & { [Key in keyof Fields<Of> as string extends Key ? never : Key]: Fields<Of>[Key] }
  : never;
export type Intent = IntentOf<Kind>;
export type SharedKind = keyof typeof SHARED;
export type PlayKind = keyof typeof PLAY;

export type Move = IntentOf<"move">;
export type Attack = IntentOf<"attack">;
export type Act = IntentOf<"act">;

export function isShared(kind: Kind): kind is SharedKind {
  return kind in SHARED;
}

export function requireWellFormed(given: Intent): void {
  const [fault] = INTENTS[given.kind].schema.safeParse(given).error?.issues ?? [];
  if (fault) refuse(fault.message);
}
