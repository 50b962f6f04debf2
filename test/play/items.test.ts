import { describe, expect, test } from "vitest";
import { saved } from "../table/archive/games.ts";
import { type Club, openClub } from "./club.ts";

const KIT = "carries 3 flares, .38 revolver, map of 1912";
const SUPER = "Stk 6 Str 4 Dge 3 Tou 3 Mnd 3 Res 3 Sen 3 AP 8 Vitality 4";

/** The line of a sheet that lists what is no weapon. */
async function bag(club: Club, name: string, where = "gm") {
  return /🎒 (.*) \(not/.exec(await club.play(`${where}: /character show name:${name}`))?.[1] ?? "";
}

describe.each([
  { rules: "pulp", stats: "agility 3, weapons 2", other: "luck 1" },
  { rules: "supersystem", stats: SUPER, other: "Stk 7" },
])("items in $rules", ({ rules, stats, other }) => {
  async function camp(...more: string[]) {
    const club = await openClub();
    await club.play(
      `gm: /game start rules:${rules} map:12x10`,
      `p1: /character create name:Ann stats:${stats}, ${KIT}`,
      `p2: /character create name:Bob stats:${stats}`,
      "p1: /team edit side:Sleuths",
      "p2: /team edit side:Sleuths",
      `gm: /gm spawn name:Guard stats:${stats}`,
      ...more,
    );
    return club;
  }
  const PLACES = ["gm: /gm place who:Ann at:B9", "gm: /gm place who:Bob at:H9", "gm: /gm place who:Guard at:K2"];

  async function annFirst(club: Club, start: string) {
    if (rules === "pulp") club.dice(6, 1);
    else club.dice(6, 4, 4, ...Array(6).fill(1));
    await club.play(...(rules === "pulp" ? [] : ["p1: /orders initiative:first"]), start);
  }

  test("are spent, handed over and left behind between scenes, and each can be undone", async () => {
    const club = await camp(`p1: /character edit name:Ann stats:${other}`);
    expect(await bag(club, "Ann")).toBe("3 Flares, .38 revolver, Map of 1912");
    expect(await club.play("p1: /use thing:?")).toBe("? Flares\n? .38 revolver\n? Map of 1912\n? Guard");
    expect(await club.play("p2: /use thing:fl? character:Ann")).not.toContain("Flares");

    expect(await club.play("p1: /use thing:flare")).toContain("Ann uses one of the Flares, and has 2 left.");
    expect(await club.play("p1: /use thing:3 flares how:give to:Bob")).toContain("Ann has 2 left");
    expect(await club.play("p1: /use thing:2 flares how:give to:Bob")).toContain("Ann hands 2 Flares to Bob.");
    expect(await club.play("p1: /use thing:flare")).toContain("Ann has no “flare” left");
    expect(await club.play("p1: /use thing:flare character:Bob")).toContain("not yours");
    expect(await club.play("p1: /use thing:rope")).toContain("Ann carries no “rope”. Choose from");
    expect(await club.play("p1: /use thing:map how:drop")).toContain("Ann leaves behind Map of 1912.");
    expect([await bag(club, "Ann"), await bag(club, "Bob")]).toEqual([".38 revolver", "2 Flares"]);

    await club.play("gm: /game undo", "gm: /game undo");
    expect([await bag(club, "Ann"), await bag(club, "Bob")]).toEqual(["2 Flares, .38 revolver, Map of 1912", ""]);
  });

  test("are not refilled by an edit, a new name, or making or importing the character again", async () => {
    const club = await camp();
    const { name, text } = await saved(club, "p1: /team export");
    await club.play("p1: /use thing:flare", "p1: /use thing:map to:Bob");
    const LEFT = "2 Flares, .38 revolver";

    expect(await club.play(`p1: /character edit name:Ann stats:${KIT}`)).toContain(
      "Flares: Ann has 2 left in this game",
    );
    await club.play("p1: /character remove name:Ann", `p1: /team import file:${club.file(name, text)}`);
    expect(await bag(club, "Ann")).toBe(LEFT);
    await club.play(`p1: /character edit name:Ann rename:Dot stats:${KIT}`, "p1: /character remove name:Dot");
    await club.play(`p1: /character create name:Dot stats:${stats}, ${KIT}`);
    expect(await bag(club, "Dot")).toBe(LEFT);

    await club.play("gm: /gm award who:Dot item:2 flares");
    const edited = await club.play("p1: /character edit name:Dot stats:carries 4 flares, brass key");
    expect(edited).toMatch(/^(?!\(only).*Off Dot's sheet: .38 revolver.*New on Dot's sheet: Brass key/s);
    expect(await bag(club, "Dot")).toBe("4 Flares, Brass key");
  });

  test("go out and come back in every format, in a collection, a copy and a game file", async () => {
    const club = await camp("p1: /use thing:flare", "p1: /team save");
    const files = [];
    for (const format of ["text", "csv", "json"]) files.push(await saved(club, `p1: /team export format:${format}`));
    const ways = [...files.map(({ name, text }) => `import file:${club.file(name, text)}`), "copy from:Team Ann"];
    for (const [index, way] of ways.entries()) {
      await club.play(`gm in #r${index}: /game start rules:${rules}`, `p1 in #r${index}: /team ${way}`);
      const sheet = await club.play(`p1 in #r${index}: /character show`);
      expect(sheet).toContain("2 Flares, .38 revolver, Map of 1912");
      expect(sheet).not.toContain("Pistol");
    }
    const game = await saved(club, "gm: /game export");
    await club.play(`gm in #moved: /game import file:${club.file(game.name, game.text)}`);
    expect(await bag(club, "Ann", "gm in #moved")).toBe("2 Flares, .38 revolver, Map of 1912");
  });

  test("are awarded and taken by the GM, within limits, and secretly where the model or its sheet is secret", async () => {
    const club = await camp(`gm: /gm spawn name:Spy stats:${stats} hidden:True`);
    expect(await club.play("gm: /gm award who:players item:rope, 2 torches")).toContain(
      "Each of Ann and Bob gains 2 Torches.",
    );
    expect(await club.play("gm: /gm award who:Ann item:-1 flare, no torch")).toMatch(
      /loses Flares, and has 2.*loses 2 Torches/s,
    );
    expect(await club.play("gm: /gm award who:Bob item:-1 flare")).toContain("Bob carries no “Flare”");
    expect(await club.play("gm: /gm award who:Ann item:999 flares")).toContain("from 1 to 999");
    expect(await club.play(`gm: /gm award who:Ann item:${[..."abcdefghijklmnopq"].map((x) => `box ${x}`)}`)).toContain(
      "at most 20",
    );
    expect(await club.play("gm: /gm award who:Ann")).toContain("Say what to award");
    expect(await club.play("p1: /gm award who:Ann item:crown")).toContain("Only the GM");
    expect(await bag(club, "Ann")).toBe("2 Flares, .38 revolver, Map of 1912, Rope");

    await club.play("gm: /game settings setting:cast-sheets value:private");
    for (const who of ["Spy", "Guard"]) {
      expect(await club.play(`gm: /gm award who:${who} item:5 vials`)).toMatch(/^\(only.*gains 5 Vials/s);
      expect(await bag(club, who)).toBe("5 Vials");
    }
    const shown = [
      await club.play("p1: /character show name:Guard"),
      await club.play("p1: /use thing:zzz character:Guard"),
      await club.play("p1: /gm award who:Guard item:?"),
      (await saved(club, "p1: /game export")).text,
    ];
    expect(shown.join()).not.toContain("Vial");
    expect(await club.play("gm: /use thing:vial character:Guard")).toContain("Guard uses one of the Vials.");
  });

  test("cost a point in turns, and change hands at arm's length", async () => {
    const club = await camp(...PLACES);
    await annFirst(club, "gm: /scene start");
    const points = () => Number(club.query("select points from characters where name = 'Ann'")[0]?.points);
    const before = points();
    expect(await club.play("p1: /use thing:flare")).toContain("has 2 left");
    expect(points()).toBe(before - 1);
    expect(await club.play("p1: /use thing:flare to:Bob")).toContain("does not touch Bob");
    await club.play("gm: /gm place who:Bob at:C9");
    expect(await club.play("p1: /use thing:flare how:give to:Bob")).toContain("hands one of the Flares to Bob");
    expect(points()).toBe(before - 2);
    expect(await club.play("p2: /use thing:flare")).toMatch(/^\(only.*turn/s);
  });

  test("give way to a thing of the same name that is within reach, unless they are “my”", async () => {
    const club = await camp(...PLACES, "gm: /gm object name:Flare kind:prize at:B8", "gm: /scene start turns:False");
    expect(await club.play("p1: /use thing:fl?")).toBe("? Flare\n? my Flares");
    expect(await club.play("p1: /use thing:my Flares")).toContain("has 2 left");
    expect(await club.play("p1: /use thing:flare")).toContain("Ann picks up Flare");
    expect(await club.play("p1: /use thing:map to:Bob")).toMatch(/moves to.*Ann hands Map of 1912 to Bob/s);
    await club.play("gm: /scene end");
    expect(await bag(club, "Ann")).toBe("3 Flares, .38 revolver");
  });

  test("a key that is carried out is kept once, and opens its door three scenes later", async () => {
    const club = await camp();
    const study = [
      ...PLACES,
      "gm: /gm object name:Brass key kind:prize at:D9",
      "gm: /gm object name:Idol kind:prize at:Guard",
      "gm: /scene start name:Study turns:False",
    ];
    await club.play(...study, "p2: /use thing:Brass key", "gm: /gm damage who:Guard amount:9");
    expect((await club.play("gm: /scene end")).match(/\w+ keeps [^.]*/g)).toEqual(["Bob keeps Brass key"]);
    await club.play("gm: /game undo", "gm: /scene end");
    expect([await bag(club, "Bob"), await bag(club, "Guard")]).toEqual(["Brass key", ""]);

    await club.play("gm: /gm rest who:Guard", ...study, "p1: /use thing:Brass key", "gm: /scene end");
    expect([await bag(club, "Bob"), await bag(club, "Ann")]).toEqual(["", expect.stringMatching(/1912, Brass key$/)]);

    await club.play("gm: /scene start name:Road turns:False", "gm: /scene end", ...PLACES);
    expect(await club.play("gm: /gm object name:Hatch kind:door at:A1 key:Iron key")).toContain("which nobody has yet");
    await club.play("gm: /gm object name:Vault kind:door at:E5 key:brass key", "gm: /scene start turns:False");
    expect(await club.play("p1: /use thing:brass key")).toContain("Ann unlocks and opens Vault with Brass key.");
    expect(await bag(club, "Ann")).toContain("Brass key");
  });

  test("whoever gets away keeps their prize, but leaves one that a goal still needs", async () => {
    const club = await camp(
      ...PLACES,
      "gm: /gm object name:Gem kind:prize at:Ann",
      "gm: /gm object name:Idol kind:prize at:Ann",
      "gm: /gm goal win:get 2 off the south edge side:players",
      "gm: /gm goal win:carry Idol to A1 side:cast",
      "gm: /scene start turns:False",
    );
    expect(await club.play("p1: /move to:B10")).toMatch(/Ann keeps Gem.*Idol is dropped/s);
    expect(await club.play("p2: /move to:H10")).not.toContain("keeps");
    expect(await bag(club, "Ann")).toMatch(/1912, Gem$/);
  });

  test.each(["key", "sheetKey"])("an adventure's %s names an item, and a plan opens the door with it", async (key) => {
    const map = ["........", "........", "........", "###.####", "........", "........", "........", "........"];
    const things = [
      { name: "Vault", kind: "door", at: "D4", vitality: 0, [key]: "Map of 1912" },
      { name: "Idol", kind: "prize", at: "D3" },
    ];
    const cast = [{ name: "Clerk", stats: `${stats}, carries 2 stamps`, at: "H1" }];
    const scene = { name: "Bank", map, heroes: "D5, H8", things, cast };
    const club = await camp();
    const file = club.file("bank.json", JSON.stringify({ name: "Heist", rules, scenes: [scene] }));
    await annFirst(club, `gm: /gm adventure file:${file}`);
    expect(await bag(club, "Clerk")).toBe("2 Stamps");
    expect(await club.playForDice("p1: /orders plan:take Idol")).toContain("opens Vault with Map of 1912");
  });
});

test("a ready scenario's prize is only a token", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem",
    "p1: /character sample name:Zoya",
    "p2: /character sample name:Warbot",
    "gm: /scene start scenario:heist",
  );
  expect(await club.play("gm: /gm place who:Ruby Egg at:Zoya")).toContain("carried by Zoya");
  expect(await club.play("gm: /scene end")).not.toContain("keeps");
});

describe("what is a weapon", () => {
  const arms = async (club: Club, name: string, where = "gm") =>
    [...(await club.play(`${where}: /character show name:${name}`)).matchAll(/✦ (.*?) \((?:Weapons|Strength)\)/g)].map(
      ([, weapon]) => weapon,
    );

  test("a machete and a revolver are none until the sheet or the GM says so", async () => {
    const club = await openClub();
    await club.play("gm: /game start rules:pulp", "gm: /gm spawn name:Thug");
    const made = await club.play("p1: /character create name:Rex stats:weapons 3, carries machete, .38 revolver");
    expect(made).toMatch(
      /No weapon but Fists. Not weapons: Machete and .38 revolver.*revolver \(pistol\).*\/gm weapon/s,
    );
    expect(await arms(club, "Rex")).toEqual(["Fists"]);

    const edited = await club.play("p1: /character edit name:Rex stats:also carries .38 revolver (pistol)");
    expect(edited).toContain("Weapons: .38 revolver (pistol) and Fists. Not weapons: Machete.");
    expect(edited).not.toContain("Off Rex's sheet");
    expect(await club.play("p1: /use thing:revolver")).toContain("is a weapon");
    expect(await club.play("p1: /odds attack attacker:Rex target:Thug with:revolver range:10")).toContain("Pistol");
    expect(await club.play("p1: /odds attack attacker:Rex target:Thug with:machete range:0")).toContain(
      "Machete is not a weapon",
    );
    await club.play("gm: /gm weapon name:Machete normal:contact damage:2");
    expect(await arms(club, "Rex")).toEqual(["Machete", ".38 revolver (pistol)", "Fists"]);

    await club.play("gm: /use thing:pistol to:Rex character:Thug", "gm: /character edit name:Thug stats:luck 0");
    expect(await arms(club, "Thug")).toEqual(["Fists"]);
  });

  test("a gorilla and a car get none, and whoever gets a pistol is told", async () => {
    const club = await openClub();
    await club.play("gm: /game start rules:pulp");
    for (const part of ["Gorilla stats:strength 6", "Kong rank:hero stats:strength 7", "Car stats:speed 30 cm"]) {
      expect(await club.play(`gm: /gm spawn name:${part}`)).toContain("No weapon but Fists");
      expect(await arms(club, part.split(" ")[0])).toEqual(["Fists"]);
    }
    expect(await club.play("gm: /gm spawn name:Thug")).toMatch(/Carries Pistol.*carries nothing/s);
    expect(await club.play("gm: /gm spawn name:Guard stats:weapons 3")).toContain("Carries Pistol");
    expect(await club.play("p1: /character create name:Ada stats:agility 2")).toContain("Carries Pistol");
  });

  test("what an earlier release stored or exported keeps the pistol that it had", async () => {
    const club = await openClub();
    await club.play(
      "gm: /game start rules:pulp",
      "p1: /character create name:Rex stats:carries machete",
      "gm: /gm spawn name:Spy stats:strength 3 hidden:True",
    );
    const stats = "Extra, Strength 3, 2 in everything else\nCarries Machete";
    const file = JSON.parse((await saved(club, "gm: /game export")).text);
    file.game.version = 3;
    file.game.models[0].sheet = { rank: "hero", skills: [], weapons: ["Machete"] };
    file.game.hidden[0].model.sheet.weapons = [];
    await club.play(`gm in #old: /game import file:${club.file("old.json", JSON.stringify(file))}`);
    await club.play(
      `gm in #old: /team import file:${club.file("old.txt", `Team: The cast\n\nName: Porter\n${stats}\n`)}`,
      `gm in #old: /gm adventure file:${club.file("trek.json", JSON.stringify({ name: "Trek", rules: "pulp", scenes: [{ name: "Camp", cast: [{ name: "Cook", stats }] }] }))}`,
    );
    for (const name of ["Rex", "Spy", "Porter", "Cook"])
      expect(await arms(club, name, "gm in #old"), name).toEqual(["Pistol", "Fists"]);
    expect(await bag(club, "Rex", "gm in #old")).toBe("Machete");

    const byHand = club.file("zoo.txt", "Ape: extra, strength 6");
    expect(await club.play(`gm in #old: /team import file:${byHand}`)).toContain("With no weapon but Fists: Ape");
  });
});
