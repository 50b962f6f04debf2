import type { Game } from "../../state/game.ts";
import { findModel, idsOf, ownerOf, teamOf } from "../../state/lookup.ts";
import {
  butTheTurned,
  fighters,
  foesOf,
  inPlay,
  isBystander,
  isInPlay,
  pieceOf,
  sceneOf,
  sideOf,
} from "../../state/pieces.ts";
import type { QuestionRule, Step } from "../../state/rule-set.ts";
import { ask, dropQuestions, note } from "../../state/step.ts";
import type { SceneGoal, Thing } from "../../state/things.ts";
import { endPaidConditions } from "../conditions.ts";
import {
  exitOf,
  givesPoints,
  goalsMet,
  lastingUnseen,
  lastRoundOf,
  openGoals,
  progressOf,
  scoreGoals,
  thingsIn,
} from "../goals/goals.ts";
import { letEscape } from "../goals/ways-out.ts";
import { goalText } from "../goals/words.ts";
import { followCarried } from "../moving/boarding.ts";
import { withHidden } from "../secrets/backstage.ts";
import { hasRoomFor, revealModels } from "../secrets/hiding.ts";
import { keepPrizes } from "../things/keeping.ts";
import { dropVoidQuestions } from "../waiting.ts";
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

export interface SceneOutcome {
  by: "goal" | "time" | "standing";
  /** A side, or null for a draw. */
  winner: number | null;
}

function pointsOfSide(game: Game, side: number): number {
  return openGoals(game)
    .filter(givesPoints)
    .reduce((sum, goal) => sum + progressOf(game, goal, side).has, 0);
}

/** The side with the most points, and failing that the greater share of Vitality. Null if two are level. */
export function leadingSide(game: Game): number | null {
  const ahead = (a: number, b: number): number =>
    pointsOfSide(game, b) - pointsOfSide(game, a) || shareOf(game, b) - shareOf(game, a);
  const [best = 0, next = 0] = [...sceneOf(game).sides.keys()].sort(ahead);
  return ahead(best, next) === 0 ? null : best;
}

/** What puts the leading side ahead. A draw has come down to Vitality too. */
export function leadOf(game: Game, leader: number | null): "points" | "vitality" {
  if (leader === null) return "vitality";
  const others = [...sceneOf(game).sides.keys()].filter((side) => side !== leader);
  return others.every((side) => pointsOfSide(game, side) < pointsOfSide(game, leader)) ? "points" : "vitality";
}

/** The round after which the scene goes to whoever is ahead, if there is one. */
export function roundLimitOf(game: Game): number | undefined {
  const { scenario, limit } = sceneOf(game);
  const { rounds } = scenario ?? game.settings;
  return rounds === "off" ? limit : rounds;
}

/**
 * How the scene has come out, or null while it has not. A goal comes first. Then, by our ruling, the last round that
 * the settings allow goes to the most points, and failing that the greater share of Vitality. Then the last side standing.
 */
function outcome(game: Game, roundOver = false): SceneOutcome | null {
  const { round, sides, goals, free, outbreak } = sceneOf(game);
  const [first, ...others] = goals.length > 0 ? goalsMet(game, roundOver) : [];
  if (first) return { by: "goal", winner: others.every(({ side }) => side === first.side) ? first.side : null };
  if (roundOver && round >= (roundLimitOf(game) ?? Infinity)) return { by: "time", winner: leadingSide(game) };
  // A story is not over for want of foes, while a player has anybody left in it.
  if ((free || outbreak) && !game.tabletop && inPlay(game).some((model) => typeof ownerOf(game, model) === "number"))
    return null;
  const standing = game.models.find((model) => isInPlay(game, model) && !isBystander(game, model));
  if (!standing) return { by: "standing", winner: null };
  return sides.length > 1 && foesOf(game, standing).length === 0
    ? { by: "standing", winner: sideOf(game, standing) }
    : null;
}

/** Brings prizes, goals and those who escape up to date, and then gives the outcome. */
export function takeStock(step: Step): SceneOutcome | null {
  const { game } = step;
  followCarried(step);
  if (sceneOf(game).goals.some(exitOf) && goalsMet(game).length === 0) {
    letEscape(step);
    // Our ruling: a prize that a goal still needs is left at the exit, while the scene goes on.
    const needed = ({ id }: Thing): boolean =>
      sceneOf(game).goals.some((goal) => thingsIn(goal).includes(id)) && outcome(game) === null;
    keepPrizes(step, (carrier, prize) => pieceOf(game, carrier)?.escaped !== undefined && !needed(prize));
    followCarried(step);
    dropVoidQuestions(step);
  }
  // Or an exit that opened later would carry off whoever had once walked there.
  for (const piece of sceneOf(game).pieces) if (piece.moved) delete piece.moved;
  return outcome(game);
}

/** Says why the scene is over, and ends it. */
export function conclude(step: Step, { by, winner }: SceneOutcome, roundOver = false): void {
  const { game } = step;
  const { sides } = sceneOf(game);
  const met = by === "goal" ? goalsMet(game, roundOver) : [];
  for (const { goal, side } of met)
    step.events.push({
      kind: "goal-met",
      side: sides[side] ?? "",
      goal: goal.kind,
      words: goalText(game, goal, 4),
    });
  if (by === "time") {
    const scores = sides.map((name, side) => ({ name, points: pointsOfSide(game, side), share: shareOf(game, side) }));
    step.events.push({ kind: "time-up", sides: scores });
  }
  endScene(step, winner === null ? null : (sides[winner] ?? null), by === "time" ? leadOf(game, winner) : by);
  const next = met.find(({ goal }) => goal.next)?.goal.next;
  if (next && game.bookmark) game.bookmark.next = next;
}

/** The hidden can last too. Those by whom a side would meet one of these goals come out, and this says if any did. */
function showSurvivors(step: Step, isDue: (goal: SceneGoal) => boolean): boolean {
  const { game, rules } = step;
  const due = ({ scene }: Game): SceneGoal[] => scene?.goals.filter(isDue) ?? [];
  if (game.hidden.length === 0 || due(game).length === 0) return false;
  const whole = withHidden(game, rules, game.hidden);
  const survivors = idsOf(due(whole).flatMap((goal) => lastingUnseen(whole, goal)));
  const hidden = game.hidden.filter(({ model }) => survivors.includes(model.id));
  return hidden.length > 0 && hasRoomFor(game, hidden) && revealModels(step, hidden).length > 0;
}

/** Our ruling: a side that can still last is not beaten. When its last model in sight falls, one that hides comes out. */
export function comeOutToLast(step: Step, { by }: SceneOutcome): boolean {
  return by === "standing" && showSurvivors(step, (goal) => lastRoundOf(goal) !== undefined);
}

/** Scores the round that has just been played, and says whether that has ended the scene. */
export function closeRound(step: Step): boolean {
  if (sceneOf(step.game).round === 0) return false;
  scoreGoals(step);
  endPaidConditions(step);
  showSurvivors(step, (goal) => lastRoundOf(goal) === sceneOf(step.game).round);
  const result = outcome(step.game, true);
  if (!result || result.by === "standing") return false;
  conclude(step, result, true);
  return true;
}

/** At the end of a round: a stalemate puts a draw to everyone who is still fighting. */
export function offerDrawIfStale(step: Step): void {
  const { game } = step;
  const scene = sceneOf(game);
  scene.lastLow ??= scene.round;
  // A clock will end it.
  if (scene.scenario || openGoals(game).some((goal) => (lastRoundOf(goal) ?? 0) > scene.round)) return;
  if (scene.round - scene.lastLow < STALE_ROUNDS || game.questions.some(({ kind }) => kind === "draw")) return;
  // The bot never asks for one, and never stands in the way of one.
  const people = new Map(butTheTurned(fighters(game)).map((model) => [ownerOf(game, model), model.id]));
  people.delete("bot");
  if (people.size > 0) note(step, "waiting", `${STALE_ROUNDS} rounds have done no lasting harm, so a draw is offered.`);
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
    } else if (!game.questions.some(({ kind }) => kind === "draw")) endScene(step, null, "agreement");
  },
};
