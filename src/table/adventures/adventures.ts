import { dataAddress, picturesIn } from "../../records/pictures.ts";
import { actorAt } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import { writeAdventure } from "../../rules/adventures/file.ts";
import type { Adventure, AdventureScene } from "../../rules/adventures/format.ts";
import { ADVENTURE_LIMITS } from "../../rules/adventures/format.ts";
import { ownWeapons, sceneAsSet } from "../../rules/adventures/saving.ts";
import { sceneReached, sittingOut, staging } from "../../rules/adventures/staging.ts";
import { CAST } from "../../rules/play/roster/characters.ts";
import { UNTITLED } from "../../rules/play/scene/scenes.ts";
import { readSpeech } from "../../rules/state/step.ts";
import { fits } from "../../rules/text/limits.ts";
import { checkNameLength, fold, named, namesOf, oneLine, readName } from "../../rules/text/names.ts";
import { referToGm, refuse } from "../../rules/text/refusal.ts";
import { keepAdventure, keptAdventure } from "../../store/adventures.ts";
import { pictureBytes } from "../../store/pictures.ts";
import type { Db } from "../../store/schema.ts";
import type { Tables } from "../core/tables.ts";
import type { Visit } from "../core/update.ts";
import { play } from "../core/update.ts";
import { openScene } from "../play/open-scene.ts";
import type checkAdventure from "../workers/adventure.ts";
import { job } from "../workers/pool.ts";
import { readyAdventures } from "./ready-made.ts";

/** Many times what the largest honest file takes. */
const PATIENCE = 60_000;
const checkJob = job<typeof checkAdventure>("src/table/workers/adventure.ts");

export function checkedAdventure(given: Uint8Array | Adventure): ReturnType<typeof checkAdventure> {
  const signal = AbortSignal.timeout(PATIENCE);
  return checkJob
    .run(given, signal)
    .catch((error: unknown) =>
      signal.aborted
        ? refuse("That adventure took too long to check. Try again, or make it two.")
        : Promise.reject(error),
    );
}

/** The game's own, and then those that ship with the bot. Only a GM may be shown them. */
export async function adventuresAt({ db }: Pick<Tables, "db">, { id }: Table): Promise<Adventure[]> {
  const own = await keptAdventure(db, id);
  return own ? [own, ...readyAdventures().filter(({ name }) => name !== own.name)] : readyAdventures();
}

export function keepWith({ table, writes }: Visit, adventure: Adventure): void {
  writes.push((db) => keepAdventure(db, table.id, adventure));
}

/** What only the GM is told of the models that a scene found on the roster. */
export interface Leftovers {
  /** The last scene's hidden parts, which have been removed. */
  unfound: string[];
  idle: string[];
}

export async function stageScene(visit: Visit, adventure: Adventure, scene: AdventureScene): Promise<Leftovers> {
  const { table } = visit;
  const { hidden } = table.game;
  const opening = staging(table.game, adventure, scene);
  const dismissed = opening.setup?.flatMap(({ intent }) => (intent.kind === "dismiss" ? intent.models : [])) ?? [];
  await openScene(visit, opening);
  const unfound = hidden.flatMap(({ model }) => (dismissed.includes(model.id) ? model : []));
  return { unfound: namesOf(unfound), idle: table.game.scene ? namesOf(sittingOut(table.game)) : [] };
}

/** The scene that follows this one of the adventure, if that is still where the game is. */
export async function sceneAfter(visit: Visit, number: number): Promise<[Adventure, AdventureScene]> {
  const { game } = visit.table;
  if (game.bookmark?.scene !== number) refuse("The adventure has moved on since that ending. /game recap says how.");
  if (!actorAt(visit.seat).gm) referToGm("", "Only the GM can open the next scene. Ask them.");
  const adventure =
    (await adventuresAt(visit, visit.table)).find((each) => sceneReached(game, each)) ??
    refuse(
      `This game no longer has ${game.bookmark.name}. Give it to /gm adventure as file, with scene:${number + 1}.`,
    );
  const scene =
    adventure.scenes[number] ??
    refuse(`That was the last scene of ${adventure.name}. /scene start begins one of your own.`);
  return [adventure, scene];
}

/** What the GM says of the adventure that they are preparing. */
export interface Preparation {
  name: string | null;
  scene: number | null;
  title: string | null;
  opening: string | null;
  note: string | null;
  /** Save what is on the stage, too. */
  saving: boolean;
}

function withStory(scene: AdventureScene, { title, opening, note }: Preparation): AdventureScene {
  const paragraphs = (kept: string[], typed: string): string[] =>
    fold(typed) === "none" ? [] : [...kept, readSpeech(typed)];
  const name = oneLine(title ?? "") || scene.name;
  checkNameLength(name, "A title");
  const notes = note ? paragraphs(scene.notes, note) : scene.notes;
  if (!fits(notes.join(""), ADVENTURE_LIMITS.notes))
    refuse(`A scene's notes hold at most ${ADVENTURE_LIMITS.notes} characters. note:none clears them.`);
  return { ...scene, name, opening: opening ? paragraphs([], opening) : scene.opening, notes };
}

/**
 * Writes to one scene of the game's own adventure: the one that is numbered, or else the one on the stage, which is
 * known by its name. A stage that has not been saved before makes a further scene.
 */
export async function prepareScene(visit: Visit, given: Preparation): Promise<[Adventure, AdventureScene]> {
  const { db, table } = visit;
  const { game } = table;
  const stage = game.scene ?? game.draft?.scene;
  const ready = readyAdventures().find((each) => sceneReached(game, each));
  const kept = (await keptAdventure(db, table.id)) ?? ready;
  const before = kept ?? { name: table.name, rules: game.rules, team: CAST, scenes: [] };
  const { scenes } = before;
  const reached = sceneReached(game, before);
  const telling = Boolean(given.title || given.opening || given.note);
  if (given.scene && given.scene > scenes.length + 1)
    refuse(`There is no scene ${given.scene} yet. The next is scene:${scenes.length + 1}.`);
  const current = stage ? named(scenes, stage.name) : (reached ?? (telling ? undefined : scenes.at(-1)));
  const old = given.scene ? scenes[given.scene - 1] : current;
  if (!old && scenes.length >= ADVENTURE_LIMITS.scenes)
    refuse(`An adventure has at most ${ADVENTURE_LIMITS.scenes} scenes. Go on with another, in another channel.`);

  // A scene that is being played from the adventure stays as it was written, unless the GM numbers it.
  const played = old !== undefined && old === reached && !game.draft && !given.scene;
  const staged = !old || (stage !== undefined && !played && (given.saving || old === current));
  const others = scenes.filter((each) => each !== old);
  const blank = {
    name: game.scene?.name ?? `Scene ${scenes.length + 1}`,
    opening: [],
    notes: [],
    cast: [],
    things: [],
    goals: [],
  };
  const set = given.saving && staged && sceneAsSet(game, before.team, others);
  if (set && !old && !telling && !set.map && set.cast.length === 0)
    refuse("There is nothing to save yet. Set a scene with /gm spawn, /gm object and /gm goal, or give an opening.");
  const scene = { ...withStory(old ?? blank, given), ...set };
  if (scene.name !== old?.name && (named(others, scene.name) || fold(scene.name) === fold(UNTITLED)))
    refuse(`${scene.name} is taken. Give this scene another title.`);

  const adventure = {
    ...before,
    name: given.name ? readName(given.name) : before.name,
    weapons: set ? ownWeapons(game, (others.length > 0 && kept?.weapons) || []) : kept?.weapons,
    scenes: old ? scenes.map((each) => (each === old ? scene : each)) : [...scenes, scene],
  };
  writeAdventure(adventure);
  if (given.saving) await checkedAdventure(adventure);
  if ((staged || (stage && old === current)) && stage?.name !== scene.name)
    play(visit, { kind: "name-scene", name: scene.name });
  if (reached && adventure.name !== before.name)
    play(visit, { kind: "bookmark", ...game.bookmark, name: adventure.name, scene: scenes.indexOf(reached) + 1 });
  keepWith(visit, adventure);
  return [adventure, scene];
}

/** Its file, with each picture where it is first shown. One that has been erased is left out. */
export async function adventureFile(db: Db, adventure: Adventure): Promise<Buffer> {
  const addresses = new Map<string, string>();
  for (const id of picturesIn(adventure)) {
    const bytes = await pictureBytes(db, id);
    if (bytes) addresses.set(id, dataAddress(bytes));
  }
  const stored = (key: string, value: string): unknown =>
    key !== "picture" || addresses.has(value) ? value : undefined;
  let text = writeAdventure(JSON.parse(JSON.stringify(adventure, stored)));
  for (const [id, address] of addresses) text = text.replace(`"picture": "${id}"`, `"picture": "${address}"`);
  return Buffer.from(text);
}
