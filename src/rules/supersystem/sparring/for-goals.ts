import type { Cell } from "../../battlefield/cells.ts";
import { cellName } from "../../battlefield/cells.ts";
import type { Battlefield } from "../../battlefield/field.ts";
import { withTerrain } from "../../battlefield/field.ts";
import { Obstacles } from "../../battlefield/obstacles.ts";
import { reachable } from "../../battlefield/paths.ts";
import type { Route } from "../../battlefield/search.ts";
import { Walks } from "../../battlefield/walks.ts";
import { highest } from "../../play/highest.ts";
import { covers } from "../../play/things.ts";
import { needsRoll } from "../../play/using.ts";
import type { Intent } from "../../state/intents.ts";
import { foesTouching, groundFor, sceneOf } from "../../state/pieces.ts";
import { cellsAt, thingsOf } from "../../state/places.ts";
import type { Place, Thing } from "../../state/things.ts";
import { flies } from "../powers.ts";
import type { SuperGame, SuperModel } from "../state.ts";
import { ACTION_COST, isHeld } from "../state.ts";
import { costOfUse } from "../things.ts";
import type { Errand } from "./errands.ts";
import { errandOf, quarriesOf, withGoals } from "./errands.ts";
import { attackFromHere, moveOnMap } from "./on-map.ts";
import type { Viewpoint } from "./viewpoint.ts";
import { figuresOf, gainAt, viewpointOf } from "./viewpoint.ts";

/** A way round is taken, rather than a door opened, if it is no more than so many cells longer. */
const DETOUR = 5;

/** The next stretch of an errand: to its place, or to the first shut door on the way. */
interface Leg {
  walks: Walks;
  door?: Thing;
}

function legTo(game: SuperGame, { field, cell }: Viewpoint, place: Place): Leg {
  const walksOn = (ground: Battlefield, to: Place): Walks => new Walks(new Obstacles(ground, []), cellsAt(game, to));
  const walks = walksOn(field, place);
  const shut = thingsOf(game).filter(({ kind, open }) => kind === "door" && !open);
  if (shut.length === 0) return { walks };
  const through = walksOn(
    withTerrain(
      field,
      shut.flatMap((door) => door.cells),
      "open",
    ),
    place,
  );
  if (walks.lengthFrom(cell) <= through.lengthFrom(cell) + DETOUR) return { walks };
  for (let at = cell; through.lengthFrom(at) > 0; at = through.after(at, 1)) {
    const door = shut.find((each) => covers(each, [at]));
    if (door) return { walks: walksOn(field, { thing: door.id }), door };
  }
  return { walks };
}

/** Force comes before a roll for the lock, which may have to wait for a GM. */
function getThrough(game: SuperGame, model: SuperModel, door: Thing): Intent | undefined {
  const character = model.id;
  const handling = { thing: door, how: "open", to: null } as const;
  if (model.points < costOfUse(game, model, handling)) return undefined;
  if (!needsRoll(game, model, handling) || !door.body || sceneOf(game).turn.attacked)
    return { kind: "handle", character, thing: door.id };
  const { close, ranged } = model.sheet;
  return { kind: "attack", character, target: door.id, with: ranged && ranged.dice > close.dice ? "ranged" : "close" };
}

/** The move that ends nearest to the end of a leg. Of those that get there, one with an attack to follow is best. */
function advance(game: SuperGame, viewpoint: Viewpoint, { walks }: Leg, fights: boolean): Route | undefined {
  const { field, model, cell, rivals } = viewpoint;
  if (isHeld(game, model)) return undefined;
  const merit = (to: Cell, length: number): number => {
    const left = walks.lengthFrom(to);
    const strikes = fights && left === 0 && length <= model.points - ACTION_COST;
    const gain = strikes ? Math.max(0, ...rivals.map((rival) => gainAt(field, rival, to))) : 0;
    return gain - left - length / 1000;
  };
  const routes = reachable(groundFor(game, field, model, flies(model.sheet)), cell, model.points);
  const best = highest(routes, ({ to, length }) => merit(to, length));
  return best && merit(best.to, best.length) > merit(cell, 0) ? best : undefined;
}

/** The next step of an errand; or nothing, if the model had better fight. */
function runErrand(game: SuperGame, viewpoint: Viewpoint, { kind, place }: Errand): Intent | undefined {
  const { model, cell, side } = viewpoint;
  const { attacked, spent } = sceneOf(game).turn;
  const character = model.id;
  const done: Intent = { kind: "done", character };
  const leg = legTo(game, viewpoint, place);
  const left = leg.walks.lengthFrom(cell);
  if (left === Infinity) return undefined;
  const attack = attacked ? undefined : attackFromHere(game, viewpoint);
  const engaged = foesTouching(game, model).length > 0;

  if (left === 0 && leg.door) return getThrough(game, model, leg.door) ?? done;
  if (left === 0 && kind === "fetch" && "thing" in place)
    return model.points >= ACTION_COST ? { kind: "handle", character, thing: place.thing } : done;
  if (left === 0 && (engaged || attacked || kind === "finish")) return attack ?? done;

  const route = advance(game, viewpoint, leg, kind === "stay" && !attacked);
  if (!route) return attack ?? (left === 0 || spent ? done : undefined);
  const move: Intent = { kind: "move", character, to: `cell ${cellName(route.to)}` };
  const arrives = leg.walks.lengthFrom(route.to) === 0;
  if (arrives && !leg.door && kind !== "fetch") return move;
  // Only a model on its way to the finish turns its back on a foe.
  if (engaged && kind !== "finish") return attack ?? done;
  const atQuarry = attack?.kind === "attack" && quarriesOf(game, side).includes(Number(attack.target));
  const turnsWith = (points: number): number => Math.ceil(Math.max(0, left - points) / model.sheet.ap);
  const hasTime = kind !== "fetch" && !leg.door && turnsWith(model.points - ACTION_COST) === turnsWith(model.points);
  return attack && (atQuarry || hasTime) ? attack : move;
}

/** Whoever has an errand goes first, a carrier before the rest. The others fight, with an eye to the goals. */
export function moveForGoals(game: SuperGame, field: Battlefield, up: readonly SuperModel[]): Intent {
  const figures = figuresOf(game);
  const regard = (viewpoint: Viewpoint): Viewpoint => withGoals(game, viewpoint);
  const busy = figures
    .filter(({ model }) => up.includes(model))
    .flatMap((figure) => {
      const errand = errandOf(game, figures, figure);
      return errand ? { figure, errand } : [];
    });
  const next = busy.find(({ errand }) => errand.kind === "finish") ?? busy[0];
  const step = next && runErrand(game, regard(viewpointOf(game, field, figures, next.figure)), next.errand);
  return step ?? moveOnMap(game, field, next ? [next.figure.model] : up, regard);
}
