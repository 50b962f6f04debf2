import type { SeenTable } from "../../records/table.ts";
import type { Cell } from "../../rules/battlefield/cells.ts";
import { cellName, columnName, distance, sameCell, steps } from "../../rules/battlefield/cells.ts";
import { distanceText } from "../../rules/battlefield/distances.ts";
import type { Battlefield } from "../../rules/battlefield/field.ts";
import { onField } from "../../rules/battlefield/field.ts";
import { requireOpenCell } from "../../rules/play/moving/move-on-map.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import { allTheWay } from "../../rules/state/destinations.ts";
import type { Model } from "../../rules/state/game.ts";
import { cellOf } from "../../rules/state/pieces.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import { moveOption } from "../../rules/tactics/moves.ts";
import { WORTH } from "../../rules/tactics/outlook.ts";
import { type SpotUse, usefulSpots } from "../../rules/tactics/spots.ts";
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

interface Spot {
  cell: Cell;
  uses: string[];
}

const USES = { cover: "cover", nearest: "nearest the foe", unseen: "out of sight", farthest: "farthest from the foe" };

function useText(use: SpotUse): string {
  if (use.kind === "thing") return `at ${use.thing.name}`;
  return "foe" in use ? `${use.kind === "shot" ? "a clear shot at" : "beside"} ${use.foe.name}` : USES[use.kind];
}

/** As many of the useful cells as fit one close-up and one row of buttons. */
function spotsShown(game: Seen, model: Model, planning: boolean): Spot[] {
  const rules = rulesOf(game);
  const spots: Spot[] = [];
  for (const { cell, use } of usefulSpots(
    rules,
    game,
    model,
    planning || game.scene?.free ? PLAN_CELLS * rules.scale.perCell : undefined,
  )) {
    const same = spots.find((spot) => sameCell(spot.cell, cell));
    if (same) same.uses.push(useText(use));
    else if (spots.every((spot) => steps(spot.cell, cell) <= SPREAD)) spots.push({ cell, uses: [useText(use)] });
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
  const [planning, adds] = [press.purpose !== "move", press.purpose === "step"];
  const planFor = (cell: Cell): Control => {
    requireOpenCell(field, cell);
    return {
      label: cellName(cell),
      detail: `${distanceText(scale, distance(from, cell) * scale.perCell)} away`,
      press: {
        kind: "plan",
        gameId,
        scenes,
        model: press.model,
        order: { kind: "step", adds, step: { kind: "go", to: cell } },
      },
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

  const spots = spotsShown(game, model, planning).flatMap((spot) => {
    const control = goTo(spot.cell);
    return control instanceof Refusal ? [] : { ...spot, control };
  });
  const marked = at && goTo(at);
  const others: Control[] = planning
    ? [
        {
          label: "Back",
          press: {
            kind: "plan",
            gameId,
            scenes,
            model: press.model,
            order: { kind: "show", page: adds ? "adding" : "plans" },
          },
        },
      ]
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
