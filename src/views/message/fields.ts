import { refuse } from "../../rules/text/refusal.ts";

/** How one value is written into a button's id, as parts that are joined by colons, and how it is read back. */
export interface Field<T> {
  /** Describes what is written, so that it changes whenever an id would come to mean something else. */
  readonly layout: string;
  write(value: T): string[];
  /** Takes its own parts off the front. Refuses if they are not what it writes. */
  read(parts: string[]): T;
}

export type ValueOf<F> = F extends Field<infer T> ? T : never;

/** A value that is written as one part with no colon. `read` gives undefined for anything else. */
export function part<T>(layout: string, write: (value: T) => string, read: (text: string) => T | undefined): Field<T> {
  return {
    layout,
    write: (value) => [write(value)],
    read: (parts) => read(parts.shift() ?? "") ?? refuse(`That is no ${layout}.`),
  };
}

export const number: Field<number> = part("number", String, (text) => (/^-?\d+$/.test(text) ? +text : undefined));

export const word: Field<string> = part("word", String, String);

/** It may hold a colon, as a user's words can, so it must be the last field of its id. */
export const text: Field<string> = {
  layout: "text",
  write: (value) => [value],
  read: (parts) => parts.splice(0).join(":"),
};

export const flag: Field<boolean> = part(
  "flag",
  (value) => (value ? "y" : "n"),
  (text) => text === "y",
);

export function oneOf<const T extends string>(...choices: T[]): Field<T> {
  return part(choices.join("|"), String, (text) => choices.find((choice) => choice === text));
}

function orElse<T, Nothing extends null | undefined>(field: Field<T>, nothing: Nothing): Field<T | Nothing> {
  return {
    layout: `${field.layout}?`,
    write: (value) => (value === null || value === undefined ? [""] : field.write(value)),
    read(parts) {
      if (parts[0]) return field.read(parts);
      parts.shift();
      return nothing;
    },
  };
}

export function optional<T>(field: Field<T>): Field<T | undefined> {
  return orElse(field, undefined);
}

export function nullable<T>(field: Field<T>): Field<T | null> {
  return orElse(field, null);
}

type Row = Record<string, Field<unknown>>;

type Needed<R extends Row> = { [Key in keyof R]: undefined extends ValueOf<R[Key]> ? never : Key }[keyof R];
type Values<R extends Row> = { [Key in Needed<R>]: ValueOf<R[Key]> } & { [Key in keyof R]?: ValueOf<R[Key]> };
type Kinds<Rows extends Record<string, Row>> = {
  [Kind in keyof Rows]: { kind: Kind } & Values<Rows[Kind]>;
}[keyof Rows];

/** An object's fields, in the order of the row. */
export function fields<R extends Row>(row: R): Field<Values<R>> {
  const columns = Object.entries(row);
  return {
    layout: `{${columns.map(([name, { layout }]) => `${name} ${layout}`)}}`,
    write: (values: Record<string, unknown>) => columns.flatMap(([name, field]) => field.write(values[name])),
    read: (parts) => Object.fromEntries(columns.map(([name, field]) => [name, field.read(parts)])) as Values<R>,
  };
}

/** One of several kinds of object, each with a row of its own: its `kind`, and then that row's fields. */
export function kinds<Rows extends Record<string, Row>>(rows: Rows): Field<Kinds<Rows>> {
  const all = new Map(Object.entries(rows).map(([kind, row]) => [kind, fields(row)]));
  const rowOf = (kind: string): Field<object> => all.get(kind) ?? refuse(`There is no ${kind}.`);
  return {
    layout: `(${[...all].map(([kind, { layout }]) => kind + layout)})`,
    write: (value) => [String(value.kind), ...rowOf(String(value.kind)).write(value)],
    read(parts) {
      const kind = word.read(parts);
      return { kind, ...rowOf(kind).read(parts) } as Kinds<Rows>;
    },
  };
}
