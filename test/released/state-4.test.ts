import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-files.ts";
import { backUp } from "../../src/store/backup.ts";
import { type Club, HOUR, openClub } from "../play/club.ts";
import { saved, verify } from "../table/archive/games.ts";

const path = (name: string) => packageFile("test/fixtures/state-4", name);
const EXPORTS = { "story-gm.json": "gm in #story", "story-player.json": "p1 in #story", "tomb.json": "p2 in #tomb" };
const BOUT = "#table/Team Warbot vs Team Wildman";

// This is how the fixtures were made, at schema 14 and state 4. They are never made again.
test.runIf(process.env.SAVE_STATE)("saves a club in the middle of everything", async () => {
  const club = await openClub();
  await club.play(
    "gm in #story: /game start rules:pulp",
    "p1 in #story: /character create name:Mabel stats:agility 3, intuition 4, luck 2, carries 3 flares, pistol",
    "gm in #story: /gm adventure name:The Jade Heron scene:1",
    "p1 in #story: /use thing:flare",
    "p1 in #story: /roll agility",
    "gm in #story: /notes add title:Dream text:The heron is hollow. to:@p1",
    "gm in #story: /game dice retire:True",
    "p2 in #tomb: /spar adventure:The Ninth Scribe",
    "p2 in #tomb: [Join]",
    "p2 in #tomb: [Begin]",
    "p3 in #den: /game start rules:supersystem map:tabletop",
    "p3 in #den: /character sample name:Zoya",
    "p4 in #den: /character sample name:Warbot",
    "p3 in #den: /scene start",
    "p3 in #den: /gm damage who:Zoya amount:3",
    "p1: /character sample name:Wildman",
    "p2: /character sample name:Warbot",
    "p1: /league start name:Winter Cup",
    ...["p1", "p2", "p3"].map((who) => `${who}: [Join]`),
    "p1: [Begin]",
    "p3 in #table/Team Zoya vs Team Warbot: /scene concede",
  );
  for (const [name, who] of Object.entries(EXPORTS))
    writeFileSync(path(name), (await saved(club, `${who}: /game export`)).text);
  const places = ["story", "tomb", "den", BOUT.slice(1)].map((name) => [name, club.standIn.channels.open(name).id]);
  writeFileSync(path("channels.json"), JSON.stringify(Object.fromEntries(places)));
  backUp(club.databasePath, path("games.sqlite"));
  expect(club.query("select id from games")).toHaveLength(6);
});

async function reopened() {
  const club = await openClub({ prepare: (database) => copyFileSync(path("games.sqlite"), database) });
  for (const [name, id] of Object.entries<string>(JSON.parse(readFileSync(path("channels.json"), "utf8"))))
    club.standIn.channels.open(name, { id });
  await club.wait(3 * HOUR);
  return club;
}

const open = (club: Club, name: string) =>
  club.play(`gm: /game import file:${club.file(name, readFileSync(path(name)))}`);

test("a scene without turns keeps its items, its notes and its secrets", async () => {
  const club = await reopened();

  expect(await club.play("p1 in #story: /character show")).toContain("2 Flares");
  expect(await club.play("p1 in #story: /notes show title:Dream")).toContain("The heron is hollow.");
  expect(await club.play("p1 in #story: /game status")).not.toContain("Mags");
  expect(await club.play("gm in #story: /gm reveal who:Mags")).toContain("A tired woman");
});

test("an adventure with no GM, a table night and a league play on", async () => {
  const club = await reopened();

  expect(await club.play("p2 in #tomb: /turn")).toContain("No turns");
  expect(await club.play("p4 in #den: /turn")).toContain("**Zoya** ♥ 9/12");
  await club.play(`p1 in ${BOUT}: /scene concede`);
  expect(await club.play("p3: /league show")).toMatch(/1\. \*\*Team Warbot\*\* \(@p2\) \*\*6\*\*/);
});

test.each(Object.keys(EXPORTS))("%s opens, with the secrets of whoever saved it", async (name) => {
  const club = await openClub();

  expect(await open(club, name)).toContain("arrives from a file");
  expect((await club.play("gm: /game status")).includes("Hidden")).toBe(name === "story-gm.json");
});

test.each(["story-gm.json", "story-player.json"])("the dice in %s verify", async (name) => {
  const text = readFileSync(path(name), "utf8");

  expect(await verify({ name, text })).toContain("Checked 1 roll: every face is as its secret gives");
});
