import type { Pool } from "../../dice/goals.ts";
import { rollGoals } from "../../dice/goals.ts";
import { changeVitality } from "../../play/vitality.ts";
import type { Model } from "../../state/game.ts";
import { ownerOf } from "../../state/lookup.ts";
import type { Step } from "../../state/rule-set.ts";
export const ATTRIBUTES = [
  { key: "strike", name: "Strike", short: "Stk" },
  { key: "strength", name: "Strength", short: "Str" },
  { key: "dodge", name: "Dodge", short: "Dge" },
  { key: "toughness", name: "Toughness", short: "Tou" },
  { key: "mind", name: "Mind", short: "Mnd" },
  { key: "resolve", name: "Resolve", short: "Res" },
  { key: "sense", name: "Sense", short: "Sen" },
] as const;

export type Attribute = (typeof ATTRIBUTES)[number]["key"];

/** What a power may say for itself. A hook is added when a power first needs it. */
interface Power {
  /** Its proper name, then the other ways people write it. */
  spellings: readonly [string, ...string[]];
  /** A sheet gives it a pool, or only has it or not. */
  value: "pool" | "flag";
  /** Its pool is added to Strength for close damage. */
  addsToClose?: true;
  /** Its pool is the damage of an attack at a distance: the target dodges, and then resists. */
  attack?: { strike: Attribute; dodge: Attribute; resist: Attribute; harderInContact: boolean; harderInCover: boolean };
  /** Its model moves over walls and foes. */
  flies?: true;
  atTurnEnd?(step: Step, model: Model, pool: Pool): void;
  /** The Vitality that it gives back in a round, on average, for the bot to weigh. */
  healing?(pool: Pool): number;
}

/** Sheets list powers in this order, and a model's first attack here is its primary one. */
const TABLE = {
  weapon: { spellings: ["Weapon", "Wpn"], value: "pool", addsToClose: true },
  ranged: {
    spellings: ["Ranged Attack", "Ranged"],
    value: "pool",
    attack: { strike: "strike", dodge: "dodge", resist: "toughness", harderInContact: true, harderInCover: true },
  },
  mental: {
    spellings: ["Mental Attack", "Mental"],
    value: "pool",
    attack: { strike: "mind", dodge: "mind", resist: "resolve", harderInContact: false, harderInCover: false },
  },
  regeneration: {
    spellings: ["Regeneration", "Regen"],
    value: "pool",
    atTurnEnd(step, model, pool) {
      if (model.vitality === model.maxVitality) return;
      const roll = rollGoals(step.dice, pool, [], ownerOf(step.game, model));
      step.events.push({ kind: "regeneration", name: model.name, roll });
      if (roll.goals > 0) changeVitality(step, model, roll.goals);
    },
    // A die scores two thirds of a goal. Re-rolls are counted as dice, which is near enough for a judgement.
    healing: ({ dice, rerolls }) => ((dice + Math.min(rerolls, dice / 2)) * 2) / 3,
  },
  flight: { spellings: ["Flight", "Flying", "Flies", "Fly", "Can fly"], value: "flag", flies: true },
} as const satisfies Record<string, Power>;

export type PowerKey = keyof typeof TABLE;
type KeysWith<Part> = { [Key in PowerKey]: (typeof TABLE)[Key] extends Part ? Key : never }[PowerKey];
export type PoolPower = KeysWith<{ value: "pool" }>;
export type FlagPower = KeysWith<{ value: "flag" }>;
export type AttackPower = KeysWith<{ attack: object }>;

/** The part of a sheet that the table describes. */
export type Powers = Record<PoolPower, Pool | null> & Record<FlagPower, boolean>;

export const POWERS: Readonly<Record<PowerKey, Power> & Record<AttackPower, Pick<Required<Power>, "attack">>> = TABLE;
export const POWER_KEYS = Object.keys(TABLE) as PowerKey[];
export const POOL_POWERS = POWER_KEYS.filter((key): key is PoolPower => POWERS[key].value === "pool");
export const FLAG_POWERS = POWER_KEYS.filter((key): key is FlagPower => POWERS[key].value === "flag");
export const ATTACK_POWERS = POWER_KEYS.filter((key): key is AttackPower => "attack" in POWERS[key]);

/** A value for each power: one kind for pools, and another for flags. */
export function eachPower<ForPool, ForFlag>(
  pool: (key: PoolPower) => ForPool,
  flag: (key: FlagPower) => ForFlag,
): Record<PoolPower, ForPool> & Record<FlagPower, ForFlag> {
  return Object.fromEntries([
    ...POOL_POWERS.map((key) => [key, pool(key)]),
    ...FLAG_POWERS.map((key) => [key, flag(key)]),
  ]);
}

/** The powers with a pool that a sheet has. */
export function pooledPowers(sheet: Powers): { key: PoolPower; power: Power; pool: Pool }[] {
  return POOL_POWERS.flatMap((key) => {
    const pool = sheet[key];
    return pool ? { key, power: POWERS[key], pool } : [];
  });
}

export function flies(sheet: Powers): boolean {
  return FLAG_POWERS.some((key) => sheet[key] && POWERS[key].flies);
}

/** A model's first attack at a distance, if it has one. */
export function attackPowerOf(sheet: Powers): AttackPower | undefined {
  return ATTACK_POWERS.find((key) => sheet[key]);
}

export function healingOf(sheet: Powers): number {
  return pooledPowers(sheet).reduce((sum, { power, pool }) => sum + (power.healing?.(pool) ?? 0), 0);
}
