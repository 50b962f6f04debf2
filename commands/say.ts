import { action, type Command, command } from "../src/interaction/command.ts";
import { person, text } from "../src/interaction/options.ts";
import { openSpeechForm, speak } from "../src/interaction/speaking.ts";
import { myCharacter } from "../src/interaction/suggest.ts";

export const say: Command = command(
  "say",
  action({
    description: "Speak in character. A GM who names no character narrates",
    options: {
      text: text("The words. Leave them out and a form opens, for paragraphs"),
      character: text("Who speaks. A GM may give any name, for a walk-on part", myCharacter),
      to: person("Whisper it to this person alone"),
    },
    run: ({ text, character, to }, call) =>
      text === null ? openSpeechForm(call, character, to) : speak(call, { text, character, to }),
  }),
);
