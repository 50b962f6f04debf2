import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { up } from "../../migrations/006-club.ts";
import { up as upAgain } from "../../migrations/009-fair-results.ts";
import { up as upToLeagues } from "../../migrations/014-leagues.ts";
import { people } from "../../src/practice/discord/people.ts";
import { type Club, DAY, openClub } from "./club.ts";
import { erase, fighting, inThread, standings, THREAD } from "./fighting.ts";

const SET_UP = [
  "gm: /game start rules:supersystem map:none",
  "p1: /character sample name:Wildman",
  "p2: /character sample name:Warbot",
];
const conceded = (loser: string, winner = "p1") => [`${winner}: /scene start`, `${loser}: /scene concede`];
const NONE = "No battle between people";
const ORDERS = ["p1", "p2"].map((who) => `${who}: /orders initiative:first`);
/** Each ends a turn, whoever is first. */
const A_ROUND = ["p1: /done", "p2: /done", "p1: /done"];

/** Takes the database back to before the standings asked who had played, with every team's owner in its results. */
async function upgraded(club: Club) {
  const file = new Database(club.databasePath);
  file.exec("drop table results; drop table challenges; drop table unchallengeable; drop table outings");
  file.exec("drop table league_people; drop table leagues");
  file.exec("update games set ledger = json_remove(ledger, '$.played')");
  file.close();
  await club.service.tables.transaction(async (db) => {
    for (const migrate of [up, upAgain, upToLeagues]) await migrate(db);
  });
}

// Glicko-2 makes them 1662 and 1338, each with a deviation of 290.
test("a first win moves both ratings as Glicko-2 says, for players and for teams", async () => {
  const club = await openClub();
  await club.play(...SET_UP, ...conceded("p2"));

  const table = await standings(club);

  expect(table).toMatch(
    /1\. @p1 1082 \(provisional\) · played 1, won 1, drawn 0, lost 0\n.*2\. @p2 757 \(provisional\) · played 1, won 0, drawn 0, lost 1/,
  );
  expect(table).toContain("1. Team Wildman (@p1) 1082");
  expect(await club.play("p1 in dm: /team standings")).toContain("Each server has its own");
});

test("a battle that runs out of rounds level is drawn, and one that the GM calls off is not counted", async () => {
  const club = await openClub();
  await club.play(...SET_UP, "gm: /scene start", "gm: /scene end");
  expect(await standings(club)).toContain(NONE);

  await club.play("gm: /game settings setting:rounds value:1", ...ORDERS, "gm: /scene start", ...A_ROUND);

  expect(await standings(club)).toContain("@p1 919 (provisional) · played 1, won 0, drawn 1, lost 0");
});

test.each([
  ["undo", ["gm: /game undo"]],
  ["deletion", ["gm: /game delete", "gm: [Delete it for good]"]],
])("%s takes a battle out", async (_, lines) => {
  const club = await openClub();
  await club.play(...SET_UP, ...conceded("p2"), ...lines);

  expect(await standings(club)).toContain(NONE);
});

test("a result stays with whoever fought, and allies share a win", async () => {
  const club = await openClub();
  await club.play(...SET_UP, "p3: /character sample name:Zoya", "p3: /team edit side:Team Wildman", ...ORDERS);
  await club.play("p3: /orders initiative:first", "p1: /scene start", "p2: /done", "p3: /done", "p2: /scene concede");
  await club.play("p2: /team edit owner:@p4");

  const table = await standings(club);

  expect(table).toMatch(/1\. @p1 1082.*1\. @p3 1082.*3\. @p2 \d+ .* played 1, won 0, drawn 0, lost 1/s);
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

  expect(await standings(club)).toContain("@p1 1082 (provisional) · played 1,");
});

test("battles stored before endings named their players count, unless a team has changed hands since", async () => {
  const club = await openClub();
  await club.play(...SET_UP, ...conceded("p1", "p2"), "p2: /team edit name:Tin Men", "p2: /team edit owner:@p3");
  await club.play("p3: /team edit name:Robots", "gm: /scene start", "gm: /scene end", ...conceded("p3"));

  await upgraded(club);

  const table = await standings(club);
  expect(table).toMatch(/@p1 1082 \(provisional\) · played 1, won 1.*Robots \(@p3\) 757/s);
  expect(table).not.toContain("@p2");
});

describe.each([
  ["today", async () => {}],
  ["as an earlier release stored it", upgraded],
])("a battle, %s,", (_, store) => {
  const GIVEN = [SET_UP[0], "gm: /character sample name:Wildman", "gm: /character sample name:Warbot player:@p2"];
  const FORGED = "gm: /scene end winner:Team Wildman";

  test.each([
    ["was only given a team", []],
    ["had the GM act for them", ["gm: /gm skip", "gm: /done character:Warbot", "gm: /scene concede team:Team Warbot"]],
    [
      "only talked, rolled and gave orders",
      ["gm: /gm skip", "p2: /say text:Who, me?", "p2: /roll pool:3D", "p2: /orders initiative:last"],
    ],
    ["was away", ["p2: /away", "gm: /gm skip", "gm: /done"]],
    ["claimed a team that had been left", ["p2: /game leave", "p3: /game claim team:Team Warbot"]],
  ])("does not count for someone who %s", async (_, lines) => {
    const club = await openClub();
    await club.play(...GIVEN, "gm: /scene start", ...lines, FORGED);
    expect(club.query("select 1 from journal where ends_scene")).toHaveLength(1);
    await store(club);

    expect(await standings(club)).toContain(NONE);
  });

  test("does not count for someone whose turns a deadline ended", async () => {
    const club = await openClub();
    await club.play(...GIVEN, "gm: /game settings setting:deadline value:1 day", "gm: /scene start");
    expect((await club.wait(DAY)) + (await club.wait(DAY)) + (await club.wait(DAY))).toContain("passed for @p2");
    await club.play(FORGED);
    await store(club);

    expect(await standings(club)).toContain(NONE);
  });

  test("counts for someone who played it by a plan, and the next does not", async () => {
    const club = await openClub();
    await club.play(...GIVEN, "gm: /orders initiative:last", "gm: /scene start", "p2: /orders plan:hold", "gm: /done");
    await club.play(FORGED, "gm: /gm rest", "gm: /scene start", FORGED);
    await store(club);

    expect(await standings(club)).toMatch(/@p2 757 \(provisional\) · played 1, won 0, drawn 0, lost 1/);
  });

  test("that is under way counts for those who have played so far", async () => {
    const club = await openClub();
    await club.play(...SET_UP, ...ORDERS, "gm: /scene start", ...A_ROUND);
    await store(club);
    await club.play(FORGED);

    expect(await standings(club)).toMatch(/@p1 1082.*@p2 757/s);
  });

  test("is no draw between its losers when its winner never played", async () => {
    const club = await openClub();
    await club.play(...SET_UP, "p3: /character sample name:Zoya", "gm: /scene start");
    await club.play("p2: /scene concede", "p3: /scene concede");
    await store(club);

    expect(await standings(club)).toContain(NONE);
  });
});

test.each([
  ["hands their team to a bystander", ["p2: /team edit owner:@p3", "gm: /scene end winner:Team Wildman"]],
  ["hands it to the winner", ["p2: /team edit owner:@p1", "p1: /scene concede team:Team Warbot"]],
  ["leaves", ["p2: /game leave", "p1: [Take the win]"]],
  ["has the ending undone", ["p2: /scene concede", "gm: /game undo", "gm: /scene end winner:Team Wildman"]],
])("a loser who %s still has the loss", async (_, lines) => {
  const club = await openClub();
  await club.play(...SET_UP, ...ORDERS, "gm: /scene start", ...A_ROUND, ...lines);

  const table = await standings(club);

  expect(table).toMatch(/@p1 1082 \(provisional\) · played 1, won 1.*@p2 757 \(provisional\) · played 1/s);
  expect(table).not.toContain("@p3");
});

test("Pulp Action's battles count by the same rule", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp",
    "p1: /character sample name:Bruno",
    "p2: /character sample name:Sparks",
  );
  await club.play(
    "p2: /team edit side:Rivals",
    "gm: /scene start",
    "p1: /scene concede",
    "gm: /scene end winner:Rivals",
  );
  expect(await standings(club)).toContain(NONE);

  await club.play("gm: /scene start", "p1: /done", "p2: /done", "p1: /done", "gm: /scene end winner:Bruno");
  expect(await standings(club)).toMatch(/@p1 1082.*@p2 757/s);
});

test.each([
  ["during", [...erase("p2"), "p1: /turn", "p1: [Take the win]"]],
  ["after", ["p2: /scene concede", ...erase("p2")]],
])("a loser's erasure %s a battle under a GM leaves the win", async (_, lines) => {
  const club = await openClub();
  await club.play(...SET_UP, ...ORDERS, "gm: /scene start", ...A_ROUND, ...lines);

  const table = await standings(club);

  expect(table).toContain("1. @p1 1082 (provisional) · played 1, won 1");
  expect(table).not.toMatch(/@p2|Warbot/);
});

test("two who have each beaten the other share a place", async () => {
  const club = await openClub();
  await club.play(...SET_UP, ...conceded("p2"), ...conceded("p1", "p2"));

  expect(await standings(club)).toMatch(/1\. @p2 .*\n.*1\. @p1 /);
});

test("one win from one is provisional, and ranks below six from nine", async () => {
  const club = await openClub();
  await club.play(...SET_UP);
  for (let battle = 0; battle < 9; battle++)
    await club.play(...(battle % 3 === 1 ? conceded("p1", "p2") : conceded("p2")));
  const next = [SET_UP[0], "p3: /character sample Zoya", "p4: /character sample Sprocket", ...conceded("p4", "p3")];
  await club.play(...next.map((line) => line.replace(":", " in #side-table:")));

  expect(await standings(club)).toMatch(/1\. @p1 \d+ · played 9, won 6.*@p3 1082 \(provisional\)/s);
});

test("a renamed team keeps its line, and a player's page has their results and their opponents", async () => {
  const club = await openClub();
  await club.play(...SET_UP, ...conceded("p2"), "p1: /team edit name:Claws", ...conceded("p1", "p2"));

  expect(await standings(club)).toMatch(/Claws \(@p1\) .* played 2(?!.*Team Wildman)/s);
  expect(await club.play("p3: /team standings player:@p1")).toMatch(
    /Lost to @p2 \(Team Warbot\), with Claws.*Beat @p2.*@p2 · played 2, won 1, drawn 0, lost 1/s,
  );
  expect(await club.play("p3: /team standings player:@p3")).toContain("finished no battle");
});

describe("a team's name", () => {
  test("is shown in the channel where it fought, and privately to those who fought it", async () => {
    const club = await openClub();
    club.standIn.channels.hide("table", people.p4);
    await club.play(...SET_UP, ...conceded("p2"));

    expect(await standings(club, "#side-table")).toContain("1. A team from another channel (@p1) 1082");
    expect(await club.play("p2 in #side-table: /team standings")).toContain("Team Wildman");
    expect(await club.play("p2 in #side-table: /team standings share:True")).not.toMatch(/Wildman|Warbot/);
    expect(await club.play("p2: /team standings share:True")).toContain("Team Wildman");
  });

  test("is shown elsewhere to whoever can see that channel, and is shared only if everyone can", async () => {
    const club = await openClub();
    await club.play(...SET_UP, ...conceded("p2"));
    expect(await club.play("p3 in #side-table: /team standings share:True")).toContain("Team Wildman");

    club.standIn.channels.hide("table", people.p4);

    expect(await standings(club, "#side-table")).not.toMatch(/Wildman|Warbot/);
    expect(await club.play("p3 in #side-table: /team standings")).toContain("Team Wildman");
    expect(await club.play("p3 in #side-table: /team standings share:True")).not.toMatch(/Wildman|Warbot/);
  });

  test("goes by a challenge's channel once its thread is archived, and stays inside a private thread", async () => {
    const club = await fighting();
    await club.play(...inThread("p2: /scene concede"));
    club.standIn.channels.open(THREAD.slice(1), { archived: true });
    club.standIn.channels.open("table/den", { invited: true });
    const inDen = [
      "gm: /game start rules:supersystem",
      "p1: /character sample name:Zoya",
      SET_UP[2],
      ...conceded("p2"),
    ];
    await club.play(...inDen.map((line) => line.replace(":", " in #table/den:")));
    await club.restart();

    const table = await standings(club, "#side-table");

    expect(table).toMatch(/@p1 \d+ .* played 2.*Team Wildman/s);
    expect(table).not.toContain("Zoya");
  });
});

test("someone who is put into a battle loses nothing by leaving it", async () => {
  const club = await openClub();
  await club.play("p1: /game start rules:supersystem", "p1: /character sample Wildman");
  await club.play("p1: /character sample Zoya player:@p2", "p1: /scene start");
  expect(await club.play("p2: /scene leave")).toContain("Victory to Team Wildman");
  expect(await club.play("p3: /team standings")).toContain("No battle between people");
});

test("a loser cannot take their concession back alone", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:supersystem", "p1: /character sample Wildman", "p2: /character sample Zoya");
  await club.play("p1: /scene start", "p2: /scene concede");
  expect(await club.play("p2: /game undo")).toMatch(/asks to undo.*the victory of Team Wildman/s);
  expect(await club.play("p3: /team standings")).toContain("played 1, won 1");
});
