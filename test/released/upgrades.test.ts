import { copyFileSync, readFileSync } from "node:fs";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-files.ts";
import { openClub } from "../play/club.ts";
import { saved, verify } from "../table/archive/games.ts";

const path = (name: string) => packageFile("test/fixtures", name);

/** The bot, started on a copy of an older database that `change` has first been run on. */
const upgrading = (fixture: string, change = "") =>
  openClub({
    prepare(database) {
      copyFileSync(path(fixture), database);
      new Database(database).exec(change).close();
    },
  });

test("an adventure that was stored with no bookmark is given one by its cast, from the database and from a file", async () => {
  const club = await upgrading("released/b2d434b/games.sqlite");
  const file = readFileSync(path("released/b2d434b/pulp-pier.json"), "utf8");
  expect(file).not.toContain("bookmark");
  await club.play(`gm in #moved: /game import file:${club.file("pier.json", file)}`);

  for (const where of ["#pier", "#moved"])
    expect(await club.play(`gm in ${where}: /gm adventure notes:True`)).toMatch(/notes: Pier Thirteen.*Scene 2 of 6/s);
});

const gamesOf = (release: string) => JSON.parse(readFileSync(path(`released/${release}/games.json`), "utf8")).games;

test.each(["0.1.0", "b2d434b"])("every roll in the files of %s is in its place, under its seal", async (release) => {
  for (const { rules, file: name = `${rules}.json` } of gamesOf(release)) {
    const text = readFileSync(path(`released/${release}/${name}`), "utf8");

    expect(await verify({ name, text })).toContain(`: ${JSON.parse(text).rolls} rolls, secret not revealed`);
  }
});

// The games of 0.1.0 were played with loaded dice, which no secret gives.
test("the dice in the database of b2d434b verify", async () => {
  const club = await upgrading("released/b2d434b/games.sqlite");
  for (const { channel } of gamesOf("b2d434b")) {
    await club.play(`${channel === "gym" ? "p4" : "gm"} in #${channel}: /game dice retire:True`);
    const file = await saved(club, `gm in #${channel}: /game export`);

    expect(await verify(file)).toContain(`Checked ${JSON.parse(file.text).rolls} rolls`);
  }
});

test("going back to a snapshot that noted no roles seats again whoever had left", async () => {
  const club = await upgrading("schemas/002-smaller-moves.sqlite", "update seats set role = 'left' where seat = 2");
  const roles = () => club.query("select role from seats join games on id = game_id where rules = 'supersystem'");
  expect(roles()).toContainEqual({ role: "left" });

  await club.play("gm: /game undo");

  expect(roles()).not.toContainEqual({ role: "left" });
});

test("challenges and spars are marked as what they are", async () => {
  const challenges = await upgrading("released/73bce2f/games.sqlite");
  const spars = await upgrading("released/b2d434b/games.sqlite");

  expect(challenges.query("select name from games where is_challenge order by name")).toEqual([
    { name: "Team Sprocket vs Team Zoya" },
    { name: "Team Wildman vs Team Zoya" },
  ]);
  expect(spars.query("select channel_id from games where ledger ->> 'spar'")).toEqual([
    { channel_id: spars.standIn.channels.open("gym").id },
  ]);
});

test("a saved sheet that named no weapon keeps its pistol", async () => {
  const sheet = { rank: "hero", skills: [], weapons: ["Machete"] };
  const roster = { name: "Porters", members: [{ name: "Rex", sheet, leader: false, squad: null, portrait: null }] };
  const club = await upgrading(
    "schemas/012-plan-steps.sqlite",
    `insert into saved_teams (user_id, id, rules, roster) values ('7', 1, 'pulp', '${JSON.stringify(roster)}')`,
  );

  expect(club.query("select roster from saved_teams where user_id = '7'")[0]?.roster).toContain('["Pistol","Machete"]');
});
