import type { Call } from "../src/interaction/call.ts";
import { action, type Command, commandGroup } from "../src/interaction/command.ts";
import { copyTeam } from "../src/interaction/copying.ts";
import { download, fileName } from "../src/interaction/files.ts";
import { readPage } from "../src/interaction/listings.ts";
import { choice, file, flag, person, required, text } from "../src/interaction/options.ts";
import { changeCollection, collectionIn, gameMeant, orSaved, savedTeamNames } from "../src/interaction/own-sheets.ts";
import { sharedIf } from "../src/interaction/sharing.ts";
import { inGame, listOf, myCharacter, myCharacters, orAsTyped, teams } from "../src/interaction/suggest.ts";
import { actorOf } from "../src/records/seats.ts";
import { importSaved, reviseTeam } from "../src/rules/collections/changes.ts";
import { findSavedTeam } from "../src/rules/collections/collection.ts";
import { rosterOf } from "../src/rules/play/roster/teams.ts";
import { rulesOf } from "../src/rules/referee/registry.ts";
import { writeRoster } from "../src/rules/roster-files/files.ts";
import { findTeam, membersOf } from "../src/rules/state/lookup.ts";
import type { SavedTeam } from "../src/rules/state/saved-team.ts";
import { requireOpenSheet } from "../src/rules/state/secrets.ts";
import { LIMITS } from "../src/rules/text/limits.ts";
import { refuse } from "../src/rules/text/refusal.ts";
import { copySources, saveTeam } from "../src/table/club/team-copies.ts";
import { play } from "../src/table/core/update.ts";
import { handTeamTo } from "../src/table/play/people.ts";
import { job } from "../src/table/workers/pool.ts";
import type readRosterOf from "../src/table/workers/roster.ts";
import { bold } from "../src/views/message/markdown.ts";
import { revisedReply } from "../src/views/pages/collection.ts";
import { challenge, standings } from "./team-club.ts";

const which = text("Which team; by default yours", orSaved(teams, savedTeamNames));
const as = text("Make it a team of its own, with this name");
const rename = text("For names that are taken: auto, or such as Wildman=Feral, Zoya=Dawn");
const share = flag("Show it to the channel");

const edit = action({
  description: "Change a team's name, leader, squads, side, members or player",
  anywhere: true,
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
  async run({ owner, bot, ...changes }, call) {
    const { tables, caller } = call;
    if (bot && owner) refuse("A team has one player. Give owner or bot, not both.");
    if (!(owner || bot || changes.side || changes.members) && !(await gameMeant(call, changes.team)))
      return changeCollection(call, (saved) =>
        reviseTeam(saved, findSavedTeam(saved, changes.team), { ...changes, kind: "edit-team", team: null }),
      );
    const intent = { kind: "edit-team", ...changes, owner: bot ? "bot" : null } as const;
    return tables.visit(caller, (visit) => (owner ? handTeamTo(visit, owner, intent) : play(visit, intent)));
  },
});

/** Two hundred full sheets take a quarter of a second to read, which would hold up every other game. */
const rosterJob = job<typeof readRosterOf>("src/table/workers/roster.ts");

const importFile = action({
  description: "Add a team from a roster file: text, CSV or JSON",
  anywhere: true,
  options: {
    file: required(file("The roster")),
    team: text("The team to add to; by default yours", orSaved(teams, savedTeamNames)),
    as,
    rename,
    cast: flag("Whether it is the GM's cast"),
  },
  costly: true,
  async run({ file, ...wanted }, call) {
    const { tables, caller } = call;
    const table = await gameMeant(call, wanted.team, { adding: true });
    const bytes = await download(file, LIMITS.rosterBytes);
    const { rules, roster } = await rosterJob.run({ bytes, name: file.name, rules: table?.game.rules ?? null });
    const intent = { kind: "import-team", roster, ...wanted } as const;
    if (!table) return changeCollection(call, (saved) => importSaved(saved, rules, intent));
    return tables.visit(caller, (visit) => play(visit, intent), { gameId: table.id });
  },
});

async function rosterHere(call: Call, team: string | null): Promise<Pick<SavedTeam, "rules" | "roster">> {
  const table = await gameMeant(call, team);
  if (!table) return findSavedTeam(await collectionIn(call), team);
  const { game } = table;
  const wanted = findTeam(game, actorOf(table, call.caller.user.id), team);
  membersOf(game, wanted).forEach(requireOpenSheet);
  return { rules: game.rules, roster: rosterOf(game, wanted) };
}

const exportFile = action({
  description: "Save a team as a roster file",
  anywhere: true,
  options: { format: choice("By default, text", ["text", "csv", "json"]), team: which },
  costly: true,
  async run({ format, team }, call) {
    const { rules, roster } = await rosterHere(call, team);
    if (roster.members.length === 0) refuse(`${roster.name} has no members to save. /character create adds one.`);
    const bytes = Buffer.from(writeRoster(roster, format ?? "text", rulesOf({ rules }).sheets));
    const name = fileName(roster.name, !format || format === "text" ? "txt" : format);
    return {
      content: `The roster of ${bold(roster.name)}. \`/team import\` reads it back.`,
      files: [{ name, bytes }],
    };
  },
});

const copy = action({
  description: "Bring a team of yours: a saved one, or one from another channel, wounds and all",
  options: {
    from: required(
      text("Which of your teams", async ({ table, call }) => {
        const sources = table ? await copySources(call.tables, table, call.caller.user.id) : [];
        return sources.map((source) => ({ name: source.label, value: source.key }));
      }),
    ),
    as,
    rename,
  },
  costly: true,
  run: (wanted, call) => copyTeam(call, wanted),
});

const save = action({
  description: "Keep your team in your own collection, for any server",
  options: {
    team: text("Which team; by default yours", teams),
    as: text("Another name to save it under"),
    replace: flag("Replace a saved team of that name, though it has other members or a longer record"),
  },
  costly: true,
  run: async (wanted, { tables, caller }) => revisedReply(await saveTeam(tables, caller, wanted)),
});

export const team: Command = commandGroup("team", "Your teams: see them, keep them and field them", {
  show: action({
    description: "See a team, with points, Vitality, Luck and AP",
    anywhere: true,
    options: { team: which, share },
    run: ({ team, share }, call) => sharedIf(share, call, (call) => readPage(call, "team", team)),
  }),
  list: action({ description: "See every team", anywhere: true, run: (_, call) => readPage(call, "teams") }),
  create: action({
    description: "Make a new team. Your next characters join it",
    options: { name: required(text("Its name")) },
    run: ({ name }, { tables, caller }) => tables.play(caller, { kind: "create-team", name }),
  }),
  edit,
  history: action({
    description: "Each scene a team has played, and each model's record",
    anywhere: true,
    options: { team: which },
    run: ({ team }, call) => readPage(call, "history", team),
  }),
  import: importFile,
  export: exportFile,
  copy,
  challenge,
  standings,
  save,
});
