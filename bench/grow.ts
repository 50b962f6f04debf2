import Database from "better-sqlite3";
import { databaseIn } from "./bots.ts";

export type Growth = (file: Database.Database) => void;

export const GAMES = 10_000;
export const ENTRIES = 100_000;

/** Adds to a bot's database what would take too long to play. */
export function grow(folder: string, growth: Growth): void {
  const file = new Database(databaseIn(folder));
  file.transaction(growth).immediate(file);
  file.pragma("wal_checkpoint(truncate)");
  file.close();
}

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

function newestGame(file: Database.Database): string | undefined {
  return file.prepare<[], string>("select id from games order by rowid desc").pluck().get();
}

/** Copies the newest game, with its journal and undo snapshots, to other channels. Their ids fall all over the indexes. */
export function addGames(file: Database.Database): void {
  const id = newestGame(file);
  const copy = "printf('%08x', n * 2654435761 % 4294967296)";
  const channel = "cast(1000000000000000000 + n * 9999999999999 as text)";
  copyRows(file, "games", `id = '${id}'`, GAMES, { id: copy, channel_id: channel });
  const changed = { game_id: copy, user_id: "user_id || n", due_at: "due_at + n" };
  for (const table of ["characters", "seats", "journal", "snapshots"])
    copyRows(file, table, `game_id = '${id}'`, GAMES, changed);
  copyRows(file, "interactions", "true limit 1", 10 * GAMES, { id: "cast(id - n as text)" });
}

/** Repeats the last ten entries in the newest game's journal. */
export function addEntries(file: Database.Database): void {
  const id = newestGame(file);
  const lastTen = `game_id = '${id}' order by number desc limit 10`;
  copyRows(file, "journal", lastTen, ENTRIES / 10, { number: "number + 10 * n" });
  file.exec(
    `update games set ledger = json_set(ledger, '$.entries', ledger ->> 'entries' + ${ENTRIES}) where id = '${id}'`,
  );
}

/** Copies the game that has a finished battle, among 500 people. */
export function addBattles(file: Database.Database): void {
  const id = file.prepare<[], string>("select game_id from results").pluck().get();
  const copy = "printf('%08x', n * 2654435761 % 4294967296)";
  copyRows(file, "games", `id = '${id}'`, GAMES, { id: copy, channel_id: copy });
  const changed = { game_id: copy, user_id: "cast(1e17 as integer) + (n + seat * (1 + n / 500)) % 500" };
  for (const table of ["seats", "journal", "results"]) copyRows(file, table, `game_id = '${id}'`, GAMES, changed);
}
