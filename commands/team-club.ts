import { challengeAsUsual, makeChallenge } from "../src/interaction/challenging.ts";
import type { Action } from "../src/interaction/command.ts";
import { action } from "../src/interaction/command.ts";
import { readPage } from "../src/interaction/listings.ts";
import { flag, keyword, person, required, text, whole } from "../src/interaction/options.ts";
import { sharedIf } from "../src/interaction/sharing.ts";
import { maps, scenarios } from "../src/interaction/suggest.ts";
import { HIGHEST_CAP } from "../src/records/challenge.ts";
import { namesOf } from "../src/rules/text/names.ts";
import { readGround } from "../src/table/adventures/ready-made.ts";
import { contendersOf } from "../src/table/club/challenges.ts";
export const standings: Action = action({
  description: "This server's players and teams, by their battles against each other",
  options: {
    player: person("One player's recent results, and their record against each opponent"),
    share: flag("Show it to the channel"),
  },
  costly: true,
  run: ({ player, share }, call) => sharedIf(share, call, (call) => readPage(call, "standings", player?.id)),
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
    cap: whole("The most that either team may be rated", 1, HIGHEST_CAP),
  },
  run: ({ user, team, map, scenario, cap }, call) =>
    team || map || scenario || cap
      ? makeChallenge(call, user, team, { ...readGround(map, scenario), cap: cap ?? undefined })
      : challengeAsUsual(call, user),
});
