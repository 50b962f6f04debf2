import { type Cell, cellName, distance, readCell } from "../../battlefield/cells.ts";
import { deployment, edgeOf, inDeploymentZone } from "../../battlefield/deployment.ts";
import type { Scale } from "../../battlefield/distances.ts";
import { distanceText, readRange } from "../../battlefield/distances.ts";
import { type Battlefield, onField, readArea, terrainAt, withTerrain } from "../../battlefield/field.ts";
import { inSight } from "../../battlefield/sight.ts";
import type { Game, Model } from "../../state/game.ts";
import type { IntentOf, Spot } from "../../state/intents.ts";
import { findModel, idsOf, ownerOf } from "../../state/lookup.ts";
import {
  cellOf,
  cellsOf,
  fighters,
  foesOf,
  forgetRanges,
  inPlay,
  isBystander,
  pieceOf,
  requireInPlay,
  sceneOf,
  sideOf,
} from "../../state/pieces.ts";
import { cellsAt, placeMeant, placeName, readPlace } from "../../state/places.ts";
import { partyOf } from "../../state/riders.ts";
import type { Step } from "../../state/rule-set.ts";
import { actFor, inSecret, note } from "../../state/step.ts";
import { named, namesOf } from "../../text/names.ts";
import { listed, referToGm, refuse } from "../../text/refusal.ts";
import { exitOf } from "../goals/goals.ts";
import { areaName, covers, fieldInView, noteDisplaced } from "../things/things.ts";
import { putAboard } from "./aboard.ts";
import { COVER_IS_OFF, coverCounts } from "./cover.ts";
import { requireFreeCell } from "./move-on-map.ts";

function fieldOf(game: Game): Battlefield {
  return game.field ?? referToGm("This game has no map.", "The GM can lay one with /gm map.");
}

function put(game: Game, model: Model, cell: Cell | null): void {
  const piece = pieceOf(game, model);
  if (piece) piece.cell = cell;
  noteDisplaced(game, model);
}

/** The free cell nearest to `around`, by preference on its side of any wall. */
function freeCellNear(game: Game, field: Battlefield, around: Cell, moving: Model): Cell {
  const indexOf = ({ x, y }: Cell): number => y * field.width + x;
  const taken = new Set(
    cellsOf(
      game,
      inPlay(game).filter((model) => model !== moving),
    ).map(indexOf),
  );
  if (onField(field, around) && terrainAt(field, around) !== "wall" && !taken.has(indexOf(around))) return around;
  let nearest: Cell | undefined;
  let least = Infinity;
  for (let y = 0; y < field.height; y++) {
    for (let x = 0; x < field.width; x++) {
      const cell = { x, y };
      const straight = distance(around, cell);
      if (straight >= least || terrainAt(field, cell) === "wall" || taken.has(indexOf(cell))) continue;
      const way = straight < 8 && inSight(field, around, cell) ? straight : straight + 8;
      if (way < least) [nearest, least] = [cell, way];
    }
  }
  return (
    nearest ??
    referToGm("The battlefield has no room left.", "Clear some with /gm terrain, or take a model out of the scene.")
  );
}

/** Gives a cell on its own edge to every model in play that lacks one. Bystanders stand in the middle. */
export function deployNewcomers(game: Game): void {
  const { field, scene } = game;
  if (!field || !scene) return;
  const newcomers = inPlay(game).filter((model) => !cellOf(game, model));
  if (newcomers.length === 0) return;
  const deploy = deployment(field, cellsOf(game, inPlay(game)));
  for (const side of scene.sides.keys()) {
    const waiting = newcomers.filter((model) => sideOf(game, model) === side);
    if (waiting.length === 0) continue;
    const cells = deploy(side, waiting.length);
    for (const [index, model] of waiting.entries()) put(game, model, cells[index] ?? null);
  }
  const middle = { x: Math.floor(field.width / 2), y: Math.floor(field.height / 2) };
  for (const model of newcomers)
    if (isBystander(game, model)) put(game, model, freeCellNear(game, field, middle, model));
}

/** A model that is brought back stands where it fell, or as near as there is room. */
export function standUp(game: Game, model: Model): void {
  const fell = cellOf(game, model);
  if (game.field && fell) put(game, model, freeCellNear(game, game.field, fell, model));
  else deployNewcomers(game);
}

/** A place, a block of cells, or several cells. */
export function readStartingCells(game: Game, field: Battlefield, typed: string): Cell[] {
  const things = game.scene?.things ?? [];
  if (!placeMeant(game, typed, things)) return readArea(field, typed);
  const place = readPlace(game, typed, things);
  const cells = "x" in place ? [place] : cellsAt(game, place);
  return cells.length > 0 ? cells : refuse(`${placeName(game, place)} is all wall. Choose another place.`);
}

/** Evenly over the cells, or round them where they are taken or too few. */
export function spreadOver(game: Game, field: Battlefield, models: readonly Model[], cells: readonly Cell[]): void {
  for (const model of models) put(game, model, null);
  for (const [index, model] of models.entries()) {
    const wanted =
      cells[cells.length > models.length ? Math.floor((index * cells.length) / models.length) : index % cells.length];
    put(game, model, freeCellNear(game, field, wanted ?? refuse("Name a cell, such as M12."), model));
  }
}

export function deployModel(step: Step, { who, at }: IntentOf<"deploy">): void {
  const { game } = step;
  if (sceneOf(game).begun)
    referToGm("Play has begun, so deployment is over.", "Use /move, or ask the GM for /gm place.");
  const field = fieldOf(game);
  const model = actFor(step, findModel(game, who));
  requireInPlay(game, model);
  if (isBystander(game, model))
    referToGm(`${model.name} is a bystander, and has no edge.`, "The GM can use /gm place.");
  const place = readPlace(game, at);
  const cell = "x" in place ? place : refuse("Deploy to a cell, such as M12; /map shows their names.");
  requireFreeCell(game, field, cell, model);
  const side = sideOf(game, model);
  if (!inDeploymentZone(field, side, cell)) {
    refuse(
      `${model.name} deploys within 6 cells of the ${edgeOf(side)} edge, and ${cellName(cell)} is farther. Choose a nearer cell.`,
    );
  }
  put(game, model, cell);
  note(step, "map", `${model.name} deploys at ${cellName(cell)}.`);
}

/** They are now this far from every foe, and at no known range from the friends whom they leave behind. */
export function placeAtRange(game: Game, models: readonly Model[], range: number): void {
  const scene = sceneOf(game);
  const placed = new Set(idsOf(models));
  const sides = new Map(scene.pieces.map(({ model, side }) => [model, side]));
  forgetRanges(scene, (a, b) => (placed.has(a) ? !placed.has(b) || sides.get(a) !== sides.get(b) : placed.has(b)));
  const done = new Set<number>();
  for (const model of models) {
    // A bystander has no foes, so its range is from the players.
    const others = isBystander(game, model)
      ? fighters(game).filter((other) => typeof ownerOf(game, other) === "number")
      : foesOf(game, model);
    for (const { id } of others) if (!done.has(id)) scene.ranges.push({ between: [model.id, id], range });
    done.add(model.id);
  }
}

export function rangeMeant(scale: Scale, at: Spot): number {
  return typeof at === "number" ? at : readRange(scale, typeof at === "string" ? at : cellName(at));
}

/** The model that others are to be put aboard, if `at` names one. */
export function vehicleAt(game: Game, at: Spot): Model | undefined {
  return typeof at === "string" && !(game.field && readCell(at)) ? named(game.models, at) : undefined;
}

/**
 * One model goes to a cell, and several round it or to a cell each. With no map, `at` is their range from their foes.
 * Riders go with their vehicle, and one that is placed without it gets off.
 */
export function placeModels(step: Step, given: readonly Model[], at: Spot, orNear = false): void {
  const { game, rules } = step;
  const { field } = game;
  for (const model of given) requireInPlay(game, model);
  const vehicle = vehicleAt(game, at);
  if (vehicle) {
    const riders = given.length > 1 ? given.filter((model) => model !== vehicle) : given;
    for (const model of riders) putAboard(game, model, vehicle);
    note(step, "map", `Aboard ${vehicle.name}: ${listed(namesOf(riders))}.`);
    return;
  }
  const models = given.filter((model) => !idsOf(given).includes(pieceOf(game, model)?.rides ?? 0));
  for (const model of models) delete pieceOf(game, model)?.rides;
  if (!field) {
    const range = rangeMeant(rules.scale, at);
    placeAtRange(
      game,
      models.flatMap((model) => partyOf(game, model)),
      range,
    );
    const from = models.every((model) => isBystander(game, model)) ? "the players" : "the other side";
    note(step, "map", `${listed(namesOf(models))}: ${distanceText(rules.scale, range)} from ${from}.`);
    return;
  }
  const cells = typeof at === "object" ? [at] : readStartingCells(game, field, String(at));
  const [[only, another], [first]] = [models, cells];
  // One model that is sent to a thing or an edge takes any free cell there.
  const exact = typeof at !== "string" || readCell(at) || !placeMeant(game, at, sceneOf(game).things);
  if (only && !another && first && exact && !orNear) requireFreeCell(game, field, first, only);
  spreadOver(game, field, models, cells);
  note(
    step,
    "map",
    `Placed: ${listed(models.map((model) => `${model.name} at ${cellsOf(game, [model]).map(cellName)}`))}.`,
  );
}

export function setTerrain(step: Step, { terrain, area }: IntentOf<"terrain">): void {
  const { game } = step;
  const field = fieldOf(game);
  const cells = readArea(field, area);
  const buried = game.scene?.things.find(
    (thing) => (thing.kind === "door" || (terrain === "wall" && thing.kind !== "zone")) && covers(thing, cells),
  );
  if (buried) referToGm(`${buried.name} is at ${areaName(buried)}.`, "Move it with /gm object, or leave that out.");
  game.field = withTerrain(field, cells, terrain);
  for (const model of inPlay(game)) {
    const cell = cellOf(game, model);
    if (cell && terrainAt(game.field, cell) === "wall") {
      referToGm(`${model.name} stands in ${cellName(cell)}.`, "Move them with /gm place, or leave that cell out.");
    }
  }
  const [first, last] = [cells[0], cells.at(-1)].map((cell) => (cell ? cellName(cell) : ""));
  note(
    step,
    "map",
    cells.length === 1
      ? `${first} is now ${terrain}.`
      : `${cells.length} cells, from ${first} to ${last}, are now ${terrain}.`,
  );
  if (terrain === "cover" && !coverCounts(game)) note(step, "map", COVER_IS_OFF);
}

/** A picture changes no rule, so it may be laid at any time. That of a scene which is being set is as secret as the rest. */
export function setBackdrop(step: Step, { picture }: IntentOf<"backdrop">): void {
  const { game } = step;
  const field =
    game.field ?? refuse("A picture lies under a grid, and there is none. Give map a size too, such as 24x24.");
  if (game.draft && game.draft.shown === undefined) game.draft.shown = fieldInView(game);
  game.field = { ...field, picture };
  note(
    game.draft ? inSecret(step) : step,
    "map",
    "The battlefield has a new picture. /gm terrain paints walls over it.",
  );
}

export function setField(step: Step, { field, tabletop }: IntentOf<"field">): void {
  const { game } = step;
  // An adventure that lays no map leaves a real table as it is.
  const real = tabletop ?? (!field && game.tabletop);
  if (game.scene && !game.draft && Boolean(real) !== Boolean(game.tabletop))
    referToGm("A battle cannot move on to a real table, or off one.", "/scene end it first.");
  if (real) game.tabletop = true;
  else delete game.tabletop;
  if (game.scene?.begun)
    referToGm("The battlefield cannot be swapped once play has begun.", "/scene end first, or use /gm terrain.");
  if (game.scene?.things.length)
    referToGm("Things are set out on this battlefield.", "Take them away first, with /gm object name:all remove:True.");
  game.field = field;
  for (const each of game.hidden) Object.assign(each, { cell: null, range: null });
  if (game.draft) Object.assign(game.draft, { entrance: null, ranges: [] });
  if (game.scene) {
    const { scene } = game;
    for (const piece of scene.pieces) piece.cell = null;
    forgetRanges(scene, () => true);
    if (scene.goals.some(exitOf))
      note(step, "gm", "The ways out go with the old battlefield. /gm goal sets them afresh.");
    scene.goals = scene.goals.filter((goal) => !exitOf(goal));
    if (game.draft) scene.pieces = [];
    deployNewcomers(game);
  }
  note(
    step,
    "map",
    field
      ? `The battlefield is ${field.name}, ${field.width} by ${field.height}.`
      : real
        ? "The game is at a real table: the bot keeps count, and you see to turns and distances."
        : "There is no map: players state distances.",
  );
}
