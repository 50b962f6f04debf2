import anyAscii from "any-ascii";
import { atMost, cutToFit, fits, LIMITS } from "./limits.ts";
import { listed, quoted, refuse } from "./refusal.ts";

export interface Named {
  readonly name: string;
}

/**
 * Names are the same whatever the case, accents, spacing, or kind of apostrophe, quote or dash.
 * Stored names differ by this measure, so it must never grow wider: `loosely` is the one to widen.
 */
export function fold(name: string): string {
  if (/^[!-_a-~]+(?: [!-_a-~]+)*$/.test(name)) return name.toLowerCase();
  return name
    .replace(/[‘’‛ʼ`´′]/g, "'")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|\ufe0f|\p{Cf}/gu, "")
    .replace(/[“”„]/g, '"')
    .replace(/[‐-―−]/g, "-")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

/** A name's words as a plain keyboard types them: Søren is soren, and Mo "Fists" Kane is mo, fists and kane. */
function plainWords(name: string): string[] {
  const latin = fold(name).replace(/(?![a-z])\p{Script=Latin}/gu, (letter) => anyAscii(letter).toLowerCase());
  // What stands between two numbers stays, so that “Thug 1-3” is not Thug 13.
  return latin.match(/\d+(?:[^\p{L}\d]+\d+)*|[\p{L}\p{M}]+/gu) ?? [];
}

/** For finding a name, where `fold` finds none: no spaces, punctuation or emoji, and ø, ß and ł as o, ss and l. */
export function loosely(name: string): string {
  return plainWords(name).join("") || fold(name);
}

/** One line of a user's text, without control characters or marks that reverse what follows. */
export function oneLine(text: string): string {
  return text
    .replace(/[\u202a-\u202e\u2066-\u2069]/g, "")
    .replace(/[\p{Cc}\s]+/gu, " ")
    .trim();
}

export function checkNameLength(name: string, what = "A name"): void {
  if (!fits(name, LIMITS.name)) refuse(`${what} holds ${atMost(name, LIMITS.name)}. Shorten ${quoted(name)}.`);
}

export function readName(typed: string): string {
  const name = oneLine(typed).normalize("NFC");
  if (fold(name) === "") refuse("A name cannot be empty. Type one, such as Doc Shock.");
  checkNameLength(name);
  if (name.includes(","))
    refuse(`A name cannot hold a comma, as commas separate names. Take it out of ${quoted(name)}.`);
  if (fold(name) === "all") refuse("“all” means everyone, so it cannot be a name. Choose another.");
  return name;
}

export function named<T extends Named>(things: readonly T[], name: string): T | undefined {
  const wanted = fold(name);
  return things.find((thing) => fold(thing.name) === wanted);
}

/** A whole name wins; otherwise, everything that begins so or has a word that does. The closer spelling wins too. */
export function candidates<T extends Named>(things: readonly T[], typed: string): T[] {
  const exact = named(things, typed);
  if (exact) return [exact];
  const [wanted, loose] = [fold(typed), loosely(typed)];
  if (wanted === "") return [];
  const ways = [
    (name: string) => loosely(name) === loose,
    (name: string) => ` ${fold(name)}`.includes(` ${wanted}`),
    (name: string) => plainWords(name).some((_, at, words) => words.slice(at).join("").startsWith(loose)),
  ];
  for (const matches of ways) {
    const found = things.filter(({ name }) => matches(name));
    if (found.length > 0) return found;
  }
  return [];
}

/** The one thing that `typed` names, or a refusal that lists what it could have meant. */
export function pick<T extends Named>(things: readonly T[], typed: string, kind: string): T {
  const [first, ...others] = candidates(things, typed);
  if (first && others.length === 0) return first;
  if (first) refuse(`${quoted(typed)} could be ${listed(namesOf([first, ...others]), "or")}. Type more of the name.`);
  const known = things.length > 0 ? ` Choose from ${listed(namesOf(things), "or")}.` : "";
  return refuse(`There is no ${kind} called ${quoted(typed)}.${known}`);
}

export function namesOf(things: readonly Named[]): string[] {
  return things.map((thing) => thing.name);
}

/** Every name, twenty to a list. An import shows them all, so that a file read in the wrong encoding is noticed. */
export function rollCall(things: readonly Named[]): string[] {
  const names = namesOf(things);
  const lists: string[] = [];
  while (names.length > 0) lists.push(listed(names.splice(0, 20), "and", 20));
  return lists;
}

/** `wanted`, or if that is among the folded names that are `taken`, the same with the first free number after it. */
export function unusedName(taken: ReadonlySet<string>, wanted: string): string {
  let name = cutToFit(wanted, LIMITS.name);
  const stem = cutToFit(wanted, LIMITS.name - 4);
  for (let copy = 2; taken.has(fold(name)); copy++) name = `${stem} ${copy}`;
  return name;
}

export function foldedNames(things: readonly Named[]): Set<string> {
  return new Set(namesOf(things).map(fold));
}
