import { action, type Command, commandGroup } from "../src/interaction/command.ts";
import { choice, flag, required, text, whole } from "../src/interaction/options.ts";
import { anyCharacter, orAsTyped, skills, targets, teams, weapons } from "../src/interaction/suggest.ts";
import { actorOf } from "../src/records/seats.ts";
import { DIFFICULTIES, RANKS } from "../src/rules/dice/action-roll.ts";
import { planRoll } from "../src/rules/dice/roll-plan.ts";
import { rollOdds } from "../src/rules/odds/roll.ts";
import { forecast } from "../src/rules/referee/forecast.ts";
import { matchUp } from "../src/rules/referee/simulation.ts";
import { planRollIn } from "../src/rules/referee/table-talk.ts";
import { Simulator } from "../src/table/workers/simulator.ts";
import { attackOddsReply, battleOddsReply, rollOddsReply } from "../src/views/pages/odds.ts";

/** What a player is weighing up is their own business, unless they say otherwise. */
const share = flag("Show it to the channel");

const roll = action({
  description: "The exact odds of anything that /roll takes",
  options: {
    pool: required(text("The dice, or a name from your sheet", orAsTyped(skills))),
    vs: text("The pool that opposes it"),
    tn: whole("The target number", 1, 1000),
    rank: choice("As Pulp Action, at this rank", RANKS),
    difficulty: choice("Pulp Action's difficulty", DIFFICULTIES),
    character: text("Whose sheet to read", anyCharacter),
    share,
  },
  async run({ share, ...request }, { tables, caller }) {
    const table = await tables.find(caller);
    const plan = table ? planRollIn(table.game, actorOf(table, caller.user.id), request) : planRoll(request);
    return { ...rollOddsReply(rollOdds(plan)), private: !share };
  },
});

const attack = action({
  description: "The exact odds that an attack hits, wounds and puts out",
  options: {
    attacker: required(text("Who attacks", anyCharacter)),
    target: required(text("Whom", targets)),
    range: text("How far you take the target to be, or contact"),
    with: text("A weapon, or close, ranged, mental or grab", weapons),
    cover: flag("Whether the target has cover (Pulp Action)"),
    share,
  },
  async run({ share, ...query }, { tables, caller }) {
    const { game } = await tables.read(caller);
    return { ...attackOddsReply(forecast(game, query)), private: !share };
  },
});

/** One for the process, since it rations the process's cores. It holds no thread until it is used. */
const simulator = new Simulator();

const battle = action({
  description: "Simulate 1,000 SuperSystem battles, to see if a fight is fair",
  options: { team: required(text("One team", teams)), vs: required(text("The other", teams)) },
  costly: true,
  async run({ team, vs }, { tables, caller }) {
    const { game } = await tables.read(caller);
    const pairing = matchUp(game, team, vs);
    return battleOddsReply(pairing, await simulator.run(pairing, tables.chance.loose));
  },
});

export const odds: Command = commandGroup("odds", "The odds of a roll, an attack or a battle", {
  roll,
  attack,
  battle,
});
