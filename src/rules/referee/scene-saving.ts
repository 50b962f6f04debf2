import { cellName } from "../battlefield/cells.ts";
import { goalText } from "../play/scenario/goal-words.ts";
import { asSet } from "../play/scenario/setting.ts";
import { areaName, withoutDoors } from "../play/scenario/things.ts";
import { withHidden } from "../play/secrets/backstage.ts";
import { weaponText } from "../pulp/gear/armoury.ts";
import { STANDARD_WEAPONS } from "../pulp/gear/weapons.ts";
import { pulpAction } from "../pulp/rule-set.ts";
import type { Game } from "../state/game.ts";
import { modelById, ownerOf, teamOf } from "../state/lookup.ts";
import { cellOf, cellsOf, inPlay, isInPlay, pieceOf } from "../state/pieces.ts";
import { thingById } from "../state/places.ts";
import { isHidden } from "../state/secrets.ts";
import type { Thing } from "../state/things.ts";
import { fold } from "../text/names.ts";
import { partNames } from "./adventure.ts";
import type { AdventureScene, Part, ThingEntry, WeaponEntry } from "./adventure-format.ts";
import { newGame, rulesOf } from "./registry.ts";

/** These suit a table, and not a story. */
const OWN_SETTINGS = ["remind", "deadline", "marking"];

/** Leaves out what need not be said. */
function said<T>(value: T | null | false): T | undefined {
  return value || undefined;
}

function thingEntry(game: Game, thing: Thing): ThingEntry {
  const { name, kind, body, ruling } = thing;
  const carrier = thing.carrier === null ? undefined : modelById(game, thing.carrier);
  return {
    name,
    kind,
    at: carrier?.name ?? (game.field ? areaName(thing) : undefined),
    range: game.field || carrier ? undefined : thing.range,
    hidden: said(thing.hidden),
    open: said(thing.open),
    locked: thing.locked || (thing.key === null ? undefined : false),
    key: thingById(game, thing.key)?.name,
    toughness: body?.toughness,
    vitality: body?.vitality ?? (thing.locked ? 0 : undefined),
    skill: said(ruling?.skill),
    difficulty: ruling?.challenge ?? undefined,
    reveals: said(ruling?.reveals),
    uncovers: thingById(game, ruling?.uncovers)?.name,
    failure: said(ruling?.failure),
    damage: said(ruling?.damage),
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
      ? { ...first, name, counts: [members.length], at: first.at && members.map(({ at }) => at).join(", ") }
      : members;
  });
}

/** Whoever is placed, and whoever else of the GM's has no part in the `others`. */
function castOn(game: Game, team: string, others: readonly AdventureScene[]): Part[] {
  const { sheets } = rulesOf(game);
  const spoken = new Set(others.flatMap(({ cast }) => cast.flatMap((part) => partNames(part, 1))).map(fold));
  const stated =
    game.draft?.ranges ??
    game.scene?.ranges.flatMap(({ between, range }) => between.map((model) => ({ model, range })));
  const open = game.models.map((model) => ({
    model,
    team: teamOf(game, model),
    present: isInPlay(game, model),
    cell: cellOf(game, model),
    range: stated?.find((each) => each.model === model.id)?.range,
  }));
  return inCrowds(
    [...open, ...game.hidden]
      .filter((each) => each.team.owner === "gm" && each.model.vitality > 0)
      .filter(({ model, present }) => present || !(pieceOf(game, model) || spoken.has(fold(model.name))))
      .map(({ model, team: { name }, present, cell, range }) => ({
        name: model.name,
        stats: sheets.write(model.sheet),
        team: name === team ? undefined : name,
        at: present && cell ? cellName(cell) : undefined,
        range: present && !game.field ? (range ?? undefined) : undefined,
        hidden: said(isHidden(game, model.id)),
      })),
  );
}

function goalEntries(game: Game): AdventureScene["goals"] {
  const rules = rulesOf(game);
  const whole = withHidden(game, rules, game.hidden);
  return (game.scene?.goals ?? []).map((goal) => {
    const team = whole.teams.find(({ id }) => id === goal.whose);
    // The players' teams stay behind.
    const side = typeof goal.whose === "number" ? (team?.owner === "gm" ? team.name : "players") : goal.whose;
    return { win: goalText(whole, rules.round, goal), side: said(side) };
  });
}

/** What the GM has set, or is playing, as a scene of an adventure but for its story. */
export function sceneAsSet(
  table: Game,
  team: string,
  others: readonly AdventureScene[],
): Omit<AdventureScene, "name" | "opening" | "notes"> {
  const game = asSet(table, rulesOf(table));
  const cast = castOn(game, team, others);
  const usual = newGame(game.rules, null).settings;
  const changed = Object.entries(game.settings).filter(
    ([name, value]) =>
      !OWN_SETTINGS.includes(name) && (value !== usual[name] || others.some(({ settings }) => settings?.[name])),
  );
  const things = game.scene?.things ?? [];
  const heroes = game.scene
    ? cellsOf(
        game,
        inPlay(game).filter((model) => ownerOf(game, model) !== "gm"),
      )
    : [];
  const set = {
    heroes: said(game.field && (game.draft?.entrance ?? heroes.map(cellName).join(", "))),
    cast,
    things: things.map((thing) => thingEntry(game, thing)),
    goals: goalEntries(game),
    settings: changed.length > 0 ? Object.fromEntries(changed) : undefined,
  };
  const placed = game.draft?.entrance ?? set.heroes ?? cast.some(({ at, range }) => (at ?? range) !== undefined);
  if (!table.scene && !placed && things.length + set.goals.length === 0) return { ...set, map: undefined };
  if (!game.field) return { ...set, heroes: said(game.draft?.entrance), map: "none" };
  const { name, description, theme, rows } = withoutDoors(game.field, things);
  const headings = Object.entries({ name, description, theme }).flatMap(([key, value]) =>
    value ? `${key}: ${value}` : [],
  );
  return { ...set, map: [...headings, ...rows] };
}

/** Those that the GM has added to Pulp Action's table, or changed. */
export function ownWeapons(game: Game): WeaponEntry[] {
  const table = pulpAction.schema.safeParse(game).data?.weapons ?? [];
  return table
    .filter((weapon) => !STANDARD_WEAPONS.some((usual) => weaponText(usual) === weaponText(weapon)))
    .map(({ simple, normal, difficult, extreme, ...weapon }) => ({
      ...weapon,
      simple: simple ?? undefined,
      normal: normal ?? undefined,
      difficult: difficult ?? undefined,
      extreme: extreme ?? undefined,
    }));
}
