import { makeChallenge } from "../src/interaction/challenging.ts";
import type { Action } from "../src/interaction/command.ts";
import { action } from "../src/interaction/command.ts";
import { readPage } from "../src/interaction/listings.ts";
import { flag, keyword, person, required, text } from "../src/interaction/options.ts";
import { sharedIf } from "../src/interaction/sharing.ts";
import { maps, scenarios } from "../src/interaction/suggest.ts";
import { fieldFor } from "../src/rules/adventures/scenario.ts";
import { namesOf } from "../src/rules/text/names.ts";
import { refuse } from "../src/rules/text/refusal.ts";
import { readField } from "../src/table/adventures/ready-made.ts";
import { readScenario } from "../src/table/adventures/scenarios.ts";
import { contendersOf } from "../src/table/club/challenges.ts";
export const standings: Action = action({
  description: "This server's players and teams, by their battles against each other",
  options: { share: flag("Show it to the channel") },
  costly: true,
  run: ({ share }, call) => sharedIf(share, call, (call) => readPage(call, "standings")),
});

export const challenge: Action = action({
  description: "Challenge someone to a SuperSystem battle, in a thread of its own",
  options: {
    user: required(person("Your opponent")),
    team: text("Which of your teams, if you have several", async ({ call }) =>
      namesOf(await contendersOf(call.tables, call.caller.user.id)),
    ),
    map: keyword("A ready-made battlefield, a size such as 24x24, or none; by default, arena", maps),
    scenario: keyword("Fight for a goal, on a map of its own", scenarios),
  },
  run({ user, team, map, scenario: typed }, call) {
    const scenario = readScenario(typed);
    if (scenario && map) refuse(`${scenario.name} has a map of its own. Leave out map, or scenario.`);
    return makeChallenge(call, user, team, {
      field: scenario ? fieldFor(scenario) : readField(map ?? "arena"),
      scenario,
    });
  },
});
