import { action, type Command, command } from "../src/interaction/command.ts";
import { choice, flag, required, text } from "../src/interaction/options.ts";
import { actingCharacters, listOf, weapons } from "../src/interaction/suggest.ts";
import { targetsAndThings } from "../src/interaction/suggest-things.ts";
import { DIFFICULTIES } from "../src/rules/dice/action-roll.ts";

export const attack: Command = command(
  "attack",
  action({
    description: "Attack, from the roll to hit to the lost Vitality",
    options: {
      target: required(text("Whom, or a thing to break", listOf(targetsAndThings))),
      character: text("Who attacks; the GM may name several", actingCharacters),
      with: text("Pulp Action: a weapon. SuperSystem: a power, close, ranged, mental, grab or escape", weapons),
      approach: flag("Close with the target first"),
      luck: flag("Add your Luck, and risk 1 of it (Pulp Action)"),
      range: text("With no map, how far the target is"),
      cover: flag("With no map, whether the target has cover"),
      difficulty: choice("Overrule range and cover (Pulp Action's GM)", DIFFICULTIES),
      flag: flag("Let every player react (Pulp Action's GM)"),
    },
    run: (options, { tables, caller }) => tables.play(caller, { kind: "attack", ...options }),
  }),
);
