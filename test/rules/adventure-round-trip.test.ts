import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { readAdventure, writeAdventure } from "../../src/rules/adventures/file.ts";
import { ADVENTURE_LIMITS, adventureSchema } from "../../src/rules/adventures/format.ts";
import { cuesOf } from "../../src/rules/adventures/opening.ts";
import { ownWeapons, sceneAsSet } from "../../src/rules/adventures/saving.ts";
import { staging } from "../../src/rules/adventures/staging.ts";
import { openField, terrainAt } from "../../src/rules/battlefield/field.ts";
import { faultIn } from "../../src/rules/checks/consistency.ts";
import { seededDice } from "../../src/rules/dice/dice.ts";
import { CAST } from "../../src/rules/play/roster/characters.ts";
import { asSet } from "../../src/rules/play/scene/draft.ts";
import { withHidden } from "../../src/rules/play/secrets/backstage.ts";
import { withoutDoors } from "../../src/rules/play/things/things.ts";
import { referee } from "../../src/rules/referee/referee.ts";
import { newGame, rulesOf } from "../../src/rules/referee/registry.ts";
import type { Game, RulesName } from "../../src/rules/state/game.ts";
import type { Intent } from "../../src/rules/state/intents.ts";
import { ORDERS } from "../../src/rules/state/orders.ts";
import { settingsIn } from "../../src/rules/state/settings.ts";
import { THING_KINDS } from "../../src/rules/state/things.ts";
import { attempt, Refusal } from "../../src/rules/text/refusal.ts";

const RUNS = Number(process.env.ADVENTURE_RUNS ?? 60);
const GM = { owner: "gm", gm: true } as const;
const any = fc.constantFrom;
const flag = fc.boolean();
const upTo = (max: number, min = 0) => fc.integer({ min, max });

const SUPER = "Stk 4, Str 5[1], Dge 4, Tou 4, Mnd 3, Res 4, Sen 4, AP 9, Vitality 6";
const GAMES = {
  pulp: {
    stats: ["", "Hero, Luck 3, carries Dynamite, Pass", "Sidekick, Vitality 5, Speed 30 cm", "Vera Storm"],
    skills: ["Agility", "Lockpicking"],
    difficulties: ["simple", "extreme"],
  },
  supersystem: {
    stats: ["Zoya", `${SUPER}, Flight`, `${SUPER}, Fireball 6D (ranged, blast 2, uses 3)`],
    skills: ["Mind", "Sense"],
    difficulties: ["2", "5"],
  },
};

/** Whatever a GM might type while setting a scene. Much of it is refused, as it would be at the table. */
function preparations(rules: RulesName, mapped: boolean) {
  const { stats, skills, difficulties } = GAMES[rules];
  const intent = (kind: string, needs: object, options: object = {}) =>
    fc.record({ kind: any(kind), ...needs, ...options }, { requiredKeys: ["kind", ...Object.keys(needs)] });
  const cell = fc.tuple(any(..."ABCDEFGH"), upTo(7, 1)).map((parts) => parts.join(""));
  const spot = mapped ? cell : any("contact", "3", "12.5");
  const area = mapped ? fc.oneof(cell, any("B2:C2", "F4:F6")) : spot;
  const who = any("Boss", "Thug", "Thug 1", "Zoë", "Spy");
  const team = any(CAST, "Cops", "Spies");
  const things = { door: ["Gate", "Hatch"], prize: ["Idol", "Brass key"], zone: ["Boat"], prop: ["Urn"] };
  const thing = any(...Object.values(things).flat());
  const exit = mapped ? fc.oneof(cell, any("the north edge", "Boat", "Urn")) : any("Boat", "Urn");
  const say = (words: TemplateStringsArray, ...parts: fc.Arbitrary<unknown>[]) =>
    fc.tuple(...parts).map((given) => String.raw(words, ...given));
  const ruling = {
    skill: any(...skills),
    difficulty: any(...difficulties),
    reveals: any('It says "hush".', "none"),
    failure: any("A dart!"),
    damage: upTo(2),
  };
  const body = { toughness: upTo(9, 1), vitality: upTo(4) };
  const fittings = { door: { ...ruling, ...body }, prop: { ...ruling, ...body }, prize: ruling, zone: {} };
  const orders = Object.fromEntries(rulesOf({ rules }).orders.map((topic) => [topic, any(...ORDERS[topic])]));
  const settings = settingsIn(rulesOf({ rules }).settings).filter(
    ({ name }) => !["remind", "deadline", "marking", "budget", "cap"].includes(name),
  );
  const making = [
    intent("spawn", { name: any("Boss", "Zoë", "Spy"), stats: any(...stats) }, { at: spot, team, hidden: flag }),
    intent("spawn", { name: any("Thug"), stats: any(...stats), count: upTo(3, 2) }, { at: area, team, hidden: flag }),
    ...THING_KINDS.map((is) =>
      intent("object", { name: any(...things[is]), is: any(is), at: area }, { hidden: flag, ...fittings[is] }),
    ),
  ];
  const changing = [
    intent("object", { name: any(...things.door) }, { locked: flag, open: flag }),
    intent("object", { name: any(...things.door), key: any("Brass key", "Pass", "none") }),
    intent("object", { name: thing, uncovers: thing }),
    intent("object", { name: any(...things.prize), at: who }),
    intent("place", { who: fc.oneof(who, any("players")), at: mapped ? fc.oneof(area, exit) : spot }),
    intent("reveal", { who: fc.oneof(who, thing) }),
    intent("edit", { character: who, portrait: any("https://example.org/a.png") }),
    intent("remove", { who }),
    intent("set", { who, vitality: upTo(3, 1) }),
    intent("set", { who, luck: upTo(1) }),
    intent("set", { who }, { side: any("none", "players", "cast", "default", "The law"), speed: any(0, 12) }),
    intent("rule", { who }, { ...ruling, key: any("Idol", "Pass"), uncovers: thing, joins: any("players", "none") }),
    intent("backdrop", { picture: any("0".repeat(32)) }),
    intent("set", { who, conditions: any("asleep", "drunk, no ammo") }),
    intent("orders", { orders: fc.record(orders, { requiredKeys: [] }) }, { who }),
    intent("edit-team", { team, side: fc.oneof(team, any("The law", "The heroes")) }),
    intent("edit-team", { team, leader: who }),
    intent("edit-team", { team, squads: any("Thug 1, Thug 2", "none") }),
    intent("edit-team", { team, members: who }),
    intent("edit-team", { team, owner: any("bot") }),
    intent("terrain", { terrain: any("wall", "cover"), area }),
    intent("set-difficulty", { level: any(...difficulties) }),
    any(...settings).chain(({ name, suggestions }) =>
      intent("setting", { name: any(name), value: any(...suggestions) }),
    ),
    intent("weapon", { name: any("Rifle", "Sword"), remove: any(true) }),
    intent(
      "weapon",
      { name: any("Harpoon", "Shotgun"), normal: any("10", "contact") },
      {
        simple: any("4", "none"),
        difficult: any("26"),
        extreme: any("40.5"),
        damage: upTo(9),
        blast: upTo(6),
        uses: upTo(3),
        skill: any(...skills),
      },
    ),
    ...[
      say`fell ${who}`,
      say`carry ${any(...things.prize)} to ${exit}`,
      say`hold Boat for ${upTo(5, 1)}`,
      say`get ${fc.oneof(who, any("2", "all"))} to ${exit}`,
      say`last ${upTo(9, 1)} rounds`,
      say`${who} lasts ${upTo(9, 1)} rounds`,
    ].map((win) => intent("goal", { win }, { side: fc.oneof(any("players", "cast"), team) })),
  ];
  const some = (intents: fc.Arbitrary<unknown>[], maxLength: number) =>
    fc.array(fc.oneof(...intents), { maxLength, size: "max" });
  const opening = [
    { kind: "weapon", name: "Dynamite", normal: "20", blast: 6, uses: 2 },
    { kind: "spawn", name: "Guard", stats: stats[1], at: mapped ? "H8" : "20" },
  ];
  return fc
    .tuple(some(making, 20), some([...making, ...changing], 80))
    .map((lists) => [...opening, ...lists.flat()] as Intent[]);
}

function played(game: Game, intents: readonly Intent[]) {
  const ruling = referee(game, GM, intents, seededDice(1));
  if (!ruling.ok) throw ruling.refusal;
  return ruling.game;
}

/** A ruling does nothing by uncovering what is in the open already. */
function doesSomething(ruling, isSecret) {
  const live = ruling && { ...ruling, uncovers: isSecret(ruling.uncovers) ? ruling.uncovers : null };
  return Object.values(live ?? {}).some((value) => value !== null) ? live : null;
}

/** All that is stored of the scene that is being set, with names for ids, and in no particular order. */
function picture(game: Game) {
  const rules = rulesOf(game);
  const whole = asSet(withHidden(game, rules, game.hidden), rules);
  const { things, goals, pieces } = whole.scene;
  const teams = whole.teams.filter(
    ({ id, owner }) => typeof owner === "string" && whole.models.some(({ team }) => team === id),
  );
  const names = new Map([...whole.teams, ...whole.models, ...things].map(({ id, name }) => [id, name]));
  const IDS = ["id", "team", "leader", "key", "uncovers", "carrier", "whose", "prize", "zone", "thing"];
  const nameOf = (id: unknown) => names.get(id) ?? id;
  const spelt = (items: object[]) =>
    items
      .map((item) =>
        JSON.stringify(item, (key, value) =>
          IDS.includes(key)
            ? nameOf(value)
            : ["models", "who"].includes(key) && Array.isArray(value)
              ? value.map(nameOf)
              : value,
        ),
      )
      .map((text) => JSON.parse(text))
      .sort((a, b) => (a.name ?? "").localeCompare(b.name ?? ""));
  const models = whole.models
    .filter(({ team }) => teams.some(({ id }) => id === team))
    .map(({ played: _, ...model }) => {
      const hidden = game.hidden.find((each) => each.model.id === model.id);
      const { range = null } = hidden ?? game.draft.ranges.find((each) => each.model === model.id) ?? {};
      return {
        ...model,
        ruling: doesSomething(model.ruling, (name) => things.some((thing) => thing.name === name && thing.hidden)),
        hidden: Boolean(hidden),
        range,
        cell: pieces.find((each) => each.model === model.id)?.cell ?? null,
      };
    });
  const isSecret = (id: number) => things.some((thing) => thing.id === id && thing.hidden);
  const rulings = things.map((thing) => ({ ...thing, ruling: doesSomething(thing.ruling, isSecret) }));
  const { field, settings, standing, draft, weapons = [] } = game;
  const listed = {
    models: spelt(models),
    teams: spelt(teams),
    things: spelt(rulings),
    goals: spelt(goals),
    weapons: spelt(weapons),
  };
  return { field, settings, standing, entrance: draft.entrance, ...listed };
}

/** Every key that a schema or a file has, as a path. */
const keysOf = ({ properties = {}, items }, path = ""): string[] => [
  ...(items ? keysOf(items, path) : []),
  ...Object.entries(properties).flatMap(([key, shape]) => [`${path}.${key}`, ...keysOf(shape, `${path}.${key}`)]),
];
const keysIn = (value: unknown, path = ""): string[] =>
  Array.isArray(value)
    ? value.flatMap((item) => keysIn(item, path))
    : Object.entries(typeof value === "object" ? value : {}).flatMap(([key, item]) => [
        `${path}.${key}`,
        ...keysIn(item, `${path}.${key}`),
      ]);

test("whatever a GM can prepare comes back whole from the file, in both games, with a map and without", () => {
  const written = new Set<string>();
  const goals = new Set<string>();
  for (const rules of ["pulp", "supersystem"] as const) {
    for (const mapped of [true, false]) {
      const comesBack = (intents: Intent[]) => {
        let prepared = newGame(rules, mapped ? openField(8, 9) : null);
        for (const intent of intents) {
          const ruling = referee(prepared, GM, [intent], seededDice(1));
          if (ruling.ok && ruling.game.models.length + ruling.game.hidden.length <= ADVENTURE_LIMITS.parts)
            prepared = ruling.game;
        }
        // The export refuses a goal for a team that has since been emptied.
        const { teams, goals: set } = picture(prepared);
        fc.pre(set.every(({ whose }) => [null, "players", "cast", ...teams.map(({ name }) => name)].includes(whose)));
        // A hidden model that has been walled over comes back beside the wall, where it would have stepped out.
        const ground = prepared.field && withoutDoors(prepared.field, prepared.draft.scene.things);
        fc.pre(prepared.hidden.every(({ cell }) => !cell || terrainAt(ground, cell) !== "wall"));
        const scene = { name: "The vault", opening: ["Dust."], notes: ["Hush."], ...sceneAsSet(prepared, CAST, []) };
        const file = writeAdventure({
          name: "Idol",
          rules,
          team: CAST,
          weapons: ownWeapons(prepared, []),
          scenes: [scene],
        });

        const adventure = attempt(() => readAdventure(file));
        // A zone or a goal's place may have been walled up since it was set, and the export says so.
        fc.pre(
          !(
            adventure instanceof Refusal &&
            /is all wall|is in a wall/.test(adventure.message) &&
            intents.some(({ terrain }) => terrain === "wall")
          ),
        );
        if (adventure instanceof Refusal) throw adventure;
        const sample = rulesOf(prepared).sheets.samples[0].name;
        const fresh = played(newGame(rules, openField(12, 12)), [{ kind: "sample", sample, as: "Hero", owner: 1 }]);
        const cues = cuesOf(fresh, staging(fresh, adventure, adventure.scenes[0])).map(({ intent }) => intent);

        const opened = played(
          fresh,
          cues.filter(({ kind }) => kind !== "start-scene"),
        );
        expect(picture(opened)).toEqual(picture(prepared));
        expect(faultIn(played(fresh, cues), 1)).toBeNull();
        for (const key of keysIn(JSON.parse(file))) written.add(key);
        for (const { kind, models } of prepared.draft.scene.goals) goals.add(models ? `${kind} by name` : kind);
      };
      fc.assert(fc.property(preparations(rules, mapped), comesBack), { numRuns: RUNS, seed: 22 });
    }
  }

  // So a key that is added to the format must be added to the preparations. These are written by hand or in the panel.
  const unwritten = keysOf(z.toJSONSchema(adventureSchema, { io: "input" })).filter((key) => !written.has(key));
  expect(unwritten).toEqual([
    ".$schema",
    ".about",
    ...["", ".name", ".stats", ".orders"].map((key) => `.party${key}`),
    ...["react", "saves", "luck", "initiative"].map((key) => `.party.orders.${key}`),
    ...["", ".title", ".text", ".picture"].map((key) => `.scenes.handouts${key}`),
    ".scenes.turns",
    ".scenes.cast.rank",
    ".scenes.things.sheetKey",
    ".scenes.goals.next",
    ...["", ".when", ".then"].map((key) => `.scenes.events${key}`),
    ".scenes.next",
    ...["", ".label", ".next", ".needs"].map((key) => `.scenes.choices${key}`),
    ".scenes.ending",
  ]);
  expect([...goals].sort()).toEqual(["carry", "escape", "fell by name", "hold", "last", "last by name"]);
}, 600_000);
