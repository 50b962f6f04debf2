import type { Cell } from "../../battlefield/cells.ts";
import type { Battlefield } from "../../battlefield/field.ts";
import { openField, withTerrain } from "../../battlefield/field.ts";
import { Obstacles } from "../../battlefield/obstacles.ts";
import { Walks } from "../../battlefield/walks.ts";
import type { Game } from "../../state/game.ts";
import { cellsAt, thingsOf } from "../../state/places.ts";
import type { Place, Thing } from "../../state/things.ts";
import { covers } from "../things/things.ts";

/** A way round is taken, rather than a door opened, if it is no more than so many cells longer. */
const DETOUR = 5;

/** The next stretch of a journey: to its end, or to the first shut door on the way. */
export interface Leg {
  walks: Walks;
  door?: Thing;
}

export function legTo(game: Game, field: Battlefield, cell: Cell, place: Place, flies = false): Leg {
  const walksOn = (ground: Battlefield, to: Place): Walks => new Walks(new Obstacles(ground, []), cellsAt(game, to));
  if (flies) return { walks: walksOn(openField(field.width, field.height), place) };
  const walks = walksOn(field, place);
  const shut = thingsOf(game).filter(({ kind, open }) => kind === "door" && !open);
  if (shut.length === 0) return { walks };
  const through = walksOn(
    withTerrain(
      field,
      shut.flatMap((door) => door.cells),
      "open",
    ),
    place,
  );
  if (walks.lengthFrom(cell) <= through.lengthFrom(cell) + DETOUR) return { walks };
  for (let at = cell; through.lengthFrom(at) > 0; at = through.after(at, 1)) {
    const door = shut.find((each) => covers(each, [at]));
    if (door) return { walks: walksOn(field, { thing: door.id }), door };
  }
  return { walks };
}
