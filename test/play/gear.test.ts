import { expect, test } from "vitest";
import { openClub } from "./club.ts";

async function quarry(map = "20x20") {
  const club = await openClub();
  await club.play(
    `gm: /game start rules:pulp map:${map}`,
    "gm: /gm weapon name:Dynamite normal:20 damage:2 blast:4 uses:2",
    "p1: /character create name:Rex stats:weapons 3, strength 2, carries pistol, dynamite, brass key",
    "gm: /gm spawn name:Thug count:2",
  );
  club.dice(6);
  await club.play("gm: /scene start");
  if (map === "none") await club.play("gm: /gm place who:Thug at:10");
  else await club.play("gm: /gm place who:Rex at:J16", "gm: /gm place who:Thug at:I11:J11");
  return club;
}

test("the card offers a blast on a crowd, and the sheet counts it", async () => {
  const club = await quarry();
  expect(await club.play("p1: /odds attack attacker:Rex target:J10")).toContain("Also catches **Thug 2**");
  club.dice(5, 1, 1, 1, 1, 1, 6, 1, 1, 1, 1, 1, 1, 1);
  expect(await club.playForDice("p1: [Dynamite: 2 foes]")).toContain("the blast catches Thug 1 and Thug 2");
  expect(await club.play("p1: /character show")).toMatch(/blast 4 cm, uses 2 \(1 left\).*🎒 Brass key/s);
});

test("a plan against one foe keeps its blasts, though a crowd stands round them", async () => {
  const club = await quarry();
  await club.play(
    "gm: /gm weapon name:Sling difficult:30 damage:1",
    "gm: /character edit name:Rex stats:weapons 1, carries sling, dynamite",
    "gm: /gm spawn name:Goon count:23 at:G9:K13",
  );
  expect(await club.playForDice("p1: /orders plan:attack Thug 1")).not.toContain("blast");
  expect(await club.play("p1: /character show")).not.toMatch(/\([01] left\)/);
});

test("a held model is offered a way out", async () => {
  const club = await quarry("none");
  await club.play("gm: /gm set who:Rex conditions:held");
  club.dice(6, 1, 1, 1);
  expect(await club.playForDice("p1: [Break free]")).toContain("Rex is no longer held");
});

test("the GM makes an action a contest with a button", async () => {
  const club = await quarry("none");
  await club.play("p1: /act doing:shove him skill:strength target:Thug 1");
  club.dice(5, 5, 1, 1, 6);
  expect(await club.playForDice("gm: [Contest: Strength]")).toContain("**Success**: 2 to 1.");
});
