import type { Compilable, CompiledQuery } from "kysely";
import type { Held } from "./connection.ts";
import type { Db } from "./schema.ts";

/** Stands in for a value while a query is compiled. */
class Slot<Values> {
  readonly name: keyof Values;

  constructor(name: keyof Values) {
    this.name = name;
  }
}

function slotsFor<Values extends object>(values: Values, wanted = (_: keyof Values): boolean => true): Values {
  const names = (Object.keys(values) as (keyof Values)[]).filter(wanted);
  return Object.fromEntries(names.map((name) => [name, new Slot(name)])) as Values;
}

export interface Result<Row> {
  rows: Row[];
  /** How many rows were written. */
  changes: number;
}

function run<Values, Row>(db: Held, { sql, parameters }: CompiledQuery<Row>, values: Values): Result<Row> {
  const bound = parameters.map((it) => (it instanceof Slot ? values[it.name as keyof Values] : it));
  const statement = db.sqlite.statement(sql);
  return statement.reader
    ? { rows: statement.all(...bound) as Row[], changes: 0 }
    : { rows: [], changes: statement.run(...bound).changes };
}

/**
 * A query on a move's path. Kysely takes longer to build and pass one on than SQLite does to run it, so this is built
 * only once, and runs synchronously. `build` is given placeholders: it may put them in the query, but never look at
 * them. So `values` must have the same names each time.
 *
 * Such a query does not end the epoch, so only `saveTable` may change games, characters or seats with one.
 */
export function prepared<Values extends object, Row = unknown>(
  build: (db: Db, values: Values) => Compilable<Row>,
): (db: Held, values: Values) => Result<Row> {
  let query: CompiledQuery<Row> | undefined;
  return (db, values) => {
    query ??= build(db, slotsFor(values)).compile();
    return run(db, query, values);
  };
}

/**
 * The same for an update, which sets only the columns in which `row` differs from `old`: setting a column rewrites its
 * indexes, changed or not.
 */
export function preparedUpdate<Row extends object>(
  build: (db: Db, changed: Partial<Row>, row: Row) => Compilable,
): (db: Held, row: Row, old: Row) => void {
  const queries = new Map<number, CompiledQuery>();
  return (db, row, old) => {
    // One bit for each column.
    let changed = 0;
    for (const column in row) changed = 2 * changed + Number(row[column] !== old[column]);
    if (changed === 0) return;
    let query = queries.get(changed);
    if (!query) {
      const differing = slotsFor(row, (column) => row[column] !== old[column]);
      query = build(db, differing, slotsFor(row)).compile();
      queries.set(changed, query);
    }
    run(db, query, row);
  };
}
