import type { Option, Runnable } from "./commands.ts";
import { InputError } from "./errors.ts";

export interface TypedOption {
  readonly option: Option;
  readonly value: string;
  /** Where the option begins in the line, its name included. */
  readonly start: number;
}

export interface CommandLine {
  readonly runnable: Runnable;
  readonly typed: readonly TypedOption[];
}

const quoted = /^(?:"(.*?)"|“(.*?)”)(?=\s|$)/s;

export function unquote(text: string): string {
  const value = text.trim();
  const found = quoted.exec(value);
  return (found?.[0] === value ? (found[1] ?? found[2] ?? "") : value).replaceAll("\\n", "\n");
}

export function findRunnable(line: string, offered: readonly Runnable[]): Runnable | undefined {
  const words = `${line.trim().slice(1).toLowerCase().split(/\s+/, 3).join(" ")} `;
  return offered.find(({ name }) => words.startsWith(`${name} `));
}

export function noSuchCommand(line: string, offered: readonly Runnable[]): InputError {
  if (offered.length === 0) return new InputError("The bot has registered no commands here.");
  const [first = ""] = line.trim().slice(1).toLowerCase().split(/\s+/);
  const family = offered
    .filter(({ name }) => name.startsWith(`${first} `))
    .map(({ name }) => name.slice(first.length + 1));
  if (family.length > 0) return new InputError(`/${first} needs one of: ${family.join(", ")}.`);
  const names = new Set(offered.map(({ command }) => `/${command.name}`));
  return new InputError(`There is no /${first} here. The commands are ${[...names].join(", ")}.`);
}

/**
 * Reads `/roll pool:5D[2] label:leap the gap`. A value runs up to the next `name:` of an option not yet given,
 * unless it is in quotes. Text before any name belongs to the first option that is left.
 */
export function readCommandLine(line: string, offered: readonly Runnable[]): CommandLine {
  const runnable = findRunnable(line, offered);
  if (!runnable) throw noSuchCommand(line, offered);
  const head = new RegExp(`^\\s*(?:\\S+\\s*){${runnable.name.split(" ").length}}`).exec(line)?.[0].length ?? 0;

  const pastQuotes = (from: number): number => {
    const rest = line.slice(from).trimStart();
    const length = quoted.exec(rest)?.[0].length;
    return length ? line.length - rest.length + length : from;
  };
  const marks: { option: Option; start: number; from: number }[] = [];
  const names = /(?<=\s)([\p{L}\p{N}_-]+):/gu;
  names.lastIndex = pastQuotes(head);
  for (let found = names.exec(line); found; found = names.exec(line)) {
    const name = found[1]?.toLowerCase();
    const option = runnable.options.find((it) => it.name === name && !marks.some((mark) => mark.option === it));
    if (!option) continue;
    marks.push({ option, start: found.index, from: names.lastIndex });
    names.lastIndex = pastQuotes(names.lastIndex);
  }

  const bare = line.slice(head, marks[0]?.start).trim();
  if (bare) {
    const option = runnable.options.find((it) => !marks.some((mark) => mark.option === it));
    if (!option) throw new InputError(`/${runnable.name} has no option to take "${bare}".`);
    marks.unshift({ option, start: head, from: head });
  }
  const typed = marks.map(({ option, start, from }, i) => ({
    option,
    start,
    value: unquote(line.slice(from, marks[i + 1]?.start)),
  }));
  return { runnable, typed };
}
