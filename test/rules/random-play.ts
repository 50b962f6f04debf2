import { cellName } from "../../src/rules/battlefield/cells.ts";
import { type Battlefield, openField, readArea, withTerrain } from "../../src/rules/battlefield/field.ts";
import { rollIn } from "../../src/rules/collections/sheet-rolls.ts";
import { type Owner, seededDice } from "../../src/rules/dice/dice.ts";
import { rulesOf } from "../../src/rules/referee/registry.ts";
import { CONDITION_NAMES } from "../../src/rules/state/conditions.ts";
import type { Game, Model, RulesName } from "../../src/rules/state/game.ts";
import type { Intent } from "../../src/rules/state/intents.ts";
import { ownerOf } from "../../src/rules/state/lookup.ts";
import { ORDERS } from "../../src/rules/state/orders.ts";
import { foesOf } from "../../src/rules/state/pieces.ts";
import { isAt, thingsOf } from "../../src/rules/state/places.ts";
import type { Actor } from "../../src/rules/state/rule-set.ts";
import { settingsIn } from "../../src/rules/state/settings.ts";
import { USES } from "../../src/rules/state/things.ts";
import type { SuperModel } from "../../src/rules/supersystem/state.ts";
import { captorsOf, type SuperGame } from "../../src/rules/supersystem/state.ts";
import { attempt, Refusal } from "../../src/rules/text/refusal.ts";
import { awaited, choicesFor } from "../../src/rules/waits/awaited.ts";

/** Seeded choices, apart from the game's own dice. */
export function randomness(seed: number) {
  const dice = seededDice(~seed);
  const below = (count: number) => (dice.roll(1, count).faces[0] ?? 1) - 1;
  const chance = (percent: number) => below(100) < percent;
  const pick = <const T>(items: readonly T[]) => items[below(Math.max(1, items.length))] as T;
  return { below, chance, pick, maybe: <T>(percent: number, value: T) => (chance(percent) ? value : null) };
}
export type Random = ReturnType<typeof randomness>;

export interface Play {
  by: Actor;
  intent: Intent;
}

/** Seat 9 is the GM's, and seats 1 to 3 are the players'. */
export const GM: Actor = { owner: 9, gm: true };
const SEATS = [1, 2, 3];

export function actorFor(owner: Owner): Actor {
  return owner === "gm" || owner === GM.owner ? GM : { owner, gm: false };
}

const ODD_ONE = "Stk 6 Str 6 Dge 3 Tou 3 Mnd 6[1] Res 3 Sen 3 AP 8 Vitality 4 Mental Attack 5D, Flight";
const OWN_POWERS = [
  "Entangle 5D (ranged, vs Strength, holds)",
  "Mind Blast 5D[1] (mental, stuns)",
  "Haymaker 7D (close, pushes 4, once)",
  "Fireball 6D (ranged, blast 2, uses 3)",
  "Quake 4D (close, blast 3, pushes 2, knocks down, stuns)",
  "Healing Touch 3D (close, heals)",
  "Force Field (+2D Toughness vs ranged)",
  "Blink (teleport 8, uses 2)",
  "Cloak (hides)",
];

export function randomField(random: Random): Battlefield | null {
  if (random.chance(35)) return null;
  const field = openField(8 + random.below(4), 8 + random.below(4));
  const walled = withTerrain(field, readArea(field, random.pick(["D4:E4", "B4:C5, F5", "A4:G4"])), "wall");
  return withTerrain(walled, readArea(field, "C3, E6:F6, G2"), "cover");
}

function randomOrders(random: Random): Intent {
  const [topic, orders] = random.pick(Object.entries(ORDERS));
  return { kind: "orders", orders: { [topic]: random.pick<string>(orders) } };
}

function randomSetting(game: Pick<Game, "rules">, random: Random): Intent {
  const { name, suggestions } = random.pick(settingsIn(rulesOf(game).settings));
  return { kind: "setting", name, value: random.pick(suggestions) };
}

/** Plays that take a new game to the start of a scene: two or three teams, allies, the cast, the bot, odd settings. */
export function randomOpening(rules: RulesName, random: Random): Play[] {
  const { samples } = rulesOf({ rules }).sheets;
  const gm = (intent: Intent): Play => ({ by: GM, intent });
  const plays: Play[] = [];
  for (const owner of [...SEATS.slice(0, 2), ...(random.chance(50) ? [random.pick([3, "bot", 9])] : [])]) {
    for (let count = 1 + random.below(3); count > 0; count--) {
      const odd = rules === "supersystem" && random.chance(35);
      const name = `Odd ${plays.length}`;
      plays.push(
        gm(
          odd
            ? {
                kind: "create",
                name,
                stats: [ODD_ONE, ...OWN_POWERS.filter(() => random.chance(50))].join(", "),
                owner,
              }
            : { kind: "sample", sample: random.pick(samples).name, owner },
        ),
      );
    }
    plays.push({ by: actorFor(owner), intent: randomOrders(random) });
    if (owner !== 1 && random.chance(40))
      plays.push({ by: actorFor(owner), intent: { kind: "edit-team", side: "Allies" } });
  }
  if (rules === "pulp")
    plays.push(gm({ kind: "spawn", name: "Thug", count: 1 + random.below(4) }), gm(randomOrders(random)));
  if (rules === "pulp" && random.chance(50)) {
    const stats = "vitality 3, speed 12 cm, carries dynamite, key";
    plays.push(
      gm({ kind: "weapon", name: "Dynamite", normal: "20", blast: 4, uses: 2 }),
      gm({ kind: "spawn", name: "Sapper", stats }),
    );
  }
  return [...plays, gm(randomSetting({ rules }, random)), gm({ kind: "start-scene" })];
}

function anyName(game: Game, random: Random): string {
  return game.models.length > 0 && random.chance(95) ? random.pick(game.models).name : "Nobody";
}

function anyWho(game: Game, random: Random): string {
  if (random.chance(75) || game.teams.length === 0) return anyName(game, random);
  return random.pick([
    "all",
    "Thug",
    random.pick(game.teams).name,
    `${anyName(game, random)}, ${anyName(game, random)}`,
  ]);
}

function anyCell({ field }: Game, random: Random): string {
  return field ? cellName({ x: random.below(field.width + 1), y: random.below(field.height) }) : `${random.below(20)}`;
}

function anySkill(game: Game, random: Random): string {
  return random.pick(
    game.rules === "pulp" ? ["agility", "luck", "intuition", "juggling"] : ["sense", "str", "regeneration"],
  );
}

const THINGS = { Gate: "door", Hatch: "door", Idol: "prize", Key: "prize", Plaza: "zone", Crate: "prop" } as const;

function anyThing(game: Game, random: Random): string {
  const things = (game.scene ?? game.draft?.scene)?.things ?? [];
  return things.length > 0 && random.chance(90) ? random.pick(things).name : random.pick(Object.keys(THINGS));
}

/** The GM sets out a thing, changes or removes one, or sets a goal. */
export function randomScenery(game: Game, random: Random): Intent {
  const { below, chance, maybe, pick } = random;
  const [name, is] = pick(Object.entries(THINGS));
  const place = pick([anyThing(game, random), anyCell(game, random), "north edge", "south edge"]);
  if (chance(30)) {
    const win = pick([
      `fell ${anyName(game, random)}`,
      `carry Idol to ${place}`,
      `hold Plaza for ${1 + below(2)}`,
      `get ${pick(["1", "2", "all", anyName(game, random)])} to ${place}`,
      `last ${1 + below(3)}`,
    ]);
    return { kind: "goal", win, side: pick([null, "players", "cast", game.teams[0]?.name]), remove: chance(5) };
  }
  if (chance(8)) return { kind: "object", name: pick([name, name, "all"]), remove: true };
  const at =
    is === "zone" && game.field
      ? `C3:${anyCell(game, random)}`
      : is === "prize" && chance(40)
        ? anyName(game, random)
        : anyCell(game, random);
  const lock = is === "door" && { locked: maybe(40, true), key: maybe(20, "Key"), open: maybe(20, chance(50)) };
  const body = (is === "door" || is === "prop") && { vitality: maybe(50, below(3)) };
  const ruling = is !== "zone" &&
    chance(50) && {
      skill: maybe(70, anySkill(game, random)),
      damage: maybe(50, below(3)),
      reveals: "A clue",
      uncovers: maybe(10, "Key"),
    };
  return { kind: "object", name, is, at: maybe(90, at), hidden: maybe(15, chance(70)), ...lock, ...body, ...ruling };
}

/** What a model might do about a thing, by preference one that is at hand. */
function thingIntent(game: Game, model: Model | undefined, random: Random): Intent {
  const { chance, maybe, pick } = random;
  const near = thingsOf(game).filter(({ id }) => model && isAt(game, model, { thing: id }));
  const thing = near.length > 0 && chance(80) ? pick(near).name : anyThing(game, random);
  const character = model?.name ?? null;
  return pick<Intent>([
    { kind: "move", character, to: `towards ${pick([anyThing(game, random), "north edge", "south edge"])}` },
    { kind: "move", character, to: `towards ${anyThing(game, random)}` },
    { kind: "handle", character, thing },
    { kind: "handle", character, thing, how: maybe(50, pick(USES)), to: maybe(50, anyName(game, random)) },
    { kind: "attack", character, target: thing, approach: chance(20) },
    { kind: "act", character, doing: "fiddle", skill: anySkill(game, random), target: thing },
  ]);
}

/** What a model might do with its turn or its reaction. Much of it is legal. */
function turnIntent(game: Game, model: Model | undefined, random: Random): Intent {
  const { chance, maybe, pick } = random;
  if (game.scene?.things.length && chance(50)) return thingIntent(game, model, random);
  const rules = rulesOf(game);
  const pulp = game.rules === "pulp";
  const batch = pulp && model && ownerOf(game, model) === "gm" && chance(40);
  const character = batch ? pick(["Thug", "all"]) : model && chance(90) ? model.name : maybe(50, anyWho(game, random));
  const holders = model && !pulp ? captorsOf(game as SuperGame, model as SuperModel) : [];
  const held = holders.length > 0 && chance(70);
  const foes = held ? holders : model ? foesOf(game, model) : [];
  const target =
    foes.length > 0 && chance(85)
      ? pick(foes).name
      : pick([anyWho(game, random), anyCell(game, random), model?.name ?? "", "nearest"]);
  const flag = batch ? chance(30) : null;
  const roll = random.below(100);
  if (roll < 45) {
    return {
      kind: "attack",
      character,
      target,
      with: held ? "escape" : maybe(40, pick(rules.weaponsOf(game, model ?? null))),
      approach: chance(pulp ? 20 : 60),
      range: game.field ? null : maybe(70, pick(["contact", "2", "4", "12", "16", "31"])),
      luck: pulp ? chance(30) : null,
      flag,
    };
  }
  if (roll < 72) {
    const to = pick([
      anyCell(game, random),
      `towards ${anyCell(game, random)}`,
      target,
      "nearest",
      "away",
      "cover",
      "2 north",
    ]);
    return { kind: "move", character, to, reach: game.field ? null : maybe(50, target), leave: maybe(4, "none"), flag };
  }
  if (roll < 81) {
    const luck = pulp ? chance(30) : null;
    return {
      kind: "act",
      character,
      doing: "try",
      skill: anySkill(game, random),
      target: maybe(40, target),
      luck,
      vs: maybe(20, anySkill(game, random)),
    };
  }
  if (roll < 88) return pulp ? { kind: "pass" } : { kind: "activate", character: character ?? "Nobody" };
  return { kind: "done", character };
}

/** Anything else that can be asked for, at any moment and by anyone. */
function interruption(game: Game, random: Random): Intent {
  const { below, chance, maybe, pick } = random;
  const { hardnesses, sheets } = rulesOf(game);
  const [who, name, at] = [anyWho(game, random), anyName(game, random), anyCell(game, random)];
  const team = game.teams.length > 0 ? pick(game.teams).name : null;
  const [skill, damage, ask] = [anySkill(game, random), maybe(60, below(3)), maybe(50, true)];
  const stats = game.rules === "pulp" ? `luck ${below(4)}` : `Vitality ${1 + below(9)} AP ${1 + below(9)}`;
  return pick<Intent>([
    { kind: "damage", who, amount: below(9) - 1 },
    { kind: "heal", who, amount: 1 + below(3) },
    { kind: "heal", who: "all", amount: 1 },
    { kind: "set", who, vitality: maybe(40, below(3)), luck: maybe(20, below(3) - 1), points: maybe(60, below(5)) },
    { kind: "set", who, speed: below(30) },
    { kind: "weapon", name: pick(["Pistol", "Dynamite"]), blast: maybe(50, below(8)), uses: maybe(50, below(3)) },
    { kind: "set", who, conditions: pick([...CONDITION_NAMES, "no held", "on fire", "none"]) },
    { kind: "rest", who: maybe(50, who) },
    { kind: "check", who, skill, difficulty: maybe(50, pick(hardnesses)), damage, ask, secret: chance(20) },
    { kind: "call-save", who, damage, ask, luck: game.rules === "pulp" && chance(40) },
    { kind: "save", character: maybe(50, who) },
    { kind: "react", choice: pick(["fire", "away", "decline"]), character: maybe(50, who) },
    { kind: "situation", text: "The roof falls in", who: maybe(30, who) },
    { kind: "set-difficulty", level: pick([...hardnesses, "ask"]) },
    { kind: "skip" },
    { kind: "spawn", name: game.rules === "pulp" ? "Thug" : "Warbot", count: 1 + below(2), at: maybe(40, at) },
    {
      kind: "spawn",
      name: game.rules === "pulp" ? "Thug" : "Warbot",
      team: maybe(30, "Cult"),
      at: maybe(70, at),
      hidden: true,
    },
    { kind: "reveal", who: pick(["all", "Thug", "Warbot"]) },
    { kind: "place", who, at },
    { kind: "deploy", who: name, at },
    { kind: "terrain", terrain: pick(["wall", "cover", "open"]), area: at },
    { kind: "field", field: chance(50) ? openField(8, 8) : null },
    { kind: "sample", sample: pick(sheets.samples).name },
    { kind: "edit", character: name, stats: maybe(60, stats), rename: maybe(40, pick(["K9", "Zoya", "Sparks", "B2"])) },
    { kind: "remove", who: name },
    { kind: "use", character: name },
    { kind: "create-team", name: `Band ${below(3)}` },
    { kind: "edit-team", team, owner: pick([...SEATS, "gm", "bot"]) },
    { kind: "edit-team", team, leader: maybe(30, name), members: maybe(30, name), squads: maybe(50, "none") },
    { kind: "award", who, points: below(60) - 10 },
    { kind: "weapon", name: pick(["Pistol", "Bow", "Whip"]), normal: `${below(30)}`, remove: chance(20) },
    { kind: "join", who: maybe(50, who) },
    { kind: "join" },
    { kind: "leave", who: name },
    pick<Intent>([{ kind: "concede" }, { kind: "retire" }, { kind: "end-scene" }, { kind: "start-scene" }]),
    { kind: "answer", question: below(game.nextId), choice: pick(["roll", "yes", "0", "decline"]) },
    rollOf(game, pick(["4D", "2d10+1", skill]), chance(30)),
    { kind: "say", text: "Aha!", character: name },
    randomOrders(random),
    randomSetting(game, random),
  ]);
}

/**
 * The next thing that somebody tries: mostly what the game waits for, with open questions taken in any order, and
 * otherwise anything at all. `meddling` is the chance of that, in per cent.
 */
export function randomPlay(game: Game, random: Random, meddling = 25): Play {
  const anyone = random.chance(50) ? GM : actorFor(random.pick(SEATS));
  const waits = awaited(game);
  if (waits.length === 0 && random.chance(30))
    return { by: GM, intent: { kind: random.pick(["rest", "start-scene"]) } };
  if (waits.length === 0 || random.chance(meddling)) {
    const intent = random.chance(75) ? interruption(game, random) : turnIntent(game, random.pick(game.models), random);
    return { by: anyone, intent };
  }
  const { owner, question } = random.pick(waits);
  const by = random.chance(92) ? actorFor(owner) : anyone;
  if (question?.kind === "react" && random.chance(40)) {
    const model = game.models.find(({ id }) => id === question.model);
    return { by, intent: turnIntent(game, model, random) };
  }
  if (question)
    return { by, intent: { kind: "answer", question: question.id, choice: random.pick(choicesFor(game, question)) } };
  const up = rulesOf(game)
    .up(game)
    .filter((model) => ownerOf(game, model) === owner);
  return { by, intent: turnIntent(game, random.pick(up), random) };
}

/** Plain dice, if the GM's own sheets do not have that skill. */
function rollOf(game: Game, pool: string, secret: boolean): Intent {
  const roll = attempt(() => rollIn(game, GM, { pool }, secret));
  return roll instanceof Refusal ? rollIn(game, GM, { pool: "4" }, secret) : roll;
}
