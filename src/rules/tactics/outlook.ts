import type { Scale } from "../battlefield/distances.ts";
import { Wayfinder } from "../battlefield/wayfinder.ts";
import { aimsOf, quarriesIn } from "../play/goals/goals.ts";
import { doorFinder } from "../play/moving/doors.ts";
import { type Guess, guessFrom } from "../state/bounds.ts";
import type { Target } from "../state/destinations.ts";
import type { Game, Model, ModelOf } from "../state/game.ts";
import { groupName } from "../state/lookup.ts";
import type { Footing, Option, OptionKind, Scout, Wanted } from "../state/options.ts";
import { byRange, canSee, foesOf, statedFrom } from "../state/pieces.ts";
import type { RuleSet } from "../state/rule-set.ts";
import { isHidden } from "../state/secrets.ts";
import type { Errand } from "./errands.ts";

/** One scale for every option in both games. Ending the turn is worth 0, so whatever is worth less is only ever listed. */
export const WORTH = {
  errand: 10_000,
  /** An escape that leaves the points to attack. */
  freeEscape: 5000,
  /** The whole cast at once does more than any one of it. */
  batch: 1000,
  /** An attack or a healing is worth this, and on top of it the share of a life that it takes or saves. */
  blow: 1,
  escape: 0.9,
  teleport: 0.8,
  vantage: 0.7,
  /** A shooter's charge at a foe whom a wall hides. */
  blindCharge: 0.65,
  hiding: 0.6,
  advance: 0.5,
  cover: 0.4,
  curiosity: 0.2,
  done: 0,
  idle: -1,
};

/** Those that risk nothing come first, and the best first among each. */
export function bestFirst(a: Option, b: Option): number {
  return Number(a.risk !== null) - Number(b.risk !== null) || b.worth - a.worth;
}

/** The scene as one model faces it. */
export interface Outlook<G extends Game = Game> extends Required<Pick<Wanted, "with" | "measures" | "atModels">> {
  rules: RuleSet<G>;
  game: G;
  model: ModelOf<G>;
  footing: Footing;
  scout: Scout;
  /** What it might attack or make for, the nearest first; and the foes among those. */
  targets: readonly Target<ModelOf<G>>[];
  foes: readonly ModelOf<G>[];
  /** With no map, those whose ranges have not been stated, which `game` only supposes. */
  supposed: readonly Model[];
  errand: Errand | undefined;
  /** What harm to a foe counts for, given the goals. */
  regard(foe: Model): number;
}

/** Finds the options of one kind. */
type Finder<G extends Game = Game> = { find(outlook: Outlook<G>): Option[] }["find"];
export type Finders<G extends Game = Game> = { readonly [Kind in OptionKind]?: Finder<G> };

export function scoutFor(game: Game): Scout {
  return { ways: new Wayfinder(), doorTo: doorFinder(game) };
}

/** Of a crowd, this many foes are weighed for being near, and as many for being in sight. */
const FOES_WEIGHED = 8;

export function nearestOf<M extends Model>(game: Game, scale: Scale, model: Model, foes: readonly M[]): M[] {
  return byRange(game, scale, model, foes).slice(0, FOES_WEIGHED);
}

/** One of each sort comes before a second of any, so that a crowd never hides its leader. */
export function leadersFirst<M extends Model>(foes: readonly M[]): M[] {
  const sortOf = (foe: M): string => groupName(foe) ?? foe.name;
  const leaders = new Map(foes.toReversed().map((foe) => [sortOf(foe), foe]));
  return [...new Set([...foes.filter((foe) => leaders.get(sortOf(foe)) === foe), ...foes])];
}

/**
 * With no map, the foes whose ranges are known, nearest first. A range is guessed at only if none is known, if the goals
 * hang on that foe, or if it must be the nearest.
 */
function foesAsStated<M extends Model>(game: Game, model: Model, foes: readonly M[], guess: Guess): M[] {
  const stated = statedFrom(game, model);
  const nearest = Math.min(...foes.map(({ id }) => stated.get(id) ?? Infinity));
  const quarries = quarriesIn(aimsOf(game, model));
  const counts = (foe: M): boolean =>
    stated.has(foe.id) ||
    nearest === Infinity ||
    quarries.includes(foe.id) ||
    (nearest > 0 && guess(foe, nearest) < Math.round(nearest));
  const ranged = foes.filter(counts).map((foe) => ({ foe, range: stated.get(foe.id) ?? guess(foe) }));
  return ranged.sort((a, b) => a.range - b.range).map(({ foe }) => foe);
}

/** The foes worth weighing, the nearest first. With no map, `guess` gives the ranges that have not been stated. */
export function foesInView<G extends Game>(
  game: G,
  scale: Scale,
  model: Model,
  guess: Guess = guessFrom(game, scale, model),
): ModelOf<G>[] {
  const known = foesOf(game, model).filter(({ id }) => !isHidden(game, id));
  const foes = game.field ? byRange(game, scale, model, known) : foesAsStated(game, model, known, guess);
  if (foes.length <= FOES_WEIGHED) return foes;
  const sighted = new Set<Model>();
  for (const foe of leadersFirst(foes)) if (sighted.size < FOES_WEIGHED && canSee(game, model, foe)) sighted.add(foe);
  return foes.filter((foe, index) => index < FOES_WEIGHED || sighted.has(foe));
}
