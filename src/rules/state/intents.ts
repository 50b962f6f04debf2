import type { Battlefield, Terrain } from "../battlefield/field.ts";
import type { Rank } from "../dice/action-roll.ts";
import type { Owner } from "../dice/dice.ts";
import type { RollRequest } from "../dice/roll-plan.ts";
import type { Roster } from "../roster-files/roster.ts";
import type { Orders } from "./orders.ts";

/** A model, by its id or as someone typed its name. */
export type Ref = number | string;

/** Options arrive as null when they are left out. */
type Options<T> = { [Key in keyof T]?: T[Key] | null | undefined };
type Asks<Kind extends string, Needs = unknown, May = unknown> = { kind: Kind } & Needs & Options<May>;

export interface Losses {
  wounds: number;
  luckLost: number;
  out: boolean;
}

export type RosterIntent =
  | Asks<"create", { name: string; stats: string }, { rank: Rank; owner: Owner; team: string; portrait: string }>
  | Asks<"sample", { sample: string }, { as: string; owner: Owner; team: string }>
  | Asks<"edit", { character: Ref }, { stats: string; whole: boolean; rank: Rank; rename: string; portrait: string }>
  | Asks<"remove", { who: string }>
  | Asks<"use", { character: Ref }>
  | Asks<"spawn", { name: string }, { count: number; stats: string; rank: Rank; at: string }>
  | Asks<"create-team", { name: string }, { owner: Owner }>
  | Asks<
      "edit-team",
      unknown,
      { team: string; name: string; leader: string; squads: string; side: string; members: string; owner: Owner }
    >
  | Asks<"import-team", { roster: Roster<unknown> }, { losses: readonly Losses[]; team: string }>
  | Asks<"orders", { orders: Orders }, { who: string }>
  | Asks<"retire">;

export type SceneIntent =
  | Asks<"start-scene", unknown, { name: string; teams: string }>
  | Asks<"deploy", { who: Ref; at: string }>
  | Asks<"join", unknown, { who: string }>
  | Asks<"leave", unknown, { who: string }>
  | Asks<"concede", unknown, { team: string }>
  | Asks<"end-scene">;

export type GmIntent =
  | Asks<"setting", { name: string; value: string }>
  | Asks<"field", { field: Battlefield | null }>
  | Asks<"terrain", { terrain: Terrain; area: string }>
  | Asks<"place", { who: Ref; at: string }>
  | Asks<"standing", { level: string }>
  | Asks<"heal", { who: Ref; amount: number }>
  | Asks<"set", { who: Ref }, { vitality: number; luck: number; points: number; conditions: string }>
  | Asks<"rest", unknown, { who: string }>
  | Asks<"narrate", { text: string }>;

export type Move = Asks<"move", { to: Ref }, { character: Ref; reach: string; leave: string; flag: boolean }>;
export type Attack = Asks<
  "attack",
  { target: Ref },
  {
    character: Ref;
    with: string;
    approach: boolean;
    luck: boolean;
    range: string;
    cover: boolean;
    difficulty: string;
    flag: boolean;
  }
>;
export type Act = Asks<
  "act",
  { doing: string; skill: string },
  { character: Ref; target: Ref; luck: boolean; difficulty: string; flag: boolean }
>;
export type Check = Asks<
  "check",
  { who: Ref; skill: string },
  { difficulty: string; damage: number; reason: string; secret: boolean; ask: boolean }
>;
export type CallSave = Asks<
  "call-save",
  { who: Ref },
  { damage: number; with: string; difficulty: string; reason: string; ask: boolean; luck: boolean }
>;
export type EditWeapon = Asks<
  "weapon",
  { name: string },
  { skill: string; simple: string; normal: string; difficult: string; extreme: string; damage: number; remove: boolean }
>;

/** What each rule set handles in its own way, or refuses as not its own. */
export type PlayIntent =
  | Move
  | Attack
  | Act
  | Check
  | CallSave
  | EditWeapon
  | Asks<"activate", { character: Ref }>
  | Asks<"done", unknown, { character: Ref }>
  | Asks<"pass">
  | Asks<"react", { choice: string }, { character: Ref }>
  | Asks<"damage", { who: Ref; amount: number }, { luck: boolean }>
  | Asks<"award", { who: string; points: number }>
  | Asks<"situation", { text: string }, { who: string }>;

export type Intent =
  | RosterIntent
  | SceneIntent
  | GmIntent
  | PlayIntent
  | Asks<"answer", { question: number; choice: string }>
  | Asks<"save", unknown, { character: Ref }>
  | Asks<"skip">
  | Asks<"roll", { request: RollRequest }, { secret: boolean }>
  | Asks<"say", { text: string }, { character: Ref }>;

export type IntentOf<Kind extends Intent["kind"]> = Extract<Intent, { kind: Kind }>;
