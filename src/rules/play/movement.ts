import { type Cell, cellName, distance, gap, sameCell, touching } from "../battlefield/cells.ts";
import { distanceText, type Scale } from "../battlefield/distances.ts";
import { type Battlefield, lastCell, onField, terrainAt } from "../battlefield/field.ts";
import {
  farthestAlong,
  type Ground,
  isFree,
  type Route,
  reachable,
  routeTo,
  routeToContact,
} from "../battlefield/paths.ts";
import type { Game, Model, ModelOf } from "../state/game.ts";
import type { Move } from "../state/intents.ts";
import { findWho } from "../state/lookup.ts";
import {
  cellOf,
  foesOf,
  groundFor,
  inContact,
  inPlay,
  pieceOf,
  rangeBetween,
  requireInPlay,
  sceneOf,
  stateRange,
  stateRanges,
} from "../state/pieces.ts";
import type { Step } from "../state/rule-set.ts";
import { note } from "../state/step.ts";
import { fold, namesOf } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";
import { type Destination, readDestination } from "./destination.ts";
import { highest } from "./highest.ts";

export interface Stride {
  scale: Scale;
  /** The longest move allowed, in the game's unit. */
  limit: number;
  flies: boolean;
  /** Go as far as the limit allows, rather than refuse. */
  partway?: boolean;
}

/** A move that has been checked, and not yet made. */
export interface MovePlan<M extends Model = Model> {
  length: number;
  route: Route | null;
  /** The model that it set out to reach. */
  goal: Model | null;
  /** Contacts that it makes and breaks. */
  reaches: M[];
  leaves: M[];
}

export function requireFreeCell(game: Game, field: Battlefield, cell: Cell, mover: Model): void {
  if (!onField(field, cell)) {
    refuse(`That is off the battlefield, which runs from A1 to ${cellName(lastCell(field))}.`);
  }
  if (terrainAt(field, cell) === "wall") refuse(`${cellName(cell)} is a wall. Choose an open cell; /map shows them.`);
  const there = inPlay(game).find((model) => {
    const at = cellOf(game, model);
    return at && model.id !== mover.id && sameCell(at, cell);
  });
  if (there) refuse(`${there.name} stands in ${cellName(cell)}. Choose a free cell.`);
}

function settlesForLess(to: Destination, stride: Stride): boolean {
  return Boolean(stride.partway || ("partway" in to && to.partway));
}

/** For a place that is taken or hemmed in: the move that ends nearest to it, if any ends nearer than it starts. */
function crowdRound(ground: Ground, from: Cell, place: Cell, cells: number): Route | undefined {
  const route = highest(reachable(ground, from, cells), ({ to, length }) => -distance(to, place) - length / 1000);
  return route && distance(route.to, place) < distance(from, place) ? route : undefined;
}

function routeFor(game: Game, ground: Ground, mover: Model, from: Cell, to: Destination, stride: Stride): Route {
  const cells = stride.limit / stride.scale.perCell;
  const partway = settlesForLess(to, stride);
  switch (to.kind) {
    case "cell":
      if (sameCell(from, to.cell)) refuse(`${mover.name} is already in ${cellName(from)}. Choose another cell.`);
      if (partway && onField(ground.field, to.cell) && !isFree(ground, to.cell) && !touching(from, to.cell)) {
        const near = routeToContact(ground, from, to.cell) ?? crowdRound(ground, from, to.cell, cells);
        if (near) return near;
      }
      requireFreeCell(game, ground.field, to.cell, mover);
      return (
        // A search within one move is much the shorter, and nearly always enough.
        routeTo(ground, from, to.cell, cells) ??
        routeTo(ground, from, to.cell) ??
        refuse(`Walls or foes bar every way to ${cellName(to.cell)}. Choose another cell.`)
      );
    case "model": {
      const at = cellOf(game, to.model);
      return (
        (at && routeToContact(ground, from, at)) ??
        (at && partway ? crowdRound(ground, from, at, cells) : null) ??
        refuse(`There is no way to a free cell beside ${to.model.name}. Choose another.`)
      );
    }
    case "cover":
      return (
        highest(
          reachable(ground, from, cells).filter((route) => terrainAt(ground.field, route.to) === "cover"),
          (route) => -route.length,
        ) ?? refuse(`No cover lies within one move of ${mover.name}. Choose a cell.`)
      );
    default: {
      const clearance = (cell: Cell): number =>
        ground.foes.reduce((least, foe) => Math.min(least, gap(cell, foe)), 1000);
      const route = highest(reachable(ground, from, cells), ({ to: cell, length }) => clearance(cell) - length / 1000);
      return route && clearance(route.to) > clearance(from)
        ? route
        : refuse(`${mover.name} can get no farther from the foe. Choose a cell.`);
    }
  }
}

function planOnMap<G extends Game>(
  game: G,
  field: Battlefield,
  mover: Model,
  from: Cell,
  to: Destination,
  stride: Stride,
): MovePlan<ModelOf<G>> {
  const { scale, limit } = stride;
  const ground = groundFor(game, field, mover, stride.flies);
  const cells = limit / scale.perCell;
  let route = routeFor(game, ground, mover, from, to, stride);
  if (route.length > cells + 1e-9) {
    const farthest = farthestAlong(ground, route, cells);
    if (!farthest || !settlesForLess(to, stride)) {
      const way = farthest
        ? `The farthest cell on the way is ${cellName(farthest.to)}.`
        : "No cell on the way is within reach.";
      refuse(`That is too far: ${mover.name} can go ${distanceText(scale, limit)} now. ${way}`);
    }
    route = farthest;
  }
  const end = route.to;
  const reaches: ModelOf<G>[] = [];
  const leaves: ModelOf<G>[] = [];
  for (const model of inPlay(game)) {
    const at = model.id === mover.id ? null : cellOf(game, model);
    if (at && touching(from, at) !== touching(end, at)) (touching(end, at) ? reaches : leaves).push(model);
  }
  return { length: route.length * scale.perCell, route, goal: to.kind === "model" ? to.model : null, reaches, leaves };
}

/** With no map the player says what the grid would have measured. A move leaves every contact, unless told otherwise. */
function planAsStated<G extends Game>(
  game: G,
  mover: Model,
  to: Destination,
  move: Move,
  stride: Stride,
): MovePlan<ModelOf<G>> {
  const { scale, limit } = stride;
  const goal = to.kind === "model" ? to.model : null;
  const range = goal && rangeBetween(game, scale, mover, goal);
  const wanted = to.kind === "distance" ? to.distance : goal ? range : limit;
  if (wanted === null) {
    refuse(`How far is ${goal?.name}? With no map, give the distance as to, and name whom it reaches with reach.`);
  }
  if (wanted <= 0)
    refuse(limit > 0 ? "A move must cover some distance. Say how far." : `${mover.name} has no move to spare.`);
  const short = wanted > limit + 1e-9;
  if (short && !settlesForLess(to, stride)) {
    refuse(`That is too far: ${mover.name} can go ${distanceText(scale, limit)} now. Move that far, or less.`);
  }
  const others = inPlay(game).filter((model) => model.id !== mover.id);
  const contacts = others.filter((model) => inContact(game, mover, model));
  const named = move.reach ? findWho(game, move.reach, foesOf(game, mover)) : [];
  for (const model of named) requireInPlay(game, model);
  const reached = short ? [] : others.filter((model) => model.id === goal?.id || named.includes(model));
  const left = !move.leave ? contacts : fold(move.leave) === "none" ? [] : findWho(game, move.leave, contacts);
  const stranger = left.find((model) => !contacts.includes(model));
  if (stranger)
    refuse(`${mover.name} is not in contact with ${stranger.name}, so cannot leave them. Take them out of leave.`);
  return {
    length: Math.min(wanted, limit),
    route: null,
    goal: goal ?? reached[0] ?? null,
    reaches: reached.filter((model) => !contacts.includes(model)),
    leaves: left.filter((model) => !reached.includes(model)),
  };
}

export function planMove<G extends Game>(game: G, mover: Model, move: Move, stride: Stride): MovePlan<ModelOf<G>> {
  const to = readDestination(game, stride.scale, mover, move.to);
  if (to.kind === "model") {
    if (to.model.id === mover.id)
      refuse(`${mover.name} cannot close with themselves. Name another character, or a place.`);
    requireInPlay(game, to.model);
    if (inContact(game, mover, to.model))
      refuse(`${mover.name} already touches ${to.model.name}, and can attack from here.`);
  }
  const from = cellOf(game, mover);
  if (!game.field || !from) return planAsStated(game, mover, to, move, stride);
  if (move.leave) refuse("The map knows whom a move leaves. Leave that option out.");
  const plan = planOnMap(game, game.field, mover, from, to, stride);
  const [chosen] = move.reach ? findWho(game, move.reach) : [];
  if (chosen && !plan.reaches.includes(chosen)) {
    refuse(`That move does not reach ${chosen.name}. To close with them, give their name as to.`);
  }
  if (chosen) plan.goal = chosen;
  return plan;
}

export function makeMove(step: Step, mover: Model, plan: MovePlan, cost: string | null): void {
  const { game, rules } = step;
  const scene = sceneOf(game);
  const piece = pieceOf(game, mover);
  const from = piece?.cell;
  if (piece && plan.route) {
    piece.cell = plan.route.to;
    scene.lastMove = plan.route.corners;
    scene.lastShot = null;
  } else {
    // The player's word stands, since the other may have moved too; but the table is told what it replaces.
    for (const model of plan.reaches) {
      const was = rangeBetween(game, rules.scale, mover, model) ?? 0;
      if (was > plan.length + 1e-9)
        note(step, "map", `${model.name} was last said to be ${distanceText(rules.scale, was)} from ${mover.name}.`);
    }
    const fallen = game.models.filter((model) => model.vitality === 0 && inContact(game, mover, model));
    stateRanges(
      game,
      fallen.map((model) => [mover, model]),
      null,
    );
    const range = plan.goal && rangeBetween(game, rules.scale, mover, plan.goal);
    if (plan.goal && range && range > plan.length) stateRange(game, mover, plan.goal, range - plan.length);
    // Whoever only steps back is as far away as they went. After any other move, the range is asked for again.
    stateRanges(
      game,
      plan.leaves.map((model) => [mover, model]),
      plan.goal ? null : plan.length,
    );
    stateRanges(
      game,
      plan.reaches.map((model) => [mover, model]),
      0,
    );
  }
  scene.begun = true;
  step.events.push({
    kind: "moved",
    name: mover.name,
    from: from ? cellName(from) : null,
    to: plan.route && cellName(plan.route.to),
    distance: distanceText(rules.scale, plan.length),
    cost,
    reaches: namesOf(plan.reaches),
    leaves: namesOf(plan.leaves),
  });
}
