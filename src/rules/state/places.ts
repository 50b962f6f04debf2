import type { Cell } from "../battlefield/cells.ts";
import { cellName, readCell, sameCell } from "../battlefield/cells.ts";
import { cellsTouching, gap } from "../battlefield/contact.ts";
import { EDGES, edgeCells } from "../battlefield/deployment.ts";
import type { Scale } from "../battlefield/distances.ts";
import { lastCell, onField, terrainAt } from "../battlefield/field.ts";
import { ROUNDING } from "../battlefield/search.ts";
import { candidates, fold, named, namesOf, pick } from "../text/names.ts";
import { listed, quoted, referToGm, refuse } from "../text/refusal.ts";
import type { Game, Model } from "./game.ts";
import type { Ref } from "./intents.ts";
import { cellOf, pieceOf } from "./pieces.ts";
import type { Place, Thing } from "./things.ts";
/** The things that are in play. A hidden one cannot be named, used or seen until it is brought to light. */
export function thingsOf(game: Game): Thing[] {
  return game.scene?.things.filter(({ hidden }) => !hidden) ?? [];
}

/** Hidden or not. */
export function thingById(game: Game, id: number | null | undefined): Thing | undefined {
  return game.scene?.things.find((thing) => thing.id === id);
}

export function carriedBy(game: Game, model: Model): Thing[] {
  return thingsOf(game).filter(({ carrier }) => carrier === model.id);
}

export function isBroken({ body }: Thing): boolean {
  return body?.vitality === 0;
}

/** The thing that a name means, if it means one. A model's name wins over a thing's that fits no better. */
export function thingMeant(game: Game, ref: Ref, things: readonly Thing[] = thingsOf(game)): Thing | undefined {
  if (things.length === 0) return undefined;
  if (typeof ref === "number") return things.find(({ id }) => id === ref);
  if (named(game.models, ref)) return undefined;
  const name = fold(ref).replace(/^(?:the|thing) /, "");
  const exact = named(things, ref) ?? named(things, name);
  if (exact || candidates(game.models, ref).length > 0 || candidates(things, name).length === 0) return exact;
  return pick(things, name, "thing");
}

/** A cell, a thing or an edge, if that is what was typed. Whatever takes a place reads it here. */
export function placeMeant(game: Game, ref: Ref, things: readonly Thing[] = thingsOf(game)): Place | undefined {
  if (game.field && typeof ref === "string") {
    const text = fold(ref);
    const place =
      readCell(text.replace(/^cell /, "")) ??
      EDGES.map((edge) => ({ edge })).find(({ edge }) => text.replace(/^the /, "") === `${edge} edge`);
    if (place) return place;
  }
  const thing = thingMeant(game, ref, things);
  return thing && { thing: thing.id };
}

export function readPlace(game: Game, typed: string, things: readonly Thing[] = thingsOf(game)): Place {
  const { field } = game;
  const place = placeMeant(game, typed, things);
  if (!place) {
    const names = listed(namesOf(things), "or");
    const why = `With no map, only a thing is a place, and ${quoted(typed)} is none.`;
    if (!field) return names ? refuse(why, `Choose ${names}.`) : referToGm(why, "The GM sets one out with /gm object.");
    refuse(
      `${quoted(typed)} is not a cell. Type one such as M12, or an edge such as north edge${names && `, or ${names}`}; /map shows their names.`,
    );
  }
  if (field && "x" in place && !onField(field, place))
    refuse(`${cellName(place)} is off the battlefield, which runs from A1 to ${cellName(lastCell(field))}.`);
  return place;
}

/** Words that `readPlace` reads back. */
export function placeName(game: Game, place: Place): string {
  if ("x" in place) return cellName(place);
  return "edge" in place ? `the ${place.edge} edge` : (thingById(game, place.thing)?.name ?? "nowhere");
}

export function samePlace(a: Place, b: Place): boolean {
  if ("x" in a) return "x" in b && sameCell(a, b);
  return "edge" in a ? "edge" in b && a.edge === b.edge : "thing" in b && a.thing === b.thing;
}

/** Where a model stands when it is at a place: on an edge or in a zone, and on or beside any other thing. */
export function cellsAt(game: Game, place: Place): Cell[] {
  const { field } = game;
  if (!field) return [];
  const thing = "thing" in place ? thingById(game, place.thing) : undefined;
  const own = "x" in place ? [place] : "edge" in place ? edgeCells(field, place.edge) : (thing?.cells ?? []);
  const beside = thing && thing.kind !== "zone" ? own.flatMap((cell) => cellsTouching(field, cell)) : [];
  return [...own, ...beside].filter((cell) => terrainAt(field, cell) !== "wall");
}

/** With no map. */
export function yetToGo(game: Game, model: Model, thing: Thing): number {
  const heading = pieceOf(game, model)?.heading;
  const left = thing.range - (heading?.thing === thing.id ? heading.gone : 0);
  return left < ROUNDING ? 0 : left;
}

/** Edge to edge, and 0 within reach. */
export function rangeToThing(game: Game, scale: Scale, model: Model, thing: Thing): number {
  const { field } = game;
  const cell = cellOf(game, model);
  if (!field || !cell) return yetToGo(game, model, thing);
  return Math.min(...thing.cells.map((other) => gap(field, cell, other))) * scale.perCell;
}

/** Ready to be asked of many models. */
export function whoIsAt(game: Game, place: Place): (model: Model) => boolean {
  if (game.field) {
    const cells = cellsAt(game, place);
    return (model) => {
      const at = cellOf(game, model);
      return at !== null && cells.some((cell) => sameCell(cell, at));
    };
  }
  const thing = "thing" in place ? thingById(game, place.thing) : undefined;
  return (model) => thing !== undefined && yetToGo(game, model, thing) === 0;
}

export function isAt(game: Game, model: Model, place: Place): boolean {
  return whoIsAt(game, place)(model);
}
