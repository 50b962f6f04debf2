import { action, type Command, commandGroup } from "../src/interaction/command.ts";
import { choice, flag, person, required, text } from "../src/interaction/options.ts";
import { editSheetForm, newSheetForm, ownerFor } from "../src/interaction/sheets.ts";
import { anyCharacter, myCharacter, myCharacters, samples, teams } from "../src/interaction/suggest.ts";
import { actorOf } from "../src/records/seats.ts";
import { findModel, namedOrOwn } from "../src/rules/state/lookup.ts";
import { refuse } from "../src/rules/text/refusal.ts";
import { play } from "../src/table/core/update.ts";
import { sheetPanel } from "../src/views/pages/teams.ts";

const rank = choice("Pulp Action's rank; a Hero unless you say", ["hero", "sidekick"]);
const player = person("Make it for another player (GM)");
const team = text("The team it joins; by default your newest", teams);

const create = action({
  description: "Make a character. Leave stats out and a form opens",
  options: {
    name: required(text("Its name")),
    stats: text("Stk 8[1] Str 4 … AP 10 Vitality 7; or agility 3, intuition 4"),
    rank,
    player,
    team,
  },
  async run({ player, stats, ...wanted }, { tables, caller }) {
    if (player?.bot) refuse("A bot can be neither GM nor player. Choose a person.");
    if (stats === null) return newSheetForm(await tables.readHere(caller), { ...wanted, player });
    return tables.visit(caller, (visit) =>
      play(visit, { kind: "create", ...wanted, stats, owner: ownerFor(visit, player) }),
    );
  },
});

const sample = action({
  description: "Take a ready-made character",
  options: { name: required(text("Which one", samples)), as: text("Another name for it"), player, team },
  run: ({ name, player, ...wanted }, { tables, caller }) =>
    tables.visit(caller, (visit) =>
      play(visit, { kind: "sample", sample: name, ...wanted, owner: ownerFor(visit, player) }),
    ),
});

const show = action({
  description: "See a character's sheet",
  options: { name: text("Whose; by default yours", anyCharacter), share: flag("Show it to the channel") },
  async run({ name, share }, { tables, caller }) {
    const table = await tables.read(caller);
    return {
      private: !share,
      panels: [sheetPanel(table, namedOrOwn(table.game, actorOf(table, caller.user.id), name))],
    };
  },
});

const edit = action({
  description: "Change a character. Name only the character and a form opens",
  options: {
    name: required(text("Which character", myCharacter)),
    stats: text("Only what changes, such as Stk 9 or driving 2"),
    rank,
    rename: text("A new name"),
    portrait: text("The https:// address of a picture for /say, or none"),
  },
  async run({ name, ...changes }, { tables, caller }) {
    if (Object.values(changes).some((change) => change !== null))
      return tables.play(caller, { kind: "edit", character: name, ...changes });
    const table = await tables.readHere(caller);
    return editSheetForm(table, findModel(table.game, name));
  },
});

export const character: Command = commandGroup("character", "Your characters", {
  create,
  sample,
  show,
  edit,
  remove: action({
    description: "Take characters off the roster",
    options: { name: required(text("Which, with commas between", myCharacters)) },
    run: ({ name }, { tables, caller }) => tables.play(caller, { kind: "remove", who: name }),
  }),
  use: action({
    description: "Choose who acts when you name nobody",
    options: { name: required(text("Which character", myCharacter)) },
    run: ({ name }, { tables, caller }) => tables.play(caller, { kind: "use", character: name }),
  }),
});
