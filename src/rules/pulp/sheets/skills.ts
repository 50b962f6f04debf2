import { checkNameLength, fold, loosely, named, namesOf, oneLine } from "../../text/names.ts";
import { listed, quoted, refuse } from "../../text/refusal.ts";
import { slipFor } from "../../text/stats-text.ts";
import { BASIC_SKILLS, type PulpSheet } from "./sheet.ts";

export type BasicSkill = (typeof BASIC_SKILLS)[number];

const ALIASES: Record<BasicSkill, readonly string[]> = {
  Strength: [],
  Agility: ["agl"],
  Intuition: ["intuition and observation", "observation", "obs"],
  Persuasion: ["persuasion seduction and trickery", "persuasion seduction trickery", "seduction", "trickery"],
  Weapons: ["weapons skills", "weapons skill", "weapon skills", "weapon skill", "wpns", "wpn", "wep"],
  Luck: ["lck"],
};

function bare(typed: string): string {
  return fold(typed.replaceAll("&", " and ").replace(/[,.]/g, " "));
}

export function isBasic(name: string): boolean {
  return BASIC_SKILLS.some((skill) => skill === name);
}

/** The basic skill that this names: in full, by one of the book's other words, or by three letters or more. */
export function basicSkill(typed: string): BasicSkill | undefined {
  const wanted = bare(typed);
  return BASIC_SKILLS.find(
    (skill) => ALIASES[skill].includes(wanted) || (wanted.length >= 3 && skill.toLowerCase().startsWith(wanted)),
  );
}

/** The name of an invented skill, tidied. */
export function tidyName(typed: string): string {
  const name = oneLine(typed.replace(/["“”„]/g, "")).normalize("NFC");
  if (fold(name) === "") refuse("A skill needs a name. Type one, such as Agility.");
  checkNameLength(name, "A skill's name");
  return name;
}

/** The proper name of a typed skill. One that the sheet does not know is a newly invented skill. */
export function skillNamed(sheet: PulpSheet, typed: string): string {
  const name = tidyName(typed);
  const exact = named(sheet.skills, name)?.name ?? basicSkill(name);
  if (exact) return exact;
  const begins = (word: string): boolean => loosely(word).startsWith(loosely(name));
  const basic = BASIC_SKILLS.filter((skill) => [skill, ...ALIASES[skill]].some(begins));
  const matches: string[] = basic.length > 0 ? basic : namesOf(sheet.skills).filter(begins);
  if (matches.length > 1) refuse(`${quoted(name)} could be ${listed(matches, "or")}. Type more of the name.`);
  const meant = matches.length === 0 && !/^\s*["“]/.test(typed) ? likelyMeant(sheet, name) : undefined;
  if (meant) refuse(`There is no skill ${quoted(name)}. Did you mean ${meant}? If it is a new one, put it in quotes.`);
  return matches[0] ?? name;
}

/** An unknown skill is rolled untrained, which is too dear a price for a slip, or for “drive” in place of Driving. */
function likelyMeant(sheet: PulpSheet, name: string): string | undefined {
  const known = [...BASIC_SKILLS, ...namesOf(sheet.skills)];
  const stem = (word: string): string => fold(word).replace(/(?:ing|ers?|e|s)$/, "");
  return slipFor(name, known) ?? known.find((skill) => stem(skill) === stem(name));
}
