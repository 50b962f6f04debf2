import { sameCell } from "../battlefield/cells.ts";
import { exitOf, goalsOf } from "../play/goals/goals.ts";
import { obviousUse } from "../play/things/using.ts";
import { type Guess, guessFrom, supposing } from "../state/bounds.ts";
import { isModel, type Target } from "../state/destinations.ts";
import type { Game, Model, ModelOf } from "../state/game.ts";
import type { Option, OptionKind, Wanted } from "../state/options.ts";
import { areFoes, statedFrom } from "../state/pieces.ts";
import { cellsAt, isAt, isBroken, rangeToThing, samePlace, thingsOf } from "../state/places.ts";
import type { RuleSet } from "../state/rule-set.ts";
import type { Place } from "../state/things.ts";
import { errandOf, regardFor } from "./errands.ts";
import { uses } from "./handling.ts";
import { MOVES } from "./moves.ts";
import { bestFirst, type Finders, foesInView, type Outlook, scoutFor, WORTH } from "./outlook.ts";
import { rides } from "./riding.ts";

/** The kinds of option that mean the same in both games. Each rule set adds its own. */
export const SHARED_FINDERS: Finders = {
  ...MOVES,
  use: uses,
  board: rides,
  done: ({ model }) => [
    { kind: "done", intent: { kind: "done", character: model.id }, cost: 0, risk: null, worth: WORTH.done },
  ],
};

/** Its side's ways out, and then the things that are good for anything, the nearest first. */
function placesInView({ scale }: RuleSet, game: Game, model: Model): Place[] {
  const things = thingsOf(game)
    .filter((thing) => thing.kind === "zone" || obviousUse(model, thing) || (thing.body && !isBroken(thing)))
    .sort((a, b) => rangeToThing(game, scale, model, a) - rangeToThing(game, scale, model, b));
  const exits = goalsOf(game, model).flatMap((goal) => exitOf(goal) ?? []);
  const others = things
    .map(({ id }) => ({ thing: id }))
    .filter((place) => !exits.some((exit) => samePlace(exit, place)));
  return [...exits, ...others];
}

/** A model that is where the goals want it stays there, and one that they want alive moves only to attack or for cover. */
function straysFromPost({ game, model, errand }: Outlook, { kind, intent, walk }: Option): boolean {
  if (!errand || !walk || kind === "errand") return false;
  if (!errand.place) return intent.kind === "move" && kind !== "cover" && kind !== "vantage";
  const { cell, towards } = walk;
  const stays = cell
    ? cellsAt(game, errand.place).some((each) => sameCell(each, cell))
    : towards !== null && isAt(game, towards, errand.place);
  return isAt(game, model, errand.place) && !stays;
}

/** What `RuleSet.options` gives, from that rule set's finders. */
export function listOptions<G extends Game>(
  rules: RuleSet<G>,
  finders: Finders<G>,
  game: G,
  model: ModelOf<G>,
  wanted: Wanted = {},
): Option[] {
  const { assume, kinds } = wanted;
  const isFoe = (other: Model): boolean => areFoes(game, other, model);
  const likely = guessFrom(game, rules.scale, model);
  // A friend is taken to be as near as can be without touching.
  const guess: Guess = (other, usual) => likely(other, usual ?? (isFoe(other) ? assume : rules.scale.perCell));
  const targets: readonly Target<ModelOf<G>>[] = wanted.targets ?? [
    ...foesInView(game, rules.scale, model, guess),
    ...placesInView(rules, game, model),
  ];
  const foes = targets.filter(isModel).filter(isFoe);
  const stated = statedFrom(game, model);
  const unmeasured = game.field ? [] : targets.filter(isModel).filter(({ id }) => id !== model.id && !stated.has(id));
  const guesses = new Map<Model, number>(unmeasured.map((other) => [other, guess(other)]));
  const supposed = supposing(game, model, guesses);
  let regard: Outlook["regard"] | undefined;
  const outlook: Outlook<G> = {
    // Named one by one, since V8 is slow to add to a spread, and a simulation comes here for every attack.
    with: wanted.with ?? null,
    measures: wanted.measures ?? false,
    atModels: wanted.atModels ?? false,
    rules,
    game: supposed,
    model,
    targets,
    foes,
    supposed: unmeasured,
    footing: rules.footing(supposed, model, wanted.with),
    scout: wanted.scout ?? scoutFor(game),
    // Whoever names the targets has a purpose of their own.
    errand: wanted.targets ? undefined : errandOf(rules, game, model, wanted.crew),
    // The goals are slow to read, and a list of moves never asks.
    regard(foe) {
      regard ??= regardFor(rules, game, model, foes);
      return regard(foe);
    },
  };
  const options = (kinds ? kinds.map((kind) => finders[kind]) : Object.values(finders)).flatMap(
    (find) => find?.(outlook) ?? [],
  );
  for (const option of options) {
    const { intent, target } = option;
    const guessed = isModel(target) ? guesses.get(target) : undefined;
    if (guessed !== undefined && (intent.kind === "move" || intent.kind === "attack")) intent.assume = guessed;
    if (straysFromPost(outlook, option)) option.worth = WORTH.idle;
  }
  return options.sort(bestFirst);
}

/** When each kind is looked for: at once; only if nothing is pressing, since it prepares and no more; or for the whole list alone. */
const URGENCY: Record<OptionKind, "pressing" | "preparing" | "idle"> = {
  errand: "pressing",
  batch: "pressing",
  attack: "pressing",
  blast: "pressing",
  charge: "pressing",
  aid: "pressing",
  escape: "pressing",
  use: "pressing",
  board: "pressing",
  alight: "idle",
  done: "pressing",
  teleport: "preparing",
  vantage: "preparing",
  "follow-up": "preparing",
  advance: "preparing",
  cover: "preparing",
  approach: "idle",
  manoeuvre: "idle",
  retreat: "idle",
  sidestep: "idle",
  pass: "idle",
};

export function isPressing(option: Option | undefined): boolean {
  return option?.risk === null && option.worth >= WORTH.blow;
}

/** The head of a model's list, of those that risk nothing. Routes are not searched for while there is better to do. */
export function likelyOptions<G extends Game>(
  rules: RuleSet<G>,
  game: G,
  model: ModelOf<G>,
  wanted: Wanted = {},
  fits: (option: Option) => boolean = () => true,
): Option[] {
  const list = (urgency: "pressing" | "preparing"): Option[] => {
    const kinds = (Object.keys(URGENCY) as OptionKind[]).filter((kind) => URGENCY[kind] === urgency);
    return rules
      .options(game, model, { ...wanted, kinds })
      .filter((option) => !option.risk && option.worth >= WORTH.done && fits(option));
  };
  const pressing = list("pressing");
  return isPressing(pressing[0]) ? pressing : [...pressing, ...list("preparing")].sort(bestFirst);
}
