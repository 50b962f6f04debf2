import { z } from "zod";
import { poolSchema, poolText } from "../../dice/goals.ts";
import { splitBracket } from "../../text/brackets.ts";
import { LIMITS } from "../../text/limits.ts";
import { attempt, listed, quoted, Refusal, refuse } from "../../text/refusal.ts";
import { traitSpelt } from "../sheets/words.ts";
import type { Reach, Said, WordPart } from "./vocabulary.ts";
import { REACHES, readSaid, saidSchema, saidText, WORDS } from "./vocabulary.ts";
export const OWN_POWER_LIMITS = { powers: 12, name: 30, words: 8 } as const;

/** Words, so that a name can be told from the stats before it, and fits in a button's id. */
export const POWER_NAME = String.raw`\p{L}[\p{L}\p{M}'’!& -]{0,${OWN_POWER_LIMITS.name - 1}}?`;
const HEAD = new RegExp(String.raw`^(${POWER_NAME}):?(?: (\d+) ?(?:d6?)?(?: ?[\[(] ?(\d+) ?[\])])?)?$`, "iu");

const shapeSchema = z.object({
  name: z.string().regex(new RegExp(`^${POWER_NAME}$`, "u")),
  pool: poolSchema.nullable(),
  words: z.array(saidSchema).min(1).max(OWN_POWER_LIMITS.words),
});

/** A power that its player has put together from the vocabulary. */
export type OwnPower = z.infer<typeof shapeSchema>;

export const ownPowerSchema = shapeSchema.refine(
  (power) => !(attempt(() => readOwnPower(ownPowerText(power))) instanceof Refusal),
);

export function wordsFor({ words }: OwnPower, part: WordPart): Said[] {
  return words.filter(({ word }) => WORDS[word].part === part);
}

/** What using it does. One that is only `passive` is never used. */
export function purposeOf(power: OwnPower): "attack" | "aid" | "travel" | "passive" {
  if (wordsFor(power, "aid").length > 0) return "aid";
  if (wordsFor(power, "travel").length > 0) return "travel";
  return power.pool ? "attack" : "passive";
}

export function reachOf({ words }: OwnPower): Reach {
  return REACHES.find((reach) => words.some(({ word }) => word === reach)) ?? "close";
}

export function wounds(power: OwnPower): boolean {
  return purposeOf(power) === "attack" && !power.words.some(({ word }) => WORDS[word].harmless);
}

/** The radius of its blast, or 0. */
export function blastOf(power: OwnPower): number {
  return wordsFor(power, "area")[0]?.figure ?? 0;
}

export function usesOf(power: OwnPower): number {
  const [limit] = wordsFor(power, "uses");
  return limit ? (limit.figure ?? 1) : Infinity;
}

export function isSelfOnly({ words }: OwnPower): boolean {
  return words.some(({ word }) => WORDS[word].selfOnly);
}

export function ownPowerText({ name, pool, words }: OwnPower): string {
  return `${name}${pool ? ` ${poolText(pool)}` : ""} (${words.map(saidText).join(", ")})`;
}

/** How it was read, as a plain sentence. */
export function ownPowerSentence(power: OwnPower): string {
  const implied = power.pool && wordsFor(power, "reach").length === 0 ? [WORDS.close.says({})] : [];
  const says = (said: Said): string => WORDS[said.word].says(said);
  const [first, rest] = [
    ["reach", "resistance"] as const,
    ["effect", "aid", "travel", "area", "uses", "passive"] as const,
  ].map((parts) => parts.flatMap((part) => wordsFor(power, part).map(says)));
  const harm = wounds(power) && power.pool ? [`does ${poolText(power.pool)} damage`] : [];
  return `It ${listed([...implied, ...(first ?? []), ...harm, ...(rest ?? [])])}.`;
}

const PARTS_ALLOWED: Record<ReturnType<typeof purposeOf> | "self", readonly WordPart[]> = {
  attack: ["reach", "resistance", "effect", "area", "uses"],
  aid: ["reach", "aid", "uses"],
  self: ["aid", "uses"],
  travel: ["travel", "uses"],
  passive: ["passive"],
};

function requireSense(power: OwnPower): void {
  const { name, pool, words } = power;
  if (words.length > OWN_POWER_LIMITS.words) refuse(`A power has at most ${OWN_POWER_LIMITS.words} words.`);
  for (const [index, said] of words.entries()) {
    const { part } = WORDS[said.word];
    const rival = words
      .slice(0, index)
      .find(({ word }) => (part === "effect" ? word === said.word : WORDS[word].part === part));
    if (rival && part !== "passive") refuse(`It cannot have both ${saidText(rival)} and ${saidText(said)}.`);
  }
  const purpose = isSelfOnly(power) ? "self" : purposeOf(power);
  const unrolled = purpose === "self" || purpose === "travel" || wordsFor(power, "passive").length === words.length;
  if (unrolled && pool) refuse(`It rolls no dice, so leave ${poolText(pool)} out.`);
  if (!unrolled && !pool && wordsFor(power, "passive").length === 0) refuse(`It needs a pool, such as ${name} 5D.`);
  const stray = words.find(({ word }) => !PARTS_ALLOWED[purpose].includes(WORDS[word].part));
  if (stray)
    refuse(`${quoted(saidText(stray))} does not go with the rest. Leave it out, or make it a power of its own.`);
}

/** Reads all of a line such as `Fireball 6D (ranged, blast 2)`, or says why not. */
export function readOwnPower(line: string): OwnPower {
  const { head, phrases } = splitBracket(line) ?? refuse("Words in brackets would make it work: see /help powers.");
  const words = phrases.map(readSaid);
  const [, typed, dice, rerolls = 0] = HEAD.exec(head) ?? [];
  const name =
    typed?.trim() ??
    refuse(`Start with a name of up to ${OWN_POWER_LIMITS.name} letters and then its pool, such as Fireball 6D.`);
  if (
    traitSpelt(name) ||
    /^(?:(?:grab|escape|melee|fists)$|(?:no|without|remove|and|with|(?:other )?powers|stats|attributes)\b(?!['’]))/i.test(
      name,
    )
  )
    refuse(`${quoted(name)} means something else on a sheet, so give it a name of its own.`);
  const pool = dice
    ? (poolSchema.safeParse({ dice: Number(dice), rerolls: Number(rerolls) }).data ??
      refuse(`A pool holds from 1 to ${LIMITS.dice} dice.`))
    : null;
  const power = { name, pool, words };
  if (words.length === 0) refuse("Its brackets are empty.");
  requireSense(power);
  return power;
}

export function ownPowerIn(line: string): OwnPower | undefined {
  const power = attempt(() => readOwnPower(line));
  return power instanceof Refusal ? undefined : power;
}

/** Why a power that is kept as text does not work, if it looks as though it was meant to. */
export function whyText(line: string): string | undefined {
  if (!splitBracket(line)) return undefined;
  const power = attempt(() => readOwnPower(line));
  return power instanceof Refusal ? power.message : "It will work once this sheet is next edited.";
}
