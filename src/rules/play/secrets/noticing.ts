import type { Cell } from "../../battlefield/cells.ts";
import { sameCell } from "../../battlefield/cells.ts";
import { touching } from "../../battlefield/contact.ts";
import { farthestAlong, type Route } from "../../battlefield/paths.ts";
import { inSight } from "../../battlefield/sight.ts";
import { deedsOf } from "../../state/deeds.ts";
import type { GameEvent } from "../../state/events.ts";
import type { Game, Hidden, Model } from "../../state/game.ts";
import { ownerOf } from "../../state/lookup.ts";
import { cellOf, fighters, groundFor, isBystander, pieceOf, sceneOf, sideOf } from "../../state/pieces.ts";
import type { Step } from "../../state/rule-set.ts";
import { inSecret, noteForGm } from "../../state/step.ts";
import type { Thing } from "../../state/things.ts";
import { fold } from "../../text/names.ts";
import { listed } from "../../text/refusal.ts";
import { sideFor } from "../roster/sides.ts";
import { ownerHere, sideName } from "../roster/teams.ts";
import { bringToLight } from "../things/things.ts";
import { hasRoomFor, revealModels } from "./hiding.ts";

/** Something hidden, as one model might come upon it. */
interface Secret {
  /** None with no map, where everything is in sight. */
  cells: readonly Cell[];
  holder: { tried?: number[] | undefined };
  thing?: Thing;
  hidden?: Hidden;
}

/** An event is to reveal it; or it is a trap that an event springs, and none says what comes of noticing it. */
function isKeptForEvent({ events = [] }: Game, name: string): boolean {
  const awaits = (kind: string): boolean =>
    events.some(({ when }) => when.kind === kind && fold(when.name ?? "") === fold(name));
  const revealed = events.flatMap(deedsOf).some((deed) => deed.kind === "reveal" && fold(deed.who) === fold(name));
  return revealed || (awaits("entered") && !awaits("noticed"));
}

/** Hidden foes and bystanders; and for the players, things, except those that are carried or that a ruling or an event is to uncover. */
function secretsFrom(step: Step, model: Model): Secret[] {
  const { game } = step;
  const { things, sides } = sceneOf(game);
  const own = fold(sides[sideOf(game, model)] ?? "");
  const teams = new Map(game.hidden.map(({ team }) => [team.id, team]));
  const allies = [...teams.values()].filter(
    (team) => (team.owner === "gm" && ownerOf(game, model) === "gm") || fold(sideName(step, team)) === own,
  );
  const isKnown = (hidden: Hidden): boolean =>
    hidden.model.side
      ? ownerOf(game, model) === "gm" || fold(sideFor(step, hidden.model) ?? "") === own
      : allies.some(({ id }) => id === hidden.team.id);
  const foes = game.hidden.filter(
    (each) => each.present && each.model.vitality > 0 && (each.cell || !game.field) && !isKnown(each),
  );
  const everyone = [...game.models, ...game.hidden.map((each) => each.model)];
  const lying = things.filter(
    ({ id, name, hidden, carrier }) =>
      hidden &&
      carrier === null &&
      ownerOf(game, model) !== ownerHere(game, "gm") &&
      !isKeptForEvent(game, name) &&
      !things.some(({ ruling }) => ruling?.uncovers === id) &&
      !everyone.some(({ ruling }) => ruling?.uncovers === name),
  );
  return [
    ...foes.map((hidden) => ({ cells: hidden.cell ? [hidden.cell] : [], holder: hidden, hidden })),
    ...lying.map((thing) => ({ cells: thing.cells, holder: thing, thing })),
  ];
}

/** One roll serves for all that have newly come into sight. Nobody can stand beside a hidden model and miss it. */
function lookAround(step: Step, model: Model): Secret[] {
  const { game, rules } = step;
  const [{ field }, from] = [game, cellOf(game, model)];
  const secrets = secretsFrom(step, model);
  const touches = (cell: Cell): boolean =>
    Boolean(field && from && (sameCell(from, cell) || touching(field, from, cell)));
  const met = secrets.filter(({ hidden, cells }) => hidden && cells.some(touches));
  const sighted = secrets.filter(
    (secret) =>
      !met.includes(secret) &&
      !secret.holder.tried?.includes(model.id) &&
      (!field || !from || secret.cells.some((cell) => inSight(field, from, cell))),
  );
  if (sighted.length === 0) return met;
  for (const { holder } of sighted) holder.tried = [...(holder.tried ?? []), model.id];
  const names = sighted.flatMap(({ thing, hidden }) => (thing ?? hidden?.model)?.name ?? []);
  noteForGm(step, "gm", `${model.name} comes into sight of ${listed(names)}.`);
  return rules.notices(inSecret(step), model) ? [...met, ...sighted] : met;
}

/** Says whether there was anything, and room for it. */
export function bringOut(step: Step, model: Model, found: readonly Secret[]): boolean {
  const things = found.flatMap(({ thing }) => thing ?? []);
  const hidden = found.flatMap((secret) => secret.hidden ?? []);
  const models = hasRoomFor(step.game, hidden) ? hidden : [];
  if (things.length + models.length === 0) return false;
  step.events.push({ kind: "noticed", name: model.name });
  for (const thing of things) bringToLight(step, thing);
  if (models.length > 0) revealModels(step, models);
  return true;
}

function hasSecrets({ scene, hidden }: Game): boolean {
  return scene !== null && (hidden.length > 0 || scene.things.some((thing) => thing.hidden));
}

/** A long walk in free play is so many moves, and the model looks about after each. It halts where it finds something. */
export function lookOnTheWay(step: Step, model: Model, way: Route): { route: Route; found: Secret[] } | undefined {
  const { game, rules } = step;
  const piece = pieceOf(game, model);
  if (!game.field || !piece || !hasSecrets(game) || isBystander(game, model)) return undefined;
  const ground = groundFor(game, game.field, model, rules.footing(game, model).flies);
  const stride = Math.max(1, rules.strideOf(model) / rules.scale.perCell);
  for (let gone = stride; gone < way.length; gone += stride) {
    const route = farthestAlong(ground, way, gone);
    if (!route) continue;
    piece.cell = route.to;
    const found = lookAround(step, model);
    if (found.length > 0) return { route, found };
  }
  return undefined;
}

/** Our ruling: a model that has moved looks about it. Says whether anything was found. */
export function noticeHidden(step: Step, events: readonly GameEvent[]): boolean {
  const { game } = step;
  if (!hasSecrets(game)) return false;
  const moved = new Set(
    events.flatMap((event) => (event.kind === "moved" ? [event.name, ...(event.carries ?? [])] : [])),
  );
  const lookers = fighters(game).filter(({ name }) => moved.has(name));
  return lookers.map((model) => bringOut(step, model, lookAround(step, model))).includes(true);
}
