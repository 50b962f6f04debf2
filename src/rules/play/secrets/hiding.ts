import { cellName, sameCell } from "../../battlefield/cells.ts";
import { terrainAt } from "../../battlefield/field.ts";
import type { Game, Hidden, Model, Team } from "../../state/game.ts";
import { groupName } from "../../state/lookup.ts";
import { cellsOf, pieceOf, sceneOf, standingWhere } from "../../state/pieces.ts";
import { thingsOf } from "../../state/places.ts";
import type { Step } from "../../state/rule-set.ts";
import { SECRET_IDS } from "../../state/secrets.ts";
import { newId, note } from "../../state/step.ts";
import { LIMITS } from "../../text/limits.ts";
import { fold, foldedNames, named, unusedName } from "../../text/names.ts";
import { listed, refuse } from "../../text/refusal.ts";
import { renumberGoal } from "../goals/goals.ts";
import { deployNewcomers, placeAtRange, standUp } from "../moving/placing.ts";
import { addPieces } from "../scene/scenes.ts";

/** Points goals, keys and rulings at the id that a secret has been given on coming out. */
function renumber(game: Game, from: number, to: number): void {
  const scenes = [game.scene ?? game.draft?.scene, game.shelved?.draft.scene].filter((scene) => scene !== undefined);
  const [things, goals] = [scenes.flatMap((scene) => scene.things), scenes.flatMap((scene) => scene.goals)];
  const swap = <Other>(id: number | Other): number | Other => (id === from ? to : id);
  for (const thing of things) {
    Object.assign(thing, { id: swap(thing.id), key: swap(thing.key) });
    if (thing.ruling) thing.ruling.uncovers = swap(thing.ruling.uncovers);
  }
  for (const goal of goals) renumberGoal(goal, swap<number>);
}

function publicId(game: Game, id: number): number {
  if (id < SECRET_IDS) return id;
  const fresh = newId(game);
  renumber(game, id, fresh);
  return fresh;
}

/** After any intent: things that the players can now see are numbered as if they had just been made. */
export function numberThings(game: Game): void {
  for (const { id } of thingsOf(game)) publicId(game, id);
}

function teamIn(game: Game, team: Team, idFor: (id: number) => number): Team {
  const namesake = named(game.teams, team.name);
  const known = game.teams.find(({ id }) => id === team.id) ?? (namesake?.owner === team.owner ? namesake : undefined);
  if (known && known.id !== team.id) renumber(game, team.id, known.id);
  if (known) return known;
  const added = { ...team, id: idFor(team.id), name: unusedName(foldedNames(game.teams), team.name), leader: null };
  game.teams.push(added);
  return added;
}

/** Nobody is refused a name for being a secret's, so it is the hidden model that gives way. */
function namesFor(game: Game, hidden: readonly Hidden[]): string[] {
  const open = foldedNames(game.models);
  const taken = new Set([...open, ...foldedNames(game.hidden.map(({ model }) => model))]);
  return hidden.map(({ model }) => {
    if (!open.has(fold(model.name))) return model.name;
    const stem = groupName(model) ?? model.name;
    const name = unusedName(taken.add(fold(stem)), stem);
    taken.add(fold(name));
    return name;
  });
}

/** Puts hidden models among the others, each on the cell where it hides. */
export function joinHidden(
  stage: Pick<Step, "game" | "rules">,
  hidden: readonly Hidden[],
  idFor = (id: number): number => id,
): Model[] {
  const { game } = stage;
  const names = namesFor(game, hidden);
  const teams = new Map<number, number>();
  const models = hidden.map(({ model, team }, index): Model => {
    const teamId = teams.get(team.id) ?? teamIn(game, team, idFor).id;
    teams.set(team.id, teamId);
    return { ...model, team: teamId, id: idFor(model.id), name: names[index] ?? model.name };
  });
  game.models = [...game.models, ...models].sort((a, b) => a.id - b.id);
  if (!game.scene) return models;
  addPieces(
    stage,
    models.filter(({ vitality }, index) => vitality > 0 && hidden[index]?.present),
  );
  for (const [index, model] of models.entries())
    Object.assign(pieceOf(game, model) ?? {}, {
      from: game.scene.round + 1,
      cell: hidden[index]?.cell,
      ...(hidden[index]?.conditions && { conditions: structuredClone(hidden[index].conditions) }),
    });
  return models;
}

/** Whether the game has room for them among its models and teams. */
export function hasRoomFor({ models, teams }: Game, hidden: readonly Hidden[]): boolean {
  const all = new Set([...teams, ...hidden.map(({ team }) => team)].map(({ id }) => id));
  return models.length + hidden.length <= LIMITS.models && all.size <= LIMITS.teams;
}

/** Where it hid, or as near as there is room. */
function stepOut(game: Game, model: Model, { cell, range }: Hidden): void {
  const { field } = game;
  const blocked =
    field &&
    cell &&
    (terrainAt(field, cell) === "wall" || standingWhere(game, (other) => sameCell(other, cell)).length > 1);
  if (blocked) standUp(game, model);
  else if (!field && range !== null) placeAtRange(game, [model], range);
}

/** Brings hidden models into the open, and into the scene in time to act in this round. */
export function revealModels(step: Step, hidden: readonly Hidden[]): Model[] {
  const { game } = step;
  if (!hasRoomFor(game, hidden))
    refuse(`A game holds at most ${LIMITS.models} models in ${LIMITS.teams} teams. Make room with /character remove.`);
  const arriving = hidden.map((each) => ({ ...each, present: true }));
  const models = joinHidden(step, arriving, (id) => publicId(game, id));
  game.hidden = game.hidden.filter((each) => !hidden.includes(each));
  for (const [index, model] of models.entries()) {
    const [piece, was] = [pieceOf(game, model), hidden[index]];
    const at = was?.cell ?? was?.range ?? undefined;
    if (piece && was) {
      piece.from = Math.max(1, sceneOf(game).round);
      model.played = true;
      stepOut(game, model, was);
    } else if (game.draft && was?.present && model.vitality > 0 && at !== undefined)
      step.followUps.push({ kind: "place", who: model.id, at });
  }
  deployNewcomers(game);
  const places = models.map((model) => [model.name, ...cellsOf(game, [model]).map(cellName)].join(" at "));
  note(step, "map", `Out of hiding: ${listed(places)}.`);
  return models;
}
