import type { SeenTable } from "../../records/table.ts";
import type { Cell } from "../../rules/battlefield/cells.ts";
import { cellName, columnName, distance, sameCell, steps } from "../../rules/battlefield/cells.ts";
import { gap, touching } from "../../rules/battlefield/contact.ts";
import { distanceText } from "../../rules/battlefield/distances.ts";
import type { Battlefield } from "../../rules/battlefield/field.ts";
import { onField, terrainAt } from "../../rules/battlefield/field.ts";
import type { Route } from "../../rules/battlefield/search.ts";
import { inSight } from "../../rules/battlefield/sight.ts";
import { highest } from "../../rules/play/highest.ts";
import { coverCounts } from "../../rules/play/moving/cover.ts";
import { requireOpenCell } from "../../rules/play/moving/move-on-map.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import { allTheWay } from "../../rules/state/destinations.ts";
import type { Model } from "../../rules/state/game.ts";
import { cellOf, cellsOf } from "../../rules/state/pieces.ts";
import { cellsAt, thingsOf } from "../../rules/state/places.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import { moveOption, routesNearby, shotAfter } from "../../rules/tactics/moves.ts";
import { foesInView, WORTH } from "../../rules/tactics/outlook.ts";
import { attempt, Refusal, refuse } from "../../rules/text/refusal.ts";
import type { Control } from "../message/controls.ts";
import { buttonRows, menuRows } from "../message/controls.ts";
import { bold, plain } from "../message/markdown.ts";
import type { Press } from "../message/presses.ts";
import type { Reply, Row } from "../message/reply.ts";
import { pictureOf } from "./battle-map.ts";
import { formButton } from "./buttons.ts";
import { controlFor, detailOf } from "./option-words.ts";

type CellsPress = Extract<Press, { kind: "cells" }>;

/** One row of buttons. */
const MOST_SPOTS = 5;
/** Spots lie within this many cells of each other, so that one close-up shows them all. */
const SPREAD = 16;
/** A plan takes as many turns as it needs, so its spots are looked for this far, whatever the model has left. */
const PLAN_CELLS = 8;
/** A menu holds the 25 columns or rows around the mark. */
const EITHER_SIDE = 12;
const THINGS_MARKED = 2;

interface Spot {
  cell: Cell;
  uses: string[];
}

/** The way to each of the nearest things that lie within reach, and at which the model is not yet. */
function objectives(game: Seen, from: Cell, routes: readonly Route[]): [Route, string][] {
  const byCell = new Map(routes.map((route) => [cellName(route.to), route]));
  const ways = thingsOf(game).flatMap(({ id, name, carrier }): [Route, string][] => {
    const cells = carrier === null ? cellsAt(game, { thing: id }) : [];
    const route = highest(
      cells.flatMap((cell) => byCell.get(cellName(cell)) ?? []),
      ({ length }) => -length,
    );
    return route && !cells.some((cell) => sameCell(cell, from)) ? [[route, `at ${name}`]] : [];
  });
  return ways.sort(([a], [b]) => a.length - b.length).slice(0, THINGS_MARKED);
}

/** The nearest cell that is good for each thing. No range to a foe is told, since that would be measuring. */
function usefulSpots(game: Seen, model: Model, field: Battlefield, from: Cell, planning: boolean): Spot[] {
  const { scale } = rulesOf(game);
  const footing = rulesOf(game).footing(game, model);
  const routes = routesNearby(game, scale, model, footing, planning ? PLAN_CELLS * scale.perCell : footing.left);
  const foes = foesInView(game, scale, model);
  const shotAt = (route: Route): Model | undefined => shotAfter(game, scale, footing, foes, route);
  const cells = cellsOf(game, foes);
  const clearance = (cell: Cell): number => Math.min(...cells.map((foe) => gap(field, cell, foe)));
  const covered = routes.filter(({ to }) => coverCounts(game) && terrainAt(field, to) === "cover");
  const shot = [...covered, ...routes].find(shotAt);
  const closest = highest(routes, ({ to }) => -clearance(to));
  const farthest = highest(
    routes.filter(({ to }) => steps(from, to) <= SPREAD / 2),
    ({ to }) => clearance(to),
  );
  const beside = closest && foes.find((_, index) => cells[index] && touching(field, closest.to, cells[index]));
  const wanted: [Route | false | undefined, string][] = [
    ...objectives(game, from, routes),
    [shot, `a clear shot at ${shot && shotAt(shot)?.name}`],
    [covered.find((route) => route === shot) ?? covered[0], "cover"],
    [
      closest && clearance(closest.to) < clearance(from) && closest,
      beside ? `beside ${beside.name}` : "nearest the foe",
    ],
    [foes.length > 0 && routes.find(({ to }) => !cells.some((foe) => inSight(field, to, foe))), "out of sight"],
    [farthest && clearance(farthest.to) > clearance(from) && farthest, "farthest from the foe"],
  ];
  const spots: Spot[] = [];
  for (const [route, use] of wanted) {
    if (!route) continue;
    const same = spots.find(({ cell }) => sameCell(cell, route.to));
    if (same) same.uses.push(use);
    else if (spots.every(({ cell }) => steps(cell, route.to) <= SPREAD)) spots.push({ cell: route.to, uses: [use] });
  }
  return spots.slice(0, MOST_SPOTS);
}

function middleOf(cells: readonly Cell[]): Cell {
  const middle = (values: number[]): number => Math.round((Math.min(...values) + Math.max(...values)) / 2);
  return { x: middle(cells.map(({ x }) => x)), y: middle(cells.map(({ y }) => y)) };
}

/** Two menus that put the mark on any cell. */
function markMenus(press: CellsPress, field: Battlefield, mark: Cell): Row[] {
  const around = (at: number, whole: number): number[] => {
    const first = Math.max(0, Math.min(at - EITHER_SIDE, whole - 2 * EITHER_SIDE - 1));
    return Array.from({ length: Math.min(whole, 2 * EITHER_SIDE + 1) }, (_, index) => first + index);
  };
  const option = (label: string, at: Cell): Control => ({ label, press: { ...press, at } });
  return [
    ...menuRows(
      "column",
      "Another cell's column…",
      around(mark.x, field.width).map((x) => option(columnName(x), { ...mark, x })),
    ),
    ...menuRows(
      "row",
      "Another cell's row…",
      around(mark.y, field.height).map((y) => option(String(y + 1), { ...mark, y })),
    ),
  ];
}

/** A private close-up on which a cell is chosen by taps: for `model` to move to now, or for a plan that it leads. */
export function cellChooser({ game, ledger: { scenes } }: SeenTable, model: Model, press: CellsPress): Reply {
  const { field } = game;
  const from = cellOf(game, model);
  if (!field || !from) refuse(`${model.name} is not on a map. /turn shows what can be done.`);
  const { expected, at } = press;
  const { gameId } = expected;
  const { scale } = rulesOf(game);
  const planning = press.purpose === "plan";
  const planFor = (cell: Cell): Control => {
    requireOpenCell(field, cell);
    return {
      label: cellName(cell),
      detail: `${distanceText(scale, distance(from, cell) * scale.perCell)} away`,
      press: { kind: "plan", gameId, scenes, model: press.model, order: { kind: "go", cell } },
    };
  };
  const moveTo = (cell: Cell): Control => {
    const to = allTheWay(cell);
    const option = moveOption(model, "approach", to, rulesOf(game).footing(game, model).walk(to), WORTH.idle);
    const label = `${cellName(cell)}${option.risk ? " ⚠" : ""}`;
    return { ...controlFor(game, option, expected), label, detail: detailOf(game, option, false) };
  };
  const goTo = (cell: Cell): Control | Refusal => attempt(() => (planning ? planFor : moveTo)(cell));
  const costOf = ({ detail = "" }: Control): string => plain(detail);

  const spots = usefulSpots(game, model, field, from, planning).flatMap((spot) => {
    const control = goTo(spot.cell);
    return control instanceof Refusal ? [] : { ...spot, control };
  });
  const marked = at && goTo(at);
  const others: Control[] = planning
    ? [{ label: "Back", press: { kind: "plan", gameId, scenes, model: press.model, order: { kind: "show" } } }]
    : [
        formButton("Type it…", "move", model, expected),
        { label: "Back", press: { kind: "more", gameId, model: model.id } },
      ];
  const go: Control[] =
    marked && !(marked instanceof Refusal)
      ? [{ ...marked, style: marked.style === "risky" ? "risky" : "main", label: `Go to ${marked.label}` }]
      : [];
  // Two buttons cannot do the same, so a spot that is marked gives its button up.
  const numbered = spots.flatMap(({ cell, control }, index) =>
    at && sameCell(at, cell) ? [] : { ...control, label: `${index + 1} · ${control.label}` },
  );
  const picture = pictureOf(game, at && onField(field, at) ? at : middleOf([from, ...spots.map(({ cell }) => cell)]));
  const marks = [
    ...spots.map(({ cell }, index) => ({ cell, label: String(index + 1) })),
    ...(at ? [{ cell: at, label: "X" }] : []),
  ];
  return {
    panels: [
      {
        lines: [
          `Where ${planning && press.model === null ? "do your models" : `does ${bold(model.name)}`} go, from ${cellName(from)}?`,
          ...spots.map(
            ({ cell, uses, control }, index) =>
              `**${index + 1}** ${cellName(cell)}: ${plain(uses.join(", "))} · ${costOf(control)}`,
          ),
          ...(at && marked
            ? [`**X** ${cellName(at)}: ${marked instanceof Refusal ? plain(marked.message) : costOf(marked)}`]
            : []),
        ],
      },
    ],
    rows: [...markMenus(press, field, at ?? from), ...buttonRows(numbered), ...buttonRows([...go, ...others])],
    picture: picture && (() => ({ ...picture(), spots: marks, ...(planning && { reach: [], reachAndAttack: [] }) })),
  };
}
