import type { AttackForecast } from "../../rules/play/attack-query.ts";
import { shotLines } from "../games/pulp/odds.ts";
import { blowLines } from "../games/supersystem/odds.ts";
import { bold, subtext } from "../message/markdown.ts";
import type { Reply } from "../message/reply.ts";

export function attackOddsReply(forecast: AttackForecast): Reply {
  const { attacker, target, vitality, hidden } = forecast;
  const lines = [
    `📊 ${bold(attacker)} against ${bold(target)} (♥ ${vitality})`,
    ...(forecast.kind === "blow" ? blowLines(forecast) : shotLines(forecast)),
    ...(hidden ? [subtext("A wall is in the way for now. These are the odds with a clear line.")] : []),
  ];
  return { panels: [{ lines }] };
}
