import { type Cell, cellName, sameCell, steps } from "../battlefield/cells.ts";
import { gap, touching } from "../battlefield/contact.ts";
import type { Scale } from "../battlefield/distances.ts";
import { terrainAt } from "../battlefield/field.ts";
import { type Route, reachable } from "../battlefield/paths.ts";
import { inSight } from "../battlefield/sight.ts";
import { highest } from "../play/highest.ts";
import { coverCounts } from "../play/moving/cover.ts";
import type { Game, Model } from "../state/game.ts";
import type { Footing } from "../state/options.ts";
import { cellOf, cellsOf, groundFor } from "../state/pieces.ts";
import { cellsAt, thingsOf } from "../state/places.ts";
import type { RuleSet } from "../state/rule-set.ts";
import type { Thing } from "../state/things.ts";
import { foesInView } from "./outlook.ts";

/** No spot is looked for farther off than this many cells, which keeps a search quick whatever a model's speed. */
const NEARBY = 16;

const THINGS_MARKED = 2;

function routesWithin(game: Game, model: Model, { flies }: Footing, cells: number): Route[] {
  const from = cellOf(game, model);
  return game.field && from ? reachable(groundFor(game, game.field, model, flies), from, cells) : [];
}

/** The cells to which a model can go, and those from which it could still attack. */
export function reachOf(rules: RuleSet, game: Game, model: Model): { reach: Cell[]; reachAndAttack: Cell[] } {
  const [footing, { perCell }] = [rules.footing(game, model), rules.scale];
  const routes = routesWithin(game, model, footing, footing.left / perCell);
  return {
    reach: routes.map(({ to }) => to),
    reachAndAttack: routes.filter(({ length }) => length * perCell <= footing.spare).map(({ to }) => to),
  };
}

/** The cells within `length` of a model, the shortest way first. */
export function routesNearby(game: Game, scale: Scale, model: Model, footing: Footing, length: number): Route[] {
  const routes = routesWithin(game, model, footing, Math.min(length / scale.perCell, NEARBY));
  return routes.sort((a, b) => a.length - b.length);
}

/** The first of these foes that a model could still shoot after going that way. */
export function shotAfter(
  game: Game,
  scale: Scale,
  footing: Footing,
  foes: readonly Model[],
  { to, length }: Route,
): Model | undefined {
  const { field } = game;
  if (!field || length * scale.perCell > footing.spare) return undefined;
  return foes.find((foe) => {
    const at = cellOf(game, foe);
    return at && inSight(field, to, at) && footing.hasShot(foe, gap(field, to, at) * scale.perCell);
  });
}

/** What a cell is good for. */
export type SpotUse =
  | { kind: "thing"; thing: Thing }
  | { kind: "shot" | "beside"; foe: Model }
  | { kind: "cover" | "nearest" | "unseen" | "farthest" };

/** The way to each of the nearest things that lie within reach, and at which the model is not yet. */
function waysToThings(game: Game, from: Cell, routes: readonly Route[]): [Route, SpotUse][] {
  const byCell = new Map(routes.map((route) => [cellName(route.to), route]));
  const ways = thingsOf(game).flatMap((thing): [Route, SpotUse][] => {
    const cells = thing.carrier === null ? cellsAt(game, { thing: thing.id }) : [];
    const route = highest(
      cells.flatMap((cell) => byCell.get(cellName(cell)) ?? []),
      ({ length }) => -length,
    );
    return route && !cells.some((cell) => sameCell(cell, from)) ? [[route, { kind: "thing", thing }]] : [];
  });
  return ways.sort(([a], [b]) => a.length - b.length).slice(0, THINGS_MARKED);
}

/** The nearest cell for each use, within `length`, or else within what is left of the turn. None tells a range to a foe. */
export function usefulSpots(rules: RuleSet, game: Game, model: Model, length?: number): { cell: Cell; use: SpotUse }[] {
  const [{ scale }, { field }, from] = [rules, game, cellOf(game, model)];
  if (!field || !from) return [];
  const footing = rules.footing(game, model);
  const routes = routesNearby(game, scale, model, footing, length ?? footing.left);
  const foes = foesInView(game, scale, model);
  const shotAt = (route: Route): Model | undefined => shotAfter(game, scale, footing, foes, route);
  const cells = cellsOf(game, foes);
  const clearance = (cell: Cell): number => Math.min(...cells.map((foe) => gap(field, cell, foe)));
  const covered = routes.filter(({ to }) => coverCounts(game) && terrainAt(field, to) === "cover");
  const shot = [...covered, ...routes].find(shotAt);
  const target = shot && shotAt(shot);
  const closest = highest(routes, ({ to }) => -clearance(to));
  const farthest = highest(
    routes.filter(({ to }) => steps(from, to) <= NEARBY / 2),
    ({ to }) => clearance(to),
  );
  const beside = closest && foes.find((_, index) => cells[index] && touching(field, closest.to, cells[index]));
  const wanted: [Route | false | undefined, SpotUse | undefined][] = [
    ...waysToThings(game, from, routes),
    [shot, target && { kind: "shot", foe: target }],
    [covered.find((route) => route === shot) ?? covered[0], { kind: "cover" }],
    [
      closest && clearance(closest.to) < clearance(from) && closest,
      beside ? { kind: "beside", foe: beside } : { kind: "nearest" },
    ],
    [foes.length > 0 && routes.find(({ to }) => !cells.some((foe) => inSight(field, to, foe))), { kind: "unseen" }],
    [farthest && clearance(farthest.to) > clearance(from) && farthest, { kind: "farthest" }],
  ];
  return wanted.flatMap(([route, use]) => (route && use ? { cell: route.to, use } : []));
}
