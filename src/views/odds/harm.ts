import { distanceText, type Scale } from "../../rules/battlefield/scale.ts";
import { atLeast } from "../../rules/odds/distribution.ts";
import type { HarmOdds } from "../../rules/odds/harm.ts";
import { chart, percent, signed } from "../games/odds.ts";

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
