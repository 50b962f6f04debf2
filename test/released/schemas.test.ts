import { copyFileSync, existsSync, statSync } from "node:fs";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { packageFile } from "../../src/package-files.ts";
import { backUp } from "../../src/store/backup.ts";
import { MIGRATIONS } from "../../src/store/open.ts";
import { UNDO_REACH } from "../../src/store/snapshots.ts";
import { type Club, DAY, openClub } from "../play/club.ts";
import { replyLost } from "../table/archive/games.ts";

const SCHEMAS = Object.keys(MIGRATIONS);
const fixture = (schema: string) => packageFile("test/fixtures/schemas", `${schema}.sqlite`);
const BLOW = "gm: /gm damage who:Tank amount:1";
const vitality = (club: Club) => club.query("select vitality from characters where name = 'Tank'")[0]?.vitality;

// After adding a migration: SAVE_SCHEMA=1 npx vitest run test/released/schemas -t saves
test.runIf(process.env.SAVE_SCHEMA)("saves a database with more steps than undo reaches, and a backlog", async () => {
  const club = await openClub();
  await club.play(
    "gm in #side-table: /game start rules:pulp",
    "p1 in #side-table: /character sample name:Bruno",
    "p1 in #side-table: /act doing:search the crypt skill:intuition",
    "gm: /game start rules:supersystem",
    "p1: /character create name:Tank stats:Stk 4 Dge 4 Str 4 Tou 4 Mnd 4 Res 4 Sen 4 AP 6 Vitality 99",
    ...Array(35).fill(BLOW),
  );
  club.standIn.faults.failNext({ status: 403, code: 50013, match: /POST .*channels/, times: 100 });
  await club.wait(DAY);
  await replyLost(club, "p1", "say", { text: "Is that all?" });
  await club.play("p2: /say text:This one arrived.");
  await replyLost(club, "p2", "roll", { pool: "3D", label: "“fingers” crossed 🤞" });
  backUp(club.databasePath, fixture(SCHEMAS.at(-1) ?? ""));
  expect(club.query("select number from outbox")).toHaveLength(3);
});

describe.each(SCHEMAS)("a database from %s", (schema) => {
  const open = (change?: string) =>
    openClub({
      prepare(path) {
        copyFileSync(fixture(schema), path);
        if (change) new Database(path).exec(change).close();
      },
    });

  test("delivers its backlog, in order", async () => {
    const club = await open();

    const news = await club.wait(3 * DAY);

    expect(news).toMatch(/Is that all\?.*“fingers” crossed 🤞/s);
    expect(news).toContain("a reminder: a difficulty for Bruno");
    expect(news).not.toContain("This one arrived");
    expect(club.query("select * from outbox")).toEqual([]);
  });

  test.each([0, 7])("undoes as far back as ever, after %i more steps", async (more) => {
    const club = await open();
    await club.play(...Array(more).fill(BLOW));

    for (let undone = 1; undone <= UNDO_REACH; undone++) {
      await club.play("gm: /game undo");
      expect(vitality(club)).toBe(64 - more + undone);
    }
    expect(await club.play("gm: /game undo")).toContain("no step to undo");
  });

  test("loses no older step to one that was undone and made again", async () => {
    const club = await open();

    await club.play("gm: /game undo", "gm: /game undo", BLOW, BLOW, ...Array(UNDO_REACH).fill("gm: /game undo"));

    expect(vitality(club)).toBe(64 + UNDO_REACH);
  });

  test("keeps a collection beside its games", async () => {
    const club = await open();

    await club.play("p1 in dm: /character sample name:Wildman");
    await club.restart();

    expect(await club.play("p1 in dm: /character show")).toContain("Wildman");
    expect(vitality(club)).toBe(64);
  });

  test("keeps erased words out of its backlog", async () => {
    const club = await open("update outbox set next_at = null; update games set trouble = 'It was locked.'");

    await club.play("p1 in dm: /privacy", "p1 in dm: [Erase me…]", "p1 in dm: [Erase me for good]");
    const news = (await club.play("gm: /say text:Where were we?")) + (await club.wait(DAY));

    expect(news).toMatch(/\(erased\).*fingers/s);
    expect(news).not.toContain("Is that all?");
  });

  test("opens though an announcement is damaged, and points to the recap in its place", async () => {
    const club = await open("update outbox set body = '{' where number = (select max(number) from outbox)");

    expect(await club.wait(3 * DAY)).toMatch(/Is that all\?.*\/game recap/s);
    expect(club.takeErrors()).toEqual([expect.stringContaining("could not be put into words")]);
  });

  test("is copied before it is upgraded, for its owner alone", async () => {
    const { databasePath } = await open();

    const copies = SCHEMAS.map((name) => `${databasePath}.before-${name}`).filter(existsSync);

    expect(copies.map((copy) => statSync(copy).mode & 0o777)).toEqual(schema === SCHEMAS.at(-1) ? [] : [0o600]);
  });
});

test("an upgrade of many games leaves their file at about its size, and its log empty", async () => {
  let size = 0;
  const { databasePath } = await openClub({
    prepare(path) {
      copyFileSync(fixture("001-initial"), path);
      const file = new Database(path);
      for (let copy = 0; copy < 40; copy++) {
        file.exec(`insert into games select id || '.${copy}', 'gone', guild_id, 0, name, rules, 'ended', secret, rolls,
          trouble, ledger, state from games where id not like '%.%'`);
        file.exec(`insert into snapshots select game_id || '.${copy}', entry, last_entry, seat, rolled, state
          from snapshots where game_id not like '%.%'`);
      }
      file.close();
      size = statSync(path).size;
    },
  });

  expect(statSync(databasePath).size + statSync(`${databasePath}-wal`).size).toBeLessThan(1.1 * size);
});

test("plans that were stored before they were lists of steps mean what they did, and so do those that undo brings back", async () => {
  const club = await openClub({
    prepare: (path) => copyFileSync(packageFile("test/fixtures/plans-before-steps.sqlite"), path),
  });

  const plans = await club.play("p1: /orders");
  await club.play("gm: /game undo");

  expect(plans).toContain("Wildman: **go M12 then attack Boss then Goon then weakest with grab** · wake:hurt");
  expect(plans).toContain("Doc Shock: **attack Goon 1 then hold anyway**");
  expect(plans).toContain("Zoya: **hold** · wake:never");
  expect(await club.play("p1: /orders")).toContain("Zoya: **go Van then hold** · wake:never");
});
