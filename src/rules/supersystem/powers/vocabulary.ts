import { z } from "zod";
import type { Pool } from "../../dice/goals.ts";
import { rollGoals } from "../../dice/goals.ts";
import { conditionOf, impose } from "../../play/conditions.ts";
import { push } from "../../play/moving/pushing.ts";
import { changeVitality } from "../../play/vitality.ts";
import type { Game, Model } from "../../state/game.ts";
import { ownerOf } from "../../state/lookup.ts";
import { foesTouching } from "../../state/pieces.ts";
import type { Step } from "../../state/rule-set.ts";
import type { Spelt } from "../../text/brackets.ts";
import { readWord } from "../../text/brackets.ts";
import { fold, namesOf } from "../../text/names.ts";
import { listed, quoted, refuse } from "../../text/refusal.ts";
import { slipFor } from "../../text/stats-text.ts";
import type { Attribute } from "./standard.ts";
import { ATTRIBUTES } from "./standard.ts";
export const REACHES = ["close", "ranged", "mental"] as const;
export type Reach = (typeof REACHES)[number];

/** A word as one power has it. */
interface Detail {
  figure?: number | undefined;
  attribute?: Attribute | undefined;
  against?: Reach | undefined;
}

/** One use of a power, on one model. */
interface Touch {
  user: Model;
  target: Model;
  name: string;
  pool: Pool;
  figure: number;
}

interface Word extends Spelt {
  /** What it settles. A power has any number of `effect`s and `passive`s, and one word at most for each other part. */
  part: "reach" | "resistance" | "effect" | "aid" | "travel" | "area" | "uses" | "passive";
  /** How it is written, where that is more than a spelling and a figure. */
  form?: { example: Detail; read(phrase: string): Detail | undefined; write(detail: Detail): string };
  /** What it adds to the sheet's sentence. */
  says(detail: Detail): string;
  /** An effect follows when the second contest is won by this much, 1 being any win. */
  margin?: number;
  /** An effect that comes instead of wounds. */
  harmless?: true;
  /** An aid that rolls no dice, and is for its user alone. */
  selfOnly?: true;
  /** Whether an aid would do this model any good. */
  helps?(game: Game, target: Model): boolean;
  apply?(step: Step, touch: Touch): void;
}

export function attributeName(key: Attribute | undefined): string {
  return ATTRIBUTES.find((attribute) => attribute.key === key)?.name ?? "";
}

function readAttribute(typed: string): Attribute {
  const found = ATTRIBUTES.find(({ name, short }) => [name, short].map(fold).includes(typed));
  const meant = slipFor(typed, namesOf(ATTRIBUTES));
  return found?.key ?? refuse(`${quoted(typed)} is not an attribute.${meant ? ` Did you mean ${meant}?` : ""}`);
}

const VERSUS = String.raw`(?:vs\.?|versus|against|resisted by)`;
const MOST_PASSIVE_DICE = 10;

function readPassive(phrase: string): Detail | undefined {
  const [, dice, typed = "", against] =
    new RegExp(String.raw`^\+ ?(\d+) ?d?6? (?:to )?(\S+)(?: ${VERSUS} (\S+)(?: attacks?)?)?$`).exec(phrase) ?? [];
  if (!dice) return undefined;
  const [figure, attribute] = [Number(dice), readAttribute(typed)];
  if (figure < 1 || figure > MOST_PASSIVE_DICE) refuse(`A power adds from 1 to ${MOST_PASSIVE_DICE} dice.`);
  if (!against) return { figure, attribute };
  const { word } = readWord(against, WORDS);
  return {
    figure,
    attribute,
    against: REACHES.find((reach) => reach === word) ?? refuse(`Dice are added vs ${listed(REACHES, "or")}.`),
  };
}

const KEYS = [
  "close",
  "ranged",
  "mental",
  "vs",
  "holds",
  "stuns",
  "trips",
  "pushes",
  "heals",
  "hides",
  "teleport",
  "blast",
  "uses",
  "once",
  "adds",
] as const;
export type WordKey = (typeof KEYS)[number];

/** The words that make a power work. All of them are ours. */
export const WORDS: Readonly<Record<WordKey, Word>> = {
  close: { spellings: ["close", "melee", "touch"], part: "reach", says: () => "reaches a model in contact" },
  ranged: { spellings: ["ranged", "range"], part: "reach", says: () => "reaches as a shot does" },
  mental: { spellings: ["mental", "psychic"], part: "reach", says: () => "reaches as a mental attack does" },
  vs: {
    spellings: ["vs"],
    part: "resistance",
    form: {
      example: { attribute: "strength" },
      read(phrase) {
        const typed = new RegExp(`^${VERSUS}(?: (.+))?$`).exec(phrase);
        return typed
          ? { attribute: readAttribute(typed[1] ?? refuse("“vs” takes an attribute, such as vs Strength.")) }
          : undefined;
      },
      write: ({ attribute }) => `vs ${attributeName(attribute)}`,
    },
    says: ({ attribute }) => `is resisted by ${attributeName(attribute)}`,
  },
  holds: {
    spellings: ["holds", "hold", "entangles"],
    part: "effect",
    harmless: true,
    says: () => "holds the target if it wins, instead of wounding",
    apply: (step, { target, pool }) => impose(step, target, { name: "held", pool }),
  },
  stuns: {
    spellings: ["stuns", "stun"],
    part: "effect",
    margin: 2,
    says: () => "stuns if it wins by 2 or more",
    apply: (step, { target }) => impose(step, target, { name: "stunned" }),
  },
  trips: {
    spellings: ["knocks down", "knock down", "knockdown", "trips"],
    part: "effect",
    says: () => "knocks the target down if it wins",
    apply: (step, { target }) => impose(step, target, { name: "knocked down" }),
  },
  pushes: {
    spellings: ["pushes", "push", "knockback"],
    figure: { least: 1, most: 30, usual: 4 },
    part: "effect",
    says: ({ figure }) => `pushes the target ${figure}″ back if it wins`,
    apply: (step, { user, target, figure }) => push(step, user, target, figure),
  },
  heals: {
    spellings: ["heals", "heal", "healing"],
    part: "aid",
    says: () => "gives its user or an ally 1 Vitality for each goal",
    helps: (_, { vitality, maxVitality }) => vitality < maxVitality,
    apply(step, { user, target, name, pool }) {
      const roll = rollGoals(step.dice, pool, [], ownerOf(step.game, user));
      step.events.push({ kind: "healing", name: user.name, target: target.name, power: name, roll });
      if (roll.goals > 0) changeVitality(step, target, roll.goals);
    },
  },
  hides: {
    spellings: ["hides", "hide"],
    part: "aid",
    selfOnly: true,
    says: () => "makes its user hidden",
    helps: (game, target) => !conditionOf(game, target, "hidden") && foesTouching(game, target).length === 0,
    apply: (step, { target }) => impose(step, target, { name: "hidden" }),
  },
  teleport: {
    spellings: ["teleport", "teleports"],
    figure: { least: 1, most: 60, usual: 8 },
    part: "travel",
    says: ({ figure }) => `moves its user up to ${figure}″ past any wall, hold or foe`,
  },
  blast: {
    spellings: ["blast", "area", "radius"],
    figure: { least: 1, most: 6, usual: 2 },
    part: "area",
    says: ({ figure }) => `catches friend and foe within ${figure}″ of where it lands`,
  },
  uses: {
    spellings: ["uses", "use", "charges"],
    figure: { least: 1, most: 99, usual: 3 },
    part: "uses",
    says: ({ figure }) => `works ${figure === 1 ? "once" : figure === 2 ? "twice" : `${figure} times`} a scene`,
  },
  once: { spellings: ["once"], part: "uses", says: () => "works once a scene" },
  adds: {
    spellings: ["+"],
    part: "passive",
    form: {
      example: { figure: 2, attribute: "toughness", against: "ranged" },
      read: readPassive,
      write: ({ figure, attribute, against }) =>
        `+${figure}D ${attributeName(attribute)}${against ? ` vs ${against}` : ""}`,
    },
    says: ({ figure, attribute, against }) =>
      `adds ${figure}D to ${attributeName(attribute)} in every ${against ? `${against} ` : ""}attack that rolls it`,
  },
};

export const WORD_KEYS: readonly WordKey[] = KEYS;

export const saidSchema = z.object({
  word: z.enum(KEYS),
  figure: z.int().min(1).max(99).optional(),
  attribute: z.enum(ATTRIBUTES.map(({ key }) => key)).optional(),
  against: z.enum(REACHES).optional(),
});
export type Said = z.infer<typeof saidSchema>;
export type WordPart = Word["part"];

export function readSaid(phrase: string): Said {
  for (const word of KEYS) {
    const detail = WORDS[word].form?.read(phrase);
    if (detail) return { word, ...detail };
  }
  if (phrase.startsWith("+"))
    refuse(`${quoted(phrase)} does not say what it adds to. Write it like +2D Toughness vs ranged.`);
  return readWord(phrase.replace(/^(\d+) (uses?|charges)$/, "$2 $1"), WORDS);
}

export function saidText(said: Said): string {
  const { form, spellings } = WORDS[said.word];
  return form?.write(said) ?? `${spellings[0]}${said.figure ? ` ${said.figure}` : ""}`;
}

/** A word as it might be written, for help. */
export function exampleOf(word: WordKey): Said {
  const { form, figure } = WORDS[word];
  return { word, ...form?.example, ...(figure && { figure: figure.usual }) };
}
