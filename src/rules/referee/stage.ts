import { asSet, asStored, ensureScene, tidyScene } from "../play/scene/draft.ts";
import { takeOffStage } from "../play/scene/scenes.ts";
import { requireRevealed, withHidden } from "../play/secrets/backstage.ts";
import { numberThings, revealModels } from "../play/secrets/hiding.ts";
import { fieldInView } from "../play/things/things.ts";
import { holdingTurn } from "../play/waiting.ts";
import type { Game, Hidden, Model } from "../state/game.ts";
import type { Intent, Who } from "../state/intents.ts";
import { INTENTS } from "../state/intents.ts";
import { findWho, idsOf, teamOf } from "../state/lookup.ts";
import { isActing } from "../state/pieces.ts";
import type { Rule, Step } from "../state/rule-set.ts";
import { hiddenKnownTo, nextSecretId, SECRET_IDS } from "../state/secrets.ts";
import type { Stage } from "../state/stages.ts";
import { inSecret, noteForGm } from "../state/step.ts";
import { attempt, Refusal, refuse } from "../text/refusal.ts";

/*
 * A rule sees `game.scene` and `game.models`, and nothing else. The scene that the GM is setting is stored in
 * `game.draft`, and hidden models in `game.hidden`. This file lends them to the intents whose stage asks for them.
 */

type Change = (step: Step) => void;

/** Sets up the stage that the intent's row names, applies the rule on it, and takes it down. */
export function onStage(step: Step, intent: Intent, rule: Rule<Game, Intent>): void {
  const { scene, hidden } = INTENTS[intent.kind].stage;
  const play = (step: Step, given = intent): void => SCENES[scene](step, (staged) => rule(staged, given));
  const who = "who" in intent ? intent.who : "character" in intent ? intent.character : null;
  const byGm = hidden === "stay" && step.by.gm;
  const meant = byGm || hidden === "spring" ? hiddenNamed(step, who) : [];

  if (byGm && (meant.length > 0 || ("hidden" in intent && intent.hidden))) backstage(step, play);
  else if (meant.length > 0 && "character" in intent)
    play(step, { ...intent, character: idsOf(springOut(step, meant)) });
  else {
    const refusal = attempt(() => play(step));
    if (refusal instanceof Refusal) {
      requireRevealed(step, who);
      throw refusal;
    }
  }
}

/** After every intent, whatever its stage. */
export function putInOrder(step: Step): void {
  unshelveDraft(step);
  numberThings(step.game);
  tidy(step);
}

const BEING_SET =
  "The next scene is being set, out of the players' sight. /scene start begins it, and /scene end clears it away.";

const SCENES: Record<Stage["scene"], (step: Step, change: Change) => void> = {
  live: (step, change) => change(step),
  next(step, change) {
    const { scene, draft } = step.game;
    if (!scene && !draft) noteForGm(step, "gm", BEING_SET);
    if (scene) change(step);
    else inDraft(inSecret(step), change);
  },
  ground(step, change) {
    const { draft } = step.game;
    // While the players see another battlefield, a change to this one is no news to them.
    if (draft) inDraft(draft.shown === undefined ? step : inSecret(step), change);
    else change(step);
  },
  new(step, change) {
    if (!step.by.gm) shelveDraft(step);
    change(step);
  },
};

/** For one change, the scene that is being set stands where one under way would. */
function inDraft(step: Step, change: Change): void {
  const { game, rules } = step;
  ensureScene(game);
  Object.assign(game, asSet(game, rules));
  change(step);
  Object.assign(game, asStored(game));
}

function tidy(step: Step): void {
  if (step.game.scene || step.game.draft) SCENES.next(step, tidyScene);
}

/**
 * A player must not learn that the GM is setting a scene. So when they begin one of their own, the GM's is put by,
 * with its battlefield and the places of its hidden models.
 */
function shelveDraft(step: Step): void {
  const { game } = step;
  const { draft, field } = game;
  if (!draft) return;
  const places = game.hidden.flatMap(({ model, present, cell, range }) =>
    present ? { model: model.id, cell, range } : [],
  );
  game.field = fieldInView(game);
  delete draft.shown;
  game.shelved = { draft, field, places };
  game.draft = null;
  takeOffStage(game);
  noteForGm(step, "gm", "A player has begun a scene. The one that you were setting is kept until theirs is over.");
}

/** Once the players' scene is over, the GM's is as they left it, but for any models that have gone. */
export function unshelveDraft(step: Step): void {
  const { game } = step;
  if (game.scene || !game.shelved) return;
  const { draft, field, places } = game.shelved;
  const left = game.field;
  delete game.shelved;
  Object.assign(game, { draft, field });
  if (JSON.stringify(fieldInView(game)) !== JSON.stringify(left)) {
    draft.shown = left;
    noteForGm(step, "gm", "The scene that you were setting has its own battlefield still, which your /map shows.");
  }
  for (const each of game.hidden) {
    const place = places.find(({ model }) => model === each.model.id);
    if (place) Object.assign(each, { present: true, cell: place.cell, range: place.range });
  }
  tidy(step);
}

/** The hidden models that a name means to whoever typed it. A team, a group or `all` means those in the open, if any are. */
function hiddenNamed({ game, rules, by }: Step, who: Who | null | undefined): Hidden[] {
  const known = hiddenKnownTo(game, by);
  if (!who || known.length === 0) return [];
  const models = attempt(() => findWho(withHidden(game, rules, known), who));
  if (models instanceof Refusal) return [];
  const meant = known.filter(({ model }) => idsOf(models).includes(model.id));
  if (meant.length === 0 || meant.length === models.length) return meant;
  if (attempt(() => findWho(game, who)) instanceof Refusal)
    refuse("Some of those are hidden, and some are not. Give the command once for each kind.");
  return [];
}

/** Applies an ordinary rule to a copy that has the hidden in it, and keeps only what became of them. */
function backstage(step: Step, change: Change): void {
  const { game, rules } = step;
  const whole = { ...withHidden(game, rules, game.hidden), nextId: nextSecretId(game) };
  change({ ...inSecret(step), game: whole });
  const { pieces = [], ranges = [] } = whole.scene ?? whole.draft?.scene ?? {};
  const before = new Map(game.hidden.map((each) => [each.model.id, each]));
  game.hidden = whole.models
    .filter(({ id }) => id >= SECRET_IDS || before.has(id))
    .map((model) => {
      const [was, piece] = [before.get(model.id), pieces.find((each) => each.model === model.id)];
      const stated = [
        ...ranges.filter(({ between }) => between.includes(model.id)),
        ...(whole.draft?.ranges.filter((each) => each.model === model.id) ?? []),
      ];
      return {
        model,
        team: teamOf(whole, model),
        present: piece !== undefined || !was,
        cell: piece?.cell ?? null,
        range: stated[0]?.range ?? was?.range ?? null,
        tried: was?.tried ?? [],
        ...(piece?.conditions && { conditions: piece.conditions }),
      };
    });
}

/** Whoever is about to act comes out of hiding first, and takes the turn. */
function springOut(step: Step, hidden: readonly Hidden[]): Model[] {
  const { game, rules } = step;
  const models = revealModels(step, hidden);
  rules.settle(step);
  const acting = models.filter((model) => isActing(game, model));
  if (acting.length > 0 && !holdingTurn(game)) rules.ambush(game, acting);
  return models;
}
