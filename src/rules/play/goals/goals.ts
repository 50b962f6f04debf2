import type { Game, Model } from "../../state/game.ts";
import { idsOf, modelById, modelsById, ownerOf } from "../../state/lookup.ts";
import { inPlay, pieceOf, sceneOf, sideOf } from "../../state/pieces.ts";
import { isAt, placeName, samePlace, thingById, whoIsAt } from "../../state/places.ts";
import type { Step } from "../../state/rule-set.ts";
import { isHidden, SECRET_IDS } from "../../state/secrets.ts";
import { note, noteForGm } from "../../state/step.ts";
import type { Place, SceneGoal, SceneGoalOf } from "../../state/things.ts";
import { namesOf } from "../../text/names.ts";
import { listed } from "../../text/refusal.ts";
import { withdraw } from "../scene/scenes.ts";

/** The sides whose goal it is. */
function sidesWith(game: Game, { whose }: SceneGoal): number[] {
  const all = [...sceneOf(game).sides.keys()];
  if (whose === null) return all;
  const sidesOf = (test: (model: Model) => boolean): number[] => {
    const ids = new Set(idsOf(game.models.filter(test)));
    return all.filter((side) => sceneOf(game).pieces.some((piece) => piece.side === side && ids.has(piece.model)));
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

/** A goal to last is judged once, as its round ends. If the scene has gone on, it was missed. */
export function isMissed(game: Game, goal: SceneGoal): boolean {
  return goal.kind === "last" && sceneOf(game).round > goal.rounds;
}

/** The hidden models by which a side would meet a goal to last. `game` must have the hidden among its models. */
export function lastingUnseen(game: Game, goal: SceneGoal): Model[] {
  if (goal.kind !== "last" || isMissed(game, goal)) return [];
  return sidesWith(game, goal)
    .flatMap((side) => survivorsOf(game, goal, side))
    .filter(({ id }) => isHidden(game, id));
}

/** The goals that are still open in secret: they are secret themselves, or only the hidden can meet them. */
export function secretGoals(game: Game): SceneGoal[] {
  return (game.scene?.goals ?? []).filter((goal) =>
    goal.kind === "last" ? lastingUnseen(game, goal).length > 0 : isSecretGoal(game, goal),
  );
}

/** The sides that can win by a goal now. Nobody can while it is secret. */
export function sidesAfter(game: Game, goal: SceneGoal): number[] {
  return isSecretGoal(game, goal) || isMissed(game, goal) ? [] : sidesWith(game, goal);
}

/** The models by which a side lasts: those named, and one of its own, in the open if it has any. None if it does not. */
function survivorsOf(game: Game, { models = [] }: SceneGoalOf<"last">, side: number): Model[] {
  const standing = inPlay(game);
  const named = standing.filter(({ id }) => models.includes(id));
  const own = [...named, ...standing.filter(({ id }) => !isHidden(game, id)), ...standing].find(
    (model) => sideOf(game, model) === side,
  );
  return own && named.length === models.length ? [...new Set([own, ...named])] : [];
}

export interface Progress {
  has: number;
  needs: number;
}

function escaping(game: Game, { who, by }: SceneGoalOf<"escape">, side: number): Progress {
  const pieces = sceneOf(game).pieces.filter((piece) =>
    Array.isArray(who) ? who.includes(piece.model) : piece.side === side,
  );
  const away = pieces.filter((piece) => piece.side === side && piece.escaped && samePlace(piece.escaped, by)).length;
  if (who !== "all") return { has: away, needs: Array.isArray(who) ? who.length : who };
  return { has: away, needs: Math.max(1, away + inPlay(game).filter((model) => sideOf(game, model) === side).length) };
}

/** How far a side has got with a goal. A round counts once it is over. */
export function progressOf(game: Game, goal: SceneGoal, side: number, roundOver = false): Progress {
  switch (goal.kind) {
    case "fell": {
      const fallen = modelsById(game, goal.models).filter(
        (model) => model.vitality === 0 && sideOf(game, model) !== side,
      );
      return { has: fallen.length, needs: goal.models.length };
    }
    case "carry": {
      const carrier = modelById(game, thingById(game, goal.prize)?.carrier ?? 0);
      const brought = carrier && pieceOf(game, carrier)?.moved !== false && isAt(game, carrier, goal.to);
      return { has: brought && sideOf(game, carrier) === side ? 1 : 0, needs: 1 };
    }
    case "hold":
      return { has: goal.scores[side] ?? 0, needs: goal.points };
    case "escape":
      return escaping(game, goal, side);
    case "last": {
      const lasted = roundOver && survivorsOf(game, goal, side).length > 0;
      return { has: Math.max(0, sceneOf(game).round - Number(!lasted)), needs: goal.rounds };
    }
  }
}

export function goalsMet(game: Game, roundOver = false): { goal: SceneGoal; side: number }[] {
  return sceneOf(game).goals.flatMap((goal) =>
    sidesAfter(game, goal).flatMap((side) => {
      const { has, needs } = progressOf(game, goal, side, roundOver);
      return has >= needs ? { goal, side } : [];
    }),
  );
}

/** The side with more models standing in a zone than any other. */
export function holderOf(game: Game, zone: number): number | undefined {
  const inside = inPlay(game)
    .filter(whoIsAt(game, { thing: zone }))
    .map((model) => sideOf(game, model));
  const counts = sceneOf(game).sides.map((_, side) => inside.filter((other) => other === side).length);
  const most = Math.max(1, ...counts);
  return counts.filter((count) => count === most).length === 1 ? counts.indexOf(most) : undefined;
}

/** At the end of a round. */
export function scoreZones(step: Step): void {
  const { game } = step;
  const { goals, sides } = sceneOf(game);
  for (const goal of goals) {
    if (goal.kind !== "hold") continue;
    const side = holderOf(game, goal.zone);
    if (side === undefined || !sidesAfter(game, goal).includes(side)) continue;
    sceneOf(game).lastLow = sceneOf(game).round;
    goal.scores = sides.map((_, each) => (goal.scores[each] ?? 0) + Number(each === side));
    note(
      step,
      "gm",
      `A point for holding ${placeName(game, { thing: goal.zone })}: ${sides[side]}, ${goal.scores[side]} of ${goal.points}.`,
    );
  }
}

/** Whoever has moved to their way out takes it. */
export function letEscape(step: Step): void {
  const { game } = step;
  for (const goal of sceneOf(game).goals) {
    if (goal.kind !== "escape") continue;
    const sides = sidesAfter(game, goal);
    const there = whoIsAt(game, goal.by);
    const leaving = inPlay(game).filter((model) => {
      const piece = pieceOf(game, model);
      const meant = !Array.isArray(goal.who) || goal.who.includes(model.id);
      return meant && piece?.moved && sides.includes(piece.side) && there(model);
    });
    if (leaving.length === 0) continue;
    withdraw(game, leaving);
    for (const model of leaving) Object.assign(pieceOf(game, model) ?? {}, { escaped: goal.by });
    note(
      step,
      "map",
      `${listed(namesOf(leaving))} ${leaving.length > 1 ? "get" : "gets"} away by ${placeName(game, goal.by)}.`,
    );
  }
}

/** Where a goal's prize or models must get to. */
export function exitOf(goal: SceneGoal): Place | null {
  return goal.kind === "carry" ? goal.to : goal.kind === "escape" ? goal.by : null;
}

export function thingsIn(goal: SceneGoal): number[] {
  const place = exitOf(goal);
  const own = goal.kind === "carry" ? [goal.prize] : goal.kind === "hold" ? [goal.zone] : [];
  return place && "thing" in place ? [...own, place.thing] : own;
}

export function modelsNamedIn(goal: SceneGoal): number[] {
  if (goal.kind === "escape") return Array.isArray(goal.who) ? goal.who : [];
  return ("models" in goal && goal.models) || [];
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
