import { Obstacles } from "../battlefield/obstacles.ts";
import { Walks } from "../battlefield/walks.ts";
import { exitsOf } from "../play/goals/ways-out.ts";
import { canOpen } from "../play/moving/doors.ts";
import { obviousUse } from "../play/things/using.ts";
import { hasTried } from "../play/tries.ts";
import type { Game, Model } from "../state/game.ts";
import { cellsOf } from "../state/pieces.ts";
import { cellsAt, isAt, isBroken, rangeToThing, samePlace, thingsOf } from "../state/places.ts";
import type { RuleSet } from "../state/rule-set.ts";
import type { Place, Thing, Use } from "../state/things.ts";
import { vehiclesFor } from "./riding.ts";

/** Something that is worth a try in a scene without turns. With `luck`, it has been tried in vain without. */
export type Lead =
  | { kind: "use"; thing: Thing; how: Use; luck: boolean }
  | { kind: "force"; thing: Thing }
  | { kind: "board"; vehicle: Model }
  | { kind: "leave" | "go"; place: Place };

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

/** What a party can get to and try, the nearest first; then its ways out, and the other places that have a name. */
export function leadsFor({ scale }: RuleSet, game: Game, party: readonly Model[]): Lead[] {
  const isNear = withinWalk(game, party);
  const rangeTo = (thing: Thing): number => Math.min(...party.map((model) => rangeToThing(game, scale, model, thing)));
  const things = thingsOf(game)
    .filter(({ id }) => isNear({ thing: id }))
    .sort((a, b) => rangeTo(a) - rangeTo(b));
  const exits = party.flatMap((model) => exitsOf(game, model)).filter(isNear);
  const zones = things
    .flatMap(({ kind, id }) => (kind === "zone" ? { thing: id } : []))
    .filter((zone) => !exits.some((exit) => samePlace(exit, zone)) && !party.every((each) => isAt(game, each, zone)));
  return [
    ...things.flatMap((thing) => leadsAt(game, party, thing)),
    ...vehiclesFor(game, party).map((vehicle): Lead => ({ kind: "board", vehicle })),
    ...exits
      .filter((exit) => exits.find((other) => samePlace(other, exit)) === exit)
      .map((place): Lead => ({ kind: "leave", place })),
    ...zones.map((place): Lead => ({ kind: "go", place })),
  ];
}
