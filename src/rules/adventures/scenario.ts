import { z } from "zod";
import type { Battlefield } from "../battlefield/field.ts";
import { readMap } from "../battlefield/map-text.ts";
import type { ScenarioTerms } from "../state/intents.ts";
import { nameSchema } from "../text/limits.ts";
import { adventureSchema } from "./format.ts";
import { scenery, usesMap } from "./scenery.ts";

const SCENARIO_RULES = "supersystem";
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

/** What the referee needs of a scenario, at a table with a map or without. */
export function termsOf(scenario: Scenario, hasMap: boolean): ScenarioTerms {
  const { id, name, rounds, opening } = scenario;
  const set = { ...scenario, notes: [], cast: [], goals: [] };
  const mapped = usesMap(hasMap, set);
  const things = scenery(set, mapped).flatMap(({ intent }) => (intent.kind === "object" ? intent : []));
  const goals = scenario.goals.map(({ win, side }) => ({
    win: win === `fell ${THEIR_LEADER}` && side ? null : win,
    side: side ? SIDES.indexOf(side) : null,
  }));
  return { id, name, rules: SCENARIO_RULES, rounds, field: mapped ? fieldFor(scenario) : null, things, goals, opening };
}
