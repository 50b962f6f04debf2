// The rules as a library. Only `rules/` may be exported, so that importing this loads neither Discord nor SQLite.

export { readRoster } from "./rules/collections/read-roster.ts";
export {
  type ActionPool,
  type ActionRoll,
  actionPool,
  type Difficulty,
  type Rank,
  rollAction,
} from "./rules/dice/action-roll.ts";
export { type Dice, seededDice, type Throw } from "./rules/dice/dice.ts";
export { type FreeRoll, type Rolled, rollPlan } from "./rules/dice/free-roll.ts";
export { beats, type GoalRoll, type Modifier, type Pool, poolText, rollGoals } from "./rules/dice/goals.ts";
export { planRoll, type RollPlan, type RollRequest } from "./rules/dice/roll-plan.ts";
export { actionOdds, type Shot, shotOdds } from "./rules/odds/action.ts";
export type { HarmOdds } from "./rules/odds/attack.ts";
export { type Attack, attackOdds } from "./rules/odds/attack.ts";
export { goalOdds, opposedOdds } from "./rules/odds/goals.ts";
export { type RollOdds, rollOdds, type Spread } from "./rules/odds/roll.ts";
export { pulpSheets } from "./rules/pulp/sheets/format.ts";
export { type Cost, costOf, levelOf, type PulpSheet } from "./rules/pulp/sheets/sheet.ts";
export { writeRoster } from "./rules/roster-files/files.ts";
export type { Roster } from "./rules/roster-files/roster.ts";
export type { SheetFormat } from "./rules/roster-files/sheet-format.ts";
export { superSheets } from "./rules/supersystem/sheets/format.ts";
export type { SuperSheet } from "./rules/supersystem/sheets/sheet.ts";
export { Refusal } from "./rules/text/refusal.ts";
