import { type GoalRoll, type Pool, rollGoals } from "../dice/goals.ts";
import { findModel, ordersOf, ownerOf, teamOf } from "../state/lookup.ts";
import { actingThisRound, sceneOf, sideOf } from "../state/pieces.ts";
import { ask, note } from "../state/step.ts";
import type { SuperGame, SuperModel, SuperStep } from "./state.ts";

interface Entry {
  leader: SuperModel;
  roll: GoalRoll;
}

function higher(a: Pool, b: Pool): number {
  return b.dice - a.dice || b.rerolls - a.rerolls;
}

/** Each side's named leader while it stands, and otherwise its best Sense. */
function leaders(game: SuperGame): SuperModel[] {
  const standing = actingThisRound(game).toSorted((a, b) => higher(a.sheet.sense, b.sheet.sense));
  return sceneOf(game).sides.flatMap((_, side) => {
    const models = standing.filter((model) => sideOf(game, model) === side);
    return models.find((model) => teamOf(game, model).leader === model.id) ?? models[0] ?? [];
  });
}

/** Goals, then Super, then Dodge. */
function ranking(a: Entry, b: Entry): number {
  return (
    b.roll.goals - a.roll.goals ||
    b.roll.pool.rerolls - a.roll.pool.rerolls ||
    higher(a.leader.sheet.dodge, b.leader.sheet.dodge)
  );
}

/** The leaders from best to worst. Those tied for best roll again. */
function rollOff(step: SuperStep, rivals: readonly SuperModel[]): SuperModel[] {
  const { game } = step;
  const sideName = (leader: SuperModel): string => sceneOf(game).sides[sideOf(game, leader)] ?? "";
  const entries = rivals.map((leader) => ({
    leader,
    roll: rollGoals(step.dice, leader.sheet.sense, [], ownerOf(game, leader)),
  }));
  const [best, next] = entries.toSorted(ranking);
  if (!best || !next) return [...rivals];
  const tied = entries.filter((entry) => ranking(entry, best) === 0).map(({ leader }) => leader);
  const onSuper = best.roll.pool.rerolls > next.roll.pool.rerolls;
  step.events.push({
    kind: "initiative",
    rolls: entries.map(({ leader, roll }) => ({ name: leader.name, side: sideName(leader), roll })),
    winner: tied.length > 1 ? null : best.leader.name,
    tieBreak: tied.length > 1 || best.roll.goals > next.roll.goals ? null : onSuper ? "Super" : "Dodge",
  });
  const rest = entries
    .toSorted(ranking)
    .slice(tied.length)
    .map(({ leader }) => leader);
  return [...(tied.length > 1 ? rollOff(step, tied) : tied), ...rest];
}

/** Puts the sides in order, and gives back their leaders. */
export function rankSides(step: SuperStep): SuperModel[] {
  const { game } = step;
  const rivals = leaders(game);
  const ranked = rivals.length > 1 ? rollOff(step, rivals) : rivals;
  Object.assign(sceneOf(game).turn, { order: ranked.map((leader) => sideOf(game, leader)), up: null });
  return ranked;
}

export function rollInitiative(step: SuperStep): void {
  const { game } = step;
  const [winner, runnerUp] = rankSides(step);
  if (!winner || !runnerUp) return;
  if (ordersOf(game, winner).initiative === "ask") ask(game, { kind: "first", model: winner.id, holdsTurn: true });
  else sendFirst(step, winner.id, preferredFirst(game, winner.id));
}

/** The side that the winner's orders would have go first. */
export function preferredFirst(game: SuperGame, winner: number): number {
  const leader = findModel(game, winner);
  const own = sideOf(game, leader);
  return ordersOf(game, leader).initiative === "last"
    ? (sceneOf(game).turn.order.find((side) => side !== own) ?? own)
    : own;
}

/** The chosen side goes first and the rest follow by initiative. */
export function sendFirst(step: SuperStep, winner: number, first: number): void {
  const { game } = step;
  const { turn, sides } = sceneOf(game);
  turn.order = [first, ...turn.order.filter((side) => side !== first)];
  note(step, "routine", `${findModel(game, winner).name} gives the first turn to ${sides[first]}.`);
}
