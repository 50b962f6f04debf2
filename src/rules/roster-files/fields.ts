import { quoted, refuse } from "../text/refusal.ts";
import { narrowed } from "../text/stats-text.ts";
import type { Listing } from "./roster.ts";
import type { Cell, SheetFormat } from "./sheet-format.ts";
import { headingWords } from "./sheet-format.ts";

type Field = keyof Listing<unknown>["fields"];

/** What a roster says of a model in either game, beside its sheet. Notes are for people, and are passed over. */
const HEADINGS: readonly [Field | "notes", RegExp][] = [
  ["name", /^(?:(?:character|char|model|figure|miniature|member)(?: ?name)?|hero ?name|names?)$/],
  ["team", /^team(?: ?name)?$/],
  ["leader", /^(?:(?:is |team )?leader|lead|ldr)$/],
  ["squad", /^(?:squad|sqd)(?: ?name)?$/],
  ["portrait", /^(?:portrait|picture|pic|image|img|avatar)(?: ?(?:url|link))?$/],
  ["notes", /^(?:notes?|comments?|remarks?|description|desc|background|bio|concept|title|role|real name)$/],
  ["notes", /^(?:player|owner|points|pts|cost|total|total (?:points|cost)|id|no|#|index|row|unnamed)$/],
];

export function fieldHeaded(heading: string): Field | "notes" | undefined {
  const words = headingWords(heading);
  return HEADINGS.find(([, pattern]) => pattern.test(words))?.[0];
}

export function setField(
  listing: Pick<Listing<unknown>, "fields">,
  field: Field | "notes",
  value: string,
  line: number,
): void {
  if (field === "notes" || value === "") return;
  const earlier = listing.fields[field];
  if (earlier !== undefined && earlier !== value)
    refuse(
      `Line ${line}: The ${field} is given twice, as ${quoted(earlier)} and ${quoted(value)}. Keep one of the two.`,
    );
  listing.fields[field] = value;
}

/** One model from a spreadsheet's row or a JSON object. */
export function listingOfCells<Sheet>(
  line: number,
  cells: readonly Cell[],
  format: SheetFormat<Sheet>,
): Listing<Sheet> {
  const stats: Cell[] = [];
  const listing: Listing<Sheet> = {
    line,
    fields: {},
    readSheet: () =>
      stats.length > 0 ? format.columns.read(stats) : refuse("It has no stats. Fill them in, or take it out."),
  };
  for (const { heading, value } of cells) {
    const field = fieldHeaded(heading);
    if (field) setField(listing, field, value, line);
    // People write a dash for nothing.
    else if (!/^(?:[-–—]*|n\/a|null)$/i.test(value)) stats.push({ heading, value: plainValue(value) });
  }
  return { ...listing, headings: stats.map(({ heading }) => heading) };
}

/** Spreadsheets write 4 as 4.0, 4,00 or 4E+00, and some keyboards as a full-width digit. */
function plainValue(value: string): string {
  const narrow = narrowed(value);
  return /^\d+(?:[.,]0+|(?:[.,]\d+)?e\+\d+)$/i.test(narrow) ? `${Number(narrow.replace(",", "."))}` : narrow;
}
