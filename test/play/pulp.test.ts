import { describe, expect, test } from "vitest";
import { DAY, openClub } from "./club.ts";

/** Vera Storm, with `points`, against some Thugs. */
async function standOff({ map = "20x20", points = 6, thugs = 2, before = [] as string[] } = {}) {
  const club = await openClub();
  await club.play(
    `gm: /game start rules:pulp map:${map}`,
    "p1: /character sample name:Vera Storm",
    `gm: /gm spawn name:Thug count:${thugs}`,
    ...before,
  );
  club.dice(points);
  await club.play("gm: /scene start");
  if (map === "none") await club.play("gm: /gm place who:Thug at:10");
  else await club.play("gm: /gm place who:Vera at:J16", "gm: /gm place who:Thug at:I11:P11");
  return club;
}

describe("the GM's batches", () => {
  test("each Extra's shot is one line and its working", async () => {
    const club = await standOff({ points: 1, thugs: 8, before: ["p1: /orders react:never"] });
    club.dice(1, 2, 3, 4, 5, 1, 2, 3);

    const volley = await club.playForDice("gm: [All fire]");

    expect(
      volley.match(/🎯 \*\*Thug \d\*\* → Vera Storm: \d, miss\n\| -# Pistol at .* · Weapons 2 · Difficult/g),
    ).toHaveLength(8);
  });

  test("a move names the foes that it reaches, and not the allies", async () => {
    const club = await standOff({ points: 1, thugs: 4, before: ["p1: /orders react:never"] });

    const moves = (await club.playForDice("gm: [All advance]")).match(/👣.*/g);

    expect(moves).toHaveLength(4);
    expect(moves?.join()).toContain("reaching Vera Storm");
    expect(moves?.join()).not.toMatch(/(reaching|leaving|and) Thug/);
  });

  test("the nearest foe is the nearest on foot", async () => {
    const club = await standOff({ points: 1, before: ["p1: /character sample name:Bruno"] });
    await club.play(
      "gm: /gm place who:Thug 1 at:J14",
      "gm: /gm place who:Bruno at:J9",
      "gm: /gm terrain kind:wall area:B15:S15",
    );

    expect(await club.play("gm: /move character:Thug 1 to:nearest")).toContain("about to close with Bruno");
  });

  test("one tap has those with a shot fire, and the rest advance", async () => {
    const before = ["p1: /orders react:never", "gm: /gm spawn name:Cutthroat count:2 stats:carries sword"];
    const club = await standOff({ points: 1, before });

    const press = await club.playForDice("gm: [Fire or advance]");

    expect(press.match(/🎯 \*\*Thug/g)).toHaveLength(2);
    expect(press.match(/👣 \*\*Cutthroat/g)).toHaveLength(2);
    expect(await club.play("gm: /turn")).toContain("**2 points** each");
  });

  test("those who cannot fire are named once, and the batch stays on offer", async () => {
    const before = ["p1: /orders react:never", "gm: /gm spawn name:Cutthroat count:3 stats:carries sword"];
    const club = await standOff({ points: 1, thugs: 1, before });

    const press = await club.play("gm: [All fire]");

    expect(press).toContain("Cutthroat 1, Cutthroat 2 and Cutthroat 3 hold back, at no cost.");
    expect(press).toContain("[Fire or advance]");
  });

  test("to a GM who plays a Hero too, all means the cast", async () => {
    const club = await openClub();
    await club.play("gm: /game start rules:pulp map:12x12", "gm: /character sample name:Duke Malone");
    await club.play("gm: /orders react:never", "gm: /gm spawn name:Thug count:2");
    club.dice(1);
    await club.play("gm: /scene start");

    expect((await club.playForDice("gm: [All advance]")).match(/👣 \*\*\w+/g)).toEqual(["👣 **Thug", "👣 **Thug"]);
    expect(await club.play("gm: [All done]")).toContain("**Duke Malone** is up");
  });

  test("an Extra's sheet says what an Extra has, and reads back", async () => {
    const club = await standOff();

    expect(await club.play("gm: /gm spawn name:Cook")).toContain("Extra, 2 in everything\n");
    expect(await club.play("gm: /gm spawn name:Guard stats:Extra, weapons 3, 2 in everything else")).toContain(
      "Extra, Weapons 3, 2 in everything else\n",
    );
    expect(await club.play("gm: /gm spawn name:Ace stats:3 in everything")).toContain("skill by skill");
  });
});

describe("reactions", () => {
  const threatened = async (map?: string) => {
    const club = await standOff({ points: 2, ...(map && { map }) });
    await club.play("gm: /attack character:Thug 1 target:Vera");
    return club;
  };

  test.each([
    [["p1: [Fire with Luck]"], "Weapons 3 + Luck 2"],
    [["p1: [Back away]"], "**Vera Storm** moves J16"],
    [["p1: [Move…]", "p1: [Type it…]", "p1: {To: L16}"], "moves J16 → L16"],
    [["p1: [Attack…]", "p1: {Target: thug 2; With: pistol}"], "attacks **Thug 2**: Pistol"],
    [["p1: [Act…]", "p1: {Doing: duck; Skill: agility}", "gm: [Normal]"], "**Vera Storm**: duck"],
    [["p1: /react choice:fire luck:true"], "Weapons 3 + Luck 2"],
    [["p1: /react to:4 east"], "moves J16 → L16"],
    [["p1: /react target:Thug 2 with:pistol"], "attacks **Thug 2**: Pistol"],
    [["p1: /react doing:duck skill:agility", "gm: [Normal]"], "**Vera Storm**: duck"],
  ])("%j comes before the shot, for a point", async (lines, told) => {
    const club = await threatened();
    club.dice(...Array(12).fill(1));

    const answer = await club.playForDice(...lines);

    expect(answer).toContain("**Vera Storm** reacts, for 1 point");
    expect(answer.split("🎯 **Thug 1** → Vera Storm")).toEqual([expect.stringContaining(told), expect.any(String)]);
  });

  test("a Hero drops an Extra before it fires, days and a restart later", async () => {
    const club = await threatened("none");
    await club.restart(3 * DAY);
    club.dice(6, ...Array(9).fill(1));

    expect(await club.playForDice("p1: /react choice:fire")).toContain("Thug 1's attack is lost: they are out");
  });

  test("/react never spends a turn, and takes one action", async () => {
    const club = await standOff();

    expect(await club.play("p1: /react to:L16")).toContain("No reaction is on offer");
    await club.play("gm: /gm situation text:The roof groans.");
    expect(await club.play("p1: /react to:L16 target:Thug 1")).toContain("A reaction is one action");
    expect(await club.play("p1: /react doing:duck")).toContain("Give both doing and skill");
    expect(await club.play("p1: /react")).toContain("@p1: does **Vera Storm** react, for 1 point?");
  });
});

describe("with no map", () => {
  test("cover is remembered until its model moves", async () => {
    const club = await standOff({ map: "none", before: ["p1: /orders react:never"] });
    club.dice(...Array(12).fill(1));

    expect(
      await club.playForDice("p1: [More…]", "p1: [Attack at a range…]", "p1: {Target: Thug 1; Range: 12 in cover}"),
    ).toContain("at 12 cm, one step harder for cover");
    expect((await club.playForDice("p1: /attack target:Thug 1")).match(/one step harder for cover/g)).toHaveLength(1);
    await club.play("p1: [More…]", "p1: [Move… > Take cover]", "p1: [Done]", "gm: /move character:Thug 1 to:3");
    const card = await club.play("gm: /turn");
    expect(card).toMatch(/Vera Storm.*in cover/);
    expect(card).not.toMatch(/Thug 1.*in cover/);
  });

  test("a hero who dives for cover is harder to hit", async () => {
    const club = await standOff({ map: "none", points: 2 });
    await club.play("gm: /attack character:Thug 1 target:Vera");

    expect(await club.playForDice("p1: [Take cover]")).toContain("Pistol at 10 cm, in cover · Weapons 2 · Extreme");
  });

  test("backing away lengthens every known range", async () => {
    const club = await standOff({ map: "none" });

    await club.play("p1: [More…]", "p1: [Move… > Back away]");

    expect(await club.playForDice("p1: /attack target:Thug 2")).toContain("at 19 cm");
  });
});

describe("the GM's desk", () => {
  test("among other questions, a damage ruling is one tap on the GM's own panel", async () => {
    const club = await standOff({ before: ["p1: /character sample name:Bruno"] });
    club.dice(...Array(7).fill(1));

    const asked = await club.play("gm: /gm save who:Vera, Bruno", "gm: [Answer…]");

    expect(asked).toContain("@gm: how much damage does **Bruno** take?");
    expect(asked).toContain("[Bruno: No harm] [Bruno: 1 damage] [Bruno: 2 damage (out)] [Bruno: Luck roll]");
    expect(await club.play("gm: [Vera Storm: 2 damage]")).toContain("Vera Storm loses 2 Vitality");
  });

  test("many rulings are paged, and long names still tell a crowd apart", async () => {
    const club = await openClub();
    await club.play("gm: /game start rules:pulp", "gm: /gm spawn name:Acolyte of the Sunken Moon count:9 stats:luck 0");
    club.dice(...Array(18).fill(1));
    await club.play("gm: /gm save who:all");

    expect(await club.play("gm: /gm rulings")).toContain("Page 1 of 3");
    await club.play("gm: [Next]");
    expect(await club.play("gm: [Acolyte of the Su… 7: 1 damage]")).toContain("Moon 7 loses 1 Vitality and is out");
  });

  test("a check for several explains Luck once", async () => {
    const club = await standOff({ before: ["p1: /character sample name:Sparks"] });

    const asked = await club.play("gm: /gm check who:Vera, Sparks skill:agility", "p1: [Answer…]");

    expect(asked.match(/: Roll with Luck\]/g)).toHaveLength(2);
    expect(asked.match(/Failing with Luck/g)).toHaveLength(1);
  });

  test("a weapon is looked up, added, carried and fired", async () => {
    const club = await standOff();

    expect(await club.play("gm: /gm weapon name:whip")).toBe(
      "(only gm sees this)\nWhip (Weapons): normal to 6 cm; damage 1",
    );
    expect(await club.play("gm: /gm weapon name:Harpoon")).toContain("To add it, give a range");
    await club.play("gm: /gm weapon name:Harpoon normal:20 damage:3 skill:whaling");
    await club.play("gm: /character edit name:Vera stats:carries harpoon");
    expect(await club.playForDice("p1: /attack target:Thug 1 with:harpoon")).toMatch(/whaling 0 · untrained/i);
  });

  test("orders are this game's alone, and a cast that shares them is listed once", async () => {
    const club = await standOff({ thugs: 8 });

    const listed = await club.play("gm: /orders");

    expect(listed.match(/react:never/g)).toHaveLength(1);
    expect(listed).not.toContain("initiative");
    expect(await club.play("p1: /orders initiative:first")).toContain("Its orders are react, saves and luck");
  });
});

test("a squad shares its points and passes, and its wounds and lost Luck last until a rest", async () => {
  const club = await standOff({
    points: 4,
    before: ["p1: /character sample name:Bruno", "p1: /character sample name:Sparks"],
  });
  const vera = () => club.query("select vitality, luck, points from characters where name = 'Vera Storm'");
  club.dice(...Array(10).fill(1));

  expect(await club.play("p1: /attack character:Vera target:Thug 1 luck:true")).toContain("**5 points** to share");
  expect(await club.play("p1: [More…]", "p1: [Pass]")).toContain("[All done]");
  await club.play("gm: /gm damage who:Vera amount:1", "gm: /scene end");
  club.dice(1);
  await club.play("gm: /scene start");
  expect(vera()).toEqual([{ vitality: 2, luck: 1, points: 3 }]);
  await club.play("gm: /gm rest");
  expect(vera()).toEqual([{ vitality: 3, luck: 2, points: 3 }]);
});
