import { readRange } from "../../battlefield/distances.ts";
import type { Draft, Game, Model } from "../../state/game.ts";
import type { IntentOf, Spot } from "../../state/intents.ts";
import { findWho, idsOf, ownerOf, teamOf } from "../../state/lookup.ts";
import { butTheTurned, inPlay, pieceOf, sceneOf, sideOf } from "../../state/pieces.ts";
import { speedOf } from "../../state/riders.ts";
import type { RuleSet, Step } from "../../state/rule-set.ts";
import { note, noteForGm, readPhrase, requireStanding } from "../../state/step.ts";
import { fold, named, pick } from "../../text/names.ts";
import { attempt, Refusal, refuse } from "../../text/refusal.ts";
import { dropVoidGoals } from "../goals/goals.ts";
import { followCarried } from "../moving/boarding.ts";
import { placeModels, rangeMeant, readStartingCells, vehicleAt } from "../moving/placing.ts";
import { setThingOut } from "../things/editing.ts";
import { fieldInView } from "../things/things.ts";
import { addPieces, emptyScene, endScene, takeOffStage, UNTITLED } from "./scenes.ts";
/** The game with the scene that is being set in the place of one under way: to draw it, check it, save it or change it. */
export function asSet<G extends Game>(game: G, rules: RuleSet): G {
  return game.draft && !game.scene ? { ...game, scene: { ...game.draft.scene, turn: rules.firstTurn() } } : game;
}

/** The other way: the scene that is being set goes back into `draft`, where it is stored. */
export function asStored<G extends Game>(game: G): G {
  if (!game.draft || !game.scene) return game;
  const { turn: _unplayed, ...scene } = game.scene;
  return { ...game, scene: null, draft: { ...game.draft, scene } };
}

/** With no scene under way or being set, the next is begun, empty. */
export function ensureScene(game: Game): void {
  if (!game.scene) game.draft ??= { scene: emptyScene(UNTITLED, []), entrance: null, ranges: [] };
}

function requireTakesPlayers(game: Game, vehicle: Model): void {
  const { owner, side } = teamOf(game, vehicle);
  const isCasts = vehicle.side === "cast" || (!vehicle.side && !side && typeof owner === "string");
  if (speedOf(vehicle) === undefined || isCasts)
    refuse(`The players cannot ride ${vehicle.name}. With /gm set, give it a speed, and side:none.`);
}

function checkEntrance({ game, rules }: Step, entrance: string): void {
  const vehicle = vehicleAt(game, entrance);
  if (vehicle) requireTakesPlayers(game, vehicle);
  else if (game.field) readStartingCells(game, game.field, entrance);
  else readRange(rules.scale, entrance);
}

/** The players may not have come yet, so their place is kept as it was typed. */
function setEntrance(step: Step, typed: string): void {
  const { game } = step;
  const entrance = readPhrase(typed) ?? "";
  checkEntrance(step, entrance);
  Object.assign(game.draft ?? {}, { entrance });
  note(step, "map", `The players will start at ${entrance}.`);
}

/** Where models will start the scene that is being set. */
function placeAhead(step: Step, draft: Draft, models: readonly Model[], at: Spot): void {
  const { game, rules } = step;
  for (const model of models) requireStanding(model);
  const vehicle = vehicleAt(game, at);
  if (vehicle && !pieceOf(game, vehicle)) {
    if (game.field) refuse(`${vehicle.name} has no place in this scene yet. Place it first, and then its riders.`);
    addPieces(step, [vehicle]);
  }
  addPieces(step, vehicle ? models.filter((model) => model !== vehicle) : models);
  placeModels(step, models, at);
  if (game.field) return;
  const others = draft.ranges.filter(({ model }) => !idsOf(models).includes(model));
  const placed = vehicle ? [] : models.map(({ id }) => ({ model: id, range: rangeMeant(rules.scale, at) }));
  draft.ranges = [...others, ...placed];
  sceneOf(game).ranges = [];
}

export function place(step: Step, { who, at }: IntentOf<"place">): void {
  const { game } = step;
  const { draft } = game;
  const typed = typeof who === "string" && typeof at === "string";
  const thing = typed && !named(game.models, who) && named(sceneOf(game).things, who);
  const standing = game.models.filter(({ vitality }) => vitality > 0);
  if (thing) setThingOut(step, { kind: "object", name: thing.name, at });
  else if (!draft) placeModels(step, findWho(game, who, inPlay(game)), at);
  else if (typed && fold(who) === "players") setEntrance(step, at);
  else placeAhead(step, draft, findWho(game, who, standing), at);
}

/** Nothing in a scene names a model that has gone, and none that is out waits for it to begin. */
export function tidyScene(step: Step): void {
  const { game } = step;
  const [scene, { draft }] = [sceneOf(game), game];
  if (draft) {
    const standing = new Set(idsOf(game.models.filter(({ vitality }) => vitality > 0)));
    scene.pieces = scene.pieces.filter(({ model, cell }) => standing.has(model) && (cell !== null || !game.field));
    draft.ranges = draft.ranges.filter(({ model }) => standing.has(model));
    const { entrance } = draft;
    if (entrance && attempt(() => checkEntrance(step, entrance)) instanceof Refusal) {
      note(step, "map", `The players can no longer start at ${entrance}. /gm place who:players names another place.`);
      draft.entrance = null;
    }
  }
  followCarried(step);
  if (scene.goals.length > 0) dropVoidGoals(step);
}

function readWinner(game: Game, typed: string): string | null {
  const sides = sceneOf(game).sides.map((name) => ({ name }));
  const present = game.models.filter((model) => pieceOf(game, model));
  const exact = named(sides, typed);
  if (exact) return exact.name;
  if (fold(typed) === "draw") return null;
  const team = named(game.teams, typed);
  const isMeant = (model: Model): boolean =>
    fold(typed) === "players" ? typeof ownerOf(game, model) === "number" : model.team === team?.id;
  const [side, another] = new Set(
    [named(present, typed) ?? butTheTurned(present.filter(isMeant))].flat().map((model) => sideOf(game, model)),
  );
  return (another === undefined && sides[side ?? -1]?.name) || pick(sides, typed, "side").name;
}

/** The GM ends the scene, or clears away one that was being set. */
export function endByHand(step: Step, { winner }: IntentOf<"end-scene">): void {
  const { game } = step;
  if (!game.draft) {
    endScene(step, winner ? readWinner(game, winner) : null, winner ? "ruling" : null);
    return;
  }
  if (winner) refuse("That scene has not begun, so nobody can win it. /scene start begins it.");
  game.field = fieldInView(game);
  game.draft = null;
  takeOffStage(game);
  noteForGm(step, "gm", "The scene that was being set is cleared away. Its models stay in the game.");
}
