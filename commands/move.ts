import { action, type Command, command } from "../src/interaction/command.ts";
import { flag, required, text } from "../src/interaction/options.ts";
import { actingCharacters, listOf, targets, weapons } from "../src/interaction/suggest.ts";
import { placesAndThings } from "../src/interaction/suggest-things.ts";

export const move: Command = command(
  "move",
  action({
    description: "Move a character",
    options: {
      to: required(
        text("A cell, a thing, a character to close with, or 4 north. With no map, a distance", placesAndThings),
      ),
      character: text("Who moves; the GM may name several", actingCharacters),
      reach: text("With no map, whom the move ends up touching", listOf(targets)),
      leave: text("With no map, whom it stops touching; by default everyone", listOf(targets)),
      with: text("A power that teleports (SuperSystem)", weapons),
      flag: flag("Let every player react (Pulp Action's GM)"),
    },
    run: (options, { tables, caller }) => tables.play(caller, { kind: "move", ...options }),
  }),
);
