import { cellsAlong, farthestAlong, type Route } from "../../battlefield/paths.ts";
import type { Game, Model } from "../../state/game.ts";
import { partyHas } from "../../state/party.ts";
import { groundFor, pieceOf } from "../../state/pieces.ts";
import { isAt } from "../../state/places.ts";
import type { Step } from "../../state/rule-set.ts";
import type { SceneEvent } from "../../state/scene-events.ts";
import type { Thing } from "../../state/things.ts";
import { fold, named } from "../../text/names.ts";
import { covers } from "../things/things.ts";
import { holdingTurn } from "../waiting.ts";
import { goesBy, isHero, setOff, waiting } from "./setting-off.ts";

/** As a trigger's name: any player's model. */
export const A_HERO = "a hero";

/** The zones, hidden or not, that this model would set something off by entering. */
function zonesAwaiting(game: Game, model: Model): Thing[] {
  if (!game.events || !isHero(game, model)) return [];
  const things = game.scene?.things ?? [];
  return waiting(game).flatMap(({ when }) => (when.kind === "entered" && named(things, when.name ?? "")) || []);
}

/** A walk with no turns ends in the first such zone that it comes to. */
export function untilEntering({ game, rules }: Step, model: Model, way: Route): Route {
  const zones = zonesAwaiting(game, model);
  if (!game.field || zones.length === 0) return way;
  const ground = groundFor(game, game.field, model, rules.footing(game, model).flies);
  if (!zones.some((zone) => covers(zone, cellsAlong(way.corners)))) return way;
  for (let gone = 1; gone < way.length; gone += 0.5) {
    const route = farthestAlong(ground, way, gone);
    if (route && zones.some((zone) => covers(zone, [route.to]))) return route;
  }
  return way;
}

/** To pass through a zone is to enter it. */
export function noteEntered(game: Game, model: Model, route: Route | null): void {
  for (const zone of zonesAwaiting(game, model))
    if (route ? covers(zone, cellsAlong(route.corners)) : isAt(game, model, { thing: zone.id }))
      setOff(game, model, "entered", zone);
}

function hasCome(game: Game, { when: { kind, name = "", round = 1 }, by }: SceneEvent): boolean {
  const { scene } = game;
  if (kind === "begins") return true;
  if (kind === "has") return partyHas(game, name);
  if (!scene) return false;
  if (kind === "round") return !scene.free && scene.round >= round;
  if (kind !== "falls" && kind !== "hurt" && kind !== "noticed") return by !== undefined;
  const anyHero = fold(name) === A_HERO;
  const models = game.models.filter(
    (model) => pieceOf(game, model) && (anyHero ? isHero(game, model) : !isHero(game, model) && goesBy(model, name)),
  );
  if (kind === "noticed") return models.length > 0 || named(scene.things, name)?.hidden === false;
  if (kind === "hurt") return models.some((model) => pieceOf(game, model)?.lowest !== null);
  // A crowd falls with the last of it.
  const out = models.filter(({ vitality }) => vitality === 0);
  const lurks = game.hidden.some(({ model, present }) => present && goesBy(model, name));
  return out.length > 0 && (anyHero || (out.length === models.length && !lurks));
}

/** The next event to fire. None does in the middle of an action, and nothing is judged until it has. */
export function dueEvent(game: Game): SceneEvent | undefined {
  return game.events && !holdingTurn(game) ? waiting(game).find((event) => hasCome(game, event)) : undefined;
}
