import { action, type Command, commandGroup } from "../src/interaction/command.ts";
import { readPage } from "../src/interaction/listings.ts";
import { choice, flag, optionsOf, required, text, whole } from "../src/interaction/options.ts";
import { visitSizing } from "../src/interaction/sizing.ts";
import {
  hardnesses,
  inGame,
  orAsTyped,
  samples,
  sides,
  skills,
  teams,
  who as whoNames,
} from "../src/interaction/suggest.ts";
import {
  goalIdeas,
  hiddenNames,
  itemsToAward,
  thingsAndCast,
  thingsSetOut,
} from "../src/interaction/suggest-things.ts";
import { actorOf } from "../src/records/seats.ts";
import { DIFFICULTIES } from "../src/rules/dice/action-roll.ts";
import { awards } from "../src/rules/play/roster/stock.ts";
import { objectOrRuling } from "../src/rules/play/talking.ts";
import { rulesOf } from "../src/rules/referee/registry.ts";
import { GOAL, PART, TALK, THING, WEAPON } from "../src/rules/state/entries.ts";
import { candidates, namesOf } from "../src/rules/text/names.ts";
import { quoted, referToGm, refuse } from "../src/rules/text/refusal.ts";
import { play } from "../src/table/core/update.ts";
import { viewOf } from "../src/views/games/registry.ts";
import { adventure } from "./gm-adventure.ts";
import { map } from "./gm-map.ts";

const who = required(text("A character, several with commas, a team, players, or all", whoNames));
const reason = text("What it is for");
const tn = whole("SuperSystem's target number", 1, 200);
const luck = flag("Let a Luck roll take 1 off the damage (Pulp Action)");

const check = action({
  description: "Call for a roll",
  options: {
    who,
    skill: required(text("The skill, attribute or power", orAsTyped(skills))),
    difficulty: choice("Pulp Action's difficulty", DIFFICULTIES),
    tn,
    damage: whole("Whoever fails must save against this much damage", 0, 999),
    reason,
    secret: flag("Roll it where only the GM sees"),
    ask: flag("Let the player press the button that rolls it"),
  },
  run({ difficulty, tn, ...options }, { tables, caller }) {
    if (difficulty && tn) refuse("Give a difficulty for Pulp Action or a tn for SuperSystem, not both.");
    return tables.play(caller, { kind: "check", ...options, difficulty: difficulty ?? tn?.toString() });
  },
});

const save = action({
  description: "Call for saving throws",
  options: {
    who,
    damage: whole("What a failure costs; left out, you decide afterwards", 0, 999),
    with: text("The skill to save with", skills),
    reason,
    ask: flag("Let each player press the button that rolls it"),
    luck,
    tn,
  },
  run: ({ tn, ...options }, { tables, caller }) =>
    tables.play(caller, { kind: "call-save", ...options, difficulty: tn?.toString() }),
});

const set = action({
  description: "Set Vitality, Luck, points, speed, conditions or side. The GM may let players mark their own",
  options: {
    who,
    vitality: whole("Vitality. In Pulp Action, one of the cast may be given more than its rank has", 0, 999),
    luck: whole("Luck", 0, 10),
    points: whole("AP or action points left this turn", 0, 100),
    conditions: text("To add: held, stunned, knocked down, hidden or any note. To take away: no stunned, or none"),
    speed: whole("For a horse or a car, which takes riders: one move, in cm or inches. 0 is on foot", 0, 100),
    side: text("players, cast, a team or a new side; none for a bystander; default for its team's", orAsTyped(sides)),
  },
  run: (options, call) => visitSizing(call, { kind: "set", ...options }),
});

const spawn = action({
  description: "Add models to your cast",
  options: {
    name: required(text("Such as Thug; several are numbered", orAsTyped(samples))),
    ...optionsOf(PART, { stats: orAsTyped(samples), team: orAsTyped(teams), side: orAsTyped(sides) }),
  },
  run: (options, call) => visitSizing(call, { kind: "spawn", ...options }),
});

const object = action({
  description: "Set out a door, prize, zone or prop, or change one; or rule on talking to a character",
  options: {
    name: required(text("Such as Vault door; or one of your cast", thingsAndCast)),
    ...optionsOf(THING, {
      key: thingsSetOut,
      skill: orAsTyped(skills),
      difficulty: hardnesses,
      uncovers: thingsSetOut,
    }),
    joins: optionsOf(TALK, {}).joins,
    remove: flag("Take it away"),
  },
  run: ({ kind, ...options }, { tables, caller }) =>
    tables.visit(caller, (visit) =>
      play(visit, objectOrRuling(visit.table.game, { kind: "object", is: kind, ...options })),
    ),
});

const goalOptions = optionsOf(GOAL, {
  win: goalIdeas,
  side: inGame((game) => ["players", "cast", ...namesOf(game.teams)]),
});

const goal = action({
  description: "Set a way to win the scene",
  options: { ...goalOptions, win: required(goalOptions.win), remove: flag("Take it away") },
  run: (options, { tables, caller }) => tables.play(caller, { kind: "goal", ...options }),
});

const weapon = action({
  description: "See Pulp Action's weapons table, or add or change a weapon",
  options: {
    name: text("Which weapon", orAsTyped(inGame((game) => rulesOf(game).weaponsOf(game, null)))),
    ...optionsOf(WEAPON, { skill: orAsTyped(skills) }),
  },
  async run({ name, ...changes }, call) {
    const { tables, caller } = call;
    if (Object.values(changes).some((change) => change !== null))
      return tables.play(caller, { kind: "weapon", name: name ?? refuse("Name the weapon, too."), ...changes });
    const { game } = await tables.readSeen(caller);
    const lines = viewOf(game).weapons(game);
    if (!name || lines.length === 0) return readPage(call, "weapons");
    const listing = rulesOf(game)
      .weaponsOf(game, null)
      .map((each, index) => ({ name: each, line: lines[index] ?? "" }));
    const found = candidates(listing, name).map(({ line }) => line);
    if (found.length === 0)
      refuse(`The table has no ${quoted(name)}. To add it, give a range too, such as normal:20 or normal:contact.`);
    return { content: found.join("\n") };
  },
});

const rulings = action({
  description: "Everything that waits for your ruling, with buttons",
  async run(_, call) {
    const table = await call.tables.read(call.caller);
    if (!actorOf(table, call.caller.user.id).gm)
      referToGm("", "Only the GM has rulings to make. /turn shows what is open.");
    return readPage(call, "rulings");
  },
});

export const gm: Command = commandGroup("gm", "For the GM", {
  adventure,
  check,
  save,
  difficulty: action({
    description: "Name one difficulty or TN for every /act, and players need not wait for you",
    options: {
      level: required(
        text(
          "A difficulty or a TN; ask turns it off",
          orAsTyped(inGame((game) => [...rulesOf(game).hardnesses, "ask"])),
        ),
      ),
    },
    run: (options, { tables, caller }) => tables.play(caller, { kind: "set-difficulty", ...options }),
  }),
  rulings,
  damage: action({
    description: "Take Vitality away",
    options: { who, amount: required(whole("How much", 0, 999)), luck },
    run: (options, { tables, caller }) => tables.play(caller, { kind: "damage", ...options }),
  }),
  heal: action({
    description: "Give Vitality back",
    options: { who, amount: required(whole("How much", 1, 999)) },
    run: (options, { tables, caller }) => tables.play(caller, { kind: "heal", ...options }),
  }),
  set,
  rest: action({
    description: "Restore Vitality and Luck, and revive the fallen",
    options: { who: text("By default, everyone but your own fallen cast", whoNames) },
    run: (options, { tables, caller }) => tables.play(caller, { kind: "rest", ...options }),
  }),
  award: action({
    description: "Give or take items, or raise a player's budget of points",
    options: {
      who,
      points: whole("How many points (Pulp Action)", -1000, 1000),
      item: text("Such as 3 flares, brass key. To take, -1 flare or no flares", itemsToAward),
    },
    run: ({ who, points, item }, { tables, caller }) => tables.play(caller, ...awards(who, points, item)),
  }),
  spawn,
  reveal: action({
    description: "Show the players hidden models or things",
    options: { who: required(text("A model or a thing, several with commas, or all", hiddenNames)) },
    run: (options, { tables, caller }) => tables.play(caller, { kind: "reveal", ...options }),
  }),
  object,
  goal,
  place: action({
    description: "Put models anywhere, in this scene or the next",
    options: {
      who,
      at: required(text("A cell, a thing, an area such as C3:F5, or a vehicle; with no map, a range from their foes")),
    },
    run: (options, { tables, caller }) => tables.play(caller, { kind: "place", ...options }),
  }),
  terrain: action({
    description: "Paint walls, cover or open ground",
    options: {
      kind: required(choice("What", ["wall", "cover", "open"])),
      area: required(text("Cells such as C3:F5, H9")),
    },
    run: ({ kind, area }, { tables, caller }) => tables.play(caller, { kind: "terrain", terrain: kind, area }),
  }),
  map,
  weapon,
  situation: action({
    description: "Describe something that happens, and let the players react (Pulp Action)",
    options: {
      text: required(text("What happens")),
      who: text("Who may react; by default every player's model", whoNames),
    },
    run: (options, { tables, caller }) => tables.play(caller, { kind: "situation", ...options }),
  }),
  skip: action({
    description: "Stop waiting for the players: follow their standing orders, or end the turn",
    run: (_, { tables, caller }) => tables.play(caller, { kind: "skip" }),
  }),
});
