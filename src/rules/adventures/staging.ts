import { HEROES } from "../play/roster/sides.ts";
import { sideName } from "../play/roster/teams.ts";
import { sheetOfPart } from "../play/scene/casting.ts";
import { newGame, RULE_SETS, rulesOf } from "../referee/registry.ts";
import { upgradedPart } from "../referee/upgrade-sheets.ts";
import { TALK } from "../state/entries.ts";
import type { Game, Model, Team } from "../state/game.ts";
import type { Intent, IntentOf } from "../state/intents.ts";
import { groupName, idsOf, ownerOf, teamOf } from "../state/lookup.ts";
import { heroesOf } from "../state/party.ts";
import { hasComeOver, pieceOf } from "../state/pieces.ts";
import { readSetting } from "../state/settings.ts";
import { LIMITS } from "../text/limits.ts";
import { fold, foldedNames, named, namesOf } from "../text/names.ts";
import { attempt, referToGm, refuse } from "../text/refusal.ts";
import { deedsIn, isLast, linksOf, sceneReached } from "./branches.ts";
import type { Adventure, AdventureScene, Part, WeaponEntry } from "./format.ts";
import type { SceneOpening } from "./opening.ts";
import { USUAL_LIMIT } from "./opening.ts";
import type { Cue } from "./scenery.ts";
import { scenery, usesMap } from "./scenery.ts";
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

export function partNames({ name, counts = [] }: Part, players: number): string[] {
  const count = counts[Math.max(1, Math.min(players, counts.length)) - 1] ?? 1;
  if (count > LIMITS.models) refuse(`A game holds at most ${LIMITS.models} models. Have fewer of ${name}.`);
  return count === 1 ? [name] : numbered(name, count);
}

function teamFor(adventure: Adventure, part: Part): string {
  return part.team ?? adventure.team;
}

/** The models that are no player's, whether in the open or hidden. */
function castIn(game: Game): { model: Model; team: Team }[] {
  const open = game.models.map((model) => ({ model, team: teamOf(game, model) }));
  const hidden = game.hidden.map(({ model, team }) => ({
    model,
    team: game.teams.find(({ id }) => id === team.id) ?? team,
  }));
  return [...open, ...hidden].filter(({ team }) => typeof team.owner === "string");
}

/** Finds those in a part's team who bear its name, with any number after it. */
function playing(game: Game, adventure: Adventure): (part: Part) => Model[] {
  const models = new Map<string, Model[]>();
  const keyOf = (team: string, name: string): string => `${fold(team)},${fold(name)}`;
  for (const { model, team } of castIn(game))
    for (const key of [model.name, groupName(model) ?? ""].map((name) => keyOf(team.name, name)))
      models.set(key, [...(models.get(key) ?? []), model]);
  return (part) => models.get(keyOf(teamFor(adventure, part), part.name)) ?? [];
}

/** The parts' models that the players have won over in play. */
function wonOver(game: Game, adventure: Adventure): Model[] {
  const parts = adventure.scenes.flatMap(({ cast }) => cast).filter(({ side }) => fold(side ?? "") !== "players");
  return parts
    .flatMap(playing(game, adventure))
    .filter((model) => game.models.includes(model) && hasComeOver(game, model));
}

/**
 * The last scene's parts leave, and so do any that this scene is about to make again. Parts of other scenes are on the
 * roster where the adventure was prepared, and leave unless they have been changed. Whoever has been won over stays,
 * unless the scene has a part of that very name.
 */
function leavers(game: Game, adventure: Adventure, scene: AdventureScene): Model[] {
  const rules = rulesOf(game);
  const write = (sheet: unknown): string => rules.sheets.write(sheet);
  const modelsOf = playing(game, adventure);
  const parts = [...(sceneReached(game, adventure)?.cast ?? []), ...scene.cast.filter(({ counts }) => counts)];
  const leaving = new Set(parts.flatMap(modelsOf));
  for (const part of adventure.scenes.flatMap(({ cast }) => cast)) {
    const others = modelsOf(part).filter((model) => !leaving.has(model));
    const written =
      others.length > 0 &&
      attempt(() => write(rules.spelledOut(game, sheetOfPart(rules, upgradedPart(game, part)), true)));
    for (const model of others) if (write(model.sheet) === written) leaving.add(model);
  }
  for (const model of wonOver(game, adventure))
    if (named(scene.cast, model.name)) leaving.add(model);
    else leaving.delete(model);
  return [...leaving].sort((a, b) => a.id - b.id);
}

/** The parts that an event spawns, which are not there as the scene opens. */
function heldBack(scene: AdventureScene): Part[] {
  return deedsIn(scene).flatMap(({ deed }) => (deed.kind === "spawn" && named(scene.cast, deed.name)) || []);
}

function eventCues(adventure: Adventure, scene: AdventureScene, players: number, mapped: boolean): Cue[] {
  const parts = heldBack(scene).map((part) => {
    const { name, stats, rank, side, speed, hidden } = part;
    const [count, at] = [partNames(part, players).length, mapped ? part.at : part.range?.toString()];
    return { name, stats: stats || null, rank, side, speed, hidden, count, at, team: teamFor(adventure, part) };
  });
  return (scene.events ?? []).map(({ when, then: deeds }, index) => ({
    from: ["events", index, "when"],
    intent: { kind: "event", when, deeds, parts, handouts: scene.handouts },
  }));
}

/** What the game is to know of the scene, when the adventure is not at hand. */
export function bookmarkAt(adventure: Adventure, scene: AdventureScene): Omit<IntentOf<"bookmark">, "kind"> {
  const ends = scene.goals.length > 0 || deedsIn(scene).some(({ deed }) => deed.kind === "finish-scene");
  return {
    name: adventure.name,
    scene: adventure.scenes.indexOf(scene) + 1,
    title: scene.name,
    last: isLast(adventure, scene),
    leisurely: Boolean(scene.map) && !ends,
    choices: scene.choices?.map(({ label, needs }) => ({ label, ...(needs && { needs }) })),
  };
}

/** What each part's models are called. A crowd is numbered round whoever stays. */
function casting(game: Game, scene: AdventureScene, players: number, leaving: readonly Model[]): string[][] {
  const later = heldBack(scene);
  const everyone = [...game.models, ...game.hidden.map(({ model }) => model)];
  const taken = foldedNames(everyone.filter((model) => !leaving.includes(model)));
  return scene.cast.map((part) => {
    if (later.includes(part)) return [];
    const { length } = partNames(part, players);
    if (length === 1 && taken.has(fold(part.name)))
      refuse(`${scene.name} needs the name ${part.name}. Rename that character with /character edit, or remove it.`);
    const free = (length === 1 ? [part.name] : numbered(part.name, length + taken.size))
      .filter((name) => !taken.has(fold(name)))
      .slice(0, length);
    for (const name of free) taken.add(fold(name));
    return free;
  });
}

/** A weapon is taken off the table only if it is there, and nobody who stays has it. */
function arming(game: Game, leaving: readonly Model[], weapon: WeaponEntry): Intent[] {
  const { name, remove, simple = "none", normal = "none", difficult = "none", extreme = "none" } = weapon;
  const bands = { simple: `${simple}`, normal: `${normal}`, difficult: `${difficult}`, extreme: `${extreme}` };
  if (!remove) return [{ kind: "weapon", ...weapon, ...bands }];
  const has = (model: Model | null): boolean => rulesOf(game).weaponsOf(game, model).map(fold).includes(fold(name));
  const carried = game.models.some((model) => !leaving.includes(model) && has(model));
  return has(null) && !carried ? [{ kind: "weapon", name, remove }] : [];
}

/** A scene's own settings. Going back to it also takes back those that later scenes brought. */
function settingsFor(game: Game, adventure: Adventure, scene: AdventureScene): [string, string | number][] {
  const { scenes } = adventure;
  const [here, reached] = [scenes.indexOf(scene), scenes.indexOf(sceneReached(game, adventure) ?? scene)];
  const upTo = (last: number): Record<string, string | number> =>
    Object.assign(
      { ...newGame(game.rules, null).settings },
      ...scenes.slice(0, last + 1).map((each) => settingsOf(game, each)),
    );
  const later = reached > here ? upTo(reached) : {};
  const undone = Object.entries(reached > here ? upTo(here) : {}).filter(
    ([name]) => game.settings[name] === later[name],
  );
  const wanted = Object.entries({ ...Object.fromEntries(undone), ...scene.settings });
  return wanted.filter(([name, value]) => game.settings[name] !== value);
}

/** Under their proper names. */
export function settingsOf(game: Game, { settings = {} }: AdventureScene): Record<string, string | number> {
  const read = Object.entries(settings).map(([name, value]) => readSetting(rulesOf(game).settings, name, `${value}`));
  return Object.fromEntries(read.map(([{ name }, value]) => [name, value]));
}

/** A team that any scene describes is set afresh in each, so that no scene's alliances or orders outlast it. */
function musters(game: Game, adventure: Adventure, scene: AdventureScene, hero: Model | undefined): Cue[] {
  const described = adventure.scenes.flatMap(({ teams = [] }) => teams);
  const heroes = hero && sideName({ game, rules: rulesOf(game) }, teamOf(game, hero));
  return [...new Set(scene.cast.map((part) => teamFor(adventure, part)))]
    .filter((name) => named(described, name))
    .map((name) => {
      const entry = named(scene.teams ?? [], name);
      const side = heroes && fold(entry?.side ?? "") === "players" ? heroes : entry?.side;
      const from = entry && scene.teams ? ["teams", scene.teams.indexOf(entry)] : [];
      return { from, intent: { kind: "muster", ...entry, name, side } };
    });
}

function rulingOn(part: Part, who: string[]): Intent[] {
  const ruling = TALK.partial().parse({ ...part, difficulty: part.difficulty?.toString() });
  return who.length > 0 && Object.values(ruling).some(Boolean) ? [{ kind: "rule", who, ...ruling }] : [];
}

/** Gives a player the heroes that an adventure comes with. */
export function partyCues({ party = [], team: cast }: Adventure, owner: number): Cue[] {
  const team = fold(cast) === fold(HEROES) ? "The party" : HEROES;
  const heroes = party.flatMap(({ name, stats, orders }, index): Cue[] => [
    { from: ["party", index], intent: { kind: "create", name, stats, team } },
    ...(orders ? [{ from: ["party", index], intent: { kind: "orders", who: name, orders } } satisfies Cue] : []),
  ]);
  // Its author decides what they may cost.
  return [
    { intent: { kind: "create-team", name: team, owner: "gm" } },
    ...heroes,
    { intent: { kind: "edit-team", team, owner } },
    { intent: { kind: "enrol", owner, side: HEROES } },
  ];
}

/** All that it takes to get from a quiet table to the opening of a scene. */
export function staging(game: Game, adventure: Adventure, scene: AdventureScene): SceneOpening {
  if (game.scene) refuse(`${game.scene.name} is still under way. /scene end it first.`);
  if (game.draft)
    refuse("Another scene is being set here. /scene start plays that one, and /scene end clears it away.");
  const goesOn = Boolean(game.selfRun) || adventure.scenes.some((each) => linksOf(each).length > 0);
  const heroes = heroesOf(game).filter(({ vitality }) => goesOn || vitality > 0);
  // With no GM to even things up, a player who brings two heroes counts twice.
  const players = game.selfRun ? heroes.length : new Set(heroes.map((model) => ownerOf(game, model))).size;
  if (scene.map && players === 0)
    referToGm(
      `${scene.name} needs a hero.`,
      "A player takes one with /character sample, and /gm rest revives the fallen.",
    );
  const leaving = leavers(game, adventure, scene);
  const names = casting(game, scene, players, leaving);
  for (const team of scene.cast.flatMap((part) => named(game.teams, teamFor(adventure, part)) ?? []))
    if (typeof team.owner === "number")
      refuse(`${adventure.name} needs the team name ${team.name}. Rename that team with /team edit.`);
  const open = [
    ...new Set(
      scene.cast.filter(({ hidden }, at) => !hidden && names[at]?.length).map((part) => teamFor(adventure, part)),
    ),
  ];
  // A team that only hidden models are in is as secret as they are, unless the bot plays it.
  const founded = [...open, ...namesOf(scene.teams?.filter(({ bot }) => bot) ?? [])];
  const without = idsOf(castIn(game).flatMap(({ model }) => (leaving.includes(model) ? [] : model)));
  const hasMap = game.bookmark?.mapped ?? game.field !== null;
  const mapped = scene.map ? usesMap(hasMap, scene) : game.field !== null;
  const cue = (intent: Intent, ...from: (string | number)[]): Cue => ({ from, intent });

  const opening = [...(scene.map || scene.ending ? [] : [`${adventure.name}: ${scene.name}`]), ...scene.opening].join(
    "\n\n",
  );
  const teams = [...new Set(heroes.map(({ team }) => team)), ...open];
  const goals = scene.goals.map((goal, index) => cue({ kind: "goal", ...goal, without }, "goals", index));
  const onward = adventure.scenes.indexOf(scene) > adventure.scenes.indexOf(sceneReached(game, adventure) ?? scene);
  const friends = onward ? wonOver(game, adventure) : [];
  const setup = [
    { intent: { kind: "dismiss", models: idsOf(leaving) }, told: !game.selfRun } satisfies Cue,
    cue({ kind: "bookmark", ...bookmarkAt(adventure, scene), mapped: mapped === hasMap ? null : hasMap }),
    ...(goesOn && !scene.ending ? [{ ...cue({ kind: "come-round" }), told: true }] : []),
    ...settingsFor(game, adventure, scene).map(([name, value]) => ({
      ...cue({ kind: "setting", name, value: String(value) }, "settings", name),
      // Whoever is handed their heroes has had no other rules to build them by.
      told: !(game.selfRun && adventure.party),
    })),
    ...(adventure.scenes.some(({ difficulty }) => difficulty !== undefined)
      ? [cue({ kind: "set-difficulty", level: `${scene.difficulty ?? "ask"}` }, "difficulty")]
      : []),
    ...(adventure.weapons ?? []).flatMap((weapon, index) =>
      arming(game, leaving, weapon).map((intent) => cue(intent, "weapons", index)),
    ),
    ...founded
      .filter((name, index) => !named(game.teams, name) && founded.map(fold).indexOf(fold(name)) === index)
      .map((name) => cue({ kind: "create-team", name, owner: "gm" }, "cast")),
    ...scene.cast.map((part, index) =>
      cue(
        {
          kind: "cast",
          ...upgradedPart(game, part),
          ...(named(friends, part.name) && { side: "players" }),
          names: names[index] ?? [],
          team: teamFor(adventure, part),
        },
        "cast",
        index,
      ),
    ),
    ...musters(game, adventure, scene, heroes[0]),
    ...(scene.map ? scenery(scene, mapped, names, goals) : []),
    // A ruling may uncover one of the things.
    ...scene.cast.flatMap((part, index) => rulingOn(part, names[index] ?? []).map((rule) => cue(rule, "cast", index))),
  ];
  const after = [
    // A condition has its rule only in a scene that has started.
    ...scene.cast.flatMap(({ conditions }, index) =>
      conditions && names[index]?.length
        ? cue({ kind: "afflict", who: names[index] ?? [], conditions }, "cast", index, "conditions")
        : [],
    ),
    ...(opening ? [cue({ kind: "narrate", text: opening, scripted: Boolean(game.selfRun) }, "opening")] : []),
    ...eventCues(adventure, scene, players, mapped),
  ];
  const limit = game.selfRun ? USUAL_LIMIT : undefined;
  return {
    setup,
    start: scene.map ? { name: scene.name, teams, without, turns: scene.turns, limit } : undefined,
    after,
    ending: scene.ending && { kind: "finish-adventure", ending: scene.name, good: scene.ending === "good" },
  };
}

/** The standing models that are no player's, and have no part in the scene under way. */
export function sittingOut(game: Game): Model[] {
  const absent = idsOf(game.hidden.flatMap(({ model, present }) => (present ? [] : model)));
  return castIn(game)
    .map(({ model }) => model)
    .filter(
      (model) =>
        model.vitality > 0 && (game.models.includes(model) ? !pieceOf(game, model) : absent.includes(model.id)),
    );
}
