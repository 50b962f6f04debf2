import type { Expectation } from "../../records/table.ts";
import type { Game, Model, ModelOf, Team } from "../../rules/state/game.ts";
import type { Option } from "../../rules/state/options.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import type { Press } from "../message/presses.ts";

/** What the map marks, beyond where everyone stands. */
export interface Marks {
  /** Those whose turn it is. None, while their side has yet to pick one. */
  active: Model[];
  acted: Model[];
  held: Model[];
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
  /** Who is up and with what, and then any warning. */
  turnLines(game: Seen<G>, models: readonly ModelOf<G>[]): string[];
  /** Its words for ending a turn, and for an attack from a distance. */
  readonly done: string;
  readonly shoot: string;
  /** Whether Act… is on every card, or only behind More…. */
  readonly actsOnCard: boolean;
  /** What an option takes: its AP, or its length or its dice. */
  costText(option: Option): string;
  /** The press that spends all that is left of a turn on an attack, if that is more than the attack itself. */
  wholeTurn(option: Option, model: ModelOf<G>, expected: Expectation): Press | undefined;
  wholeTurnLabel(words: { name: string; whom: string }): string;
  /** The ranges that a model's own panel may tell. */
  ranges?(game: Seen<G>, model: ModelOf<G>): string[];
  /** How a model stands in the round, after its name on the card. */
  roundNote(game: Seen<G>, model: ModelOf<G>): string;
  marks(game: Seen<G>): Marks;
}
