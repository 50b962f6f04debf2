import { expect, test } from "vitest";
import { openClub } from "./club.ts";

const STATS = "Stk 30 Str 1 Dge 4 Tou 4 Mnd 2 Res 3 Sen 30 AP 10 Vitality 6";

async function battleWith(powers: string) {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem",
    `p1: /character create name:Ann stats:${STATS}, ${powers}`,
    "p2: /character sample name:Warbot",
    "p1: /orders initiative:first",
    "gm: /scene start",
    "gm: /gm place who:Ann at:J10",
    "gm: /gm place who:Warbot at:J16",
  );
  return club;
}

test("a power is used from the card, and whoever it holds is offered an escape", async () => {
  const club = await battleWith("Web Shot 30D (ranged, vs Strength, holds, once)");
  const told = await club.play("gm: /gm place who:Warbot at:J24", "p1: [Web Shot & end]");
  expect(told).toContain("Warbot ✊ held");
  expect(told).toContain("Web Shot has no uses left");
  expect(await club.play("p2: [Break free]")).toContain("struggles to break free: still held");
  expect(await club.play("p2: /move to:J20")).toContain("Warbot is held, and cannot move");
});

test("a teleport and a healing are behind More…", async () => {
  const club = await battleWith("Blink (teleport 8), Mend 30D (heals)");
  await club.play("gm: /gm damage who:Ann amount:2", "p1: [More…]");
  expect(await club.play("p1: [Move… > Blink towards Warbot]")).toContain("moves to J15");
  expect(await club.play("p1: [More…]", "p1: [Attack… > Mend]")).toContain("6/6");
});

test("help gives every word, and every condition", async () => {
  const club = await openClub();
  expect(await club.play("p1: /help topic:powers")).toContain("`+2D Toughness vs ranged` adds 2D");
  expect(await club.play("p1: /help topic:conditions")).toContain("**stunned** loses their next turn");
});
