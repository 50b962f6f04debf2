import { readCell } from "../battlefield/cells.ts";
import { readMap } from "../battlefield/map-text.ts";
import type { Intent } from "../state/intents.ts";
import { splitList } from "../state/lookup.ts";
import { fold, named } from "../text/names.ts";
import type { AdventureScene, Part, ThingEntry } from "./format.ts";
/** One step in setting a scene up. */
export interface Cue {
  intent: Intent;
  /** The part of an adventure's scene that it comes from, for a refusal to name. */
  from?: (string | number)[];
  /** The players are told of it. Otherwise the shifting of scenery is no part of the story. */
  told?: boolean;
}

/** A table that has chosen to play with no map keeps to that, if the scene gives the ranges that it takes. */
export function usesMap(hasMap: boolean, { map, cast, things }: AdventureScene): boolean {
  const placed = [...cast, ...things].filter(({ at }) => !named(cast, at ?? ""));
  return Array.isArray(map) && (hasMap || placed.length === 0 || placed.some(({ range }) => range === undefined));
}

/**
 * Sets a scene's field, things, places and `goals`, for `start-scene` to begin. Its cast must be on the roster already:
 * `names` says what each part's models are called.
 */
export function scenery(
  scene: AdventureScene,
  mapped: boolean,
  names: readonly string[][] = [],
  goals: Cue[] = [],
): Cue[] {
  const isModel = (at: string | undefined): boolean => names.flat().some((name) => fold(name) === fold(at ?? ""));
  const where = ({ at, range }: Part | ThingEntry): string | undefined => (mapped ? at : range?.toString());
  const things = scene.things.map((thing, index) => {
    const { kind: is, at, range: _, sheetKey, key = sheetKey && `"${sheetKey}"`, ...rest } = thing;
    const { name, hidden, open } = rest;
    const carried = is === "prize" && isModel(at);
    const from = ["things", index];
    // What names another thing waits until all are there.
    const made: Intent = {
      kind: "object",
      name,
      is,
      hidden,
      open: is === "door" || open,
      at: carried ? at : where(thing),
    };
    const fitted: Intent = { kind: "object", ...rest, key, difficulty: rest.difficulty?.toString() };
    return { carried, made: { from, intent: made }, fitted: { from, intent: fitted } };
  });
  // A zone or a goal may be in a doorway, so doors stand open while those are set.
  const swing = (open: boolean): Cue[] =>
    scene.things.flatMap(({ name, kind, open: stays }, index): Cue[] =>
      kind === "door" && !stays ? [{ from: ["things", index], intent: { kind: "object", name, open } }] : [],
    );
  // Crowds go last: they make room for themselves, where one model needs its cell to be free. Riders follow their vehicles.
  const places = scene.cast
    .map((part, index) => ({
      index,
      at: isModel(part.at) ? part.at : where(part),
      models: names[index] ?? [],
      hidden: part.hidden,
    }))
    .sort((a, b) => Number(isModel(a.at)) - Number(isModel(b.at)) || a.models.length - b.models.length)
    .flatMap(({ index, at, models, hidden }) => {
      if (!at || models.length === 0) return [];
      const cue: Cue = { from: ["cast", index], intent: { kind: "place", who: models, at } };
      // Nothing makes way for the hidden, so those with a cell each take it before a model or a shut door can.
      return { cue, early: hidden && splitList(at).filter(readCell).length === models.length };
    });
  const field = mapped && Array.isArray(scene.map) ? readMap(scene.map.join("\n"), scene.name) : null;
  const entrance: Cue[] =
    scene.heroes && (mapped || scene.map === "none" || isModel(scene.heroes))
      ? [{ from: ["heroes"], intent: { kind: "place", who: "players", at: scene.heroes } }]
      : [];
  return [
    {
      from: ["map"],
      intent: { kind: "field", field: field && scene.picture ? { ...field, picture: scene.picture } : field },
    },
    ...things.filter(({ carried }) => !carried).map(({ made }) => made),
    ...places.filter(({ early }) => early).map(({ cue }) => cue),
    ...swing(false),
    ...places.filter(({ early }) => !early).map(({ cue }) => cue),
    ...things.filter(({ carried }) => carried).map(({ made }) => made),
    ...(goals.length > 0 ? [...swing(true), ...goals, ...swing(false)] : []),
    ...things.map(({ fitted }) => fitted),
    ...entrance,
  ];
}
