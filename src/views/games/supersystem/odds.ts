import { distanceText } from "../../../rules/battlefield/distances.ts";
import { poolText } from "../../../rules/dice/goals.ts";
import type { BlowForecast, BlowOdds } from "../../../rules/supersystem/forecast.ts";
import { INCHES } from "../../../rules/supersystem/state.ts";
import { subtext } from "../../message/markdown.ts";
import { chances, lossLines, percent, rangeText } from "../odds.ts";
import { POOL_NAMES, workedPool } from "./dice.ts";

function caseLines(forecast: BlowForecast, { pools, odds, holds }: BlowOdds): string[] {
  if (!pools) return ["**Out of range**: it would miss, and still cost the attack."];
  const [strike, dodge, damage, toughness] = POOL_NAMES[forecast.with];
  const working = [
    `${strike} ${workedPool(pools.strike)} vs ${dodge} ${workedPool(pools.dodge)}`,
    `${damage} ${poolText(pools.damage)} vs ${toughness} ${poolText(pools.toughness)}`,
  ];
  if (holds !== null) return [...working, `**Hits ${percent(odds.hit)} · holds ${percent(holds)}**`];
  return [...working, chances(odds), ...lossLines(odds, forecast.vitality)];
}

export function blowLines(forecast: BlowForecast): string[] {
  const { cases } = forecast;
  const [only, another] = cases;
  const what = forecast.with === "grab" ? "A grab" : `A ${forecast.with} attack`;
  if (only && !another) return [`${what}, ${rangeText(INCHES, only.range)}`, ...caseLines(forecast, only)];
  return [
    `${what}, by range`,
    ...cases.flatMap((band) => [`__Up to ${distanceText(INCHES, band.range)}__`, ...caseLines(forecast, band)]),
    subtext("Any farther misses. No range has been measured: add range for the odds at your own guess."),
  ];
}
