import { z } from "zod";

/** Checked before any work is done. Each refusal quotes its figure. */
export const LIMITS = {
  dice: 100,
  notation: 200,
  name: 40,
  models: 200,
  teams: 50,
  /** In one scene. */
  things: 25,
  goals: 6,
  /** In one user's collection, which holds as many models as a game does. */
  savedTeams: 25,
  /** Rolls and rulings that are open at once. */
  questions: 500,
  /** A label, a reason, or what a model is doing. */
  phrase: 200,
  /** What a ruling or a situation tells. */
  speech: 1500,
  /** In `/say`, whose form can hold no more. */
  say: 4000,
  stats: 2000,
  rosterBytes: 256 * 1024,
  gameBytes: 8 * 1024 * 1024,
} as const;

/** One of a server's own emoji, as Discord sends it. */
export const CUSTOM_EMOJI = /<a?:\w{2,32}:\d{17,20}>/g;

const CHARACTER = new Intl.Segmenter("en", { granularity: "grapheme" });

/** The most UTF-16 units that text within a limit may take: a single character can carry any number of accents. */
export function rawLimit(limit: number): number {
  return 2 * limit;
}

/** Counts characters as a reader does: 𝕮, é, a flag and a server's emoji are one each. */
export function fits(text: string, limit: number): boolean {
  if (text.length <= limit) return true;
  if (text.length > rawLimit(limit)) return false;
  const shown = text.replace(CUSTOM_EMOJI, "*");
  return [...shown].length <= limit || [...CHARACTER.segment(shown)].length <= limit;
}

/** The limit that `text` has passed, for a refusal: "at most 40 characters". */
export function atMost(text: string, limit: number): string {
  const heavy = text.length > rawLimit(limit) && /[^ -~\s]|<a?:/.test(text);
  return `at most ${limit} characters${heavy ? ", or fewer with many emoji or accents" : ""}`;
}

/** As much of the start as takes `units` of UTF-16, never ending inside a character or a server's emoji. */
export function startOf(text: string, units: number): string {
  if (text.length <= units) return text;
  const emoji = [...text.matchAll(CUSTOM_EMOJI)].find(({ 0: code, index }) => index + code.length > units);
  const character = CHARACTER.segment(text).containing(units);
  return text.slice(0, Math.min(character?.index ?? 0, emoji?.index ?? units));
}

/** As much of the start as is within a limit. */
export function cutToFit(text: string, limit: number): string {
  let cut = startOf(text, rawLimit(limit));
  while (!fits(cut, limit)) cut = startOf(cut, cut.length - 1);
  return cut.trim();
}

export function textSchema(limit: number): z.ZodString {
  return z.string().refine((text) => fits(text, limit), `Too long: expected at most ${limit} characters`);
}

export const nameSchema = textSchema(LIMITS.name).min(1);
