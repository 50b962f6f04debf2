import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readRoster } from "../../../src/rules/collections/read-roster.ts";
import { pulpSheets } from "../../../src/rules/pulp/sheets/format.ts";
import type { SheetFormat } from "../../../src/rules/roster-files/sheet-format.ts";
import { superSheets } from "../../../src/rules/supersystem/sheets/format.ts";

test("the manual's examples are read as it says", () => {
  const page = readFileSync(new URL("../../../docs/rosters.md", import.meta.url), "utf8");
  const [wildman = "", diver = "", ...files] = [...page.matchAll(/```\w+\s+([^`]+)```/g)].map(([, text]) => text);
  expect(superSheets.read(wildman)).toEqual(superSheets.samples[0]?.sheet);
  expect(pulpSheets.read(diver)).toMatchObject({ rank: "sidekick", weapons: ["Knife", "Pistol"] });

  const names = files.map((file = "") => {
    const format: SheetFormat<unknown> = file.includes("Stk") ? superSheets : pulpSheets;
    return readRoster(Buffer.from(file), "team", format).members.map(({ name }) => name);
  });
  expect(names).toEqual([["Indiana Jack", "Bruno"], ["Zoya"], ["Sparks"], ["Bruno"]]);
});
