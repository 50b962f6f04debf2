import { action, type Command, command } from "../src/interaction/command.ts";
import { choice, flag, required, text, whole } from "../src/interaction/options.ts";
import { anyCharacter, orAsTyped, skills } from "../src/interaction/suggest.ts";
import { actorOf } from "../src/records/seats.ts";
import { DIFFICULTIES, RANKS } from "../src/rules/dice/action-roll.ts";
import { rollPlan } from "../src/rules/dice/free-roll.ts";
import { planRoll } from "../src/rules/dice/roll-plan.ts";
import { planRollIn } from "../src/rules/referee/table-talk.ts";
import { storyPanel } from "../src/views/story/story.ts";

export const roll: Command = command(
  "roll",
  action({
    description: "Roll dice: 5D[2], 6D[1] vs 5D, 5D tn 3, strike, 2d10+3",
    options: {
      pool: required(text("The dice, or a name from your sheet", orAsTyped(skills))),
      vs: text("The pool that opposes it"),
      tn: whole("The target number", 1, 1000),
      label: text("What the roll is for"),
      secret: flag("Only you and the GM may see it"),
      character: text("Whose sheet to read", anyCharacter),
      rank: choice("Roll as Pulp Action, at this rank", RANKS),
      difficulty: choice("Pulp Action's difficulty", DIFFICULTIES),
    },
    async run({ secret, ...request }, { tables, caller }) {
      const table = await tables.find(caller);
      if (table?.channelId === caller.channelId && table.status !== "ended")
        return tables.play(caller, { kind: "roll", request, secret });
      // A thread's roll reads its parent's sheets, but is no part of that game's story.
      const plan = table ? planRollIn(table.game, actorOf(table, caller.user.id), request) : planRoll(request);
      return { private: Boolean(secret), panels: [storyPanel([rollPlan(plan, tables.chance.loose)], () => "")] };
    },
  }),
);
