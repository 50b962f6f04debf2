import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import Database from "better-sqlite3";
import { type Migration, Migrator } from "kysely";
import * as initial from "../../migrations/001-initial.ts";
import * as smallerMoves from "../../migrations/002-smaller-moves.ts";
import * as undoableSeats from "../../migrations/003-undoable-seats.ts";
import * as absences from "../../migrations/004-absences.ts";
import * as collections from "../../migrations/005-collections.ts";
import * as club from "../../migrations/006-club.ts";
import * as cards from "../../migrations/007-cards.ts";
import * as adventures from "../../migrations/008-adventures.ts";
import * as fairResults from "../../migrations/009-fair-results.ts";
import * as storedFacts from "../../migrations/010-stored-facts.ts";
import * as cardsOwed from "../../migrations/011-cards-owed.ts";
import * as planSteps from "../../migrations/012-plan-steps.ts";
import * as notes from "../../migrations/013-notes.ts";
import * as leagues from "../../migrations/014-leagues.ts";
import * as cardsMoving from "../../migrations/015-cards-moving.ts";
import { copyDatabase, kyselyOn } from "./connection.ts";
import { emptyLimbo } from "./limbo.ts";
import type { Db } from "./schema.ts";

export const MIGRATIONS: Record<string, Migration> = {
  "001-initial": initial,
  "002-smaller-moves": smallerMoves,
  "003-undoable-seats": undoableSeats,
  "004-absences": absences,
  "005-collections": collections,
  "006-club": club,
  "007-cards": cards,
  "008-adventures": adventures,
  "009-fair-results": fairResults,
  "010-stored-facts": storedFacts,
  "011-cards-owed": cardsOwed,
  "012-plan-steps": planSteps,
  "013-notes": notes,
  "014-leagues": leagues,
  "015-cards-moving": cardsMoving,
};

/** The database cannot be used as it is. The message says what to mend. */
export class StoreError extends Error {}

/** Another process has the database. */
export class StoreInUse extends StoreError {}

/** What is wrong with the disk or the file, if that is what an error means. */
export function storageFault(error: unknown): "full" | "damaged" | null {
  if (!(error instanceof Database.SqliteError)) return null;
  // A quota or a limit on file size shows as a failed write.
  if (/^SQLITE_(FULL|IOERR_(WRITE|SHMSIZE))/.test(error.code)) return "full";
  return /^SQLITE_(CORRUPT|NOTADB)/.test(error.code) ? "damaged" : null;
}

export interface Store {
  db: Db;
  close(): Promise<void>;
}

/** The system frees this lock when its process dies. It is on a file of its own, so that others can still read. */
export function takeLock(path: string): Database.Database {
  mkdirSync(dirname(path), { recursive: true });
  const lock = new Database(`${path}.lock`, { timeout: 0 });
  try {
    lock.pragma("journal_mode = MEMORY");
    return lock.exec("begin exclusive");
  } catch (error) {
    lock.close();
    if (!(error instanceof Database.SqliteError && error.code === "SQLITE_BUSY")) throw error;
    throw new StoreInUse(`Another Cliffhanger is using ${path}. Stop it, or give this one its own DATABASE_URL.`);
  }
}

function damaged(path: string): StoreError {
  return new StoreError(
    `${path} is damaged, or is not a database. Put a backup in its place: cliffhanger restore FILE.`,
  );
}

/** Refuses a file that is damaged, another program's or a newer version's. Gives back the migrations that it has had. */
export function vet(file: Database.Database, path: string, check: "quick_check" | "integrity_check"): string[] {
  if (file.pragma(`${check}(1)`, { simple: true }) !== "ok") throw damaged(path);
  const tables = file.prepare<[], string>("select name from sqlite_master where type = 'table'").pluck().all();
  if (tables.length === 0) return [];
  if (!tables.includes("kysely_migration"))
    throw new StoreError(`${path} is another program's database. Name another.`);
  const applied = file.prepare<[], string>("select name from kysely_migration").pluck().all();
  if (applied.some((name) => !(name in MIGRATIONS))) {
    throw new StoreError(`${path} was written by a newer Cliffhanger. Upgrade this one, or restore an older backup.`);
  }
  return applied;
}

/** Why SQLite itself cannot be loaded, if it cannot. An install whose script npm has blocked still reports success. */
export function addonFault(): string | null {
  try {
    new Database(":memory:").close();
    return null;
  } catch {
    const mend = "npm pkg set allowScripts.better-sqlite3=true --json, then npm rebuild better-sqlite3";
    return `SQLite's addon, better-sqlite3, is missing or was built for another Node. Where you installed the bot, run ${mend}`;
  }
}

/** Words a failure to use a file for the host. */
export function storeError(error: unknown, path: string): unknown {
  if (error instanceof StoreError || !(error instanceof Error)) return error;
  const fault = storageFault(error);
  if (fault === "damaged") return damaged(path);
  if (fault === "full") return new StoreError(`Cannot write ${path}: the disk is full. Free some space.`);
  return new StoreError(
    addonFault() ?? `Cannot use ${path}: ${error.message}. Check the path, and who may read and write there.`,
  );
}

function copyBefore(migration: string, path: string): string {
  return `${path}.before-${migration}`;
}

/** A line for each copy that an upgrade has left. The host did not ask for it, so has to be told. */
export function leftByUpgrades(path: string): string[] {
  return Object.keys(MIGRATIONS)
    .map((migration) => copyBefore(migration, path))
    .filter(existsSync)
    .map((copy) => `${copy} was kept by an upgrade, and no erasure reaches it. Delete it once all is well.`);
}

async function migrate(db: Db, file: Database.Database, path: string, migrations: typeof MIGRATIONS): Promise<void> {
  const applied = vet(file, path, "quick_check");
  file.pragma("journal_mode = WAL");
  // In WAL mode the default is NORMAL, which can lose a commit when the power fails.
  file.pragma("synchronous = FULL");
  file.pragma("foreign_keys = ON");
  // What a user has erased must not linger in free pages.
  file.pragma("secure_delete = ON");
  // A statement that writes several rows keeps old copies of pages, which would otherwise go to a temporary file.
  file.pragma("temp_store = MEMORY");

  const pending = Object.keys(migrations).find((name) => !applied.includes(name));
  if (!pending) return;
  if (applied.length > 0) copyDatabase(file, copyBefore(pending, path));
  const { error } = await new Migrator({ db, provider: { getMigrations: async () => migrations } }).migrateToLatest();
  if (error) throw error;
  // The log has grown to hold all that was changed, and would stay that size.
  file.pragma("wal_checkpoint(truncate)");
}

/** Opens the database for this process alone, and brings it up to date. */
export async function openStore(path: string, migrations = MIGRATIONS): Promise<Store> {
  let lock: Database.Database | undefined;
  let file: Database.Database | undefined;
  const release = (): void => {
    file?.close();
    lock?.close();
  };
  try {
    lock = takeLock(path);
    // It holds the dice secrets, so a new file is its owner's alone. SQLite gives its log the same mode.
    if (!existsSync(path)) writeFileSync(path, "", { mode: 0o600 });
    file = new Database(path);
    const db = kyselyOn(file);
    await migrate(db, file, path, migrations);
    await emptyLimbo(db);
    return { db, close: () => db.destroy().then(release) };
  } catch (error) {
    release();
    throw storeError(error, path);
  }
}
