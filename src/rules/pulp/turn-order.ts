import type { Owner } from "../dice/dice.ts";
import { endingTurn, notYourTurn, requireTurnFree } from "../play/waiting.ts";
import type { IntentOf } from "../state/intents.ts";
import { findWho, idsOf, modelsById, ownerOf, ownModels, owns } from "../state/lookup.ts";
import { actingThisRound, hasComeOver, inPlay, requireInPlay, sceneOf } from "../state/pieces.ts";
import { actFor, note } from "../state/step.ts";
import { namesOf } from "../text/names.ts";
import { listed, refuse } from "../text/refusal.ts";
import { pointsOf, setPoints, unitOf, unitsOf } from "./points.ts";
import type { PulpGame, PulpModel, PulpStep } from "./state.ts";
import { isCast } from "./state.ts";

export function modelsUp(game: PulpGame): PulpModel[] {
  const acting = new Set(actingThisRound(game));
  return modelsById(game, game.scene?.turn.up ?? []).filter((model) => model.points > 0 && acting.has(model));
}

/** The models with the most points, leaving out `but`. On equal points, players go before the GM or after. */
function frontRunners(game: PulpGame, but: readonly number[]): PulpModel[] {
  const units = unitsOf(game).filter((unit) => pointsOf(unit) > 0 && !unit.some(({ id }) => but.includes(id)));
  const most = pointsOf(units.flat());
  const tied = units.filter((unit) => pointsOf(unit) === most).flat();
  const favoured = tied.filter((model) => isCast(game, model) === (game.settings.ties === "gm"));
  return favoured.length > 0 ? favoured : tied;
}

/** Tied players roll off once for the turn: their dice are kept, and more are rolled only to part equals. */
function rollOff(step: PulpStep, tied: readonly PulpModel[], depth = 0): PulpModel[] {
  const { game } = step;
  const { rollOffs } = sceneOf(game).turn;
  const faceOf = (owner: Owner): number | undefined => rollOffs.find((entry) => entry.owner === owner)?.faces[depth];
  if (new Set(tied.map((model) => ownerOf(game, model))).size < 2) return [...tied];

  const rolls = [];
  for (const model of tied) {
    const owner = ownerOf(game, model);
    if (faceOf(owner) !== undefined) continue;
    const thrown = step.dice.roll(1, 6, owner);
    const entry = rollOffs.find((other) => other.owner === owner);
    if (entry) entry.faces.push(...thrown.faces);
    else rollOffs.push({ owner, faces: [...thrown.faces] });
    rolls.push({ name: model.name, thrown });
  }
  if (rolls.length > 0) step.events.push({ kind: "roll-off", rolls });
  const best = Math.max(...tied.map((model) => faceOf(ownerOf(game, model)) ?? 0));
  return rollOff(
    step,
    tied.filter((model) => faceOf(ownerOf(game, model)) === best),
    depth + 1,
  );
}

/** Hands the turn to whoever has the most points, and says whether anyone has any. */
export function callNext(step: PulpStep, but: readonly number[] = []): boolean {
  const scene = sceneOf(step.game);
  const up = idsOf(rollOff(step, frontRunners(step.game, but)));
  if (scene.begun || up.join() !== scene.turn.up.join()) scene.activation++;
  Object.assign(scene.turn, { up, acted: false });
  return up.length > 0;
}

export function canPass(game: PulpGame): boolean {
  const { turn } = sceneOf(game);
  return turn.acted && frontRunners(game, turn.up).length > 0;
}

function whoIsUp(game: PulpGame): string {
  return `It is the turn of ${listed(namesOf(modelsUp(game)), "and", 4)}`;
}

/** The models that are up and that this person would mean. A GM with no model of their own up means the player's. */
export function ownModelsUp(step: PulpStep): PulpModel[] {
  const { game, by } = step;
  const up = modelsUp(game);
  const own = up.filter((model) => owns(by, ownerOf(game, model)));
  const plays = inPlay(game).some((model) => owns(by, ownerOf(game, model)));
  if (own.length === 0 && by.gm && !plays) return up;
  return own.length > 0 ? own : notYourTurn(step, whoIsUp(game));
}

/** Someone with several units in a row need not pass between them. */
function comingNext(game: PulpGame): PulpModel[] {
  const { turn } = sceneOf(game);
  const next = turn.acted ? frontRunners(game, turn.up) : [];
  return new Set([...next, ...modelsUp(game)].map((model) => ownerOf(game, model))).size === 1 ? next : [];
}

/** Who an intent says is acting. */
export type Acting = Pick<IntentOf<"done">, "character" | "all">;

/** Who `character` names, or with none all of their own, if they may act now. The GM's models may act as a batch when the first of them is up. */
export function namedUp(step: PulpStep, { character }: Acting): PulpModel[] {
  const { game, by } = step;
  const own = ownModels(game, by);
  // To a GM who plays too, `all` is the cast or their own characters, whichever is up.
  const ownersUp = new Set(modelsUp(game).map((model) => ownerOf(game, model)));
  const ownUp = own.filter((model) => ownersUp.has(ownerOf(game, model)));
  const everyone = ownUp.length > 0 ? ownUp : own;
  const meant = character ? findWho(game, character, everyone) : everyone;
  // Whoever has come over to the players takes a turn apart from the cast.
  const apart = modelsUp(game).some((model) => hasComeOver(game, model));
  const alike = meant.filter((model) => hasComeOver(game, model) === apart || typeof ownerOf(game, model) === "number");
  const named = alike.length > 0 ? alike : meant;
  const acting = actingThisRound(game);
  const batch = named.length > 1;
  const models = (batch ? named.filter((model) => acting.includes(model) && model.points > 0) : named).map((model) =>
    actFor(step, model),
  );
  const leading = new Set([...modelsUp(game), ...comingNext(game)]);
  const mayLead = (model: PulpModel): boolean => leading.has(model);
  const [first] = models;
  if (!first) refuse(`None of those has a point left this round. ${whoIsUp(game)}.`);
  requireInPlay(game, first);
  if (!acting.includes(first)) refuse(`${first.name} has just arrived, and acts from the next round.`);
  if (first.points === 0) refuse(`${first.name} has no action points left this round. ${whoIsUp(game)}.`);
  const cast = models.every((model) => isCast(game, model));
  if (!(cast ? models.some(mayLead) : models.every(mayLead))) {
    refuse(
      `${whoIsUp(game)}, so ${listed(namesOf(models.filter((model) => !mayLead(model))), "and", 4)} must wait. /turn shows the order.`,
    );
  }
  return models;
}

/** Those who act keep the turn until they pass, are done or run out. */
export function keepTurn(game: PulpGame, models: readonly PulpModel[]): void {
  const scene = sceneOf(game);
  const { turn } = scene;
  const acting = idsOf(models.flatMap((model) => unitOf(game, model)));
  // Once a batch has the turn, its members may go on one by one.
  const inBatch = turn.acted && acting.every((id) => turn.up.includes(id));
  if (!inBatch) turn.up = [...new Set(acting)];
  turn.acted = true;
  scene.begun = true;
}

export function pass(step: PulpStep): void {
  const { game, by } = step;
  const { turn } = sceneOf(game);
  requireTurnFree(game);
  const up = (by.gm ? modelsUp(game) : ownModelsUp(step)).map((model) => actFor(step, model));
  if (!turn.acted)
    refuse("You must act once before you can pass. Move, attack or /act. Or give up the points with /done.");
  if (!canPass(game)) refuse("Nobody else has points left, so there is nobody to pass to. Act, or end with /done.");
  note(step, "turn", `${listed(namesOf(up), "and", 4)} ${up.length > 1 ? "pass" : "passes"}.`);
  callNext(step, turn.up);
}

export function done(step: PulpStep, who: Acting): void {
  const { game } = step;
  const scene = sceneOf(game);
  const members = endingTurn(step, () => {
    const models =
      who.character || who.all ? namedUp(step, who) : ownModelsUp(step).map((model) => actFor(step, model));
    return [...new Set(models.flatMap((model) => unitOf(game, model)))];
  });
  setPoints(members, 0);
  scene.begun = true;
  if (!scene.turn.acted) scene.turn.up = [];
  step.events.push({ kind: "turn-ended", names: namesOf(members) });
}
