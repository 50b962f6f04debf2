import type { Cell } from "../battlefield/cells.ts";
import { openField } from "../battlefield/field.ts";
import { Obstacles } from "../battlefield/obstacles.ts";
import { Walks } from "../battlefield/walks.ts";
import { doorFinder } from "../play/moving/doors.ts";
import { hangDoor } from "../play/things/things.ts";
import { rulesOf } from "../referee/registry.ts";
import { isModel, type Target } from "../state/destinations.ts";
import { copyOf, type Game, type Model } from "../state/game.ts";
import { modelById } from "../state/lookup.ts";
import { areFoes, cellOf, pieceOf } from "../state/pieces.ts";
import { cellsAt, thingById } from "../state/places.ts";
import type { Follower, PlanStep } from "../state/plans.ts";
import type { Place } from "../state/things.ts";
import { errandOf } from "../tactics/errands.ts";
import { homeOf } from "./courses.ts";
import { quarriesOf } from "./errands.ts";
import { stepsLeft, targetsLeft, wardOf } from "./steps.ts";

/** Somewhere that a plan goes, or something that it attacks. */
interface Waypoint {
  target: Target;
  attacks: boolean;
}

function waypointsOfStep(game: Game, model: Model, step: PlanStep, crew: readonly number[]): Waypoint[] {
  const to = (...targets: (Target | undefined)[]): Waypoint[] =>
    targets.flatMap((target) => {
      const carrier = target && "thing" in target ? modelById(game, thingById(game, target.thing)?.carrier ?? 0) : null;
      const found = carrier ?? target;
      if (!found || found === model) return [];
      return { target: found, attacks: isModel(found) && areFoes(game, found, model) };
    });
  switch (step.kind) {
    case "attack":
      return targetsLeft(game, model, step).map((target) => ({ target, attacks: true }));
    case "go":
      return to(step.to);
    case "take":
    case "open":
    case "search":
      return to({ thing: step.thing });
    case "carry":
      return to({ thing: step.thing }, step.to);
    case "hold":
      return step.zone ? to({ thing: step.zone }) : [];
    case "guard":
      return to(wardOf(game, step));
    case "keep-away":
      return [];
    case "goal":
    case "auto": {
      const { kind, place } = errandOf(rulesOf(game), game, model, [model.id, ...crew]) ?? {};
      if (!kind) return to(...quarriesOf(game, model));
      return to(place, kind === "fetch" && place && "thing" in place ? homeOf(game, model, place.thing) : undefined);
    }
  }
}

/** What a plan names, in order, as things stand. One that chooses its foes turn by turn names none. */
export function waypointsOf(game: Game, { model, plan }: Follower, crew: readonly number[]): Waypoint[] {
  return stepsLeft(game, model, plan.steps).flatMap((step) => waypointsOfStep(game, model, step, crew));
}

/** Walks a model to a place in a copy of the game, opening any door on the way, and gives back the cells that it passes. */
function walkTo(ahead: Game, model: Model, place: Place): Cell[] {
  const [{ field }, piece] = [ahead, pieceOf(ahead, model)];
  if (!field || !piece?.cell) return [];
  const { flies } = rulesOf(ahead).footing(ahead, model);
  const door = flies ? undefined : doorFinder(ahead)(model, place);
  const ground = new Obstacles(flies ? openField(field.width, field.height) : field, []);
  const walks = new Walks(ground, cellsAt(ahead, door ? { thing: door.id } : place));
  if (walks.lengthFrom(piece.cell) === Infinity) return [];
  const cells: Cell[] = [];
  while (walks.lengthFrom(piece.cell) > 0) {
    piece.cell = walks.after(piece.cell, 1);
    cells.push(piece.cell);
  }
  if (!door) return cells;
  hangDoor(ahead, Object.assign(door, { open: true }));
  return [...cells, ...walkTo(ahead, model, place)];
}

export interface Sketch {
  route: Cell[];
  aims: { from: Cell; to: Cell }[];
}

/** The way that a plan would take if nobody stood in it, and the attacks that it would make from along there. */
export function sketchOf(game: Game, model: Model, waypoints: readonly Waypoint[]): Sketch {
  const ahead = copyOf(game);
  const sketch: Sketch = { route: [cellOf(game, model) ?? []].flat(), aims: [] };
  for (const { target, attacks } of waypoints) {
    const place = isModel(target) ? cellOf(game, target) : target;
    const from = sketch.route.at(-1);
    const [to] =
      place && "thing" in place ? (thingById(game, place.thing)?.cells ?? []) : place ? cellsAt(game, place) : [];
    if (attacks && from && to) sketch.aims.push({ from, to });
    else if (place) sketch.route.push(...walkTo(ahead, model, place));
  }
  return sketch;
}
