import type { Cell } from "../../battlefield/cells.ts";
import { cellName } from "../../battlefield/cells.ts";
import { touching } from "../../battlefield/contact.ts";
import type { Battlefield } from "../../battlefield/field.ts";
import { reachable } from "../../battlefield/paths.ts";
import { isWayOutAtHand } from "../../play/goals/ways-out.ts";
import { highest } from "../../play/highest.ts";
import type { Leg } from "../../play/moving/legs.ts";
import { legTo } from "../../play/moving/legs.ts";
import { needsRoll } from "../../play/things/using.ts";
import type { Intent } from "../../state/intents.ts";
import { groundFor, sceneOf } from "../../state/pieces.ts";
import { towardsPlace } from "../../state/places.ts";
import type { Thing } from "../../state/things.ts";
import { flies } from "../powers/standard.ts";
import type { SuperGame, SuperModel } from "../state.ts";
import { ACTION_COST, isHeld } from "../state.ts";
import { costOfUse } from "../things.ts";
import type { Errand } from "./errands.ts";
import { errandOf, withGoals } from "./errands.ts";
import { attackFromHere, moveOnMap } from "./on-map.ts";
import type { Viewpoint } from "./viewpoint.ts";
import { dangerAt, figuresOf, gainAt, viewpointOf } from "./viewpoint.ts";

/** On the scale of an attack's worth: what each cell nearer counts for, what getting there does, and what danger does. */
const URGE = {
  finish: { pull: 0.2, arrival: 100, care: 0.3 },
  fetch: { pull: 0.06, arrival: 0.5, care: 1 },
  stay: { pull: 0.04, arrival: 0.6, care: 0.8 },
  shelter: { pull: 0.01, arrival: 0, care: 0.5 },
};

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

/** Where a model could go, and whether it would attack from there. Staying put is a way too. */
interface Way {
  to: Cell;
  length: number;
  attacks: boolean;
}

/** The way that does most for the errand and the fight together, once danger and free attacks are paid for. */
function bestWay(game: SuperGame, viewpoint: Viewpoint, { kind }: Errand, { walks, door }: Leg): Way | undefined {
  const { field, model, cell, rivals } = viewpoint;
  const { pull, arrival, care } = URGE[kind];
  const routes = isHeld(game, model)
    ? []
    : reachable(groundFor(game, field, model, flies(model.sheet)), cell, model.points);
  const guards = rivals.filter((rival) => touching(field, cell, rival.cell) && !isHeld(game, rival.model));
  const stride = sceneOf(game).turn.attacked ? -1 : model.points - ACTION_COST;
  const gainFrom = (to: Cell): number => Math.max(0, ...rivals.map((rival) => gainAt(field, rival, to)));
  const ways = [{ to: cell, length: 0 }, ...routes].flatMap(({ to, length }): Way[] => [
    { to, length, attacks: false },
    ...(length <= stride && gainFrom(to) > 0 ? [{ to, length, attacks: true }] : []),
  ]);
  return highest(ways, ({ to, length, attacks }) => {
    const left = walks.lengthFrom(to);
    // What an attack leaves over is spent on going on, unless it is made in contact.
    const inContact = rivals.some((rival) => touching(field, to, rival.cell));
    const short = attacks && !inContact ? Math.max(0, left - Math.floor(stride - length)) : left;
    // A door or a prize takes AP of its own, and a zone does not.
    const hasHands = (kind !== "fetch" && !door) || (!attacks && length <= model.points - ACTION_COST);
    const bonus = short === 0 && hasHands ? (door ? pull * ACTION_COST : arrival) : 0;
    const parting = guards.reduce(
      (sum, guard) => sum + (touching(field, to, guard.cell) ? 0 : guard.theirs.contact),
      0,
    );
    const risk = parting + care * dangerAt(viewpoint, to);
    return (attacks ? gainFrom(to) : 0) + bonus - pull * (short + length / 100) - risk;
  });
}

/** The next step of an errand; or nothing, if there is no way to do it. */
function runErrand(game: SuperGame, viewpoint: Viewpoint, errand: Errand): Intent | undefined {
  const { field, model, cell } = viewpoint;
  const { kind, place } = errand;
  const character = model.id;
  const leg = legTo(game, field, cell, place, flies(model.sheet));
  const left = leg.walks.lengthFrom(cell);
  if (left === Infinity) return undefined;
  const done: Intent = { kind: "done", character };
  if (left === 0 && leg.door) return getThrough(game, model, leg.door) ?? done;
  if (kind === "finish" && isWayOutAtHand(game, model, place) && !isHeld(game, model))
    return { kind: "move", character, to: towardsPlace(game, place) };
  if (left === 0 && kind === "fetch" && "thing" in place)
    return model.points >= ACTION_COST ? { kind: "handle", character, thing: place.thing } : done;
  const way = bestWay(game, viewpoint, errand, leg);
  if (way && way.length > 0) return { kind: "move", character, to: `cell ${cellName(way.to)}` };
  return (way?.attacks && attackFromHere(game, viewpoint)) || done;
}

/** Whoever has an errand goes first, a carrier before the rest. The others fight, and whoever is hunted moves last. */
export function moveForGoals(game: SuperGame, field: Battlefield, up: readonly SuperModel[]): Intent {
  const figures = figuresOf(game);
  const regard = (viewpoint: Viewpoint): Viewpoint => withGoals(game, viewpoint);
  const busy = figures
    .filter(({ model }) => up.includes(model))
    .flatMap((figure) => {
      const errand = errandOf(game, figures, figure);
      return errand ? { figure, errand } : [];
    });
  const free = up.filter((model) => !busy.some(({ figure }) => figure.model === model));
  const eager =
    busy.find(({ errand }) => errand.kind === "finish") ?? busy.find(({ errand }) => errand.kind !== "shelter");
  const next = eager ?? (free.length === 0 ? busy[0] : undefined);
  const step = next && runErrand(game, regard(viewpointOf(game, field, figures, next.figure)), next.errand);
  return step ?? moveOnMap(game, field, next ? [next.figure.model] : free, regard);
}
