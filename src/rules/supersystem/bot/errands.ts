import { distance } from "../../battlefield/cells.ts";
import { modelsNamedIn, sidesAfter } from "../../play/goals/goals.ts";
import { sceneOf } from "../../state/pieces.ts";
import { isAt, thingsOf, whoIsAt } from "../../state/places.ts";
import type { Place, SceneGoal, Thing } from "../../state/things.ts";
import type { SuperGame } from "../state.ts";
import type { Figure, Rival, Viewpoint } from "./viewpoint.ts";
/** What a goal asks of one model: to get to a place, and there to finish, to pick a prize up, to stay, or to keep safe. */
export interface Errand {
  kind: "finish" | "fetch" | "stay" | "shelter";
  place: Place;
}

/** One model in so many goes for a prize. The rest keep the foe busy. */
const MODELS_A_RUNNER = 3;
/** What an attack on a foe counts for if a goal hangs on them, and what danger does to one of our own that a goal names. */
const WEIGHT = { quarry: 6, suspect: 2, care: 6 };

function goalsOf(game: SuperGame, side: number): { ours: SceneGoal[]; theirs: SceneGoal[] } {
  const { goals } = sceneOf(game);
  return {
    ours: goals.filter((goal) => sidesAfter(game, goal).includes(side)),
    theirs: goals.filter((goal) => sidesAfter(game, goal).some((other) => other !== side)),
  };
}

function prizeOf(game: SuperGame, goal: SceneGoal): Thing | undefined {
  return goal.kind === "carry" ? thingsOf(game).find(({ id }) => id === goal.prize) : undefined;
}

/** The soonest there come first, as the crow flies. */
function byArrival(figures: readonly Figure[], { cells: [at] }: Thing): Figure[] {
  const turns = ({ model, cell }: Figure): number => (at ? distance(cell, at) : 0) / Math.max(1, model.sheet.ap);
  return figures.toSorted((a, b) => turns(a) - turns(b));
}

function errandFor(game: SuperGame, goal: SceneGoal, self: Figure, side: readonly Figure[]): Errand | undefined {
  const { id } = self.model;
  if (goal.kind === "hold") return { kind: "stay", place: { thing: goal.zone } };
  if (goal.kind === "escape")
    return Array.isArray(goal.who) && !goal.who.includes(id) ? undefined : { kind: "finish", place: goal.by };
  const prize = prizeOf(game, goal);
  if (goal.kind !== "carry" || !prize) return undefined;
  if (prize.carrier !== null) return prize.carrier === id ? { kind: "finish", place: goal.to } : undefined;
  const place = { thing: prize.id };
  const runs = byArrival(side, prize).indexOf(self) < side.length / MODELS_A_RUNNER;
  return runs || isAt(game, self.model, place) ? { kind: "fetch", place } : undefined;
}

function isHunted(game: SuperGame, { model, side }: Figure): boolean {
  const { ours, theirs } = goalsOf(game, side);
  const goals = [...theirs.filter(({ kind }) => kind === "fell"), ...ours.filter(({ kind }) => kind === "last")];
  return goals.flatMap(modelsNamedIn).includes(model.id);
}

/** A model with no errand is free to fight. */
export function errandOf(game: SuperGame, figures: readonly Figure[], self: Figure): Errand | undefined {
  const side = figures.filter((figure) => figure.side === self.side);
  const errands = goalsOf(game, self.side).ours.flatMap((goal) => errandFor(game, goal, self, side) ?? []);
  const shelter = { kind: "shelter", place: self.cell } as const;
  const shelters = side.length > 1 && isHunted(game, self);
  return errands.find(({ kind }) => kind === "finish") ?? (shelters ? shelter : errands[0]);
}

/** The foes whose fall wins the scene, or saves it: those that a goal names, and whoever carries a goal's prize. */
function quarriesOf(game: SuperGame, side: number): number[] {
  const { ours, theirs } = goalsOf(game, side);
  return [
    ...ours.flatMap((goal) => (goal.kind === "fell" ? goal.models : [])),
    ...theirs.flatMap((goal) => (goal.kind === "escape" || goal.kind === "last" ? modelsNamedIn(goal) : [])),
    ...[...ours, ...theirs].flatMap((goal) => prizeOf(game, goal)?.carrier ?? []),
  ];
}

/** The foes to guard against: the nearest to each prize that they want, and any in a zone that scores. */
function suspectsAmong(game: SuperGame, foes: readonly Figure[], side: number): number[] {
  const suspects = goalsOf(game, side).theirs.flatMap((goal) => {
    const prize = prizeOf(game, goal);
    if (prize?.carrier === null) return byArrival(foes, prize).slice(0, 1);
    const inZone = goal.kind === "hold" && whoIsAt(game, { thing: goal.zone });
    return inZone ? foes.filter(({ model }) => inZone(model)) : [];
  });
  return suspects.map(({ model }) => model.id);
}

/** The battle as the goals make it look: some foes are worth more than their blows, and some of our own lives. */
export function withGoals(game: SuperGame, viewpoint: Viewpoint): Viewpoint {
  const { side, rivals } = viewpoint;
  const quarries = quarriesOf(game, side);
  const suspects = suspectsAmong(game, rivals, side);
  const care = isHunted(game, viewpoint) ? WEIGHT.care : 1;
  const weighed = (rival: Rival): Rival => {
    const { id } = rival.model;
    const weight = quarries.includes(id) ? WEIGHT.quarry : suspects.includes(id) ? WEIGHT.suspect : 1;
    const { contact, short, long } = rival.ours;
    return {
      ...rival,
      ours: { contact: contact * weight, short: short * weight, long: long * weight },
      attention: rival.attention * care,
    };
  };
  return { ...viewpoint, rivals: rivals.map(weighed) };
}
