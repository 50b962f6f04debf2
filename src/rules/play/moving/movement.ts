import { cellName } from "../../battlefield/cells.ts";
import { distanceText } from "../../battlefield/distances.ts";
import type { Destination } from "../../state/destinations.ts";
import type { Game, Model, ModelOf, Piece } from "../../state/game.ts";
import { cellOf, pieceOf, restateFrom, sceneOf } from "../../state/pieces.ts";
import { thingById, thingsOf } from "../../state/places.ts";
import { vehicleOf } from "../../state/riders.ts";
import type { Step } from "../../state/rule-set.ts";
import { namesOf } from "../../text/names.ts";
import { refuse } from "../../text/refusal.ts";
import { conditionOf } from "../conditions.ts";
import { noteEntered, untilEntering } from "../events/triggers.ts";
import { openGoals } from "../goals/goals.ts";
import { isWayOutAtHand } from "../goals/ways-out.ts";
import { bringOut, lookOnTheWay } from "../secrets/noticing.ts";
import { alongTheRoad, barToDriving, carryAlong } from "./driving.ts";
import { planAsStated } from "./move-as-stated.ts";
import { planOnMap } from "./move-on-map.ts";
import type { Journey, MovePlan, Stride } from "./move-plan.ts";

/** A model that was put at its exit, or began there, takes it by a move of no length. */
function takingWayOut(game: Game, mover: Model, to: Destination): MovePlan<never> | undefined {
  if (to.kind !== "place" || !isWayOutAtHand(game, mover, to.place)) return undefined;
  const thing = "thing" in to.place && !game.field ? thingById(game, to.place.thing) : undefined;
  return { length: 0, route: null, kind: "place", thing, towards: null, reaches: [], leaves: [] };
}

/** Our ruling: with no turns, one move goes up to this many cells. To back away or take cover is still one stride. */
const FREE_WALK = 60;

function strideIn({ scene }: Game, { kind }: Destination, stride: Stride): Stride {
  const strolls = scene?.free && !stride.slipsHolds && kind !== "away" && kind !== "cover";
  return strolls ? { ...stride, limit: FREE_WALK * stride.scale.perCell } : stride;
}

export function planMove<G extends Game>(game: G, mover: Model, journey: Journey, usual: Stride): MovePlan<ModelOf<G>> {
  const stride = strideIn(game, journey.to, usual);
  if (!stride.slipsHolds && conditionOf(game, mover, "held"))
    refuse(`${mover.name} is held, and cannot move. Break free first: /help conditions says how.`);
  const { field } = game;
  const from = cellOf(game, mover);
  const vehicle = stride.slipsHolds ? undefined : vehicleOf(game, mover);
  const bar = vehicle && barToDriving(game, mover);
  if (bar) refuse(bar);
  const plan =
    takingWayOut(game, mover, journey.to) ??
    (field && from
      ? planOnMap(game, field, mover, from, journey, stride)
      : alongTheRoad(game, mover, planAsStated(game, mover, journey, stride)));
  return vehicle ? { ...plan, vehicle } : plan;
}

/**
 * With no map, a move towards a thing gains its length, and one to anywhere else loses as much. But to close with a
 * model that is making for the same thing is to draw level with it.
 */
function noteProgress(game: Game, piece: Piece, { thing, towards, length, ranges }: MovePlan): void {
  const [own, theirs] = [piece.heading, towards && pieceOf(game, towards)?.heading];
  const sought = thing?.id ?? own?.thing ?? theirs?.thing;
  const before = own && own.thing === sought ? own.gone : 0;
  const level = towards && theirs && theirs.thing === sought ? theirs.gone : 0;
  const behind = (towards && ranges?.after.get(towards.id)) ?? 0;
  const aim = thing ? Infinity : Math.max(Math.min(before, level), level - behind);
  const gone = Math.min(before + length, Math.max(before - length, aim));
  piece.moved = true;
  if (sought !== undefined && (thing || gone > 0)) piece.heading = { thing: sought, gone };
  else delete piece.heading;
}

/** With no map, the ranges to the models in `kept` stay as they were, rather than be forgotten. */
export function makeMove(
  step: Step,
  mover: Model,
  planned: MovePlan,
  cost: string | null,
  kept: readonly number[] = [],
): void {
  const { game, rules } = step;
  const scene = sceneOf(game);
  const piece = pieceOf(game, mover);
  const from = piece?.cell;
  if (piece?.rides && !planned.vehicle) delete piece.rides;
  const way = scene.free && planned.route && untilEntering(step, mover, planned.route);
  const halt = way && lookOnTheWay(step, mover, way);
  const route = halt?.route ?? way;
  const plan =
    route && route !== planned.route
      ? { ...planned, route, length: route.length * rules.scale.perCell, asked: undefined, reaches: [] }
      : planned;
  if (piece && plan.route) {
    piece.cell = plan.route.to;
    scene.lastMove = plan.route.corners;
    scene.lastShot = null;
  }
  if (piece && thingsOf(game).length + openGoals(game).length > 0) noteProgress(game, piece, plan);
  if (plan.ranges) restateFrom(game, mover, plan.ranges.after, plan.length, kept);
  const carried = carryAlong(game, mover, plan);
  for (const model of [mover, ...carried]) noteEntered(game, model, plan.route);
  scene.begun = true;
  const distance = distanceText(rules.scale, plan.length);
  const asked = distanceText(rules.scale, plan.asked ?? plan.length);
  step.events.push({
    kind: "moved",
    name: mover.name,
    from: from ? cellName(from) : null,
    to: plan.route && cellName(plan.route.to),
    distance,
    ...(asked !== distance && { asked }),
    cost: scene.free ? null : cost,
    ...(plan.pushed && { pushed: true }),
    ...(plan.vehicle && { drives: plan.vehicle.name }),
    ...(carried.length > 0 && { carries: namesOf(carried) }),
    reaches: namesOf(plan.reaches),
    leaves: namesOf(plan.leaves),
  });
  if (halt) bringOut(step, mover, halt.found);
}
