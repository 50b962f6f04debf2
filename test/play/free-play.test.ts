import { expect, test } from "vitest";
import { DAY, openClub } from "./club.ts";

async function catacombs() {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character sample name:Indiana Jack");
  return club;
}

test("Indiana Jack searches: Difficult is Normal for a Hero, and 2 2 5 6 succeeds", async () => {
  const club = await catacombs();

  await club.play("p1: /act doing:search the catacombs skill:intuition");
  expect(club.message.pings).toEqual(["gm"]);
  club.dice(2, 2, 5, 6);
  const result = await club.play("gm: [Difficult]");

  expect(result).toContain("Intuition 4 · Difficult, so Normal for a Hero");
  expect(result).toContain("4 dice, needing 5 or 6: 2 2 **5** **6**");
  expect(result).toContain("**Success**");
});

test("a failed roll with Luck lowers it by one", async () => {
  const club = await catacombs();
  await club.play("p1: /act doing:leap the pit skill:agility luck:true");

  club.dice(1, 2, 3, 4, 1);

  expect(await club.play("gm: [Difficult]")).toContain("Luck drops to **1** of 2");
  expect(club.query("select luck from characters")).toEqual([{ luck: 1 }]);
});

test("a group saving throw rolls at once, and costs those who fail", async () => {
  const club = await catacombs();
  await club.play("p2: /character sample name:Bruno");

  club.dice(1, 1, 1, 1, 5, 5, 5, 5);
  const result = await club.play("gm: /gm save who:all damage:1 reason:the roof falls in");

  expect(result).toContain("Bruno loses 1 Vitality");
  expect(club.query("select name, vitality from characters")).toEqual([
    { name: "Indiana Jack", vitality: 3 },
    { name: "Bruno", vitality: 1 },
  ]);
});

test("a player is refused the GM's command, the GM's button and another player's", async () => {
  const club = await catacombs();
  await club.play("p2: /character sample name:Bruno", "gm: /gm save who:Jack ask:true");
  const before = club.query("select * from games");

  expect(await club.play("p1: /gm heal who:Jack amount:1")).toMatch(/only p1 sees this.*Only the GM can heal/s);
  expect(await club.play("p2: [Roll the save]")).toMatch(/only p2 sees this.*not yours/s);
  expect(club.query("select * from games")).toEqual(before);

  await club.play("gm: /game undo", "p2: /act doing:lift the slab skill:strength");
  const asked = club.query("select * from games");
  expect(await club.play("p2: [Simple]")).toMatch(/only p2 sees this.*Only the GM/s);
  expect(club.query("select * from games")).toEqual(asked);
});

test("two channels do not mix", async () => {
  const club = await catacombs();
  await club.play(
    "p2 in #side-table: /game start rules:pulp",
    "p1 in #side-table: /character sample name:Indiana Jack",
  );

  await club.play("p2 in #side-table: /gm damage who:Jack amount:2");

  expect(await club.play("p1: /character show")).toContain("♥ 3/3");
  expect(await club.play("p1 in #side-table: /character show")).toContain("♥ 1/3");
  expect(await club.play("gm in #side-table: /gm rest")).toContain("Only the GM");
});

test("a question outlives a restart, and its old button then works once", async () => {
  const club = await catacombs();
  await club.play("gm: /game settings setting:remind value:off", "p1: /act doing:search skill:intuition");

  const question = club.seen;

  expect(await club.restart(3 * DAY)).toBe("");

  expect(await club.play("gm: [Normal]")).toContain("8 dice");
  expect(await club.press("gm: [Normal]", question)).toMatch(/only gm sees this.*has been answered/s);
  expect(club.query("select rolls from games")).toEqual([{ rolls: 1 }]);
});
