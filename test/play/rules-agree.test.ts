import { describe, expect, test } from "vitest";
import { type Club, openClub, wordsOn } from "./club.ts";

const STATS = "Str 4 Dge 1 Tou 1 Mnd 4 Res 4 AP 9 Vitality 99";
const seenByAll = (club: Club) => club.standIn.as("p4").messages().map(wordsOn).join("\n");
const cellOf = (club: Club, name: string) => {
  const [{ id, state }] = club.query("select c.id, state from characters as c, games where c.name = ?", name);
  const { x, y } = JSON.parse(String(state)).scene.pieces.find(({ model }) => model === id).cell;
  return `${"ABCDEFGHIJKL"[x]}${y + 1}`;
};

const GAMES = {
  pulp: {
    armoury: ["gm: /gm weapon name:Bomb normal:30 damage:1 blast:4"],
    orders: ["p1: /orders react:never"],
    bomber: "hero, weapons 10, carries bomb",
    other: "agility 1",
    friend: "Sparks",
  },
  supersystem: {
    armoury: [],
    orders: ["p1: /orders initiative:first", "gm: /orders initiative:last"],
    bomber: `${STATS} Stk 20 Sen 2 Bomb 9D (ranged, blast 2)`,
    other: `${STATS} Stk 1 Sen 1`,
    friend: "Zoya",
  },
};

describe.each(["pulp", "supersystem"] as const)("a blast in %s", (rules) => {
  const { armoury, orders, bomber, other, friend } = GAMES[rules];

  /** Ann is up at B6, and the cast's Bob is at J6. Both have bombs. */
  async function range(...lines: string[]) {
    const club = await openClub();
    await club.play(
      `gm: /game start rules:${rules} map:12x12`,
      ...armoury,
      `p1: /character create name:Ann stats:${bomber}`,
      `gm: /gm spawn name:Bob stats:${bomber} at:J6`,
      ...orders,
      "gm: /gm place who:players at:B6",
      ...lines,
    );
    club.dice(6, 6);
    await club.play("gm: /scene start");
    return club;
  }
  const lurker = (at: string) => `gm: /gm spawn name:Lurker stats:${other} at:${at} hidden:True`;

  test.each(["Bob", "J9"])("at %s drives out a hidden foe, and catches them", async (target) => {
    const club = await range(lurker("J8"));
    club.dice(6, 6, 6, 6, 6, 6);

    const told = await club.play(`p1: /attack target:${target} with:Bomb`);

    expect(told).toMatch(/Out of hiding: Lurker at J8.*(catches|attacks|hits) (Bob and )?\**Lurker/s);
  });

  test("is stopped by a shut door, and tells nothing of whoever hides behind it", async () => {
    const twins = [[], [lurker("L6")]].map(async (secret) => {
      const club = await range(
        "gm: /gm terrain kind:wall area:K1:K12",
        "gm: /gm object name:Gate kind:door at:K6",
        `gm: /gm spawn name:Cook stats:${other} at:L7`,
        ...secret,
      );
      club.dice(6, 6, 6, 6, 6, 6);
      expect(await club.playForDice("p1: /attack target:Bob with:Bomb")).not.toContain("Cook");
      return seenByAll(club);
    });

    expect(await twins[1]).toBe(await twins[0]);
  });

  test.each([
    ["a plan", "gm: /orders plan:attack Ann with Bomb"],
    ["the bot", "gm: /team edit team:The cast bot:True"],
  ])("made by %s passes over its own side's hidden model, and gives nothing away", async (_, line) => {
    const played = async (...secret: string[]) => {
      const club = await range(...secret, `p1: /character sample name:${friend}`);
      await club.play(`gm: /gm place who:${friend} at:B5`, line);
      club.dice(...Array(12).fill(6));
      await club.play("p1: /done character:Ann");
      return club;
    };
    const [bare, hiding] = [await played(), await played(lurker("A7"))];

    expect(seenByAll(bare)).toMatch(/Bob.*Bomb(?!\w* \d)/);
    expect(seenByAll(hiding)).toBe(seenByAll(bare));
    const [{ model }] = JSON.parse(String(hiding.query("select state from games")[0]?.state)).hidden;
    expect(model.vitality).toBe(model.maxVitality);
  });
});

test("a reaction's question gives each attacker its own weapon", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp map:12x12",
    "gm: /gm weapon name:Dynamite normal:30 damage:1 blast:2",
    "p1: /character create name:Ann stats:agility 1",
    "gm: /gm spawn name:Sapper stats:weapons 4, carries dynamite at:B1",
    "gm: /gm spawn name:Gorilla stats:weapons 4, carries rifle at:J6",
    "gm: /gm place who:players at:B6",
  );
  club.dice(1);
  await club.play("gm: /scene start");

  expect(await club.play("gm: /orders plan:attack Ann")).toContain(
    "Gorilla is about to attack Ann with Rifle; Sapper is about to aim Dynamite at B6. Does **Ann** react",
  );
});

test.each([
  ["Near", "Far"],
  ["Far", "Near"],
])("a blast pushes the farthest first, when %s was made before %s", async (...names) => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem map:12x12",
    `p1: /character create name:Wave stats:${STATS} Stk 20 Sen 20 Surge 20D (ranged, blast 1, pushes 2)`,
    ...names.map((name) => `p2: /character create name:${name} stats:${STATS} Stk 1 Sen 1`),
    "p1: /orders initiative:first",
    "gm: /scene start",
    ...["Wave at:A5", "Near at:E5", "Far at:F5"].map((place) => `gm: /gm place who:${place}`),
    "p1: /attack target:E5 with:Surge",
  );

  expect([cellOf(club, "Near"), cellOf(club, "Far")]).toEqual(["G5", "H5"]);
});

test.each([
  ["pulp", "7 cm north", "moves to F7 (6 cm by whole cells, not 7 cm)."],
  ["pulp", "6 cm north", "moves to F7."],
  ["pulp", "1 cm north", "a cell is 2 cm wide"],
  ["supersystem", "4 northeast", "moves to H8 (2.9″ by whole cells, not 4″)."],
])("in %s, a move of %s says how far it went", async (rules, way, told) => {
  const club = await openClub();
  await club.play(
    `gm: /game start rules:${rules} map:12x12`,
    `p1: /character create name:Ann stats:${rules === "pulp" ? "weapons 1" : `${STATS} Stk 4 Sen 2`}`,
    `gm: /gm spawn name:Bob at:A1${rules === "pulp" ? "" : " stats:Warbot"}`,
    ...(rules === "pulp" ? [] : ["p1: /orders initiative:first", "gm: /orders initiative:last"]),
    "gm: /gm place who:players at:F10",
  );
  club.dice(6);

  expect(await club.play("gm: /scene start", `p1: /move to:${way}`)).toContain(told);
});

test.each(["Ann", "Sparks"])("when %s is stunned, the rest of the squad keeps its points", async (stunned) => {
  const [club, other] = [await openClub(), stunned === "Ann" ? "Sparks" : "Ann"];
  const points = (name: string) => club.query("select points from characters where name = ?", name)[0]?.points;
  await club.play(
    "gm: /game start rules:pulp map:12x12",
    "p1: /character create name:Ann stats:agility 1",
    "p1: /character sample name:Sparks",
    "gm: /gm spawn name:Thug",
  );
  club.dice(5);
  await club.play("gm: /scene start");

  expect(await club.play(`gm: /gm set who:${stunned} conditions:stunned`)).toContain(
    `**${other}** is up: **6 points**`,
  );
  expect(await club.play(`p1: /move character:${stunned} to:2 north`)).toContain("no action points");
  await club.play(`p1: /move character:${other} to:2 north`);
  expect([points(stunned), points(other)]).toEqual([0, 5]);

  // A stun that comes after the squad's turn costs that member the next one.
  club.dice(4);
  await club.play("p1: /done", `gm: /gm set who:${other} conditions:stunned`, "gm: /done");
  expect([points(stunned), points(other)]).toEqual([5, 0]);
});
