import { Obstacles } from "../../battlefield/obstacles.ts";
import { Walks } from "../../battlefield/walks.ts";
import type { Game, Model } from "../../state/game.ts";
import { cellOf, sceneOf } from "../../state/pieces.ts";
import { thingsOf } from "../../state/places.ts";
import type { Place, Thing } from "../../state/things.ts";
import { keyFor } from "../things/using.ts";
import { legTo } from "./legs.ts";

/** Models within so many cells' walk of each other take the same door, which spares a crowd a search each. */
const TOGETHER = 5;

/** Whether a model could open a door without forcing its lock. */
export function canOpen(game: Game, model: Model, door: Thing): boolean {
  return !door.locked || keyFor(game, model, door) !== undefined;
}

/** The shut door that a model must pass to get somewhere. It is one that it cannot open only if there is no other way. */
export type DoorFinder = (model: Model, to: Place | null) => Thing | undefined;

/** Ready to be asked of many models, while the game stays as it is. */
export function doorFinder(game: Game): DoorFinder {
  const { field } = game;
  const shut = thingsOf(game).filter(({ kind, open }) => kind === "door" && !open);
  const found: { errand: string; near: Walks; door: Thing | undefined }[] = [];
  return (model, to) => {
    const cell = cellOf(game, model);
    if (!field || !cell || !to || shut.length === 0) return undefined;
    const locked = shut.filter((door) => !canOpen(game, model, door));
    const errand = JSON.stringify([to, locked.map(({ id }) => id)]);
    const known = found.find((each) => each.errand === errand && each.near.lengthFrom(cell) <= TOGETHER);
    if (known) return known.door;
    // Left out of the scene's things, a shut door is only a wall.
    const things = sceneOf(game).things.filter((thing) => !locked.includes(thing));
    const leg = legTo({ ...game, scene: { ...sceneOf(game), things } }, field, cell, to);
    const barred = !leg.door && locked.length > 0 && leg.walks.lengthFrom(cell) === Infinity;
    const { door } = barred ? legTo(game, field, cell, to) : leg;
    found.push({ errand, near: new Walks(new Obstacles(field, []), [cell]), door });
    return door;
  };
}
