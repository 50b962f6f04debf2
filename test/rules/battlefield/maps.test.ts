import fc from "fast-check";
import { expect, test } from "vitest";
import { battlefieldSchema, terrainAt } from "../../../src/rules/battlefield/field.ts";
import { readMap } from "../../../src/rules/battlefield/map-text.ts";
import { reachable } from "../../../src/rules/battlefield/paths.ts";
import { attempt, Refusal } from "../../../src/rules/text/refusal.ts";
import { at, cellsOf, readyMade } from "./fields.ts";

const rows = ["##......", "...++...", ...Array(6).fill("........")];
const text = `name: Café: the yard\ndescription: Small, but ours.\ntheme: docks\n${rows.join("\n")}\n`;
const yard = { name: "Café: the yard", description: "Small, but ours.", theme: "docks", width: 8, height: 8, rows };

/** Open ground is left empty, so the last columns and rows have nothing in them. */
function sheet(delimiter: string): string {
  const headings = ["name: Café: the yard", "", '"description: Small, but ours."', "theme: docks"];
  const grid = rows.map((row) => [...row].join(delimiter).replaceAll(".", ""));
  return `${[...headings.map((heading) => heading + delimiter.repeat(7)), ...grid].join("\r\n")}\r\n`;
}

test.each([
  ["as it is", text],
  ["from Notepad", `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["with old Mac line ends", text.replaceAll("\n", "\r")],
  ["with stray spaces and blank lines", text.replaceAll("\n", " \t\n\n  ")],
  ["in a code fence", `\`\`\`text\n${text.trim()}\`\`\``],
  ["with spaces between cells", text.replace(/[.#+](?=[.#+])/g, "$& ")],
  ["with commas between cells", text.replace(/[.#+](?=[.#+])/g, "$&,")],
  ["from a spreadsheet", sheet(",")],
  ["from a spreadsheet with semicolons", `sep=;\n${sheet(";")}`],
  ["pasted from a spreadsheet", sheet("\t")],
  [
    "from a spreadsheet with headings in cells of their own",
    sheet(",").replace("theme: ", "theme,").replace('"description: ', 'description:,"'),
  ],
  ["from a phone that capitalises and joins dots", text.replace("theme: d", "Theme : D").replaceAll("...", "…")],
])("a map reads the same %s", (_, typed) => {
  expect(readMap(typed, "upload")).toEqual(yard);
});

test.each([
  ["within rows", [".. ..#...", ".....#. ."], [".....#...", ".....#..."]],
  ["at the ends of rows", [" ....#...", ".....#.. "], [".....#...", ".....#..."]],
  ["between walls", ["#       #", "# # # # #", "###   ###"], ["#.......#", "#.#.#.#.#", "###...###"]],
  ["that fill a row", ["#...#...#", "         "], ["#...#...#", "........."]],
  ["in an indented grid", ["  #  ##...", "     ##..."], ["#..##...", "...##..."]],
])("blanks %s are open ground", (_, drawn, meant) => {
  const fourTimes = (some: string[]) => Array(4).fill(some).flat();
  expect(readMap(fourTimes(drawn).join("\n"), "upload").rows).toEqual(fourTimes(meant));
});

test("a bare grid takes the name that it is given", () => {
  expect(readMap(rows.join("\n"), "upload")).toEqual({ name: "upload", width: 8, height: 8, rows });
});

test.each([
  ["", "The map has no grid"],
  [text.replace("++", "+x"), "Line 5: “x” is not a kind of terrain"],
  [text.replace("##", "#"), "Line 4: this row is 7 wide, and others are 8"],
  [text.replace("...++", " ...++"), "Line 5: this row is 9 wide, and others are 8"],
  [text.replace("...++", "... ++"), "Line 5: this row is 9 wide, and others are 8"],
  [text.replace("docks", "moon"), "Line 3: there is no theme called “moon”"],
  [`My map\n${text}`, "Line 1: “My map” is not a row"],
  [`author: gm\n${text}`, "Line 1: a map has no “author”"],
  [text + text, "Line 12: the map already has a name"],
  [rows.slice(1).join("\n"), "this one is 8 by 7"],
  ["\n".repeat(5000), "at most 1000 lines"],
  [".".repeat(5000), "Line 1: a line holds at most 1000 characters"],
  ["........\n".repeat(61), "Line 61: a map has at most 60 rows"],
])("a faulty map is refused with its cause (%#)", (typed, cause) => {
  expect(() => readMap(typed, "upload")).toThrow(cause);
});

test("a damaged map is either refused or fit to store", () => {
  const scraps = fc.oneof(fc.string({ unit: "binary", maxLength: 3 }), fc.constantFrom("\n", "```", "name:", " ", "…"));
  const edits = fc.array(fc.tuple(fc.nat(text.length), fc.nat(3), scraps), { maxLength: 3 });
  fc.assert(
    fc.property(
      edits,
      fc.string({ unit: "binary", maxLength: 60, size: "max" }),
      fc.boolean(),
      (changes, name, bare) => {
        const whole = bare ? rows.join("\n") : text;
        const damaged = changes.reduce(
          (typed, [start, cut, scrap]) => typed.slice(0, start) + scrap + typed.slice(start + cut),
          whole,
        );
        const field = attempt(() => readMap(damaged, name));
        if (!(field instanceof Refusal)) expect(battlefieldSchema.parse(field)).toEqual(field);
      },
    ),
    { seed: 3, numRuns: 3000 },
  );
});

test("five maps are ready-made", () => {
  expect(readyMade.map((field) => field.theme)).toEqual(["arena", "catacombs", "docks", "rooftops", "street"]);
});

test.each(readyMade)("$name is the same from north and south, and all of it can be walked to", (field) => {
  expect(field.rows.map((row) => [...row].reverse().join("")).reverse()).toEqual(field.rows);
  const [first = at("A1"), ...others] = cellsOf(field).filter((cell) => terrainAt(field, cell) !== "wall");
  const routes = reachable({ field, foes: [], allies: [], flies: false }, first, Infinity);
  expect(routes.map((route) => route.to)).toEqual(others);
});
