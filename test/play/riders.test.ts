import { describe, expect, test } from "vitest";
import { type Club, openClub } from "./club.ts";

const stateOf = (club: Club) => JSON.parse(String(club.query("select state from games")[0]?.state));

function pieceOf(club: Club, name: string) {
  const { id } = club.query("select id from characters where name = ?", name)[0] ?? {};
  return stateOf(club).scene.pieces.find((piece: { model: number }) => piece.model === id);
}

/** Jack (p1) is up with 6 points, and Duke (p2) has 2. Both stand by a Truck. */
async function yard(map: "40x40" | "none", ...setUp: string[]) {
  const club = await openClub();
  const at = (cell: string, range: number) => `at:${map === "none" ? range : cell}`;
  await club.play(
    `gm: /game start rules:pulp map:${map}`,
    "p1: /character sample name:Indiana Jack",
    "p2: /character sample name:Duke Malone",
    `gm: /gm spawn name:Truck side:none speed:20 ${at("C39", 0)}`,
    `gm: /gm spawn name:Thug stats:vitality 9 ${at("M39", 18)}`,
    ...(map === "none" ? [] : ["gm: /gm place who:players at:B39, B38"]),
    ...setUp,
  );
  club.dice(6, 2);
  await club.play("gm: /scene start");
  return club;
}

const ABOARD = "gm: /gm place who:players at:Truck";

describe("in Pulp Action", () => {
  test("a rider boards by a button, drives at the vehicle's speed, shoots, and gets off beside it", async () => {
    const club = await yard("40x40");
    expect(await club.play("p1: [Board Truck]")).toContain("Aboard Truck: Indiana Jack");
    expect(await club.play("p1: /move to:C29")).toContain("drives **Truck** to C29");
    expect(pieceOf(club, "Truck").cell).toEqual({ x: 2, y: 28 });
    expect(await club.play("p1: /attack target:Thug")).toMatch(/Indiana Jack\*\* \w+ \*\*Thug/);
    expect(await club.play("p1: [More…]", "p1: [Move… > Get off Truck]")).toContain("gets off Truck");
    expect(pieceOf(club, "Indiana Jack").cell).not.toEqual(pieceOf(club, "Truck").cell);
  });

  test("riders share two moves, and a third takes a roll", async () => {
    const club = await yard("40x40", ABOARD);
    await club.play("p1: /move to:C29", "p1: /move to:C19");
    expect(pieceOf(club, "Duke Malone").cell).toEqual({ x: 2, y: 18 });
    club.dice(1, 1, 1, 1);
    expect(await club.play("p1: /move to:C9")).toContain("drive Truck flat out");
    expect(pieceOf(club, "Truck").cell).toEqual({ x: 2, y: 18 });
    await club.play("gm: /game undo");
    club.dice(6);
    expect(await club.play("p1: /move to:C9")).toContain("to C9");
    expect(await club.play("p1: /move to:C2")).toContain("Truck has had three moves");
  });

  test("riders are put down when the vehicle falls, each in a cell of their own", async () => {
    const club = await yard("40x40", ABOARD);
    expect(await club.play("gm: /gm damage who:Truck amount:9")).toContain(
      "On foot again: Indiana Jack and Duke Malone",
    );
    expect(pieceOf(club, "Indiana Jack").cell).not.toEqual(pieceOf(club, "Duke Malone").cell);
  });

  test("a refusal says why a model cannot be boarded", async () => {
    const club = await yard("40x40", "gm: /gm spawn name:Horse side:none speed:20 at:A1");
    expect(await club.play("p1: /use thing:Thug how:board")).toContain("Thug is a foe");
    expect(await club.play("p1: /use thing:Duke how:board")).toContain("has no speed");
    expect(await club.play("p1: /use thing:Horse")).toContain("/move to:Horse");
    expect(await club.play("p1: /use thing:Truck how:leave")).toContain("is not aboard");
    expect(await club.play("gm: /gm spawn name:Goon count:7 at:Truck")).toContain("it takes 6 riders");
    await club.play("gm: /gm place who:Thug at:Truck");
    expect(await club.play("p1: /use thing:Truck")).toContain("has foes aboard");
    await club.play("gm: /gm spawn name:Spy hidden:True");
    expect(await club.play("gm: /gm place who:Spy at:Horse")).toContain("Spy is hidden");
  });

  test("with no map, all aboard have one range, and a drive to the exit leaves the foe behind", async () => {
    const exit = ["gm: /gm object name:Bridge kind:zone at:40", "gm: /gm goal win:get all out by Bridge side:players"];
    const club = await yard("none", ...exit, ABOARD);
    expect(await club.play("p1: /move to:Bridge")).toMatch(/(Truck ↔ Thug|Thug ↔ Truck): 38 cm/);
    const ending = await club.play("p1: /move to:Bridge");
    expect(ending).toContain("Victory to The heroes");
  });

  test("a passenger's prize is brought home by whoever drives", async () => {
    const club = await yard(
      "40x40",
      "gm: /gm object name:Idol kind:prize at:A1",
      "gm: /gm goal win:carry Idol to C30",
      ABOARD,
    );
    await club.play("gm: /gm object name:Idol at:Duke Malone");
    expect(await club.play("p1: /move to:C30")).toContain("Victory to The heroes");
  });

  test("one who is won over is put off the villains' car, and no bot drives the players about", async () => {
    const club = await yard("40x40", "gm: /gm spawn name:Mags at:Truck", "gm: /gm place who:Thug at:Truck");
    expect(await club.play("gm: /gm set who:Mags side:players")).toContain("On foot again: Mags.");
    await club.play("gm: /gm place who:Thug at:AN1", "gm: /gm place who:players, Mags at:Truck");
    await club.play("p1: /done", "gm: /done character:Thug", "p2: /done");
    expect(stateOf(club).scene.round).toBe(2);
    expect(pieceOf(club, "Truck").cell).toEqual({ x: 2, y: 38 });
  });
});

describe("in SuperSystem", () => {
  async function depot(...setUp: string[]) {
    const club = await openClub();
    await club.play(
      "gm: /game start rules:supersystem map:40x40",
      "p1: /character sample name:Wildman",
      "gm: /gm spawn name:Van stats:Warbot side:none speed:15 at:C39",
      "gm: /gm spawn name:Warbot at:AN1",
      "gm: /gm place who:players at:B39",
      ...setUp,
      "gm: /scene start",
    );
    const [{ model }] = stateOf(club).questions;
    await club.play(`${model === pieceOf(club, "Wildman").model ? "p1" : "gm"}: [Team Wildman first]`);
    return club;
  }

  test("boarding takes 1 AP and a drive 3, and a second drive takes a roll", async () => {
    const club = await depot();
    await club.play("p1: /use thing:Van");
    expect(await club.play("p1: /move to:C23")).toContain("too far");
    expect(await club.playForDice("p1: /move to:C24")).toContain("(3 AP)");
    club.dice(6, 6);
    expect(await club.play("p1: /move to:C9")).toContain("drive Van flat out");
    expect(pieceOf(club, "Van").cell).toEqual({ x: 2, y: 8 });
  });

  test("the bot drives at its foe", async () => {
    const club = await depot("gm: /gm place who:Van at:AM1", "gm: /gm place who:Warbot at:Van");
    await club.play("gm: /orders character:Warbot plan:auto");
    expect(await club.play("p1: /done")).toContain("**Warbot** drives **Van**");
  });
});

test.each(["pulp", "supersystem"])(
  "with no turns in %s, a player walks to a vehicle and drives it freely",
  async (rules) => {
    const club = await openClub();
    await club.play(
      `gm: /game start rules:${rules} map:40x40`,
      `p1: /character sample name:${rules === "pulp" ? "Indiana Jack" : "Wildman"}`,
      `gm: /gm spawn name:Truck side:none speed:10 at:M20${rules === "pulp" ? "" : " stats:Warbot"}`,
      "gm: /scene start turns:False",
    );
    expect(await club.play("p1: [Board Truck]")).toContain("boards Truck");
    for (const cell of ["A1", "Z1", "Z30", "B30"]) expect(await club.play(`p1: /move to:${cell}`)).toContain("drives");
    expect(await club.play("p1: [More…]", "p1: [Try… > Get off Truck]")).toContain("gets off Truck");
  },
);

const CHASE = {
  name: "Chase",
  rules: "pulp",
  scenes: [
    {
      name: "The coast road",
      map: "none",
      heroes: "Truck",
      cast: [
        { name: "Truck", stats: "vitality 4", speed: 30, side: "none" },
        { name: "Sedan", stats: "vitality 3", speed: 34, side: "none", range: 40 },
        { name: "Gunman", stats: "weapons 2, driving 3, carries Pistol", counts: [2, 3], at: "Sedan" },
      ],
      teams: [{ name: "The cast", bot: true }],
      things: [{ name: "Ferry", kind: "zone", range: 240 }],
      goals: [{ win: "get all out by Ferry", side: "players" }],
    },
  ],
};

test("an adventure starts a chase with everyone aboard, needs no GM to play, and is exported as it was set", async () => {
  const club = await openClub();
  club.file("chase.json", JSON.stringify(CHASE));
  await club.play("gm: /game start rules:pulp", "p1: /character sample name:Indiana Jack");
  club.dice(6);
  const card = await club.play("gm: /gm adventure file:chase.json");
  expect(card).toContain("Aboard Truck: Indiana Jack | Sedan: Gunman 1, 2");
  await club.play("gm: /gm adventure export:True");
  const [scene] = JSON.parse(String(club.transcript.latest.flatMap(({ attachments }) => attachments)[0]?.bytes)).scenes;
  expect(scene).toMatchObject({
    heroes: "Truck",
    cast: [{ side: "none" }, { side: "none", range: 40 }, { name: "Gunman", at: "Sedan" }],
  });
  const played = await club.play("p1: /orders plan:goal wake:never react:never");
  expect(played).toContain("**Gunman 1** drives **Sedan**");
  expect(played).toContain("Victory to");
});
