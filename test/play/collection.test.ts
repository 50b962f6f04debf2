import { describe, expect, test } from "vitest";
import { openClub } from "./club.ts";

const TANK = "Stk 4 Dge 3 Str 4 Tou 4 Mnd 4 Res 4 Sen 4 AP 6 Vitality 9";

describe("with no game", () => {
  test("sheets are made, changed and removed, under the rules that their stats belong to", async () => {
    const club = await openClub();
    await club.play(
      "p1: /character sample name:Wildman",
      `p1: /character create name:Tank stats:${TANK}`,
      "p1 in dm: /character create name:Jo stats:strength 3, driving 2",
      "p1: /character edit name:Jo stats:luck 2 rename:Joan",
      "p1: /character remove name:Wildman",
    );
    await club.restart();

    expect(await club.play("p1: /team list")).toMatch(/\(Pulp Action\): Joan\n.*\(SuperSystem\): Tank\n/);
    expect(await club.play("p1: /character show name:Joan")).toMatch(/Luck 2.*driving 2/s);
    expect(await club.play("p2: /team list")).toContain("no sheets of your own");
  });

  test("half a SuperSystem sheet is not taken for Pulp Action's special skills", async () => {
    const club = await openClub();

    expect(await club.play("p1: /character create name:Tank stats:Stk 4 Dge 4")).toContain("The stats leave out");
    expect(club.query("select * from saved_teams")).toEqual([]);
  });

  test("/privacy lists a collection, and erases its user's alone", async () => {
    const club = await openClub();
    await club.play("p1: /character sample name:Wildman", "p2: /character sample name:Bruno");

    expect(await club.play("p1: /privacy")).toContain("In your collection: **Team Wildman**");
    await club.play("p1: [Erase me…]", "p1: [Erase me for good]");

    expect(await club.play("p1: /privacy")).toContain("Nothing is stored");
    expect(await club.play("p2: /team list")).toContain("Bruno");
  });
});

describe("rolls read the collection", () => {
  test("where there is no game, and in one where their roller has no character", async () => {
    const club = await openClub();
    await club.play("p1 in dm: /character sample name:Wildman", "p1 in dm: /character sample name:Vera Storm");

    expect(await club.play("p1: /roll pool:strike")).toMatch(/Wildman.*Strike 8D\[1\]/s);
    expect(await club.play("p1: /odds roll pool:pistol")).toMatch(/Vera Storm.*Pistol \(Weapons\).*3/s);
    club.dice(1, 1, 1, 1);
    expect(await club.play("p1: /roll pool:save")).toMatch(/Save \(Agility and Luck\) 4/);
    expect(await club.play("p1: /roll pool:5D")).toContain("goal");

    await club.play("gm: /game start rules:supersystem", "p2: /character sample name:Zoya");
    expect(await club.play("p1: /roll pool:strike vs:Zoya dodge")).toMatch(/Wildman.*vs Zoya's Dodge 4D/s);
    await club.play(`p1: /character create name:Tank stats:${TANK}`);
    expect(await club.play("p1: /roll pool:strike")).toMatch(/Tank.*Strike 4D/s);
  });

  test("and ask whose sheet, until one is the default", async () => {
    const club = await openClub();
    await club.play("p1: /character sample name:Wildman", "p1: /character sample name:Zoya team:Rivals");

    expect(await club.play("p1: /roll pool:strike")).toContain("Which character: Zoya or Wildman?");
    expect(await club.play("p1: /character use name:Zoya", "p1: /roll pool:strike")).toContain("Zoya");
    await club.play("gm: /game start rules:pulp");
    expect(await club.play("p1: /odds attack attacker:Wildman target:Zoya")).toContain("**Wildman** against **Zoya**");
  });
});

test("a file and a form add to the collection, which keeps to its limit", async () => {
  const club = await openClub();
  const file = (name: string, count: number) =>
    club.file(
      `${name}.csv`,
      `Name,Agility,Team\n${Array.from({ length: count }, (_, n) => `M${n},2,${name}`).join("\n")}`,
    );

  await club.play(`p1: /team import file:${file("Mob", 199)}`);
  expect(await club.play(`p1: /team import file:${file("More", 2)}`)).toContain("at most 25 teams and 200 characters");
  await club.play("p1: /character create name:Tank");
  await club.play(`p1: {stats: ${TANK}}`);

  expect(await club.play("p1: /team list")).toMatch(/SuperSystem\): Tank.*Mob\*\* \(Pulp Action.*200 of 200/s);
});

describe("in a direct message", () => {
  const inDm = (...lines: string[]) => lines.map((line) => `p1 in dm: ${line}`);

  test.each([
    ["during a spar", ["/spar"]],
    ["after a spar", ["/spar", "/scene concede"]],
    ["after a game has ended", ["/game start rules:supersystem", "/game end"]],
  ])("the collection is within reach %s", async (_, lines) => {
    const club = await openClub();
    await club.play(...inDm("/character sample name:Vera Storm", ...lines));
    const file = club.file("more.csv", "Name,Agility,Team\nJo,2,Mob");

    await club.play(...inDm(`/character create name:Tank stats:${TANK}`, "/character sample name:Zoya"));
    await club.play(...inDm("/character edit name:Tank rename:Hulk", "/character remove name:Zoya"));
    await club.play(...inDm("/team edit team:Team Tank name:Heavies", `/team import file:${file}`));

    expect(await club.play(...inDm("/team list"))).toMatch(
      /Your collection.*Mob.*Heavies\*\* \(SuperSystem\): Hulk\n.*Vera/s,
    );
    expect(await club.play(...inDm("/character show name:Vera"))).toContain("a saved team");
    expect(await club.play(...inDm("/team export team:Heavies"))).toContain("The roster of **Heavies**");
    expect(await club.play(...inDm("/roll pool:pistol character:Vera Storm"))).toMatch(/Vera Storm.*Pistol/s);
    expect(await club.play(...inDm("/odds attack attacker:Hulk target:Hulk"))).not.toContain("There is no");
  });

  test("a spar's own models are reached by name, and a game that was started there keeps its commands", async () => {
    const club = await openClub();
    await club.play(...inDm("/character sample name:Vera Storm", "/spar"));
    expect(await club.play(...inDm("/character show name:Warbot"))).toContain("played by the bot");
    expect(await club.play(...inDm("/team show team:Challengers"))).toContain("Wildman");

    await club.play(...inDm("/game end", "/game start rules:supersystem", "/character sample name:Zoya"));
    expect(await club.play(...inDm("/team list"))).toContain("Zoya");
    expect(await club.play("p1: /team list")).not.toContain("Zoya");
  });
});

test("someone with a character in play can still roll from a saved one, by naming it", async () => {
  const club = await openClub();
  const moth = "Strike 8 Strength 4 Dodge 9 Toughness 4 Mind 2 Resolve 3 Sense 2 AP 9 Vitality 7";
  await club.play(...["Moth", "Zoya"].map((name) => `p1: /character create name:${name} stats:${moth}`));
  await club.play("gm: /game start rules:supersystem", "p1: /character sample Zoya");

  expect(await club.play("p1: /roll pool:dodge character:Moth")).toMatch(/Moth.*Dodge.*9D/s);
  for (const line of ["p1: /roll pool:dodge", "p1: /roll pool:dodge character:Zoya"])
    expect(await club.play(line), "the game's own sheet").toMatch(/Zoya.*Dodge 4D/s);
});
