import type { Cell } from "../../battlefield/cells.ts";
import { cellName, distance, sameCell } from "../../battlefield/cells.ts";
import { gap, touching } from "../../battlefield/contact.ts";
import { distanceText } from "../../battlefield/distances.ts";
import type { Battlefield } from "../../battlefield/field.ts";
import { cellsAround, lastCell, onField, terrainAt } from "../../battlefield/field.ts";
import { Obstacles } from "../../battlefield/obstacles.ts";
import type { Ground } from "../../battlefield/paths.ts";
import { farthestAlong, isFree, reachable, routeTo, shortest } from "../../battlefield/paths.ts";
import type { Route } from "../../battlefield/search.ts";
import { Wayfinder } from "../../battlefield/wayfinder.ts";
import type { Destination } from "../../state/destinations.ts";
import type { Game, Model, ModelOf } from "../../state/game.ts";
import { modelsById } from "../../state/lookup.ts";
import { areFoes, cellOf, groundFor, standingWhere } from "../../state/pieces.ts";
import { cellsAt, placeName, thingsOf } from "../../state/places.ts";
import { vehicleOf } from "../../state/riders.ts";
import { refuse } from "../../text/refusal.ts";
import { highest } from "../highest.ts";
import { covers } from "../things/things.ts";
import type { MovePlan, Stride } from "./move-plan.ts";
import { closedWith, type Journey, settlesForLess } from "./move-plan.ts";
export function requireOpenCell(field: Battlefield, cell: Cell): void {
  if (!onField(field, cell)) refuse(`That is off the battlefield, which runs from A1 to ${cellName(lastCell(field))}.`);
  if (terrainAt(field, cell) === "wall") refuse(`${cellName(cell)} is a wall. Choose an open cell; /map shows them.`);
}

export function requireFreeCell(game: Game, field: Battlefield, cell: Cell, mover: Model): void {
  const door = thingsOf(game).find((thing) => thing.kind === "door" && !thing.open && covers(thing, [cell]));
  if (door) refuse(`${door.name} is shut. Go to it by name, and open it with /use.`);
  requireOpenCell(field, cell);
  const there = standingWhere(game, (other) => sameCell(other, cell)).find(
    (other) => other.id !== mover.id && !vehicleOf(game, other),
  );
  if (there) refuse(`${there.name} stands in ${cellName(cell)}. Choose a free cell.`);
}

/** For a place that is taken or hemmed in: the move that ends nearest to it, if any ends nearer than it starts. */
function crowdRound(ground: Ground, from: Cell, place: Cell, cells: number): Route | undefined {
  const route = highest(reachable(ground, from, cells), ({ to, length }) => -distance(to, place) - length / 1000);
  return route && distance(route.to, place) < distance(from, place) ? route : undefined;
}

function coverNear(field: Battlefield, from: Cell, cells: number): Cell[] {
  return cellsAround(field, from, cells).filter((cell) => terrainAt(field, cell) === "cover" && !sameCell(cell, from));
}

/** A model at speed looks this many cells round it for a way that turns, since a crowd of them would search the whole map. */
const TURNING = 6;
const HEADINGS = 16;

/** Straight runs in every direction, of the whole move and of less. */
function runsFrom(ground: Ground, from: Cell, cells: number): Route[] {
  const { field } = ground;
  const obstacles = new Obstacles(field, ground.foes);
  const along = (start: number, by: number, size: number): number =>
    Math.min(size - 1, Math.max(0, start + Math.trunc(by)));
  return Array.from({ length: HEADINGS }, (_, heading) => (2 * Math.PI * heading) / HEADINGS).flatMap((angle) => {
    const to = [1, 0.75, 0.5, 0.25]
      .map((share) => ({
        x: along(from.x, Math.cos(angle) * cells * share, field.width),
        y: along(from.y, Math.sin(angle) * cells * share, field.height),
      }))
      .find((cell) => !sameCell(cell, from) && isFree(ground, cell) && obstacles.clearBetween(from, cell));
    return to ? { to, length: distance(from, to), corners: [from, to] } : [];
  });
}

/** The move that ends farthest from every foe, if any ends farther than it starts. */
function retreat(ground: Ground, from: Cell, cells: number, atSpeed = false): Route | undefined {
  const clearance = (cell: Cell, foes: readonly Cell[]): number =>
    foes.reduce((least, foe) => Math.min(least, gap(ground.field, cell, foe)), 1000);
  const now = clearance(from, ground.foes);
  // No other foe can be the closest at the end of the move.
  const near = ground.foes.filter((foe) => distance(from, foe) <= now + 2 * cells + 2);
  const best = (routes: readonly Route[]): Route | undefined => {
    const route = highest(routes, ({ to, length }) => clearance(to, near) - length / 1000);
    return route && clearance(route.to, near) > now ? route : undefined;
  };
  if (!atSpeed || cells <= TURNING) return best(reachable(ground, from, cells));
  return best(runsFrom(ground, from, cells)) ?? best(reachable(ground, from, TURNING));
}

/** One model's search for a route. `cells` is how far it may go. */
interface Search {
  game: Game;
  ways: Wayfinder;
  ground: Ground;
  mover: Model;
  from: Cell;
  stride: Stride;
  cells: number;
  /** Where to settle for, when there is no way to `cell` itself. */
  short(cell: Cell | null | undefined): Route | undefined;
}

function routeToCell(search: Search, cell: Cell, partway: boolean, asked: number | undefined): Route {
  const { game, ways, ground, mover, from, stride, cells } = search;
  if (sameCell(from, cell) && asked !== undefined)
    refuse(
      `That does not reach the next cell, and a cell is ${distanceText(stride.scale, stride.scale.perCell)} wide. Go farther.`,
    );
  if (sameCell(from, cell)) refuse(`${mover.name} is already in ${cellName(from)}. Choose another cell.`);
  if (partway && onField(ground.field, cell) && !isFree(ground, cell) && !touching(ground.field, from, cell)) {
    const near = ways.toContact(ground, from, cell, cells) ?? search.short(cell);
    if (near) return near;
  }
  requireFreeCell(game, ground.field, cell, mover);
  return (
    // A search within one move is much the shorter, and nearly always enough.
    routeTo(ground, from, cell, cells) ??
    ways.toAny(ground, from, [cell], cells) ??
    refuse(`Walls or foes bar every way to ${cellName(cell)}. Choose another cell.`)
  );
}

function routeFor(search: Search, to: Destination, towards: Model | null): Route {
  const { game, ways, ground, mover, from, stride, cells } = search;
  if (towards) {
    const at = cellOf(game, towards);
    return (
      (at && ways.toContact(ground, from, at, cells)) ??
      search.short(at) ??
      refuse(`There is no way to a free cell beside ${towards.name}. Choose another.`)
    );
  }
  if (to.kind === "cover")
    return (
      shortest(ground, from, coverNear(ground.field, from, cells), cells) ??
      refuse(`No cover lies within one move of ${mover.name}. Choose a cell.`)
    );
  if (to.kind !== "place")
    return (
      retreat(ground, from, cells, stride.atSpeed) ??
      refuse(`${mover.name} can get no farther from the foe. Choose a cell.`)
    );
  if ("x" in to.place) return routeToCell(search, to.place, settlesForLess(to, stride), to.asked);
  const name = placeName(game, to.place);
  const wanted = cellsAt(game, to.place);
  if (wanted.some((cell) => sameCell(cell, from))) refuse(`${mover.name} is already at ${name}. Choose a cell.`);
  return (
    ways.toAny(ground, from, wanted, cells) ??
    search.short(highest(wanted, (cell) => -distance(from, cell))) ??
    refuse(`Walls, doors or models bar every way to ${name}. Choose another place.`)
  );
}

function nearestFoe({ game, ways, ground, mover, from, stride }: Search): Model | undefined {
  const at =
    (stride.nearestOnFoot && ways.nearestFoe(ground, from)) ||
    highest(ground.foes, (foe) => -gap(ground.field, from, foe));
  return at && standingWhere(game, (cell) => sameCell(cell, at)).find((other) => areFoes(game, other, mover));
}

export function planOnMap<G extends Game>(
  game: G,
  field: Battlefield,
  mover: Model,
  from: Cell,
  { to, reach = [] }: Journey,
  stride: Stride,
): MovePlan<ModelOf<G>> {
  const { scale, limit, ways = new Wayfinder() } = stride;
  const ground = groundFor(game, field, mover, stride.flies);
  const cells = limit / scale.perCell;
  const nearby = stride.atSpeed ? Math.min(cells, TURNING) : cells;
  const short: Search["short"] = (cell) =>
    cell && settlesForLess(to, stride) ? crowdRound(ground, from, cell, nearby) : undefined;
  const search = { game, ways, ground, mover, from, stride, cells, short };
  const towards = closedWith(game, mover, to, () => nearestFoe(search));
  let route = routeFor(search, to, towards);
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
  const contactsAt = (here: Cell): ModelOf<G>[] =>
    standingWhere(game, (cell) => !sameCell(cell, from) && touching(field, here, cell));
  const [before, after] = [contactsAt(from), contactsAt(route.to)];
  const reaches = after.filter((model) => !before.includes(model));
  const chosen = modelsById(game, reach);
  const missed = chosen.find((model) => !reaches.includes(model));
  if (missed) refuse(`That move does not reach ${missed.name}. To close with them, give their name as to.`);
  return {
    length: route.length * scale.perCell,
    asked: to.kind === "place" ? to.asked : undefined,
    route,
    kind: to.kind,
    towards: chosen[0] ?? towards,
    reaches,
    leaves: before.filter((model) => !after.includes(model)),
  };
}
