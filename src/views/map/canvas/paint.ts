import { createCanvas, type Image } from "@napi-rs/canvas";
import { type Cell, sameCell } from "../../../rules/battlefield/cells.ts";
import { cropOf } from "../crop.ts";
import type { LetteredToken } from "../initials.ts";
import { lettered } from "../initials.ts";
import type { MapPicture } from "../picture.ts";
import { drawMove, drawReach, drawShot, drawSignposts } from "./action.ts";
import { decodeBackdrop, drawBackdrop, drawTerrainOver } from "./backdrop.ts";
import type { Board } from "./board.ts";
import {
  boardFor,
  CARD_MARGIN,
  cardBoardFor,
  centreOf,
  drawEdgeNames,
  GUTTER,
  HEADING_HEIGHT,
  PAGE_WIDTH,
} from "./board.ts";
import { drawLegend, LEGEND_LINE, layOutLegend } from "./legend.ts";
import { drawEdgeMarks, edgeMarks, underMark } from "./outsiders.ts";
import type { Pen } from "./pen.ts";
import { box, drawable, fitted, INK, type Point, useFont } from "./pen.ts";
import { drawSpots } from "./spots.ts";
import { spread } from "./spread.ts";
import { drawFloor, drawWallsAndCover } from "./terrain.ts";
import { PALETTES } from "./themes.ts";
import { drawCarried, drawThings } from "./things.ts";
import { drawTokens } from "./tokens.ts";

/** Flat colours pack as small with no row filter (0x08), and several times as fast. */
const QUICK_PNG = { filters: 0x08, compressionLevel: 2 };
/** A painted ground packs far better by the difference between neighbours (0x10). */
const PHOTO_PNG = { filters: 0x10, compressionLevel: 2 };

/** With nobody to mark below the field, a card leaves room only for a token's Vitality. */
const CARD_FOOT = 20;

/** One page serves every map: a new one each time would hold its megabytes until the next garbage collection. */
const canvas = createCanvas(PAGE_WIDTH, 1);
const pen = canvas.getContext("2d");

/** A picture in, a PNG out. Only worker threads load this folder. */
export default async function paint(picture: MapPicture): Promise<Uint8Array> {
  const backdrop = await decodeBackdrop(picture.backdrop);
  const tokens = lettered(picture.tokens);
  if (picture.around === null) drawCard(picture, tokens, backdrop);
  else drawPage(picture, tokens, backdrop);
  return canvas.encodeSync("png", backdrop ? PHOTO_PNG : QUICK_PNG);
}

function drawCard(picture: MapPicture, tokens: readonly LetteredToken[], backdrop?: Image): void {
  const board = cardBoardFor(cropOf(picture));
  const marks = edgeMarks(board, tokens);
  const bottom = board.top + board.height;
  const footed = marks.some(({ edge }) => edge === "bottom");
  startPage(bottom + (footed ? CARD_MARGIN : CARD_FOOT));
  drawEdgeNames(pen, board, CARD_MARGIN, (at) => underMark(marks, at) || (!footed && at.y > bottom));
  drawEdgeMarks(pen, marks);
  drawField(pen, board, picture, tokens, backdrop);
}

function drawPage(picture: MapPicture, tokens: readonly LetteredToken[], backdrop?: Image): void {
  const board = boardFor(cropOf(picture));
  const legend = layOutLegend(pen, picture, tokens, board.crop, PALETTES[picture.field.theme ?? "plain"]);
  const legendTop = board.top + board.height + GUTTER + 8;
  startPage(legendTop + legend.length * LEGEND_LINE + 12);
  drawHeading(pen, picture);
  drawEdgeNames(pen, board);
  drawField(pen, board, picture, tokens, backdrop);
  drawLegend(pen, legend, legendTop);
}

/** Setting the height also wipes the page and resets the pen. */
function startPage(height: number): void {
  canvas.height = height;
  box(pen, INK.page, 0, 0, canvas.width, canvas.height);
}

export function drawField(
  pen: Pen,
  board: Board,
  picture: MapPicture,
  tokens: readonly LetteredToken[],
  backdrop?: Image,
): void {
  const { field, lastMove, lastShot, sketches = [] } = picture;
  const palette = PALETTES[field.theme ?? "plain"];
  const { placed, radius } = spread(board, tokens);
  pen.lineCap = "round";
  pen.lineJoin = "round";
  pen.save();
  pen.beginPath();
  pen.rect(board.left, board.top, board.width, board.height);
  pen.clip();
  if (backdrop) drawBackdrop(pen, board, field, backdrop);
  else drawFloor(pen, board, palette);
  drawReach(pen, board, picture);
  (backdrop ? drawTerrainOver : drawWallsAndCover)(pen, board, field, palette);
  drawSignposts(pen, board, picture);
  drawThings(pen, board, picture.things ?? []);
  const pointOf = (cell: Cell): Point =>
    placed.find(({ token }) => sameCell(token.cell, cell))?.at ?? centreOf(board, cell);
  for (const way of [lastMove ?? [], ...sketches.map(({ route }) => (route.length > 1 ? route : []))])
    drawMove(
      pen,
      way.map((cell) => centreOf(board, cell)),
    );
  for (const { from, to } of sketches.flatMap(({ aims }) => aims))
    drawShot(pen, pointOf(from), pointOf(to), false, radius);
  if (lastShot) drawShot(pen, pointOf(lastShot.from), pointOf(lastShot.to), lastShot.hit, radius);
  pen.restore();
  drawTokens(pen, placed, radius, board.size);
  drawCarried(pen, placed, radius, picture.things ?? []);
  drawSpots(pen, board, picture);
}

export function drawHeading(pen: Pen, { title, scale }: MapPicture): void {
  const [margin, middle] = [24, HEADING_HEIGHT / 2 + 4];
  useFont(pen, 24, "right");
  const note = fitted(pen, drawable(scale), 240);
  const room = PAGE_WIDTH - 3 * margin - pen.measureText(note).width;
  pen.fillStyle = INK.faint;
  pen.fillText(note, PAGE_WIDTH - margin, middle);
  useFont(pen, 34, "left");
  pen.fillStyle = INK.bright;
  pen.fillText(fitted(pen, drawable(title), room), margin, middle);
}
