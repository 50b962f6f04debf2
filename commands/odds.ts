import { action, type Command, commandGroup } from "../src/interaction/command.ts";
import { download } from "../src/interaction/files.ts";
import { choice, file, flag, required, text, whole } from "../src/interaction/options.ts";
import {
  gameOrCollection,
  orSaved,
  planRollAt,
  savedMembers,
  savedNames,
  savedSkills,
  savedTeamNames,
  tableForRoll,
  withSaved,
} from "../src/interaction/own-sheets.ts";
import { inPublic, sharedIf } from "../src/interaction/sharing.ts";
import {
  anyCharacter,
  orAsTyped,
  selfRunAdventures,
  skills,
  targets,
  teams,
  weapons,
} from "../src/interaction/suggest.ts";
import { chooseSaved, findSavedTeam, savedCharacters } from "../src/rules/collections/collection.ts";
import { DIFFICULTIES, RANKS } from "../src/rules/dice/action-roll.ts";
import { rollOdds } from "../src/rules/odds/roll.ts";
import { matchUp } from "../src/rules/simulation/battles.ts";
import { forecast } from "../src/rules/simulation/forecast.ts";
import { LIMITS } from "../src/rules/text/limits.ts";
import { refuse } from "../src/rules/text/refusal.ts";
import { checkedAdventure } from "../src/table/adventures/adventures.ts";
import { adventureToTest, isKeptFrom, runPlaytest } from "../src/table/adventures/playtesting.ts";
import { Simulator } from "../src/table/workers/simulator.ts";
import { attackOddsReply, battleOddsReply, rollOddsReply } from "../src/views/pages/odds.ts";
import { playtestHeadline, playtestReport } from "../src/views/pages/playtest.ts";

/** What a player is weighing up is their own business, unless they say otherwise. */
const share = flag("Show it to the channel");

const roll = action({
  description: "The exact odds of anything that /roll takes",
  anywhere: true,
  options: {
    pool: required(text("The dice, or a name from your sheet", orAsTyped(withSaved(skills, savedSkills)))),
    vs: text("The pool that opposes it, such as 5D[2] or Zoya dodge"),
    tn: whole("The target number", 1, 1000),
    rank: choice("As Pulp Action, at this rank", RANKS),
    difficulty: choice("Pulp Action's difficulty", DIFFICULTIES),
    character: text("Whose sheet to read", withSaved(anyCharacter, savedNames)),
    share,
  },
  run: ({ share, ...request }, call) =>
    sharedIf(share, call, async (call) =>
      rollOddsReply(rollOdds(await planRollAt(call, await tableForRoll(call, request), request))),
    ),
});

const attack = action({
  description: "The exact odds that an attack hits, wounds and puts out",
  anywhere: true,
  options: {
    attacker: required(text("Who attacks", orSaved(anyCharacter, savedMembers))),
    target: required(text("Whom", orSaved(targets, savedMembers))),
    range: text("How far you take the target to be, or contact"),
    with: text("A weapon, or close, ranged, mental or grab", weapons),
    cover: flag("Whether the target has cover (Pulp Action)"),
    share,
  },
  run: ({ share, ...query }, call) =>
    sharedIf(share, call, async (call) => {
      const game = await gameOrCollection(
        call,
        query.attacker,
        (saved) =>
          chooseSaved(
            savedCharacters(saved).map((each) => ({ ...each, name: each.member.name })),
            query.attacker,
          ).team,
      );
      return attackOddsReply(forecast(game, query));
    }),
});

/** One for the process, since it rations the process's cores. It holds no thread until it is used. */
const simulator = new Simulator();

const battle = action({
  description: "Simulate 1,000 SuperSystem battles, to see if a fight is fair",
  anywhere: true,
  options: {
    team: required(text("One team", orSaved(teams, savedTeamNames))),
    vs: required(text("The other", orSaved(teams, savedTeamNames))),
  },
  costly: true,
  run: ({ team, vs }, call) =>
    inPublic(call, async (call) => {
      const game = await gameOrCollection(call, team, (saved) => findSavedTeam(saved, team));
      const pairing = matchUp(game, team, vs);
      return battleOddsReply(pairing, await simulator.run(pairing, call.tables.chance.loose));
    }),
});

const adventure = action({
  description: "Playtest an adventure: the bot plays it a few hundred times, and tells you how it went",
  anywhere: true,
  options: {
    name: text("Which adventure; by default the one in this channel", orAsTyped(selfRunAdventures)),
    file: file("An adventure of your own"),
  },
  costly: true,
  async run({ name, file }, { tables, caller }) {
    if (name && file) refuse("Give a name or a file, not both.");
    const chosen = file
      ? (await checkedAdventure(await download(file, LIMITS.gameBytes))).adventure
      : await adventureToTest(tables, caller, name);
    const result = await runPlaytest(tables, chosen);
    // Whoever has the file can read it.
    const secret = !file && (await isKeptFrom(tables, caller, chosen));
    return secret ? playtestHeadline(chosen, result) : playtestReport(chosen, result);
  },
});

export const odds: Command = commandGroup("odds", "The odds of a roll, an attack, a battle or an adventure", {
  roll,
  attack,
  battle,
  adventure,
});
