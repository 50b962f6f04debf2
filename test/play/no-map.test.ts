import { describe, expect, test } from "vitest";
import { openClub } from "./club.ts";

const PLAIN = "Stk 5 Str 4 Dge 4 Tou 4 Mnd 2 Res 3 Sen 2 AP 10 Vitality 6";

/** Ann and Al are up, and the Ogre is 28″ from both. */
async function standOff(powers = "Ranged Attack 5D") {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem map:none",
    `p1: /character create name:Ann stats:${PLAIN}, ${powers}`,
    `p1: /character create name:Al stats:${PLAIN}`,
    "p1: /orders initiative:first",
    `gm: /gm spawn name:Ogre stats:${PLAIN} at:28`,
    "gm: /orders initiative:last",
    "gm: /scene start",
  );
  return club;
}

/** Jack drives at 30 cm and is up, with two Thugs 20 cm behind and the Highway 100 cm ahead. */
async function chase(...more: string[]) {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp map:none",
    "gm: /gm weapon name:Dynamite normal:20 damage:2 blast:4",
    "gm: /game settings setting:budget value:500",
    "p1: /character create name:Jack stats:agility 3, weapons 3, carries Pistol, Dynamite",
    "p1: /orders react:never",
    "gm: /gm spawn name:Thug count:2 at:20",
    "gm: /orders react:never",
    "gm: /gm set who:Jack speed:30",
    "gm: /gm object name:Highway kind:zone at:100",
    "gm: /gm goal win:get all out by Highway side:players",
    ...more,
  );
  club.dice(6);
  await club.play("gm: /scene start");
  return club;
}

describe("a range that nobody has stated", () => {
  test("is a base's width between two models that touch the same one", async () => {
    const club = await standOff();
    await club.play("gm: /gm place who:Al at:contact", "gm: /move character:Ann to:1 reach:Al");

    expect(await club.play("p1: [More…]", "p1: [Attack… > Shoot Ogre]")).toContain("Ogre is taken to be 1″ from Ann");
  });

  test("is within a move of what it was", async () => {
    const club = await standOff();

    expect(await club.play("p1: /move character:Ann to:2.7")).toContain("takes Ogre to be 25″ off");
    expect(await club.play("p1: /attack target:Ogre")).toContain("add range, such as 25″");
    expect(await club.play("p1: [Shoot Ogre]")).toContain("Ogre is taken to be 25″ from Ann");
  });

  test("allows for a long drive", async () => {
    const club = await chase();

    expect(await club.play("p1: /move to:Highway", "p1: /move to:Highway")).not.toContain("[Fire at Thug 1]");
    expect(await club.play("p1: /attack target:Thug 1")).toContain("such as 48 cm");
  });

  test("can be corrected by anyone, though not to what was known to be false", async () => {
    const club = await chase();
    await club.play("p1: /move to:5");
    club.dice(1, 1, 1, 1, 1, 1);
    expect(await club.play("p1: [Fire at Thug 1]")).toContain("Thug 1 is taken to be 15 cm from Jack");

    expect(await club.play("p1: /attack target:Thug 1 range:4")).toContain("Thug 1 is at least 15 cm from Jack");
    const answer = await club.play("p1: /attack target:Thug 1 range:24");
    expect(answer).not.toMatch(/only p1|said to be/);
  });
});

describe("the attack form", () => {
  test("offers a healer its friends", async () => {
    const club = await standOff("Mend 5D (ranged, heals)");
    await club.play("gm: /gm set who:Al vitality:2", "p1: [More…]");

    expect(await club.play("p1: [Attack at a range…]")).toMatch(/Target: Ogre ✓ \| Al \| Ann.*Close in first: no/s);
    expect(await club.play("p1: {Target: Al; Range: 9; With: Mend}")).toContain("**Ann** uses Mend on **Al**");
  });

  test.each([
    ["nobody", ["p1: /move character:Al to:1"], "yes"],
    ["a friend", ["p1: /move character:Al to:1 reach:Ann"], "yes"],
    ["a foe", ["gm: /gm place who:Al at:contact", "p1: /move character:Al to:1 leave:none"], "no"],
  ])("for a brawler that touches %s, closes in first only if it must", async (_, lines, ticked) => {
    const club = await standOff();

    expect(await club.play(...lines, "p1: [More…]", "p1: [Attack at a range…]")).toContain(`Close in first: ${ticked}`);
  });
});

test("a ranged heal does not put a friend in contact", async () => {
  const club = await standOff("Mend 5D (ranged, heals)");

  const answer = await club.play("gm: /gm set who:Al vitality:2", "p1: [Ann: Mend: Al]");

  expect(answer).toContain("Al is taken to be 1″ from Ann");
  expect(answer).not.toContain("in contact");
});

describe("a range that contradicts what is known", () => {
  const SHOT = "p1: /attack character:Ann target:Ogre";

  test("is questioned in private, at no cost, and a near one is taken", async () => {
    const club = await standOff();

    const answer = await club.play(`${SHOT} range:2`);

    expect(answer).toContain("only p1 sees this");
    expect(answer).toContain(
      "Ogre was last said to be 28″ from Ann. Leave the range out, or /move first. If 2″ is right, type “2″ anyway”.",
    );
    expect(await club.play(`${SHOT} range:25`)).toMatch(/7 AP.*Ogre ↔ Ann: 25″/s);
  });

  test.each(["2″ anyway", "2 anyway in the open"])("stands as “%s” with no GM, and all are told", async (range) => {
    const club = await standOff();
    await club.play("gm: /game leave");

    expect(await club.play(`${SHOT} range:2`)).toContain("anyway");
    expect(await club.play(`${SHOT} range:${range}`)).toContain(
      "Ogre was last said to be 28″ from Ann. It is now said to be 2″.",
    );
  });

  test("stands on the GM's word", async () => {
    const club = await standOff();

    expect(await club.play("gm: /attack character:Ann target:Ogre range:2")).toContain("It is now said to be 2″.");
  });

  test("is still questioned after a short move, an undo, a restart and an import", async () => {
    const club = await standOff();
    await club.play("p1: /move character:Ann to:3", "p1: /move to:4");
    expect(await club.play(`${SHOT} range:2`)).toContain("Ogre is at least 21″ from Ann. Give a range that fits");

    await club.play("gm: /game undo");
    await club.restart();
    expect(await club.play(`${SHOT} range:2`)).toContain("at least 25″");
    expect(await club.play(`${SHOT} range:50`)).toContain("at most 31″");

    await club.play("gm: /game export");
    await club.play(`gm in #moved: /game import file:${club.message.attachments[0]?.name}`);
    expect(await club.play("gm in #moved: /attack character:Ann target:Ogre range:2")).toContain("at least 25″");
  });

  test("is questioned for a heal", async () => {
    const club = await standOff("Mend 5D (ranged, heals)");
    await club.play("gm: /gm set who:Al vitality:2", "gm: /gm place who:Al at:contact");

    expect(await club.play("p1: /attack character:Ann target:Al with:Mend range:3")).toContain("Al is at least 27″");
  });

  test("is questioned for a move", async () => {
    const club = await standOff();

    expect(await club.play("p1: /move character:Al to:2 reach:Ogre")).toMatch(/only p1.*A move of 2″ falls short/s);
    expect(await club.play("p1: /move character:Al to:2″ anyway reach:Ogre")).toMatch(
      /last said to be 28″.*in contact/s,
    );
  });

  test("is questioned for a shot and a blast in Pulp Action", async () => {
    const club = await chase();

    for (const weapon of ["Pistol", "Dynamite"])
      expect(await club.play(`p1: /attack target:Thug 1 with:${weapon} range:4`)).toMatch(/only p1.*20 cm from Jack/s);
  });

  test("tells nothing of a hidden model", async () => {
    const answers: string[] = [];
    for (const hidden of [[], ["gm: /gm spawn name:Lurker at:2 hidden:True"]]) {
      const club = await chase(...hidden);
      club.dice(1, 1, 1, 1, 1, 1);
      await club.play("p1: /move to:5");
      answers.push(await club.play("p1: /attack target:Thug 1 range:60"), await club.play("p1: /turn"));
    }

    expect(answers[0]).toContain("at most 25 cm");
    expect(answers.slice(2)).toEqual(answers.slice(0, 2));
  });
});

test("the card shows how far each racer has to go", async () => {
  const club = await chase("gm: /gm set who:Thug speed:25");
  expect(await club.play("p1: /turn")).toContain("Highway (a zone, 100 cm off)");

  expect(await club.play("p1: /move to:Highway", "p1: /move to:Highway")).toContain(
    "Highway (a zone: Jack 40 cm to go; the rest 100 cm)",
  );
  expect(await club.play("p1: /done", "gm: /move character:Thug to:Highway")).toContain(
    "Highway (a zone: Jack 40 cm to go; Thug 1 and Thug 2 75 cm to go)",
  );
});
