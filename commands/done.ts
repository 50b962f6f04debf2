import { action, type Command, command } from "../src/interaction/command.ts";
import { text } from "../src/interaction/options.ts";
import { actingCharacters } from "../src/interaction/suggest.ts";

export const done: Command = command(
  "done",
  action({
    description: "End your turn",
    options: { character: text("Whose turn; the GM may name several", actingCharacters) },
    run: (options, { tables, caller }) => tables.play(caller, { kind: "done", ...options }),
  }),
);
