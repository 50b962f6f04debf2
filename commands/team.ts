import { action, type Command, commandGroup } from "../src/interaction/command.ts";
import { download, fileName } from "../src/interaction/files.ts";
import { readPage } from "../src/interaction/listings.ts";
import { choice, file, flag, person, required, text } from "../src/interaction/options.ts";
import { inGame, listOf, myCharacter, myCharacters, orAsTyped, teams } from "../src/interaction/suggest.ts";
import { actorOf } from "../src/records/seats.ts";
import { rosterOf } from "../src/rules/play/teams.ts";
import { rulesOf } from "../src/rules/referee/registry.ts";
import { writeRoster } from "../src/rules/roster-files/files.ts";
import { findTeam } from "../src/rules/state/lookup.ts";
import { LIMITS } from "../src/rules/text/limits.ts";
import { refuse } from "../src/rules/text/refusal.ts";
import { handTeamTo } from "../src/table/actions/people.ts";
import { copyIntent, copySources, labelOf } from "../src/table/actions/team-copies.ts";
import { play } from "../src/table/core/update.ts";
import { job } from "../src/table/workers/pool.ts";
import type readRosterOf from "../src/table/workers/roster.ts";
import { bold } from "../src/views/message/markdown.ts";
import { standings } from "./team-club.ts";

const which = text("Which team; by default yours", teams);
const share = flag("Show it to the channel");

const edit = action({
  description: "Change a team's name, leader, squads, side, members or player",
  options: {
    team: which,
    name: text("A new name"),
    leader: text("Who rolls its initiative in SuperSystem, or none", myCharacter),
    squads: text(
      "Pulp Action's squads, such as: Jack, Sparks; Bruno. Or none, or default",
      orAsTyped(listOf(myCharacter)),
    ),
    side: text(
      "Teams that name the same side are allies; or none",
      orAsTyped(inGame((game) => game.teams.map(({ side, name }) => side ?? name))),
    ),
    members: text("Characters to move into it", myCharacters),
    owner: person("Hand it to another player"),
    bot: flag("Hand it to the bot (GM)"),
  },
  run({ owner, bot, ...changes }, { tables, caller }) {
    if (bot && owner) refuse("A team has one player. Give owner or bot, not both.");
    const intent = { kind: "edit-team", ...changes, owner: bot ? "bot" : null } as const;
    return tables.visit(caller, (visit) => (owner ? handTeamTo(visit, owner, intent) : play(visit, intent)));
  },
});

/** Two hundred full sheets take a quarter of a second to read, which would hold up every other game. */
const rosterJob = job<typeof readRosterOf>("src/table/workers/roster.ts");

const importFile = action({
  description: "Add a roster from a text, CSV or JSON file",
  options: { file: required(file("The roster")), team: text("The team to add to; by default yours", teams) },
  costly: true,
  async run({ file, team }, { tables, caller }) {
    const { id, game } = await tables.read(caller);
    const bytes = await download(file, LIMITS.rosterBytes);
    const roster = await rosterJob.run({ bytes, name: file.name, rules: game.rules });
    return tables.visit(caller, (visit) => play(visit, { kind: "import-team", roster, team }), { gameId: id });
  },
});

const exportFile = action({
  description: "Save a roster as a file",
  options: { format: choice("By default, text", ["text", "csv", "json"]), team: which },
  costly: true,
  async run({ format, team }, { tables, caller }) {
    const table = await tables.read(caller);
    const roster = rosterOf(table.game, findTeam(table.game, actorOf(table, caller.user.id), team));
    if (roster.members.length === 0) refuse(`${roster.name} has no members to save. /character create adds one.`);
    const bytes = Buffer.from(writeRoster(roster, format ?? "text", rulesOf(table.game).sheets));
    const name = fileName(roster.name ?? "", !format || format === "text" ? "txt" : format);
    return {
      private: true,
      content: `The roster of ${bold(roster.name ?? "")}. \`/team import\` reads it back.`,
      files: [{ name, bytes }],
    };
  },
});

const copy = action({
  description: "Bring your team from another channel, wounds and all",
  options: {
    from: required(
      text("Which of your teams", async ({ table, call }) => {
        const sources = table ? await copySources(call.tables, table, call.caller.user.id) : [];
        return sources.map((source) => ({ name: labelOf(source), value: source.key }));
      }),
    ),
  },
  costly: true,
  async run({ from }, { tables, caller }) {
    const table = await tables.read(caller);
    const intent = copyIntent(await copySources(tables, table, caller.user.id), from);
    return tables.visit(caller, (visit) => play(visit, intent), { gameId: table.id });
  },
});

export const team: Command = commandGroup("team", "Teams and their rosters", {
  show: action({
    description: "See a roster, with points, Vitality, Luck and AP",
    options: { team: which, share },
    run: async ({ team, share }, call) => ({ ...(await readPage(call, "team", team)), private: !share }),
  }),
  list: action({ description: "See every team", run: (_, call) => readPage(call, "teams") }),
  create: action({
    description: "Found a team. Your new characters join it",
    options: { name: required(text("Its name")) },
    run: ({ name }, { tables, caller }) => tables.play(caller, { kind: "create-team", name }),
  }),
  edit,
  history: action({
    description: "Each scene a team has played, and each model's record",
    options: { team: which },
    run: ({ team }, call) => readPage(call, "history", team),
  }),
  import: importFile,
  export: exportFile,
  copy,
  standings,
});
