import { createCanvas } from "@napi-rs/canvas";
import { type Cell, sameCell } from "../../../rules/battlefield/cells.ts";
import { cropOf } from "../crop.ts";
import { lettered } from "../initials.ts";
import type { MapPicture } from "../picture.ts";
import { drawMove, drawReach, drawShot, drawSignposts } from "./action.ts";
import { boardFor, centreOf, drawEdgeNames, GUTTER, HEADING_HEIGHT, PAGE_WIDTH } from "./board.ts";
import { drawLegend, LEGEND_LINE, layOutLegend } from "./legend.ts";
import { box, drawable, fitted, INK, type Point, useFont } from "./pen.ts";
import { spread } from "./spread.ts";
import { drawFloor, drawWallsAndCover } from "./terrain.ts";
import { PALETTES } from "./themes.ts";
import { drawTokens } from "./tokens.ts";

/** Flat colours pack as small with no row filter (0x08), and several times as fast. */
const QUICK_PNG = { filters: 0x08, compressionLevel: 2 };

/** One page serves every map: a new one each time would hold its megabytes until the next garbage collection. */
const canvas = createCanvas(PAGE_WIDTH, 1);
const pen = canvas.getContext("2d");

/** A picture in, a PNG out. Only worker threads load this folder. */
export default function paint(picture: MapPicture): Uint8Array {
  const { field, lastMove, lastShot } = picture;
  const palette = PALETTES[field.theme ?? "plain"];
  const board = boardFor(cropOf(picture));
  const tokens = lettered(picture.tokens);
  const { placed, radius } = spread(board, tokens);
  const legend = layOutLegend(pen, picture, tokens, board.crop, palette);
  const legendTop = board.top + board.height + GUTTER + 8;

  // Setting the height also wipes the page and resets the pen.
  canvas.height = legendTop + legend.length * LEGEND_LINE + 12;
  pen.lineCap = "round";
  pen.lineJoin = "round";
  box(pen, INK.page, 0, 0, canvas.width, canvas.height);
  drawHeading(picture);
  drawEdgeNames(pen, board);

  pen.save();
  pen.beginPath();
  pen.rect(board.left, board.top, board.width, board.height);
  pen.clip();
  drawFloor(pen, board, palette);
  drawReach(pen, board, picture);
  drawWallsAndCover(pen, board, field, palette);
  drawSignposts(pen, board, picture);
  const pointOf = (cell: Cell): Point =>
    placed.find(({ token }) => sameCell(token.cell, cell))?.at ?? centreOf(board, cell);
  if (lastMove)
    drawMove(
      pen,
      lastMove.map((cell) => centreOf(board, cell)),
    );
  if (lastShot) drawShot(pen, pointOf(lastShot.from), pointOf(lastShot.to), lastShot.hit, radius);
  pen.restore();

  drawTokens(pen, placed, radius, board.size);
  drawLegend(pen, legend, legendTop);
  return canvas.encodeSync("png", QUICK_PNG);
}

function drawHeading({ title, scale }: MapPicture): void {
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
