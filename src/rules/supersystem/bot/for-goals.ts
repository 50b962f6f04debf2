import type { Cell } from "../../battlefield/cells.ts";
import { touching } from "../../battlefield/contact.ts";
import type { Battlefield } from "../../battlefield/field.ts";
import { reachable } from "../../battlefield/paths.ts";
import { highest } from "../../play/highest.ts";
import type { Leg } from "../../play/moving/legs.ts";
import { legTo } from "../../play/moving/legs.ts";
import { allTheWay } from "../../state/destinations.ts";
import type { Intent } from "../../state/intents.ts";
import { groundFor, sceneOf } from "../../state/pieces.ts";
import type { Lent } from "../../state/rule-set.ts";
import type { Errand } from "../../tactics/errands.ts";
import { errandOf, isHunted, regardFor } from "../../tactics/errands.ts";
import { scoutFor } from "../../tactics/outlook.ts";
import { flies } from "../powers/standard.ts";
import type { SuperGame, SuperRules } from "../state.ts";
import { ACTION_COST, isHeld } from "../state.ts";
import { attackFromHere, moveOnMap } from "./on-map.ts";
import type { Rival, Viewpoint } from "./viewpoint.ts";
import { dangerAt, figuresOf, gainAt, viewpointOf } from "./viewpoint.ts";

/** On the scale of an attack's worth: what each cell nearer counts for, what getting there does, and what danger does. */
const URGE = {
  finish: { pull: 0.2, arrival: 100, care: 0.3 },
  fetch: { pull: 0.06, arrival: 0.5, care: 1 },
  stay: { pull: 0.04, arrival: 0.6, care: 0.8 },
  shelter: { pull: 0.01, arrival: 0, care: 0.5 },
};

/** What danger counts for to one of our own that a goal wants alive. */
const CARE_OF_THE_HUNTED = 6;

/** The battle as the goals make it look: some foes are worth more than their blows, and some of our own lives. */
function withGoals(rules: SuperRules, game: SuperGame, viewpoint: Viewpoint): Viewpoint {
  const { model, rivals } = viewpoint;
  const regard = regardFor(
    rules,
    game,
    model,
    rivals.map((rival) => rival.model),
  );
  const care = isHunted(game, model) ? CARE_OF_THE_HUNTED : 1;
  const weighed = (rival: Rival): Rival => {
    const weight = regard(rival.model);
    const { contact, short, long } = rival.ours;
    return {
      ...rival,
      ours: { contact: contact * weight, short: short * weight, long: long * weight },
      attention: rival.attention * care,
    };
  };
  return { ...viewpoint, rivals: rivals.map(weighed) };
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
function runErrand(rules: SuperRules, game: SuperGame, viewpoint: Viewpoint, errand: Errand): Intent | undefined {
  const { field, model, cell } = viewpoint;
  const { kind, place = cell } = errand;
  const character = model.id;
  const leg = legTo(game, field, cell, place, flies(model.sheet));
  const left = leg.walks.lengthFrom(cell);
  if (left === Infinity) return undefined;
  const done: Intent = { kind: "done", character };
  // At a door, a prize or the way out there is no place to search for.
  if (left === 0 && (leg.door || kind === "fetch" || kind === "finish")) {
    const scout = { ...scoutFor(game), doorTo: () => leg.door };
    const [step] = rules.options(game, model, { kinds: ["errand"], scout, crew: [character] });
    if (step || kind !== "finish" || leg.door) return step?.intent ?? done;
  }
  const way = bestWay(game, viewpoint, errand, leg);
  if (way && way.length > 0) return { kind: "move", character, to: allTheWay(way.to) };
  return (way?.attacks && attackFromHere(rules, game, viewpoint)) || done;
}

/** Whoever has an errand goes first, a carrier before the rest. The others fight, and whoever is hunted moves last. */
export function moveForGoals(
  rules: SuperRules,
  game: SuperGame,
  field: Battlefield,
  { up, crew }: Lent<SuperGame>,
): Intent {
  const figures = figuresOf(game);
  const regard = (viewpoint: Viewpoint): Viewpoint => withGoals(rules, game, viewpoint);
  const busy = figures
    .filter(({ model }) => up.includes(model))
    .flatMap((figure) => {
      const errand = errandOf(rules, game, figure.model, crew);
      return errand ? { figure, errand } : [];
    });
  const free = up.filter((model) => !busy.some(({ figure }) => figure.model === model));
  const eager =
    busy.find(({ errand }) => errand.kind === "finish") ?? busy.find(({ errand }) => errand.kind !== "shelter");
  const next = eager ?? (free.length === 0 ? busy[0] : undefined);
  const step = next && runErrand(rules, game, regard(viewpointOf(game, field, figures, next.figure)), next.errand);
  return step ?? moveOnMap(rules, game, field, next ? [next.figure.model] : free, regard);
}
