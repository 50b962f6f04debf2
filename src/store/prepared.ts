import type { Compilable, CompiledQuery } from "kysely";
import { directly } from "./connection.ts";
import type { Db } from "./schema.ts";

/** Stands in for a value while a query is compiled. */
class Slot<Values> {
  readonly name: keyof Values;

  constructor(name: keyof Values) {
    this.name = name;
  }
}

export interface Result<Row> {
  rows: Row[];
  /** How many rows were written. */
  changes: number;
}

/**
 * A query that every move runs. Kysely takes longer to build and pass one on than SQLite does to run it, so this builds
 * it once for each set of names in `values`, and runs it directly. `build` is given placeholders: it may put them in
 * the query, but never look at them.
 *
 * Such a query does not end the epoch, so only `saveTable` may change games, characters or seats with one.
 */
export function prepared<Values extends object, Row = unknown>(
  build: (db: Db, values: Values) => Compilable<Row>,
): (db: Db, values: Values) => Promise<Result<Row>> {
  const compiled = new Map<string, CompiledQuery<Row>>();
  return (db, values) => {
    const names = Object.keys(values) as (keyof Values)[];
    const shape = names.join();
    let query = compiled.get(shape);
    if (!query) {
      query = build(db, Object.fromEntries(names.map((name) => [name, new Slot(name)])) as Values).compile();
      compiled.set(shape, query);
    }
    const parameters = query.parameters.map((it) => (it instanceof Slot ? values[it.name as keyof Values] : it));
    const { sql } = query;
    return directly(db, (connection) => {
      const statement = connection.statement(sql);
      return statement.reader
        ? { rows: statement.all(...parameters) as Row[], changes: 0 }
        : { rows: [], changes: statement.run(...parameters).changes };
    });
  };
}
