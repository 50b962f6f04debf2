import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { type Held, holding, inTransaction } from "../../src/store/connection.ts";
import { saveTable, tableInChannel } from "../../src/store/games.ts";
import { GroupCommit } from "../../src/store/group-commit.ts";
import { noteTrouble } from "../../src/store/outbox.ts";
import type { Table } from "../../src/store/records.ts";
import { openClub } from "../play/club.ts";

/** A game that has just been played in, and so is remembered. */
async function played() {
  const club = await openClub();
  await club.play("gm: /game start rules:supersystem name:First", "p1: /character sample name:Zoya", "gm: /gm rest");
  const { db } = club.service.tables;
  const { channel_id: channelId } = await db.selectFrom("games").select("channel_id").executeTakeFirstOrThrow();
  const readIn = (held: Held) => tableInChannel(held, channelId) ?? expect.unreachable();
  const read = () => holding(db, readIn);
  const change = async (trx: Held, edit: (table: Table) => unknown) => {
    const table = readIn(trx);
    await edit(table);
    saveTable(trx, table);
  };
  await inTransaction(db, (trx) => change(trx, () => {}));
  return { club, db, read, readIn, change };
}

const rename = (table: Table) => Object.assign(table, { name: "Second" });

test("a game that has just been saved is not read again, and each reader has seats of its own", async () => {
  const { read } = await played();
  const [first, second] = [await read(), await read()];
  expect(second.game).toBe(first.game);
  expect(second.seats[0]).not.toBe(first.seats[0]);
  expect(second.ledger).not.toBe(first.ledger);
});

test("a save that is rolled back is forgotten", async () => {
  const { db, read, change } = await played();
  const failing = inTransaction(db, (trx) => change(trx, rename).then(() => Promise.reject(new Error("Late"))));
  await expect(failing).rejects.toThrow("Late");
  expect((await read()).name).toBe("First");
});

test("so is one that fails in a group whose commit is made", async () => {
  const { db, readIn, change } = await played();
  const commits = new GroupCommit(db);
  const [failed, next] = await Promise.allSettled([
    commits.run((trx) => change(trx, rename).then(() => Promise.reject(new Error("Late")))),
    commits.run(async (trx) => readIn(trx)),
  ]);
  expect(failed.status).toBe("rejected");
  expect(next).toMatchObject({ value: { name: "First" } });
});

test("a write that goes round the table is seen, even one made between loading and saving", async () => {
  const { db, read, change } = await played();
  await inTransaction(db, (trx) => change(trx, (table) => noteTrouble(trx, rename(table).id, "Locked out")));
  expect(await read()).toMatchObject({ name: "Second", trouble: "Locked out" });
});

test("a host's edit in sqlite3 is seen by the next command", async () => {
  const { club } = await played();
  new Database(club.databasePath)
    .exec("update characters set vitality = 5, details = char(10) || details; update games set state = ' ' || state")
    .close();
  expect(await club.play("p1: /character show")).toContain("♥ 5/12");
});

test("a game that would not load again is never stored", async () => {
  const { club, db, change } = await played();
  const before = club.query("select * from games");
  const spoil = (table: Table) => Object.assign(table, { game: { ...table.game, nextId: -1 } });
  await expect(inTransaction(db, (trx) => change(trx, spoil))).rejects.toThrow("nextId");
  expect(club.query("select * from games")).toEqual(before);
});
