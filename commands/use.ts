import { action, type Command, command } from "../src/interaction/command.ts";
import { choice, flag, required, text } from "../src/interaction/options.ts";
import { myCharacter, targets } from "../src/interaction/suggest.ts";
import { usables } from "../src/interaction/suggest-things.ts";
import { RIDES, USES } from "../src/rules/state/things.ts";

export const use: Command = command(
  "use",
  action({
    description: "Open a door, search, take a prize, spend or hand over an item, or board a vehicle",
    options: {
      thing: required(text("Which thing", usables)),
      how: choice("What to do with it; by default the obvious", [...USES, ...RIDES]),
      to: text("Whom a prize or an item is handed to", targets),
      character: text("Who does it", myCharacter),
      luck: flag("Add your Luck to a roll, and risk 1 of it (Pulp Action)"),
    },
    run: ({ how, ...options }, { tables, caller }) =>
      tables.play(
        caller,
        how === "board" || how === "leave"
          ? { kind: "ride", vehicle: options.thing, how, character: options.character }
          : { kind: "handle", how, ...options },
      ),
  }),
);
