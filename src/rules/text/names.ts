import { LIMITS } from "./limits.ts";
import { listed, quoted, refuse } from "./refusal.ts";

export interface Named {
  readonly name: string;
}

/** Names match whatever the case, accents, spacing, or kind of apostrophe, quote or dash. */
export function fold(name: string): string {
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

/** One line of a user's text, without control characters or marks that reverse what follows. */
export function oneLine(text: string): string {
  return text
    .replace(/[\u202a-\u202e\u2066-\u2069]/g, "")
    .replace(/[\p{Cc}\s]+/gu, " ")
    .trim();
}

export function readName(typed: string): string {
  const name = oneLine(typed).normalize("NFC");
  if (fold(name) === "") refuse("A name cannot be empty. Type one, such as Doc Shock.");
  if (name.length > LIMITS.name) refuse(`A name holds at most ${LIMITS.name} characters. Shorten ${quoted(name)}.`);
  if (name.includes(","))
    refuse(`A name cannot hold a comma, as commas separate names. Take it out of ${quoted(name)}.`);
  if (fold(name) === "all") refuse("“all” means everyone, so it cannot be a name. Choose another.");
  return name;
}

export function named<T extends Named>(things: readonly T[], name: string): T | undefined {
  const wanted = fold(name);
  return things.find((thing) => fold(thing.name) === wanted);
}

/** An exact name wins; otherwise, everything that begins so or has a word that does. */
export function candidates<T extends Named>(things: readonly T[], typed: string): T[] {
  const exact = named(things, typed);
  if (exact) return [exact];
  const wanted = fold(typed);
  return wanted === "" ? [] : things.filter((thing) => ` ${fold(thing.name)}`.includes(` ${wanted}`));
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
