import type { Roster } from "../roster-files/roster.ts";
import type { Intent } from "../state/intents.ts";
import { foldedNames, type Named, unusedName } from "../text/names.ts";
import type { SceneOpening } from "./opening.ts";
import { USUAL_LIMIT } from "./opening.ts";
import type { Scenario } from "./scenario.ts";

export const CHALLENGE_RULES = "supersystem";

/** All that it takes a GM to get from a new game to the battle of a challenge, between seats 1 and 2. */
export function challengeOpening(
  first: Roster<unknown> & Named,
  second: Roster<unknown> & Named,
  deadlineDays: number,
  scenario?: Scenario,
): SceneOpening {
  const renamed = { ...second, name: unusedName(foldedNames([first]), second.name) };
  const teams = [first, renamed].flatMap((roster, index): Intent[] => [
    { kind: "create-team", name: roster.name, owner: index + 1 },
    { kind: "import-team", roster, team: roster.name, rename: "auto", cast: false },
  ]);
  const setup: Intent[] = [{ kind: "setting", name: "deadline", value: `${deadlineDays} days` }, ...teams];
  return { setup: setup.map((intent) => ({ intent })), start: { scenario, limit: USUAL_LIMIT } };
}
