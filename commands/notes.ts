import { action, type Command, commandGroup } from "../src/interaction/command.ts";
import { addNote, noteTitles, showNotes } from "../src/interaction/notes.ts";
import { file, person, required, text } from "../src/interaction/options.ts";

export const notes: Command = commandGroup("notes", "The game's clues, people, places and handouts", {
  add: action({
    description: "Keep a note, for everyone unless you say otherwise",
    options: {
      title: required(text("What to call it")),
      text: text("What it says"),
      picture: file("A PNG, JPEG or WebP"),
      to: person("For this person alone: a player, the GM or yourself"),
    },
    costly: true,
    run: ({ title, text, picture, to }, call) => addNote(call, { title, text: text ?? "" }, to, picture),
  }),
  show: action({
    description: "Read your notes, and edit, share or remove them",
    options: { title: text("Which one, or a word in it; by default, a list of all", noteTitles) },
    run: ({ title }, call) => showNotes(call, title ?? ""),
  }),
});
