import { LIMITS } from "../text/limits.ts";
import { fold, oneLine } from "../text/names.ts";
import { listed, quoted, refuse } from "../text/refusal.ts";
import { FIELD_SIZE } from "./cells.ts";
import { type Battlefield, checkSize, THEMES, type Theme } from "./field.ts";

const KEY = "Draw each row with . for open ground, # for a wall and + for cover.";

type Headers = Partial<Pick<Battlefield, "name" | "description" | "theme">>;

interface Line {
  readonly number: number;
  readonly text: string;
}

/**
 * Reads a map as a GM writes it: any of the lines `name:`, `description:` and `theme:`, and a grid of `.`, `#` and `+`.
 * Blank lines, code fences, and spaces or commas between cells are passed over.
 */
export function readMap(text: string, fallbackName: string): Battlefield {
  const headers: Headers = {};
  const grid: Line[] = [];
  for (const line of linesOf(text)) {
    const [, label, value = ""] = /^(\p{L}+) ?[:=：](.*)$/u.exec(line.text) ?? [];
    if (label) readHeader(headers, label, { ...line, text: value.trim() });
    else grid.push(readRow(line));
    if (grid.length > FIELD_SIZE.most)
      refuse(`Line ${line.number}: a map has at most ${FIELD_SIZE.most} rows. Take some out.`);
  }
  if (grid.length === 0) refuse(`The map has no grid. ${KEY}`);

  const width = commonestWidth(grid);
  const odd = grid.find((row) => row.text.length !== width);
  if (odd)
    refuse(`Line ${odd.number}: this row is ${odd.text.length} wide, and others are ${width}. Make them all the same.`);
  checkSize(width, grid.length);
  const name = headers.name ?? cutToName(fallbackName);
  return { ...headers, name, width, height: grid.length, rows: grid.map((row) => row.text) };
}

function linesOf(text: string): Line[] {
  return text
    .split(/\r\n|[\n\r\u2028\u2029]/)
    .map((line, index) => ({
      number: index + 1,
      text: oneLine(line)
        .replace(/^(?:```\w*$|```)|```$/g, "")
        .trim(),
    }))
    .filter((line) => line.text !== "");
}

function readHeader(headers: Headers, label: string, { number, text }: Line): void {
  const key = fold(label);
  if (key !== "name" && key !== "description" && key !== "theme")
    refuse(`Line ${number}: a map has no ${quoted(label)}. Its headings are name, description and theme.`);
  if (text === "") return;
  if (key in headers) refuse(`Line ${number}: the map already has a ${key}. Keep one map in a file, with one ${key}.`);
  if (key === "theme") {
    headers.theme = readTheme({ number, text });
    return;
  }
  const value = text.normalize("NFC");
  const most = key === "name" ? LIMITS.name : LIMITS.phrase;
  if (value.length > most) refuse(`Line ${number}: a map's ${key} holds at most ${most} characters. Shorten it.`);
  headers[key] = value;
}

function readTheme({ number, text }: Line): Theme {
  return (
    THEMES.find((theme) => theme === fold(text)) ??
    refuse(`Line ${number}: there is no theme called ${quoted(text)}. Choose from ${listed(THEMES, "or")}.`)
  );
}

function readRow({ number, text }: Line): Line {
  // Phones turn three dots into an ellipsis, which NFKC turns back.
  const marks = text.normalize("NFKC").replace(/[\s,;"\p{Cf}]/gu, "");
  const [stray] = /[^.#+]/u.exec(marks) ?? [];
  if (stray === undefined) return { number, text: marks };
  if (/\p{L}{3}/u.test(marks))
    refuse(`Line ${number}: ${quoted(text)} is not a row. Start it with name: or description:, or take it out. ${KEY}`);
  return refuse(`Line ${number}: ${quoted(stray)} is not a kind of terrain. ${KEY}`);
}

/** So that the row blamed is the one that is wrong, even if it comes first. */
function commonestWidth(grid: readonly Line[]): number {
  const widths = grid.map((row) => row.text.length);
  const count = (width: number): number => widths.filter((other) => other === width).length;
  return widths.reduce((best, width) => (count(width) > count(best) ? width : best));
}

function cutToName(text: string): string {
  const cut = oneLine(text).slice(0, LIMITS.name);
  return cut.replace(/\p{Surrogate}/gu, "").trim() || "Battlefield";
}
