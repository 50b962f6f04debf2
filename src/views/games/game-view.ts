import type { Expectation } from "../../records/table.ts";
import type { Cell } from "../../rules/battlefield/cells.ts";
import type { Game, Model, ModelOf, Team } from "../../rules/state/game.ts";
import type { Control } from "../message/controls.ts";
import type { Row } from "../message/reply.ts";

/** What the map marks, beyond where everyone stands. */
export interface Marks {
  active: Model[];
  acted: Model[];
  held: Model[];
  reach: Cell[];
  reachAndAttack: Cell[];
}

export interface TurnCard {
  lines: string[];
  /** Whole turns, for one tap each. */
  quick: Control[];
  rows: Row[];
}

/** What each game shows in its own way. */
export interface GameView<G extends Game = Game> {
  /** What to do first, after `/game start`. */
  readonly firstSteps: readonly string[];
  /** What a model has left, such as `♥ 5/7 · 10 AP`. */
  vitals(game: G, model: ModelOf<G>): string;
  sheet(game: G, model: ModelOf<G>): string[];
  /** One line of a model's sheet, for a roster. */
  summary(game: G, model: ModelOf<G>): string;
  aboutTeam(game: G, team: Team): string[];
  /** The weapons table, where the game has one. */
  weapons(game: G): string[];
  /** The turn card's lines about who is up, and its controls, the most useful first. */
  turn(game: G, expected: Expectation): TurnCard;
  /** How a model stands in the round, after its name on the card. */
  roundNote(game: G, model: ModelOf<G>): string;
  marks(game: G): Marks;
}
