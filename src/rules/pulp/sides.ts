import { exitOf, sidesAfter } from "../play/goals/goals.ts";
import { stopFight } from "../play/scene/free-play.ts";
import { endScene } from "../play/scene/scenes.ts";
import { isEnding } from "../play/waiting.ts";
import type { Team } from "../state/game.ts";
import { findModel, idsOf, teamOf } from "../state/lookup.ts";
import { fighters, pieceOf, sceneOf, sideOf } from "../state/pieces.ts";
import type { QuestionOf } from "../state/questions.ts";
import { ask, dropQuestions, note } from "../state/step.ts";
import type { SceneGoal } from "../state/things.ts";
import type { PulpGame, PulpStep } from "./state.ts";
import { HEROES, type PulpModel } from "./state.ts";

/** Unless a team names a side, the players are together, and so is everyone whom the GM sets against them. */
export function usualSide(game: PulpGame, team: Team): string {
  const cast = game.models.filter((model) => {
    const { owner, side } = teamOf(game, model);
    return typeof owner === "string" && side === null && !model.side;
  });
  // People who meet at a real table with no cast have come to fight each other.
  if (typeof team.owner === "number") return game.tabletop && cast.length === 0 ? team.name : HEROES;
  const present = cast.find((model) => pieceOf(game, model));
  const newest = cast.findLast((model) => model.vitality > 0);
  return (present && game.scene?.sides[sideOf(game, present)]) ?? (newest ? teamOf(game, newest) : team).name;
}

/** When a fight has one side left, the GM is asked, once, whether the scene is over. Meanwhile it may be played.
 * A side that has yet to carry something off, or to get away, plays on unasked. */
export function askIfOver(game: PulpGame, lastSide: number | null): void {
  const { turn, goals } = sceneOf(game);
  const standing = fighters(game);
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
  else if (choice === "free") stopFight(step);
  else {
    scene.turn.playsOn = true;
    note(step, "gm", "The scene goes on.");
  }
}

/** It leaves its squad and its batch with the points that it has, and whatever it and its old foes were about to do to each other is off. */
export function changedSide(game: PulpGame, model: PulpModel): void {
  const { turn } = sceneOf(game);
  const { id } = model;
  if (turn.units.some((unit) => unit.includes(id) && unit.length > 1))
    turn.units = [...turn.units.map((unit) => unit.filter((other) => other !== id)), [id]];
  turn.up = turn.up.filter((other) => other !== id);
  const isOver = (one: number, others: readonly (number | null)[]): boolean =>
    one === id || (others.length > 0 && others.every((other) => other === id));
  turn.agenda = turn.agenda.filter((task) =>
    task.kind === "offer" ? !isOver(task.model, task.to) : !isOver(task.action.model, [task.action.target]),
  );
  dropQuestions(game, (question) => question.kind === "react" && isOver(question.model, question.to));
}
