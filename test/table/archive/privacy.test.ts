import { existsSync, readFileSync } from "node:fs";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { discardGame } from "../../../src/store/limbo.ts";
import { type Club, HOUR, openClub } from "../../play/club.ts";
import { ambush, duel, replyLost, saved, tamper, verify } from "./games.ts";

function onDisk({ databasePath }: Club) {
  const files = [databasePath, `${databasePath}-wal`].filter(existsSync);
  return files.map((path) => readFileSync(path, "latin1")).join("");
}

function erase(club: Club, who: string) {
  return club.play(`${who}: /privacy`, `${who}: [Erase me…]`, `${who}: [Erase me for good]`);
}

test("with no game, in a DM, nothing is stored and there is nothing to press", async () => {
  const club = await openClub();

  expect(await club.play("p1 in dm: /privacy")).toContain("Nothing is stored under your Discord id");
  expect(club.message.components).toEqual([]);
});

test("a player sees what every game holds, and after erasing it the bytes are gone from the files", async () => {
  const club = await ambush();
  await club.play(
    "p1: /say text:my cat is called Mumpsimus",
    "p1: /roll pool:4 label:quockerwodger",
    "p1: /roll pool:4 label:snollygoster secret:true",
    "p2: /say text:Bruno stays",
    "p2: /roll pool:4 label:sneak secret:true",
    "p1 in dm: /spar",
    "p1 in dm: /say text:alone with my flibbertigibbet",
  );
  await club.restart();
  const traces = [club.standIn.people.p1.id, "Player 1", "Mumpsimus", "quockerwodger", "snollygoster", "flibberti"];

  const shown = await club.play("p1 in dm: /privacy");
  expect(shown).toMatch(/The Tomb.*Player 1.*Team Indiana Jack.*1 speech; 1 label on a roll; 1 secret roll\./s);
  expect(shown).toContain("It deletes the games in which you are alone: **SuperSystem**");
  expect(traces.filter((trace) => onDisk(club).includes(trace))).toEqual(traces);

  expect(await club.play("p1 in dm: [Erase me…]", "p1 in dm: [Erase me for good]")).toContain(
    "erased from 1 game. 1 game of your own has been deleted.",
  );

  expect(traces.filter((trace) => onDisk(club).includes(trace))).toEqual([]);
  expect(await club.play("p1: /privacy")).toContain("Nothing is stored under");
  const { text } = await saved(club, "p2: /game log");
  expect(text).toMatch(/a former player\s+💬 \*\*Indiana Jack\*\*: \(erased\).*Bruno stays.*sneak/s);
  await club.play("gm: /game end");
  expect(await verify(await saved(club, "gm: /game export"))).toMatch(/Checked \d+ rolls/);
});

test("the scene goes on without an erased player, whose team can be claimed and is not undone back in", async () => {
  const club = await ambush();

  await erase(club, "p1");

  expect(await club.wait(1000)).toContain("A player has left the game. /game claim takes up Team Indiana Jack.");
  expect(await club.play("gm: /game status")).not.toMatch(/⏳.*(react|former)/);
  expect(await club.play("gm: /game undo")).toContain("no step to undo");
  expect(await club.playForDice("p2: /save")).toContain("saving throw");
  await club.play("p3: /game claim team:Indiana");
  expect(await club.play("p3: /character show")).toContain("played by @p3");
});

test("a game whose only GM is erased says so, and is played on under a new one", async () => {
  const club = await ambush();

  await erase(club, "gm");

  expect(await club.wait(1000)).toContain("The GM has left. Anyone can name a new one with /game gm.");
  await club.play("p2: /game gm user:p2", "p1: /react choice:decline");
  expect(await club.play("p2: /done character:Thug 1")).toContain("Thug 1's turn ends");
});

test("words that wait in the outbox are delivered without their text, and other people's with it", async () => {
  const club = await duel();
  club.standIn.faults.failNext({ status: 403, code: 50013, match: /POST .*channels/, times: 100 });
  await replyLost(club, "p1", "say", { text: "Mumpsimus" });
  await replyLost(club, "p2", "say", { text: "Well said." });
  await replyLost(club, "p1", "roll", { pool: "3D", label: "quockerwodger" });
  const waiting = "select events from outbox join journal on journal.number = outbox.entry";
  expect(JSON.stringify(club.query(waiting))).toContain("quockerwodger");

  await erase(club, "p1");

  expect(onDisk(club)).not.toMatch(/Mumpsimus|quockerwodger/);
  club.standIn.faults.clear();
  await club.play("p2: /say text:Anyone there?");
  await club.wait(HOUR);
  const channel = JSON.stringify(
    club.standIn
      .as("p2")
      .messages()
      .map(({ embeds }) => embeds),
  );
  expect(channel).toMatch(/\(erased\).*Well said\..*3D/);
});

test("an onlooker's erasure disturbs nothing", async () => {
  const club = await duel();
  await club.play("p3: /roll pool:3D label:kibitz");
  const before = club.query("select state from games union all select state from snapshots");

  await erase(club, "p3");

  expect(await club.wait(1000)).toBe("");
  expect(club.query("select state from games union all select state from snapshots")).toEqual(before);
  expect(onDisk(club)).not.toMatch(/kibitz|Player 3/);
});

test("erasure reaches a game that has ended, and one that cannot be read", async () => {
  const club = await duel();
  await club.play("p1: /say text:Mumpsimus", "gm: /game end", "gm: /game start rules:pulp");
  await club.play("p1: /character sample name:Bruno", "p1: /say text:quockerwodger");
  tamper(club, (file) => file.exec("update games set state = '{}' where rules = 'pulp'"));

  expect(await erase(club, "p1")).toContain("erased from 2 games");

  expect(onDisk(club)).not.toMatch(/Mumpsimus|quockerwodger|Player 1/);
});

test("the first tap only asks, and the answer can be no", async () => {
  const club = await duel();

  expect(await club.play("p1: /privacy", "p1: [Erase me…]")).toMatch(
    /Erase you from every game\?.*\[Keep everything\] \[Erase me for good\]/s,
  );

  expect(await club.play("p1: [Keep everything]")).toContain("Player 1");
});

test("words in an imported game's history stay, and erasure says so", async () => {
  const club = await duel();
  await club.play("p1: /say text:Mumpsimus");
  club.file("game.json", (await saved(club, "gm: /game export")).bytes);
  await club.play("gm in #copy: /game import file:game.json");

  expect(await erase(club, "p1")).toMatch(/imported from a game file.*stay until that game's GM deletes it/);
  expect(await club.play("p1: /privacy")).toContain("imported from a game file");
  expect(club.query("select imported from journal where events like '%Mumpsimus%'")).toEqual([{ imported: 1 }]);

  await club.play("gm in #copy: /game delete", "gm in #copy: [Delete it for good]");
  expect(club.query("select * from journal where events like '%Mumpsimus%'")).toEqual([]);
});

test("during a backup, erasure does not wait for the reader, and says that the log keeps copies", async () => {
  const club = await duel();
  const backup = new Database(club.databasePath, { readonly: true });
  backup.exec("begin").prepare("select * from seats").all();

  expect(await erase(club, "p1")).toMatch(/\(edited.*The host is reading the database/s);
  backup.close();
});

test("an erasure that a fault cuts short says so, and can be finished", async () => {
  const club = await duel();
  await club.play("p1: /say text:Mumpsimus");
  tamper(club, (file) => file.exec("create trigger fault before update on games begin select raise(abort, 'no'); end"));

  expect(await erase(club, "p1")).toContain("stopped the erasure part way");
  expect(club.takeErrors()).toHaveLength(1);

  tamper(club, (file) => file.exec("drop trigger fault"));
  expect(await erase(club, "p1")).toContain("erased from 1 game");
  expect(onDisk(club)).not.toMatch(/Mumpsimus|Player 1/);
});

test("a game that a crash left half deleted is gone at the next start", async () => {
  const club = await duel();
  await club.service.tables.transaction((db) => discardGame(db, String(club.query("select id from games")[0]?.id)));
  expect(await club.play("p1: /game status")).toContain("There is no game");

  await club.restart();

  expect(club.query("select game_id from journal union select id from games")).toEqual([]);
});
