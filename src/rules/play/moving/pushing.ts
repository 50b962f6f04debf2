import type { Cell } from "../../battlefield/cells.ts";
import { distance, sameCell, steps } from "../../battlefield/cells.ts";
import type { Battlefield } from "../../battlefield/field.ts";
import { onField, terrainAt } from "../../battlefield/field.ts";
import { inSight } from "../../battlefield/sight.ts";
import type { Game, Model } from "../../state/game.ts";
import { cellOf, cellsOf, inPlay, isInPlay, statedFrom } from "../../state/pieces.ts";
import type { Step } from "../../state/rule-set.ts";
import { note } from "../../state/step.ts";
import { noteDisplaced } from "../things/things.ts";
import type { MovePlan } from "./move-plan.ts";
import { makeMove } from "./movement.ts";

/** The cells straight on from `at`, away from `from`, until a wall, a model or the edge is in the way. */
function pathOfPush(game: Game, field: Battlefield, from: Cell, at: Cell, cells: number): Cell[] {
  const longest = steps(from, at);
  const taken = cellsOf(game, inPlay(game));
  const path: Cell[] = [];
  for (let n = 1; longest > 0; n++) {
    const along = (axis: keyof Cell): number =>
      at[axis] + Math.sign(at[axis] - from[axis]) * Math.round((n * Math.abs(at[axis] - from[axis])) / longest);
    const next = { x: along("x"), y: along("y") };
    const open = onField(field, next) && terrainAt(field, next) !== "wall" && inSight(field, path.at(-1) ?? at, next);
    if (Math.round(distance(at, next)) > cells || !open || taken.some((cell) => sameCell(cell, next))) break;
    path.push(next);
  }
  return path;
}

/** Drives a model straight away from another. It is no move of its own, so it costs nothing and provokes nobody. */
export function push(step: Step, pusher: Model, model: Model, length: number): void {
  const { game, rules } = step;
  const { field, scene } = game;
  if (!scene || !isInPlay(game, model)) return;
  const [from, at] = [cellOf(game, pusher), cellOf(game, model)];
  const shove = { kind: "away", pushed: true, towards: null, reaches: [], leaves: [] } satisfies Partial<MovePlan>;
  if (!field || !from || !at) {
    const before = statedFrom(game, model);
    const range = before.get(pusher.id);
    const after = new Map(range === undefined ? [] : [[pusher.id, range + length]]);
    makeMove(step, model, { ...shove, length, route: null, ranges: { before, after } }, null);
    noteDisplaced(game, model);
    return;
  }
  const to = pathOfPush(game, field, from, at, length / rules.scale.perCell).at(-1);
  if (!to) {
    note(step, "map", `${model.name} has no room to be pushed back.`);
    return;
  }
  const route = { to, corners: [at, to], length: distance(at, to) };
  makeMove(step, model, { ...shove, length: route.length * rules.scale.perCell, route }, null);
  noteDisplaced(game, model);
}
