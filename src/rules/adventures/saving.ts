import { cellName } from "../battlefield/cells.ts";
import type { Battlefield } from "../battlefield/field.ts";
import { conditionsOf } from "../play/conditions.ts";
import { goalText } from "../play/goals/words.ts";
import { CAST } from "../play/roster/characters.ts";
import { sideName } from "../play/roster/teams.ts";
import { asSet } from "../play/scene/draft.ts";
import { UNTITLED } from "../play/scene/scenes.ts";
import { withHidden } from "../play/secrets/backstage.ts";
import { areaName, withoutDoors } from "../play/things/things.ts";
import { weaponText } from "../pulp/gear/armoury.ts";
import type { Weapon } from "../pulp/gear/weapons.ts";
import { STANDARD_WEAPONS } from "../pulp/gear/weapons.ts";
import { isPulpGame } from "../pulp/state.ts";
import { newGame, rulesOf } from "../referee/registry.ts";
import { itemCalled } from "../roster-files/items.ts";
import { deedsOf } from "../state/deeds.ts";
import type { Game, Model, Team } from "../state/game.ts";
import { idsOf, modelById, ownerOf, teamOf } from "../state/lookup.ts";
import type { Orders } from "../state/orders.ts";
import { cellOf, cellsOf, hasComeOver, inPlay, isInPlay } from "../state/pieces.ts";
import { thingById } from "../state/places.ts";
import { partyOf, vehicleOf } from "../state/riders.ts";
import type { SceneEvent } from "../state/scene-events.ts";
import type { SceneGoal, Thing, ThingRuling } from "../state/things.ts";
import type { Named } from "../text/names.ts";
import { candidates, fold, named, namesOf } from "../text/names.ts";
import type { AdventureScene, EventEntry, GoalEntry, Part, TeamEntry, ThingEntry, WeaponEntry } from "./format.ts";
import { blankScene } from "./format.ts";
import { partNames, settingsOf } from "./staging.ts";

/** These suit a table, and not a story. */
const OWN_SETTINGS = ["remind", "deadline", "marking"];

/** Leaves out what need not be said. */
function said<T>(value: T | null | false): T | undefined {
  return value || undefined;
}

/** An entry with a value for every key, so that a key which is added to its schema cannot be forgotten here. */
type Whole<Entry> = Entry & Record<keyof Entry, unknown>;

function ordersEntry(orders: Orders): Orders | undefined {
  return said(Object.values(orders).some(Boolean) && orders);
}

/** In quotes, if it would be taken for a prize. */
function itemKey({ scene }: Game, { keyName }: Thing): string | undefined {
  const prizes = scene?.things.filter(({ kind }) => kind === "prize") ?? [];
  return keyName && (itemCalled(prizes, keyName) || candidates(prizes, keyName).length > 0) ? `"${keyName}"` : keyName;
}

function rulingEntry(
  ruling: Omit<ThingRuling, "uncovers"> | null | undefined,
  uncovered: Thing | undefined,
): Whole<Pick<ThingEntry, "skill" | "difficulty" | "reveals" | "uncovers" | "failure" | "damage">> {
  return {
    skill: said(ruling?.skill),
    difficulty: ruling?.hardness ?? undefined,
    reveals: said(ruling?.reveals),
    uncovers: said(uncovered?.hidden && uncovered.name),
    failure: said(ruling?.failure),
    damage: said(ruling?.damage),
  };
}

function thingEntry(game: Game, thing: Thing): Whole<ThingEntry> {
  const { name, kind, body, ruling } = thing;
  const holder = modelById(game, thing.carrier ?? 0);
  // The players stay behind, so what one carries is saved where they stand.
  const carrier = holder && typeof ownerOf(game, holder) === "string" ? holder : undefined;
  return {
    name,
    kind,
    at: carrier?.name ?? (game.field ? areaName(thing) : undefined),
    range: game.field || carrier ? undefined : thing.range,
    hidden: said(thing.hidden),
    open: said(thing.open),
    locked: thing.locked || ((thing.key ?? thing.keyName) ? false : undefined),
    key: thingById(game, thing.key)?.name ?? itemKey(game, thing),
    sheetKey: undefined,
    toughness: body?.toughness,
    vitality: body?.vitality ?? (thing.locked ? 0 : undefined),
    ...rulingEntry(ruling, thingById(game, ruling?.uncovers)),
  };
}

/** Thug 1 to Thug 4 are one part, if only their cells differ. */
function inCrowds(parts: readonly Part[]): Part[] {
  const stem = ({ name }: Part): string => name.replace(/ \d+$/, "");
  const bare = ({ name: _, at, ...rest }: Part): string => JSON.stringify([rest, Boolean(at)]);
  return [...new Set(parts.map(stem))].flatMap((name) => {
    const members = parts.filter((part) => stem(part) === name);
    const [first, second] = members;
    const alike =
      first &&
      second &&
      members.every((part, index) => part.name === `${name} ${index + 1}` && bare(part) === bare(first));
    return alike
      ? {
          ...first,
          name,
          counts: [members.length],
          at: first.at && [...new Set(members.map(({ at }) => at))].join(", "),
        }
      : members;
  });
}

/** What a model is aboard, unless that is a player's, and stays behind. */
function castVehicle(game: Game, model: Model): Model | undefined {
  const vehicle = vehicleOf(game, model);
  return vehicle && typeof ownerOf(game, vehicle) === "string" ? vehicle : undefined;
}

/** Wounds and conditions are saved if the GM gave them, and not if play may have. */
function partOf(whole: Game, team: string, model: Model): Whole<Part> {
  const hidden = whole.hidden.find((each) => each.model.id === model.id);
  const stated =
    whole.draft?.ranges ??
    whole.scene?.ranges
      .filter(({ between }) => !between.every((id) => idsOf(partyOf(whole, model)).includes(id)))
      .flatMap(({ between, range }) => between.map((model) => ({ model, range })));
  const range = hidden ? hidden.range : stated?.find((each) => each.model === model.id)?.range;
  const [cell, vehicle] = [cellOf(whole, model), castVehicle(whole, model)];
  const { name } = teamOf(whole, model);
  const unplayed = !whole.scene?.begun;
  const { ruling } = model;
  const uncovered = named(whole.scene?.things ?? [], ruling?.uncovers ?? "");
  return {
    name: model.name,
    stats: rulesOf(whole).sheets.write(model.sheet),
    // The stats give the rank, and `inCrowds` the counts.
    rank: undefined,
    counts: undefined,
    team: name === team ? undefined : name,
    // The players' teams stay behind.
    side:
      hasComeOver(whole, model) || typeof named(whole.teams, model.side ?? "")?.owner === "number"
        ? "players"
        : model.side,
    // Pulp Action's is in the stats.
    speed: model.speed,
    at: vehicle?.name ?? said(cell && cellName(cell)),
    range: whole.field || vehicle ? undefined : (range ?? undefined),
    hidden: said(hidden !== undefined),
    portrait: said(model.portrait),
    orders: ordersEntry(model.orders),
    squad: said(model.squad),
    vitality: unplayed && model.vitality < model.maxVitality ? model.vitality : undefined,
    luck: unplayed && model.luck < model.maxLuck ? model.luck : undefined,
    conditions: said(unplayed && [...namesOf(conditionsOf(whole, model)), ...model.conditions].join(", ")),
    ...rulingEntry(ruling, uncovered),
    key: said(ruling?.key),
    joins: said(ruling?.joins),
  };
}

/** Whoever is in the scene, or placed for it; and before it starts, whoever else has no part in the `others`. */
function castOn(whole: Game, started: boolean, others: readonly AdventureScene[]): Model[] {
  const spoken = new Set(
    others
      .flatMap(({ cast }) => cast.flatMap((part) => partNames(part, Infinity).concat(partNames(part, 1))))
      .map(fold),
  );
  return whole.models.filter(
    (model) =>
      typeof ownerOf(whole, model) === "string" &&
      model.vitality > 0 &&
      (isInPlay(whole, model) || !(started || spoken.has(fold(model.name)))),
  );
}

/** The players' teams stay behind, so an alliance with one is with `players`. */
function teamEntries(game: Game, cast: readonly Model[]): Whole<TeamEntry>[] {
  const sideOf = (team: Team): string => fold(sideName({ game, rules: rulesOf(game) }, team));
  const players = game.teams.filter(({ owner }) => typeof owner === "number").map(sideOf);
  return [...new Set(cast.map((model) => teamOf(game, model)))]
    .map((team) => ({
      name: team.name,
      side: said(team.side && (players.includes(sideOf(team)) ? "players" : team.side)),
      leader: cast.find(({ id }) => id === team.leader)?.name,
      orders: ordersEntry(team.orders),
      bot: said(team.owner === "bot"),
    }))
    .filter(({ name: _, ...entry }) => Object.values(entry).some(Boolean));
}

function goalEntry(whole: Game, goal: SceneGoal): Whole<GoalEntry> {
  const team = whole.teams.find(({ id }) => id === goal.whose);
  // The players' teams stay behind.
  const side = typeof goal.whose === "number" ? (typeof team?.owner === "string" ? team.name : "players") : goal.whose;
  return { win: goalText(whole, goal), side: said(side), next: goal.next };
}

function eventEntry({ words }: SceneEvent): EventEntry {
  return { when: words.when, then: words.deeds };
}

/** Those that the scene's events spawn. */
function partsToCome({ events = [], field }: Game, usual: string): Part[] {
  return events
    .flatMap(deedsOf)
    .filter((deed) => deed.kind === "spawn")
    .map(({ name, stats, rank, count, at, team, side, speed, hidden }) => ({
      name,
      stats: stats ?? "",
      rank: said(rank),
      counts: said((count ?? 1) > 1 && [count ?? 1]),
      [field ? "at" : "range"]: said(at),
      team: said(team !== usual && team),
      side: said(side),
      speed: said(speed),
      hidden: said(hidden),
    }));
}

/** What the GM has set, or is playing, as a scene of an adventure but for its story. */
export function sceneAsSet(
  table: Game,
  team: string,
  others: readonly AdventureScene[],
): Whole<
  Omit<AdventureScene, "name" | "opening" | "notes" | "handouts" | "turns" | "events" | "next" | "choices" | "ending">
> &
  Pick<AdventureScene, "turns" | "events"> {
  const rules = rulesOf(table);
  const game = asSet(table, rules);
  const whole = asSet(withHidden(table, rules, table.hidden), rules);
  const models = castOn(whole, table.scene !== null, others);
  const cast = inCrowds(models.map((model) => partOf(whole, team, model)));
  const teams = teamEntries(whole, models);
  const usual = newGame(game.rules, null).settings;
  const changed = Object.entries(game.settings).filter(
    ([name, value]) =>
      !OWN_SETTINGS.includes(name) &&
      (value !== usual[name] || others.some((other) => name in settingsOf(game, other))),
  );
  const things = game.scene?.things ?? [];
  const heroes = inPlay(game).filter((model) => typeof ownerOf(game, model) === "number");
  const vehicles = [...new Set(heroes.map((model) => castVehicle(game, model)?.name))];
  const entrance = game.draft?.entrance ?? (vehicles.length === 1 ? vehicles[0] : undefined);
  const set = {
    // A scene that is being set has yet to be told whether it has turns.
    ...(table.scene && { turns: table.scene.free || table.scene.outbreak ? false : undefined }),
    ...(table.scene && { events: table.events?.map(eventEntry) }),
    heroes: said(game.field && (entrance ?? cellsOf(game, heroes).map(cellName).join(", "))),
    cast: [...cast, ...partsToCome(table, team).filter(({ name }) => !named(cast, name))],
    teams: said(teams.length > 0 && teams),
    // A door in a wall makes the ground that a zone may need.
    things: things
      .toSorted((a, b) => Number(a.kind === "zone") - Number(b.kind === "zone"))
      .map((thing) => thingEntry(game, thing)),
    goals: (whole.scene?.goals ?? []).map((goal) => goalEntry(whole, goal)),
    difficulty: game.standing ?? undefined,
    settings: changed.length > 0 ? Object.fromEntries(changed) : undefined,
  };
  const placed = game.draft?.entrance ?? set.heroes ?? cast.some(({ at, range }) => (at ?? range) !== undefined);
  if (!table.scene && !placed && things.length + set.goals.length === 0)
    return { ...set, map: undefined, picture: undefined };
  if (!game.field) return { ...set, heroes: said(entrance), map: "none", picture: undefined };
  return { ...set, map: mapLines(withoutDoors(game.field, things)), picture: game.field.picture };
}

/** What is being played or set, as a scene, whether or not it comes from an adventure. */
export function onTheTable(game: Game): AdventureScene {
  return { ...blankScene((game.scene ?? game.draft?.scene)?.name ?? UNTITLED), ...sceneAsSet(game, CAST, []) };
}

export function mapLines({ name, description, theme, rows }: Battlefield): string[] {
  const headings = Object.entries({ name, description, theme }).flatMap(([key, value]) =>
    value ? `${key}: ${value}` : [],
  );
  return [...headings, ...rows];
}

function weaponEntry({
  name,
  skill,
  simple,
  normal,
  difficult,
  extreme,
  damage,
  blast,
  uses,
}: Weapon): Whole<WeaponEntry> {
  return {
    name,
    skill,
    simple: simple ?? undefined,
    normal: normal ?? undefined,
    difficult: difficult ?? undefined,
    extreme: extreme ?? undefined,
    damage,
    blast,
    uses,
    remove: undefined,
  };
}

/** How the GM has changed Pulp Action's table, and whatever other scenes have `kept` that it says nothing of. */
export function ownWeapons(game: Game, kept: readonly WeaponEntry[]): WeaponEntry[] {
  if (!isPulpGame(game)) return [];
  const own = [
    ...STANDARD_WEAPONS.filter(({ name }) => !named(game.weapons, name)).map(({ name }) => ({ name, remove: true })),
    ...game.weapons
      .filter((weapon) => !STANDARD_WEAPONS.some((usual) => weaponText(usual) === weaponText(weapon)))
      .map(weaponEntry),
  ];
  return [...own, ...kept.filter(({ name }) => !named<Named>(own, name))];
}
