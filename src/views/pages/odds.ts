import type { PlannedPool } from "../../rules/dice/roll-plan.ts";
import type { RollOdds } from "../../rules/odds/roll.ts";
import { chart, percent, signed } from "../games/odds.ts";
import { pulpLines } from "../games/pulp/odds.ts";
import { workedPool } from "../games/supersystem/dice.ts";
import { plain } from "../message/markdown.ts";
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
    `${named(attack)} vs ${named(versus)}`,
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
