import type { PlannedPool } from "../../rules/dice/roll-plan.ts";
import { wilsonInterval } from "../../rules/odds/distribution.ts";
import type { RollOdds } from "../../rules/odds/roll.ts";
import type { MatchUp, Trial } from "../../rules/simulation/battles.ts";
import { BATTLES } from "../../rules/simulation/battles.ts";
import type { AttackForecast } from "../../rules/simulation/forecast.ts";
import { LONGEST_BATTLE } from "../../rules/supersystem/bot/bot.ts";
import { bars, chart, percent, signed } from "../games/odds.ts";
import { pulpLines, shotLines } from "../games/pulp/odds.ts";
import { workedPool } from "../games/supersystem/dice.ts";
import { blowLines } from "../games/supersystem/odds.ts";
import { bold, plain, subtext } from "../message/markdown.ts";
import type { Reply } from "../message/reply.ts";
import { heading } from "../message/telling.ts";

type OddsOf<Kind> = Extract<RollOdds, { kind: Kind }>;

function named(pool: PlannedPool): string {
  return `${pool.skill ? `${plain(pool.skill)} ` : ""}${workedPool(pool)}`;
}

function againstTn(read: string, tn: number | null, success: number | null): string[] {
  return success === null ? [read] : [`${read} against TN ${tn}`, `**Succeeds ${percent(success)}**`];
}

function goalsLines({ plan: { attack, versus, tn }, success, spread }: OddsOf<"goals">): string[] {
  const mean = signed(spread.mean, 2);
  if (!versus) return [...againstTn(named(attack), tn, success), `Goals, ${mean} on average:`, chart(spread)];
  const ties = attack.pool.rerolls > versus.pool.rerolls ? "the attacker, on Super" : "the defender";
  return [
    `${named(attack)} vs ${versus.whose ? `${plain(versus.whose)}'s ` : ""}${named(versus)}`,
    `**The attacker wins ${percent(success ?? 0)}**. Ties go to ${ties}.`,
    `Net goals, ${mean} on average:`,
    chart(spread),
  ];
}

function plainLines({ plan: { groups, bonus, tn }, success, spread }: OddsOf<"plain">): string[] {
  const terms = groups.map(({ count, sides, sign }) => `${sign < 0 ? "−" : "+"} ${count}d${sides}`);
  if (bonus !== 0) terms.push(`${bonus < 0 ? "−" : "+"} ${Math.abs(bonus)}`);
  const read = terms.join(" ").replace(/^\+ /, "");
  return [...againstTn(read, tn, success), `Total, ${signed(spread.mean, 2)} on average:`, chart(spread)];
}

export function rollOddsReply(odds: RollOdds): Reply {
  const { name, label } = odds.plan;
  const [read = "", ...rest] =
    odds.kind === "goals" ? goalsLines(odds) : odds.kind === "plain" ? plainLines(odds) : pulpLines(odds);
  const opening = name || label ? [heading("📊", name, label), read] : [`📊 ${read}`];
  return { panels: [{ lines: [...opening, ...rest] }] };
}

export function attackOddsReply(forecast: AttackForecast): Reply {
  const { attacker, target, vitality, hidden } = forecast;
  const lines = [
    `📊 ${bold(attacker)} against ${bold(target)} (♥ ${vitality})`,
    ...(forecast.kind === "blow" ? blowLines(forecast) : shotLines(forecast)),
    ...(hidden ? [subtext("A wall is in the way for now. These are the odds with a clear line.")] : []),
  ];
  return { panels: [{ lines }] };
}

/** A sample proves nothing certain, so unlike exact odds these are shown as they fell. */
function share(rate: number): string {
  return `${(100 * rate).toFixed(1)}%`;
}

export function battleOddsReply({ teams, field }: MatchUp, { battles, won, lost, rounds }: Trial): Reply {
  const record = (name: string, wins: number): string => {
    const { low, high } = wilsonInterval(wins, battles);
    return `${bold(name)} wins **${share(wins / battles)}** (95% interval ${share(low)} to ${share(high)})`;
  };
  const undecided = battles - won - lost;
  const results = [
    { label: "won", chance: won / battles },
    { label: "lost", chance: lost / battles },
    ...(undecided > 0 ? [{ label: "undecided", chance: undecided / battles }] : []),
  ];
  const fought = battles < BATTLES ? `There was time for only ${battles} of ${BATTLES}` : String(battles);
  const lines = [
    `📊 ${bold(teams[0].name)} against ${bold(teams[1].name)}`,
    record(teams[0].name, won),
    record(teams[1].name, lost),
    bars(results),
    `${fought} simulated battles on ${plain(field.name)}, lasting ${signed(rounds / battles, 1)} rounds on average.`,
    subtext(
      `The bot played both teams, rested, from each edge in turn, and ignored powers that are only text. A battle is undecided after ${LONGEST_BATTLE} rounds.`,
    ),
  ];
  return { panels: [{ lines }] };
}
