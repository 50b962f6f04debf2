import type { Game } from "../../state/game.ts";
import { findWho, idsOf } from "../../state/lookup.ts";
import { sceneOf } from "../../state/pieces.ts";
import { cellsAt, placeName, readPlace } from "../../state/places.ts";
import { requireStanding } from "../../state/step.ts";
import type { Place, ThingKind } from "../../state/things.ts";
import { named, pick } from "../../text/names.ts";
import { attempt, quoted, Refusal, referToGm, refuse } from "../../text/refusal.ts";

export function readCount(typed: string): number {
  const count = Number(typed);
  return count >= 1 && count <= 99 ? count : refuse(`A goal counts from 1 to 99, and not to ${quoted(typed)}.`);
}

export function readThing(game: Game, typed: string, kind: ThingKind): number {
  const things = sceneOf(game).things.filter((thing) => thing.kind === kind);
  if (things.length === 0) referToGm(`That goal needs a ${kind}.`, `Set one out first, with /gm object kind:${kind}.`);
  return (named(things, typed) ?? pick(things, typed.replace(/^the /, ""), kind)).id;
}

export function readSpot(game: Game, typed: string): Place {
  const place = readPlace(game, typed, sceneOf(game).things);
  if (game.field && cellsAt(game, place).length === 0)
    refuse(`Nobody can stand at ${placeName(game, place)}, which is all wall. Choose another place.`);
  return place;
}

export function readModels(game: Game, typed: string): number[] {
  const models = findWho(game, named(game.models, typed) ? typed : typed.replace(/^the /, ""));
  for (const model of models) requireStanding(model);
  return idsOf(models);
}

/** The first of several readings that makes sense. If none does, the first refusal stands. */
export function firstReading<Way, T>(ways: readonly Way[], read: (way: Way) => T | undefined): T | undefined {
  const readings = ways.flatMap((way) => attempt(() => read(way)) ?? []);
  const reading = readings.find((each) => !(each instanceof Refusal)) ?? readings[0];
  if (reading instanceof Refusal) throw reading;
  return reading;
}

/** A name may itself hold the word that joins two names, so each way of parting them is tried. */
export function parted<T>(text: string, joint: RegExp, read: (before: string, after: string) => T): T | undefined {
  return firstReading([...text.matchAll(joint)], ({ 0: word, index }) =>
    read(text.slice(0, index), text.slice(index + word.length)),
  );
}
