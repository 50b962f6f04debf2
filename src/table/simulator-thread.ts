import { seededDice } from "../rules/dice/dice.ts";
import { type MatchUp, type Trial, tryBattles } from "../rules/referee/simulation.ts";
import { attempt, Refusal } from "../rules/text/refusal.ts";

export interface TrialRequest {
  matchUp: MatchUp;
  seed: number;
  battles: number;
  milliseconds: number;
}

/** An error loses its class between threads, so a refusal returns as its message. */
export default function runTrial({ matchUp, seed, battles, milliseconds }: TrialRequest): Trial | string {
  const end = performance.now() + milliseconds;
  const trial = attempt(() =>
    tryBattles(matchUp, seededDice(seed), (fought) => fought < battles && performance.now() < end),
  );
  return trial instanceof Refusal ? trial.message : trial;
}
