import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { pulpSheets } from "../../../src/rules/pulp/sheets/format.ts";
import { pulpSheetSchema } from "../../../src/rules/pulp/sheets/sheet.ts";
import type { SheetFormat } from "../../../src/rules/roster-files/sheet-format.ts";
import { superSheets } from "../../../src/rules/supersystem/sheets/format.ts";
import { superSheetSchema } from "../../../src/rules/supersystem/sheets/sheet.ts";
import { LIMITS } from "../../../src/rules/text/limits.ts";
import { attempt, Refusal } from "../../../src/rules/text/refusal.ts";
import { FRAGMENTS, pulpSheet, refusalOf, soup, superSheet } from "./arbitraries.ts";

function properties<Sheet>(
  format: SheetFormat<Sheet>,
  sheets: fc.Arbitrary<Sheet>,
  schema: { parse(sheet: unknown): Sheet },
) {
  test("what is written reads the same, also flattened to one line or laid over itself", () => {
    fc.assert(
      fc.property(sheets, (sheet) => {
        const text = format.write(sheet);
        expect(format.read(text)).toEqual(sheet);
        expect(format.read(text.replaceAll("\n", " "))).toEqual(sheet);
        expect(format.read(text, { base: sheet })).toEqual(sheet);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test("any text is refused, or gives a legal sheet that can be written and read again", () => {
    const texts = fc.oneof(soup(FRAGMENTS, 4), soup(FRAGMENTS, 30), fc.string({ unit: "binary" }));
    const base = format.read(format.example);
    const before = structuredClone(base);
    fc.assert(
      fc.property(texts, fc.constantFrom("", `${format.example}\n`), fc.boolean(), (text, start, editing) => {
        const sheet = attempt(() => format.read(start + text, editing ? { base } : {}));
        if (!(sheet instanceof Refusal)) expect(format.read(format.write(schema.parse(sheet)))).toEqual(sheet);
      }),
      { seed: 2, numRuns: 5000 },
    );
    expect(base).toEqual(before);
  });

  test("one word or mark repeated up to the limit is read or refused, and past it is refused", () => {
    for (const text of FRAGMENTS.flatMap((word) => [word, `${word} `, `a${word}`])) {
      const sheet = attempt(() => format.read("".padEnd(LIMITS.stats, text)));
      if (!(sheet instanceof Refusal)) expect(schema.parse(sheet)).toEqual(sheet);
    }
    expect(refusalOf(() => format.read("x".repeat(LIMITS.stats + 1)))).toContain("at most 2000 characters");
  });
}

describe("SuperSystem", () => properties(superSheets, superSheet, superSheetSchema));
describe("Pulp Action", () => properties(pulpSheets, pulpSheet, pulpSheetSchema));
