import { action, type Command, command } from "../src/interaction/command.ts";
import { choice, flag, required, text, whole } from "../src/interaction/options.ts";
import {
  collectionFor,
  planRollAt,
  savedNames,
  savedSkills,
  tableForRoll,
  withSaved,
} from "../src/interaction/own-sheets.ts";
import { asOnlooker, sharedIf } from "../src/interaction/sharing.ts";
import { anyCharacter, orAsTyped, skills } from "../src/interaction/suggest.ts";
import { actorAt } from "../src/records/seats.ts";
import { rollIn } from "../src/rules/collections/sheet-rolls.ts";
import { DIFFICULTIES, RANKS } from "../src/rules/dice/action-roll.ts";
import { rollPlan } from "../src/rules/dice/free-roll.ts";
import { play } from "../src/table/core/update.ts";
import { storyPanel } from "../src/views/story/story.ts";

export const roll: Command = command(
  "roll",
  action({
    description: "Roll dice: 5D[2], 6D[1] vs 5D, 5D tn 3, strike, 2d10+3",
    anywhere: true,
    options: {
      pool: required(text("The dice, or a name from your sheet", orAsTyped(withSaved(skills, savedSkills)))),
      vs: text("The pool that opposes it, such as 5D[2] or Zoya dodge"),
      tn: whole("The target number", 1, 1000),
      label: text("What the roll is for"),
      secret: flag("Only you and the GM may see it"),
      character: text("Whose sheet to read", withSaved(anyCharacter, savedNames)),
      rank: choice("Roll as Pulp Action, at this rank", RANKS),
      difficulty: choice("Pulp Action's difficulty", DIFFICULTIES),
    },
    async run({ secret, ...request }, call) {
      const { tables, caller } = call;
      const table = await tableForRoll(secret ? call : asOnlooker(call), request);
      if (table?.channelId === caller.channelId && table.status !== "ended") {
        const saved = await collectionFor(call, request);
        return tables.visit(caller, (visit) =>
          play(visit, rollIn(visit.table.game, actorAt(visit.seat), request, secret, saved)),
        );
      }
      // A thread's roll reads its parent's sheets, but is no part of that game's story.
      const plan = await planRollAt(call, table, request);
      return sharedIf(!secret, call, () => ({ panels: [storyPanel([rollPlan(plan, tables.chance.loose)], () => "")] }));
    },
  }),
);
