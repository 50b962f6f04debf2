import type Database from "better-sqlite3";
import { type Driver, Kysely, SqliteAdapter, SqliteDialect } from "kysely";
import type { Db, Schema } from "./schema.ts";

/** A stretch of time in which nothing was rolled back, and nothing but `prepared` queries wrote to the database. */
export type Epoch = object;

/** The one connection to a database. */
class Connection {
  readonly #file: Database.Database;
  /** Kysely prepares each query afresh, and the bot has only a few dozen. */
  readonly #statements = new Map<string, Database.Statement>();
  #epoch: Epoch = {};
  /** SQLite changes this when another connection commits. */
  #dataVersion: unknown;

  constructor(file: Database.Database) {
    this.#file = file;
  }

  get inTransaction(): boolean {
    return this.#file.inTransaction;
  }

  statement(sql: string): Database.Statement {
    if (sql.startsWith("rollback")) this.#epoch = {};
    // When the disk fills, SQLite rolls back by itself. A second rollback would then fail, and hide the cause.
    if (sql === "rollback" && !this.inTransaction) return this.statement("select 1");
    let statement = this.#statements.get(sql);
    if (!statement) {
      if (this.#statements.size > 500) this.#statements.clear();
      statement = this.#file.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  /** A statement that Kysely is about to run. */
  prepare(sql: string): Database.Statement {
    const statement = this.statement(sql);
    if (!statement.readonly) this.#epoch = {};
    return statement;
  }

  epoch(): Epoch {
    const dataVersion = this.statement("pragma data_version").pluck().get();
    if (dataVersion !== this.#dataVersion) this.#epoch = {};
    this.#dataVersion = dataVersion;
    return this.#epoch;
  }

  close(): void {
    this.#file.close();
  }
}

/** SQLite can roll back a change of schema, though Kysely assumes not. So a migration is whole or absent. */
class TransactionalDialect extends SqliteDialect {
  /** Its lock decides whose turn it is at the connection. */
  readonly driver: Driver = super.createDriver();

  override createDriver(): Driver {
    return this.driver;
  }

  override createAdapter(): SqliteAdapter {
    return new (class extends SqliteAdapter {
      override get supportsTransactionalDdl(): boolean {
        return true;
      }
    })();
  }
}

/** The handle of whoever has the connection. Nobody else can come between its queries, so they may skip Kysely's queue. */
export type Held = Db & { readonly sqlite: Pick<Connection, "statement" | "epoch" | "inTransaction"> };

/** What stands behind each database: the lock on its connection, and the handle for whoever holds that. */
const databases = new WeakMap<Db, { driver: Driver; held: Held }>();

export function kyselyOn(file: Database.Database): Db {
  const sqlite = new Connection(file);
  const dialect = new TransactionalDialect({ database: sqlite });
  const db = new Kysely<Schema>({ dialect });
  // Kysely would make a new handle for every turn.
  const handle = new Kysely<Schema>({ dialect: new SqliteDialect({ database: sqlite }) });
  databases.set(db, { driver: dialect.driver, held: Object.assign(handle, { sqlite }) });
  return db;
}

/** Waits for the connection, and keeps it until the work is done. So reads that belong together see no change. */
export async function holding<T>(db: Db, work: (held: Held) => T | Promise<T>): Promise<T> {
  const behind = databases.get(db);
  if (!behind) throw new Error("This handle already has the connection, and would wait for itself");
  const turn = await behind.driver.acquireConnection();
  try {
    return await work(behind.held);
  } finally {
    void behind.driver.releaseConnection(turn);
  }
}

export function inTransaction<T>(db: Db, work: (trx: Held) => T | Promise<T>): Promise<T> {
  return holding(db, async (trx) => {
    trx.sqlite.statement("begin").run();
    try {
      const result = await work(trx);
      trx.sqlite.statement("commit").run();
      return result;
    } catch (error) {
      trx.sqlite.statement("rollback").run();
      throw error;
    }
  });
}
