import type { Game, Model } from "../../state/game.ts";
import type { IntentOf } from "../../state/intents.ts";
import { findWho, idsOf, likelyModels, ownerOf, teamMeant, teamOf } from "../../state/lookup.ts";
import {
  butTheTurned,
  fighters,
  forgetRanges,
  inPlay,
  isInPlay,
  pieceOf,
  requireInPlay,
  sceneOf,
  sideOf,
} from "../../state/pieces.ts";
import type { Question } from "../../state/questions.ts";
import type { Step } from "../../state/rule-set.ts";
import { actFor, dropQuestions, note } from "../../state/step.ts";
import { fold, namesOf } from "../../text/names.ts";
import { listed, referToGm, refuse } from "../../text/refusal.ts";
import { ruleFor } from "../answering.ts";
import { requireTeamControl } from "../roster/teams.ts";
import { dropVoidQuestions } from "../waiting.ts";

export function withdraw(game: Game, models: readonly Model[]): void {
  const scene = sceneOf(game);
  for (const model of models) {
    const piece = pieceOf(game, model);
    if (piece) Object.assign(piece, { left: true, cell: null });
    model.points = 0;
  }
  const gone = new Set(idsOf(models));
  forgetRanges(scene, (a, b) => gone.has(a) || gone.has(b));
}

function ownInPlay({ game, by }: Step): Model[] {
  const models = likelyModels(game, by).filter((model) => isInPlay(game, model));
  return models.length > 0 ? models : referToGm("You have nobody standing in this scene.", "The GM can /scene end it.");
}

export function leaveScene(step: Step, { who }: IntentOf<"leave">): void {
  const { game } = step;
  sceneOf(game);
  const models = who && fold(who) !== "all" ? findWho(game, who) : ownInPlay(step);
  const leaving = models.length > 1 ? models.filter((model) => isInPlay(game, model)) : models;
  for (const model of leaving.length > 0 ? leaving : models) requireInPlay(game, actFor(step, model));
  withdraw(game, leaving);
  note(step, "turn", `Out of the scene: ${listed(namesOf(leaving))}.`);
}

export function concede(step: Step, intent: IntentOf<"concede">): void {
  const { game } = step;
  sceneOf(game);
  const team = intent.team ? teamMeant(game, intent.team) : null;
  if (team) requireTeamControl(step, team);
  const models = butTheTurned(team ? fighters(game).filter((model) => model.team === team.id) : ownInPlay(step));
  if (models.length === 0) refuse(`${team?.name} has nobody standing in this scene.`);
  const teams = [...new Set(models.map((model) => teamOf(game, model).name))];
  if (new Set(models.map((model) => sideOf(game, model))).size > 1) {
    refuse(`You play more than one side. Name the team that concedes: ${listed(teams, "or")}.`);
  }
  withdraw(
    game,
    models.map((model) => actFor(step, model)),
  );
  const pieces = models.flatMap((model) => pieceOf(game, model) ?? []);
  if (!inPlay(game).some((model) => sideOf(game, model) === pieces[0]?.side))
    for (const piece of pieces) piece.conceded = true;
  note(step, "setback", `${listed(teams)} ${teams.length > 1 ? "concede" : "concedes"}.`);
}

/** Without these models only their foes would be left standing, all on one side. */
function wouldForfeit(game: Game, models: readonly Model[]): boolean {
  const sidesOf = (some: readonly Model[]): number => new Set(some.map((model) => sideOf(game, model))).size;
  const standing = fighters(game);
  return sidesOf(standing) > 1 && sidesOf(standing.filter((model) => !models.includes(model))) === 1;
}

/**
 * A player leaves the game. Their teams are kept, for them or for someone else to take up.
 * Our ruling: leaving is not conceding, so teams whose going would decide the battle wait in it.
 * In an adventure with no GM they see the fight through, since its foes were counted for them.
 */
export function retire(step: Step): void {
  const { game, by } = step;
  const own = game.models.filter((model) => ownerOf(game, model) === by.owner);
  for (const team of game.teams) team.benched ||= team.owner === by.owner;
  if (game.selfRun ? game.scene && !game.scene.free : wouldForfeit(game, own)) return;
  const isOwn = (question: Question): boolean => idsOf(own).includes(question.model);
  // Leaving dodges no blow: what is owed is rolled, and the GM still decides its damage.
  const nextRoll = (): Question | undefined =>
    game.questions.find((question) => isOwn(question) && (question.kind === "save" || question.kind === "check"));
  for (let owed = nextRoll(); owed; owed = nextRoll()) {
    dropQuestions(game, (question) => question === owed);
    ruleFor(step.rules, owed).answer(step, owed, "roll");
    dropVoidQuestions(step);
  }
  if (game.scene) withdraw(game, own);
  dropQuestions(game, (question) => isOwn(question) && question.kind !== "damage");
}
