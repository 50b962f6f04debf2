import { ApplicationCommandOptionType as OptionType } from "discord-api-types/v10";
import { type CommandLine, findRunnable, readCommandLine, type TypedOption } from "../discord/command-line.ts";
import type { Option, Runnable } from "../discord/commands.ts";
import { everybody } from "../discord/people.ts";
import type { Visitor } from "../discord/visitor.ts";

export interface Completion {
  readonly label: string;
  readonly detail?: string;
  /** The whole line once this is chosen. */
  readonly line: string;
  /** Choosing it asks for a file, whose name ends the line. */
  readonly wantsFile?: boolean;
}

/** What the page shows above a half-typed command. */
export interface Hints {
  readonly heading: string;
  readonly help: string;
  readonly completions: readonly Completion[];
  /** Whether the line is whole enough to send. */
  readonly ready: boolean;
}

interface Offer {
  readonly name: string;
  readonly value: string | number;
}

function promptFor(option: Option | undefined): string {
  return option?.required ? `${option.name}:` : "";
}

function commandHints(line: string, offered: readonly Runnable[]): Hints {
  const typed = line.slice(1).toLowerCase().replace(/\s+/g, " ");
  const ranked = new Set([
    ...offered.filter(({ name }) => name === typed),
    ...offered.filter(({ name }) => name.startsWith(typed)),
    ...offered.filter(({ name }) => name.includes(typed)),
  ]);
  const completions = [...ranked].map(({ name, description, options }) => ({
    label: `/${name}`,
    detail: description,
    line: `/${name} ${promptFor(options[0])}`,
  }));
  const exact = findRunnable(line, offered);
  const ready = exact !== undefined && !exact.options[0]?.required;
  return { heading: "Commands", help: completions.length > 0 ? "" : "None matches.", completions, ready };
}

async function offersFor(visitor: Visitor, { runnable, typed }: CommandLine, at: TypedOption): Promise<Offer[]> {
  const { option } = at;
  if (option.autocomplete) {
    const values = Object.fromEntries(typed.map((it) => [it.option.name, it.value]));
    const answer = await visitor.autocomplete(runnable.name, values, option.name);
    return answer.kind === "choices" ? answer.choices : [];
  }
  const fixed: Partial<Record<OptionType, Offer[]>> = {
    [OptionType.Boolean]: ["true", "false"].map((value) => ({ name: value, value })),
    [OptionType.User]: everybody.map(({ name, seat }) => ({ name, value: `@${seat}` })),
  };
  const offers = option.choices ?? fixed[option.type] ?? [];
  return offers.filter(({ name, value }) => `${name}\n${value}`.toLowerCase().includes(at.value.toLowerCase()));
}

async function optionHints(visitor: Visitor, line: string): Promise<Hints> {
  const commandLine = readCommandLine(line, visitor.commands);
  const { runnable, typed } = commandLine;
  const current = typed.at(-1);
  const word = /(?<=\s)\S*$/.exec(line)?.[0] ?? "";
  const before = line.slice(0, line.length - word.length);
  // A lone first word may be a bare value or the start of an option's name.
  const given = typed.filter(({ start, value }) => start < before.length || value !== word);
  const unused = runnable.options.filter((option) => !given.some((it) => it.option === option));

  const offers = current ? await offersFor(visitor, commandLine, current) : [];
  const matched = offers.some(({ name, value }) => [name, String(value)].includes(current?.value ?? ""));
  const start = current ? `${line.slice(0, current.start)}${current.option.name}:` : line;
  const next = promptFor(unused.find((option) => option !== current?.option));
  const values: Completion[] = (matched && !word ? [] : offers).map(({ name, value }) => ({
    label: name,
    line: `${start}${value} ${next}`,
  }));
  if (current?.option.type === OptionType.Attachment && !current.value) {
    values.push({ label: "Choose a file…", line: start, wantsFile: true });
  }
  const names = unused
    .filter(({ name }) => name.startsWith(word.toLowerCase()))
    .map(({ name, description, required }) => ({
      label: `${name}:`,
      detail: required ? `${description} (required)` : description,
      line: `${before}${name}:`,
    }));

  const filled = runnable.options.every(
    (it) => !it.required || typed.some(({ option, value }) => option === it && value),
  );
  const halfChosen = current?.option.choices !== undefined && offers.length > 0 && !matched;
  const typing = current && (word !== "" || values.length > 0) ? current.option : undefined;
  return {
    heading: typing?.name ?? `/${runnable.name}`,
    help: (typing ?? runnable).description,
    completions: [...values, ...names],
    ready: filled && !halfChosen,
  };
}

/** Commands, option names or values that could come next, with the bot's own autocomplete where it has one. */
export async function hintsFor(visitor: Visitor, line: string): Promise<Hints> {
  const runnable = findRunnable(line, visitor.commands);
  const pastTheName = runnable && line.split(/\s+/).length > runnable.name.split(" ").length;
  return pastTheName ? optionHints(visitor, line) : commandHints(line, visitor.commands);
}
