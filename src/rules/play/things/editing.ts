import type { Cell } from "../../battlefield/cells.ts";
import { cellName, readCell, rectangle } from "../../battlefield/cells.ts";
import type { Scale } from "../../battlefield/distances.ts";
import { distanceText, readRange } from "../../battlefield/distances.ts";
import type { Battlefield } from "../../battlefield/field.ts";
import { readArea, terrainAt } from "../../battlefield/field.ts";
import { itemCalled } from "../../roster-files/items.ts";
import type { Game } from "../../state/game.ts";
import type { IntentOf } from "../../state/intents.ts";
import { heldBy, itemsOf } from "../../state/items.ts";
import { modelById } from "../../state/lookup.ts";
import { inPlay, isInPlay, sceneOf } from "../../state/pieces.ts";
import { isBroken, thingById, thingMeant, yetToGo } from "../../state/places.ts";
import type { Step } from "../../state/rule-set.ts";
import { isHidden, nextSecretId, SECRET_IDS } from "../../state/secrets.ts";
import { note, noteForGm } from "../../state/step.ts";
import type { Thing, ThingKind } from "../../state/things.ts";
import { MOST_CELLS, THING_KINDS } from "../../state/things.ts";
import { LIMITS } from "../../text/limits.ts";
import { candidates, fold, named, namesOf, pick, readName } from "../../text/names.ts";
import { listed, quoted, referToGm, refuse } from "../../text/refusal.ts";
import { changed, readRuling, rulingText } from "./rulings.ts";
import { areaName, covers, hangDoor, inDoorway, pickUp, takeDoorsDown } from "./things.ts";
import { trialOf } from "./using.ts";

type Given = IntentOf<"object">;

/** Our ruling: a locked door can be forced, unless the GM gives it no Vitality. */
const USUAL_BODY = { toughness: 3, vitality: 2 };

const RULING_OPTIONS = ["skill", "difficulty", "reveals", "uncovers", "failure", "damage"] as const;
const OPTIONS: Record<ThingKind, readonly (keyof Given)[]> = {
  door: ["open", "locked", "key", "toughness", "vitality", ...RULING_OPTIONS],
  prop: ["toughness", "vitality", ...RULING_OPTIONS],
  prize: RULING_OPTIONS,
  zone: [],
};

function isGiven<T>(value: T | null | undefined): value is T {
  return value !== null && value !== undefined;
}

function newThing(game: Game, { name: typed, is, at }: Given): Thing {
  const { things } = sceneOf(game);
  const name = readName(typed);
  if (!is)
    refuse(`There is no thing called ${quoted(name)} yet. To make it, give its kind: ${listed(THING_KINDS, "or")}.`);
  if (things.length >= LIMITS.things) refuse(`A scene holds at most ${LIMITS.things} things. Remove one first.`);
  if (named(game.models, name) || readCell(name) || /^(?:the )?(?:nearest|away|cover|none|\w+ edge)$/.test(fold(name)))
    refuse(`${quoted(name)} already means a character or a place. Choose another name.`);
  if (!at && game.field) refuse(`Say where ${name} is, such as at:M12.`);
  if (!at && is === "zone") refuse(`With no map, say how far off ${name} is, such as at:12.`);
  const plain = { cells: [], range: 0, under: [], key: null, carrier: null, body: null, ruling: null };
  const thing = {
    id: nextSecretId(game),
    name,
    kind: is,
    ...plain,
    open: false,
    locked: false,
    searched: false,
    hidden: false,
  };
  things.push(thing);
  return thing;
}

function readBlock(game: Game, field: Battlefield, { kind }: Thing, at: string): Cell[] {
  const other = readCell(at) ? undefined : thingMeant(game, at, sceneOf(game).things);
  const cells = other ? other.cells.slice(0, MOST_CELLS[kind]) : readArea(field, at);
  const [first, last] = [cells[0], cells.at(-1)];
  const block = first && last ? rectangle(first, last) : [];
  if (cells.length > MOST_CELLS[kind] || block.map(cellName).join() !== cells.map(cellName).join()) {
    const size =
      kind === "prize" ? "one cell, such as C3" : `one block of at most ${MOST_CELLS[kind]} cells, such as C3:D3`;
    refuse(`A ${kind} takes ${size}.`);
  }
  return cells;
}

/** `at` is a cell, a block, another thing, or for a prize its carrier. With no map it may be a range. */
function locate({ game, rules }: Step, thing: Thing, at: string): void {
  const { things } = sceneOf(game);
  const carrier = thing.kind === "prize" && !(game.field && readCell(at)) ? named(game.models, at) : undefined;
  if (carrier) {
    if (!isInPlay(game, carrier)) referToGm(`${carrier.name} is not standing in this scene.`, "/gm place them first.");
    pickUp(game, carrier, thing);
    return;
  }
  thing.carrier = null;
  takeDoorsDown(game, [thing]);
  const { field } = game;
  if (!field) {
    thing.range = named(things, at)?.range ?? readRange(rules.scale, at);
    return;
  }
  thing.cells = readBlock(game, field, thing, at);
  const walls = thing.cells.filter((cell) => terrainAt(field, cell) === "wall");
  const clash = things.find(
    (other) =>
      other !== thing &&
      [other.kind, thing.kind].includes("door") &&
      ![other.kind, thing.kind].includes("zone") &&
      covers(other, thing.cells),
  );
  if (clash)
    refuse(`${clash.name} is at ${areaName(clash)}, and a door needs its cells to itself. Choose another place.`);
  if (thing.kind !== "door" && walls.length > (thing.kind === "zone" ? thing.cells.length - 1 : 0))
    refuse(`${areaName(thing)} is in a wall. Choose open ground; /map shows it.`);
}

/** A prize of the scene, or else the name of an item, which nobody need have yet. In quotes, it is just that name. */
function readKey(game: Game, typed: string): Thing | string {
  const prizes = sceneOf(game).things.filter(({ kind }) => kind === "prize");
  const [, literal] = /^["“](.+)["”]$/.exec(typed.trim()) ?? [];
  if (literal) return readName(literal);
  const exact = itemCalled(prizes, typed) ?? itemCalled(game.models.flatMap(itemsOf), typed)?.name;
  return exact ?? (candidates(prizes, typed).length > 0 ? pick(prizes, typed, "prize") : readName(typed));
}

function fitDoor(game: Game, door: Thing, { open, locked, key: typed }: Given): void {
  const key = changed(typed, null, (words) => readKey(game, words));
  if (typed) {
    door.key = typeof key === "string" ? null : (key?.id ?? null);
    if (typeof key === "string") door.keyName = key;
    else delete door.keyName;
  }
  const locks = locked ?? (key ? true : null);
  if (open && locks) refuse("A door cannot be both open and locked. Leave one out.");
  door.open = open ?? (door.open && !locks);
  door.locked = locks ?? (door.locked && !door.open);
  const blocker = !door.open && !door.hidden && inDoorway(game, door, sceneOf(game).things);
  if (blocker) refuse(`${blocker.name} is in the doorway. Move them first, or choose another place.`);
  if (!door.open && isBroken(door)) door.body = null;
  if (locks) door.body ??= { ...USUAL_BODY, maxVitality: USUAL_BODY.vitality };
  if (!door.hidden) hangDoor(game, door);
}

/** A door that the players have seen leaves the ground as it was, when it is hidden. */
function hideDoor(game: Game, door: Thing): void {
  if (door.open && inDoorway(game, door))
    refuse(`${door.name}'s doorway is not clear, so it cannot be hidden. Clear it first.`);
  takeDoorsDown(game, [door]);
}

function fitBody(thing: Thing, { toughness, vitality }: Given): void {
  if (!isGiven(toughness) && !isGiven(vitality)) return;
  const most = vitality ?? thing.body?.maxVitality ?? USUAL_BODY.vitality;
  const left = vitality ?? thing.body?.vitality ?? most;
  thing.body =
    most === 0
      ? null
      : { toughness: toughness ?? thing.body?.toughness ?? USUAL_BODY.toughness, vitality: left, maxVitality: most };
}

function fitRuling({ game, rules }: Step, thing: Thing, given: Given): void {
  if (!RULING_OPTIONS.some((option) => isGiven(given[option]))) return;
  const old = thing.ruling;
  const hidden = sceneOf(game).things.filter((other) => other.hidden && other !== thing);
  const ruling = {
    ...readRuling(rules, old, given),
    uncovers: changed(given.uncovers, old?.uncovers, (typed) => pick(hidden, typed, "hidden thing").id),
  };
  thing.ruling = Object.values(ruling).some(isGiven) ? ruling : null;
  thing.searched = false;
}

/** So many distances are given for the models that are making for a thing. */
const RACERS_LISTED = 4;

/** With no map, how far off it is: for each model that is making for it, the nearest first, and then for the rest. */
function awayText(game: Game, scale: Scale, thing: Thing): string {
  if (thing.range === 0) return ", within reach";
  const models = inPlay(game)
    .filter(({ id }) => !isHidden(game, id))
    .map((model) => ({ name: model.name, left: yetToGo(game, model, thing) }))
    .sort((a, b) => a.left - b.left);
  const racers = models.filter(({ left }) => left < thing.range);
  if (racers.length === 0) return `, ${distanceText(scale, thing.range)} off`;
  const told = [...new Set(racers.map(({ left }) => left))].map((far) => {
    const names = listed(namesOf(racers.filter(({ left }) => left === far)), "and", 2);
    return `${names} ${far > 0 ? `${distanceText(scale, far)} to go` : "there"}`;
  });
  const rest = racers.length < models.length ? [`the rest ${distanceText(scale, thing.range)}`] : [];
  return `: ${[...told.slice(0, RACERS_LISTED), ...(told.length > RACERS_LISTED ? ["…"] : []), ...rest].join("; ")}`;
}

/** What anyone may know of it, such as "a locked door at C3". */
export function thingText(game: Game, scale: Scale, thing: Thing): string {
  const { kind, open, locked, searched, carrier } = thing;
  const state = isBroken(thing)
    ? "a broken"
    : kind === "door"
      ? open
        ? "an open"
        : locked
          ? "a locked"
          : "a shut"
      : searched
        ? "a searched"
        : "a";
  const holder = carrier === null ? undefined : modelById(game, carrier);
  return `${state} ${kind}${holder ? `, carried by ${holder.name}` : game.field ? ` at ${areaName(thing)}` : awayText(game, scale, thing)}`;
}

function tell(step: Step, secret: boolean, text: string): void {
  (secret ? noteForGm : note)(step, "map", text);
}

function removeThings(step: Step, typed: string): void {
  const { game } = step;
  const scene = sceneOf(game);
  const gone = fold(typed) === "all" && scene.things.length > 0 ? scene.things : [pick(scene.things, typed, "thing")];
  const isGone = (id: number | null): boolean => gone.some((thing) => thing.id === id);
  // A doorway that somebody has walked into is not walled up round them.
  takeDoorsDown(
    game,
    gone.filter((thing) => !thing.open || !inDoorway(game, thing)),
  );
  scene.things = scene.things.filter(({ id }) => !isGone(id));
  for (const thing of scene.things) {
    if (isGone(thing.key)) thing.key = null;
    if (thing.ruling && isGone(thing.ruling.uncovers)) thing.ruling.uncovers = null;
  }
  for (const { name, hidden } of gone) tell(step, hidden, `${name} is taken away.`);
}

/** Makes a thing, or changes what the GM names of one that is there. */
export function setThingOut(step: Step, given: Given): void {
  const { game, rules } = step;
  if (given.remove) {
    removeThings(step, given.name);
    return;
  }
  const thing = named(sceneOf(game).things, given.name) ?? newThing(game, given);
  const { name, kind } = thing;
  const before = structuredClone({ ...thing, ruling: null });
  if (given.is && given.is !== kind)
    refuse(`${name} is a ${kind}. Choose another name, or take it away with remove:True.`);
  const stray = OPTIONS.door.find((option) => isGiven(given[option]) && !OPTIONS[kind].includes(option));
  if (stray || given.joins) refuse(`A ${kind} takes no ${stray ?? "joins"}. Leave it out.`);
  if (given.at && thing.open && !thing.hidden && inDoorway(game, thing))
    refuse(`${name}'s doorway is not clear, so it cannot be moved. Clear it first.`);
  if (given.at) locate(step, thing, given.at);
  if (given.hidden && thing.under.length > 0) hideDoor(game, thing);
  thing.hidden = given.hidden ?? thing.hidden;
  if (kind === "door") fitDoor(game, thing, given);
  fitBody(thing, given);
  fitRuling(step, thing, given);
  const body = thing.body ? `, with Toughness ${thing.body.toughness} and Vitality ${thing.body.vitality}` : "";
  // A change to nothing but the ruling is no news to the players.
  const unchanged = thing.id < SECRET_IDS && JSON.stringify(before) === JSON.stringify({ ...thing, ruling: null });
  tell(
    step,
    thing.hidden || unchanged,
    `${name} is ${thingText(game, rules.scale, thing)}${body}${thing.hidden ? ", and hidden" : ""}.`,
  );
  const { field } = game;
  if (kind === "door" && thing.hidden && field && thing.cells.some((cell) => terrainAt(field, cell) !== "wall"))
    tell(step, true, "On open ground it blocks nothing until it is found. For a secret door, set it in a wall.");
  const key = thingById(game, thing.key);
  if (given.key && key?.hidden) tell(step, true, `Its key is ${key.name}, which is hidden.`);
  const { keyName } = thing;
  if (given.key && keyName && !game.models.some((model) => heldBy(game, model, keyName)))
    tell(step, true, `Its key is ${keyName}, which nobody has yet. A prize of that name will do, or a /gm award.`);
  if (!thing.ruling) return;
  const uncovers = thingById(game, thing.ruling.uncovers)?.name;
  tell(step, true, rulingText(`${name} is tried`, trialOf(rules, thing), { ...thing.ruling, uncovers }));
}
