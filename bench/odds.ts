import type { Pool } from "../src/rules/dice/goals.ts";
import { extraDamageDice, vitalityLost } from "../src/rules/dice/goals.ts";
import { type Attack, attackOdds } from "../src/rules/odds/attack.ts";
import { goalOdds } from "../src/rules/odds/goals.ts";
import { interleaved, millisecondsOf, type Row } from "./measure.ts";

/** The straightforward way: for each margin of the strike, roll its own damage pool against Toughness. */
function meanLossByCases({ strike, dodge, damage, toughness }: Attack): number {
  const [dodged, soaked] = [goalOdds(dodge), goalOdds(toughness)];
  const margins = new Map<number, number>();
  for (const [goals, chance] of goalOdds(strike).entries()) {
    for (const [against, other] of dodged.entries()) {
      const net = goals - against;
      if (net > 0 || (net === 0 && strike.rerolls > dodge.rerolls))
        margins.set(net, (margins.get(net) ?? 0) + chance * other);
    }
  }
  let mean = 0;
  for (const [net, hit] of margins) {
    goalOdds({ ...damage, dice: damage.dice + extraDamageDice(net) }).forEach((chance, goals) => {
      soaked.forEach((other, soak) => {
        mean += hit * chance * other * vitalityLost(goals, soak, damage.rerolls > toughness.rerolls);
      });
    });
  }
  return mean;
}

/** Medians of interleaved rounds. Nothing is kept from one call to the next. */
async function compare(work: string, attacker: Pool, defender: Pool, rounds: number, targetMs: number): Promise<Row> {
  const attack = { strike: attacker, dodge: defender, damage: attacker, toughness: defender };
  if (Math.abs(attackOdds(attack).meanLoss - meanLossByCases(attack)) > 1e-9)
    throw new Error(`${work}: the two ways disagree`);
  const { ours, byCases } = await interleaved(
    { warmUp: 0, rounds },
    {
      ours: () => millisecondsOf(() => attackOdds(attack)),
      byCases: () => millisecondsOf(() => meanLossByCases(attack)),
    },
  );
  return {
    work,
    measured: `${ours.toFixed(2)} ms`,
    baseline: `${byCases.toFixed(2)} ms margin by margin (${(byCases / ours).toFixed(0)} times as long)`,
    target: `under ${targetMs} ms`,
    met: ours < targetMs,
  };
}

export async function benchOdds(): Promise<Row[]> {
  return [
    await compare(
      "Exact odds of an attack, 30D[5] against 25D[4]",
      { dice: 30, rerolls: 5 },
      { dice: 25, rerolls: 4 },
      51,
      3,
    ),
    await compare(
      "Exact odds of the largest attack, 103D[100] all round",
      { dice: 103, rerolls: 100 },
      { dice: 103, rerolls: 100 },
      5,
      50,
    ),
  ];
}
