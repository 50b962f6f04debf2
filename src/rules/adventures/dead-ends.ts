import { Obstacles } from "../battlefield/obstacles.ts";
import { Walks } from "../battlefield/walks.ts";
import { takeDoorsDown } from "../play/things/things.ts";
import { itemCalled } from "../roster-files/items.ts";
import type { Game } from "../state/game.ts";
import { copyOf } from "../state/game.ts";
import { heroesOf } from "../state/party.ts";
import { cellsOf, sceneOf } from "../state/pieces.ts";
import { cellsAt, thingById } from "../state/places.ts";
import type { Thing } from "../state/things.ts";
import { canGive, scenesBefore } from "./branches.ts";
import type { Adventure, AdventureScene } from "./format.ts";
import { sceneStaged } from "./rehearsal.ts";

/** What a scene's layout makes impossible, whatever the dice say. A lock can still be picked, so play may hide it. */
export type DeadEnd = { scene: string; thing: string } & (
  | { kind: "walled-off" }
  | { kind: "key-behind-door" | "key-never-given"; key: string }
);

/** Whether the heroes can walk to a thing with every door open, but for the `shut` one. */
function canReach(staged: Game, shut?: Thing): (thing: Thing) => boolean {
  const game = copyOf(staged);
  const others = sceneOf(game).things.filter(({ id }) => id !== shut?.id);
  takeDoorsDown(game, others);
  const walks = game.field && new Walks(new Obstacles(game.field, []), cellsOf(game, heroesOf(game)));
  const isNear = ({ id, carrier }: Thing): boolean =>
    !walks || carrier !== null || cellsAt(game, { thing: id }).some((cell) => walks.lengthFrom(cell) < Infinity);
  return (thing) => {
    const finder = sceneOf(game).things.find(({ ruling }) => ruling?.uncovers === thing.id);
    return isNear(thing) && (!finder || (finder.id !== shut?.id && isNear(finder)));
  };
}

function deadEndsIn(adventure: Adventure, entry: AdventureScene): DeadEnd[] {
  const game = sceneStaged(adventure, entry);
  if (!game.scene) return [];
  const earlier = { ...adventure, scenes: scenesBefore(adventure, entry) };
  const isOpen = canReach(game);
  return sceneOf(game).things.flatMap((thing): DeadEnd[] => {
    const about = { scene: entry.name, thing: thing.name };
    if (!isOpen(thing)) return [{ ...about, kind: "walled-off" }];
    const name = thing.locked ? (thingById(game, thing.key)?.name ?? thing.keyName) : undefined;
    if (!name || canGive(earlier, name)) return [];
    const key = itemCalled(sceneOf(game).things, name);
    if (key && isOpen(key) && !canReach(game, thing)(key)) return [{ ...about, kind: "key-behind-door", key: name }];
    return canGive({ ...adventure, scenes: [entry] }, name) ? [] : [{ ...about, kind: "key-never-given", key: name }];
  });
}

function shutChoices(adventure: Adventure, scene: AdventureScene): DeadEnd[] {
  const sofar = { ...adventure, scenes: [...scenesBefore(adventure, scene), scene] };
  return (scene.choices ?? []).flatMap(({ label, needs }): DeadEnd[] =>
    needs && !canGive(sofar, needs) ? [{ scene: scene.name, thing: label, kind: "key-never-given", key: needs }] : [],
  );
}

export function deadEnds(adventure: Adventure): DeadEnd[] {
  return adventure.scenes.flatMap((scene) => [
    ...(scene.map ? deadEndsIn(adventure, scene) : []),
    ...shutChoices(adventure, scene),
  ]);
}
