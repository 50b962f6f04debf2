import { z } from "zod";
import { fold, pick } from "../text/names.ts";
import { listed, quoted, refuse } from "../text/refusal.ts";

export interface Setting {
  name: string;
  about: string;
  /** What it may be set to, in words. */
  allows: string;
  suggestions: string[];
  schema: z.ZodType<string | number>;
}

export type SettingsSchema = { shape: Readonly<Record<string, z.ZodType<string | number>>> };

const descriptions = new WeakMap<z.ZodType, Pick<Setting, "about" | "allows" | "suggestions">>();

/** A setting that is one of a few words, by default the first. */
export function oneOf<const Word extends string>(about: string, words: readonly [Word, ...Word[]]): z.ZodType<Word> {
  const schema = z.enum(words).default(words[0]);
  descriptions.set(schema, { about, allows: listed(words, "or"), suggestions: [...words] });
  return schema;
}

/** A setting that is a whole number, or else a word such as `off`. */
export function amount<const Word extends string = never>(
  about: string,
  { min, max, initial, or }: { min: number; max: number; initial: number | NoInfer<Word>; or?: Word },
): z.ZodType<number | Word> {
  const words = or === undefined ? [] : [or];
  const schema = z
    .custom<number | Word>((value) =>
      typeof value === "number" ? Number.isInteger(value) && value >= min && value <= max : value === or,
    )
    .optional()
    .transform((value) => value ?? initial);
  const suggestions = [...new Set([initial, ...words, min, min + 1, max].map(String))];
  descriptions.set(schema, {
    about,
    allows: [`a whole number from ${min} to ${max}`, ...words].join(", or "),
    suggestions,
  });
  return schema;
}

/** How long the table waits for people, how long a battle may last, and who keeps the score, in either game. */
export const paceSchema = z.object({
  remind: amount("Hours before a reminder, three at most", { min: 1, max: 720, initial: 24, or: "off" }),
  deadline: amount("Hours before the bot answers for you, by your standing orders", {
    min: 1,
    max: 720,
    initial: "off",
    or: "off",
  }),
  rounds: amount("Rounds in a battle, after which the side with the greater share of its Vitality wins", {
    min: 1,
    max: 99,
    initial: "off",
    or: "off",
  }),
  marking: oneOf("Who may mark a character's Vitality and Luck outside a scene", ["gm", "players"]),
  "cast-sheets": oneOf("Whether players may read the cast's sheets", ["open", "private"]),
});
export type Pace = z.infer<typeof paceSchema>;

export function settingsIn({ shape }: SettingsSchema): Setting[] {
  return Object.entries(shape).flatMap(([name, schema]) => {
    const description = descriptions.get(schema);
    return description ? [{ name, schema, ...description }] : [];
  });
}

export function readSetting(schema: SettingsSchema, name: string, typed: string): [Setting, string | number] {
  const setting = pick(settingsIn(schema), name.trim().replaceAll(" ", "-"), "setting");
  const word = fold(typed);
  const [, number, unit = ""] = /^(\d{1,6}) ?(h|hours?|d|days?)?$/.exec(word) ?? [];
  const value = setting.schema.safeParse(
    number ? Number(number) * (unit.startsWith("d") ? 24 : 1) : word.replaceAll(" ", "-"),
  );
  if (!value.success) refuse(`${setting.name} cannot be ${quoted(typed)}. It takes ${setting.allows}.`);
  return [setting, value.data];
}
