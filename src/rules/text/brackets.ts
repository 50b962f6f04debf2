import { fold } from "./names.ts";
import { quoted, refuse } from "./refusal.ts";
import { slipFor } from "./stats-text.ts";
/** What a word of a closed vocabulary must say for itself to be read. */
export interface Spelt {
  /** Its proper spelling, then the other ways people write it. */
  spellings: readonly [string, ...string[]];
  /** The whole number that follows it, as in “blast 2”. */
  figure?: { least: number; most: number; usual: number };
}

/** `Fireball 6D (ranged, blast 2)`: what stands before the last bracket, and the phrases within it. */
export function splitBracket(line: string): { head: string; phrases: string[] } | undefined {
  const [, head, inside] = /^(.*?) ?[([]([^()[\]]*\p{L}[^()[\]]*)[)\]]\.?$/u.exec(line) ?? [];
  if (head === undefined || inside === undefined) return undefined;
  return {
    head,
    phrases: fold(inside)
      .split(/ ?[,;] ?(?:and )?| and /)
      .filter(Boolean),
  };
}

/** The word of a vocabulary that a phrase is. Anything else is refused, and a near miss is pointed out. */
export function readWord<Key extends string>(
  phrase: string,
  vocabulary: Readonly<Record<Key, Spelt>>,
): { word: Key; figure?: number } {
  const [, typed = "", digits] = /^(.*?)[ :=]*(?:(\d+) ?(?:["'″]+|in|inch|inches|cm)?)?$/s.exec(fold(phrase)) ?? [];
  const words = Object.keys(vocabulary) as Key[];
  const word = words.find((key) => vocabulary[key].spellings.includes(typed));
  if (!word) {
    const meant = slipFor(
      typed,
      words.flatMap((key) => vocabulary[key].spellings),
    );
    refuse(`${quoted(phrase)} is not a word that the bot knows.${meant ? ` Did you mean ${meant}?` : ""}`);
  }
  const {
    spellings: [name],
    figure,
  } = vocabulary[word];
  if (!figure) return digits === undefined ? { word } : refuse(`${quoted(name)} takes no number.`);
  const { least, most, usual } = figure;
  if (!(Number(digits) >= least && Number(digits) <= most))
    refuse(`${quoted(name)} takes a number from ${least} to ${most}, such as ${name} ${usual}.`);
  return { word, figure: Number(digits) };
}
