import { attempt, Refusal, refuse } from "../text/refusal.ts";
import { findHeader, readCsv, writeCsv } from "./csv.ts";
import { readJson, writeJson } from "./json.ts";
import { checkedRoster, type Listing, type Roster } from "./roster.ts";
import type { SheetFormat } from "./sheet-format.ts";
import { labelOf, readText, writeText } from "./text.ts";

/** Reads a whole roster from text, CSV or JSON, or refuses with the line and the cause. It may be for one of `games`. */
export function readRosterText<Sheet>(
  file: string,
  fileName: string,
  format: SheetFormat<Sheet>,
  games: readonly SheetFormat<unknown>[],
): Roster<Sheet> {
  // Text copied from a chat may keep its code fence or a terminal's colours.
  const text = file.replace(/^```\w*$|\p{Cc}(?<!\s)\[[\d;]*m/gmu, "");
  if (text.trim() === "") refuse("That file is empty. Save it again, and upload that.");
  const readAs = <S>(game: SheetFormat<S>): Roster<S> | Refusal =>
    attempt(() => checkedRoster(listingsOf(text, fileName, game), game));
  const roster = readAs(format);
  if (!(roster instanceof Refusal)) return roster;
  const other = games.find((game) => game.game.key !== format.game.key && !(readAs(game) instanceof Refusal));
  if (!other) throw roster;
  // A few stats of one game can pass for a sheet of the other, so the first cause is given too.
  return refuse(
    `That looks like a roster for ${other.game.name}, but this game is ${format.game.name}. Import it into a game of ${other.game.name}, or mend it. ${roster.message}`,
  );
}

/** What is in a file counts for more than its name, as people save one kind under another's ending. */
function listingsOf<Sheet>(text: string, fileName: string, format: SheetFormat<Sheet>): Listing<Sheet>[] {
  if (/^(?:\{|\[\s*[{[\]])/.test(text.trimStart()) || (/\.json$/i.test(fileName) && /^[[/]/.test(text.trimStart())))
    return readJson(text, format);
  const lines = text.split("\n");
  const header = findHeader(lines, format);
  const isSpreadsheet = /\.[ct]sv$/i.test(fileName);
  const labelled = lines
    .slice(0, header?.index)
    .some((line) => /^\s*name/i.test(line) && labelOf(line.trim())?.field === "name");
  if (header && (isSpreadsheet || !labelled)) return readCsv(lines, header, format);
  if (isSpreadsheet && !labelled)
    refuse(`No row of headings was found. Begin with one like ${headingsOf(format)}, and give each model a row.`);
  return readText(lines, format);
}

function headingsOf<Sheet>({ columns, example, read }: SheetFormat<Sheet>): string {
  return ["Name", ...columns.write(read(example)).map((cell) => cell.heading)].join(", ");
}

const WRITERS = { text: writeText, csv: writeCsv, json: writeJson };

/** A file that `readRoster` turns back into the same roster. */
export function writeRoster<Sheet>(
  roster: Roster<Sheet>,
  as: "text" | "csv" | "json",
  format: SheetFormat<Sheet>,
): string {
  return WRITERS[as](roster, format);
}
