import { exitOf, sidesAfter } from "../play/goals/goals.ts";
import { endScene } from "../play/scene/scenes.ts";
import { isEnding } from "../play/waiting.ts";
import type { Team } from "../state/game.ts";
import { findModel, idsOf, teamOf } from "../state/lookup.ts";
import { inPlay, pieceOf, sceneOf, sideOf } from "../state/pieces.ts";
import type { QuestionOf } from "../state/questions.ts";
import { ask, dropQuestions, note } from "../state/step.ts";
import type { SceneGoal } from "../state/things.ts";
import type { PulpGame, PulpStep } from "./state.ts";
import { HEROES } from "./state.ts";

/** Unless a team names a side, the players are together, and so is everyone whom the GM sets against them. */
export function usualSide(game: PulpGame, team: Team): string {
  if (typeof team.owner === "number") return HEROES;
  const cast = game.models.filter((model) => {
    const { owner, side } = teamOf(game, model);
    return typeof owner === "string" && side === null;
  });
  const present = cast.find((model) => pieceOf(game, model));
  const newest = cast.findLast((model) => model.vitality > 0);
  return (present && game.scene?.sides[sideOf(game, present)]) ?? (newest ? teamOf(game, newest) : team).name;
}

/** When a fight has one side left, the GM is asked, once, whether the scene is over. Meanwhile it may be played.
 * A side that has yet to carry something off, or to get away, plays on unasked. */
export function askIfOver(game: PulpGame, lastSide: number | null): void {
  const { turn, goals } = sceneOf(game);
  const standing = inPlay(game);
  const [survivor] = standing;
  const errand = (goal: SceneGoal): boolean => exitOf(goal) !== null && sidesAfter(game, goal).includes(lastSide ?? -1);
  const over = survivor && lastSide !== null && !goals.some(errand);
  turn.playsOn &&= Boolean(over);
  dropQuestions(game, ({ kind, model }) => kind === "end" && !(over && idsOf(standing).includes(model)));
  if (over && !turn.playsOn && !isEnding(game)) ask(game, { kind: "end", model: survivor.id, holdsTurn: false });
}

export function answerEnd(step: PulpStep, { model }: QuestionOf<"end">, choice: string): void {
  const { game } = step;
  const scene = sceneOf(game);
  if (choice === "end") endScene(step, scene.sides[sideOf(game, findModel(game, model))] ?? null, "standing");
  else {
    scene.turn.playsOn = true;
    note(step, "gm", "The scene goes on.");
  }
}
