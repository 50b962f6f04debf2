import { permissionsWarning } from "../src/interaction/call.ts";
import { type Action, action, type Command, commandGroup } from "../src/interaction/command.ts";
import { importGameFile, saveGame, saveLog } from "../src/interaction/files.ts";
import { readPage } from "../src/interaction/listings.ts";
import { choice, file, flag, keyword, person, required, text, whole } from "../src/interaction/options.ts";
import { inGame, orAsTyped, surfaces, teams } from "../src/interaction/suggest.ts";
import { rulesOf } from "../src/rules/referee/registry.ts";
import { RULES_NAMES } from "../src/rules/state/game.ts";
import { settingsIn } from "../src/rules/state/settings.ts";
import { candidates } from "../src/rules/text/names.ts";
import { refuse } from "../src/rules/text/refusal.ts";
import { readSurface, usualField } from "../src/table/adventures/ready-made.ts";
import type { Visit } from "../src/table/core/update.ts";
import { endGame, requireMayDelete, retireSecret, startGame } from "../src/table/play/lifecycle.ts";
import { pause, resume } from "../src/table/play/pausing.ts";
import { appointGm, claimTeam, leaveGame } from "../src/table/play/people.ts";
import { undo } from "../src/table/play/undo.ts";
import { buttonRows } from "../src/views/message/controls.ts";
import { bold } from "../src/views/message/markdown.ts";

/** A subcommand that takes no options, and does one thing to the table. */
function simple(description: string, work: (visit: Visit) => unknown): Action {
  return action({ description, run: (_, { tables, caller }) => tables.visit(caller, work) });
}

const start = action({
  description: "Start a game in this channel, with you as its GM",
  options: {
    rules: required(choice("SuperSystem 4 Fast-Play, or Pulp Action", RULES_NAMES)),
    name: text("What to call it"),
    map: keyword("A ready-made battlefield, a size such as 24x24, none, or tabletop for real figures", surfaces),
  },
  async run({ rules, name, map }, call) {
    const opening = { rules, name, ...(map && readSurface(map)), usualField: usualField() };
    return { ...(await startGame(call.tables, call.caller, opening)), aside: permissionsWarning(call) };
  },
});

const settings = action({
  description: "See the house rulings and the pace, or change one (GM)",
  options: {
    setting: keyword(
      "Which one",
      inGame((game) =>
        settingsIn(rulesOf(game).settings).map(({ name, about }) => ({ name: `${name}: ${about}`, value: name })),
      ),
    ),
    value: text(
      "Its new value",
      orAsTyped(
        inGame(
          (game, _, { other }) =>
            candidates(settingsIn(rulesOf(game).settings), other("setting")?.split(": ")[0] ?? "")[0]?.suggestions ??
            [],
        ),
      ),
    ),
  },
  run({ setting, value }, call) {
    if (!value) return readPage(call, "settings");
    return call.tables.play(call.caller, {
      kind: "setting",
      name: setting ?? refuse("Say which setting to change, too."),
      value,
    });
  },
});

const remove = action({
  description: "Erase the game, with its teams and its story (GM)",
  async run(_, { tables, caller }) {
    const table = await tables.read(caller);
    requireMayDelete(table, caller);
    return {
      content: `Erase ${bold(table.name)}, with its teams and its story? This cannot be undone. \`/game export\` keeps a copy, and \`/game end\` keeps everything.${table.ledger.challenge?.league ? " **Its result will leave the league's table, and that can move the title.**" : ""}`,
      rows: buttonRows([{ label: "Delete it for good", style: "risky", press: { kind: "delete", gameId: table.id } }]),
    };
  },
});

const part = whole("Which part, if the game is too long for one file", 1, 9999);

const dice = action({
  description: "How the dice have fallen for each player, and the seal on their secret",
  options: { retire: flag("Reveal the secret, so that its rolls can be checked, and seal a new one (GM)") },
  run: ({ retire }, call) => (retire ? call.tables.visit(call.caller, retireSecret) : readPage(call, "dice")),
});

export const game: Command = commandGroup("game", "The game in this channel", {
  start,
  status: action({
    description: "Who is playing, what they have left, and who is awaited",
    run: (_, call) => readPage(call, "status"),
  }),
  recap: action({
    description: "What has happened since you last acted, and what you owe",
    run: (_, call) => readPage(call, "recap"),
  }),
  log: action({
    description: "Save the whole story as a file to read",
    options: { part },
    costly: true,
    run: ({ part }, call) => saveLog(call, part ?? 1),
  }),
  undo: action({
    description: "Take back the last step, or ask to",
    run: (_, { tables, caller }) => tables.visitEvenEnded(caller, undo),
  }),
  settings,
  gm: action({
    description: "Hand the game to another GM, or add a co-GM",
    options: { user: required(person("The new GM")), co: flag("Add them beside the present GM") },
    run: ({ user, co }, { tables, caller }) => tables.visit(caller, (visit) => appointGm(visit, user, Boolean(co))),
  }),
  claim: action({
    description: "Take up a team that has no player",
    options: { team: required(text("Which team", teams)) },
    run: ({ team }, { tables, caller }) => tables.visit(caller, (visit) => claimTeam(visit, team)),
  }),
  leave: simple("Leave the game. Your team is kept", leaveGame),
  pause: simple("Make the game wait, with no reminders or deadlines", pause),
  resume: simple("Carry on with a paused game", resume),
  end: simple("End the game, keeping its teams and its story (GM)", endGame),
  delete: remove,
  export: action({
    description: "Save the whole game as a file, to move it or to check its dice",
    options: { part, full: flag("Include all that is hidden (GM). By default a GM's export does") },
    costly: true,
    run: ({ part, full }, call) => saveGame(call, part ?? 1, full),
  }),
  import: action({
    description: "Carry on a game from a file in this channel, with you as its GM",
    options: { file: required(file("What /game export saved")) },
    costly: true,
    run: ({ file }, call) => importGameFile(call, file),
  }),
  dice,
});
