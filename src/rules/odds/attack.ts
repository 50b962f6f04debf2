import type { Pool } from "../dice/goals.ts";
import { extraDamageDice, vitalityLost } from "../dice/goals.ts";
import { atLeast, type Distribution, mean, zeros } from "./distribution.ts";
import { goalOdds, goalOddsWithExtra, opposedOdds, winningMargins } from "./goals.ts";

/** The four pools of a SuperSystem attack, with the situation's modifiers already applied. */
export interface Attack {
  strike: Pool;
  dodge: Pool;
  damage: Pool;
  toughness: Pool;
  /** What the target has left. */
  vitality?: number | undefined;
}

export function attackOdds({ strike, dodge, damage, toughness, vitality }: Attack): HarmOdds {
  const margins = winningMargins(strike, dodge);
  const extra = zeros(extraDamageDice(margins.length - 1) + 1);
  margins.forEach((chance, netGoals) => {
    const dice = extraDamageDice(netGoals);
    extra[dice] = (extra[dice] ?? 0) + chance;
  });

  // Extra dice bring no re-rolls, so every hit meets Toughness on the same terms, and they can be summed first.
  const dealt = goalOddsWithExtra(damage, extra);
  const soaked = goalOdds(toughness);
  const winsTies = damage.rerolls > toughness.rerolls;
  const hit = atLeast(margins, 0);
  const losses = zeros(dealt.length).with(0, 1 - hit);
  dealt.forEach((chance, goals) => {
    for (let soak = 0; soak < soaked.length; soak++) {
      const lost = vitalityLost(goals, soak, winsTies);
      losses[lost] = (losses[lost] ?? 0) + chance * (soaked[soak] ?? 0);
    }
  });
  return harmOdds(hit, losses, vitality);
}

/** An attack such as a grab, whose hit adds no dice. Its `losses` are what the second contest is won by. */
export function harmlessOdds({ strike, dodge, damage, toughness }: Attack): HarmOdds {
  const hit = opposedOdds(strike, dodge);
  const [tied = 0, ...margins] = winningMargins(damage, toughness);
  const wins = margins.map((chance, index) => hit * (index === 0 ? chance + tied : chance));
  return harmOdds(hit, [1 - atLeast(wins, 0), ...wins]);
}

/** What an attack in either game may do to its target. Every figure counts the misses too. */
export interface HarmOdds {
  hit: number;
  /** The chance that the target loses any Vitality. */
  wounds: number;
  /** The chance that it loses all that it has: 0 when its Vitality is not given. */
  putOut: number;
  /** The mean loss of a target with Vitality to spare. */
  meanLoss: number;
  /** The mean loss of this target, which cannot lose more than it has. */
  meanLossCapped: number;
  /** The chance of losing exactly n Vitality, uncapped. */
  losses: number[];
}

export function harmOdds(hit: number, losses: Distribution, vitality = Number.POSITIVE_INFINITY): HarmOdds {
  return {
    hit,
    wounds: atLeast(losses, 1),
    putOut: atLeast(losses, vitality),
    meanLoss: mean(losses),
    meanLossCapped: mean(losses, vitality),
    losses,
  };
}
