import { canBeTried } from "../dice/action-roll.ts";
import type { Declared, Opposition } from "../play/actions.ts";
import { declare, hardnessOrAsk } from "../play/actions.ts";
import { planBoarding } from "../play/moving/boarding.ts";
import { itemUseText, planItemUse } from "../play/things/items.ts";
import { asAction, handlingText, needsRoll, planHandling } from "../play/things/using.ts";
import type { Act, IntentOf } from "../state/intents.ts";
import { findModel, likelyModels, oneOf } from "../state/lookup.ts";
import { isInPlay } from "../state/pieces.ts";
import { actFor, dropQuestions, note, requireGm, requireStanding } from "../state/step.ts";
import { refuse } from "../text/refusal.ts";
import { rollDeed } from "./actions.ts";
import { commit } from "./agenda.ts";
import { actors, carryOut } from "./declaring.ts";
import { offerReaction, owedReaction, reactWith } from "./reactions.ts";
import { skillNamed } from "./sheets/skills.ts";
import { asDifficulty, offersLuck, poolFor } from "./skill-rolls.ts";
import type { ActionOf, PulpStep } from "./state.ts";
import { CENTIMETRES } from "./state.ts";
/** Rolls an action whose difficulty is now known. One that cannot be tried costs nothing. */
export function rollDeclared(step: PulpStep, declared: Declared, against: Opposition): void {
  const { game } = step;
  const { model: id, target, doing, skill, luck } = declared;
  const model = findModel(game, id);
  const deed: ActionOf<"deed"> = {
    kind: "deed",
    model: id,
    target,
    doing,
    skill,
    luck,
    ...(typeof against === "object" ? { difficulty: "normal", vs: against.vs } : { difficulty: asDifficulty(against) }),
    ...(declared.thing && { thing: declared.thing }),
  };
  if (!declared.holdsTurn || !canBeTried(poolFor(game, model, skill, deed.difficulty, luck))) {
    rollDeed(step, deed);
    offerAgain(step, declared);
  } else if (declared.reaction) reactWith(step, model, deed);
  else if (model.points === 0) note(step, "setback", `${model.name} has no action point left for it: ${doing}`);
  else commit(step, [deed], declared.flag);
}

/** A reaction that is ruled out costs nothing, not even the chance to react. */
export function offerAgain(step: PulpStep, { model, offer }: Declared): void {
  if (offer) offerReaction(step, { kind: "offer", model, ...offer });
}

export function act(step: PulpStep, intent: Act): void {
  const { game, by } = step;
  if (intent.flag) requireGm(step, "flag an action for everyone to react to");
  const meant = intent.character ? [findModel(game, intent.character)] : likelyModels(game, by);
  const inTurn = !game.scene?.free && meant.some((model) => isInPlay(game, model));
  const { models, reaction } = inTurn
    ? actors(step, { character: intent.character ? meant[0]?.id : null })
    : { models: meant, reaction: false };
  const model = actFor(step, oneOf(models));
  requireStanding(model);
  const skill = skillNamed(model.sheet, intent.skill);
  if (intent.luck && skill === "Luck") refuse("Luck cannot be added to itself. Leave luck out.");
  const offer = owedReaction(game, model);
  const declared = {
    ...declare(step, model, intent, skill),
    luck: offersLuck(game, model, intent.luck),
    reaction,
    flag: Boolean(intent.flag),
    holdsTurn: inTurn,
    ...(offer && { offer: { to: offer.to, attackers: offer.attackers, about: offer.about } }),
  };
  dropQuestions(game, (question) => question === offer);
  const hardness = hardnessOrAsk(step, model, declared, intent.difficulty);
  if (hardness !== null) rollDeclared(step, declared, hardness);
}

export function useThing(step: PulpStep, intent: IntentOf<"handle">): void {
  const { game } = step;
  const who = actors(step, intent);
  const model = oneOf(who.models);
  const use = planItemUse(game, model, intent);
  if (use) {
    const { item, how, to } = use;
    carryOut(
      step,
      who,
      [{ kind: "item", model: model.id, target: to?.id ?? null, doing: itemUseText(use), item, how }],
      null,
    );
    return;
  }
  const handling = planHandling(game, model, intent);
  if (needsRoll(game, model, handling)) {
    const action = asAction(step.rules, model, handling, intent.luck);
    // In quotes, a skill of the GM's invention is not taken for a slip.
    act(step, { ...action, skill: `"${action.skill}"`, luck: action.skill === "Luck" ? false : action.luck });
    return;
  }
  const { thing, how, to } = handling;
  carryOut(
    step,
    who,
    [{ kind: "use", model: model.id, target: to?.id ?? null, doing: handlingText(handling), thing: thing.id, how }],
    null,
  );
}

export function ride(step: PulpStep, intent: IntentOf<"ride">): void {
  const who = actors(step, intent);
  const model = oneOf(who.models);
  const { vehicle, how } = planBoarding(step.game, CENTIMETRES, model, intent);
  const doing = `${how} ${vehicle.name}`;
  carryOut(step, who, [{ kind: "ride", model: model.id, target: null, doing, vehicle: vehicle.id, how }], null);
}
