import { writeCsv } from "./csv.ts";
import { writeJson } from "./json.ts";
import type { Roster } from "./roster.ts";
import type { SheetFormat } from "./sheet-format.ts";
import { writeText } from "./text.ts";

const WRITERS = { text: writeText, csv: writeCsv, json: writeJson };

/** A file that `readRoster` turns back into the same roster. */
export function writeRoster<Sheet>(
  roster: Roster<Sheet>,
  as: "text" | "csv" | "json",
  format: SheetFormat<Sheet>,
): string {
  return WRITERS[as](roster, format);
}
