import type { Expectation } from "../../records/table.ts";
import type { Cell } from "../../rules/battlefield/cells.ts";
import type { Battlefield } from "../../rules/battlefield/field.ts";
import type { Ground } from "../../rules/battlefield/paths.ts";
import type { Route } from "../../rules/battlefield/search.ts";
import type { Game, Model, ModelOf, Team } from "../../rules/state/game.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import type { Control } from "../message/controls.ts";

/** What the map marks, beyond where everyone stands. */
export interface Marks {
  active: Model[];
  acted: Model[];
  held: Model[];
  reach: Cell[];
  reachAndAttack: Cell[];
}

/** What everyone sees of a turn. */
export interface TurnCard {
  /** One or two short lines. */
  lines: string[];
  /** At most five buttons, the best first and More… last. None is costly, since a double tap can land on any. */
  likely: Control[];
}

/** Everything that one model can do, for the private panel behind More…. Forms open from `buttons`, never from menus. */
export interface FinerMoves {
  lines: string[];
  buttons: Control[];
  attacks: Control[];
  moves: Control[];
}

/** Where a model may go on the map. */
export interface Footing {
  ground: Ground;
  /** How far, in cells. */
  cells: number;
  /** A foe that it could still shoot at after going that way. */
  shotAfter(route: Route): Model | undefined;
  /** Refuses a cell that is out of the model's reach. */
  moveTo(cell: Cell, expected: Expectation): Control;
}

/** What each game shows in its own way. */
export interface GameView<G extends Game = Game> {
  /** What to do first, after `/game start`. */
  readonly firstSteps: readonly string[];
  /** What a model has left, such as `♥ 5/7 · 10 AP`. */
  vitals(game: Seen<G>, model: ModelOf<G>): string;
  sheet(game: Seen<G>, model: ModelOf<G>): string[];
  /** One line of a model's sheet, for a roster. */
  summary(game: Seen<G>, model: ModelOf<G>): string;
  aboutTeam(game: Seen<G>, team: Team): string[];
  /** The weapons table, where the game has one. */
  weapons(game: Seen<G>): string[];
  turn(game: Seen<G>, expected: Expectation): TurnCard;
  /** For a model that is up. */
  finerMoves(game: Seen<G>, model: ModelOf<G>, expected: Expectation): FinerMoves;
  footing(game: Seen<G>, field: Battlefield, model: ModelOf<G>): Footing;
  /** Whether it fights from a distance. */
  shoots(game: Seen<G>, model: ModelOf<G>): boolean;
  /** How a model stands in the round, after its name on the card. */
  roundNote(game: Seen<G>, model: ModelOf<G>): string;
  marks(game: Seen<G>): Marks;
}
