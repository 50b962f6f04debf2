import { requireVenue } from "../src/interaction/challenging.ts";
import type { Command } from "../src/interaction/command.ts";
import { action, commandGroup } from "../src/interaction/command.ts";
import { showLeague } from "../src/interaction/league.ts";
import { flag, keyword, required, text, whole } from "../src/interaction/options.ts";
import { inPublic, sharedIf } from "../src/interaction/sharing.ts";
import { maps, scenarios } from "../src/interaction/suggest.ts";
import { HIGHEST_CAP } from "../src/records/challenge.ts";
import { fold } from "../src/rules/text/names.ts";
import { refuse } from "../src/rules/text/refusal.ts";
import { readGround } from "../src/table/adventures/ready-made.ts";
import { readyScenarios } from "../src/table/adventures/scenarios.ts";
import { entrantOf, readSeason, requireOn, requireOrganiser, startLeague } from "../src/table/club/leagues.ts";
import { endingQuestion, leagueCard, leavingQuestion } from "../src/views/pages/league.ts";

const start = action({
  description: "Start a SuperSystem league in this channel: everyone plays everyone, each battle in a thread",
  options: {
    name: required(text("What to call it")),
    map: keyword("A ready-made battlefield, a size such as 24x24, or none; by default, arena", maps),
    scenario: keyword("Fight for a goal; or all, for each scenario in turn", async (typing) => [
      "all",
      ...(await scenarios(typing)),
    ]),
    cap: whole("The most that a team may be rated", 1, HIGHEST_CAP),
  },
  async run({ name, map, scenario, cap }, call) {
    if (!call.threads)
      refuse("A league is started in a server's text channel, where each battle can have a thread. Start it in one.");
    await requireVenue(call, "A league");
    const each = fold(scenario ?? "") === "all" ? readyScenarios().map(({ id }) => id) : [scenario];
    const grounds = each.map((typed) => readGround(map, typed));
    const league = await startLeague(call.tables, call.caller, { name, grounds, cap: cap ?? undefined });
    return inPublic(call, () => leagueCard(league));
  },
});

export const league: Command = commandGroup("league", "A season for a club", {
  start,
  show: action({
    description: "The table, the cross-table, and who is awaited",
    options: { share: flag("Show it to the channel") },
    costly: true,
    run: ({ share }, call) => sharedIf(share, call, showLeague),
  }),
  leave: action({
    description: "Leave the league. It asks first",
    async run(_, { tables, caller }) {
      const season = await readSeason(tables, caller);
      entrantOf(season, caller.user.id);
      return leavingQuestion(season);
    },
  }),
  end: action({
    description: "End the league early, with no winner (its organiser). It asks first",
    async run(_, { tables, caller }) {
      const season = await readSeason(tables, caller);
      requireOrganiser(season.league, caller, "end the league");
      requireOn(season);
      return endingQuestion(season);
    },
  }),
});
