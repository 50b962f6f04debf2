import { readRange } from "../../battlefield/distances.ts";
import type { Game, Model } from "../../state/game.ts";
import type { IntentOf } from "../../state/intents.ts";
import { findWho, idsOf, ownerOf } from "../../state/lookup.ts";
import { inPlay, pieceOf, sceneOf, sideOf } from "../../state/pieces.ts";
import type { RuleSet, Step } from "../../state/rule-set.ts";
import { note, noteForGm, readPhrase, requireStanding } from "../../state/step.ts";
import { fold, named, pick } from "../../text/names.ts";
import { attempt, Refusal, refuse } from "../../text/refusal.ts";
import { dropVoidGoals } from "../goals/goals.ts";
import { placeModels, readStartingCells } from "../moving/placing.ts";
import { setThingOut } from "../things/editing.ts";
import { fieldInView, followCarriers } from "../things/things.ts";
import { addPieces, emptyScene, endScene, takeOffStage, UNTITLED } from "./scenes.ts";
/** The game with the scene that is being set in the place of one under way: to draw it, check it or save it. */
export function asSet<G extends Game>(game: G, rules: RuleSet): G {
  return game.draft && !game.scene ? { ...game, scene: { ...game.draft.scene, turn: rules.firstTurn() } } : game;
}

/** Makes a change to the scene under way; or with none, to the next, which the first such change begins to set. */
export function onStage(step: Step, change: () => void): void {
  const { game, events } = step;
  if (game.scene) {
    change();
    return;
  }
  if (!game.draft)
    noteForGm(
      step,
      "gm",
      "The next scene is being set, out of the players' sight. /scene start begins it, and /scene end clears it away.",
    );
  const told = events.length;
  inDraft(step, change);
  step.forGm.push(...events.splice(told));
}

export function inDraft({ game, rules }: Pick<Step, "game" | "rules">, change: () => void): void {
  game.draft ??= { scene: emptyScene(UNTITLED, []), entrance: null, ranges: [] };
  const scene = { ...game.draft.scene, turn: rules.firstTurn() };
  game.scene = scene;
  change();
  const { turn: _unplayed, ...set } = scene;
  game.draft.scene = set;
  game.scene = null;
}

/** For a change to the field, which a scene that is being set must follow, but which sets none. */
export function onGround(step: Step, change: () => void): void {
  const { draft } = step.game;
  // While the players see another battlefield, a change to this one is no news to them.
  if (draft?.shown !== undefined) onStage(step, change);
  else if (draft) inDraft(step, change);
  else change();
}

/** Places models in the scene under way, or where they will start the next. */
export function placeOnStage(step: Step, models: readonly Model[], at: string): void {
  const { game, rules } = step;
  onStage(step, () => {
    const { draft } = game;
    if (draft) {
      for (const model of models) requireStanding(model);
      addPieces(step, models);
    }
    placeModels(step, models, at);
    if (!draft || game.field) return;
    const others = draft.ranges.filter(({ model }) => !idsOf(models).includes(model));
    draft.ranges = [...others, ...models.map(({ id }) => ({ model: id, range: readRange(rules.scale, at) }))];
    sceneOf(game).ranges = [];
  });
}

function checkEntrance({ game, rules }: Step, entrance: string): void {
  if (game.field) readStartingCells(game, game.field, entrance);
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

export function place(step: Step, { who, at }: IntentOf<"place">): void {
  const { game, rules } = step;
  const thing =
    typeof who === "string" && !named(game.models, who) && named(asSet(game, rules).scene?.things ?? [], who);
  if (thing) onStage(step, () => setThingOut(step, { kind: "object", name: thing.name, at }));
  else if (!game.scene && typeof who === "string" && fold(who) === "players")
    onStage(step, () => setEntrance(step, at));
  else
    placeOnStage(
      step,
      findWho(game, who, game.scene ? inPlay(game) : game.models.filter(({ vitality }) => vitality > 0)),
      at,
    );
}

/** After any intent: nothing on the stage names a model that has gone, nor waits for a scene as one that is out. */
export function tidyStage(step: Step): void {
  const { game } = step;
  const { draft } = game;
  if (!game.scene && !draft) return;
  onStage(step, () => {
    const scene = sceneOf(game);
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
    followCarriers(step);
    if (scene.goals.length > 0) dropVoidGoals(step);
  });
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
    [named(present, typed) ?? present.filter(isMeant)].flat().map((model) => sideOf(game, model)),
  );
  return (another === undefined && sides[side ?? -1]?.name) || pick(sides, typed, "side").name;
}

/** The GM ends the scene, or clears away one that was being set. */
export function endByHand(step: Step, { winner }: IntentOf<"end-scene">): void {
  const { game } = step;
  if (!game.draft) {
    endScene(step, winner ? readWinner(game, winner) : null, { stopped: !winner });
    return;
  }
  if (winner) refuse("That scene has not begun, so nobody can win it. /scene start begins it.");
  game.field = fieldInView(game);
  game.draft = null;
  takeOffStage(game);
  noteForGm(step, "gm", "The scene that was being set is cleared away. Its models stay on the roster.");
}
