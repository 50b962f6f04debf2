// Compiled, and never run, by recordings.test.ts.

import type * as Now from "../../dist/src/index.js";
import type * as Then from "../fixtures/released/b2d434b/library.js";

type Fits<Given extends Wanted, Wanted> = Given;

/** Every function takes what it took, and gives what it gave. */
export type Values = Fits<typeof Now, typeof Then>;

/** A type may gain optional fields. It loses none, and demands none that is new. */
export type Types = [
  Fits<Now.ActionPool, Then.ActionPool>,
  Fits<Then.ActionPool, Now.ActionPool>,
  Fits<Now.ActionRoll, Then.ActionRoll>,
  Fits<Then.ActionRoll, Now.ActionRoll>,
  Fits<Now.Attack, Then.Attack>,
  Fits<Then.Attack, Now.Attack>,
  Fits<Now.Cost, Then.Cost>,
  Fits<Then.Cost, Now.Cost>,
  Fits<Now.Dice, Then.Dice>,
  Fits<Then.Dice, Now.Dice>,
  Fits<Now.Difficulty, Then.Difficulty>,
  Fits<Then.Difficulty, Now.Difficulty>,
  Fits<Now.FreeRoll, Then.FreeRoll>,
  Fits<Then.FreeRoll, Now.FreeRoll>,
  Fits<Now.GoalRoll, Then.GoalRoll>,
  Fits<Then.GoalRoll, Now.GoalRoll>,
  Fits<Now.HarmOdds, Then.HarmOdds>,
  Fits<Then.HarmOdds, Now.HarmOdds>,
  Fits<Now.Modifier, Then.Modifier>,
  Fits<Then.Modifier, Now.Modifier>,
  Fits<Now.Pool, Then.Pool>,
  Fits<Then.Pool, Now.Pool>,
  Fits<Now.PulpSheet, Then.PulpSheet>,
  Fits<Then.PulpSheet, Now.PulpSheet>,
  Fits<Now.Rank, Then.Rank>,
  Fits<Then.Rank, Now.Rank>,
  Fits<Now.RollOdds, Then.RollOdds>,
  Fits<Then.RollOdds, Now.RollOdds>,
  Fits<Now.RollPlan, Then.RollPlan>,
  Fits<Then.RollPlan, Now.RollPlan>,
  Fits<Now.RollRequest, Then.RollRequest>,
  Fits<Then.RollRequest, Now.RollRequest>,
  Fits<Now.Rolled, Then.Rolled>,
  Fits<Then.Rolled, Now.Rolled>,
  Fits<Now.Roster<string>, Then.Roster<string>>,
  Fits<Then.Roster<string>, Now.Roster<string>>,
  Fits<Now.SheetFormat<string>, Then.SheetFormat<string>>,
  Fits<Then.SheetFormat<string>, Now.SheetFormat<string>>,
  Fits<Now.Shot, Then.Shot>,
  Fits<Then.Shot, Now.Shot>,
  Fits<Now.Spread, Then.Spread>,
  Fits<Then.Spread, Now.Spread>,
  Fits<Now.SuperSheet, Then.SuperSheet>,
  Fits<Then.SuperSheet, Now.SuperSheet>,
  Fits<Now.Throw, Then.Throw>,
  Fits<Then.Throw, Now.Throw>,
];
