import type { Owner } from "../dice/dice.ts";
import type { Game, Model } from "../state/game.ts";
import { findModel, modelById, modelsById, ownerOf, ownModels } from "../state/lookup.ts";
import { isInPlay, notInScene, pieceOf } from "../state/pieces.ts";
import { isRuling, type Question } from "../state/questions.ts";
import type { Step } from "../state/rule-set.ts";
import { dropQuestions, note } from "../state/step.ts";
import { LIMITS } from "../text/limits.ts";
import { referToGm, refuse } from "../text/refusal.ts";

export function whoOwes(game: Game, question: Question): Owner {
  return isRuling(question) ? "gm" : ownerOf(game, findModel(game, question.model));
}

export function holdingTurn(game: Game): Question | undefined {
  return game.questions.find((question) => question.holdsTurn);
}

/** The fight is over, and nobody is awaited for a turn until the GM has said that the scene goes on. */
export function isEnding(game: Game): boolean {
  return game.questions.some(({ kind }) => kind === "end");
}

const AWAITED: Record<Question["kind"], string> = {
  difficulty: "the GM to rule on the action of",
  damage: "the GM to decide the damage to",
  join: "the GM to admit",
  budget: "the GM to allow the points for",
  end: "the GM to end the scene, or play on with",
  draw: "a yes or no to a draw, from",
  check: "a roll from",
  save: "a saving throw from",
  react: "a reaction from",
  first: "the choice of who goes first, from",
};

export function refuseWhile(game: Game, question: Question): never {
  const words = `The turn waits for ${AWAITED[question.kind]} ${findModel(game, question.model).name}. /turn shows the buttons.`;
  return isRuling(question) ? referToGm("", words) : refuse(words);
}

export function requireTurnFree(game: Game): void {
  const question = holdingTurn(game);
  if (question) refuseWhile(game, question);
}

/** Takes back an action that waits for its difficulty, and says so. Any other question is left alone. */
export function withdrawAction(step: Step, question: Question): void {
  if (question.kind !== "difficulty") return;
  dropQuestions(step.game, (open) => open === question);
  note(
    step,
    "setback",
    `${findModel(step.game, question.model).name}'s action is withdrawn, unrolled: ${question.doing}`,
  );
}

/**
 * The models whose turn is being ended. That takes back an action of theirs which waits for the GM, so that play never
 * needs one; but never anybody else's.
 */
export function endingTurn<M extends Model>(step: Step, whose: () => M[]): M[] {
  const { game } = step;
  const pending = game.questions.find((open) => open.kind === "difficulty" && open.holdsTurn && !open.reaction);
  if (pending) withdrawAction(step, pending);
  requireTurnFree(game);
  const models = whose();
  if (pending && !models.some(({ id }) => id === pending.model)) refuseWhile(game, pending);
  return models;
}

/** What to tell someone whose models are not up. */
export function notYourTurn({ game, by }: Step, whoseTurn: string): never {
  const why = `${whoseTurn}, not yours.`;
  if (by.gm) refuse(why, "Name the character to act for them, or use /gm skip.");
  const own = ownModels(game, by);
  if (own.some((model) => isInPlay(game, model))) refuse(why, "You will be pinged when you are up.");
  const latecomer = own.find((model) => model.vitality > 0 && !pieceOf(game, model));
  return refuse(why, latecomer ? notInScene(game, latecomer) : "You have no model left in this scene.");
}

/** A question goes when its model can no longer answer for itself, or has nobody left to react to. */
export function dropVoidQuestions(step: Step): void {
  const { game } = step;
  const gone = game.questions.filter((question) => {
    const model = modelById(game, question.model);
    if (!model || (model.vitality === 0 && question.kind !== "budget")) return true;
    const provokers = question.kind === "react" ? question.to : [];
    if (provokers.length > 0 && !modelsById(game, provokers).some((other) => isInPlay(game, other))) return true;
    return ((question.holdsTurn && question.kind !== "save") || question.kind === "draw") && !isInPlay(game, model);
  });
  for (const question of gone) withdrawAction(step, question);
  // A draw needs everyone who was asked.
  const lapsed = gone.some(({ kind }) => kind === "draw");
  dropQuestions(game, (question) => gone.includes(question) || (lapsed && question.kind === "draw"));
}

/** Those that hold the turn are bounded by the models, and play could not go on without them. */
export function requireFewQuestions({ questions }: Game): void {
  if (questions.filter(({ holdsTurn }) => !holdsTurn).length > LIMITS.questions)
    referToGm(
      `At most ${LIMITS.questions} rolls and rulings can be open at once.`,
      "Settle some first, with /gm rulings or /gm skip.",
    );
}
