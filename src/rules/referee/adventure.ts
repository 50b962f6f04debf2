import { readMap } from "../battlefield/map-text.ts";
import { CAST } from "../play/characters.ts";
import { highest } from "../play/highest.ts";
import type { Game, Model } from "../state/game.ts";
import type { Intent } from "../state/intents.ts";
import { ownerOf, teamOf } from "../state/lookup.ts";
import { LIMITS } from "../text/limits.ts";
import { fold, foldedNames, named, namesOf } from "../text/names.ts";
import { attempt, Refusal, refuse } from "../text/refusal.ts";
import type { Adventure, AdventureScene, Part, ThingEntry, WeaponEntry } from "./adventure-format.ts";
import { RULE_SETS, rulesOf } from "./registry.ts";
export function suits(adventure: Adventure, game: Game): boolean {
  return adventure.rules === game.rules;
}

export function requireSuited(adventure: Adventure, game: Game): void {
  if (suits(adventure, game)) return;
  refuse(
    `${adventure.name} is for ${RULE_SETS[adventure.rules].title}. Play it in another channel or a thread, after /game start rules:${adventure.rules}.`,
  );
}

function numbered(name: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${name} ${index + 1}`);
}

/** An intent, with the part of its scene that it comes from, for a refusal to name. */
export interface Cue {
  from: (string | number)[];
  intent: Intent;
}

export function partNames({ name, counts = [] }: Part, players: number): string[] {
  const count = counts[Math.max(1, Math.min(players, counts.length)) - 1] ?? 1;
  if (count > LIMITS.models) refuse(`A game holds at most ${LIMITS.models} models. Have fewer of ${name}.`);
  return count === 1 ? [name] : numbered(name, count);
}

/** The GM's models that have these parts, whether in the open or hidden. */
function playing(game: Game, adventure: Adventure, part: Part, players: number): Model[] {
  const cast = [...game.models.map((model) => ({ model, team: teamOf(game, model) })), ...game.hidden]
    .filter(({ team }) => team.owner === "gm" && fold(team.name) === fold(part.team ?? adventure.team))
    .map(({ model }) => model);
  return partNames(part, players).flatMap((name) => named(cast, name) ?? []);
}

/** The scene that the game has reached. */
export function sceneReached(game: Game, adventure: Adventure): AdventureScene | undefined {
  const { bookmark } = game;
  if (bookmark) return bookmark.name === adventure.name ? adventure.scenes[bookmark.scene - 1] : undefined;
  if (adventure.team === CAST) return undefined;
  // A game that was stored before bookmarks is known by its cast. The GM may have spawned a namesake, so the fullest wins.
  const share = ({ cast }: AdventureScene): number =>
    cast.filter((part) => playing(game, adventure, part, 1).length > 0).length / cast.length;
  return highest(adventure.scenes.toReversed(), (scene) => share(scene) || -Infinity);
}

/** The last scene's own parts leave. Whoever the GM has added stays, and a crowd is numbered round them. */
function casting(
  game: Game,
  adventure: Adventure,
  scene: AdventureScene,
  players: number,
): { leaving: Model[]; names: string[][] } {
  const leaving = (sceneReached(game, adventure)?.cast ?? []).flatMap((part) =>
    playing(game, adventure, part, players),
  );
  const everyone = [...game.models, ...game.hidden.map(({ model }) => model)];
  const taken = foldedNames(everyone.filter((model) => !leaving.includes(model)));
  const names = scene.cast.map((part) => {
    const { length } = partNames(part, players);
    if (length === 1 && taken.has(fold(part.name)))
      refuse(`${scene.name} needs the name ${part.name}. Rename that character with /character edit, or remove it.`);
    const free = (length === 1 ? [part.name] : numbered(part.name, length + taken.size))
      .filter((name) => !taken.has(fold(name)))
      .slice(0, length);
    for (const name of free) taken.add(fold(name));
    return free;
  });
  return { leaving, names };
}

function arming({
  simple = "none",
  normal = "none",
  difficult = "none",
  extreme = "none",
  ...weapon
}: WeaponEntry): Intent {
  return {
    kind: "weapon",
    ...weapon,
    simple: `${simple}`,
    normal: `${normal}`,
    difficult: `${difficult}`,
    extreme: `${extreme}`,
  };
}

function entrances(game: Game, team: string, { name, stats: typed, hidden }: Part, names: readonly string[]): Intent[] {
  const { sheets } = rulesOf(game);
  const sample = named(sheets.samples, typed);
  const stats = sample ? sheets.write(sample.sheet) : typed;
  // Spawning numbers a crowd round the models that its maker sees, so one in the open may need its names spelt out.
  if (!hidden && names.at(-1) !== `${name} ${names.length}`)
    return names.map((name) => ({ kind: "create", name, stats, team }));
  // Written out, a sheet has its rank, which spawning would otherwise choose.
  const ranked = attempt(() => sheets.write(sheets.read(stats)));
  return [
    { kind: "spawn", name, count: names.length, stats: ranked instanceof Refusal ? stats : ranked, team, hidden },
  ];
}

/** A table that has chosen to play with no map keeps to that, if the scene gives the ranges that it takes. */
export function usesMap(game: Game, { map, cast, things }: AdventureScene): boolean {
  const placed = [...cast, ...things.filter(({ at }) => !named(cast, at ?? ""))];
  return (
    Array.isArray(map) &&
    (game.field !== null || placed.length === 0 || placed.some(({ range }) => range === undefined))
  );
}

/**
 * Sets a scene's field, things, places and goals, for `start-scene` to begin. Its cast must be on the roster already:
 * `names` says what each part's models are called.
 */
export function scenery(game: Game, scene: AdventureScene, names: readonly string[][] = []): Cue[] {
  const mapped = usesMap(game, scene);
  const where = ({ at, range }: Part | ThingEntry): string | undefined => (mapped ? at : range?.toString());
  const things = scene.things.map((thing, index) => {
    const { kind: is, at, range: _, key, uncovers, ...rest } = thing;
    const carried = is === "prize" && names.flat().some((name) => fold(name) === fold(at ?? ""));
    const from = ["things", index];
    // What names another thing waits until all are there.
    const { name, hidden, open, locked, toughness, vitality, ...ruling } = rest;
    const made: Intent = { kind: "object", name, is, hidden, open, at: carried ? at : where(thing) };
    const difficulty = ruling.difficulty?.toString();
    const fitted: Intent = {
      kind: "object",
      name,
      open,
      locked,
      key,
      toughness,
      vitality,
      ...ruling,
      difficulty,
      uncovers,
    };
    return { carried, made: { from, intent: made }, fitted: { from, intent: fitted } };
  });
  // Crowds go last: they make room for themselves, where one model needs its cell to be free.
  const places = scene.cast
    .map((part, index) => ({ index, at: where(part), models: names[index] ?? [] }))
    .sort((a, b) => a.models.length - b.models.length)
    .flatMap(({ index, at, models }): Cue[] =>
      at ? [{ from: ["cast", index], intent: { kind: "place", who: models.join(","), at } }] : [],
    );
  const field = mapped && Array.isArray(scene.map) ? readMap(scene.map.join("\n"), scene.name) : null;
  const entrance: Cue[] =
    scene.heroes && (mapped || scene.map === "none")
      ? [{ from: ["heroes"], intent: { kind: "place", who: "players", at: scene.heroes } }]
      : [];
  return [
    { from: ["map"], intent: { kind: "field", field } },
    ...things.filter(({ carried }) => !carried).map(({ made }) => made),
    ...places,
    ...things.filter(({ carried }) => carried).map(({ made }) => made),
    ...things.map(({ fitted }) => fitted),
    ...entrance,
    ...scene.goals.map((goal, index): Cue => ({ from: ["goals", index], intent: { kind: "goal", ...goal } })),
  ];
}

/** All that it takes to get from a quiet table to the opening of a scene. */
export function staging(game: Game, adventure: Adventure, scene: AdventureScene): Cue[] {
  if (game.scene) refuse(`${game.scene.name} is still under way. /scene end it first.`);
  if (game.draft)
    refuse("Another scene is being set here. /scene start plays that one, and /scene end clears it away.");
  const heroes = game.models.filter(
    (model) => typeof ownerOf(game, model) === "number" && model.vitality > 0 && !teamOf(game, model).benched,
  );
  const players = new Set(heroes.map((model) => ownerOf(game, model))).size;
  if (scene.map && players === 0)
    refuse(`${scene.name} needs a hero. A player takes one with /character sample, and /gm rest revives the fallen.`);
  const { leaving, names } = casting(game, adventure, scene, players);
  const teamFor = (part: Part): string => part.team ?? adventure.team;
  for (const team of scene.cast.flatMap((part) => named(game.teams, teamFor(part)) ?? []))
    if (team.owner !== "gm")
      refuse(`${adventure.name} needs the team name ${team.name}. Rename that team with /team edit.`);
  const open = [...new Set(scene.cast.filter(({ hidden }) => !hidden).map(teamFor))];
  const cue = (intent: Intent, ...from: Cue["from"]): Cue => ({ from, intent });

  const opening = [...(scene.map ? [] : [`${adventure.name}: ${scene.name}`]), ...scene.opening].join("\n\n");
  const teams = [...new Set(heroes.map((model) => teamOf(game, model).name)), ...open].join(",");
  return [
    cue({ kind: "bookmark", name: adventure.name, scene: adventure.scenes.indexOf(scene) + 1 }),
    ...Object.entries(scene.settings ?? {})
      .filter(([name, value]) => game.settings[name] !== value)
      .map(([name, value]) => cue({ kind: "setting", name, value: String(value) }, "settings", name)),
    ...(adventure.weapons ?? []).map((weapon, index) => cue(arming(weapon), "weapons", index)),
    ...[true, false]
      .map((hidden) => leaving.filter((model) => game.models.includes(model) !== hidden))
      .filter((models) => models.length > 0)
      .map((models) => cue({ kind: "remove", who: namesOf(models).join(",") })),
    ...open
      .filter((name) => !named(game.teams, name))
      .map((name) => cue({ kind: "create-team", name, owner: "gm" }, "cast")),
    ...scene.cast.flatMap((part, index) =>
      entrances(game, teamFor(part), part, names[index] ?? []).map((intent) => cue(intent, "cast", index)),
    ),
    ...(scene.map ? [...scenery(game, scene, names), cue({ kind: "start-scene", name: scene.name, teams })] : []),
    ...(opening ? [cue({ kind: "narrate", text: opening }, "opening")] : []),
  ];
}
