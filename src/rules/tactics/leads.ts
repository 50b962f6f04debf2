import { Obstacles } from "../battlefield/obstacles.ts";
import { Walks } from "../battlefield/walks.ts";
import { followersOf } from "../play/exploring.ts";
import { exitsOf } from "../play/goals/ways-out.ts";
import { canOpen } from "../play/moving/doors.ts";
import { obviousUse } from "../play/things/using.ts";
import { hasTried } from "../play/tries.ts";
import { type Destination, towards } from "../state/destinations.ts";
import type { Game, Model } from "../state/game.ts";
import { groupName, ownerOf } from "../state/lookup.ts";
import { cellOf, cellsOf, hasComeOver, inPlay } from "../state/pieces.ts";
import { cellsAt, isAt, isBroken, rangeToThing, samePlace, thingsOf } from "../state/places.ts";
import { isOpenVehicle } from "../state/riders.ts";
import type { RuleSet } from "../state/rule-set.ts";
import { isHidden } from "../state/secrets.ts";
import type { Place, Thing, Use } from "../state/things.ts";
import { vehiclesFor } from "./riding.ts";

/** Something that is worth a try in a scene without turns. With `luck`, it has been tried in vain without. */
export type Lead =
  | { kind: "use"; thing: Thing; how: Use; luck: boolean }
  | { kind: "force"; thing: Thing }
  | { kind: "talk"; model: Model; luck: boolean }
  | { kind: "board"; vehicle: Model }
  | { kind: "leave" | "go"; place: Place };

/** It names everything by id, so that it fits on a button. */
type LeadIntent = { character?: number } & (
  | { kind: "handle"; thing: number; how: Use; luck?: boolean }
  | { kind: "talk"; target: number; luck?: boolean }
  | { kind: "attack"; target: number; approach: boolean }
  | { kind: "ride"; vehicle: number; how: "board" }
  | { kind: "move"; all?: boolean; to: Destination }
);

/** Whether any of the party could walk to a place, with no door opened. */
function withinWalk(game: Game, party: readonly Model[]): (place: Place) => boolean {
  if (!game.field) return () => true;
  const walks = new Walks(new Obstacles(game.field, []), cellsOf(game, party));
  return (place) => cellsAt(game, place).some((cell) => walks.lengthFrom(cell) < Infinity);
}

/** The use of a thing, while any of the party has not failed at it; and after that, Luck or force. */
function leadsAt(game: Game, party: readonly Model[], thing: Thing): Lead[] {
  const how = party[0] && obviousUse(party[0], thing);
  if (how !== "open" && how !== "take" && how !== "search") return [];
  const fresh = (model: Model): boolean =>
    !hasTried(game, model, thing.id, "use") || (thing.locked && canOpen(game, model, thing));
  if (party.some(fresh)) return [{ kind: "use", thing, how, luck: false }];
  const forces = thing.body && !isBroken(thing) && party.some((model) => !hasTried(game, model, thing.id, "force"));
  return [
    ...(party.some(({ luck }) => luck > 0) ? [{ kind: "use", thing, how, luck: true } as const] : []),
    ...(forces ? [{ kind: "force", thing } as const] : []),
  ];
}

/** One of each sort of stranger, until they have said what they have to say. A ruling is secret, so it is not asked who has one. */
function talks(game: Game, party: readonly Model[], isNear: (place: Place) => boolean): Lead[] {
  const strangers = inPlay(game).filter((model) => {
    const cell = cellOf(game, model);
    const heard = game.scene?.tried?.some(({ target, how }) => target === model.id && how === "heard");
    const isKnown = typeof ownerOf(game, model) === "number" || hasComeOver(game, model) || isHidden(game, model.id);
    return !isKnown && !heard && !isOpenVehicle(game, model) && (!cell || isNear(cell));
  });
  const sorts = new Map(strangers.toReversed().map((model) => [groupName(model) ?? model.name, model]));
  return [...sorts.values()].reverse().flatMap((model): Lead[] => {
    const luck = party.every((each) => hasTried(game, each, model.id, "use"));
    return luck && !party.some((each) => each.luck > 0) ? [] : [{ kind: "talk", model, luck }];
  });
}

/** What a party can get to and try, the nearest first; then its ways out and other places; and last, second tries. */
export function leadsFor({ scale }: RuleSet, game: Game, party: readonly Model[]): Lead[] {
  const isNear = withinWalk(game, party);
  const rangeTo = (thing: Thing): number => Math.min(...party.map((model) => rangeToThing(game, scale, model, thing)));
  const things = thingsOf(game)
    .filter(({ id }) => isNear({ thing: id }))
    .sort((a, b) => rangeTo(a) - rangeTo(b));
  const exits = [...party, ...followersOf(game, party)].flatMap((model) => exitsOf(game, model)).filter(isNear);
  const zones = things
    .flatMap(({ kind, id }) => (kind === "zone" ? { thing: id } : []))
    .filter((zone) => !exits.some((exit) => samePlace(exit, zone)) && !party.every((each) => isAt(game, each, zone)));
  const tries = [...talks(game, party, isNear), ...things.flatMap((thing) => leadsAt(game, party, thing))];
  const isRetry = (lead: Lead): boolean => lead.kind === "force" || ("luck" in lead && lead.luck);
  return [
    ...tries.filter((lead) => !isRetry(lead)),
    ...vehiclesFor(game, party).map((vehicle): Lead => ({ kind: "board", vehicle })),
    ...exits
      .filter((exit) => exits.find((other) => samePlace(other, exit)) === exit)
      .map((place): Lead => ({ kind: "leave", place })),
    ...zones.map((place): Lead => ({ kind: "go", place })),
    ...tries.filter(isRetry),
  ];
}

/** What a lead asks of `model`; or with none, of whoever follows it. */
export function intentFor(lead: Lead, model?: Model): LeadIntent {
  const who = model ? { character: model.id } : {};
  switch (lead.kind) {
    case "use":
      return { kind: "handle", ...who, thing: lead.thing.id, how: lead.how, ...(lead.luck && { luck: true }) };
    case "talk":
      return { kind: "talk", ...who, target: lead.model.id, ...(lead.luck && { luck: true }) };
    case "force":
      return { kind: "attack", ...who, target: lead.thing.id, approach: true };
    case "board":
      return { kind: "ride", ...who, vehicle: lead.vehicle.id, how: "board" };
    case "leave":
    case "go":
      return { kind: "move", ...(model ? who : { all: true }), to: towards(lead.place) };
  }
}
