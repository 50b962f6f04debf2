import { picturesIn } from "../../records/pictures.ts";
import type { Table } from "../../records/table.ts";
import { linksOf, sceneReached } from "../../rules/adventures/branches.ts";
import type { Adventure, AdventureScene, List } from "../../rules/adventures/format.ts";
import { ADVENTURE_LIMITS, blankScene, LISTS } from "../../rules/adventures/format.ts";
import { faultInEvents } from "../../rules/adventures/rehearsal.ts";
import type { Entry } from "../../rules/adventures/revising.ts";
import { entriesOf, intentsFor, revisedScene, TERRAINS, titleOf, withEntry } from "../../rules/adventures/revising.ts";
import { mapLines, onTheTable } from "../../rules/adventures/saving.ts";
import { readMap } from "../../rules/battlefield/map-text.ts";
import { CAST } from "../../rules/play/roster/characters.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import type { Game } from "../../rules/state/game.ts";
import type { Intent } from "../../rules/state/intents.ts";
import { fold, named, readName } from "../../rules/text/names.ts";
import { quoted, refuse } from "../../rules/text/refusal.ts";
import { dropAdventure } from "../../store/adventures.ts";
import type { Visit } from "../core/update.ts";
import { play } from "../core/update.ts";
import { dropPicture } from "../play/pictures.ts";
import { job } from "../workers/pool.ts";
import tryScene from "../workers/scene.ts";
import type { Desk, Spot } from "./desk.ts";
import { entryKey, HOME, spotOf } from "./desk.ts";
import { readField } from "./ready-made.ts";
import { keepRevised, readTitle, withScene } from "./writing.ts";

/** A scene this small is rehearsed sooner than a thread would start. */
const SMALL = { models: 12, things: 8, cells: 900 };
const sceneJob = job<typeof tryScene>("src/table/workers/scene.ts");

async function tried(whole: Adventure, scene: AdventureScene, drawn: boolean): Promise<ReturnType<typeof tryScene>> {
  const task = { adventure: whole, scene, drawn };
  const models = scene.cast.reduce((sum, { counts = [1] }) => sum + Math.max(...counts), 0);
  const cells = [scene.map ?? []].flat().join("").length;
  const things = scene.things.length + (whole.weapons?.length ?? 0);
  return models <= SMALL.models && things <= SMALL.things && cells <= SMALL.cells ? tryScene(task) : sceneJob.run(task);
}

/** A scene of an adventure as it would open, with stand-ins for the players. */
export async function preview(adventure: Adventure, scene: AdventureScene): Promise<Game | undefined> {
  return (await tried(adventure, scene, true)).game;
}

/** `changed` is the title of the entry that the GM is working on. */
async function requireOpens(adventure: Adventure, scene: AdventureScene, changed?: string): Promise<void> {
  const { fault } = await tried(adventure, scene, false);
  if (!fault) return;
  const [, , key, index] = fault.path;
  const list = LISTS.find((each) => each === key);
  const entry = list && entriesOf(scene, list)[Number(index)];
  if (!entry || titleOf(entry) === changed) refuse(`Nothing was changed. ${fault.cause}`);
  // The rest is advice on a command.
  const [why] = fault.cause.split(/(?<=\.) /);
  refuse(`Nothing was changed, since ${quoted(titleOf(entry))} would not work then: ${why} Change that first.`);
}

/** An export saves what is set on the table over the scene of that name, which would undo a change made to it here. */
function takeOver({ game, ledger }: Table, adventure: Adventure, scene: AdventureScene): void {
  const played = !game.draft && scene === sceneReached(game, adventure);
  if (!played && fold((game.scene ?? game.draft?.scene)?.name ?? "") === fold(scene.name))
    refuse(`${scene.name} is on the table. Change it under On the table, and save it with /gm adventure export:True.`);
  if (ledger.writing === scene.name) delete ledger.writing;
}

/** A ready-made adventure becomes the game's own when it is first changed, and a game keeps only one. */
export function requireChangeable({ live, own, adventure }: Desk): void {
  if (live || !own || adventure === own) return;
  refuse(
    `A game keeps one adventure of its own, and here that is ${own.name}. To change another, export and remove that one, under Adventure on its page.`,
  );
}

function bookOf(desk: Desk): Adventure {
  requireChangeable(desk);
  return desk.adventure ?? refuse("There is no adventure here yet. Add a scene first.");
}

function keep(visit: Visit, before: Adventure, after: Adventure, was?: AdventureScene, now?: AdventureScene): Spot {
  keepRevised(visit, before, after, was, now);
  return spotOf(after, now);
}

/** Rows that have been drawn, or whatever `/gm map` takes. */
function readSceneMap(typed: string, name: string): AdventureScene["map"] {
  const field = typed.includes("\n") ? readMap(typed, name) : readField(typed);
  return field ? mapLines(/^\d/.test(typed) ? { ...field, name } : field) : "none";
}

/** The keys of a scene that no export touches. */
const STORY = ["name", "opening", "notes", "next", "ending"];

/** Changes the scene of the page, or from an adventure's page adds one. Each of these gives the page to show next. */
export async function reviseScene(visit: Visit, desk: Desk, changes: Entry): Promise<Spot> {
  const { table } = visit;
  const { scene: was, live, at } = desk;
  if (live) {
    const painted = TERRAINS.filter((terrain) => changes[terrain]);
    play(visit, ...painted.map((terrain) => ({ kind: "terrain", terrain, area: String(changes[terrain]) }) as const));
    return at;
  }
  const fresh = { name: table.name, rules: table.game.rules, team: CAST, scenes: [] };
  const before = at.book ? bookOf(desk) : (desk.own ?? fresh);
  if (!was && before.scenes.length >= ADVENTURE_LIMITS.scenes)
    refuse(`An adventure has at most ${ADVENTURE_LIMITS.scenes} scenes. Go on with another, in another channel.`);
  const name = was && !changes.name ? was.name : readTitle(before, was, String(changes.name ?? ""));
  const stage = table.game.scene ?? table.game.draft?.scene;
  if (was && name !== was.name && fold(stage?.name ?? "") === fold(was.name))
    refuse(`${was.name} is on the table, which knows it by that title. Change the title when it is over.`);
  if (was && Object.keys(changes).some((key) => !STORY.includes(key))) takeOver(table, before, was);
  const map = typeof changes.map === "string" ? readSceneMap(changes.map, name) : undefined;
  // A picture lies under one grid.
  const ground = "map" in changes && {
    map,
    picture: changes.picture ?? (Array.isArray(map) ? was?.picture : undefined),
  };
  const [after, now] = withScene(before, was, revisedScene(was ?? blankScene(name), { ...changes, name, ...ground }));
  await requireOpens(after, now);
  return keep(visit, before, after, was, now);
}

/** An event or a goal that has just been put on the table is checked as one in a file would be. */
function requireLeadsSomewhere(game: Game, list: List, adventure: Adventure | undefined): void {
  if (list !== "events" && list !== "goals") return;
  const { events = [] } = game;
  const astray = linksOf(onTheTable(game)).find(({ to }) => !named(adventure?.scenes ?? [], to));
  if (astray) refuse(`Nothing was changed. This game's adventure has no scene called ${quoted(astray.to)}.`);
  const fault = list === "events" && faultInEvents(game, events, events.length - 1);
  if (fault && !events.at(-1)?.fired) refuse(`Nothing was changed. ${fault.cause}`);
}

/** Changes the entry of the page, or from a list's page adds one. With no `changes`, it is removed. */
export async function reviseEntry(visit: Visit, desk: Desk, changes: Entry | null): Promise<Spot> {
  const { scene: was, list, entry: old, live, at } = desk;
  if (!was || !list) return at;
  const { game } = visit.table;
  if (live) {
    if (list !== "cast" && !game.scene && !game.draft) refuse("That scene is over, so nothing was changed.");
    const title = fold(titleOf({ ...old, ...changes }));
    const isIt = (entry: Entry): boolean => fold(titleOf(entry)) === title;
    if (!old && list === "things" && was.things.some(isIt)) refuse("A thing here has that name. Choose another.");
    const scene = desk.adventure && sceneReached(game, desk.adventure);
    const ready = (intent: Intent): Intent =>
      intent.kind === "event" ? { ...intent, handouts: scene?.handouts } : intent;
    play(visit, ...intentsFor(list, old, changes).map(ready));
    if (changes) requireLeadsSomewhere(visit.table.game, list, desk.adventure);
    // If the rules have given it another name, its list is shown.
    const entries = entriesOf(onTheTable(visit.table.game), list);
    const entry = changes && entries.findLast(isIt);
    return { ...at, entry: entry ? entryKey(entries, entry) : "" };
  }
  const before = bookOf(desk);
  if (list !== "handouts" && list !== "choices") takeOver(visit.table, before, was);
  const now = withEntry(rulesOf(game), before, was, list, old, changes);
  const entries = entriesOf(now, list);
  const entry = changes && entries.at(old ? entriesOf(was, list).indexOf(old) : -1);
  const [after] = withScene(before, was, now);
  await requireOpens(after, now, entry ? titleOf(entry) : undefined);
  const spot = keep(visit, before, after, was, now);
  if (!changes) for (const picture of picturesIn(old)) dropPicture(visit, picture);
  return { ...spot, list, entry: entry ? entryKey(entries, entry) : "" };
}

export function renameAdventure(visit: Visit, desk: Desk, typed: string): Spot {
  const before = bookOf(desk);
  return keep(visit, before, { ...before, name: readName(typed) });
}

/** Puts the scene of the page at this index. */
export function moveScene(visit: Visit, desk: Desk, to: number): Spot {
  const [before, { scene }] = [bookOf(desk), desk];
  if (!scene) return desk.at;
  const scenes = before.scenes.filter((each) => each !== scene).toSpliced(Math.max(0, to), 0, scene);
  return keep(visit, before, { ...before, scenes }, scene, scene);
}

/** Removes what the page is about: an entry, a scene or the game's own adventure, which also goes with its last scene. */
export async function removeAt(visit: Visit, desk: Desk): Promise<Spot> {
  if (desk.list) return desk.entry ? reviseEntry(visit, desk, null) : desk.at;
  const before = bookOf(desk);
  const scenes = desk.scene ? before.scenes.filter((each) => each !== desk.scene) : [];
  if (scenes.length > 0) return keep(visit, before, { ...before, scenes }, desk.scene);
  visit.writes.push((db) => dropAdventure(db, visit.table.id));
  return HOME;
}
