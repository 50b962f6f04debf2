import { actorAt } from "../../records/seats.ts";
import { faultInLinks, linksOf, relinked, sceneReached } from "../../rules/adventures/branches.ts";
import { writeAdventure } from "../../rules/adventures/file.ts";
import type { Adventure, AdventureScene } from "../../rules/adventures/format.ts";
import { ADVENTURE_LIMITS, blankScene } from "../../rules/adventures/format.ts";
import { ownWeapons, sceneAsSet } from "../../rules/adventures/saving.ts";
import { bookmarkAt } from "../../rules/adventures/staging.ts";
import { CAST } from "../../rules/play/roster/characters.ts";
import { UNTITLED } from "../../rules/play/scene/scenes.ts";
import { readSpeech } from "../../rules/state/step.ts";
import { fits } from "../../rules/text/limits.ts";
import { checkNameLength, fold, named, oneLine, readName } from "../../rules/text/names.ts";
import { refuse } from "../../rules/text/refusal.ts";
import { keptAdventure } from "../../store/adventures.ts";
import type { Visit } from "../core/update.ts";
import { play } from "../core/update.ts";
import { checkedAdventure, keepWith } from "./adventures.ts";
import { readyAdventures } from "./ready-made.ts";

/**
 * Keeps a changed adventure, in which the scene that `was` is `now`, and the game's place in it. This is no step, since
 * undo does not reach the adventure.
 */
export function keepRevised(
  visit: Visit,
  before: Adventure,
  after: Adventure,
  was?: AdventureScene,
  now?: AdventureScene,
): void {
  const { table } = visit;
  for (const scene of after.scenes) {
    const fault = faultInLinks(after, scene);
    if (fault) refuse(`Nothing was changed, since ${scene.name} would not work then. ${fault.cause}`);
  }
  writeAdventure(after);
  keepWith(visit, after);
  const reached = sceneReached(table.game, before);
  if (!reached || !table.game.bookmark) return;
  const scene =
    (reached === was ? now : (after.scenes.find((each) => each === reached) ?? named(after.scenes, reached.name))) ??
    refuse(`The game is at ${reached.name}. Open another scene first.`);
  const { last: _, leisurely: _leisurely, choices: _choices, ...rest } = table.game.bookmark;
  const said = Object.entries(bookmarkAt(after, scene)).filter(([, value]) => value);
  table.game = { ...table.game, bookmark: { ...rest, ...Object.fromEntries(said) } };
}

/** An adventure in which the scene that `was` is `now`, or that ends with a new one. Links follow a change of title. */
export function withScene(
  adventure: Adventure,
  was: AdventureScene | undefined,
  changed: AdventureScene,
): [Adventure, AdventureScene] {
  const follow = (scene: AdventureScene): AdventureScene =>
    was && was.name !== changed.name && linksOf(scene).length > 0 ? relinked(scene, was.name, changed.name) : scene;
  const now = follow(changed);
  const scenes = adventure.scenes.map((each) => (each === was ? now : follow(each)));
  return [{ ...adventure, scenes: was ? scenes : [...scenes, now] }, now];
}

/** A title for the scene that `was`, or for a new one. */
export function readTitle({ scenes }: Adventure, was: AdventureScene | undefined, typed: string): string {
  const name = oneLine(typed);
  checkNameLength(name, "A title");
  if (fold(name) === "") refuse("A scene needs a title. Give it one.");
  const others = scenes.filter((each) => each !== was);
  if (name !== was?.name && (named(others, name) || fold(name) === fold(UNTITLED)))
    refuse(`${name} is taken. Give this scene another title.`);
  return name;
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
  const notes = note ? paragraphs(scene.notes, note) : scene.notes;
  if (!fits(notes.join(""), ADVENTURE_LIMITS.notes))
    refuse(`A scene's notes hold at most ${ADVENTURE_LIMITS.notes} characters. note:none clears them.`);
  return { ...scene, name, opening: opening ? paragraphs([], opening) : scene.opening, notes };
}

/**
 * Writes to one scene of the game's own adventure: the one that is numbered, or else the one on the stage, which is
 * known by its name, or the one that is being written. A stage that has not been saved before makes a further scene.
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
  const written =
    !game.scene && (stage?.name ?? UNTITLED) === UNTITLED ? named(scenes, table.ledger.writing ?? "") : undefined;
  // An undo can take back the new title of a scene that is being played.
  const playing = game.scene && game.scene.name === game.bookmark?.title ? reached : undefined;
  const current =
    playing ?? written ?? (stage ? named(scenes, stage.name) : (reached ?? (telling ? undefined : scenes.at(-1))));
  const old = given.scene ? scenes[given.scene - 1] : current;
  if (!old && scenes.length >= ADVENTURE_LIMITS.scenes)
    refuse(`An adventure has at most ${ADVENTURE_LIMITS.scenes} scenes. Go on with another, in another channel.`);

  // A scene that is being played from the adventure stays as it was written, unless the GM numbers it.
  const played = old !== undefined && old === reached && !game.draft && !given.scene;
  const staged = !old || (Boolean(stage ?? written) && !played && (given.saving || old === current));
  const others = scenes.filter((each) => each !== old);
  const blank = blankScene(game.scene?.name ?? `Scene ${scenes.length + 1}`);
  const set = given.saving && staged && sceneAsSet(game, before.team, others);
  if (set && !old && !telling && !set.map && set.cast.length === 0)
    refuse("There is nothing to save yet. Set a scene with /gm spawn, /gm object and /gm goal, or give an opening.");
  const [revised, scene] = withScene(before, old, { ...withStory(old ?? blank, given), ...set });
  readTitle(before, old, scene.name);

  const adventure = {
    ...revised,
    name: given.name ? readName(given.name) : before.name,
    weapons: set ? ownWeapons(game, (others.length > 0 && kept?.weapons) || []) : kept?.weapons,
  };
  if (staged || (stage && old === current)) {
    if (!stage) table.ledger.writing = scene.name;
    else if (stage.name !== scene.name) play(visit, { kind: "name-scene", name: scene.name });
  }
  keepRevised(visit, before, adventure, old, scene);
  if (given.saving) await checkedAdventure(adventure);
  return [adventure, scene];
}

/** Ends the scene, clears away the one that is being set, or puts down the one that is being written. */
export function closeScene(visit: Visit, winner: string | null): void {
  const { ledger, game } = visit.table;
  const { writing } = ledger;
  if (writing && !game.scene && !game.draft && actorAt(visit.seat).gm)
    visit.forGm.push({ kind: "noted", topic: "gm", text: `${writing} is saved. What you write next is a new scene.` });
  else play(visit, { kind: "end-scene", winner });
  delete ledger.writing;
}
