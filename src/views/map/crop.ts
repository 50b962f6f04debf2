import type { Cell } from "../../rules/battlefield/cells.ts";
import { distance } from "../../rules/battlefield/cells.ts";
import type { MapPicture } from "./picture.ts";

/** The part of the field that is shown, from its top left cell. */
export interface Crop extends Cell {
  columns: number;
  rows: number;
}

/** At this many cells across, a token fills its cell and `/map` reads on a phone. */
const CLOSE_UP = 17;
/** A phone shows a card's picture about 285 points wide, where this many cells are still 20 points each. */
const CARD = 12;
/** A card is no taller than its action needs, which leaves room for the story above it. */
const LOWEST_CARD = 8;

export function cropOf(picture: MapPicture): Crop {
  const { field, around } = picture;
  if (around === null) return cropToAction(picture, CARD, CARD - 1, LOWEST_CARD);
  if (around === "all") return { x: 0, y: 0, columns: field.width, rows: field.height };
  return cropAbout(picture, around, CLOSE_UP, CLOSE_UP);
}

/** Takes in all that fits, the most telling first, and leans towards the first thing that does not. */
export function cropToAction(picture: MapPicture, wide: number, high: number, lowest = high): Crop {
  const { field } = picture;
  const [first = { x: field.width >> 1, y: field.height >> 1 }, ...rest] = actionOf(picture);
  let [across, down] = [withElbowRoom(first.x, field.width), withElbowRoom(first.y, field.height)];
  let missed: Cell | undefined;
  for (const cell of rest) {
    const [wider, taller] = [stretched(across, cell.x), stretched(down, cell.y)];
    if (lengthOf(wider) <= wide && lengthOf(taller) <= high) [across, down] = [wider, taller];
    else missed ??= cell;
  }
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

/** Whoever is up, the nearest enemy, the last attack, things, everyone else, the last move and the ground in reach. */
function actionOf({ tokens, things = [], reach, lastMove, lastShot }: MapPicture): Cell[] {
  const active = tokens.find((token) => token.active);
  const shot = lastShot ? [lastShot.to, lastShot.from] : [];
  const focus = active?.cell ?? shot[0] ?? lastMove?.at(-1) ?? tokens[0]?.cell;
  if (!focus) return [];
  const nearestFirst = (cells: readonly Cell[]): Cell[] =>
    cells.toSorted((a, b) => distance(a, focus) - distance(b, focus));
  const standing = tokens.filter((token) => token.vitality > 0);
  const enemies = standing.filter((token) => active && token.side !== active.side);
  return [
    focus,
    ...nearestFirst(enemies.map((token) => token.cell)).slice(0, 1),
    ...shot,
    ...nearestFirst(things.flatMap(({ cells }) => cells.slice(0, 1))),
    ...nearestFirst(standing.map((token) => token.cell)),
    ...(lastMove ?? []).toReversed(),
    ...nearestFirst(reach),
  ];
}

type Span = readonly [least: number, most: number];

const lengthOf = ([least, most]: Span): number => most - least + 1;
const stretched = ([least, most]: Span, to: number): Span => [Math.min(least, to), Math.max(most, to)];
const withElbowRoom = (at: number, whole: number): Span => [Math.max(0, at - 1), Math.min(whole - 1, at + 1)];

/** The middle of `size` cells that hold the span. */
function middleOf([least, most]: Span, size: number, towards?: number): number {
  const [from, to] = towards === undefined ? [least, most] : stretched([least, most], towards);
  const half = (size - 1) / 2;
  return Math.max(most - half, Math.min(least + half, (from + to) / 2));
}
