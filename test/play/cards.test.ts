import { expect, test } from "vitest";
import { openClub } from "./club.ts";

test("More… acts for the model that was picked", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem",
    "p1: /character sample name:Wildman",
    "p1: /character sample name:Doc Shock",
    "p2: /character sample name:Zoya",
    "p1: /orders initiative:first",
    "p2: /orders initiative:last",
    "gm: /scene start",
    "gm: /gm place who:Zoya at:A1",
  );
  await club.play("gm: /gm terrain kind:wall area:A3:C3", "gm: /gm terrain kind:wall area:C1:C2");
  expect(await club.play("p1: [Doc Shock]", "p1: [More…]")).toContain("**Doc Shock** is up");
  expect(await club.play("p1: [End turn]")).toContain("Doc Shock's turn ends");
});

test.each([
  ["arena", "Where does **Kid** go"],
  ["none", "Kid moves"],
])("a squad has its move buttons with no foe in sight (map: %s)", async (map, asked) => {
  const club = await openClub();
  await club.play(
    `gm: /game start rules:pulp map:${map}`,
    "p1: /character create name:Jack stats:agility 3",
    "p1: /character create name:Kid rank:sidekick stats:agility 2",
    "gm: /gm spawn name:Lurker hidden:True",
  );
  const card = await club.play("gm: /scene start");
  expect(card).toContain("[Jack: Move…] [Kid: Move…]");
  expect(await club.play("p1: [Kid: Move…]")).toContain(asked);
});

test("with no map, the first button takes a range for granted, and says so", async () => {
  const club = await openClub();
  await club.play(
    "p1: /game start rules:supersystem map:none",
    "p1: /character sample Warbot",
    "p2: /character sample Zoya",
    "p1: /orders initiative:first",
    "p2: /orders initiative:last",
  );
  expect(await club.play("p1: /scene start")).toContain("the first button takes Zoya to be 12″ off");
  expect(await club.play("p1: [Shoot Zoya]")).toContain("Zoya is taken to be 12″ from Warbot");
});

test("a goal names only the foes who are still standing", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character sample Bruno", "gm: /gm spawn name:Thug count:4");
  await club.play("gm: /scene start", "gm: /gm goal win:fell Thug 1, Thug 2, Thug 3, Thug 4");

  expect(await club.play("gm: /gm damage who:Thug 1 amount:1", "p1: /turn")).toContain(
    "fell Thug 2, Thug 3 and 1 more (",
  );
  expect(await club.play("gm: /gm damage who:Thug 2, Thug 4 amount:1", "p1: /turn")).toContain("fell Thug 3 (");
});

test("a goal names only those who have yet to get away", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp map:10x10", "p1: /character sample Bruno");
  await club.play(...["Ann at:A9", "Bob at:C9"].map((who) => `gm: /gm spawn side:none name:${who}`));
  await club.play("gm: /gm spawn name:Thug", "gm: /gm goal win:get Ann, Bob off the south edge");
  expect(await club.play("gm: /scene start")).toContain("must get Ann and Bob off the south edge (0/2)");

  expect(await club.play("gm: /move character:Ann to:south edge", "p1: /turn")).toContain(
    "must get Bob off the south edge (1/2)",
  );
});
