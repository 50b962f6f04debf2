import { distanceText } from "../../../rules/battlefield/distances.ts";
import { poolText } from "../../../rules/dice/goals.ts";
import type { BlowForecast, BlowOdds } from "../../../rules/supersystem/forecast.ts";
import { wounds } from "../../../rules/supersystem/powers/custom.ts";
import { attributeName, saidText } from "../../../rules/supersystem/powers/vocabulary.ts";
import { INCHES } from "../../../rules/supersystem/state.ts";
import { plain, subtext } from "../../message/markdown.ts";
import { nameList } from "../../message/telling.ts";
import { chances, lossLines, percent, rangeText } from "../odds.ts";
import { POOL_NAMES, workedPool } from "./dice.ts";

function caseLines(forecast: BlowForecast, { pools, odds, holds, effects }: BlowOdds): string[] {
  if (!pools) return ["**Out of range**: it would miss, and still cost the attack."];
  const { power } = forecast;
  const [strike, dodge, damage] = POOL_NAMES[forecast.with];
  const working = [
    `${strike} ${workedPool(pools.strike)} vs ${dodge} ${workedPool(pools.dodge)}`,
    `${power ? plain(power.name) : damage} ${poolText(pools.damage)} vs ${attributeName(pools.resistedBy)} ${workedPool(pools.toughness)}`,
  ];
  if (holds !== null) return [...working, `**Hits ${percent(odds.hit)} · holds ${percent(holds)}**`];
  const besides = effects.map(({ said, chance }) => `${saidText(said)} ${percent(chance)}`).join(" · ");
  if (power && !wounds(power)) return [...working, `**Hits ${percent(odds.hit)} · ${besides}**`];
  return [
    ...working,
    chances(odds),
    ...(besides ? [`**Also ${besides}**`] : []),
    ...lossLines(odds, forecast.vitality),
  ];
}

export function blowLines(forecast: BlowForecast): string[] {
  const { cases } = forecast;
  const [only, another] = cases;
  const besides = forecast.others.length > 0 ? ` (it also catches ${nameList(forecast.others)})` : "";
  const what = forecast.power
    ? plain(forecast.power.name) + besides
    : forecast.with === "grab"
      ? "A grab"
      : `A ${forecast.with} attack`;
  if (only && !another) return [`${what}, ${rangeText(INCHES, only.range)}`, ...caseLines(forecast, only)];
  return [
    `${what}, by range`,
    ...cases.flatMap((band) => [`__Up to ${distanceText(INCHES, band.range)}__`, ...caseLines(forecast, band)]),
    subtext("Any farther misses. No range has been measured: add range for the odds at your own guess."),
  ];
}
