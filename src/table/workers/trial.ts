import { seededDice } from "../../rules/dice/dice.ts";
import { type MatchUp, type Trial, tryBattles } from "../../rules/simulation/battles.ts";

export interface TrialRequest {
  matchUp: MatchUp;
  seed: number;
  battles: number;
  milliseconds: number;
}

/** Runs on a worker thread. */
export default function runTrial({ matchUp, seed, battles, milliseconds }: TrialRequest): Trial {
  const end = performance.now() + milliseconds;
  return tryBattles(matchUp, seededDice(seed), (fought) => fought < battles && performance.now() < end);
}
