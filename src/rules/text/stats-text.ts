import { atMost, fits, LIMITS } from "./limits.ts";
import { refuse } from "./refusal.ts";

/** Typed or pasted stats with one kind of quote, space and line break, and nothing invisible. */
export function tidyStats(text: string): string {
  if (!fits(text, LIMITS.stats)) refuse(`Stats hold ${atMost(text, LIMITS.stats)}. Shorten them.`);
  return narrowed(text)
    .replace(/\r\n?|[\u0085\u2028\u2029]/g, "\n")
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g, "")

    .replace(/[“”„]/g, '"')
    .replace(/(?:(?!\n)[\p{Cc}\s])+/gu, " ")
    .normalize("NFC")
    .trim();
}

/** Full-width letters, digits and marks, as East Asian keyboards type them, in their usual form. */
export function narrowed(text: string): string {
  return text.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
}

/** The word that `typed` is probably a slip for: the same first letter, and one edit away, or two if it is long. */
export function slipFor(typed: string, words: readonly string[]): string | undefined {
  const slip = typed.toLowerCase();
  return words.find((word) => {
    const meant = word.toLowerCase();
    return slip[0] === meant[0] && withinEdits(slip, meant, meant.length >= 7 ? 2 : 1);
  });
}

/** An edit adds, drops or changes a letter, or swaps two neighbours. */
function withinEdits(a: string, b: string, edits: number): boolean {
  if (a === "" || b === "") return a.length + b.length <= edits;
  if (a[0] === b[0]) return withinEdits(a.slice(1), b.slice(1), edits);
  if (edits === 0) return false;
  return (
    withinEdits(a.slice(1), b, edits - 1) ||
    withinEdits(a, b.slice(1), edits - 1) ||
    withinEdits(a.slice(1), b.slice(1), edits - 1) ||
    (a[0] === b[1] && a[1] === b[0] && withinEdits(a.slice(2), b.slice(2), edits - 1))
  );
}
