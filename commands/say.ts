import { action, type Command, command } from "../src/interaction/command.ts";
import { person, required, text } from "../src/interaction/options.ts";
import { myCharacter } from "../src/interaction/suggest.ts";
import { whisperTo } from "../src/table/play/secrets.ts";

export const say: Command = command(
  "say",
  action({
    description: "Speak in character; or as a GM who names nobody, narrate",
    options: {
      text: required(text("The words")),
      character: text("Who speaks. A GM may give any name, for a walk-on part", myCharacter),
      to: person("Whisper it to this person alone"),
    },
    run({ to, ...options }, { tables, caller }) {
      const words = { kind: "say", ...options } as const;
      return to ? tables.visit(caller, (visit) => whisperTo(visit, to, words)) : tables.play(caller, words);
    },
  }),
);
