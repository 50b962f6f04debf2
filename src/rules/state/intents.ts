import { z } from "zod";
import type { Terrain } from "../battlefield/field.ts";
import { battlefieldSchema } from "../battlefield/field.ts";
import { RANKS } from "../dice/action-roll.ts";
import { ownerSchema } from "../dice/dice.ts";
import type { RollPlan } from "../dice/roll-plan.ts";
import type { Roster } from "../roster-files/roster.ts";
import { refuse } from "../text/refusal.ts";
import { figure, GOAL, PART, PART_DETAILS, TEAM, THING, WEAPON } from "./entries.ts";
import { ordersSchema } from "./orders.ts";
import { USES } from "./things.ts";

const text = z.string();
const flag = z.boolean();
const rank = z.enum(RANKS);
const owner = ownerSchema;
const ref = z.union([z.number(), text]);

/** A model or a thing, by its id or as someone typed its name. */
export type Ref = z.infer<typeof ref>;

/** The models that sit a scene out, though their team is in it. */
const without = z.array(z.number());
const amount = figure("amount");
const damage = figure("damage");

const lossesSchema = z.object({ wounds: z.int(), luckLost: z.int(), out: flag });
export type Losses = z.infer<typeof lossesSchema>;

/** A `move` waits while the game is paused, a `change` does not, and `talk` leaves nothing to undo. */
type Effect = "move" | "change" | "talk";

/** Anyone, within what is their own; or the GM alone, and then the words finish “Only the GM can”. */
type Who = "anyone" | { gm: string };

type Nullish<Shape extends z.ZodRawShape> = { [Key in keyof Shape]: z.ZodOptional<z.ZodNullable<Shape[Key]>> };

interface Description<Shape extends z.ZodRawShape> {
  effect: Effect;
  who: Who;
  schema: z.ZodObject<z.util.Writeable<Shape>>;
}

/** What an intent `needs`, and its `options`, which arrive as null when they are left out. */
function intent<Needs extends z.ZodRawShape, Options extends z.ZodRawShape>(
  effect: Effect,
  who: Who,
  needs: Needs,
  options: Options,
): Description<Needs & Nullish<Options>> {
  const optional = Object.fromEntries(Object.entries(options).map(([name, schema]) => [name, z.nullish(schema)]));
  return { effect, who, schema: z.object({ ...needs, ...(optional as Nullish<Options>) }) };
}

/** What works alike in every game. */
const SHARED = {
  create: intent("change", "anyone", { name: text, stats: text }, { rank, owner, team: text, portrait: text }),
  sample: intent("change", "anyone", { sample: text }, { as: text, owner, team: text }),
  edit: intent(
    "change",
    "anyone",
    { character: ref },
    { stats: text, whole: flag, rank, rename: text, portrait: text },
  ),
  remove: intent("change", "anyone", { who: text }, {}),
  use: intent("change", "anyone", { character: ref }, {}),
  "create-team": intent("change", "anyone", { name: text }, { owner }),
  "edit-team": intent(
    "change",
    "anyone",
    {},
    { team: text, name: text, leader: text, squads: text, side: text, members: text, owner },
  ),
  "import-team": intent(
    "change",
    "anyone",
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
  orders: intent("change", "anyone", { orders: ordersSchema }, { who: text }),
  retire: intent("change", "anyone", {}, {}),

  /** A `scenario` brings its own map, things and goals. */
  "start-scene": intent("move", "anyone", {}, { name: text, teams: text, without, scenario: z.looseObject({}) }),
  deploy: intent("change", "anyone", { who: ref, at: text }, {}),
  join: intent("change", "anyone", {}, { who: text }),
  leave: intent("change", "anyone", {}, { who: text }),
  concede: intent("change", "anyone", {}, { team: text }),
  "end-scene": intent("change", { gm: "end the scene" }, {}, { winner: text }),

  answer: intent("move", "anyone", { question: z.number(), choice: text }, {}),
  save: intent("move", "anyone", {}, { character: ref }),
  "assume-range": intent("move", "anyone", { models: z.array(z.number()), target: z.number() }, {}),
  roll: intent("talk", "anyone", { plan: z.custom<RollPlan>() }, { secret: flag }),
  say: intent("talk", "anyone", { text }, { character: ref }),

  spawn: intent("change", { gm: "spawn models" }, { name: text }, PART.shape),
  reveal: intent("change", { gm: "reveal what is hidden" }, { who: text }, {}),
  setting: intent("change", { gm: "change the settings" }, { name: text, value: text }, {}),
  field: intent("change", { gm: "change the battlefield" }, { field: battlefieldSchema.nullable() }, {}),
  terrain: intent("change", { gm: "change the terrain" }, { terrain: z.custom<Terrain>(), area: text }, {}),
  place: intent("change", { gm: "place models" }, { who: ref, at: text }, {}),
  /** `kind` is taken, so a thing's is what it `is`. A `sheetKey` need not be on any sheet yet. */
  object: intent(
    "change",
    { gm: "set things out" },
    { name: text },
    { ...THING.omit({ kind: true }).shape, is: THING.shape.kind, sheetKey: text, remove: flag },
  ),
  goal: intent(
    "change",
    { gm: "set goals" },
    { win: GOAL.shape.win },
    { ...GOAL.omit({ win: true }).shape, without, remove: flag },
  ),
  "set-difficulty": intent("change", { gm: "set the difficulty" }, { level: text }, {}),
  heal: intent("change", { gm: "heal" }, { who: ref, amount }, {}),
  set: intent(
    "change",
    "anyone",
    { who: ref },
    {
      vitality: figure("vitality"),
      luck: figure("luck"),
      points: figure("number of points"),
      speed: figure("speed", 0, 100),
      conditions: text,
    },
  ),
  rest: intent("change", { gm: "grant a rest" }, {}, { who: text }),
  bookmark: intent("change", { gm: "open an adventure" }, { name: text, scene: z.number() }, { mapped: flag }),
  dismiss: intent("change", { gm: "open an adventure" }, { models: z.array(z.number()) }, {}),
  cast: intent(
    "change",
    { gm: "open an adventure" },
    { names: z.array(text), stats: text, team: text },
    { rank, hidden: flag, ...PART_DETAILS.omit({ conditions: true }).shape },
  ),
  muster: intent("change", { gm: "open an adventure" }, { name: text }, TEAM.shape),
  "name-scene": intent("change", { gm: "prepare an adventure" }, { name: text }, {}),
  narrate: intent("change", { gm: "narrate" }, { text }, {}),
  skip: intent("move", { gm: "skip what the game waits for" }, {}, {}),
};

/** What each rule set handles in its own way, or refuses as not its own. */
const PLAY = {
  activate: intent("move", "anyone", { character: ref }, {}),
  move: intent("move", "anyone", { to: ref }, { character: ref, reach: text, leave: text, with: text, flag }),
  attack: intent(
    "move",
    "anyone",
    { target: ref },
    {
      character: ref,
      with: text,
      approach: flag,
      luck: flag,
      range: text,
      cover: flag,
      difficulty: text,
      flag,
      endTurn: flag,
    },
  ),
  act: intent(
    "move",
    "anyone",
    { doing: text, skill: text },
    { character: ref, target: ref, luck: flag, difficulty: text, vs: text, flag },
  ),
  handle: intent("move", "anyone", { thing: ref }, { how: z.enum(USES), character: ref, to: ref, luck: flag }),
  /** Each model's own move or shot, all for one point. */
  volley: intent(
    "move",
    "anyone",
    {
      deeds: z.array(
        z.union([
          z.object({ model: z.number(), to: text }),
          z.object({ model: z.number(), target: z.number(), with: text.nullable() }),
        ]),
      ),
    },
    {},
  ),
  react: intent("move", "anyone", { choice: text }, { character: ref }),
  pass: intent("move", "anyone", {}, {}),
  done: intent("move", "anyone", {}, { character: ref }),

  check: intent(
    "move",
    { gm: "call a check" },
    { who: ref, skill: text },
    { difficulty: text, damage, reason: text, secret: flag, ask: flag },
  ),
  "call-save": intent(
    "move",
    { gm: "call a saving throw" },
    { who: ref },
    { damage, with: text, difficulty: text, reason: text, ask: flag, luck: flag },
  ),
  situation: intent("move", { gm: "offer reactions" }, { text }, { who: text }),
  damage: intent("change", { gm: "deal damage" }, { who: ref, amount }, { luck: flag }),
  award: intent("change", { gm: "award points" }, { who: text, points: figure("number of points", -5000, 5000) }, {}),
  weapon: intent("change", { gm: "edit the weapons" }, { name: text }, WEAPON.shape),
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
