import { setImmediate } from "node:timers/promises";
import { type Held, inTransaction } from "./connection.ts";
import type { Db } from "./schema.ts";

/** The first of a group waits for the last, so groups are kept small. */
const MOST_TOGETHER = 16;

interface Change {
  /** Gives back how to tell its caller, once it has been committed. */
  make(db: Held): Promise<() => void>;
  fail(error: unknown): void;
}

async function underSavepoint(db: Held, { make, fail }: Change): Promise<() => void> {
  db.sqlite.statement("savepoint change").run();
  const tell = await make(db).catch((error: unknown) => {
    // When the disk fills, SQLite may have rolled the whole group back already. Then they all fail.
    if (!db.sqlite.inTransaction) throw error;
    db.sqlite.statement("rollback to change").run();
    return () => fail(error);
  });
  db.sqlite.statement("release change").run();
  return tell;
}

/**
 * Changes that arrive while another is being stored share the next commit, and so one wait for the disk. Each is still
 * whole or absent, and no caller hears anything until that commit has been made.
 */
export class GroupCommit {
  readonly #db: Db;
  readonly #waiting: Change[] = [];
  #busy = false;

  constructor(db: Db) {
    this.#db = db;
  }

  run<T>(work: (db: Held) => Promise<T>): Promise<T> {
    return new Promise((resolve, fail) => {
      this.#waiting.push({ make: (db) => work(db).then((result) => () => resolve(result)), fail });
      if (this.#busy) return;
      this.#busy = true;
      // Not at once, so that those who came in the same packet go together.
      queueMicrotask(() => void this.#drain());
    });
  }

  async #drain(): Promise<void> {
    while (this.#waiting.length > 0) {
      await this.#commit(this.#waiting.splice(0, MOST_TOGETHER));
      // A group's replies should not wait for the next group. They take two passes of the event loop to leave.
      if (this.#waiting.length > 0) await setImmediate().then(() => setImmediate());
    }
    this.#busy = false;
  }

  async #commit(group: readonly Change[]): Promise<void> {
    const tellings: (() => void)[] = [];
    try {
      await inTransaction(this.#db, async (db) => {
        for (const change of group)
          tellings.push(await (group.length > 1 ? underSavepoint(db, change) : change.make(db)));
      });
      for (const tell of tellings) tell();
    } catch (error) {
      for (const { fail } of group) fail(error);
    }
  }
}
