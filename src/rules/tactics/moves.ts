import { isWayOutAtHand } from "../play/goals/ways-out.ts";
import { coverCounts, inCover } from "../play/moving/cover.ts";
import { canOpen } from "../play/moving/doors.ts";
import type { MovePlan } from "../play/moving/move-plan.ts";
import { allTheWay, type Destination, isModel, type Target, towards } from "../state/destinations.ts";
import type { Model } from "../state/game.ts";
import type { Footing, Option, OptionKind, Walk } from "../state/options.ts";
import { canSee, cellOf, foesTouching, rangeBetween } from "../state/pieces.ts";
import { isAt } from "../state/places.ts";
import type { Thing } from "../state/things.ts";
import { attempt, Refusal } from "../text/refusal.ts";
import { useOf } from "./handling.ts";
import { type Finders, leadersFirst, type Outlook, WORTH } from "./outlook.ts";
import { routesNearby, shotAfter } from "./spots.ts";

export function walkOf(plan: MovePlan, cost: number, provokes: Model[] = []): Walk {
  const { length, route, towards, reaches, flatOut } = plan;
  const walk = { cost, length, cell: route?.to ?? null, towards, reaches, provokes };
  return flatOut ? { ...walk, flatOut } : walk;
}

export function riskOf({ provokes }: Walk): Option["risk"] {
  return provokes.length > 0 ? { kind: "free-attack", models: provokes } : null;
}

export function moveOption(model: Model, kind: OptionKind, to: Destination, walk: Walk, worth: number): Option {
  const intent = { kind: "move", character: model.id, to } as const;
  return { kind, intent, cost: walk.cost, risk: riskOf(walk), worth, target: walk.towards ?? undefined, walk };
}

/** The move, unless the rules would refuse it. One with a `limit` is pinned to its cell, since the referee knows of none. */
export function moveTo(outlook: Outlook, kind: OptionKind, to: Destination, worth: number, limit?: number): Option[] {
  const { model, footing, scout } = outlook;
  const walk = footing.left > 0 && attempt(() => footing.walk(to, scout.ways, limit));
  if (!walk || walk instanceof Refusal) return [];
  return [moveOption(model, kind, limit && walk.cell ? allTheWay(walk.cell) : to, walk, worth)];
}

/** A door that would take more blows than this is not worth the time. */
const MOST_BLOWS = 10;

export function canForce(footing: Footing, door: Thing): boolean {
  return MOST_BLOWS * footing.dent(door) >= 1;
}

/** The next step to a target: the move itself; or with a shut door in the way, the move to that, and then its opening. */
function wayTo(outlook: Outlook, kind: OptionKind, target: Target, worth: number, to = towards(target)): Option[] {
  const { rules, game, model, footing, scout } = outlook;
  const door = footing.flies ? undefined : scout.doorTo(model, isModel(target) ? cellOf(game, target) : target);
  if (!door) return moveTo(outlook, kind, to, worth).map((move) => ({ ...move, target: move.target ?? target }));
  const place = { thing: door.id };
  const there = isAt(game, model, place);
  // Force comes before a roll for the lock, which may have to wait for a GM.
  const forces = there && !canOpen(game, model, door) && canForce(footing, door);
  const force = forces ? rules.options(game, model, { kinds: ["attack"], targets: [place] }) : [];
  const steps = there
    ? [...force.slice(0, 1), ...useOf(outlook, door.id)]
    : moveTo(outlook, kind, towards(place), worth);
  return steps.map((step) => ({ ...step, kind, worth, target, through: door }));
}

function errand(outlook: Outlook): Option[] {
  const { game, model } = outlook;
  const { kind, place } = outlook.errand ?? {};
  if (!place) return [];
  if (!isAt(game, model, place) || isWayOutAtHand(game, model, place))
    return wayTo(outlook, "errand", place, WORTH.errand);
  const taking = kind === "fetch" && "thing" in place ? useOf(outlook, place.thing) : [];
  return taking.map((option) => ({ ...option, kind: "errand", worth: WORTH.errand }));
}

/** On the nearest foe to whom the way is open; or failing that, on a locked door. */
function advance(outlook: Outlook): Option[] {
  const { game, model, footing, foes } = outlook;
  const content = foesTouching(game, model).length > 0 || (footing.shoots && footing.attacks === 0);
  let barred: Option[] = [];
  for (const foe of foes) {
    // On a map, the nearest by the rules may be another: the one with the shortest way round the walls.
    const to: Destination = game.field && foe === foes[0] ? { kind: "nearest" } : towards(foe);
    const steps = wayTo(outlook, "advance", foe, content ? WORTH.idle : WORTH.advance, to);
    const door = steps[0]?.through;
    if (!door || canOpen(game, model, door)) return steps.length > 0 ? steps : barred;
    if (barred.length === 0) barred = steps;
  }
  return barred;
}

/** Ways are looked for to so many foes, and so many things. Any other is a command away. */
const WAYS_OFFERED = { foes: 4, places: 6 };

function approaches(outlook: Outlook): Option[] {
  const { targets, foes } = outlook;
  // A friend is made for like a place.
  const places = targets.filter((target) => !isModel(target) || !foes.includes(target));
  return [...places.slice(0, WAYS_OFFERED.places), ...leadersFirst(foes).slice(0, WAYS_OFFERED.foes)].flatMap(
    (target) => wayTo(outlook, "approach", target, WORTH.idle),
  );
}

/** The nearest spot with a shot at a foe whom a wall hides. */
function vantage(outlook: Outlook): Option[] {
  const { rules, game, model, footing } = outlook;
  const { scale } = rules;
  const hidden = outlook.foes.slice(0, WAYS_OFFERED.foes).filter((foe) => {
    const nearest = (rangeBetween(game, scale, model, foe) ?? 0) - footing.spare;
    return footing.spare > 0 && !canSee(game, model, foe) && footing.hasShot(foe, Math.max(scale.perCell, nearest));
  });
  for (const route of hidden.length > 0 ? routesNearby(game, scale, model, footing, footing.spare) : []) {
    const target = shotAfter(game, scale, footing, hidden, route);
    if (target)
      return moveTo(outlook, "vantage", allTheWay(route.to), WORTH.vantage).map((move) => ({ ...move, target }));
  }
  return [];
}

function cover(outlook: Outlook): Option[] {
  const { game, model, footing, foes } = outlook;
  if (foes.length === 0 || !coverCounts(game) || inCover(game, model)) return [];
  return moveTo(
    outlook,
    "cover",
    { kind: "cover" },
    footing.shoots && footing.attacks === 0 ? WORTH.cover : WORTH.idle,
  );
}

/** The moves that mean the same in both games. */
export const MOVES = {
  errand,
  vantage,
  advance,
  approach: approaches,
  cover,
  retreat: (outlook) => (outlook.foes.length > 0 ? moveTo(outlook, "retreat", { kind: "away" }, WORTH.idle) : []),
} satisfies Finders;
