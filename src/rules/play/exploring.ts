import { allTheWay, isModel, type Target, towards } from "../state/destinations.ts";
import type { Game, Model, ModelOf } from "../state/game.ts";
import type { Act, Attack, IntentOf, Move, PlayKind } from "../state/intents.ts";
import { findModel, findWho, idsOf, NO_CHARACTER, obvious, oneOf, ownerOf, ownModels } from "../state/lookup.ts";
import {
  areFoes,
  canSee,
  cellOf,
  cellsOf,
  hasComeOver,
  inContact,
  inPlay,
  isBystander,
  isInPlay,
  pieceOf,
  requireInPlay,
} from "../state/pieces.ts";
import { cellsAt, isAt, samePlace, thingMeant } from "../state/places.ts";
import type { RulesFor, Step } from "../state/rule-set.ts";
import { actFor } from "../state/step.ts";
import type { Place } from "../state/things.ts";
import { attempt, Refusal, referToGm, refuse } from "../text/refusal.ts";
import { isRetry } from "./actions.ts";
import { requireTarget } from "./aiming.ts";
import { exitsOf } from "./goals/ways-out.ts";
import { boardingMeant, isAtHand } from "./moving/boarding.ts";
import { doorFinder } from "./moving/doors.ts";
import { spreadOver } from "./moving/placing.ts";
import { startFight } from "./scene/free-play.ts";
import { talkTo } from "./talking.ts";
import { planItemUse } from "./things/items.ts";
import { needsRoll, planHandling } from "./things/using.ts";
import { noteTried, requireUntried } from "./tries.ts";
import { refuseWhile } from "./waiting.ts";

/*
 * A scene without turns. Anyone may act at any time, and walks to what they use. Each deed is still the game's own rule,
 * which charges nothing for it.
 */

/** Someone's own characters in the scene, the one that they would mean first. The cast acts only when it is named. */
export function explorersOf<G extends Game>({ game, by }: Pick<Step<G>, "game" | "by">): ModelOf<G>[] {
  const own = game.models.filter((model) => ownerOf(game, model) === by.owner && isInPlay(game, model));
  const first = obvious(own);
  return first ? [...new Set([first, ...own])] : own;
}

/** Why someone has nobody to act with. */
export function refuseOnlooker({ game, by }: Pick<Step, "game" | "by">): never {
  const own = game.models.find((model) => ownerOf(game, model) === by.owner);
  if (own) requireInPlay(game, own);
  return refuse(by.gm ? "Each player does that for their own character. To act for one, name it." : NO_CHARACTER);
}

/** Who is acting: those who are named, or else their player's first. */
export function explorers<G extends Game>(
  step: Step<G>,
  { character, all }: Pick<Move, "character" | "all">,
): ModelOf<G>[] {
  const { game, by } = step;
  const named = character
    ? findWho(game, character, ownModels(game, by))
    : explorersOf(step).slice(0, all ? undefined : 1);
  const present = named.filter((model) => isInPlay(game, model));
  const models = present.length > 0 ? present : named;
  if (models.length === 0) refuseOnlooker(step);
  for (const model of models) requireInPlay(game, actFor(step, model));
  const owed = game.questions.find(({ model, holdsTurn }) => holdsTurn && idsOf(models).includes(model));
  return owed ? refuseWhile(game, owed) : models;
}

function hasReached(game: Game, model: Model, target: Target): boolean {
  return isModel(target) ? target.id === model.id || inContact(game, model, target) : isAt(game, model, target);
}

/** Says whether the model has got there. It stops short where it notices something. */
function walkTo(step: Step, model: Model, target: Target): boolean {
  const { game, rules } = step;
  if (hasReached(game, model, target)) return true;
  const door = doorFinder(game)(model, isModel(target) ? cellOf(game, target) : target);
  if (door && attempt(() => rules.footing(game, model).walk(allTheWay(target))) instanceof Refusal)
    refuse(`${door.name} is shut, and in the way. Open it first, with /use thing:${door.name}`);
  const assume = isModel(target) ? rules.strideOf(model) : null;
  rules.plays.move(step, { kind: "move", character: model.id, to: towards(target), assume });
  return hasReached(game, model, target);
}

/** Those whom a party has won over. With no turns the bot does not play them, so they go where they are led. */
export function followersOf(game: Game, party: readonly Model[]): Model[] {
  return inPlay(game).filter((model) => hasComeOver(game, model) && party.some((each) => !areFoes(game, each, model)));
}

function isMakingForExit(game: Game, model: Model, { to }: Move): Place | undefined {
  const place = typeof to === "object" && to?.kind === "place" ? to.place : undefined;
  return place && exitsOf(game, model).find((exit) => samePlace(exit, place));
}

/** With no GM the party takes its way out together, so that nobody is waited for at the door. */
function leavingWith(game: Game, intent: Move): Model[] {
  const heroes = inPlay(game).filter((model) => typeof ownerOf(game, model) === "number");
  return game.selfRun && intent.all && heroes.some((hero) => isMakingForExit(game, hero, intent)) ? heroes : [];
}

/** Where friends have filled a model's way out by standing about in it, one of them steps aside. */
function moveOne(step: Step, model: Model, intent: Move): void {
  const { game, rules } = step;
  const exit = isMakingForExit(game, model, intent);
  const there = exit && game.field ? inPlay(game).filter((other) => isAt(game, other, exit)) : [];
  const full = exit && there.length >= cellsAt(game, exit).length && !there.includes(model);
  const friend = full && there.find((other) => !areFoes(game, model, other) && !isMakingForExit(game, other, intent));
  const piece = friend && pieceOf(game, friend);
  const cells = friend ? cellsOf(game, [friend]) : [];
  if (piece) piece.cell = null;
  try {
    rules.plays.move(step, { ...intent, character: model.id, all: null });
  } finally {
    if (friend && game.field) spreadOver(game, game.field, [friend], cells);
  }
}

/** A company moves one by one, and whoever cannot stays behind. It is refused only if nobody can. */
function move(step: Step, intent: Move): void {
  const { game, by } = step;
  const others = leavingWith(game, intent).filter((model) => ownerOf(game, model) !== by.owner);
  const followers = by.gm ? [] : [...others, ...followersOf(game, explorersOf(step))];
  const named = intent.character ? findWho(game, intent.character, ownModels(game, by)) : [];
  const led = named.length > 0 && named.every((model) => followers.includes(model));
  const models = led ? named : [...explorers(step, intent), ...(intent.all ? followers : [])];
  const outcomes = models.map((model) => {
    const mover = followers.includes(model) ? { owner: ownerOf(game, model), gm: false } : by;
    return attempt(() => moveOne({ ...step, by: mover }, model, intent));
  });
  if (outcomes.every((outcome) => outcome instanceof Refusal)) throw outcomes[0];
}

function handle(step: Step, intent: IntentOf<"handle">): void {
  const { game, rules } = step;
  const model = oneOf(explorers(step, intent));
  const use = planItemUse(game, model, intent, "anywhere");
  if (use) {
    if (walkTo(step, model, use.to ?? model)) rules.plays.handle(step, { ...intent, character: model.id });
    return;
  }
  const handling = planHandling(game, model, intent, "anywhere");
  const { thing, to } = handling;
  if (needsRoll(game, model, handling)) requireUntried(game, model, thing, "use", intent.luck);
  const there = to ?? (thing.carrier === null ? { thing: thing.id } : model);
  if (walkTo(step, model, there)) rules.plays.handle(step, { ...intent, character: model.id });
}

function ride(step: Step, intent: IntentOf<"ride">): void {
  const model = oneOf(explorers(step, intent));
  const { vehicle } = boardingMeant(step.game, model, intent);
  if (isAtHand(step.game, step.rules.scale, model, vehicle) || walkTo(step, model, vehicle))
    step.rules.plays.ride(step, { ...intent, character: model.id });
}

/** A word carries across a room, so a model walks only to somebody whom it cannot see. */
export function goAndTalk(step: Step, intent: IntentOf<"talk">): void {
  const { game, rules } = step;
  const [model, listener] = [oneOf(explorers(step, intent)), findModel(game, intent.target)];
  requireTarget(game, model, listener);
  if (isRetry(step, model, { target: listener.id, skill: rules.usual.talk }))
    requireUntried(game, model, listener, "use", intent.luck);
  if (canSee(game, model, listener) || walkTo(step, model, listener)) talkTo(step, { ...intent, character: model.id });
}

/** Anyone may try anything, in the scene or out of it. Only a thing must be reached first. */
function act(step: Step, intent: Act): void {
  const thing = intent.target && thingMeant(step.game, intent.target);
  const model = thing ? oneOf(explorers(step, intent)) : undefined;
  if (!thing || !model) step.rules.plays.act(step, intent);
  else if (walkTo(step, model, { thing: thing.id })) step.rules.plays.act(step, { ...intent, character: model.id });
}

/** An attack on anybody starts the fight. Force on a thing does not, and nor does an aid. */
function attack(step: Step, typed: Attack): void {
  const { game, rules } = step;
  const models = explorers(step, typed);
  const purpose = rules.purposeOf(game, models[0] ?? refuseOnlooker(step), typed);
  const thing = thingMeant(game, typed.target);
  const one = (): Model => findModel(game, typed.target);
  // Closing is free, so it is done before any fight begins.
  const closes = typed.approach && models.length === 1 && !typed.nearest;
  const intent = { ...typed, character: idsOf(models), all: null, ...(closes && { approach: null, range: null }) };
  const trying = purpose === "force" || purpose === "aid" ? { target: thing ?? one(), how: purpose } : null;
  if (trying) requireUntried(game, oneOf(models), trying.target, trying.how, typed.luck);
  if (closes && !walkTo(step, oneOf(models), thing ? { thing: thing.id } : one())) return;
  if (purpose === "fight" && !models.every((model) => isBystander(game, model))) startFight(step, models);
  const before = thing?.body?.vitality;
  rules.plays.attack(step, trying ? { ...intent, character: oneOf(models).id } : intent);
  if (trying && thing?.body?.vitality === before) noteTried(game, oneOf(models), trying.target.id, trying.how);
}

function noTurns(): never {
  return referToGm(
    "This scene has no turns, so anyone may move, /use and /act at any time. An attack starts the fight.",
    "So does the GM's Start the fight.",
  );
}

/** What takes the place of a game's own rule, while there are no turns. */
export const EXPLORING: Partial<RulesFor<Game, PlayKind>> = {
  move,
  handle,
  ride,
  act,
  attack,
  activate: noTurns,
  volley: noTurns,
  pass: noTurns,
  done: noTurns,
};
