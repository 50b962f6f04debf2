import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { openClub } from "./club.ts";

const A_ROUND = ["p1: /done", "p2: /done"];
const ONE_ROUND = "gm: /game settings setting:rounds value:1";

async function duel(...setUp: string[]) {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem map:12x12",
    "p1: /character sample name:Wildman",
    "p2: /character sample name:Warbot",
    "p1: /orders initiative:first",
    "p2: /orders initiative:last",
    ...setUp,
    "gm: /scene start name:Duel",
  );
  return club;
}

const PLAZA = ["gm: /gm object name:Plaza kind:zone at:E5:G7", "gm: /gm goal win:hold Plaza for 3 points"];
const WON = "🏆 Victory to Team Wildman\n| ";
const DRAWN = "🤝 Duel ends in a draw\n| ";

test.each([
  [`${WON}Won as the last side standing.`, [], ["gm: /gm damage who:Warbot amount:99"]],
  [`${WON}Won by concession.`, [], ["p2: /scene concede"]],
  [`${WON}Won on Vitality`, [ONE_ROUND], ["gm: /gm damage who:Warbot amount:1", ...A_ROUND]],
  [
    `${WON}Won on points`,
    [ONE_ROUND, ...PLAZA],
    ["gm: /gm place who:Wildman at:F6", "gm: /gm damage who:Wildman amount:1", ...A_ROUND],
  ],
  [`${WON}Won by meeting a goal.`, ["gm: /gm goal win:last 1 side:Team Wildman"], A_ROUND],
  [`${WON}Won by the GM's ruling.`, [], ["gm: /scene end winner:Wildman"]],
  [`${DRAWN}Time ran out with no side ahead`, [ONE_ROUND], A_ROUND],
  [`${DRAWN}Nobody is left standing.`, [], ["gm: /gm damage who:all amount:99"]],
  [`${DRAWN}Drawn by the GM's ruling.`, [], ["gm: /scene end winner:draw"]],
  ["🎬 Duel ends\n| Called off, with no winner.", [], ["gm: /scene end"]],
])("an ending says %j, and its Rematch works", async (words, setUp, lines) => {
  const club = await duel(...setUp);

  expect(await club.play(...lines)).toContain(words);

  expect(await club.play("gm: [Rematch]")).toContain("Round 1");
});

test("a side whose ally conceded, and which then fell, has not lost by concession", async () => {
  const club = await duel("p3: /character sample name:Zoya", "p3: /team edit side:Team Warbot");

  expect(await club.play("p3: /scene concede", "gm: /gm damage who:Warbot amount:99")).toContain("last side standing");
});

test("an ending that was stored without its reason is still told", async () => {
  const club = await duel();
  await club.play("p2: /scene concede");
  const file = new Database(club.databasePath);
  const { changes } = file
    .prepare(`update journal set events = replace(events, ',"by":"concession"', '') where events like '%concession%'`)
    .run();
  file.close();

  const recap = await club.play("p1: /game recap");

  expect(changes).toBe(1);
  expect(recap).toContain("Victory to Team Wildman");
  expect(recap).not.toContain("Won by");
});

test("a spar's ending offers a rematch, and no rest", async () => {
  const club = await openClub();

  const ending = await club.play("p1: /spar", "p1: /scene concede");

  expect(ending).toMatch(/Won by concession.*\[Rematch\]/s);
  expect(ending).not.toContain("/gm rest");
});

test("a scene that ends with its game offers no Rematch, which could only be refused", async () => {
  const club = await duel();

  const ending = await club.play("gm: /game end");

  expect(ending).toContain("Duel ends");
  expect(ending).not.toContain("Rematch");
});

test("the undo of an ending does not tell that something was still hidden", async () => {
  const undone = async (...secrets: string[]) => {
    const club = await duel(ONE_ROUND, ...secrets);
    return club.play(...A_ROUND, "gm: /game undo");
  };

  expect(
    await undone("gm: /gm object name:Relic kind:prop at:A1 hidden:True", "gm: /gm terrain kind:wall area:A2:B2, B1"),
  ).not.toContain("Its dice");
});
