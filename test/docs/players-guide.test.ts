import { expect, test } from "vitest";
import { playGuide } from "./guide.ts";

test("the players' guide is a battle that plays as it is printed, by buttons, across a restart", async () => {
  const { exchanges } = await playGuide("docs/players.md");

  const battle = exchanges.slice(exchanges.findIndex(({ line }) => line.includes("/scene start")) + 1);
  expect(battle.filter(({ line }) => !/^p[12]: \[/.test(line)).map(({ line }) => line)).toEqual(["# restart"]);
  expect(battle.at(-1)?.answer).toContain("Victory to Team Wildman");
});

test("two members of a club go from no sheets to a standings table, in under ten commands with the battle", async () => {
  const { exchanges } = await playGuide("docs/players.md", "club");

  expect(exchanges.length).toBeLessThan(10);
  expect(exchanges.at(-1)?.answer).toContain("played 1, won 1");
});

test("three play a league to its title", async () => {
  const { club } = await playGuide("docs/players.md", "league");

  expect(await club.play("p1: /team history")).toContain("Champions");
});

test("two play a night at a real table, and it goes on their records", async () => {
  const { club } = await playGuide("docs/players.md", "night");

  expect(await club.play("p2: /team history")).toContain("1 won");
});
