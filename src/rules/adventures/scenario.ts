import { z } from "zod";
import type { Battlefield } from "../battlefield/field.ts";
import { readMap } from "../battlefield/map-text.ts";
import { givesPoints } from "../play/goals/goals.ts";
import { readGoal } from "../play/goals/words.ts";
import { setField } from "../play/moving/placing.ts";
import { onStage } from "../play/scene/draft.ts";
import { startScene } from "../play/scene/scenes.ts";
import { setThingOut } from "../play/things/editing.ts";
import type { Game, Model } from "../state/game.ts";
import type { IntentOf } from "../state/intents.ts";
import { teamOf } from "../state/lookup.ts";
import { inPlay, sceneOf, sideOf } from "../state/pieces.ts";
import type { Step } from "../state/rule-set.ts";
import { nameSchema } from "../text/limits.ts";
import { named } from "../text/names.ts";
import { referToGm, refuse } from "../text/refusal.ts";
import { adventureSchema } from "./format.ts";
import { scenery, usesMap } from "./staging.ts";
export const SCENARIO_RULES = "supersystem";
const SIDES = ["south", "north"] as const;
/** In a goal, these words stand for whoever leads the other side. */
const THEIR_LEADER = "their leader";

/** The scenery of an adventure's scene, with no cast: any two sides fight over it, each from its own edge. */
export const scenarioSchema = adventureSchema.shape.scenes.element
  .pick({ name: true, opening: true, things: true })
  .extend({
    /** What people type: the name of its file. */
    id: nameSchema,
    about: z.string(),
    rounds: z.int().positive(),
    map: z.array(z.string()),
    goals: z.array(z.strictObject({ win: z.string(), side: z.enum(SIDES).optional() })),
  });
export type Scenario = z.infer<typeof scenarioSchema>;

export function fieldFor({ map, name }: Scenario): Battlefield {
  return readMap(map.join("\n"), name);
}

/** A side's named leader, or else the first of its models. */
function leaderOf(game: Game, side: number): Model {
  const models = inPlay(game).filter((model) => sideOf(game, model) === side);
  return (
    models.find((model) => teamOf(game, model).leader === model.id) ??
    models[0] ??
    referToGm("A scenario needs two sides standing.", "The GM can revive the fallen with /gm rest.")
  );
}

function requireClearStage(game: Game, { name, things }: Scenario): void {
  if (game.rules !== SCENARIO_RULES)
    referToGm(`${name} is for SuperSystem.`, "Play it with /spar in another channel, or try /gm adventure here.");
  if (game.scene) referToGm(`${game.scene.name} is still under way.`, "/turn shows it, and the GM can /scene end it.");
  if (game.draft)
    referToGm("Another scene is being set here.", "The GM can play it with /scene start, or /scene end it.");
  const [namesake] = things.flatMap((thing) => named(game.models, thing.name) ?? []);
  if (namesake) refuse(`${name} needs the name ${namesake.name}. Rename that character with /character edit.`);
}

/** Does all that a GM would to set the scenario out and begin it, so that anyone may. */
export function startScenario(step: Step, intent: IntentOf<"start-scene">): void {
  const { game } = step;
  const scenario = scenarioSchema.parse(intent.scenario);
  requireClearStage(game, scenario);
  const asGm = { ...step, by: { ...step.by, gm: true } };
  // The shifting of scenery is no part of the story.
  const backstage = { ...asGm, events: [], forGm: [], hidden: { ...step.hidden, events: [] } };
  const set = { ...scenario, notes: [], cast: [], goals: [] };
  for (const { intent: cue } of scenery(set, usesMap(game.field !== null, set))) {
    if (cue.kind === "field") setField(backstage, cue);
    if (cue.kind === "object") onStage(backstage, () => setThingOut(backstage, cue));
  }
  startScene(asGm, { ...intent, name: intent.name || scenario.name });

  const scene = sceneOf(game);
  if (scene.sides.length > SIDES.length)
    refuse(`${scenario.name} is for two sides, and there are ${scene.sides.length}. Name who plays, with teams.`);
  scene.scenario = { id: scenario.id, rounds: scenario.rounds };
  for (const { win, side } of scenario.goals) {
    const own = side ? SIDES.indexOf(side) : null;
    const whose = own === null ? null : leaderOf(game, own).team;
    const duel = win === `fell ${THEIR_LEADER}` && own !== null;
    scene.goals.push(duel ? { kind: "fell", whose, models: [leaderOf(game, 1 - own).id] } : readGoal(game, win, whose));
  }
  const clock = `After round ${scenario.rounds}, ${scene.goals.some(givesPoints) ? "the most points win, and then the greater share of Vitality" : "the greater share of Vitality wins"}.`;
  step.events.push({ kind: "narrated", text: [...scenario.opening, clock].join("\n\n") });
}
