import { describe, expect, test } from "vitest";
import { openClub } from "./club.ts";

const SUPER = "Stk 4, Str 4, Dge 4, Tou 9, Mnd 4, Res 4, Sen 4, AP 9, Vitality 99";
const GAMES = {
  pulp: {
    sheet: (weapon: string) => `Weapons 3, Luck 2, carries ${weapon}`,
    setUp: ["Flare", "Rocket"].map((name) => `gm: /gm weapon name:${name} normal:30 damage:0 uses:3`),
    foe: "Extra, Vitality 99",
    left: (count: number) => `has ${["no uses", "1 use", "2 uses"][count]} left`,
  },
  supersystem: {
    sheet: (power: string) => `${SUPER}, ${power} 1D (ranged, uses 3)`,
    setUp: [],
    foe: SUPER,
    left: (count: number) => `has ${count} use`,
  },
};

describe.each([
  ["pulp", "10x10"],
  ["pulp", "none"],
  ["supersystem", "10x10"],
  ["supersystem", "none"],
] as const)("in %s (map: %s), a use that is spent", (rules, map) => {
  const { sheet, setUp, foe, left } = GAMES[rules];
  const [leave, join] = ["p1: /scene leave who:Rex", "gm: /scene join who:Rex"];
  const create = (weapon: string) => `p1: /character create name:Rex stats:${sheet(weapon)}`;
  const remove = "gm: /character remove name:Rex";
  const rewrite = (weapon: string) =>
    `gm: /character edit name:Rex stats:${rules === "pulp" ? "" : "no Flare, "}${sheet(weapon)}`;

  /** Rex fires, these things are done, and he fires again when he next may. */
  async function afterwards(weapon: string, ...lines: string[]) {
    const club = await openClub();
    await club.play(
      `gm: /game start rules:${rules} map:${map}`,
      ...setUp,
      create("Flare"),
      `p2: /character create name:Ally stats:${sheet("Flare")}`,
      "gm: /team edit team:Team Ally side:Team Rex",
      `gm: /gm spawn name:Ogre stats:${foe}`,
      "gm: /scene start",
    );
    const fire = async (weapon: string) => {
      for (let tries = 0; tries < 20; tries++) {
        const answer = await club.play(`p1: /attack target:Ogre with:${weapon}${map === "none" ? " range:6" : ""}`);
        if (!answer.startsWith("(only")) return answer;
        await club.play("gm: /gm skip");
      }
      throw new Error("Rex never had a shot");
    };
    expect(await fire("Flare")).toContain(left(2));
    for (const line of lines) expect(await club.play(line), line).not.toMatch(/^\(only/);
    return fire(weapon);
  }

  test.each([
    ["leaving and rejoining", "Flare", [leave, join]],
    ["removing and making again", "Flare", [leave, remove, create("Flare"), join]],
    ["making again in another team", "Flare", [leave, remove, "p1: /team create name:B", create("Flare"), join]],
    ["renaming it on the sheet", "Rocket", [rewrite("Rocket")]],
    ["making again with it renamed", "Rocket", [leave, remove, create("Rocket"), join]],
    [
      "making again, and joining under another name",
      "Flare",
      [leave, remove, create("Flare"), "p1: /character edit name:Rex rename:Max", "gm: /scene join who:Max"],
    ],
  ])("is not refilled by %s", async (_, weapon, lines) => {
    expect(await afterwards(weapon, ...lines)).toContain(left(1));
  });

  test.each([
    ["a rest", [leave, remove, create("Flare"), "gm: /gm rest who:Rex", join]],
    ["the next scene", [leave, remove, create("Flare"), "gm: /scene end", "gm: /scene start"]],
  ])("comes back with %s", async (_, lines) => {
    expect(await afterwards("Flare", ...lines)).toContain(left(2));
  });
});
