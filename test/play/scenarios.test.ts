import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { controlsOf, labelOf } from "../../src/practice/discord/controls.ts";
import { type Club, openClub } from "./club.ts";

const labels = (club: Club) => controlsOf(club.message).map(labelOf);

/** The example of the guide, as printed. */
const [, SETTING = ""] = readFileSync("docs/scenarios.md", "utf8").split("```");

test("the card names a side once, and says that any of its goals will do", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp map:10x10", "p1: /character sample Bruno", "gm: /gm spawn name:Guard");
  for (const goal of ["fell Guard side:players", "last 4 rounds side:cast", "get 1 off the north edge side:players"])
    await club.play(`gm: /gm goal win:${goal}`);

  expect(await club.play("gm: /scene start")).toContain(
    " must fell Guard, or get 1 off the north edge (0/1) · The cast must last 4 rounds (0/4)",
  );
});

test("the guide's scene is set, played by its buttons, and won", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp map:10x10",
    "p1: /character create name:Ann stats:agility 3 intuition 3",
    "gm: /gm terrain kind:wall area:A5:J5",
    "gm: /gm spawn name:Guard at:A1",
    "gm: /gm place who:players at:E8",
    ...SETTING.trim()
      .split("\n")
      .map((line) => `gm: ${line}`),
  );
  expect(await club.play("gm: /map")).toContain("the players must carry Idol to the south edge");
  expect(await club.play("p1: /map")).not.toContain("Idol");

  club.dice(6);
  const card = await club.play("gm: /scene start");
  expect(card).toContain("🎯 The heroes must carry Idol to the south edge · The cast must last 8 rounds (0/8)");
  expect(card).not.toContain("Brass key");
  await club.play("gm: /gm set who:Ann points:12");
  club.dice(6);
  expect(await club.play("p1: [Search Urn]")).toMatch(/Something rattles.*Brass key comes to light/s);
  await club.play("p1: [Take Brass key]", "p1: /move to:vault");
  expect(await club.play("p1: [Unlock Vault door]")).toContain("with Brass key");
  await club.play("p1: [More…]", "p1: [Move… > Head for Idol]");
  expect(await club.play("p1: [Take Idol]")).toContain("(Ann has it)");
  expect(labels(club)).not.toContain("Take Idol");

  await club.play("p1: /done");
  club.dice(6);
  await club.play("gm: /done", "p1: [Head for the south edge]");
  expect(await club.play("p1: /move to:south edge")).toMatch(/Goal met by The heroes.*Victory to The heroes/s);
});

test("a plan walks to a zone and holds it, and the result is history", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem map:40x40",
    "p1: /character sample Warbot",
    "p2: /character sample Wildman",
    "gm: /gm object name:Plaza kind:zone at:B36:D38",
    "gm: /gm goal win:hold Plaza for 2 points",
    "gm: /gm place who:Warbot at:J37",
  );
  expect(await club.play("gm: /scene start")).toMatch(
    /🎯 To win, hold Plaza for 2 points \(🔵 Team \w+ 0, 🟧 Team \w+ 0\)/,
  );
  const told = await club.play("p1: /orders plan:go Plaza then hold", "p2: /orders plan:hold");
  expect(told).toContain("Victory to Team Warbot");
  expect(await club.play("p1: /team history")).toMatch(/won/i);
  expect(club.query("select * from results")).not.toEqual([]);
});

test("with no map the card names the things, and the GM may name the winner", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp map:none",
    "p1: /character sample Sparks",
    "gm: /gm object name:**Gem** kind:prize",
  );
  expect(await club.play("gm: /scene start")).toContain("a prize, within reach");
  expect(await club.play("p1: /use thing:gem")).toContain("Sparks picks up");
  expect(await club.play("gm: /scene end winner:Zorro")).toContain("Choose from The heroes");
  expect(await club.play("gm: /scene end winner:heroes")).toContain("Victory to The heroes");
});
