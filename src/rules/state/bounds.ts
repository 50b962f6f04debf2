import type { Scale } from "../battlefield/distances.ts";
import { ROUNDING } from "../battlefield/search.ts";
import type { Game, Model, Scene } from "./game.ts";
import { pieceOf } from "./pieces.ts";
import { thingsOf, yetToGo } from "./places.ts";

/* With no map, what the known ranges say about the rest. A base is as wide as a map's cell. */

type Known = Scene["ranges"][number] & { drift?: number };
type Base = Pick<Scale, "perCell">;

/** The range to take for another model: as near to the `usual` as the bounds allow. */
export type Guess = (other: Model, usual?: number) => number;

export interface Bounds {
  least: number;
  most: number;
}

const UNBOUNDED: Bounds = { least: 0, most: Infinity };

/** Our ruling: a range that nothing bounds is this many inches or centimetres. */
export const UNSTATED_RANGE = 12;

/** Our ruling: a zone is this many bases across. */
const ZONE_WIDTH = 6;

/** Ranges are followed outwards for so many steps, and at each through only so many models, the nearest. */
const FOLLOWED = { steps: 3, models: 4 };

/** A batch asks of the same ten thousand pairs for each of its models. A list only grows, until it is replaced whole. */
const INDEXES = new WeakMap<readonly Known[], { length: number; byModel: Map<number, Known[]> }>();

function pairsWith(pairs: readonly Known[], id: number): readonly Known[] {
  const index = INDEXES.get(pairs) ?? { length: 0, byModel: new Map<number, Known[]>() };
  for (const pair of pairs.slice(index.length)) {
    for (const model of pair.between) {
      const own = index.byModel.get(model);
      if (own) own.push(pair);
      else index.byModel.set(model, [pair]);
    }
  }
  index.length = pairs.length;
  INDEXES.set(pairs, index);
  return index.byModel.get(id) ?? [];
}

/**
 * The least and the most that each range from a model can be, by the triangle inequality. Where the ranges disagree,
 * `least` is the greater. A range that was only assumed counts among the `guesses` alone.
 */
export function boundsFrom(game: Game, { perCell }: Base, { id }: Model, guesses: boolean): (other: Model) => Bounds {
  const { ranges = [], lapsed = [] } = game.scene ?? {};
  const secret = new Set(game.hidden.map(({ model }) => model.id));
  const found = new Map<number, Bounds>();
  const followed = new Map<number, number>();
  // A way that starts at the model crosses no base, so that width is taken off beforehand.
  let next: [number, Bounds][] = secret.has(id) ? [] : [[id, { least: -Infinity, most: -perCell }]];
  for (let step = 0; step < FOLLOWED.steps; step++) {
    for (const [from, via] of next) {
      followed.set(from, via.most);
      for (const { between, range, drift = 0, assumed } of [...pairsWith(ranges, from), ...pairsWith(lapsed, from)]) {
        const to = between[0] === from ? between[1] : between[0];
        if (to === id || secret.has(to) || (assumed && !guesses)) continue;
        const known = found.get(to) ?? UNBOUNDED;
        const least = Math.max(known.least, via.least - perCell - range - drift, range - drift - perCell - via.most);
        const most = Math.min(known.most, via.most + perCell + range + drift);
        if (least > known.least || most < known.most) found.set(to, { least, most });
      }
    }
    next = [...found]
      .filter(([model, { most }]) => most < (followed.get(model) ?? Infinity))
      .sort(([, a], [, b]) => a.most - b.most)
      .slice(0, FOLLOWED.models);
  }
  return (other) => found.get(other.id) ?? UNBOUNDED;
}

/** What follows from how far each of two models is from the things that they are making for. */
function boundsByThings(game: Game, base: Base, pair: readonly [Model, Model]): Bounds[] {
  return thingsOf(game)
    .filter(({ id, range }) => range > 0 && pair.some((model) => pieceOf(game, model)?.heading?.thing === id))
    .map((thing) => {
      const [a, b] = [yetToGo(game, pair[0], thing), yetToGo(game, pair[1], thing)];
      const width = base.perCell * (thing.kind === "zone" ? ZONE_WIDTH : 1);
      return { least: Math.abs(a - b) - width, most: a + b + width };
    });
}

function clamp(range: number, { least, most }: Bounds): number {
  return Math.min(most, Math.max(least, range));
}

/** Ready to be asked of many models. The ranges between models have the last word, since a thing's is only rough. */
export function guessFrom(game: Game, base: Base, model: Model): Guess {
  let boundsOf: ((other: Model) => Bounds) | undefined;
  return (other, usual = UNSTATED_RANGE) => {
    boundsOf ??= boundsFrom(game, base, model, true);
    const rough = game.scene?.things.length ? boundsByThings(game, base, [model, other]).reduce(clamp, usual) : usual;
    const range = clamp(rough, boundsOf(other));
    // A button holds only a whole figure, and rounding must not make a contact.
    return Math.max(Math.round(range), usual > 0 || range > ROUNDING ? 1 : 0);
  };
}

/** The game as it would be if these were the model's ranges. */
export function supposing<G extends Game>(game: G, model: Model, guesses: ReadonlyMap<Model, number>): G {
  const { scene } = game;
  if (!scene || guesses.size === 0) return game;
  const ranges = [...guesses].map(([{ id }, range]) => ({ between: [model.id, id], range }));
  return { ...game, scene: { ...scene, ranges: [...scene.ranges, ...ranges] } };
}
