import Database from "better-sqlite3";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { saveTable, tableInChannel } from "../../src/store/games.ts";
import { noteInteraction } from "../../src/store/interactions.ts";
import { openClub } from "../play/club.ts";

async function played() {
  const club = await openClub();
  await club.play("gm: /game start rules:supersystem name:First", "p1: /character sample name:Zoya", "gm: /gm rest");
  return { club, tables: club.service.tables };
}

test("when the disk fills, exactly those who were told of success are stored, and the rest hear why", async () => {
  const club = await openClub();
  const { tables } = club.service;
  await sql`pragma max_page_count = 100`.execute(tables.db);
  const ids = ["a", "b", "x".repeat(1_000_000), "c"];

  const results = await Promise.allSettled(
    ids.map((id) => tables.transaction((db) => noteInteraction(db, id, club.now()))),
  );

  const heard = results.map((result) => (result.status === "fulfilled" ? true : result.reason.code));
  expect(heard).toEqual([true, true, "SQLITE_FULL", true]);
  expect(club.query("select id from interactions order by id")).toEqual([{ id: "a" }, { id: "b" }, { id: "c" }]);
});

test("a host's edit in sqlite3 is seen by the next command", async () => {
  const { club } = await played();
  new Database(club.databasePath)
    .exec("update characters set vitality = 5, details = char(10) || details; update games set state = ' ' || state")
    .close();

  expect(await club.play("p1: /character show")).toContain("♥ 5/12");
});

test("a game that would not load again is never stored", async () => {
  const { club, tables } = await played();
  const before = club.query("select * from games");

  const spoiling = tables.transaction(async (db) => {
    const table = (await tableInChannel(db, String(before[0]?.channel_id))) ?? expect.unreachable();
    await saveTable(db, { ...table, game: { ...table.game, nextId: -1 } });
  });

  await expect(spoiling).rejects.toThrow("nextId");
  expect(club.query("select * from games")).toEqual(before);
});
