import type { Game, Hidden } from "../../state/game.ts";
import { copyOf } from "../../state/game.ts";
import type { IntentOf, Who } from "../../state/intents.ts";
import { findWho, splitList } from "../../state/lookup.ts";
import { thingById, thingMeant } from "../../state/places.ts";
import type { RuleSet, Step } from "../../state/rule-set.ts";
import { isHidden, thingsOnStage } from "../../state/secrets.ts";
import { fold, namesOf } from "../../text/names.ts";
import { attempt, listed, quoted, Refusal, referToGm, refuse } from "../../text/refusal.ts";
import { asSet, asStored, ensureScene } from "../scene/draft.ts";
import { bringToLight } from "../things/things.ts";
import { joinHidden, revealModels } from "./hiding.ts";
/** A copy of the game to look at, with these hidden models among the others: in the scene, or in the next. */
export function withHidden<G extends Game>(game: G, rules: RuleSet, hidden: readonly Hidden[]): G {
  const copy = copyOf(game);
  ensureScene(copy);
  const whole = asSet(copy, rules);
  joinHidden({ game: whole, rules }, hidden);
  return game.scene ? whole : asStored(whole);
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
      ? refuse(`${quoted(part)} does not pick out anything hidden. Choose from ${listed(names, "or")}.`)
      : models;
  });
  if (found.length === 0) refuse(`Say what to reveal: ${listed(names, "or")}.`);
  const isMeant = ({ id }: { id: number }): boolean => found.some((each) => each.id === id);
  const hidden = game.hidden.filter(({ model }) => isMeant(model));
  if (hidden.length > 0) revealModels(step, hidden);
  for (const thing of things.filter(isMeant)) step.followUps.push({ kind: "uncover", thing: thing.id });
}

/** Tells the GM, and nobody else, that a name which means no model in the open means a hidden one. */
export function requireRevealed(
  { game, rules, by }: Pick<Step, "game" | "rules" | "by">,
  who: Who | null | undefined,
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

export function uncover(step: Step, { thing }: IntentOf<"uncover">): void {
  bringToLight(step, thingById(step.game, thing) ?? refuse("That thing is no longer in the scene."));
}
