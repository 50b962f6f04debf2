import type { Game } from "../state/game.ts";
import type { Intent, PlayKind } from "../state/intents.ts";
import { findWho } from "../state/lookup.ts";
import { isBystander } from "../state/pieces.ts";
import type { Rule, Step } from "../state/rule-set.ts";
import { requireGm } from "../state/step.ts";
import { attempt, Refusal } from "../text/refusal.ts";
import { EXPLORING } from "./exploring.ts";

function isForBystanders({ game }: Step, intent: Intent): boolean {
  if (!("character" in intent) || !intent.character || !game.models.some(({ side }) => side === "none")) return false;
  const { character } = intent;
  const models = attempt(() => findWho(game, character));
  return !(models instanceof Refusal) && models.every((model) => isBystander(game, model));
}

const DEEDS: readonly Intent["kind"][] = ["move", "attack", "act", "handle", "ride"];

/** Bystanders have no turn. Named, they act at any time and for no points, as everyone does in a scene without turns. */
export function orOutOfTurn(usual: Rule<Game, Intent>): Rule<Game, Intent> {
  return (step, intent) => {
    const { scene } = step.game;
    const rule = DEEDS.includes(intent.kind) && (EXPLORING[intent.kind as PlayKind] as Rule<Game, Intent>);
    if (!scene || !rule || !isForBystanders(step, intent)) return usual(step, intent);
    if (intent.kind === "attack") requireGm(step, "attack with a bystander");
    if (scene.free) return usual(step, intent);
    const { begun } = scene;
    scene.free = true;
    rule(step, intent);
    delete scene.free;
    return Object.assign(scene, { begun });
  };
}
