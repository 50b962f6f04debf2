import { sameCell } from "../battlefield/cells.ts";
import { touching } from "../battlefield/contact.ts";
import { isWayOutAtHand } from "../play/goals/ways-out.ts";
import { covers } from "../play/things/things.ts";
import type { Target } from "../state/destinations.ts";
import type { Game, Model } from "../state/game.ts";
import { modelById } from "../state/lookup.ts";
import { cellOf, foesOf, inPlay, sideOf, standingWhere } from "../state/pieces.ts";
import { isAt, isBroken, thingMeant, thingsOf } from "../state/places.ts";
import type { Plan, PlanStep, StepOf } from "../state/plans.ts";
import type { Place, Thing } from "../state/things.ts";

/** It chooses its own foes or its own work, and so never runs out. */
export function isEndless(step: PlanStep | undefined): boolean {
  if (step?.kind === "attack") return typeof step.target === "string";
  return step !== undefined && ["hold", "keep-away", "goal", "auto"].includes(step.kind);
}

/** The models that share out the errands of the goals. What the rest of their side will do cannot be counted on. */
export function crewOf(plans: readonly Plan[]): number[] {
  return plans.flatMap(({ model, steps: [step] }) => (step?.kind === "goal" || step?.kind === "auto" ? model : []));
}

/** The models, groups and things that a step names. */
export function namedBy(step: PlanStep): (number | number[])[] {
  return [
    "target" in step && typeof step.target !== "string" && step.target,
    "thing" in step && step.thing,
    "to" in step && "thing" in step.to && step.to.thing,
    "zone" in step && step.zone,
    "ward" in step && step.ward,
  ].filter((named) => named !== false && named !== null);
}

function isTakenByAnother(game: Game, model: Model, place: Place): boolean {
  return "x" in place && standingWhere(game, (cell) => sameCell(cell, place)).some((other) => other !== model);
}

/** Whoever is sent to a cell of a zone, and finds it taken, makes for the rest of that zone. */
export function boundFor(game: Game, model: Model, place: Place): Place {
  if (!("x" in place) || !isTakenByAnother(game, model, place)) return place;
  const zone = thingsOf(game).find((thing) => thing.kind === "zone" && covers(thing, [place]));
  return zone && zone.cells.length > 1 ? { thing: zone.id } : place;
}

/** At its place, or beside a cell in which somebody else stands. A thing that has gone is no longer worth the walk. */
function hasArrived(game: Game, model: Model, to: Place): boolean {
  const place = boundFor(game, model, to);
  if (isWayOutAtHand(game, model, place)) return false;
  if (!("x" in place)) return isAt(game, model, place) || ("thing" in place && !thingMeant(game, place.thing));
  const at = cellOf(game, model);
  if (!game.field || !at || sameCell(at, place)) return true;
  return touching(game.field, at, place) && isTakenByAnother(game, model, place);
}

/** A thing that is in play, and whole. */
function usableThing(game: Game, id: number): Thing | undefined {
  const thing = thingMeant(game, id);
  return thing && !isBroken(thing) ? thing : undefined;
}

/** The foes, or the thing, that an attack names and that are still to be fought. */
export function targetsLeft(game: Game, model: Model, { target }: StepOf<"attack">): Target[] {
  if (typeof target === "string") return [];
  if (typeof target === "number" && usableThing(game, target)?.body) return [{ thing: target }];
  return foesOf(game, model).filter(({ id }) => [target].flat().includes(id));
}

/** The friend or the thing that a model guards, while it is there. A prize is wherever its carrier is. */
export function wardOf(game: Game, { ward }: StepOf<"guard">): Target | undefined {
  const thing = usableThing(game, ward);
  if (thing) return modelById(game, thing.carrier ?? 0) ?? { thing: ward };
  return inPlay(game).find(({ id }) => id === ward);
}

function isDone(game: Game, model: Model, step: PlanStep): boolean {
  if (step.kind === "attack") return !isEndless(step) && targetsLeft(game, model, step).length === 0;
  if (step.kind === "go") return hasArrived(game, model, step.to);
  if (step.kind === "guard") return !wardOf(game, step);
  if (!("thing" in step)) return false;
  const thing = usableThing(game, step.thing);
  if (!thing || thing.open || thing.searched) return true;
  // A prize is the side's to take, whichever of it gets there first.
  const carrier = modelById(game, thing.carrier ?? 0);
  if (!carrier || sideOf(game, carrier) !== sideOf(game, model)) return false;
  return step.kind !== "carry" || hasArrived(game, carrier, step.to);
}

/** The steps from the first that is still to be done. */
export function stepsLeft(game: Game, model: Model, steps: readonly PlanStep[]): PlanStep[] {
  const first = steps.findIndex((step) => !isDone(game, model, step));
  return first < 0 ? [] : steps.slice(first);
}
