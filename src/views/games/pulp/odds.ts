import { canBeTried } from "../../../rules/dice/action-roll.ts";
import type { RollOdds } from "../../../rules/odds/roll.ts";
import type { ShotForecast } from "../../../rules/pulp/forecast.ts";
import { CENTIMETRES } from "../../../rules/pulp/state.ts";
import { bold, counted, plain } from "../../message/markdown.ts";
import { chances, chart, lossLines, percent, rangeText } from "../odds.ts";
import { diceNeeded, workedAction } from "./dice.ts";

function luckRisk(success: number): string {
  return `The risk: ${percent(1 - success)} to fail and lose 1 Luck.`;
}

/** So many of those whom a blast catches have a line each. */
const CAUGHT_SHOWN = 8;

function caughtLines(others: ShotForecast["others"]): string[] {
  const lines = others
    .slice(0, CAUGHT_SHOWN)
    .map(
      ({ name, odds }) =>
        `🧨 Also catches ${bold(name)}${odds ? `: wounds ${percent(odds.wounds)} · puts out ${percent(odds.putOut)}` : ""}`,
    );
  return others.length > CAUGHT_SHOWN ? [...lines, `And ${others.length - CAUGHT_SHOWN} more.`] : lines;
}

export function shotLines({ shot, save, odds, luck, vitality, others }: ShotForecast): string[] {
  const { weapon, pool, range, cover } = shot;
  const where = [plain(weapon.name), range !== null && rangeText(CENTIMETRES, range), cover && "into cover"];
  const aim = where.filter(Boolean).join(", ");
  if (!pool) return [aim, "**Out of range**: it would miss, and still cost a point."];
  if (!canBeTried(pool)) return [aim, workedAction(weapon.skill, pool), "**Cannot be tried**"];
  const saves = `${save.skill} ${save.level}${save.luck > 0 ? ` + Luck ${save.luck}` : ""}`;
  const lucky = luck && [
    `🍀 With Luck ${luck.pool.luck}, ${counted(luck.pool.dice, "die", "dice")}:`,
    chances(luck.odds),
    luckRisk(luck.odds.hit),
  ];
  return [
    aim,
    `${workedAction(weapon.skill, pool)}: ${diceNeeded(pool)}`,
    `Saving throw, ${saves}: ${counted(save.dice, "die", "dice")}, or lose ${weapon.damage}`,
    chances(odds),
    ...lossLines(odds, vitality),
    ...(lucky ?? []),
    ...caughtLines(others),
  ];
}

export function pulpLines({
  plan: { skill, pool, graded, against },
  success,
  spread,
  luck,
}: Extract<RollOdds, { kind: "pulp" }>): string[] {
  const worked = workedAction(skill, pool, graded);
  if (pool.dice === 0) return [worked, canBeTried(pool) ? "**Succeeds without a roll**" : "**Cannot be tried**"];
  const opposed = against ? [`Against ${workedAction(against.skill, against.pool)}`, diceNeeded(against.pool)] : [];
  const lines = [worked, diceNeeded(pool), ...opposed, `**Succeeds ${percent(success)}**`];
  if (pool.luck > 0) lines.push(`🍀 ${luckRisk(success)}`);
  if (luck) {
    const gain = `${counted(luck.pool.dice, "die", "dice")}, succeeding **${percent(luck.success)}**`;
    lines.push(`🍀 With Luck ${luck.pool.luck}: ${gain}. ${luckRisk(luck.success)}`);
  }
  return [...lines, `Dice that succeed (${against ? "it takes more than theirs" : "one is enough"}):`, chart(spread)];
}
