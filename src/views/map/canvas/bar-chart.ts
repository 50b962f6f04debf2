import { createCanvas } from "@napi-rs/canvas";
import { box, drawable, fitted, INK, useFont } from "./pen.ts";

/** Shares from 0 to 1, in groups. A bar that is null was never measured. */
export interface BarChart {
  title: string;
  /** What each bar of a group is. */
  series: string[];
  groups: { label: string; shares: (number | null)[] }[];
}

const WIDTH = 720;
const MARGIN = 20;
const [HEAD, LABEL, BAR, GAP] = [64, 36, 26, 14];
/** Room for a bar's name on its left, and its figure on its right. */
const [NAME, FIGURE] = [130, 80];
/** From light to dark, so that they differ without colour too. */
const COLOURS = ["#bfe3ff", "#6cc4f5", "#3b8fe0", "#2a62c9"];

/** A PNG with bars that lie down, so that a phone has room for their names. */
export default function paintChart({ title, series, groups }: BarChart): Uint8Array {
  const height = LABEL + series.length * BAR + GAP;
  const canvas = createCanvas(WIDTH, HEAD + groups.length * height);
  const pen = canvas.getContext("2d");
  const write = (text: string, colour: string, size: number, x: number, y: number): void => {
    useFont(pen, size, "left");
    pen.fillStyle = colour;
    pen.fillText(fitted(pen, drawable(text), WIDTH - MARGIN - x), x, y);
  };
  const [left, length] = [MARGIN + NAME, WIDTH - 2 * MARGIN - NAME - FIGURE];
  box(pen, INK.page, 0, 0, WIDTH, canvas.height);
  write(title, INK.bright, 30, MARGIN, HEAD / 2);
  for (const [row, { label, shares }] of groups.entries()) {
    const top = HEAD + row * height;
    write(label, INK.text, 26, MARGIN, top + LABEL / 2);
    for (const [index, share] of shares.entries()) {
      const y = top + LABEL + index * BAR;
      write(series[index] ?? "", INK.faint, 22, MARGIN, y + BAR / 2);
      box(pen, "#262b35", left, y + 3, length, BAR - 6);
      box(pen, COLOURS[index % COLOURS.length] ?? INK.text, left, y + 3, length * (share ?? 0), BAR - 6);
      write(share === null ? "–" : `${Math.round(100 * share)}%`, INK.text, 22, left + length + 12, y + BAR / 2);
    }
  }
  return canvas.encodeSync("png");
}
