import { action, type Command, command } from "../src/interaction/command.ts";
import { required, text } from "../src/interaction/options.ts";
import { myCharacter } from "../src/interaction/suggest.ts";

export const say: Command = command(
  "say",
  action({
    description: "Speak in character; or as a GM who names nobody, narrate",
    options: {
      text: required(text("The words")),
      character: text("Who speaks. A GM may give any name, for a walk-on part", myCharacter),
    },
    run: (options, { tables, caller }) => tables.play(caller, { kind: "say", ...options }),
  }),
);
