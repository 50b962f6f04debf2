import { action, type Command, command } from "../src/interaction/command.ts";
import { flag, required, text } from "../src/interaction/options.ts";
import { hardnesses, myCharacter, orAsTyped, skills, targetSkills } from "../src/interaction/suggest.ts";
import { targetsAndThings } from "../src/interaction/suggest-things.ts";

export const act: Command = command(
  "act",
  action({
    description: "Try anything. The GM says how hard it is, and the dice roll",
    options: {
      doing: required(text("What you try, such as: search the tomb")),
      skill: required(text("The skill, attribute or power that you use", orAsTyped(skills))),
      character: text("Who tries it", myCharacter),
      target: text("Whom or what it is done to", targetsAndThings),
      luck: flag("Add your Luck, and risk 1 of it (Pulp Action)"),
      difficulty: text("The difficulty or TN, to roll at once (GM)", hardnesses),
      vs: text("Make it a contest, against this skill or pool of the target's", orAsTyped(targetSkills)),
      flag: flag("Let every player react (Pulp Action's GM)"),
    },
    run: (options, { tables, caller }) => tables.play(caller, { kind: "act", ...options }),
  }),
);
