import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import Database from "better-sqlite3";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { GroupCommit } from "../../src/store/group-commit.ts";
import { noteInteraction } from "../../src/store/interactions.ts";
import { openStore } from "../../src/store/open.ts";

async function open() {
  const folder = mkdtempSync(join(tmpdir(), "cliffhanger-"));
  const path = join(folder, "test.db");
  const { db, close } = await openStore(path);
  // Another connection sees only what has been committed.
  const outsider = new Database(path, { readonly: true });
  onTestFinished(async () => {
    outsider.close();
    await close();
    rmSync(folder, { recursive: true });
  });
  const stored = () => outsider.prepare("select id from interactions order by id").pluck().all();
  return { db, commits: new GroupCommit(db), stored };
}

test("changes that wait share a commit, and nobody hears before it", async () => {
  const { commits, stored } = await open();
  const seen = await Promise.all(
    ["a", "b", "c"].map((id) => commits.run(async (db) => noteInteraction(db, id, 0)).then(stored)),
  );
  expect(seen[0]).toContain("a");
  expect(seen[1]).toEqual(["a", "b", "c"]);
});

test("in a crowd, what the first group sets going has a turn before the next is made", async () => {
  const { commits, stored } = await open();
  const ids = Array.from({ length: 20 }, (_, index) => `id ${index}`);
  const [seen] = await Promise.all(
    ids.map(async (id) => {
      await commits.run(async (db) => noteInteraction(db, id, 0));
      // This is how undici waits before it writes to a socket that has been idle.
      await setImmediate();
      return stored();
    }),
  );
  expect(seen).toHaveLength(16);
  expect(stored()).toHaveLength(20);
});

test("a change that fails leaves nothing, and takes nothing from the rest of its group", async () => {
  const { commits, stored } = await open();
  const results = await Promise.allSettled(
    ["a", "b", "bad", "c", "b"].map((id) =>
      commits.run(async (db) => {
        const isNew = noteInteraction(db, id, 0);
        if (id === "bad") throw new Error("Refused");
        return isNew;
      }),
    ),
  );
  const heard = results.map((result) => (result.status === "fulfilled" ? result.value : result.reason.message));
  expect(heard).toEqual([true, true, "Refused", true, false]);
  expect(stored()).toEqual(["a", "b", "c"]);
});

test("when the disk fills, exactly those who were told of success are stored, and the rest hear why", async () => {
  const { db, commits, stored } = await open();
  await sql`pragma max_page_count = 100`.execute(db);
  const ids = ["a", "b", "x".repeat(1_000_000), "c"];
  const results = await Promise.allSettled(ids.map((id) => commits.run(async (trx) => noteInteraction(trx, id, 0))));
  expect(results[2]?.status).toBe("rejected");
  for (const result of results) if (result.status === "rejected") expect(result.reason.code).toBe("SQLITE_FULL");
  expect(stored()).toEqual(ids.filter((_, index) => results[index]?.status === "fulfilled"));
  expect(await commits.run(async (trx) => noteInteraction(trx, "later", 0))).toBe(true);
});
