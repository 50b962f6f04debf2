import { atMost, cutToFit, fits, LIMITS } from "../text/limits.ts";
import { fold, oneLine } from "../text/names.ts";
import { listed, quoted, refuse } from "../text/refusal.ts";
import { FIELD_SIZE } from "./cells.ts";
import { type Battlefield, checkSize, THEMES, type Theme } from "./field.ts";

const MOST_LINES = 1000;
const LONGEST_LINE = 1000;
const KEY = "Draw each row with . for open ground, # for a wall and + for cover.";

type Headers = Partial<Pick<Battlefield, "name" | "description" | "theme">>;

interface Line {
  readonly number: number;
  readonly text: string;
  /** The line with its blanks where they stand, unless it is a spreadsheet's row. */
  readonly drawn?: string;
  /** A spreadsheet's row with nothing in it. */
  readonly empty?: boolean;
}

/**
 * Reads a map as a GM writes it: any of the lines `name:`, `description:` and `theme:`, and a grid of `.`, `#` and `+`.
 * Empty lines and code fences are passed over. A blank in a row, like a spreadsheet's empty cell, is open ground.
 */
export function readMap(text: string, fallbackName: string): Battlefield {
  const headers: Headers = {};
  let lines: Line[] = [];
  for (const line of linesOf(text)) {
    const [, label, value = ""] = /^(\p{L}+) ?[:=：](.*)$/u.exec(line.text) ?? [];
    if (label) {
      readHeader(headers, label, { ...line, text: value.trim() });
      // Empty rows above a heading only set it off.
      if (lines.every((row) => row.empty || row.text === "")) lines = [];
    } else lines.push(readRow(line));
  }
  const grid = withBlanksAsGround(lines);
  const extra = grid[FIELD_SIZE.most];
  if (extra) refuse(`Line ${extra.number}: a map has at most ${FIELD_SIZE.most} rows. Take some out.`);
  if (grid.length === 0) refuse(`The map has no grid. ${KEY}`);

  const width = commonestWidth(grid.map((row) => row.text));
  const odd = grid.find((row) => row.text.length !== width);
  if (odd)
    refuse(
      `Line ${odd.number}: this row is ${odd.text.length} wide, and others are ${width}. Make them all the same, with . for open ground.`,
    );
  checkSize(width, grid.length);
  const name =
    headers.name ?? (cutToFit(oneLine(fallbackName).replace(/\p{Surrogate}/gu, ""), LIMITS.name) || "Battlefield");
  return { ...headers, name, width, height: grid.length, rows: grid.map((row) => row.text) };
}

function linesOf(text: string): Line[] {
  const lines = text.split(/\r\n|[\n\r\u2028\u2029]/, MOST_LINES + 1);
  if (lines.length > MOST_LINES) refuse(`A map file holds at most ${MOST_LINES} lines. Take out what is not the map.`);
  return lines
    .map((raw, index) => {
      const number = index + 1;
      if (raw.length > LONGEST_LINE)
        refuse(
          `Line ${number}: a line holds at most ${LONGEST_LINE} characters, and a row ${FIELD_SIZE.most} cells. Shorten it.`,
        );
      const drawn = raw
        .normalize("NFKC")
        .replace(/```\w*|[,;"\p{Cf}]/gu, "")
        .replace(/[\s\p{Cc}]/gu, " ");
      return { number, ...(rowOfCells(raw) ?? { text: outOfCells(oneLine(raw)), drawn }) };
    })
    .filter(({ text }) => !/^sep=$/i.test(text));
}

/** A blank is open ground, unless it only indents the grid, trails after it, or stands between every two cells. */
function withBlanksAsGround(lines: readonly Line[]): Line[] {
  const marked = lines.filter(({ text }) => text !== "");
  const drawings = marked.flatMap(({ drawn }) => drawn?.trimEnd() ?? []);
  // Cells that are spaced out have the same gap all along a row.
  const isSpacedOut =
    drawings.every((row) => !/\S\S/.test(row)) && drawings.some((row) => /^ *\S( +)(?:\S\1){6,}\S$/.test(row));
  if (drawings.length === 0 || isSpacedOut) return marked;
  const indent = Math.min(...drawings.map((row) => row.search(/\S/)));
  // Trailing blanks count as far as the longest row, if that leaves no row short.
  const longest = Math.max(...drawings.map((row) => row.length));
  const padded = marked.every(({ drawn }) => (drawn?.length ?? longest) >= longest);
  const width = padded ? longest - indent : commonestWidth(drawings.map((row) => row.slice(indent)));
  return lines.flatMap((line) => {
    const row = line.drawn?.slice(indent);
    if (row === undefined) return line;
    if (line.text === "" && row.length !== width) return [];
    return { ...line, text: row.slice(0, Math.max(width, row.trimEnd().length)).replaceAll(" ", ".") };
  });
}

/** A row as a spreadsheet saves it, with one mark or none in each cell. */
function rowOfCells(raw: string): Omit<Line, "number"> | undefined {
  const cells = raw.split(/[,;]/.test(raw) ? /[,;]/ : "\t").map((cell) => cell.replace(/["\s\p{Cf}]/gu, ""));
  // A few stray tabs are only a blank line.
  const fewest = raw.trim() === "" ? FIELD_SIZE.least : 2;
  if (cells.length < fewest || cells.some((cell) => cell.length > 1)) return undefined;
  return { text: cells.map((cell) => cell || ".").join(""), empty: !cells.some(Boolean) };
}

/** A line without a code fence, or the quotes and empty cells that a spreadsheet puts round a heading. */
function outOfCells(line: string): string {
  const bare = line.replace(/^(?:```\w*$|```)|```$|(?<![,; ])[,; ]+$/g, "").trim();
  const unquoted = (text: string): string => /^"(.*)"$/.exec(text)?.[1]?.replaceAll('""', '"') ?? text;
  const [, label, value = ""] = /^"?(name|description|theme):?"?[,;](.*)$/i.exec(bare) ?? [];
  return label ? `${label}: ${unquoted(value)}` : unquoted(bare);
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
  if (!fits(value, most)) refuse(`Line ${number}: a map's ${key} holds ${atMost(value, most)}. Shorten it.`);
  headers[key] = value;
}

function readTheme({ number, text }: Line): Theme {
  return (
    THEMES.find((theme) => theme === fold(text)) ??
    refuse(`Line ${number}: there is no theme called ${quoted(text)}. Choose from ${listed(THEMES, "or")}.`)
  );
}

function readRow(line: Line): Line {
  const { number, text } = line;
  // Phones turn three dots into an ellipsis, which NFKC turns back.
  const marks = text.normalize("NFKC").replace(/[\s,;"\p{Cf}]/gu, "");
  const [stray] = /[^.#+]/u.exec(marks) ?? [];
  if (stray === undefined) return { ...line, text: marks };
  if (/\p{L}{3}/u.test(marks))
    refuse(`Line ${number}: ${quoted(text)} is not a row. Start it with name: or description:, or take it out. ${KEY}`);
  return refuse(`Line ${number}: ${quoted(stray)} is not a kind of terrain. ${KEY}`);
}

/** So that the row blamed is the one that is wrong, even if it comes first. */
function commonestWidth(rows: readonly string[]): number {
  const widths = rows.map((row) => row.length);
  const count = (width: number): number => widths.filter((other) => other === width).length;
  return widths.reduce((best, width) => (count(width) > count(best) ? width : best));
}
