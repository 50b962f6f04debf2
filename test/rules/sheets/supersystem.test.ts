import { describe, expect, test } from "vitest";
import { poolText } from "../../../src/rules/dice/goals.ts";
import { powersOf, superSheets, superSkills } from "../../../src/rules/supersystem/sheets/format.ts";
import { SUPER_SAMPLES } from "../../../src/rules/supersystem/sheets/samples.ts";
import { primaryDamage } from "../../../src/rules/supersystem/sheets/sheet.ts";
import { refusalOf } from "./arbitraries.ts";

const { read } = superSheets;
const sample = (name: string) => superSheets.samples.find((other) => other.name === name)?.sheet ?? expect.fail(name);
const pool = (dice: number, rerolls = 0) => ({ dice, rerolls });
const PLAIN = "Stk 5 Str 4 Dge 3 Tou 6 Mnd 2 Res 7 Sen 1 AP 8 Vitality 9";

// The figures and layout of the rulebook's profiles.
const PROFILES = {
  Wildman: `Wildman — Savage Brawler\nAP: 10\n\nAttributes\nStk 8[1] Str 4 Dge 7[1] Tou 4\nMnd 2 Res 3 Sen 2 Dmg 8[1]\n\nPowers\nSuper-Strike × 1\nSuper-Dodge × 1\nWeapon +4D, Super × 1\nVitality: 7`,
  Zoya: `Zoya — Mighty Mutate\nAP: 7\nAttributes\nStk 5 Str 7[1] Dge 4 Tou 7[2]\nMnd 2 Res 4 Sen 2 Dmg 7[1]\nPowers\nRegeneration [Throw 2D after acting:\neach goal mends Vitality 1 at a time]\nSuper-Strength × 1\nSuper-Toughness × 9\nVitality: 12`,
  "Doc Shock": `Doc Shock — Electric Blaster\nAP: 10\nAttributes\nStk 8[1] Str 2 Dge 4 Tou 4\nMnd 2 Res 4 Sen 3 Dmg 6[1]\nPowers\nRanged Attack (6D)\nSuper × 1 (Ranged Attack)\nSuper-Strike × 1\nVitality: 6`,
  Warbot: `Warbot -- Cyborg Shootist\nAP: 8\nAttributes\nStk 6[1] Str 4 Dge 3 Tou 5\nMnd 2 Res 4 Sen 3 Dmg 6[1]\nPowers\nRanged Attack (6D)\nSuper × 1 (Ranged Attack)\nSuper-Strike × 1\nVitality: 8`,
};

describe("reading a profile", () => {
  test.each(Object.entries(PROFILES))("%s, pasted from the book, is the sample", (name, text) => {
    for (const pasted of [text, text.replaceAll("\n", " "), text.replaceAll("\n", "\r\n"), text.toUpperCase()])
      expect(read(pasted)).toEqual(sample(name));
  });

  test.each([
    "stk 8[1] str 4 dge 7[1] tou 4 mnd 2 res 3 sen 2 ap 10 vit 7 weapon +4d[1]",
    "Strike: 8D[1], Strength: 4D, Dodge: 7D [1], Toughness: 4, Mind: 2, Resolve: 3, Sense: 2, AP: 10, Vitality: 7, Weapon +4D with Super 1",
    "Stk=8(1); Str=4; Dge=7d6[1]; Tou=4; Mnd=2; Res=3; Sen=2; AP=10; HP=7; Weapon 4 (claws), Super x1.",
    "Stk8 Str4 Dge7 Tou4 Mnd2 Res3 Sen2 AP10 Vit7 Super-Strike 1, super dodge, Weapon (+4D, Super × 1)",
    "Stk 8[1],Str 4,Dge 7[1],Tou 4,Mnd 2,Res 3,Sen 2,AP 10,Vit 7,Weapon +4D[1]",
    "**Stk:** 8[1] | **Str:** 4 | Dge - 7[1] / Tou 4\n- Mnd 2\n- Res\u00a03\n• Sen\t2\nAP 10 Vit 7 Weapon +4D[1]",
    "Mind Master 2 Stk 8[1] Str 4 Dge 7[1] Tou 4 Mnd 2 Res 3 Sen 2 AP 10 Vit 7 Weapon +4D[1]",
    "Austin Powers — Flight Marshal AP 10 Stk 8[1] Str 4 Dge 7[1] Tou 4 Mnd 2 Res 3 Sen 2 Vit 7 Weapon +4D[1]",
  ])("%j is Wildman", (text) => {
    expect(read(text)).toEqual(sample("Wildman"));
  });

  test.each([
    ["", { close: pool(4), ranged: null, flight: false, otherPowers: [] }],
    ["Super-Strength × 2, Weapon +3D Super × 1", { strength: pool(4, 2), close: pool(7, 3) }],
    ["Dmg 9", { close: pool(9) }],
    ["Dmg 7 Weapon +3D[1]", { close: pool(7, 1) }],
    ["Dmg 6[1] Ranged Attack (6D)", { close: pool(4), ranged: pool(6, 1) }],
    ["Dmg 6[1] Ranged Attack", { close: pool(4), ranged: pool(6, 1) }],
    ["Dmg 7 Weapon +3D, Ranged Attack 5D", { close: pool(7), ranged: pool(5) }],
    ["Mental Attack (5D) Super × 2 (Mental Attack) Flight", { mental: pool(5, 2), flight: true }],
    ["Regeneration 3D [after each turn]", { regeneration: pool(3), otherPowers: [] }],
    ["Powers: none", { otherPowers: [] }],
    ['Telekinesis 5D, Super × 1; Leap 12"', { otherPowers: ["Telekinesis 5D, Super × 1", "Leap 12″"] }],
    ["Powers Danger Sense 2, Mind Control 4D", { sense: pool(1), otherPowers: ["Danger Sense 2", "Mind Control 4D"] }],
    [
      "Force Field [adds Tou 2, once] Flight",
      { toughness: pool(6), flight: true, otherPowers: ["Force Field [adds Tou 2, once]"] },
    ],
    ['Weapon Master, "Flight Suit"', { weapon: null, flight: false, otherPowers: ["Weapon Master", "Flight Suit"] }],
    ["Flight Wall Crawling Super-Dodge × 1", { flight: true, dodge: pool(3, 1), otherPowers: ["Wall Crawling"] }],
    ["“Mine 3”", { otherPowers: ["Mine 3"] }],
  ])("with %j", (powers, expected) => {
    expect(read(`${PLAIN} ${powers}`)).toMatchObject(expected);
  });

  test("a power before the stats is no title", () => {
    expect(read(`Flight ${PLAIN}`).flight).toBe(true);
    expect(read(`Super-Strike ${PLAIN}`).strike).toEqual(pool(5, 1));
    expect(read(`Wall Crawling, ${PLAIN}`).otherPowers).toEqual(["Wall Crawling"]);
  });

  test.each([
    [PLAIN.replace("Str ", "Strenght "), "“Strenght” is not a stat. Did you mean Strength?"],
    [PLAIN.replace("Stk", "Stkk"), "Did you mean Strike?"],
    [`${PLAIN} Powers Regenration 2D`, "Did you mean Regeneration?"],
    [`${PLAIN} Strike 6`, "Strike is given twice"],
    [PLAIN.replace("Mnd 2 Res 7", ""), "leave out Mind and Resolve"],
    ["", "leave out Strike"],
    ...["", "five", "-5", "5.5", "4D4D", "5[1]3"].map((figure) => [
      PLAIN.replace("5", figure),
      /Strike a whole number|belongs to no stat/,
    ]),
    [PLAIN.replace("5", "5+2"), "“+2” belongs to no stat"],
    [PLAIN.replace("5", "5[1"), "belongs to no stat"],
    [PLAIN.replace("5", "0"), "Strike needs at least one die"],
    [PLAIN.replace("5", "9999999"), "at most 100 dice"],
    [PLAIN.replace("8", "8[1]"), "AP is a plain number from 1 to 100"],
    [`${PLAIN} Mental Attack`, "Mental Attack needs a pool"],
    [`${PLAIN} Dmg 9 Ranged Attack 6D`, "Dmg is 9D but Ranged Attack is 6D"],
    [`${PLAIN} Super × 1`, "belongs to no power"],
    ["agility 3, intuition 4", "not a SuperSystem stat"],
  ] as [string, string | RegExp][])("%j is refused", (text, cause) => {
    expect(refusalOf(() => read(text))).toMatch(cause);
  });

  test("a rank is refused", () => {
    expect(refusalOf(() => read(PLAIN, { rank: "hero" }))).toContain("no ranks");
  });
});

describe("editing", () => {
  test.each([
    ["Wildman", "", {}],
    ["Wildman", "Str 6", { strength: pool(6), close: pool(10, 1) }],
    ["Wildman", "Stk 9", { strike: pool(9, 1) }],
    ["Wildman", "Stk 9[0]", { strike: pool(9) }],
    ["Wildman", "no Super-Dodge, Super-Strike × 3", { dodge: pool(7), strike: pool(8, 3) }],
    ["Wildman", "no weapon AP 9", { weapon: null, close: pool(4), ap: 9 }],
    ["Wildman", "Wall Crawling", { otherPowers: ["Wall Crawling"] }],
    ["Doc Shock", "Dmg 7", { ranged: pool(7, 1) }],
    ["Doc Shock", "no ranged attack, flight", { ranged: null, flight: true }],
  ])("%s with %j changes only that", (name, text, changes) => {
    expect(read(text, { base: sample(name) })).toEqual({ ...sample(name), ...changes });
  });

  test("powers are dropped by name", () => {
    const base = read(`${PLAIN} Flight, Wall Crawling, X-ray Vision`);
    expect(read("no flight, no wall crawling", { base })).toMatchObject({
      flight: false,
      otherPowers: ["X-ray Vision"],
    });
    expect(refusalOf(() => read("no telepathy", { base }))).toContain("no “telepathy” to drop");
  });

  test("a Dmg of its own keeps its distance from Strength", () => {
    expect(read("Str 5", { base: read(`${PLAIN} Dmg 9`) }).close).toEqual(pool(10));
  });

  test.each([
    ["Danger Sense 2", "could be a stat or a power"],
    ["Super-Strenght × 1", "Did you mean Strength?"],
    ["Dex 4", "not a SuperSystem stat"],
    ["Toughnes 5", "Did you mean Toughness?"],
    ["Stk", "does not give Strike a whole number"],
  ])("%j is refused", (text, cause) => {
    expect(refusalOf(() => read(text, { base: sample("Zoya") }))).toContain(cause);
  });
});

test("the samples' Dmg is the book's, and Doc Shock punches for 2D", () => {
  expect(SUPER_SAMPLES.map(({ sheet }) => poolText(primaryDamage(sheet)))).toEqual([
    "8D[1]",
    "7D[1]",
    "6D[1]",
    "6D[1]",
  ]);
  expect(sample("Doc Shock").close).toEqual(pool(2));
});

test("known powers are put into words", () => {
  expect(powersOf(sample("Wildman"))).toEqual(["Super-Strike × 1", "Super-Dodge × 1", "Weapon +4D[1]"]);
});

test("attributes, damage and powers can be rolled by name", () => {
  const skills = superSkills(sample("Doc Shock"));
  expect(skills.map(({ name, pool }) => `${name} ${poolText(pool)}`).join(", ")).toBe(
    "Strike 8D[1], Strength 2D, Dodge 4D, Toughness 4D, Mind 2D, Resolve 4D, Sense 3D, Damage 6D[1], Close damage 2D, Ranged Attack 6D[1]",
  );
  expect(skills.find(({ aliases }) => aliases.includes("Dmg"))?.name).toBe("Damage");
});
