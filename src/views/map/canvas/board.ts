import { type Cell, columnName } from "../../../rules/battlefield/cells.ts";
import { CARD_ROOM, type Crop } from "../crop.ts";
import { INK, type Pen, type Point, useFont } from "./pen.ts";

/** A phone shows this at about 360 points, so lettering under some 22 pixels is lost. */
export const PAGE_WIDTH = 900;
export const HEADING_HEIGHT = 58;
export const GUTTER = 38;

/** Where the cropped field lies on the page, in pixels. */
export interface Board {
  readonly crop: Crop;
  /** Of one cell. */
  readonly size: number;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

export function boardFor(crop: Crop): Board {
  const room = PAGE_WIDTH - 2 * GUTTER;
  const size = Math.floor(Math.min(room / crop.columns, (room * 1.2) / crop.rows));
  const [width, height] = [size * crop.columns, size * crop.rows];
  return { crop, size, left: Math.floor((PAGE_WIDTH - width) / 2), top: HEADING_HEIGHT + GUTTER, width, height };
}

/** Holds the names of rows and columns, and whoever is out of view. */
export const CARD_MARGIN = 60;

/** A card has no heading and no legend, and is low enough to leave its story on a phone's screen. */
export function cardBoardFor(crop: Crop): Board {
  const size = Math.floor(Math.min(CARD_ROOM.width / crop.columns, CARD_ROOM.height / crop.rows));
  const [width, height] = [size * crop.columns, size * crop.rows];
  return { crop, size, left: Math.floor((PAGE_WIDTH - width) / 2), top: CARD_MARGIN, width, height };
}

export function cornerOf({ crop, size, left, top }: Board, cell: Cell): Point {
  return { x: left + (cell.x - crop.x) * size, y: top + (cell.y - crop.y) * size };
}

export function centreOf(board: Board, cell: Cell): Point {
  return cornerOf(board, { x: cell.x + 0.5, y: cell.y + 0.5 });
}

/** Where there is no room to name every column or row, opposite edges name different ones. */
export function drawEdgeNames(pen: Pen, board: Board, gutter = GUTTER, hidden?: (at: Point) => boolean): void {
  const { crop, size, left, top, width, height } = board;
  const lettering = gutter > GUTTER ? (size >= 35 ? 34 : 29) : size >= 40 ? 26 : 23;
  useFont(pen, lettering, "center");
  pen.fillStyle = INK.text;
  const write = (name: string, x: number, y: number, widest?: number): void => {
    if (!hidden?.({ x, y })) pen.fillText(name, x, y, widest);
  };
  const onEdges = (index: number, room: number): boolean[] => {
    const every = Math.ceil(room / size);
    return [index % every === 0, index % every === Math.floor(every / 2)];
  };
  for (let x = crop.x; x < crop.x + crop.columns; x++) {
    const room = columnName(x).length > 1 ? 30 : 22;
    // A name that spills over its column would run into the Z before it.
    if (size < room && columnName(x) === "AA") continue;
    const [above, below] = onEdges(x, room);
    const centre = centreOf(board, { x, y: 0 }).x;
    const widest = Math.ceil(room / size) * size - 5;
    if (above) write(columnName(x), centre, top - gutter / 2, widest);
    if (below) write(columnName(x), centre, top + height + gutter / 2, widest);
  }
  for (let y = crop.y; y < crop.y + crop.rows; y++) {
    const [before, after] = onEdges(y, gutter > GUTTER ? lettering - 3 : 22);
    const centre = centreOf(board, { x: 0, y }).y;
    if (before) write(String(y + 1), left - gutter / 2, centre);
    if (after) write(String(y + 1), left + width + gutter / 2, centre);
  }
}
