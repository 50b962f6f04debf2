import type { Call } from "../src/interaction/call.ts";
import { action, type Command, commandGroup } from "../src/interaction/command.ts";
import { choice, flag, person, required, text } from "../src/interaction/options.ts";
import {
  changeCollection,
  collectionIn,
  editOwnSheetForm,
  gameMeant,
  myOwnCharacters,
  orSaved,
  ownSheetForm,
  savedNames,
  savedTeamNames,
} from "../src/interaction/own-sheets.ts";
import { sharedIf } from "../src/interaction/sharing.ts";
import { editSheetForm, newSheetForm, ownerFor } from "../src/interaction/sheets.ts";
import { visitSizing } from "../src/interaction/sizing.ts";
import { anyCharacter, myCharacter, samples, teams } from "../src/interaction/suggest.ts";
import type { Person } from "../src/records/seats.ts";
import { actorOf } from "../src/records/seats.ts";
import { createSaved, editSaved, removeSaved, sampleSaved, useSaved } from "../src/rules/collections/changes.ts";
import { chooseSaved, everySample, savedCharacters } from "../src/rules/collections/collection.ts";
import { findModel, namedOrOwn } from "../src/rules/state/lookup.ts";
import { namesOf } from "../src/rules/text/names.ts";
import { refuse } from "../src/rules/text/refusal.ts";
import { play } from "../src/table/core/update.ts";
import { savedSheetPanel } from "../src/views/pages/collection.ts";
import { sheetPanel } from "../src/views/pages/teams.ts";

const rank = choice("Pulp Action's rank; a Hero unless you say", ["hero", "sidekick"]);
const player = person("Make it for another player (GM)");
const team = text("The team it joins; by default your newest", orSaved(teams, savedTeamNames));

async function addsToCollection(call: Call, team: string | null, player: Person | null): Promise<boolean> {
  if (await gameMeant(call, team, { adding: true })) return false;
  if (player && player.id !== call.caller.user.id)
    refuse("There is no game here, so a sheet can only be your own. Leave player out, or /game start first.");
  return true;
}

const create = action({
  description: "Make a character. With only a name, a form opens",
  anywhere: true,
  options: {
    name: required(text("Its name")),
    stats: text("Stk 8[1] Str 4 … AP 10 Vitality 7; or agility 3, intuition 4"),
    rank,
    player,
    team,
  },
  async run({ player, stats, ...wanted }, call) {
    const { tables, caller } = call;
    if (player?.bot) refuse("A bot can be neither GM nor player. Choose a person.");
    if (await addsToCollection(call, wanted.team, player)) {
      if (stats !== null) return changeCollection(call, (teams) => createSaved(teams, { ...wanted, stats }));
      const press = { kind: "own-sheet", editing: false, rank: wanted.rank ?? "", name: wanted.team ?? "" } as const;
      return ownSheetForm(press, wanted.name, "");
    }
    if (stats === null) return newSheetForm(await tables.readSeenHere(caller), { ...wanted, player });
    return visitSizing(call, (visit) =>
      play(visit, { kind: "create", ...wanted, stats, owner: ownerFor(visit, player) }),
    );
  },
});

const sample = action({
  description: "Take a ready-made character",
  anywhere: true,
  options: {
    name: required(
      text(
        "Which one",
        orSaved(samples, () => namesOf(everySample())),
      ),
    ),
    as: text("Another name for it"),
    player,
    team,
  },
  async run({ name, player, ...wanted }, call) {
    if (await addsToCollection(call, wanted.team, player))
      return changeCollection(call, (teams) => sampleSaved(teams, { name, ...wanted }));
    return call.tables.visit(call.caller, (visit) =>
      play(visit, { kind: "sample", sample: name, ...wanted, owner: ownerFor(visit, player) }),
    );
  },
});

const show = action({
  description: "See a character's sheet",
  anywhere: true,
  options: {
    name: text("Whose; by default yours", orSaved(anyCharacter, savedNames)),
    share: flag("Show it to the channel"),
  },
  run: ({ name, share }, call) =>
    sharedIf(share, call, async (call) => {
      const table = await gameMeant(call, name);
      const panel = table
        ? sheetPanel(table, namedOrOwn(table.game, actorOf(table, call.caller.user.id), name))
        : savedSheetPanel(chooseSaved(savedCharacters(await collectionIn(call)), name));
      return { panels: [panel] };
    }),
});

const edit = action({
  description: "Change a character. With only a name, a form opens",
  anywhere: true,
  options: {
    name: required(text("Which character", orSaved(myCharacter, savedNames))),
    stats: text("Only what changes, such as Stk 9 or driving 2"),
    rank,
    rename: text("A new name"),
    portrait: text("The https:// address of a picture for /say, or none"),
  },
  async run({ name, ...changes }, call) {
    const { tables, caller } = call;
    const intent = { kind: "edit", character: name, ...changes } as const;
    const given = Object.values(changes).some((change) => change !== null);
    if (!(await gameMeant(call, name)))
      return given ? changeCollection(call, (teams) => editSaved(teams, intent)) : editOwnSheetForm(call, name);
    if (given) return visitSizing(call, intent);
    const table = await tables.readSeenHere(caller);
    return editSheetForm(table, findModel(table.game, name));
  },
});

export const character: Command = commandGroup("character", "Your characters", {
  create,
  sample,
  show,
  edit,
  remove: action({
    description: "Take characters out of the game",
    anywhere: true,
    options: { name: required(text("Which, with commas between", myOwnCharacters)) },
    run: async ({ name }, call) =>
      !(await gameMeant(call, name))
        ? changeCollection(call, (teams) => removeSaved(teams, name))
        : call.tables.play(call.caller, { kind: "remove", who: name }),
  }),
  use: action({
    description: "Choose who acts when you name nobody",
    anywhere: true,
    options: { name: required(text("Which character", orSaved(myCharacter, savedNames))) },
    run: async ({ name }, call) =>
      !(await gameMeant(call, name))
        ? changeCollection(call, (teams) => useSaved(teams, name))
        : call.tables.play(call.caller, { kind: "use", character: name }),
  }),
});
