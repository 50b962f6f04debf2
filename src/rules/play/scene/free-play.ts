import type { Model } from "../../state/game.ts";
import type { IntentOf } from "../../state/intents.ts";
import { findModel, idsOf, ownerOf } from "../../state/lookup.ts";
import { foesOf, inPlay, sceneOf } from "../../state/pieces.ts";
import { isAt } from "../../state/places.ts";
import type { Step } from "../../state/rule-set.ts";
import { refuse } from "../../text/refusal.ts";
import { endTolls, settleConditions } from "../conditions.ts";
import { dueEvent } from "../events/triggers.ts";
import { followCarried } from "../moving/boarding.ts";
import { dropVoidQuestions, holdingTurn, requireTurnFree, withdrawAction } from "../waiting.ts";
import { conclude, takeStock } from "./endings.ts";
import { dropTurn } from "./scenes.ts";

/* A scene goes from free play into turns and back, with everyone and everything where it is. */

/** Our ruling: `strikers`, who begin a fight by attacking, have the first turn of it. */
export function startFight(step: Step, strikers: readonly Model[] = []): void {
  const { game } = step;
  const scene = sceneOf(game);
  requireTurnFree(game);
  // An action declared in free play must not be rolled for nothing in the middle of a turn.
  const fighters = idsOf(inPlay(game));
  for (const question of game.questions) if (fighters.includes(question.model)) withdrawAction(step, question);
  delete scene.free;
  scene.outbreak = strikers.length > 0 ? "joined" : "called";
  scene.lastLow = null;
  // The last fight's last round was cut short. It is played again, so that whatever is due at its end is not passed over.
  scene.round = Math.max(0, scene.round - 1);
  scene.activation++;
  // New wounds may be tended again.
  if (scene.tried) scene.tried = scene.tried.filter(({ how }) => how !== "aid");
  step.events.push({ kind: "turns", on: true });
  step.rules.openFight(step, strikers);
}

export function stopFight(step: Step): void {
  const { game, rules } = step;
  const scene = sceneOf(game);
  step.events.push({ kind: "turns", on: false });
  dropTurn(step);
  endTolls(step);
  delete scene.outbreak;
  Object.assign(scene, { free: true, turn: rules.firstTurn(), lastShot: null });
}

/** The GM starts the fight, or stops it. */
export function switchTurns(step: Step, { on }: IntentOf<"turns">): void {
  const { name, free } = sceneOf(step.game);
  if (step.game.tabletop) refuse("At a real table the bot keeps no turns. /turn shows the card.");
  if (on === !free) refuse(`${name} is played ${on ? "in" : "without"} turns already. /turn shows it.`);
  if (on) startFight(step);
  else stopFight(step);
}

/** Goes back to free play if a fight that broke out of it is over, and says whether it has. */
export function resumeFreePlay(step: Step): boolean {
  const { game } = step;
  const scene = sceneOf(game);
  // With no player left standing there is nobody to explore, and the scene is over as any fight is.
  if (!scene.outbreak || !inPlay(game).some((model) => typeof ownerOf(game, model) === "number")) return false;
  if (inPlay(game).some((model) => foesOf(game, model).length > 0)) scene.outbreak = "joined";
  else if (scene.outbreak === "joined") stopFight(step);
  return scene.free === true;
}

/** What is left of a game's settling when nobody has a turn: a goal may have been met. */
export function settleFreePlay(step: Step): void {
  const { game } = step;
  dropVoidQuestions(step);
  followCarried(step);
  // Whoever walks away from a thing has given up their try at it.
  for (const question of game.questions)
    if (
      question.kind === "difficulty" &&
      question.thing &&
      !isAt(game, findModel(game, question.model), { thing: question.thing })
    )
      withdrawAction(step, question);
  settleConditions(step);
  const result = !holdingTurn(game) && !dueEvent(game) && takeStock(step);
  if (result) conclude(step, result);
}
