import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { up } from "../../migrations/006-club.ts";
import { type Club, openClub } from "./club.ts";

const SET_UP = [
  "gm: /game start rules:supersystem map:none",
  "p1: /character sample name:Wildman",
  "p2: /character sample name:Warbot",
];
const conceded = (loser: string) => ["gm: /scene start", `${loser}: /scene concede`];
const NONE = "No battle between people";
const standings = async (club: Club) => (await club.play("p4 in #side-table: /team standings")).replaceAll("**", "");

test("a first win moves both ratings as Glicko-2 says, for players and for teams", async () => {
  const club = await openClub();
  await club.play(...SET_UP, ...conceded("p2"));

  const table = await standings(club);

  expect(table).toMatch(
    /1\. @p1 1662 · played 1, won 1, drawn 0, lost 0\n.*2\. @p2 1338 · played 1, won 0, drawn 0, lost 1/,
  );
  expect(table).toContain("1. Team Wildman (@p1) 1662");
  expect(await club.play("p1 in dm: /team standings")).toContain("Each server has its own");
});

test("a battle that runs out of rounds level is drawn, and one that the GM calls off is not counted", async () => {
  const club = await openClub();
  await club.play(...SET_UP, "gm: /scene start", "gm: /scene end");
  expect(await standings(club)).toContain(NONE);

  await club.play("gm: /game settings setting:rounds value:1", "gm: /scene start");
  await club.play("p1: /away", "p2: /away");

  expect(await standings(club)).toContain("@p1 1500 · played 1, won 0, drawn 1, lost 0");
});

test.each([
  ["undo", ["gm: /game undo"]],
  ["erasure", ["p2: /privacy", "p2: [Erase me…]", "p2: [Erase me for good]"]],
  ["deletion", ["gm: /game delete", "gm: [Delete it for good]"]],
])("%s takes a battle out", async (_, lines) => {
  const club = await openClub();
  await club.play(...SET_UP, ...conceded("p2"), ...lines);

  expect(await standings(club)).toContain(NONE);
});

test("a result stays with whoever fought, and allies share a win", async () => {
  const club = await openClub();
  await club.play(...SET_UP, "p3: /character sample name:Zoya", "p3: /team edit side:Team Wildman", ...conceded("p2"));
  await club.play("p2: /team edit owner:@p4");

  const table = await standings(club);

  expect(table).toMatch(/@p1 1662.*@p3 1662.*@p2 \d+ · played 1, won 0, drawn 0, lost 1/s);
  expect(table).not.toMatch(/@p4/);
});

test("sparring, playing oneself and imported history do not count", async () => {
  const club = await openClub();
  await club.play("p1 in #ring: /spar", "p1 in #ring: /scene concede");
  await club.play(...SET_UP, "p2: /team edit owner:@p1", "gm: /scene start", "p1: /scene concede team:Team Warbot");
  expect(await standings(club)).toContain(NONE);

  await club.play("p1: /team edit team:Team Warbot owner:@p2", ...conceded("p2"), "gm: /game export");
  const file = club.file("game.json", club.message.attachments[0].bytes);
  await club.play(`gm in #again: /game import file:${file}`);
  await club.play("p1 in #again: /game claim team:Team Wildman");
  expect(await club.play("p2 in #again: /game claim team:Team Warbot")).toContain("takes the team over");

  expect(await standings(club)).toContain("@p1 1662 · played 1,");
});

test("battles stored before endings named their players count, unless a team has changed hands since", async () => {
  const club = await openClub();
  await club.play(...SET_UP, ...conceded("p1"), "p2: /team edit name:Tin Men", "p2: /team edit owner:@p3");
  await club.play("p3: /team edit name:Robots", "gm: /scene start", "gm: /scene end", ...conceded("p3"));
  const file = new Database(club.databasePath);
  file.exec("drop table results; drop table challenges; drop table unchallengeable");
  file.close();

  await club.service.tables.transaction((db) => up(db));

  const table = await standings(club);
  expect(table).toMatch(/@p1 1662 · played 1, won 1.*Robots \(@p3\) 1338/s);
  expect(table).not.toContain("@p2");
});
