import { listed } from "../../rules/text/refusal.ts";
import { bold, clipped, OWN_MARK, plain } from "./markdown.ts";

/** One event in words: in full with its working, and in a line for a recap. */
export interface Telling {
  lines: string[];
  /** Null for what a recap can do without. */
  brief: string | null;
  tone?: "good" | "bad";
  /** It starts something new, and is set apart from what came before. */
  opens?: boolean;
}

export function oneLiner(line: string): Telling {
  return { lines: [line], brief: line };
}

export function nameList(names: readonly string[], most = 12): string {
  return listed(names.map(plain), "and", most);
}

/** "Indiana Jack: search the tomb", or the name alone. */
export function heading(icon: string, name: string | null, doing: string | null): string {
  return `${icon} ${[name && bold(name), doing && plain(doing)].filter(Boolean).join(": ")}`;
}

export function briefly(doing: string | null, otherwise: string): string {
  return plain(clipped(doing ?? otherwise, 60));
}

/** Something that a model tried with a skill, in either game. */
interface Attempt {
  name: string;
  doing: string | null;
  skill: string;
  target?: string | null;
  success: boolean;
  /** A word or two, such as "Not saved". */
  result: string;
  /** What follows the result, before the full stop. */
  aside: string;
  /** The lines of its dice. */
  working: string[];
}

export function tellAttempt(
  { name, doing, skill, target, success, result, aside, working }: Attempt,
  icon = "🎲",
): Telling {
  return {
    lines: [`${heading(icon, name, doing)}${target ? ` → ${bold(target)}` : ""}`, ...working, `**${result}**${aside}.`],
    brief: `🎲 ${bold(name)}, ${briefly(doing, skill)}: ${result.toLowerCase()}.`,
    tone: success ? "good" : "bad",
    opens: true,
  };
}

const BAR = 8;

export function vitalityBar(vitality: number, max: number): string {
  const length = Math.min(max, BAR);
  const full = Math.ceil((vitality / max) * length);
  return `${"▰".repeat(full)}${"▱".repeat(length - full)} ${vitality}/${max}`;
}

/** Past this many dice, like faces are counted together. */
const LONGEST_ROW = 30;

/** Each die is its digits, in bold if it hits, after `2→` if it was re-rolled. */
export function diceRow(dice: readonly string[], sides = 6): string {
  if (dice.length <= LONGEST_ROW) return sides === 6 ? OWN_MARK + dice.join(" ") + OWN_MARK : dice.join(" ");
  const counts = new Map<string, number>();
  const byFace = dice.toSorted((a, b) =>
    b.replaceAll("*", "").localeCompare(a.replaceAll("*", ""), "en", { numeric: true }),
  );
  for (const die of byFace) counts.set(die, (counts.get(die) ?? 0) + 1);
  return [...counts].map(([die, count]) => `${die}×${count}`).join(" ");
}
