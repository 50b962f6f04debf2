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

  statement(sql: string): Database.Statement {
    if (sql.startsWith("rollback")) this.#epoch = {};
    // When the disk fills, SQLite rolls back by itself. A second rollback would then fail, and hide the cause.
    if (sql === "rollback" && !this.#file.inTransaction) return this.statement("select 1");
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

/** What stands behind each database: its connection, the lock on that, and the handle for whoever holds the lock. */
const databases = new WeakMap<Db, { connection: Connection; driver: Driver; handle: Db }>();
const handles = new WeakMap<Db, Connection>();

export function kyselyOn(file: Database.Database): Db {
  const connection = new Connection(file);
  const dialect = new TransactionalDialect({ database: connection });
  const db = new Kysely<Schema>({ dialect });
  // Kysely would make a new handle for every turn.
  const handle = new Kysely<Schema>({ dialect: new SqliteDialect({ database: connection }) });
  databases.set(db, { connection, driver: dialect.driver, handle });
  handles.set(handle, connection);
  return db;
}

async function takingTurn<T>(db: Db, work: (handle: Db, connection: Connection) => Promise<T>): Promise<T> {
  const behind = databases.get(db);
  if (!behind) throw new Error("This handle already has the connection, and would wait for itself");
  const turn = await behind.driver.acquireConnection();
  try {
    return await work(behind.handle, behind.connection);
  } finally {
    void behind.driver.releaseConnection(turn);
  }
}

export function inTransaction<T>(db: Db, work: (trx: Db) => Promise<T>): Promise<T> {
  return takingTurn(db, async (handle, connection) => {
    connection.statement("begin").run();
    try {
      const result = await work(handle);
      connection.statement("commit").run();
      return result;
    } catch (error) {
      connection.statement("rollback").run();
      throw error;
    }
  });
}

/** Reads that belong together. There is one connection, so nothing changes while they hold it. */
export function reading<T>(db: Db, work: (db: Db) => Promise<T>): Promise<T> {
  return takingTurn(db, (handle) => work(handle));
}

/** Goes past Kysely to the connection: at once if `db` has it, and otherwise when its turn comes. */
export async function directly<T>(db: Db, use: (connection: Pick<Connection, "statement" | "epoch">) => T): Promise<T> {
  const connection = handles.get(db);
  return connection ? use(connection) : reading(db, (handle) => directly(handle, use));
}
