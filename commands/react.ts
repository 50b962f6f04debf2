import { action, type Command, command } from "../src/interaction/command.ts";
import { readPage } from "../src/interaction/listings.ts";
import { choice, flag, text } from "../src/interaction/options.ts";
import { myCharacters, orAsTyped, places, skills, targets, weapons } from "../src/interaction/suggest.ts";
import { actorOf } from "../src/records/seats.ts";
import { reactionIntent } from "../src/rules/play/reacting.ts";
import { play } from "../src/table/core/update.ts";

export const react: Command = command(
  "react",
  action({
    description: "Answer an offer to react: fire, move, act or decline. Alone, it gives you the buttons",
    options: {
      character: text("For whom; by default all of yours who are asked", myCharacters),
      choice: choice("A ready-made reaction", ["fire", "fire-luck", "cover", "away", "decline"]),
      target: text("Whom to attack, or act upon", targets),
      with: text("The weapon; by default your best", weapons),
      range: text("With no map, how far the target is"),
      to: text("Where to move", places),
      doing: text("Anything else, such as: dive for the door"),
      skill: text("The skill for that", orAsTyped(skills)),
      luck: flag("Add your Luck, and risk 1 of it"),
    },
    run(options, call) {
      const { character, luck: _, ...reaction } = options;
      if (Object.values(reaction).every((value) => value === null)) return readPage(call, "reactions", character);
      return call.tables.visit(call.caller, (visit) =>
        play(visit, reactionIntent(visit.table.game, actorOf(visit.table, call.caller.user.id), options)),
      );
    },
  }),
);
