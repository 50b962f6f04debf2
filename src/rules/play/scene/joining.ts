import type { Game, Model } from "../../state/game.ts";
import { copyOf } from "../../state/game.ts";
import type { IntentOf } from "../../state/intents.ts";
import { findWho, idsOf, likelyModels, modelsById, NO_CHARACTER, ownerOf, teamOf } from "../../state/lookup.ts";
import { cellsOf, hasAskedToJoin, inPlay, isInPlay, sceneOf, sideOf } from "../../state/pieces.ts";
import type { QuestionOf } from "../../state/questions.ts";
import { vehicleOf } from "../../state/riders.ts";
import type { QuestionRule, Step } from "../../state/rule-set.ts";
import { ask, dropQuestions, note, requireControl, requireStanding } from "../../state/step.ts";
import { namesOf } from "../../text/names.ts";
import { attempt, listed, Refusal, referToGm, refuse } from "../../text/refusal.ts";
import { fillVehicle } from "../moving/aboard.ts";
import { spreadOver } from "../moving/placing.ts";
import { bandTogether } from "../roster/sides.ts";

import { bringIn } from "./scenes.ts";

/** In a story the party has no edge of the map. Its friends come in beside it, or aboard what it rides. */
function joinParty(game: Game, model: Model, present: readonly Model[]): void {
  const friend = present.find(
    (each) => typeof ownerOf(game, each) === "number" && sideOf(game, each) === sideOf(game, model),
  );
  if (!friend) return;
  const vehicle = vehicleOf(game, friend);
  const onFoot = vehicle ? fillVehicle(game, [model], vehicle) : [model];
  if (game.field) spreadOver(game, game.field, onFoot, cellsOf(game, [friend]));
}

function admit(step: Step, models: readonly Model[]): void {
  const { game } = step;
  const arriving = models.filter((model) => model.vitality > 0 && !isInPlay(game, model));
  dropQuestions(
    game,
    (question) => question.kind === "join" && question.models.every((id) => idsOf(models).includes(id)),
  );
  const { begun, free, outbreak, name } = sceneOf(game);
  const present = inPlay(game);
  if ((free || outbreak) && !game.tabletop)
    bandTogether(step, [...new Set(arriving.map((model) => teamOf(game, model)))]);
  bringIn(step, arriving);
  if (free || outbreak || name === game.bookmark?.title) for (const model of arriving) joinParty(game, model, present);
  const when = begun && !free ? ", to act from the next round" : "";
  note(
    step,
    "turn",
    arriving.length > 0 ? `Into the scene: ${listed(namesOf(arriving))}${when}.` : "Nobody is left to join.",
  );
}

export function joinScene(step: Step, { who }: IntentOf<"join">): void {
  const { game, by } = step;
  sceneOf(game);
  const own = likelyModels(game, by);
  const wanted = who ? findWho(game, who, by.gm ? game.models : own) : own;
  if (wanted.length === 0) refuse(NO_CHARACTER);
  for (const model of wanted) requireControl(step, model);
  const models = wanted.filter((model) => model.vitality > 0 && !isInPlay(game, model));
  const [first] = models;
  if (!first) {
    for (const model of wanted) requireStanding(model);
    refuse(`Already in the scene: ${listed(namesOf(wanted))}. /turn shows who is up.`);
  }
  if (by.gm) {
    admit(step, models);
    return;
  }
  if (hasAskedToJoin(game, first)) referToGm("", `${first.name} is already waiting for the GM's yes.`);
  note(step, "waiting", `Asking to join the scene: ${listed(namesOf(models))}.`);
  ask(game, { kind: "join", model: first.id, models: idsOf(models), holdsTurn: false });
}

function answerJoin(step: Step, question: QuestionOf<"join">, choice: string): void {
  const models = modelsById(step.game, question.models);
  if (choice !== "yes") {
    note(step, "gm", `The GM keeps ${listed(namesOf(models))} out of this scene.`);
    return;
  }
  // Yes is the standing answer, so it is never refused: a battlefield that may be full is tried on a copy first.
  const game = copyOf(step.game);
  const full = attempt(() => admit({ ...step, game, events: [] }, modelsById(game, question.models)));
  if (full instanceof Refusal) note(step, "setback", full.message);
  else admit(step, models);
}

export const JOINING: QuestionRule<Game, "join"> = {
  choices: () => ["yes", "no"],
  byDefault: () => "yes",
  answer: answerJoin,
};
