import { createCanvas } from "@napi-rs/canvas";
import { box, drawable, fitted, INK, useFont } from "./pen.ts";

/** What a row's player made of a column's. */
export type Mark = "won" | "drawn" | "lost" | "playing" | null;

export interface CrossTable {
  title: string;
  /** In the order of the table, which the columns follow too. */
  rows: { name: string; points: number; marks: Mark[] }[];
}

const [MARGIN, NAMES, CELL, POINTS, HEAD] = [16, 300, 46, 70, 100];
const LOOKS = {
  won: { letter: "W", ground: "#2f9e6e", ink: INK.outline },
  drawn: { letter: "D", ground: "#9aa5b5", ink: INK.outline },
  lost: { letter: "L", ground: "#7a2b2b", ink: INK.bright },
  playing: { letter: "…", ground: "#f0b232", ink: INK.outline },
} as const;

export default function paintCrossTable({ title, rows }: CrossTable): Uint8Array {
  const left = MARGIN + NAMES;
  const canvas = createCanvas(left + rows.length * CELL + POINTS + MARGIN, HEAD + rows.length * CELL + MARGIN);
  const pen = canvas.getContext("2d");
  const write = (text: string, colour: string, x: number, y: number, room?: number): void => {
    useFont(pen, 26, room ? "left" : "center");
    pen.fillStyle = colour;
    pen.fillText(room ? fitted(pen, drawable(text), room) : text, x, y);
  };
  const middle = (index: number): number => left + (index + 0.5) * CELL;
  const last = left + rows.length * CELL + POINTS / 2;
  box(pen, INK.page, 0, 0, canvas.width, canvas.height);
  write(title, INK.bright, MARGIN, 32, canvas.width - 2 * MARGIN);
  write("Pts", INK.faint, last, HEAD - 20);
  for (const [row, { name, points, marks }] of rows.entries()) {
    const y = HEAD + (row + 0.5) * CELL;
    write(String(row + 1), INK.faint, middle(row), HEAD - 20);
    write(`${row + 1}  ${name}`, INK.text, MARGIN, y, NAMES - 10);
    write(String(points), INK.bright, last, y);
    for (const [column, mark] of marks.entries()) {
      const look = mark && LOOKS[mark];
      if (column !== row)
        box(pen, look?.ground ?? "#262b35", left + column * CELL + 2, y - CELL / 2 + 2, CELL - 4, CELL - 4);
      if (look) write(look.letter, look.ink, middle(column), y);
    }
  }
  return canvas.encodeSync("png");
}
