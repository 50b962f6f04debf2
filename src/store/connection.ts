import type Database from "better-sqlite3";
import { type DatabaseConnection, Kysely, SqliteAdapter, SqliteDialect, SqliteDriver } from "kysely";
import type { Db, Schema } from "./schema.ts";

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
