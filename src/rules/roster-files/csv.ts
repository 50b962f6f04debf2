import { CsvError, parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { LIMITS, rawLimit } from "../text/limits.ts";
import { fold } from "../text/names.ts";
import { attempt, quoted, Refusal, refuse } from "../text/refusal.ts";
import { fieldHeaded, listingOfCells } from "./fields.ts";
import { checkCount, type Listing, type Roster } from "./roster.ts";
import type { Cell, SheetFormat } from "./sheet-format.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const MOST_COLUMNS = 100;
const LINES_ABOVE_HEADER = 30;
const FIGURE = /^\d+d?(?:\[\d+\])?$/i;

export function writeCsv<Sheet>(roster: Roster<Sheet>, format: SheetFormat<Sheet>): string {
  const rows = roster.members.map((member): Cell[] => [
    { heading: "Name", value: member.name },
    ...format.columns.write(member.sheet),
    { heading: "Leader", value: member.leader ? "yes" : "no" },
    { heading: "Squad", value: member.squad ?? "" },
    { heading: "Portrait", value: member.portrait ?? "" },
    { heading: "Team", value: roster.name ?? "" },
  ]);
  const wanted = ({ rare }: Cell, column: number): boolean => !rare || rows.some((row) => row[column]?.value);
  const header = rows[0]?.filter(wanted).map((cell) => cell.heading) ?? ["Name"];
  const values = rows.map((row) => row.filter(wanted).map((cell) => guardFormulas(cell.value)));
  // Without a byte-order mark, Excel garbles accents.
  return stringify([header, ...values], { bom: true, record_delimiter: "windows", quoted_match: /[;“”]/ });
}

export interface Header {
  /** Counted from 0. */
  index: number;
  delimiter: string;
}

/** The first line that holds headings, and what separates them. Titles and Excel's `sep=` line may come before it. */
export function findHeader<Sheet>(lines: readonly string[], format: SheetFormat<Sheet>): Header | undefined {
  let tried = 0;
  for (const [index, line] of lines.entries()) {
    // A line such as "Powers: ..." belongs to a text roster, whatever it lists.
    if (!/\p{L}/u.test(line) || /^(?:\p{L}+: |Carries )/u.test(line)) continue;
    if (tried++ > LINES_ABOVE_HEADER) break;
    for (const delimiter of DELIMITERS) {
      const cells = line.split(delimiter, MOST_COLUMNS).map((cell) => cell.trim());
      const headings = cells.filter((cell) => cell.length <= LIMITS.name * 2 && !/\d/.test(cell));
      const known = headings.filter((heading) => format.columns.knows(heading)).length;
      const hasName = headings.some((heading) => fieldHeaded(heading) === "name");
      if (known >= (hasName ? 1 : 3)) return { index, delimiter };
    }
  }
  return undefined;
}

interface Row {
  line: number;
  cells: string[];
}

export function readCsv<Sheet>(lines: readonly string[], header: Header, format: SheetFormat<Sheet>): Listing<Sheet>[] {
  const [top, ...rows] = rowsOf(lines, header);
  const headings = withNameColumn(top?.cells ?? [], header.index + 1, format);
  if (top) checkQuotes(top, headings, header, format);
  const listings: Listing<Sheet>[] = [];
  for (const row of rows) {
    checkQuotes(row, headings, header, format);
    if (isAside(row, top?.cells ?? [], row === rows.at(-1))) continue;
    checkCount(listings.length + 1, row.line);
    listings.push(listingOfCells(row.line, cellsOf(row, headings), format));
  }
  const title = lines.slice(0, header.index).map((line) => /^"?team ?[:,;\t] *([^",;\t]+)/i.exec(line)?.[1]);
  for (const { fields } of listings) fields.team ??= title.find(Boolean)?.trim() ?? "";
  return listings;
}

function rowsOf(lines: readonly string[], { index, delimiter }: Header): Row[] {
  // Empty rows are emptied outright, as the parser is slow over rows of uneven length.
  const text = lines
    .slice(index)
    .map((line) => (isEmptyRow(line) ? "" : line))
    .join("\n");
  const rows: Row[] = [];
  let end = index;
  let records = 0;
  const keep = (record: string[], { lines: read }: { lines: number }): null => {
    end = index + read;
    const line = end - record.join("").split("\n").length + 1;
    const cells = record.map((cell) => unguardFormulas(cell.trim()));
    if (cells.findLastIndex(Boolean) >= MOST_COLUMNS)
      refuse(`Line ${line}: A roster holds at most ${MOST_COLUMNS} columns. Take some out.`);
    if (cells.some((cell) => cell.length > rawLimit(LIMITS.stats)))
      refuse(`Line ${line}: A cell is far too long. Shorten it, or close its quotes.`);
    if (cells.some(Boolean)) rows.push({ line, cells: cells.slice(0, MOST_COLUMNS) });
    // Leaves room for repeated headers and notes, and stops early on a file that is far too long.
    checkCount(records++ / 2 - 1, line);
    return null;
  };
  try {
    const options = { relax_column_count: true, relax_quotes: true, skip_empty_lines: true, ltrim: delimiter !== "\t" };
    parse(straightQuotes(text, delimiter), { ...options, delimiter, record_delimiter: "\n", on_record: keep });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const line = lines.findIndex((text, at) => at >= end && text.trim() !== "") + 1;
    refuse(`Line ${line}: A quote is opened and not closed where its cell ends. Close it, or take it out.`);
  }
  return rows;
}

/** A stray quote pairs with one further down, and the rows between would pass for one cell of several lines. */
function checkQuotes<Sheet>(
  row: Row,
  headings: readonly string[],
  { delimiter }: Header,
  format: SheetFormat<Sheet>,
): void {
  const isModel = (text: string): boolean => {
    const cells = text
      .split(delimiter, headings.length)
      .map((value, at) => ({ heading: headings[at] ?? "", value: value.trim() }));
    if (cells.length < 2) return false;
    // Prose has a space after its commas, and a spreadsheet has none.
    const isProse = text.split(`${delimiter} `).length === text.split(delimiter).length;
    const hasFigure = cells.some(({ heading, value }) => FIGURE.test(value) && format.columns.knows(heading));
    if (isProse) return hasFigure && cells.length === headings.length;
    return hasFigure || !(attempt(() => listingOfCells(row.line, cells, format).readSheet()) instanceof Refusal);
  };
  let line = row.line;
  for (const cell of row.cells) {
    const [first = "", ...later] = cell.split("\n");
    const swallowed = later.find(isModel);
    if (swallowed !== undefined)
      refuse(
        `Line ${line}: The quote before ${quoted(first.replace(/^"/, ""))} is not closed until line ${line + later.length}, so the row ${quoted(swallowed)} would be lost. Close the quote or take it out; if it is all one note, put it on one line.`,
      );
    line += later.length;
  }
}

function isEmptyRow(line: string): boolean {
  return !/[^\s,;|]/.test(line.replaceAll('""', ""));
}

/** A word processor curls the quotes round cells. It leaves no straight ones, which tells its work from a name's own. */
function straightQuotes(text: string, delimiter: string): string {
  const opensCell = new RegExp(`(?:^|[${delimiter}]) ?[“„][^\\n“„”]*[”“](?:$|[${delimiter}”“])`, "m");
  return !text.includes('"') && opensCell.test(text) ? text.replace(/[“”„]/g, '"') : text;
}

/** With no heading that says Name, a first column that is no stat holds the names. */
function withNameColumn<Sheet>(headings: string[], line: number, format: SheetFormat<Sheet>): string[] {
  if (headings.some((heading) => fieldHeaded(heading) === "name")) return headings;
  const [first = "", ...rest] = headings;
  if (fieldHeaded(first) || format.columns.knows(first)) refuse(`Line ${line}: No column is headed Name. Add one.`);
  return ["Name", ...rest];
}

/** A comment, a rule, the header again, or a last row of totals. */
function isAside({ cells }: Row, headings: readonly string[], last: boolean): boolean {
  const [first = "", ...rest] = cells.filter(Boolean);
  if (rest.length === 0 && /^(?:#|\/\/)/.test(first)) return true;
  if (cells.every((cell) => /^[-:=]*$/.test(cell))) return true;
  if (last && /^totals?:?$/i.test(first) && rest.every((cell) => /^[\d.,]+$/.test(cell))) return true;
  return cells.every((cell, column) => fold(cell) === fold(headings[column] ?? ""));
}

function cellsOf({ line, cells }: Row, headings: readonly string[]): Cell[] {
  return cells.flatMap((value, column) => {
    const heading = headings[column];
    if (heading) return [{ heading, value }];
    if (value === "" || (column === 0 && /^\d+$/.test(value))) return [];
    return refuse(
      `Line ${line}: ${quoted(value)} is under no heading. Give its column one, or put quotes round a cell that holds a comma.`,
    );
  });
}

// A spreadsheet may begin a cell after any comma or semicolon, whichever the file meant as its separator.
const CELL_START = `((?:^|[,;])[ "]*)`;
const RISKY = `(?=[-=+@＝＋－＠'‘’])`;
const UNGUARDED = new RegExp(`${CELL_START}${RISKY}`, "g");
const GUARDED = new RegExp(`${CELL_START}['‘’]${RISKY}`, "g");

/** Puts an apostrophe before whatever could start a formula, and before an apostrophe, so that it can be undone. */
export function guardFormulas(text: string): string {
  return text.replace(UNGUARDED, "$1'");
}

export function unguardFormulas(text: string): string {
  return text.replace(GUARDED, "$1");
}
