import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readRoster } from "../../../src/rules/collections/read-roster.ts";
import { pulpSheets } from "../../../src/rules/pulp/sheets/format.ts";
import { writeRoster } from "../../../src/rules/roster-files/files.ts";
import type { SheetFormat } from "../../../src/rules/roster-files/sheet-format.ts";
import { superSheets } from "../../../src/rules/supersystem/sheets/format.ts";
import { LIMITS } from "../../../src/rules/text/limits.ts";
import { fold } from "../../../src/rules/text/names.ts";
import { attempt, Refusal } from "../../../src/rules/text/refusal.ts";
import { FRAGMENTS, names, pulpSheet, refusalOf, soup, superSheet } from "../sheets/arbitraries.ts";

const KINDS = ["text", "csv", "json"] as const;
const FILE_NAMES = { text: "team.txt", csv: "team.csv", json: "team.json" };

function rostersOf<Sheet>(sheet: fc.Arbitrary<Sheet>) {
  const portrait = fc.option(fc.constantFrom("https://example.com/a.png", "https://example.com/a,-b;=c?d=1#e"));
  const members = fc.uniqueArray(fc.record({ name: names, sheet, squad: fc.option(names), portrait }), {
    minLength: 1,
    maxLength: 4,
    selector: ({ name }) => fold(name),
  });
  return fc.record({ name: fc.option(names), members, leader: fc.nat(4) }).map(({ name, members, leader }) => ({
    name,
    members: members.map((member, index) => ({ ...member, leader: index === leader })),
  }));
}

function properties<Sheet>(format: SheetFormat<Sheet>, sheets: fc.Arbitrary<Sheet>) {
  const read = (text: string, fileName: string) => readRoster(Buffer.from(text), fileName, format);
  const member = (name: string, sheet: Sheet) => ({ name, sheet, leader: false, squad: null, portrait: null });
  const samples = { name: "Samples", members: format.samples.map(({ name, sheet }) => member(name, sheet)) };

  test.each(KINDS)("what is exported as %s imports the same, whatever the file is called", (kind) => {
    fc.assert(
      fc.property(rostersOf(sheets), fc.constantFrom(...Object.values(FILE_NAMES), "team"), (roster, fileName) => {
        expect(read(writeRoster(roster, kind, format), fileName)).toEqual(roster);
      }),
      { seed: 3, numRuns: 200 },
    );
  });

  test("no cell is a formula, whether a spreadsheet splits at commas or at semicolons", () => {
    fc.assert(
      fc.property(rostersOf(sheets), fc.constantFrom("text", "csv"), (roster, kind) => {
        const text = writeRoster(roster, kind, format);
        const split = text.split(/[,;\n]/).map((cell) => cell.replace(/^["\s]+/, ""));
        const parsed = kind === "csv" ? parse(text, { bom: true }).flat() : [];
        expect([...split, ...parsed].filter((cell) => /^[-=+@]/.test(cell))).toEqual([]);
      }),
      { seed: 4, numRuns: 200 },
    );
  });

  test("a damaged file is refused, or gives a roster that can be exported again", () => {
    const damage = fc.record({
      at: fc.nat(),
      cut: fc.nat(20),
      text: fc.oneof(soup(FRAGMENTS, 3), fc.string({ unit: "binary" })),
    });
    fc.assert(
      fc.property(fc.constantFrom(...KINDS), fc.array(damage, { maxLength: 3 }), (kind, damages) => {
        const damaged = damages.reduce(
          (file, { at, cut, text }) => file.slice(0, at % file.length) + text + file.slice((at % file.length) + cut),
          writeRoster(samples, kind, format),
        );
        const roster = attempt(() => read(damaged, FILE_NAMES[kind]));
        if (roster instanceof Refusal) return;
        const { name, members } = roster;
        expect(read(writeRoster(roster, kind, format), FILE_NAMES[kind])).toEqual({ name, members });
      }),
      { seed: 5, numRuns: 500 },
    );
  });

  test("random bytes are refused", () => {
    fc.assert(
      fc.property(fc.uint8Array({ maxLength: 300 }), fc.constantFrom(...KINDS), (bytes, kind) => {
        expect(() => readRoster(bytes, FILE_NAMES[kind], format)).toThrow(Refusal);
      }),
      { seed: 6, numRuns: 300 },
    );
  });

  test.each(KINDS)("200 models import from %s, and 201 do not", (kind) => {
    const sheet = format.read(format.example);
    const file = (length: number) =>
      writeRoster({ name: null, members: Array.from({ length }, (_, n) => member(`Thug ${n}`, sheet)) }, kind, format);
    expect(read(file(200), FILE_NAMES[kind]).members).toHaveLength(200);
    expect(refusalOf(() => read(file(201), FILE_NAMES[kind]))).toMatch(/^Line \d+: A game holds at most 200 models/);
  });

  test("a file of one mark repeated up to the limit is refused", () => {
    for (const start of ["", "Name,Str,Luck\nx", "Name: x\n", '{"members":[{"name":'])
      for (const filler of [" ", "\r", ",", '"', "[", "a", "a\n", "a,", "“", "; ", "1", '""\n']) {
        const bytes = Buffer.alloc(LIMITS.rosterBytes, filler).fill(start, 0, start.length);
        expect(() => readRoster(bytes, "team", format)).toThrow(Refusal);
      }
  });
}

describe("SuperSystem", () => properties(superSheets, superSheet));
describe("Pulp Action", () => properties(pulpSheets, pulpSheet));
