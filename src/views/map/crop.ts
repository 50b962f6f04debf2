import type { Cell } from "../../rules/battlefield/cells.ts";
import { distance, sameCell } from "../../rules/battlefield/cells.ts";
import { areOpposed } from "../../rules/state/pieces.ts";
import type { MapPicture, Token } from "./picture.ts";

/** The part of the field that is shown, from its top left cell. */
export interface Crop extends Cell {
  columns: number;
  rows: number;
}

/** At this many cells across, a token fills its cell and `/map` reads on a phone. */
const CLOSE_UP = 17;
/** The most room that a card gives its cells, in pixels of the picture. A phone shows three as one point. */
export const CARD_ROOM = { width: 780, height: 560 } as const;

/** How many cells a picture may have. */
interface Frame {
  wide: number;
  high: number;
}

const frameAt = (pixels: number): Frame => ({
  wide: Math.floor(CARD_ROOM.width / pixels),
  high: Math.floor(CARD_ROOM.height / pixels),
});

/** A card comes no closer than this. */
const CLOSEST = 56;
/** A token is hardly larger than a cell of this size, and every row has its number. */
const LEGIBLE = 35;
/** Tokens are still read at this size, though in a scrum they are nudged off their cells. */
const SMALLEST = 18;

export function cropOf(picture: MapPicture): Crop {
  const { field, around } = picture;
  const { wide, high } = frameAt(LEGIBLE);
  if (around === "all" || (around === null && field.width <= wide && field.height <= high))
    return { x: 0, y: 0, columns: field.width, rows: field.height };
  return around ? cropAbout(picture, around, CLOSE_UP, CLOSE_UP) : cropToAction(picture, frameAt(cellSizeFor(picture)));
}

/** Draws back for each part of the action, as far as that part is worth. */
function cellSizeFor(picture: MapPicture): number {
  const [first, ...rest] = actionOf(picture);
  if (!first) return CLOSEST;
  let [size, box] = [CLOSEST, boxRound(picture, first.cell)];
  for (const { cell, least } of rest) {
    const larger = holding(box, cell);
    const needed = Math.floor(
      Math.min(CARD_ROOM.width / lengthOf(larger.across), CARD_ROOM.height / lengthOf(larger.down)),
    );
    if (needed >= Math.min(size, least)) [size, box] = [Math.min(size, needed), larger];
  }
  return size;
}

/** Takes in all that fits, the most telling first, and leans towards the first thing that does not. */
export function cropToAction(picture: MapPicture, { wide, high }: Frame, lowest = high): Crop {
  const { field } = picture;
  const [first = { x: field.width >> 1, y: field.height >> 1 }, ...rest] = actionOf(picture).map(({ cell }) => cell);
  let box = boxRound(picture, first);
  let missed: Cell | undefined;
  for (const cell of rest) {
    const larger = holding(box, cell);
    if (lengthOf(larger.across) <= wide && lengthOf(larger.down) <= high) box = larger;
    else missed ??= cell;
  }
  const { across, down } = box;
  const rows = Math.min(high, Math.max(lowest, lengthOf(missed ? stretched(down, missed.y) : down) + 2));
  const middle = { x: middleOf(across, wide, missed?.x), y: middleOf(down, rows, missed?.y) };
  return cropAbout(picture, middle, wide, rows);
}

/** As near as the field's edges allow. */
export function cropAbout({ field }: MapPicture, middle: Cell, wide: number, high: number): Crop {
  const columns = Math.min(wide, field.width);
  const rows = Math.min(high, field.height);
  const start = (centre: number, size: number, whole: number): number =>
    Math.max(0, Math.min(whole - size, Math.round(centre - (size - 1) / 2)));
  return { x: start(middle.x, columns, field.width), y: start(middle.y, rows, field.height), columns, rows };
}

export function inCrop(crop: Crop, { x, y }: Cell): boolean {
  return x >= crop.x && y >= crop.y && x < crop.x + crop.columns && y < crop.y + crop.rows;
}

export function lastOf(crop: Crop): Cell {
  return { x: crop.x + crop.columns - 1, y: crop.y + crop.rows - 1 };
}

/**
 * What a card should show, the most telling first, each with the `least` size of cell that it is worth. Every foe counts
 * as within reach: to go by a weapon's range would measure it, and would tell of a private sheet.
 */
function actionOf({
  tokens,
  things = [],
  reach,
  lastMove,
  lastShot,
  sketches = [],
}: MapPicture): { cell: Cell; least: number }[] {
  const standing = tokens.filter((token) => token.vitality > 0);
  const up = standing.filter((token) => token.active || token.up);
  const mover = standing.find(({ cell }) => lastMove?.slice(-1).some((end) => sameCell(end, cell)));
  const lead = up.find((token) => token.active) ?? up[0] ?? mover ?? standing[0] ?? tokens[0];
  if (!lead) return [];
  const nearestFirst = (cells: readonly Cell[]): Cell[] =>
    cells.toSorted((a, b) => distance(a, lead.cell) - distance(b, lead.cell));
  const cellsOf = (some: readonly Token[]): Cell[] => nearestFirst(some.map(({ cell }) => cell));
  const foes = cellsOf(standing.filter(({ side }) => areOpposed(side, lead.side)));
  const worth = (least: number, ...cells: Cell[][]) => cells.flat().map((cell) => ({ cell, least }));
  return [
    ...worth(0, [lead.cell], foes.slice(0, 1)),
    ...worth(0, ...sketches.map(({ route, aims }) => [...route, ...aims.map(({ to }) => to)])),
    ...worth(SMALLEST, cellsOf(up), foes, lastShot ? [lastShot.to, lastShot.from] : []),
    ...worth(LEGIBLE, nearestFirst(things.flatMap(({ cells }) => cells.slice(0, 1))), cellsOf(standing)),
    ...worth(CLOSEST, (lastMove ?? []).toReversed(), nearestFirst(reach)),
  ];
}

type Span = readonly [least: number, most: number];

const lengthOf = ([least, most]: Span): number => most - least + 1;
const stretched = ([least, most]: Span, to: number): Span => [Math.min(least, to), Math.max(most, to)];
const withElbowRoom = (at: number, whole: number): Span => [Math.max(0, at - 1), Math.min(whole - 1, at + 1)];

interface Box {
  across: Span;
  down: Span;
}

function boxRound({ field }: MapPicture, { x, y }: Cell): Box {
  return { across: withElbowRoom(x, field.width), down: withElbowRoom(y, field.height) };
}

function holding({ across, down }: Box, { x, y }: Cell): Box {
  return { across: stretched(across, x), down: stretched(down, y) };
}

/** The middle of `size` cells that hold the span. */
function middleOf([least, most]: Span, size: number, towards?: number): number {
  const [from, to] = towards === undefined ? [least, most] : stretched([least, most], towards);
  const half = (size - 1) / 2;
  return Math.max(most - half, Math.min(least + half, (from + to) / 2));
}
