import { createCanvas, type Image } from "@napi-rs/canvas";
import type { Cell } from "../../../rules/battlefield/cells.ts";
import type { Battle } from "../../../table/play/replay.ts";
import type { Crop } from "../crop.ts";
import { cropAbout, cropOf } from "../crop.ts";
import { framesOf } from "../frames.ts";
import { lettered } from "../initials.ts";
import type { MapPicture } from "../picture.ts";
import { animated } from "./animation.ts";
import { decodeBackdrop } from "./backdrop.ts";
import { boardFor, drawEdgeNames, GUTTER, PAGE_WIDTH } from "./board.ts";
import { drawField, drawHeading } from "./paint.ts";
import { box, INK } from "./pen.ts";

const WIDTH = 480;
const DELAYS = { first: 1500, each: 900, last: 3000 };
/** Flat colours need only a coarse sample to choose a palette from. */
const QUALITY = 30;

/** One view for the whole battle, so that the ground keeps still: a square round wherever anyone or anything stood. */
function stillView(picture: MapPicture, cells: readonly Cell[]): Crop {
  if (cells.length === 0) return cropOf(picture);
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const [west, east, north, south] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const size = Math.max(13, east - west + 3, south - north + 3);
  return cropAbout(picture, { x: (west + east) / 2, y: (north + south) / 2 }, size, size);
}

/** A battle in, an animated GIF out. */
export default async function paintReplay(battle: Battle): Promise<Uint8Array> {
  const backdrops = new Map<string | undefined, Image | undefined>();
  for (const [id, bytes] of battle.backdrops ?? []) backdrops.set(id, await decodeBackdrop(bytes));
  const frames = framesOf(battle);
  const cells = frames.flatMap(({ tokens, things = [] }) => [
    ...tokens.map(({ cell }) => cell),
    ...things.flatMap((thing) => [...thing.cells.slice(0, 1), ...thing.cells.slice(-1)]),
  ]);
  const boards = frames.map((frame) => ({ frame, board: boardFor(stillView(frame, cells)) }));
  const pageHeight = Math.max(...boards.map(({ board }) => board.top + board.height + GUTTER));
  const scale = WIDTH / PAGE_WIDTH;
  const height = Math.ceil(pageHeight * scale);
  const canvas = createCanvas(WIDTH, height);
  const pen = canvas.getContext("2d");
  const stills = boards.map(({ frame, board }, index) => {
    pen.reset();
    box(pen, INK.page, 0, 0, WIDTH, height);
    pen.scale(scale, scale);
    drawHeading(pen, frame);
    drawEdgeNames(pen, board);
    drawField(pen, board, frame, lettered(frame.tokens), backdrops.get(frame.field.picture));
    const milliseconds = index === 0 ? DELAYS.first : index === frames.length - 1 ? DELAYS.last : DELAYS.each;
    return { gif: canvas.encodeSync("gif", QUALITY), milliseconds };
  });
  return animated(stills);
}
