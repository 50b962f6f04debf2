import { describe, expect, test } from "vitest";
import { pulpSheets } from "../../../src/rules/pulp/sheets/format.ts";
import { costOf } from "../../../src/rules/pulp/sheets/sheet.ts";
import { skillNamed } from "../../../src/rules/pulp/sheets/skills.ts";
import { refusalOf } from "./arbitraries.ts";

const { read, write, samples } = pulpSheets;
const jack = samples.find(({ name }) => name === "Indiana Jack")?.sheet ?? expect.fail("no Jack");
const oneLine = (...args: Parameters<typeof read>) => write(read(...args)).replace("\n", "; ");

describe("reading a sheet", () => {
  test.each([
    "agility 3, intuition 4, luck 2, carries whip, pistol",
    "intuition 4 agility 3 luck 2 carries whip and pistol",
    "Agi: 3\nInt = 4\nLck - 2\nWeapons: whip and pistol",
    "3 agility, 4 intuition, 2 luck; carrying a whip & a pistol.",
    "3 agility 4 intuition 2 luck hero carries whip, pistol",
    "agility3 / intuition4 / luck2 / armed with whip, pistol",
    "agility 3,intuition 4,luck 2,carries whip,pistol",
    "carries whip, pistol, agility 3, observation 4 and luck 2.",
    "weapons: whip and pistol agility 3 Intuition and observation 4 luck 2",
    "Indiana Jack\nHero\n- Agility 3\n- Intuition 4\n- Luck 2\nCarries: whip, pistol",
    "Indiana Jack\nAgility 3\nIntuition 4\nLuck 2\nWeapons:\n- whip\n- pistol",
    "Indiana Jack — Hero (63 points) Agility 3 Intuition 4 Luck 2 Carries whip, pistol",
    "Indiana Jack — Adventurer Intuition and observation 4 Agility 3 Luck 2 Carries whip, pistol",
    "Indiana Jack (Hero): **Agility** 3, **Intuition** 4, **Luck** 2, carries whip, pistol",
    "Agent 13, Hero, Agility 3D, Intuition 4D, Luck 2D, carries whip, pistol",
    "Agent 7 — Hero\nAgility 3, Intuition 4, Luck 2, carries whip, pistol",
  ])("%j is Indiana Jack", (text) => {
    expect(read(text)).toEqual(jack);
  });

  test.each([
    ["", "Hero"],
    ["Sidekick", "Sidekick"],
    ["sidekick driving 2 deep sea diving 1", "Sidekick, driving 2, deep sea diving 1"],
    ["driving 2, agility 3, sidekick", "Sidekick, Agility 3, driving 2"],
    ["Persuasion, seduction and trickery 3, Weapons skills 2", "Hero, Persuasion 3, Weapons 2"],
    ["trickery 1, weapons: 3, weapons: tommy gun", "Hero, Persuasion 1, Weapons 3; Carries Tommy gun"],
    [
      "Heavy Weapons 3, hero worship 1, animal persuasion 2",
      'Hero, Heavy Weapons 3, "hero worship" 1, animal persuasion 2',
    ],
    ["Special skills: 4x4 driving 2, lock-picking 1", 'Hero, "4x4 driving" 2, "lock-picking" 1'],
    ["carries Colt 45, knife; knife throwing 2", 'Hero, knife throwing 2; Carries Knife, "Colt 45"'],
    ["carries 3 flares, .38 revolver, map of 1912", 'Hero; Carries 3 Flares, ".38 revolver", "Map of 1912"'],
    ["carries whip, rope and 2 knives, 3 agility", "Hero, Agility 3; Carries Whip, Rope, 2 Knives"],
    ["carries flare x 3, two boxes of nails, 4x dynamite", "Hero; Carries Flare ×3, 2 Boxes of nails, Dynamite ×4"],
    ["carries a machete (sword), 1912 map, luck 2", 'Hero, Luck 2; Carries Machete (sword), "1912 map"'],
    ["carries Colt 45 revolver (pistol) and 20 dollars", 'Hero; Carries "Colt 45 revolver (pistol)", 20 Dollars'],
    ["Jack: driving 2, luck 1", "Hero, Luck 1, driving 2"],
    ["carries nothing", "Hero; Carries Fists"],
    ["strength 10, agility 0", "Hero, Strength 10, Agility 0"],
    ["“lock” 2", 'Hero, "lock" 2'],
  ])("%j", (text, expected) => {
    expect(oneLine(text)).toBe(expected);
  });

  test("the rank is the text's, else the one given, else the edited sheet's", () => {
    const base = read("extra");
    expect(read("hero", { rank: "sidekick", base }).rank).toBe("hero");
    expect(read("", { rank: "sidekick", base }).rank).toBe("sidekick");
    expect(read("", { base }).rank).toBe("extra");
  });

  test.each([
    ["agility 11", "from 0 to 10"],
    ["agility -1", "from 0 to 10"],
    ["agility 2.5", "from 0 to 10"],
    ["agility 2,5", "from 0 to 10"],
    ["driving 12\nagility 3", "from 0 to 10"],
    ["strength 6, agility 5", "add up to 11"],
    ["extra, strength 9", "Strength 9 and Agility 2"],
    ["agility 3, agi 2", "Agility is given twice"],
    ["Driving 3, driving 2", "Driving is given twice"],
    ["agilty 3", "Did you mean Agility?"],
    ["agility, luck 2", "“agility” has no level"],
    ["driving, sidekick, luck 2", "“driving” has no level"],
    ["agility intuition 4", "could be one skill or end in Intuition"],
    ["Indiana Jack Intuition 4", "could be one skill or end in Intuition"],
    ["Jack — Explorer driving 2", "could be a title and a skill"],
    ["driving\nagility 3", "“driving” has no level"],
    ["luck 2 3", "“3” belongs to no skill"],
    ["Strength/Agility 3", "more than one skill"],
    ["hero, sidekick", "two ranks"],
    ["extra sensory perception 2", "could be a rank or one skill"],
    ["carries whip, pistol driving 2", "could be a weapon or a skill"],
    ["vitality 500", "from 1 to 99"],
    ["points 5", "worked out for you"],
    ["Stk 8[1] Str 4", "SuperSystem stat"],
    [`${"x".repeat(41)} 1`, "at most 40 characters"],
  ])("%j is refused", (text, cause) => {
    expect(refusalOf(() => read(text))).toContain(cause);
  });

  test.each([
    ["luck 3, driving 1", "Hero, Agility 3, Intuition 4, Luck 3, driving 1; Carries Whip, Pistol"],
    ["no luck, no whip", "Hero, Agility 3, Intuition 4; Carries Pistol"],
    ["carries rifle", "Hero, Agility 3, Intuition 4, Luck 2; Carries Rifle"],
  ])("editing Jack with %j changes only that", (text, expected) => {
    expect(oneLine(text, { base: jack })).toBe(expected);
  });
});

describe("naming a skill", () => {
  const sheet = read("Driving 2, Diving 1, Luthier 1, Interrogation 3");

  test.each([
    ["driving", "Driving"],
    ["dr", "Driving"],
    ["int", "Intuition"],
    ["inter", "Interrogation"],
    ["lu", "Luck"],
    ["Weapons skills", "Weapons"],
    ["sed", "Persuasion"],
    ["  sword   swallowing ", "sword swallowing"],
  ])("%j is %s", (typed, name) => {
    expect(skillNamed(sheet, typed)).toBe(name);
  });

  test("what could be two skills, or is nothing, is refused", () => {
    expect(refusalOf(() => skillNamed(sheet, "d"))).toContain("could be Driving or Diving");
    expect(refusalOf(() => skillNamed(sheet, " "))).toContain("needs a name");
  });
});

describe("cost", () => {
  test("Indiana Jack costs 63", () => {
    expect(costOf(jack)).toEqual({
      total: 63,
      items: [
        { name: "Hero", points: 30 },
        { name: "Agility 3", points: 11 },
        { name: "Intuition 4", points: 16 },
        { name: "Luck 2", points: 6 },
      ],
    });
  });

  test("a Sidekick's further levels cost 2, level 0 is free, and so is an Extra", () => {
    expect(costOf(read("sidekick, driving 3, luck 1, strength 0")).total).toBe(16);
    expect(costOf(read("extra, weapons 9")).total).toBe(0);
  });

  test("any of four sample Heroes with any two sample Sidekicks fits within 100 points", () => {
    const costs = (rank: string) =>
      samples.filter(({ sheet }) => sheet.rank === rank).map(({ sheet }) => costOf(sheet).total);
    expect(costs("hero")).toHaveLength(4);
    expect(Math.max(...costs("hero")) + 2 * Math.max(...costs("sidekick"))).toBeLessThanOrEqual(100);
  });

  test.each(samples)("$name is a legal sheet", ({ sheet }) => {
    expect(read(write(sheet))).toEqual(sheet);
  });
});
