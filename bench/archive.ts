// The longest that a huge game's log, export, import and erasure hold the event loop: `npm run build && npx tsx bench/archive.ts`
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { saveTable } from "../src/store/games.ts";
import { appendEntries, entriesAfter, entriesUpTo } from "../src/store/journal.ts";
import { openStore } from "../src/store/open.ts";
import { spar } from "../src/table/actions/ready-made.ts";
import { exportGame } from "../src/table/archive/exporting.ts";
import { importGame } from "../src/table/archive/importing.ts";
import { eraseUser } from "../src/table/archive/privacy.ts";
import { seededChance } from "../src/table/core/chance.ts";
import { type Caller, Tables } from "../src/table/core/tables.ts";
import { storyLog } from "../src/views/story/log.ts";

const ENTRIES = 100_000;

let interactions = 0;
function caller(id: string, channelId: string): Caller {
  const user = { id, name: id, bot: false };
  return {
    interactionId: String(interactions++),
    replyToken: "",
    user,
    channelId,
    parentId: null,
    guildId: "guild",
    manager: false,
  };
}

async function timed<T>(name: string, work: () => Promise<T>): Promise<T> {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await sleep(20);
  const start = performance.now();
  const result = await work();
  const took = performance.now() - start;
  await sleep(20);
  delay.disable();
  const stall = delay.max / 1e6;
  console.log(
    `${name}: ${took.toFixed(0)} ms; longest stall ${stall.toFixed(0)} ms, 1/${(took / stall).toFixed(0)} of it`,
  );
  return result;
}

const folder = mkdtempSync(join(tmpdir(), "cliffhanger-bench-"));
const store = await openStore(join(folder, "bench.db"));
try {
  const tables = new Tables(store.db, Date.now, seededChance("bench"));
  await spar(tables, caller("p1", "table"), null, null);
  await tables.play(caller("p1", "table"), { kind: "say", text: "You shall not pass." });
  for (let roll = 0; roll < 8; roll++)
    await tables.play(caller("p2", "table"), { kind: "roll", request: { pool: "6D[1] vs 5D" } });
  const table = await tables.read(caller("p1", "table"));
  const played = (await entriesAfter(store.db, table.id, 0, 100)).slice(1);
  await store.db.transaction().execute(async (db) => {
    while (table.ledger.entries < ENTRIES)
      await appendEntries(
        db,
        table.id,
        played.map((entry) => ({ ...entry, number: ++table.ledger.entries })),
      );
    await saveTable(db, table);
  });

  await timed("log", () => storyLog(table, entriesUpTo(store.db, table.id, table.ledger.entries), 1));
  const { bytes, parts } = await timed("export", () => exportGame(tables, table, 1));
  console.log(
    `  ${table.ledger.entries} entries in ${parts} parts, the first of ${(bytes.length / 2 ** 20).toFixed(2)} MiB`,
  );
  await timed("import", () => importGame(tables, caller("p3", "elsewhere"), bytes));
  await timed("erasure", () => eraseUser(tables, "p1"));
} finally {
  await store.close();
  rmSync(folder, { recursive: true, force: true });
}
