import Database from "better-sqlite3";
import { openStore } from "../src/store/open.ts";
import { sweep } from "../src/table/actions/reminders.ts";
import { realChance } from "../src/table/core/chance.ts";
import { Tables } from "../src/table/core/tables.ts";
import { HOUR } from "../src/table/core/waits.ts";
import { Battle } from "./battle.ts";
import { databaseIn, type Rig } from "./bots.ts";
import { interleaved, millisecondsOf, ms, p50, type Row, ratioRow } from "./measure.ts";

const GAMES = 10_000;
const ENTRIES = 100_000;
/** The games that have a reminder due in each sweep. */
const DUE = 10;
const FRESH = "fresh database";
const TARGET = { most: 1.2 };

/** Copies the rows of a table that match `where`, `count` times over. `changed` can use `n`, the copy's number. */
function copyRows(
  file: Database.Database,
  table: string,
  where: string,
  count: number,
  changed: Record<string, string>,
): void {
  const columns = file.prepare<[string], string>("select name from pragma_table_info(?)").pluck().all(table);
  file.exec(`
    with recursive copies(n) as (select 1 union all select n + 1 from copies where n < ${count})
    insert into ${table} select ${columns.map((column) => changed[column] ?? column)}
    from copies cross join (select * from ${table} where ${where})`);
}

/** Copies a game, with its journal and its undo snapshots, to other channels. Their ids fall all over the indexes. */
function addGames(file: Database.Database): void {
  const id = file.prepare<[], string>("select id from games").pluck().get();
  const copy = "printf('%08x', n * 2654435761 % 4294967296)";
  const channel = "cast(1000000000000000000 + n * 9999999999999 as text)";
  copyRows(file, "games", `id = '${id}'`, GAMES, { id: copy, channel_id: channel });
  const changed = { game_id: copy, user_id: "user_id || n", due_at: `due_at + ${1000 * HOUR} + n` };
  for (const table of ["characters", "seats", "journal", "snapshots"])
    copyRows(file, table, `game_id = '${id}'`, GAMES, changed);
  copyRows(file, "interactions", "true limit 1", 10 * GAMES, { id: "cast(id - n as text)" });
}

/** Repeats the last attack in the journal. */
function addEntries(file: Database.Database): void {
  copyRows(file, "journal", "true order by number desc limit 1 offset 1", ENTRIES, { number: "number + 1 + n" });
  file.exec("update games set ledger = json_set(ledger, '$.entries', (select max(number) from journal))");
}

/** A folder whose database holds battles that have had one turn, and whatever `grow` adds while the bot is stopped. */
async function played(rig: Rig, count: number, grow?: (file: Database.Database) => void) {
  const folder = rig.folder();
  const bot = await rig.start("ours", folder);
  const battles = [];
  while (battles.length < count)
    battles.push(await new Battle(bot.standIn, `battle-${battles.length}`, "none").begin());
  for (const battle of battles) await battle.turn();
  await bot.stop();
  const file = new Database(databaseIn(folder));
  if (grow) file.transaction(grow)(file);
  file.close();
  return { folder, battles };
}

async function attacker(rig: Rig, grow?: (file: Database.Database) => void): Promise<() => Promise<number>> {
  const { folder, battles } = await played(rig, 1, grow);
  const { standIn } = await rig.start("ours", folder);
  const [battle] = battles;
  if (!battle) throw new Error("No battle began");
  battle.standIn = standIn;
  return () => p50(30, () => battle.turn());
}

export async function benchScale(rig: Rig): Promise<Row[]> {
  const { baseline, games, entries } = await interleaved(
    { warmUp: 10, rounds: 21 },
    { baseline: await attacker(rig), games: await attacker(rig, addGames), entries: await attacker(rig, addEntries) },
  );
  return [
    ratioRow("A stored /attack among 10,000 games, p50", ms, { ours: games, baseline }, FRESH, TARGET),
    ratioRow("A stored /attack after 100,000 entries, p50", ms, { ours: entries, baseline }, FRESH, TARGET),
  ];
}

/** Sweeps in this process, on a clock that has run on. Each sweep is then taken back, so that the next is the same. */
async function sweeper(rig: Rig, grow?: (file: Database.Database) => void) {
  const { db, close } = await openStore(databaseIn((await played(rig, DUE, grow)).folder));
  const later = Date.now() + 100 * HOUR;
  const tables = new Tables(db, () => later, realChance());
  const due = await db.selectFrom("seats").selectAll().where("due_at", "<=", later).execute();
  const measure = async (): Promise<number> => {
    const time = await millisecondsOf(() =>
      sweep(tables, (_, error) => {
        throw error;
      }),
    );
    const { numDeletedRows: queued } = await db.deleteFrom("outbox").executeTakeFirst();
    if (queued !== BigInt(DUE)) throw new Error(`The sweep queued ${queued} reminders`);
    await db.replaceInto("seats").values(due).execute();
    return time;
  };
  return { measure, close };
}

export async function benchSweep(rig: Rig): Promise<Row[]> {
  const [fresh, full] = [await sweeper(rig), await sweeper(rig, addGames)];
  const times = await interleaved({ warmUp: 30, rounds: 101 }, { ours: full.measure, baseline: fresh.measure });
  await Promise.all([fresh.close(), full.close()]);
  return [ratioRow(`A sweep of ${DUE} reminders among 10,000 games`, ms, times, FRESH, TARGET)];
}
