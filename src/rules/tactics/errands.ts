import { distance } from "../battlefield/cells.ts";
import { aimsOf, quarriesIn } from "../play/goals/goals.ts";
import type { Aim } from "../play/goals/kind.ts";
import type { Game, Model, ModelOf } from "../state/game.ts";
import type { Wanted } from "../state/options.ts";
import { alliesOf, cellOf, inPlay } from "../state/pieces.ts";
import { cellsAt, isAt, rangeToThing, thingById, whoIsAt } from "../state/places.ts";
import type { RuleSet } from "../state/rule-set.ts";
import { isHidden } from "../state/secrets.ts";
import type { Place } from "../state/things.ts";

/** What the goals ask of one model: to get to a place, and there to finish, to pick a prize up or to stay; or to keep safe. */
export type Errand = { kind: "finish" | "fetch" | "stay"; place: Place } | { kind: "shelter"; place?: undefined };

type Pace<G extends Game> = Pick<RuleSet<G>, "scale" | "strideOf">;

/** One model in so many goes for a prize. The rest keep the foe busy. */
const MODELS_A_RUNNER = 3;

/** What harm to a foe counts for if a goal hangs on them, or may soon. */
const REGARD = { quarry: 6, suspect: 2 };

/** The soonest at a prize come first, as the crow flies. */
function byArrival<G extends Game>(rules: Pace<G>, game: G, models: readonly ModelOf<G>[], prize: Place): ModelOf<G>[] {
  const thing = "thing" in prize ? thingById(game, prize.thing) : undefined;
  const timed = models.map((model) => {
    const [from, to] = [cellOf(game, model), thing?.cells[0]];
    const way = from && to ? distance(from, to) : thing ? rangeToThing(game, rules.scale, model, thing) : 0;
    return { model, turns: way / Math.max(1, rules.strideOf(model)) };
  });
  return timed.sort((a, b) => a.turns - b.turns).map(({ model }) => model);
}

export function hasRoom(game: Game, model: Model, place: Place): boolean {
  const there = inPlay(game).filter(whoIsAt(game, place));
  return !game.field || there.includes(model) || there.length < cellsAt(game, place).length;
}

function errandFor<G extends Game>(
  rules: Pace<G>,
  game: G,
  model: ModelOf<G>,
  aim: Aim,
  crew: Wanted["crew"],
): Errand | undefined {
  if (aim.kind === "stand") return hasRoom(game, model, aim.place) ? { kind: "stay", place: aim.place } : undefined;
  if (aim.kind === "bring" || aim.kind === "leave") return { kind: "finish", place: aim.place };
  if (aim.kind !== "take") return undefined;
  const allies = new Set<Model>([model, ...alliesOf(game, model)]);
  const side = game.models.filter(
    (each) => allies.has(each) && !isHidden(game, each.id) && (crew?.includes(each.id) ?? true),
  );
  const runs = byArrival(rules, game, side, aim.place).indexOf(model) < side.length / MODELS_A_RUNNER;
  return runs || isAt(game, model, aim.place) ? { kind: "fetch", place: aim.place } : undefined;
}

export function isHunted(game: Game, model: Model): boolean {
  return aimsOf(game, model).some(({ kind }) => kind === "survive");
}

/** A model with no errand is free to fight. */
export function errandOf<G extends Game>(
  rules: Pace<G>,
  game: G,
  model: ModelOf<G>,
  crew?: Wanted["crew"],
): Errand | undefined {
  if (!game.scene?.goals.length) return undefined;
  const aims = aimsOf(game, model);
  const exit = aims.find(({ kind }) => kind === "bring" || kind === "leave");
  if (exit) return errandFor(rules, game, model, exit, crew);
  if (aims.some(({ kind }) => kind === "survive") && alliesOf(game, model).length > 0) return { kind: "shelter" };
  return aims.flatMap((aim) => errandFor(rules, game, model, aim, crew) ?? [])[0];
}

/** What harm to each of these foes counts for. The suspects are the nearest to a prize that they want, and any in a zone that scores. */
export function regardFor<G extends Game>(
  rules: Pace<G>,
  game: G,
  model: Model,
  foes: readonly ModelOf<G>[],
): (foe: Model) => number {
  const aims = game.scene?.goals.length ? aimsOf(game, model) : [];
  const quarries = quarriesIn(aims);
  const suspects: Model[] = aims.flatMap((aim) => {
    if (aim.kind === "guard") return byArrival(rules, game, foes, aim.place).slice(0, 1);
    return aim.kind === "clear" ? foes.filter(whoIsAt(game, aim.place)) : [];
  });
  return (foe) => (quarries.includes(foe.id) ? REGARD.quarry : suspects.includes(foe) ? REGARD.suspect : 1);
}
