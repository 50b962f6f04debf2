import { createRequire } from "node:module";
import { GlobalFonts, type SKRSContext2D } from "@napi-rs/canvas";
import anyAscii from "any-ascii";
import { oneLine } from "../../../rules/text/names.ts";

export type Pen = SKRSContext2D;

export interface Point {
  x: number;
  y: number;
}

/** The colours that every theme shares. */
export const INK = {
  page: "#14171d",
  bright: "#ffffff",
  text: "#e8ebf0",
  faint: "#9aa5b5",
  outline: "#0b0d11",
} as const;

const FAMILY = "Cliffhanger Map";
const FONT = "@expo-google-fonts/atkinson-hyperlegible/700Bold/AtkinsonHyperlegible_700Bold.ttf";
// Servers seldom have fonts, so ours is the only one used.
if (!GlobalFonts.has(FAMILY)) GlobalFonts.registerFromPath(createRequire(import.meta.url).resolve(FONT), FAMILY);

const BEYOND_THE_FONT = /[^ -~¡-ćĊ-ēĖ-ěĞ-ģĦħĪīĮįıĶķĻ-ľŁ-ňŐ-ŕŘ-śŞ-ťŪūŮ-ųŸ-žȘ-ț–—‘’“”•…]+/gu;

/** Spells in Latin letters whatever the font cannot draw. */
export function drawable(text: string): string {
  const line = oneLine(text).normalize("NFC").replaceAll("″", "”");
  const withoutEmoji = line.replace(/\p{Extended_Pictographic}|\p{Emoji_Modifier}/gu, "");
  return oneLine((/[\p{L}\p{N}]/u.test(withoutEmoji) ? withoutEmoji : line).replace(BEYOND_THE_FONT, anyAscii));
}

export function useFont(pen: Pen, size: number, align: "left" | "center" | "right"): void {
  pen.font = `${Math.round(size)}px "${FAMILY}"`;
  pen.textAlign = align;
  pen.textBaseline = "middle";
}

/** Cuts text to fit a width in the pen's font. */
export function fitted(pen: Pen, text: string, width: number): string {
  let cut = text.slice(0, 100);
  if (pen.measureText(text).width <= width) return text;
  while (cut !== "" && pen.measureText(`${cut}…`).width > width) cut = cut.slice(0, -1).trimEnd();
  return `${cut}…`;
}

export function box(pen: Pen, colour: string, x: number, y: number, width: number, height: number): void {
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, height);
}

export function traceCircle(pen: Pen, { x, y }: Point, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

export function traceLine(pen: Pen, points: readonly Point[]): void {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
}

/** A closed shape with a corner at each of these distances from the centre, evenly round from the top. */
export function traceRadial(pen: Pen, centre: Point, radii: readonly number[]): void {
  traceLine(
    pen,
    radii.map((radius, index) => {
      const angle = (2 * Math.PI * index) / radii.length;
      return { x: centre.x + radius * Math.sin(angle), y: centre.y - radius * Math.cos(angle) };
    }),
  );
  pen.closePath();
}

export function fill(pen: Pen, colour: string): void {
  pen.fillStyle = colour;
  pen.fill();
}

export function stroke(pen: Pen, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}
