import { expect, test } from "vitest";
import { openClub } from "./club.ts";

async function untrainedHero() {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp map:none", "p1: /character create name:Ada stats:agility 2");
  return club;
}

test("an untrained Hero's Fire menu names the difficulty that is rolled", async () => {
  const club = await untrainedHero();
  await club.play("gm: /gm spawn name:Thug count:2");
  club.dice(6);
  await club.play("gm: /scene start", "gm: /gm place who:Thug at:10", "p1: [More…]");
  const menus = JSON.stringify(club.message.components);
  expect(menus).toContain("Pistol · untrained, so Extreme: 1 die · 16% to wound · foe has ♥ 1 · 10 cm");
  expect(menus).not.toContain("Simple");
});

test("an Absurd check that carries damage is told as failed, and never as free", async () => {
  const club = await untrainedHero();
  const told = await club.play("gm: /gm check who:Ada skill:strength difficulty:absurd damage:1");
  expect(told).toContain("Absurd, and untrained");
  expect(told).toContain("is failed, so Ada must save");
  expect(told).not.toContain("costs nothing");
});
