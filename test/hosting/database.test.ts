import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import { type Migration, sql } from "kysely";
import { describe, expect, test } from "vitest";
import { hashOf } from "../../src/records/table.ts";
import { backUp, restore } from "../../src/store/backup.ts";
import { MIGRATIONS, openStore } from "../../src/store/open.ts";
import { resumeFromBackup } from "../../src/table/archive/restoring.ts";
import { realChance } from "../../src/table/core/chance.ts";
import { Tables } from "../../src/table/core/tables.ts";
import { type Club, DAY, openClub } from "../play/club.ts";

const ASK = "p1: /act doing:search the crypt skill:intuition";

async function crypt() {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character sample name:Indiana Jack");
  return club;
}

const tamper = (path: string, change: string) => new Database(path).exec(change).close();
const beside = (club: Club, name: string) => join(dirname(club.databasePath), name);
const everything = (club: Club) =>
  ["games", "characters", "seats", "journal", "snapshots", "outbox", "interactions"].map((table) =>
    club.query(`select * from ${table}`),
  );

test("a full disk refuses a move in private, changes nothing, and passes", async () => {
  const club = await crypt();
  const { db } = club.service.tables;
  const speech = `gm: /say text:${"on and on ".repeat(90)}`;
  await sql`pragma max_page_count = 1`.execute(db);

  let [before, answer] = [everything(club), ""];
  for (let n = 0; n < 20 && !answer.includes("only gm"); n++) {
    before = everything(club);
    answer = await club.play(speech);
  }

  expect(answer).toMatch(/only gm sees this.*disk is full/s);
  expect(everything(club)).toEqual(before);
  expect(club.takeErrors()).toEqual([expect.stringContaining("full")]);
  expect(await club.play("p1: /character show")).toContain("Indiana Jack");
  await sql`pragma max_page_count = 100000`.execute(db);
  expect(await club.play(speech)).toContain("on and on");
});

test("a reminder that falls due while nothing can be written is logged, and goes once it can be", async () => {
  const club = await crypt();
  const { db } = club.service.tables;
  await club.play(ASK);
  await club.wait(0);
  await sql`pragma query_only = on`.execute(db);

  expect(await club.wait(DAY)).not.toContain("reminder");

  expect(club.takeErrors()).toContainEqual(expect.stringContaining("Background work failed"));
  await sql`pragma query_only = off`.execute(db);
  expect(await club.wait(5000)).toContain("a reminder");
});

test("each move waits for the disk", async () => {
  const club = await crypt();

  const { rows } = await sql`pragma synchronous`.execute(club.service.tables.db);

  expect(rows).toEqual([{ synchronous: 2 }]);
});

test("an upgrade keeps a copy from before it, and the games", async () => {
  const club = await crypt();
  const old = beside(club, "old.db");
  backUp(club.databasePath, old);
  const next: Migration = { up: (db) => db.schema.alterTable("games").addColumn("motto", "text").execute() };

  const store = await openStore(old, { ...MIGRATIONS, "999-next": next });

  expect(await store.db.selectFrom("characters").select("name").execute()).toEqual([{ name: "Indiana Jack" }]);
  expect(existsSync(`${old}.before-999-next`)).toBe(true);
  expect((await sql`select motto from games`.execute(store.db)).rows).toEqual([{ motto: null }]);
  await store.close();
});

describe("a game that cannot be read", () => {
  async function spoilt() {
    const club = await crypt();
    await club.play(ASK, "p2 in #side-table: /game start rules:pulp");
    tamper(club.databasePath, "update characters set sheet = '{'");
    return club;
  }

  test("stops neither the other games, nor /roll, /help and /inbox in its channel", async () => {
    const club = await spoilt();

    expect(await club.play("p1: /game status")).toMatch(/only p1 sees this.*cannot be read/s);
    expect(await club.play("p1: /roll pool:intuition")).toContain("cannot be read");
    await club.wait(DAY);
    expect(club.takeErrors()).toHaveLength(3);

    expect(await club.play("p1: /roll pool:5D[2]")).toContain("5D");
    for (const line of ["p1: /help", "gm: /inbox", "p1: /odds roll pool:5D"])
      expect(await club.play(line)).not.toContain("cannot be read");
    expect(await club.standIn.as("p1").autocomplete("help", {}, "topic")).toMatchObject({ kind: "choices" });
    expect(await club.play("p1 in #side-table: /character sample name:Bruno")).toContain("Bruno");
  });

  test.each(["gm", "admin"])("is set aside by %s and not by a player, which frees the channel", async (seat) => {
    const club = await spoilt();
    await club.play("p1: /turn");
    expect(await club.play("p1: [Set the game aside]")).toContain("Only the GM");

    await club.play(`${seat}: /game start rules:pulp`);
    expect(await club.play(`${seat}: [Set the game aside]`)).toContain("has been set aside");

    expect(await club.play("p2: /game start rules:pulp")).toContain("begins");
    expect(club.query("select name from characters")).toEqual([{ name: "Indiana Jack" }]);
    expect(club.takeErrors()).toHaveLength(2);
  });
});

describe("restoring", () => {
  async function restoreFrom(club: Club, backup: string) {
    await club.service.stop();
    await restore(club.databasePath, { backup, aside: beside(club, `aside-${club.now()}.db`) }, (db) =>
      resumeFromBackup(new Tables(db, club.now, realChance())),
    );
    return club.restart();
  }

  test("goes back to the backup, says so, and rolls under a new secret", async () => {
    const club = await crypt();
    await club.play("p1: /roll pool:4D");
    const [{ secret }] = club.query("select secret from games") as [{ secret: string }];
    backUp(club.databasePath, beside(club, "backup.db"));
    await club.play("p2: /character sample name:Bruno");
    const seen = await club.play("p1: /roll pool:30d6");

    const news = await restoreFrom(club, beside(club, "backup.db"));

    const [{ secret: renewed }] = club.query("select secret from games") as [{ secret: string }];
    const [{ events }] = club.query("select events from journal order by number desc") as [{ events: string }];
    expect(news).toContain("restored from a backup");
    expect(news).toContain(`Dice seal ${hashOf(renewed).slice(0, 16)}`);
    expect(JSON.parse(events).slice(1)).toEqual([
      { kind: "secret-retired", secret, from: 0, to: 1 },
      { kind: "secret-committed", hash: hashOf(renewed), from: 1 },
    ]);
    expect(club.query("select name from characters")).toEqual([{ name: "Indiana Jack" }]);
    expect(await club.play("p1: /roll pool:30d6")).not.toBe(seen);
    expect(club.query("pragma foreign_key_check")).toEqual([]);
  });

  test("kills the buttons of lost moves, whose numbers come again, however often it is done", async () => {
    const club = await crypt();
    backUp(club.databasePath, beside(club, "backup.db"));

    for (let time = 0; time < 2; time++) {
      await club.play(ASK);
      const lost = club.message;
      await restoreFrom(club, beside(club, "backup.db"));
      await club.play("p1: /act doing:leap the pit skill:agility");

      expect(await club.transcript.play("gm: [Normal]", lost)).toContain("only gm sees this");
      expect(club.query("select rolls from games")).toEqual([{ rolls: 0 }]);
      expect(await club.play("gm: [Normal]")).toContain("leap the pit");
      await restoreFrom(club, beside(club, "backup.db"));
    }
  });

  test("from a bad file leaves the database as it was", async () => {
    const club = await crypt();
    const backup = beside(club, "backup.db");
    backUp(club.databasePath, backup);
    expect(statSync(backup).mode & 0o077).toBe(0);
    writeFileSync(backup, readFileSync(backup).subarray(0, 20_000));
    const before = everything(club);

    await expect(restoreFrom(club, backup)).rejects.toThrow("backup.db is damaged");

    expect(everything(club)).toEqual(before);
    expect(readdirSync(dirname(backup)).filter((name) => /restoring|aside/.test(name))).toEqual([]);
  });
});
