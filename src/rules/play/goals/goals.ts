import type { Game, Model, Piece } from "../../state/game.ts";
import { idsOf, modelById, ownerOf } from "../../state/lookup.ts";
import { butTheTurned, foesOf, sceneOf, sideOf } from "../../state/pieces.ts";
import { thingById } from "../../state/places.ts";
import type { Step } from "../../state/rule-set.ts";
import { isHidden, SECRET_IDS } from "../../state/secrets.ts";
import { note, noteForGm } from "../../state/step.ts";
import type { Place, SceneGoal } from "../../state/things.ts";
import type { Aim, Progress } from "./kind.ts";
import { kindOf } from "./kinds.ts";

/** The sides whose goal it is. */
function sidesWith(game: Game, { whose }: SceneGoal): number[] {
  const all = [...sceneOf(game).sides.keys()];
  if (whose === null) return all;
  const sidesOf = (test: (model: Model) => boolean): number[] => {
    // A goal stays with its side when a model leaves that for another.
    const ids = new Set(idsOf(butTheTurned(game.models.filter(test))));
    const pieces = sceneOf(game).pieces.filter(({ model }) => ids.has(model));
    const isApart = ({ model }: Piece): boolean => modelById(game, model)?.side !== undefined;
    return all.filter((side) => pieces.some((piece) => ((isApart(piece) ? piece.was : null) ?? piece.side) === side));
  };
  if (typeof whose === "number") return sidesOf(({ team }) => team === whose);
  const seated = sidesOf((model) => typeof ownerOf(game, model) === "number");
  // The players hold the first side, even if the bot has taken over from them all.
  return all.filter((side) => (seated.length > 0 ? seated.includes(side) : side === 0) === (whose === "players"));
}

/** It belongs to a cast that the players have not seen in this scene. */
function isForTheUnseen(game: Game, goal: SceneGoal): boolean {
  const { whose } = goal;
  const isCasts = whose === "cast" || game.teams.some(({ id, owner }) => id === whose && typeof owner === "string");
  if (!isCasts || game.draft) return false;
  return sidesWith(game, goal).every((side) => {
    const pieces = sceneOf(game).pieces.filter((piece) => piece.side === side);
    return pieces.length > 0 && pieces.every(({ model }) => isHidden(game, model));
  });
}

/** A goal that would tell of anything hidden is the GM's secret too. */
export function isSecretGoal(game: Game, goal: SceneGoal): boolean {
  return (
    thingsIn(goal).some((id) => thingById(game, id)?.hidden) ||
    modelsNamedIn(goal).some((id) => isHidden(game, id)) ||
    (typeof goal.whose === "number" && goal.whose >= SECRET_IDS) ||
    isForTheUnseen(game, goal)
  );
}

export function openGoals(game: Game): SceneGoal[] {
  return game.scene?.goals.filter((goal) => !isSecretGoal(game, goal)) ?? [];
}

/** The round at whose end a goal is judged, if it is judged only once. */
export function lastRoundOf(goal: SceneGoal): number | undefined {
  return kindOf(goal).lastRound?.(goal);
}

/** Its last round is over, and the scene has gone on. */
export function isMissed(game: Game, goal: SceneGoal): boolean {
  return sceneOf(game).round > (lastRoundOf(goal) ?? Infinity);
}

/** The hidden models by which a side would meet a goal. `game` must have the hidden among its models. */
export function lastingUnseen(game: Game, goal: SceneGoal): Model[] {
  if (isMissed(game, goal)) return [];
  return sidesWith(game, goal)
    .flatMap((side) => kindOf(goal).survivors?.(game, goal, side) ?? [])
    .filter(({ id }) => isHidden(game, id));
}

/** The goals that are still open in secret: they are secret themselves, or only the hidden can meet them. */
export function secretGoals(game: Game): SceneGoal[] {
  return (game.scene?.goals ?? []).filter((goal) =>
    kindOf(goal).survivors ? lastingUnseen(game, goal).length > 0 : isSecretGoal(game, goal),
  );
}

/** The sides that can win by a goal now. Nobody can while it is secret. */
export function sidesAfter(game: Game, goal: SceneGoal): number[] {
  return isSecretGoal(game, goal) || isMissed(game, goal) ? [] : sidesWith(game, goal);
}

export function progressOf(game: Game, goal: SceneGoal, side: number, roundOver = false): Progress {
  return kindOf(goal).progress(game, goal, side, roundOver);
}

export function goalsMet(game: Game, roundOver = false): { goal: SceneGoal; side: number }[] {
  return sceneOf(game).goals.flatMap((goal) =>
    sidesAfter(game, goal).flatMap((side) => {
      const { has, needs } = progressOf(game, goal, side, roundOver);
      return has >= needs ? { goal, side } : [];
    }),
  );
}

export function givesPoints(goal: SceneGoal): boolean {
  return kindOf(goal).score !== undefined;
}

/** At the end of a round. */
export function scoreGoals(step: Step): void {
  for (const goal of sceneOf(step.game).goals) kindOf(goal).score?.(step, goal, sidesAfter(step.game, goal));
}

/** The goals by which a model's side can win now. */
export function goalsOf(game: Game, model: Model): SceneGoal[] {
  const side = sideOf(game, model);
  return game.scene?.goals.filter((goal) => sidesAfter(game, goal).includes(side)) ?? [];
}

/** What the goals ask of a model: first its own side's, in their order, and then those that it should thwart. */
export function aimsOf(game: Game, model: Model): Aim[] {
  const [goals, side] = [game.scene?.goals ?? [], sideOf(game, model)];
  const theirs = goals.filter((goal) => sidesAfter(game, goal).some((other) => other !== side));
  return [
    ...goalsOf(game, model).map((goal) => kindOf(goal).pursue(game, goal, model)),
    ...theirs.map((goal) => kindOf(goal).oppose(game, goal, model)),
  ].flatMap((aim) => {
    if (aim?.kind !== "fell") return aim ?? [];
    const foes = idsOf(foesOf(game, model)).filter((id) => aim.models.includes(id));
    return foes.length > 0 ? { ...aim, models: foes } : [];
  });
}

/** The ids of the foes on whom these aims hang. */
export function quarriesIn(aims: readonly Aim[]): number[] {
  return aims.flatMap((aim) => (aim.kind === "fell" ? aim.models : []));
}

/** Where a goal's prize or models must get to. */
export function exitOf(goal: SceneGoal): Place | null {
  return kindOf(goal).names(goal).exit ?? null;
}

export function thingsIn(goal: SceneGoal): number[] {
  const { thing, exit } = kindOf(goal).names(goal);
  return [...(thing ? [thing.id] : []), ...(exit && "thing" in exit ? [exit.thing] : [])];
}

export function modelsNamedIn(goal: SceneGoal): number[] {
  return kindOf(goal).names(goal).models ?? [];
}

/** Points a goal at the new id of a team, a model or a thing. */
export function renumberGoal(goal: SceneGoal, swap: (id: number) => number): void {
  const exit = exitOf(goal);
  if (exit && "thing" in exit) exit.thing = swap(exit.thing);
  if (typeof goal.whose === "number") goal.whose = swap(goal.whose);
  Object.assign(goal, kindOf(goal).renumbered(goal, swap));
}

/** A goal goes with any model or thing that it names. */
export function dropVoidGoals(step: Step): void {
  const { game } = step;
  const scene = sceneOf(game);
  const kept = scene.goals.filter(
    (goal) =>
      thingsIn(goal).every((id) => thingById(game, id)) &&
      modelsNamedIn(goal).every((id) => modelById(game, id) || isHidden(game, id)) &&
      (typeof goal.whose !== "number" ||
        [...game.teams, ...game.hidden.map(({ team }) => team)].some(({ id }) => id === goal.whose)),
  );
  const dropped = scene.goals.filter((goal) => !kept.includes(goal));
  const known = (goal: SceneGoal): boolean =>
    !isSecretGoal(game, goal) && [...thingsIn(goal), ...modelsNamedIn(goal)].every((id) => id < SECRET_IDS);
  if (dropped.length > 0)
    (dropped.some(known) ? note : noteForGm)(
      step,
      "gm",
      "Any goal that named what has gone is dropped. /gm goal sets another.",
    );
  scene.goals = kept;
}
