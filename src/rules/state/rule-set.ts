import type { z } from "zod";
import type { Scale } from "../battlefield/distances.ts";
import type { Dice, Owner } from "../dice/dice.ts";
import type { Rollable } from "../dice/roll-plan.ts";
import type { SheetFormat } from "../roster-files/sheet-format.ts";
import type { GameEvent } from "./events.ts";
import type { Game, ModelOf, RulesName, SceneOf, SheetOf, Team } from "./game.ts";
import type { Intent, IntentOf, PlayKind } from "./intents.ts";
import type { Footing, Handling, Option, Wanted } from "./options.ts";
import type { Orders } from "./orders.ts";
import type { Hardness, Question, QuestionOf, Unasked } from "./questions.ts";
import type { SettingsSchema } from "./settings.ts";

export interface Actor {
  owner: Owner;
  gm: boolean;
}

/** One intent being applied. `game` is a private copy: a refusal throws it away, so rules may change it as they go. */
export interface Step<G extends Game = Game> {
  readonly game: G;
  readonly rules: RuleSet<G>;
  readonly by: Actor;
  readonly dice: Dice;
  readonly events: GameEvent[];
  /** The same two, for what only the roller and the GM may see. */
  readonly hidden: { readonly dice: Dice; readonly events: GameEvent[] };
  /** What only the GM is told, whoever brought it about. */
  readonly forGm: GameEvent[];
  /** What a rule leaves for the referee to do next, since it belongs on another stage. */
  readonly followUps: Intent[];
}

/** A method's type, so that one game's rule may stand where any game's is wanted, as the rest of its `RuleSet` does. */
export type Rule<G extends Game, Given> = { rule(step: Step<G>, intent: Given): unknown }["rule"];
export type RulesFor<G extends Game, Kinds extends Intent["kind"]> = {
  readonly [Kind in Kinds]: Rule<G, IntentOf<Kind>>;
};

export interface QuestionRule<G extends Game = Game, Kind extends Question["kind"] = Question["kind"]> {
  choices(game: G, question: QuestionOf<Kind>): string[];
  /** The choice that is made for someone who is away or too late. */
  byDefault(game: G, question: QuestionOf<Kind>): string;
  answer(step: Step<G>, question: QuestionOf<Kind>, choice: string): void;
}

/** Models that are up and have been handed to the bot, and all with whom they share the errands. */
export type Lent<G extends Game> = { up: readonly ModelOf<G>[] } & Pick<Wanted, "crew">;

/** What a game must say for itself. Rosters, the battlefield and the keeping of questions are shared. */
export interface RuleSet<G extends Game = Game> {
  readonly name: RulesName;
  readonly title: string;
  readonly scale: Scale;
  /** Reads stored state, giving its default to whatever a later version has added. */
  readonly schema: z.ZodType<G>;
  readonly settings: SettingsSchema;
  readonly sheets: SheetFormat<SheetOf<G>>;
  /** The samples that an adventure offers, one for each player of a full party, and what each is good at. */
  readonly heroes: readonly { name: string; knack: string }[];
  /** What `/gm spawn` makes when it is given no rank. A game that has one sets its cast against the players. */
  readonly castRank?: "extra";
  /** The standing orders that mean something in it. */
  readonly orders: readonly (keyof Orders)[];
  /** How hard things can be, for suggestions. */
  readonly hardnesses: readonly string[];

  vitalsOf(game: G, sheet: SheetOf<G>): { vitality: number; luck: number };
  /** What to type to raise a model's greatest Vitality. */
  raiseVitality(model: ModelOf<G>, to: number): string;
  /** Writes on a sheet what `/gm set` gives it: a speed, or Vitality of its own. */
  outfit(step: Step<G>, model: ModelOf<G>, given: IntentOf<"set">): void;
  /** The sheet with each short name, and whatever it leaves unsaid, written out, so that it goes on meaning that. */
  spelledOut(game: G, sheet: SheetOf<G>, ofCast: boolean): SheetOf<G>;
  /** Refuses a change of sheets that the team may not make, and otherwise says what it costs. */
  bill(
    step: Step<G>,
    model: ModelOf<G>,
    before: SheetOf<G> | null,
    after: SheetOf<G> | null,
    onCredit?: boolean,
  ): string | null;
  /** Says what a roster that arrived on credit has cost, and asks the GM if that is too much. */
  settleCredit?(step: Step<G>, team: Team, arrivals: readonly ModelOf<G>[]): void;
  skillsOf(model: ModelOf<G>): string[];
  /** The proper name of what a model makes a check, or opposes a contest, with. */
  readOpposition(model: ModelOf<G>, typed: string): string;
  weaponsOf(game: G, model: ModelOf<G> | null): string[];
  /** Whether an item of that name is one to attack with, in a game where any is. */
  isWeapon?(game: G, item: string): boolean;
  /** The weapons or powers on a sheet that can be used only so often in a scene. */
  limitedOf(game: G, sheet: SheetOf<G>): string[];
  rollable(game: G, model: ModelOf<G> | null): Rollable;
  readHardness(typed: string): Hardness;
  /** The proper name of a skill that any model can try. */
  readSkill(typed: string): string;
  /** In AP, or action points: what an attack or an action costs, and what the use of a thing does. */
  readonly actionCost: number;
  costOfUse(game: G, model: ModelOf<G>, handling: Handling): number;
  /** What a thing is tried with, a model talked to with, and a contest resisted with, where the GM has not said. */
  readonly usual: {
    readonly lock: string;
    readonly search: string;
    readonly talk: string;
    readonly resist: string;
    readonly hardness: Hardness;
  };

  rollSave(step: Step<G>, save: Unasked<"save">): void;
  /** A secret roll to notice whatever is hidden in sight. */
  notices(step: Step<G>, model: ModelOf<G>): boolean;
  /** Gives the turn to models that spring from hiding, unless somebody is in the middle of an action. */
  ambush(game: G, models: readonly ModelOf<G>[]): void;
  /** What stands in for a private sheet: only what play shows anyway. */
  mask(sheet: SheetOf<G>): SheetOf<G>;
  /** The side of a team that names none. */
  sideOf(game: G, team: Team): string;
  /** Puts the turn in order once a model of the scene is on another side. */
  changedSide(game: G, model: ModelOf<G>): void;
  requireCanStart(step: Step<G>, sides: readonly string[], teams: readonly Team[], free: boolean): void;
  /** The state of the turn before the first round. */
  firstTurn(): SceneOf<G>["turn"];
  /** Begins the round in which free play turns into a fight. Any `strikers` are up, and have their points. */
  openFight(step: Step<G>, strikers: readonly ModelOf<G>[]): void;
  /** At a real table: begins the next round, with its initiative and its points, and gives nobody the turn. */
  roundAtTable(step: Step<G>): void;
  /** There too: an attack that has been paid for, at whatever range is stated, or else at an ordinary one. */
  attackAtTable(step: Step<G>, attackers: readonly ModelOf<G>[], attack: IntentOf<"attack">): void;
  /** What an attack is for, since not every one starts a fight. To break free or teleport is to get `away`. */
  purposeOf(game: G, model: ModelOf<G>, attack: IntentOf<"attack">): "fight" | "force" | "aid" | "away";
  readonly plays: RulesFor<G, PlayKind>;
  /** The models whose points are this one's too. */
  sharesPoints(game: G, model: ModelOf<G>): ModelOf<G>[];
  /** Carries on until somebody has a choice to make. */
  settle(step: Step<G>): void;
  /** The models that may take the turn now. */
  up(game: G): ModelOf<G>[];
  /** What ends the turn for these models, which are up. */
  forfeit(up: readonly ModelOf<G>[]): IntentOf<"done">;

  /** How each kind of question is put and answered: null for one that this game never asks. */
  readonly questions: { readonly [Kind in Exclude<Question["kind"], "join">]: QuestionRule<G, Kind> | null };
  /** How far a model goes in a whole move. */
  strideOf(model: ModelOf<G>): number;
  /** What is left of the turn of a model, if it is `using` only that way to attack. */
  footing(game: G, model: ModelOf<G>, using?: string | null): Footing;
  /**
   * What a model that is up could do now, judged by what its player sees: first those that risk nothing, the best first.
   * Cards show the head of this list, plans filter it and the bot searches it.
   */
  options(game: G, model: ModelOf<G>, wanted?: Wanted): Option[];
  /** Where several models that are up act in one step: the intents to try, given an option for each. */
  together?(game: G, options: readonly Option[]): Intent[];
  /** The proper name of a weapon, or of a way to attack, that a model has. */
  readWeapon(game: G, model: ModelOf<G>, typed: string): string;
  /**
   * The bot's next move, for the models that are up and are its own; or else for those that it is `lent`.
   * Models that act `together` are never lent, since a plan asks for each one's option instead.
   */
  autoplay(game: G, lent?: Lent<G>): Intent;
}
