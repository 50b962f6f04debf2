import { ApplicationCommandOptionType as OptionType } from "discord-api-types/v10";
import { type Channels, wireChannel } from "./channels.ts";
import type { Option, Runnable } from "./commands.ts";
import { InputError } from "./errors.ts";
import { type Files, fileSizeLimit, type Upload } from "./files.ts";
import { type Person, personNamed, wireMember, wireUser } from "./people.ts";

export type Values = Readonly<Record<string, string | number | boolean | Upload>>;
type Resolved = Partial<Record<"users" | "members" | "channels" | "attachments", Record<string, object>>>;

interface Context {
  readonly channels: Channels;
  readonly files: Files;
  readonly inDm: boolean;
}

export function resolvePeople(chosen: readonly Person[], inDm: boolean): Resolved {
  const users = Object.fromEntries(chosen.map((person) => [person.id, wireUser(person)]));
  const members = Object.fromEntries(chosen.map((person) => [person.id, { ...wireMember(person), user: undefined }]));
  return inDm ? { users } : { users, members };
}

function choicesOf({ choices = [] }: Option): string {
  return `Choose from ${choices.map((it) => it.value).join(", ")}.`;
}

function readChoice(option: Option, text: string): string | number {
  const { name, choices = [] } = option;
  const same = (other: string | number): boolean => String(other).toLowerCase() === text.toLowerCase();
  const choice = choices.find(({ value }) => same(value)) ?? choices.find((it) => same(it.name));
  if (choice) return choice.value;
  throw new InputError(`"${text}" is not a choice for ${name}. ${choicesOf(option)}`);
}

function readNumber({ name, type, min_value: min, max_value: max }: Option, text: string): number {
  const whole = type === OptionType.Integer;
  const value = /^[-+]?[\d.]+$/.test(text) ? Number(text) : Number.NaN;
  if (whole ? !Number.isSafeInteger(value) : !Number.isFinite(value)) {
    throw new InputError(`${name} takes a ${whole ? "whole " : ""}number, not "${text}".`);
  }
  if (min !== undefined && value < min) throw new InputError(`${name} must be at least ${min}.`);
  if (max !== undefined && value > max) throw new InputError(`${name} must be at most ${max}.`);
  return value;
}

export function readBoolean({ name }: Pick<Option, "name">, text: string): boolean {
  if (/^(true|yes|false|no)$/i.test(text)) return /^[ty]/i.test(text);
  throw new InputError(`${name} takes true or false, not "${text}".`);
}

function readText({ name, min_length: min = 1, max_length: max = 6000 }: Option, text: string): string {
  if (text.length < min) throw new InputError(`${name} needs at least ${min} characters.`);
  if (text.length > max) throw new InputError(`${name} takes at most ${max} characters.`);
  return text;
}

function readValue(option: Option, given: Values[string], resolved: Resolved, context: Context): unknown {
  if (option.type === OptionType.Attachment) {
    if (typeof given !== "object") throw new InputError(`${option.name} takes a file. Attach one.`);
    if (given.bytes.length > fileSizeLimit) throw new InputError(`${given.name} is over Discord's limit of 10 MiB.`);
    const file = context.files.keep(given);
    resolved.attachments = { ...resolved.attachments, [file.id]: context.files.wire(file) };
    return file.id;
  }
  const text = String(given);
  if (option.choices) return readChoice(option, text);
  switch (option.type) {
    case OptionType.Integer:
    case OptionType.Number:
      return readNumber(option, text);
    case OptionType.Boolean:
      return readBoolean(option, text);
    case OptionType.User:
    case OptionType.Mentionable: {
      const person = personNamed(text);
      const { users, members } = resolvePeople([person], context.inDm);
      resolved.users = { ...resolved.users, ...users };
      resolved.members = members && { ...resolved.members, ...members };
      return person.id;
    }
    case OptionType.Channel: {
      const channel = context.channels
        .all()
        .find(({ path, recipient }) => !recipient && path === text.replace(/^#/, ""));
      if (!channel) throw new InputError(`There is no channel called ${text}.`);
      resolved.channels = { ...resolved.channels, [channel.id]: wireChannel(channel) };
      return channel.id;
    }
    default:
      return readText(option, text);
  }
}

/**
 * An interaction's `data`, after the checks that Discord's app makes before it sends a command.
 * While an option is `focused` for autocomplete, the others may be missing or wrong, and are then left out.
 */
export function commandData(runnable: Runnable, values: Values, context: Context, focused?: string): object {
  const resolved: Resolved = {};
  const sent: { name: string; type: OptionType; value: unknown; focused?: true }[] = [];
  for (const [name, given] of Object.entries(values)) {
    const option = runnable.options.find((it) => it.name === name);
    if (!option) throw new InputError(`/${runnable.name} has no option called ${name}.`);
    const { type } = option;
    try {
      if (name === focused) sent.push({ name, type, value: String(given), focused: true });
      else if (given !== "") sent.push({ name, type, value: readValue(option, given, resolved, context) });
    } catch (error) {
      if (!focused) throw error;
    }
  }
  const missing = runnable.options.find(({ name, required }) => required && !sent.some((it) => it.name === name));
  if (missing && !focused) {
    const way = missing.choices ? choicesOf(missing) : missing.description;
    throw new InputError(`/${runnable.name} needs ${missing.name}. ${way}`);
  }

  const [, ...branches] = runnable.name.split(" ");
  const options = branches.reduceRight<object[]>(
    (inner, name, i) => [
      { name, type: i === branches.length - 1 ? OptionType.Subcommand : OptionType.SubcommandGroup, options: inner },
    ],
    sent,
  );
  const { id, name, type, guild_id } = runnable.command;
  return { id, name, type, guild_id, options, resolved: focused ? undefined : resolved };
}
