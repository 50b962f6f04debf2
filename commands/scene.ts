import { action, type Command, commandGroup } from "../src/interaction/command.ts";
import { flag, keyword, required, text } from "../src/interaction/options.ts";
import { inGame, listOf, myCharacter, myCharacters, scenarios, teams } from "../src/interaction/suggest.ts";
import { beginScene } from "../src/table/adventures/ready-made.ts";
import { readScenario } from "../src/table/adventures/scenarios.ts";
import { closeScene } from "../src/table/adventures/writing.ts";

export const scene: Command = commandGroup("scene", "A battle, or a place to explore", {
  start: action({
    description: "Begin a scene, in turns or without",
    options: {
      name: text("What to call it"),
      teams: text("Who takes part; by default every team", listOf(teams)),
      scenario: keyword("A SuperSystem battle for a goal, on a map of its own", scenarios),
      turns: flag("False lets anyone act at any time (GM). During a scene, this starts or stops the fight"),
    },
    run: ({ scenario, ...options }, { tables, caller }) =>
      tables.visit(caller, (visit) => beginScene(visit, { ...options, scenario: readScenario(scenario) })),
  }),
  deploy: action({
    description: "Before play begins, put a model within 6 cells of your edge",
    options: { who: required(text("Which character", myCharacter)), at: required(text("A cell, such as M32")) },
    run: (options, { tables, caller }) => tables.play(caller, { kind: "deploy", ...options }),
  }),
  join: action({
    description: "Ask to join the scene, and act from the next round",
    options: { who: text("By default, all your characters", myCharacters) },
    run: (options, { tables, caller }) => tables.play(caller, { kind: "join", ...options }),
  }),
  leave: action({
    description: "Take characters out of the scene",
    options: { who: text("By default, all of yours", myCharacters) },
    run: (options, { tables, caller }) => tables.play(caller, { kind: "leave", ...options }),
  }),
  concede: action({
    description: "Give up the fight",
    options: { team: text("By default, yours", teams) },
    run: (options, { tables, caller }) => tables.play(caller, { kind: "concede", ...options }),
  }),
  end: action({
    description: "End the scene, or clear away one that is being set (GM)",
    options: {
      winner: text(
        "The side that has won, or draw",
        inGame((game) => game.scene?.sides ?? []),
      ),
    },
    run: ({ winner }, { tables, caller }) => tables.visit(caller, (visit) => closeScene(visit, winner)),
  }),
});
