import { fold } from "../../text/names.ts";
import type { PowerKey } from "../powers/standard.ts";
import { ATTRIBUTES, type Attribute, eachPower, POWERS } from "../powers/standard.ts";

export type Stat = Attribute | "ap" | "vitality" | "damage" | "close";
export type Trait = Stat | PowerKey;

/** Everything that a sheet knows: its proper name, then the other ways people write it. */
export const SPELLINGS: Record<Trait, readonly [string, ...string[]]> = {
  strike: ["Strike", "Stk"],
  strength: ["Strength", "Str"],
  dodge: ["Dodge", "Dge", "Dod", "Ddg"],
  toughness: ["Toughness", "Tou", "Tough", "Tgh"],
  mind: ["Mind", "Mnd"],
  resolve: ["Resolve", "Res"],
  sense: ["Sense", "Sen", "Senses"],
  ap: ["AP", "Action Points"],
  vitality: ["Vitality", "Vit", "HP", "Health"],
  damage: ["Damage", "Dmg", "Dam"],
  close: ["Close damage", "Close Dmg", "Close"],
  ...eachPower(
    (key) => POWERS[key].spellings,
    (key) => POWERS[key].spellings,
  ),
};

export const TRAITS = Object.keys(SPELLINGS) as Trait[];
export const ATTRIBUTE_KEYS: readonly Attribute[] = ATTRIBUTES.map(({ key }) => key);
export const REQUIRED: readonly Stat[] = [...ATTRIBUTE_KEYS, "ap", "vitality"];
export const STATS: readonly Stat[] = [...REQUIRED, "damage", "close"];

function bare(spelling: string): string {
  return fold(spelling).replace(/[-_ .]/g, "");
}

const BY_SPELLING = new Map(TRAITS.flatMap((trait) => SPELLINGS[trait].map((word) => [bare(word), trait] as const)));

export function traitSpelt(typed: string): Trait | undefined {
  return BY_SPELLING.get(bare(typed));
}

export function traitName(trait: Trait): string {
  return SPELLINGS[trait][0];
}

export function isAmong<T extends Trait>(traits: readonly T[], trait: Trait | undefined): trait is T {
  return traits.some((other) => other === trait);
}

/** A regular expression's group for any spelling of these traits, the longest first. */
export function anySpelling(traits: readonly Trait[]): string {
  const words = traits.flatMap((trait) => SPELLINGS[trait]).sort((a, b) => b.length - a.length);
  return `(${words.join("|").replaceAll(" ", "[- ]?")})(?!\\p{L})`;
}
