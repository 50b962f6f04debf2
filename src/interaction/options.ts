import type {
  ApplicationCommandOptionBase,
  SlashCommandBuilder,
  SlashCommandSubcommandBuilder,
} from "@discordjs/builders";
import type { Attachment, ChatInputCommandInteraction, User } from "discord.js";
import { z } from "zod";
import type { Person } from "../records/seats.ts";
import { LIMITS } from "../rules/text/limits.ts";
import type { Suggester } from "./suggest.ts";

export type Given = ChatInputCommandInteraction["options"];
type Parent = SlashCommandBuilder | SlashCommandSubcommandBuilder;

/** An option's definition and its reader together, so that a handler's types follow from what Discord is told. */
export interface Option<Value> {
  about: string;
  required: boolean;
  suggest?: Suggester | undefined;
  addTo(parent: Parent, name: string, required: boolean): unknown;
  read(given: Given, name: string): Value | null;
}

export type Options = Record<string, Option<unknown>>;
export type Values<All extends Options> = {
  [Name in keyof All]: All[Name] extends Option<infer Value>
    ? All[Name] extends { required: true }
      ? Value
      : Value | null
    : never;
};

export function required<Value>(option: Option<Value>): Option<Value> & { required: true } {
  return { ...option, required: true };
}

function described<Builder extends ApplicationCommandOptionBase>(
  builder: Builder,
  name: string,
  about: string,
  isRequired: boolean,
): Builder {
  return builder.setName(name).setDescription(about).setRequired(isRequired);
}

/** Past its own limit, text is refused by the rules, which name the limit. This only stops the absurd. */
const LONGEST_TEXT = LIMITS.stats;

export function text(about: string, suggest?: Suggester): Option<string> {
  return {
    about,
    required: false,
    suggest,
    addTo: (parent, name, isRequired) =>
      parent.addStringOption((option) =>
        described(option, name, about, isRequired).setMaxLength(LONGEST_TEXT).setAutocomplete(Boolean(suggest)),
      ),
    read: (given, name) => given.getString(name),
  };
}

/** Text whose suggestions read `word: what it means`. Only the word counts, whichever of the two Discord sends. */
export function keyword(about: string, suggest: Suggester): Option<string> {
  return { ...text(about, suggest), read: (given, name) => given.getString(name)?.split(": ")[0] ?? null };
}

export function choice<const Word extends string>(about: string, words: readonly Word[]): Option<Word> {
  return {
    about,
    required: false,
    addTo: (parent, name, isRequired) =>
      parent.addStringOption((option) =>
        described(option, name, about, isRequired).addChoices(words.map((word) => ({ name: word, value: word }))),
      ),
    read(given, name) {
      const chosen = given.getString(name);
      return words.find((word) => word === chosen) ?? null;
    },
  };
}

export function whole(about: string, min: number, max: number): Option<number> {
  return {
    about,
    required: false,
    addTo: (parent, name, isRequired) =>
      parent.addIntegerOption((option) => described(option, name, about, isRequired).setMinValue(min).setMaxValue(max)),
    read: (given, name) => given.getInteger(name),
  };
}

export function flag(about: string): Option<boolean> {
  return {
    about,
    required: false,
    addTo: (parent, name, isRequired) =>
      parent.addBooleanOption((option) => described(option, name, about, isRequired)),
    read: (given, name) => given.getBoolean(name),
  };
}

function optionFor(schema: z.ZodType, suggest: Suggester | undefined): Option<unknown> {
  const about = schema.description ?? "";
  if (schema instanceof z.ZodBoolean) return flag(about);
  if (schema instanceof z.ZodEnum) return choice(about, schema.options.map(String));
  if (schema instanceof z.ZodNumber) return whole(about, schema.minValue ?? 0, schema.maxValue ?? 0);
  return text(about, suggest);
}

/** An option for each key of an entry's schema, in its order. */
export function optionsOf<Shape extends Record<string, z.ZodType<string | number | boolean>>>(
  { shape }: { shape: Shape },
  suggesters: { [Key in keyof Shape]?: Suggester },
): { [Key in keyof Shape]: Option<z.infer<Shape[Key]>> } {
  const options = Object.entries(shape).map(([name, schema]) => [name, optionFor(schema, suggesters[name])]);
  return Object.fromEntries(options);
}

/** A member comes as discord.js's own class only where its server is cached. */
export function personOf(user: User, member: { nickname: string | null } | { nick?: string | null } | null): Person {
  const nickname = member && ("nickname" in member ? member.nickname : member.nick);
  return { id: user.id, name: nickname ?? user.displayName, bot: user.bot };
}

export function person(about: string): Option<Person> {
  return {
    about,
    required: false,
    addTo: (parent, name, isRequired) => parent.addUserOption((option) => described(option, name, about, isRequired)),
    read(given, name) {
      const user = given.getUser(name);
      return user && personOf(user, given.getMember(name));
    },
  };
}

export function file(about: string): Option<Attachment> {
  return {
    about,
    required: false,
    addTo: (parent, name, isRequired) =>
      parent.addAttachmentOption((option) => described(option, name, about, isRequired)),
    read: (given, name) => given.getAttachment(name),
  };
}
