import type { Game, Hidden, Model } from "../../state/game.ts";
import { copyOf } from "../../state/game.ts";
import type { IntentOf, Ref } from "../../state/intents.ts";
import { findWho, idsOf, splitList, teamOf } from "../../state/lookup.ts";
import { sceneOf } from "../../state/pieces.ts";
import { thingMeant } from "../../state/places.ts";
import type { RuleSet, Step } from "../../state/rule-set.ts";
import { hiddenKnownTo, isHidden, nextSecretId, SECRET_IDS, thingsOnStage } from "../../state/secrets.ts";
import { inSecret, noteForGm } from "../../state/step.ts";
import { fold, namesOf } from "../../text/names.ts";
import { attempt, listed, quoted, Refusal, referToGm, refuse } from "../../text/refusal.ts";
import { spawn } from "../gm.ts";
import { setGoal } from "../goals/words.ts";
import { inDraft, onStage } from "../scene/draft.ts";
import { bringToLight } from "../things/things.ts";
import { holdingTurn } from "../waiting.ts";
import { joinHidden, revealModels } from "./hiding.ts";
/** A copy of the game with these hidden models among the others: in the scene, or in the one that is being set. */
export function withHidden<G extends Game>(game: G, rules: RuleSet, hidden: readonly Hidden[]): G {
  const stage = { game: copyOf(game), rules };
  if (game.scene) joinHidden(stage, hidden);
  else inDraft(stage, () => joinHidden(stage, hidden));
  return stage.game;
}

/** The hidden models that a name means to whoever typed it. A team, a group or `all` means those in the open, if any are. */
export function hiddenNamed({ game, rules, by }: Step, who: Ref | null | undefined): Hidden[] {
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
export function backstage(step: Step, rule: (step: Step) => void): void {
  const { game, rules } = step;
  const whole = { ...withHidden(game, rules, game.hidden), nextId: nextSecretId(game) };
  rule({ ...inSecret(step), game: whole });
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
        piece: was?.piece ?? null,
      };
    });
}

export function spawnHidden(step: Step, intent: IntentOf<"spawn">): void {
  backstage(step, (secret) => spawn(secret, intent));
  noteForGm(step, "gm", "Hidden, until they are noticed, they act, or you /gm reveal them.");
}

/** A goal may name a hidden model. */
export function setAnyGoal(step: Step, intent: IntentOf<"goal">): void {
  const { game, rules } = step;
  onStage(step, () => {
    const whole = withHidden(game, rules, game.hidden);
    whole.models = whole.models.filter(({ id }) => !intent.without?.includes(id));
    setGoal({ ...step, game: whole }, intent);
    sceneOf(game).goals = sceneOf(whole).goals;
  });
}

/** The GM's `/gm reveal`: models, groups, teams, things, or all. */
export function reveal(step: Step, { who }: IntentOf<"reveal">): void {
  const { game, rules } = step;
  const things = thingsOnStage(game).filter(({ hidden }) => hidden);
  const whole = withHidden(game, rules, game.hidden);
  const secret = { ...whole, models: whole.models.filter(({ id }) => isHidden(game, id)) };
  const names = namesOf([...secret.models, ...things]);
  if (names.length === 0)
    referToGm("Nothing is hidden.", "/gm spawn and /gm object hide what they make, with hidden:True.");
  const found = splitList(who).flatMap((part): { id: number }[] => {
    // Whoever was left hidden in an earlier scene comes into this one only by name.
    if (fold(part) === "all")
      return [...game.hidden.flatMap(({ model, present }) => (present || !game.scene ? model : [])), ...things];
    const thing = thingMeant(secret, part, things);
    const models = thing ? [thing] : attempt(() => findWho(secret, part));
    return models instanceof Refusal
      ? refuse(`${quoted(part)} names no one thing that is hidden. Choose from ${listed(names, "or")}.`)
      : models;
  });
  if (found.length === 0) refuse(`Say what to reveal: ${listed(names, "or")}.`);
  const isMeant = ({ id }: { id: number }): boolean => found.some((each) => each.id === id);
  const hidden = game.hidden.filter(({ model }) => isMeant(model));
  if (hidden.length > 0) revealModels(step, hidden);
  for (const thing of things.filter(isMeant)) onStage(step, () => bringToLight(step, thing));
}

/** Whoever is about to act comes out of hiding first, and takes the turn. */
export function springOut(step: Step, hidden: readonly Hidden[]): Model[] {
  const { game, rules } = step;
  const models = revealModels(step, hidden);
  rules.settle(step);
  if (game.scene && !holdingTurn(game)) rules.ambush(game, models);
  return models;
}

/** Tells the GM, and nobody else, that a name which means no model in the open means a hidden one. */
export function requireRevealed(
  { game, rules, by }: Pick<Step, "game" | "rules" | "by">,
  who: Ref | null | undefined,
): void {
  if (!by.gm || !who || game.hidden.length === 0 || !(attempt(() => findWho(game, who)) instanceof Refusal)) return;
  const models = attempt(() => findWho(withHidden(game, rules, game.hidden), who));
  const names = models instanceof Refusal ? [] : namesOf(models.filter(({ id }) => isHidden(game, id)));
  if (names.length > 0)
    referToGm(
      `${listed(names, "and", 4)} ${names.length > 1 ? "are" : "is"} hidden.`,
      "/gm reveal brings them out; then try again.",
    );
}
