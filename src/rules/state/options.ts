import type { Cell } from "../battlefield/cells.ts";
import type { Wayfinder } from "../battlefield/wayfinder.ts";
import type { ActionPool } from "../dice/action-roll.ts";
import type { Destination, Target } from "./destinations.ts";
import type { Model } from "./game.ts";
import type { Place, RIDES, Thing, Use } from "./things.ts";

/** A model, or with `all` the whole cast. */
type Doer = { character?: number; all?: boolean };

/** The intents that a model's turn is made of. They hold ids and places and never typed names, and each fits on a button. */
export type Choice =
  | (Doer & { kind: "move"; to: Destination; with?: string; assume?: number })
  | (Doer & {
      kind: "attack";
      target: number;
      nearest?: boolean;
      at?: Cell;
      with?: string;
      approach?: boolean;
      luck?: boolean;
      assume?: number;
    })
  | { kind: "handle"; character: number; thing: number; to?: number }
  | { kind: "ride"; character: number; vehicle: number; how: (typeof RIDES)[number] }
  | (Doer & { kind: "done" })
  | { kind: "pass" };

export type OptionKind =
  /** The next step of what the goals ask of it. */
  | "errand"
  /** From where it stands; the same with a blast; and after closing. */
  | "attack"
  | "blast"
  | "charge"
  | "aid"
  | "escape"
  | "use"
  /** Getting on a vehicle, or making for one; and getting off. */
  | "board"
  | "alight"
  /** The whole cast at the nearest foes; and its other moves together. */
  | "batch"
  | "manoeuvre"
  /** To a spot with a shot; and nearer, after a shot has fallen short. */
  | "vantage"
  | "follow-up"
  | "teleport"
  /** On the nearest foe; and on any other foe, thing or place. */
  | "advance"
  | "approach"
  | "cover"
  | "retreat"
  /** Up or back, keeping the points to shoot. */
  | "sidestep"
  | "pass"
  | "done";

/** What an option may cost beyond its points: a free attack from these foes, a blast on these friends, or Luck. */
type Risk = { kind: "free-attack" | "own-side"; models: Model[] } | { kind: "luck" };

/** An attack or an aid, as far as its player may know it. */
export interface Blow {
  /** The weapon, the power or the kind of attack, as `with` names it. */
  name: string;
  /** A `special` one goes by its name. */
  manner: "close" | "ranged" | "mental" | "grab" | "special";
  wounds: boolean;
  /** That it wounds, or else that it takes effect. Null where that would tell of a private sheet, or it is not resisted. */
  chance: number | null;
  /** That chance is the one at short range, since the true range may not be measured. */
  atBest?: boolean;
  /** Null where that would be measuring. */
  range: number | null;
  cover: boolean;
  /** In Pulp Action, the roll to hit. */
  pool?: ActionPool | null;
  /** The others that it catches. */
  caught: Model[];
  usesLeft: number;
}

/** A move that has been checked. */
export interface Walk {
  cost: number;
  length: number;
  /** Null with no map. */
  cell: Cell | null;
  /** Whom it makes for. */
  towards: Model | null;
  reaches: Model[];
  /** The foes that get a free attack. */
  provokes: Model[];
  /** It is a drive beyond the vehicle's usual moves, and takes a roll. */
  flatOut?: true;
}

/** The use of a thing, checked and not yet made. */
export interface Handling {
  thing: Thing;
  how: Use;
  /** Whom a prize is handed to. */
  to: Model | null;
}

/** Something that a model could do now, and that the referee would accept. */
export interface Option {
  kind: OptionKind;
  intent: Choice;
  /** In AP, or action points. */
  cost: number;
  risk: Risk | null;
  /** On the scale of `WORTH`. */
  worth: number;
  /** Whom or what it is for. */
  target?: Target | undefined;
  /** The shut door on the way there. This step only goes to it, or opens it. */
  through?: Thing;
  blow?: Blow;
  walk?: Walk;
  handling?: Handling;
}

/** Searches that the models of one batch share, while the game stays as it is. */
export interface Scout {
  ways: Wayfinder;
  /** The shut door that a model must pass. It is one that it cannot open only if there is no other way. */
  doorTo(model: Model, place: Place | null): Thing | undefined;
}

/** Narrows a list of options before it is made, since routes and odds are slow to work out. */
export interface Wanted {
  kinds?: readonly OptionKind[];
  /** By default, the foes and things that are nearest. */
  targets?: readonly Target[];
  /** The way to attack, for as long as the model can use it. */
  with?: string | null;
  /** With no map, the range to take where none has been stated. */
  assume?: number;
  /** Ranges are counted even where players may not measure. The bot has no eye to judge them by. */
  measures?: boolean;
  /** Blasts are aimed at models only, and no cell is tried. */
  atModels?: boolean;
  /** The ids of the models among which errands are shared out, if that is not the whole side. */
  crew?: readonly number[] | undefined;
  scout?: Scout;
}

/** What is left of a model's turn. Lengths are in the game's unit. */
export interface Footing {
  /** A whole move; how far it can go now; and how far it can go and still attack. */
  stride: number;
  left: number;
  spare: number;
  /** How many more the turn allows. */
  attacks: number;
  flies: boolean;
  /** It fights from a distance. */
  shoots: boolean;
  /** Whether it could shoot a foe that it saw at this range. */
  hasShot(foe: Model, range: number): boolean;
  /** The share of a thing's Vitality that its best blow takes, on average. */
  dent(thing: Thing): number;
  /** Its chance to pick a lock of the usual difficulty. */
  knack(): number;
  /** Refuses a move that it cannot make. */
  walk(to: Destination, ways?: Wayfinder, limit?: number): Walk;
}
