import type { Game, Model } from "../../state/game.ts";
import type { Intent, IntentOf, ScenarioTerms } from "../../state/intents.ts";
import { teamOf } from "../../state/lookup.ts";
import { inPlay, sceneOf, sideOf } from "../../state/pieces.ts";
import type { Rule, Step } from "../../state/rule-set.ts";
import { named } from "../../text/names.ts";
import { referToGm, refuse } from "../../text/refusal.ts";
import { givesPoints } from "../goals/goals.ts";
import { readGoal } from "../goals/words.ts";
import { startScene } from "./scenes.ts";

/** A side's named leader, or else the first of its models. */
function leaderOf(game: Game, side: number): Model {
  const models = inPlay(game).filter((model) => sideOf(game, model) === side);
  return (
    models.find((model) => teamOf(game, model).leader === model.id) ??
    models[0] ??
    referToGm("A scenario needs two sides standing.", "The GM can revive the fallen with /gm rest.")
  );
}

function requireClearStage(game: Game, { name, rules, things }: ScenarioTerms): void {
  if (game.rules !== rules)
    referToGm(`${name} is for SuperSystem.`, "Play it with /spar in another channel, or try /gm adventure here.");
  if (game.scene) referToGm(`${game.scene.name} is still under way.`, "/turn shows it, and the GM can /scene end it.");
  if (game.draft)
    referToGm("Another scene is being set here.", "The GM can play it with /scene start, or /scene end it.");
  const [namesake] = things.flatMap((thing) => named(game.models, thing.name) ?? []);
  if (namesake) refuse(`${name} needs the name ${namesake.name}. Rename that character with /character edit.`);
}

/** Does all that a GM would to set the scenario out and begin it, so that anyone may. `apply` is the referee's. */
export function startScenario(
  step: Step,
  intent: IntentOf<"start-scene">,
  scenario: ScenarioTerms,
  apply: Rule<Game, Intent>,
): void {
  const { game } = step;
  const { id, name, rounds, field, things, goals, opening } = scenario;
  requireClearStage(game, scenario);
  const asGm = { ...step, by: { ...step.by, gm: true } };
  // The shifting of scenery is no part of the story.
  const unheard = { ...asGm, events: [], forGm: [] };
  apply(unheard, { kind: "field", field });
  for (const thing of things) apply(unheard, { ...thing, kind: "object" });

  startScene(asGm, { ...intent, name: intent.name || name });
  const scene = sceneOf(game);
  if (scene.sides.length > 2)
    refuse(`${name} is for two sides, and there are ${scene.sides.length}. Name who plays, with teams.`);
  scene.scenario = { id, rounds };
  for (const { win, side } of goals) {
    const whose = side === null ? null : leaderOf(game, side).team;
    scene.goals.push(
      win ? readGoal(game, win, whose) : { kind: "fell", whose, models: [leaderOf(game, side ? 0 : 1).id] },
    );
  }
  const decider = scene.goals.some(givesPoints)
    ? "the most points win, and then the greater share of Vitality"
    : "the greater share of Vitality wins";
  step.events.push({ kind: "narrated", text: [...opening, `After round ${rounds}, ${decider}.`].join("\n\n") });
}
