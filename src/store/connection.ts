import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type Database from "better-sqlite3";
import { type DatabaseConnection, Kysely, SqliteAdapter, SqliteDialect, SqliteDriver, sql } from "kysely";
import type { Db, Schema } from "./schema.ts";

/** How long a write waits for a host's own, as in `sqlite3`. It is better-sqlite3's default. */
const BUSY_TIMEOUT = 5000;

/** Kysely's own SQLite dialect, with two corrections. */
export function kyselyOn(file: Database.Database): Db {
  /** When the disk fills, SQLite rolls back by itself. A second rollback would then fail, and hide the cause. */
  class Driver extends SqliteDriver {
    override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
      if (file.inTransaction) await super.rollbackTransaction(connection);
    }
  }
  /** SQLite can roll back a change of schema, though Kysely assumes not. So a migration is whole or absent. */
  class Adapter extends SqliteAdapter {
    override get supportsTransactionalDdl(): boolean {
      return true;
    }
  }
  class Dialect extends SqliteDialect {
    override createDriver = (): Driver => new Driver({ database: file });
    override createAdapter = (): Adapter => new Adapter();
  }
  return new Kysely<Schema>({ dialect: new Dialect({ database: file }) });
}

/** SQLite keeps old rows in its log. False if a reader, such as a backup, or a full disk kept that from being emptied. */
export function scrub(db: Db): Promise<boolean> {
  return db.connection().execute(async (held) => {
    // SQLite would wait for the reader, and the whole bot with it.
    await sql`pragma busy_timeout = 0`.execute(held);
    const checkpoint = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(held).catch(() => null);
    await sql`pragma busy_timeout = ${sql.lit(BUSY_TIMEOUT)}`.execute(held);
    return checkpoint?.rows[0]?.busy === 0;
  });
}

/** Copies a database as it is at one moment. The copy is whole or absent, and only its owner can read it. */
export function copyDatabase(file: Database.Database, copy: string): void {
  const partial = `${copy}.partial`;
  try {
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(partial, "", { mode: 0o600 });
    file.prepare("vacuum into ?").run(partial);
    renameSync(partial, copy);
  } catch (error) {
    for (const scrap of [partial, `${partial}-journal`].filter(existsSync)) rmSync(scrap);
    throw error;
  }
}
