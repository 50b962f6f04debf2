import type { Game } from "../state/game.ts";
import { findModel, ownerOf, teamOf } from "../state/lookup.ts";
import { inPlay, isInPlay, sceneOf, sideOf } from "../state/pieces.ts";
import type { QuestionRule, Step } from "../state/rule-set.ts";
import { ask, dropQuestions, note } from "../state/step.ts";
import { listed } from "../text/refusal.ts";
import { endScene } from "./scenes.ts";

/** So many rounds that bring no model to a new low are a stalemate. */
const STALE_ROUNDS = 5;

/** What a side has left of the Vitality that it could have. Whoever has left the scene counts as having none. */
function shareOf(game: Game, side: number): number {
  const models = game.models.filter((model) => sideOf(game, model) === side);
  const left = models.reduce((sum, model) => sum + (isInPlay(game, model) ? model.vitality : 0), 0);
  return (
    left /
    Math.max(
      1,
      models.reduce((sum, model) => sum + model.maxVitality, 0),
    )
  );
}

/** Our ruling: after the last round that the settings allow, the greater share of Vitality wins. Says whether it has. */
export function endIfTime(step: Step): boolean {
  const { game, rules } = step;
  const { round, sides } = sceneOf(game);
  const { rounds } = game.settings;
  if (rounds === "off" || round < rounds || sides.length < 2) return false;
  const shares = sides.map((name, side) => ({ name, share: shareOf(game, side) }));
  const [best, next] = shares.toSorted((a, b) => b.share - a.share);
  const kept = shares.map(({ name, share }) => `${name} ${Math.round(100 * share)}%`);
  note(step, "gm", `That was the last ${rules.round}. Vitality left: ${listed(kept)}.`);
  endScene(step, best && best.share !== next?.share ? best.name : null);
  return true;
}

/** At the end of a round: a stalemate puts a draw to everyone who is still fighting. */
export function offerDrawIfStale(step: Step): void {
  const { game } = step;
  const scene = sceneOf(game);
  scene.lastLow ??= scene.round;
  if (scene.round - scene.lastLow < STALE_ROUNDS || game.questions.some(({ kind }) => kind === "draw")) return;
  // The bot never asks for one, and never stands in the way of one.
  const people = new Map(inPlay(game).map((model) => [ownerOf(game, model), model.id]));
  people.delete("bot");
  if (people.size > 0)
    note(step, "waiting", `${STALE_ROUNDS} rounds have brought nobody to a new low, so a draw is offered.`);
  for (const model of people.values()) ask(game, { kind: "draw", model, holdsTurn: false });
}

export const DRAWING: QuestionRule<Game, "draw"> = {
  choices: () => ["draw", "fight"],
  byDefault: () => "fight",
  answer(step, { model }, choice) {
    const { game } = step;
    const { name } = teamOf(game, findModel(game, model));
    note(step, "gm", choice === "draw" ? `${name} would take a draw.` : `${name} fights on.`);
    if (choice !== "draw") {
      dropQuestions(game, ({ kind }) => kind === "draw");
      sceneOf(game).lastLow = sceneOf(game).round;
    } else if (!game.questions.some(({ kind }) => kind === "draw")) endScene(step, null);
  },
};
