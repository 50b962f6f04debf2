import { type ActionPool, type ActionRoll, actionPool, DIFFICULTIES, type Difficulty } from "../dice/action-roll.ts";
import { ordersOf } from "../state/lookup.ts";
import type { Hardness } from "../state/questions.ts";
import { fold, pick } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";
import { levelOf } from "./sheets/sheet.ts";
import { difficultyTable, type PulpGame, type PulpModel, type PulpStep } from "./state.ts";

export function readDifficulty(typed: string): Difficulty {
  if (/^(tn ?=? ?)?\d+$/.test(fold(typed)))
    refuse("Pulp Action has no target numbers. Name a difficulty, such as normal or difficult.");
  return pick(
    DIFFICULTIES.map((name) => ({ name })),
    typed,
    "difficulty",
  ).name;
}

export function asDifficulty(hardness: Hardness): Difficulty {
  return readDifficulty(String(hardness));
}

/** Luck is rolled at what is left of it. */
export function currentLevel(model: PulpModel, skill: string): number {
  return skill === "Luck" ? model.luck : levelOf(model.sheet, skill);
}

export function poolFor(
  game: PulpGame,
  model: PulpModel,
  skill: string,
  difficulty: Difficulty,
  withLuck: boolean,
): ActionPool {
  // Luck cannot be added to itself.
  const luck = withLuck && skill !== "Luck" ? model.luck : 0;
  return actionPool(
    { rank: model.sheet.rank, level: currentLevel(model, skill), luck, difficulty },
    difficultyTable(game),
  );
}

/** What the player said, or else what their orders say. */
export function offersLuck(game: PulpGame, model: PulpModel, said: boolean | null | undefined): boolean {
  return said ?? ordersOf(game, model).luck === "always";
}

export function loseLuck(step: PulpStep, model: PulpModel): void {
  model.luck--;
  step.events.push({ kind: "luck-lost", name: model.name, luck: model.luck, max: model.maxLuck });
}

/** After any roll of a skill: Luck that was added to a failure drops by 1. */
export function settleLuck(step: PulpStep, model: PulpModel, roll: ActionRoll): void {
  model.played = true;
  if (!roll.success && roll.luck > 0) loseLuck(step, model);
}
