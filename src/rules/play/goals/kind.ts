import type { Game, Model } from "../../state/game.ts";
import type { Step } from "../../state/rule-set.ts";
import type { Place, SceneGoal, ThingKind } from "../../state/things.ts";

/** What a goal asks of one model, in either game. */
export type Aim =
  /** Pick up the prize that lies there; bring one's prize there; stand there; or leave the scene by it. */
  | { kind: "take" | "bring" | "stand" | "leave"; place: Place }
  /** Keep the foe from the prize that lies there; or drive them out of there. */
  | { kind: "guard" | "clear"; place: Place }
  | { kind: "fell"; models: number[] }
  | { kind: "survive" };

/** The goal is met once a side has what it needs. */
export interface Progress {
  has: number;
  needs: number;
}

export interface Wording {
  names(models: readonly number[]): string;
  place(place: Place): string;
}

/** All that is particular to one kind of goal: an entry in `GOALS`. */
export interface GoalKind<Goal extends SceneGoal = SceneGoal> {
  /** Shown when what was typed is no goal. */
  examples: string[];
  /** Suggested to the GM, from what the scene holds. */
  ideas(game: Game): string[];
  /** `text` is folded. Undefined if it is not of this kind; a refusal if it is, but cannot be set. */
  read(game: Game, text: string, whose: SceneGoal["whose"]): Goal | undefined;
  /** Words that `read` reads back. */
  write(goal: Goal, wording: Wording): string;
  /** What the card says that a side must still do, where `write` would not say that. */
  task?(game: Game, goal: Goal, side: number, wording: Wording): string | undefined;

  /** It is secret while any of these is hidden, and is dropped when any has gone. `exit` is where it must be finished. */
  names(goal: Goal): { models?: number[]; thing?: { id: number; kind: ThingKind }; exit?: Place };
  /** The fields that hold its models and its thing, with each id swapped. */
  renumbered(goal: Goal, swap: (id: number) => number): Partial<Goal>;

  /** A round counts once it is over. */
  progress(game: Game, goal: Goal, side: number, roundOver: boolean): Progress;
  /** What the card says in place of that count, if anything should take its place. */
  remark?(game: Game, goal: Goal): string | undefined;
  /** Gives points to one of `sides` as a round ends. They are its progress, and decide a scene that runs out of rounds. */
  score?(step: Step, goal: Goal, sides: readonly number[]): void;
  /** It is judged once, as this round ends. */
  lastRound?(goal: Goal): number;
  /** The models by which a side would meet it then. Any that are hidden come out to do so. */
  survivors?(game: Game, goal: Goal, side: number): Model[];

  /** What it asks of a model whose side has it. */
  pursue(game: Game, goal: Goal, model: Model): Aim | undefined;
  /** What it asks of a model when another side has it. */
  oppose(game: Game, goal: Goal, model: Model): Aim | undefined;
}
