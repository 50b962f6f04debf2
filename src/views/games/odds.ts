import { distanceText, type Scale } from "../../rules/battlefield/distances.ts";
import type { HarmOdds } from "../../rules/odds/attack.ts";
import { atLeast } from "../../rules/odds/distribution.ts";
import type { Spread } from "../../rules/odds/roll.ts";
import { codeBlock } from "../message/markdown.ts";

/** So that a row fits a phone's code block, which wraps at about 30 characters. */
const LONGEST_BAR = 10;
/** Up to a d20, each result has a row. Wider spreads are grouped into fewer. */
const ROWS = { neverTrimmed: 5, single: 20, grouped: 11 };
/** Results rarer than this at either end are counted into the row beside them. */
const TAIL = 0.005;

/** A long shot is not rounded to 0%, nor a near thing to 100%, until it is lost in the arithmetic. */
export function percent(chance: number): string {
  if (chance <= 0) return "0%";
  if (chance > 1 - 1e-12) return "100%";
  if (chance < 0.001) return "<0.1%";
  return chance > 0.999 ? ">99.9%" : `${(100 * chance).toFixed(1)}%`;
}

/** The same in whole numbers, for a button. */
export function roughPercent(chance: number): string {
  const whole = Math.round(100 * chance);
  if (whole === 0 && chance > 0) return "<1%";
  return whole === 100 && chance < 1 ? ">99%" : `${whole}%`;
}

export function signed(number: number, decimals = 0): string {
  return String(Number(number.toFixed(decimals))).replace("-", "−");
}

export function bars(rows: readonly { label: string; chance: number }[]): string {
  const tallest = Math.max(...rows.map(({ chance }) => chance));
  const width = Math.max(...rows.map(({ label }) => label.length));
  const lines = rows.map(({ label, chance }) => {
    const bar = "█".repeat(Math.round((LONGEST_BAR * chance) / tallest));
    return `${label.padStart(width)} ${percent(chance).padStart(6)} ${bar}`.trimEnd();
  });
  return codeBlock(lines.join("\n"));
}

/** How many results can be passed over before their chances add up to a tail. */
function tailOf(chances: readonly number[]): number {
  let sum = 0;
  return chances.findIndex((chance) => {
    sum += chance;
    return sum >= TAIL;
  });
}

/** A distribution in a few rows that add up to the whole. `names` replaces the labels of single results. */
export function chart({ least, chances }: Omit<Spread, "mean">, names: Readonly<Record<number, string>> = {}): string {
  const whole = chances.length <= ROWS.neverTrimmed;
  const first = whole ? 0 : tailOf(chances);
  const last = chances.length - 1 - (whole ? 0 : tailOf(chances.toReversed()));
  const width = last - first < ROWS.single ? 1 : Math.ceil((last - first + 1) / ROWS.grouped);
  const rows = [];
  for (let from = first; from <= last; from += width) {
    const [start, end] = [from === first ? 0 : from, from + width > last ? chances.length - 1 : from + width - 1];
    const [low, high] = [signed(least + from), signed(least + Math.min(end, from + width - 1))];
    let label = start === end ? (names[least + from] ?? low) : `${low}…${high}`;
    if (start < from) label = `≤${high}`;
    else if (end >= from + width) label = `${low}+`;
    rows.push({ label, chance: chances.slice(start, end + 1).reduce((sum, chance) => sum + chance, 0) });
  }
  return bars(rows);
}

export function rangeText(scale: Scale, range: number): string {
  return range === 0 ? "in contact" : `at ${distanceText(scale, range)}`;
}

export function chances({ hit, wounds, putOut }: HarmOdds): string {
  return `**Hits ${percent(hit)} · wounds ${percent(wounds)} · puts out ${percent(putOut)}**`;
}

export function lossLines({ losses, meanLoss, meanLossCapped }: HarmOdds, vitality: number): string[] {
  const capped = losses.length > vitality ? [...losses.slice(0, vitality), atLeast(losses, vitality)] : losses;
  const [lost, dealt] = [signed(meanLossCapped, 2), signed(meanLoss, 2)];
  return [
    `Vitality lost, ${lost} on average${dealt === lost ? "" : ` (${dealt} with overkill)`}:`,
    chart({ least: 0, chances: capped }, { [vitality]: "out" }),
  ];
}
