import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import Database from "better-sqlite3";
import { copyDatabase, kyselyOn } from "./connection.ts";
import { openStore, StoreError, storeError, takeLock, vet } from "./open.ts";
import type { Db } from "./schema.ts";

/** SQLite keeps a database's latest commits beside it, so these move together. */
const PARTS = ["", "-wal", "-shm"];

/** Opens a database that has passed a full check, to read. It takes no lock, so the bot may be running. */
function openChecked(path: string): Database.Database {
  if (!existsSync(path)) throw new StoreError(`There is no database at ${path}. Check the path.`);
  let file: Database.Database | undefined;
  try {
    file = new Database(path, { readonly: true });
    if (vet(file, path, "integrity_check").length === 0) throw new StoreError(`${path} is empty. Check the path.`);
    return file;
  } catch (error) {
    file?.close();
    throw storeError(error, path);
  }
}

export async function inspect<T>(path: string, read: (db: Db) => Promise<T>): Promise<T> {
  const file = openChecked(path);
  return kyselyOn(file)
    .transaction()
    .execute(read)
    .finally(() => file.close());
}

/** Checks the database and copies it, never over another file. */
export function backUp(path: string, copy: string): void {
  if (existsSync(copy)) throw new StoreError(`${copy} exists already. Name a new file, or a folder.`);
  const file = openChecked(path);
  try {
    copyDatabase(file, copy);
  } catch (error) {
    throw storeError(error, copy);
  } finally {
    file.close();
  }
}

/**
 * Puts a backup in the database's place, and moves what was there to `aside`. `prepare` works on a copy first, so
 * a failure leaves the database as it was.
 */
export async function restore<T>(
  path: string,
  { backup, aside }: { backup: string; aside: string },
  prepare: (db: Db) => Promise<T>,
): Promise<T> {
  const staged = `${path}.restoring`;
  const clear = (): void => {
    for (const name of readdirSync(dirname(path)))
      if (name.startsWith(basename(staged))) rmSync(join(dirname(path), name));
  };
  let lock: Database.Database | undefined;
  try {
    lock = takeLock(path);
    clear();
    backUp(backup, staged);
    const store = await openStore(staged);
    const result = await prepare(store.db).finally(store.close);
    for (const part of PARTS) if (existsSync(path + part)) renameSync(path + part, aside + part);
    renameSync(staged, path);
    return result;
  } catch (error) {
    throw storeError(error, path);
  } finally {
    if (lock) clear();
    lock?.close();
  }
}
