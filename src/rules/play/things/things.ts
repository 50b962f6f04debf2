import type { Cell } from "../../battlefield/cells.ts";
import { cellName, sameCell } from "../../battlefield/cells.ts";
import type { Battlefield } from "../../battlefield/field.ts";
import { terrainAt, withTerrain } from "../../battlefield/field.ts";
import { inSight } from "../../battlefield/sight.ts";
import type { Game, Model } from "../../state/game.ts";
import type { Ref } from "../../state/intents.ts";
import { modelById, ownerOf } from "../../state/lookup.ts";
import { heroesOf, noteLearned } from "../../state/party.ts";
import { cellOf, cellsOf, isInPlay, pieceOf, standingWhere } from "../../state/pieces.ts";
import { carriedBy, isBroken, thingById, thingMeant, thingsOf } from "../../state/places.ts";
import type { Step } from "../../state/rule-set.ts";
import { note } from "../../state/step.ts";
import type { Thing, ThingRuling } from "../../state/things.ts";
import type { Named } from "../../text/names.ts";
import { refuse } from "../../text/refusal.ts";
import { setOffUse } from "../events/setting-off.ts";
/** Makes the field show a door as it stands, so that everything which minds a wall minds a shut door too. */
export function hangDoor(game: Game, door: Thing): void {
  const { field } = game;
  if (!field) return;
  if (door.under.length === 0) door.under = door.cells.map((cell) => terrainAt(field, cell));
  game.field = withTerrain(field, door.cells, door.open ? "open" : "wall");
}

/** The field as it would be without these things' doors. */
export function withoutDoors(field: Battlefield, things: readonly Thing[]): Battlefield {
  const before = things.flatMap(({ cells, under }) =>
    under.map((terrain, at) => ({ terrain, cells: cells.slice(at, at + 1) })),
  );
  return before.reduce((bare, { cells, terrain }) => withTerrain(bare, cells, terrain), field);
}

export function takeDoorsDown(game: Game, things: readonly Thing[]): void {
  game.field &&= withoutDoors(game.field, things);
  for (const thing of things) thing.under = [];
}

/** The battlefield as the players know it, with nothing of a scene that is being set. */
export function fieldInView({ field, draft }: Game): Battlefield | null {
  if (!draft) return field;
  return draft.shown === undefined ? field && withoutDoors(field, draft.scene.things) : draft.shown;
}

export function covers(thing: Thing, cells: readonly Cell[]): boolean {
  return thing.cells.some((own) => cells.some((cell) => sameCell(cell, own)));
}

/** Whoever or whatever keeps a door from shutting. */
export function inDoorway(game: Game, door: Thing, things: readonly Thing[] = thingsOf(game)): Named | undefined {
  return (
    standingWhere(game, (cell) => covers(door, [cell]))[0] ??
    things.find((other) => other !== door && other.kind !== "zone" && covers(door, other.cells))
  );
}

/** Such as "C3" or "C3:F5". Empty with no map. */
export function areaName({ cells }: Thing): string {
  return [...new Set([...cells.slice(0, 1), ...cells.slice(-1)].map(cellName))].join(":");
}

export function pickUp(game: Game, model: Model, prize: Thing): void {
  Object.assign(prize, { carrier: model.id, cells: cellsOf(game, [model]), range: 0 });
  // However the model got here, the prize was brought.
  delete pieceOf(game, model)?.moved;
}

/** Somebody else has moved a model, which takes it through no exit and delivers no prize. */
export function noteDisplaced(game: Game, model: Model): void {
  const piece = pieceOf(game, model);
  if (piece && carriedBy(game, model).length > 0) piece.moved = false;
  else delete piece?.moved;
}

/** A prize goes where its carrier does, and is dropped by one who falls or leaves. */
export function followCarriers(step: Step): void {
  const { game } = step;
  for (const prize of game.scene?.things ?? []) {
    if (prize.carrier === null) continue;
    const carrier = modelById(game, prize.carrier);
    const cell = carrier && cellOf(game, carrier);
    if (cell) prize.cells = [cell];
    if (carrier && isInPlay(game, carrier)) continue;
    prize.carrier = null;
    if (!prize.hidden) note(step, "map", `${prize.name} is dropped${game.field ? ` at ${areaName(prize)}` : ""}.`);
  }
}

/** The ruling is used up, and what it had to tell becomes a note under the name of whatever held it. */
export function disclose(step: Step, holder: Named & { ruling?: ThingRuling | null | undefined }): void {
  const { ruling } = holder;
  holder.ruling = null;
  if (ruling?.reveals) step.events.push({ kind: "learned", title: holder.name, text: ruling.reveals });
  if (ruling?.reveals) noteLearned(step.game, holder.name);
  const found = thingById(step.game, ruling?.uncovers);
  if (found?.hidden) bringToLight(step, found);
}

export function bringToLight(step: Step, found: Thing): void {
  found.hidden = false;
  if (found.kind === "door") {
    // On open ground, somebody may have walked into its doorway unawares.
    if (inDoorway(step.game, found)) Object.assign(found, { open: true, locked: false });
    hangDoor(step.game, found);
  }
  note(step, "map", `${found.name} comes to light${step.game.field ? ` at ${areaName(found)}` : ""}.`);
}

/** The thing that an attack is aimed at, if it is aimed at one. */
export function thingAttacked(game: Game, target: Ref): Thing | undefined {
  const thing = thingMeant(game, target);
  if (thing) requireBreakable(thing);
  return thing;
}

export function requireBreakable(thing: Thing): NonNullable<Thing["body"]> {
  if (isBroken(thing)) refuse(`${thing.name} is already broken. Choose another target.`);
  return thing.body ?? refuse(`${thing.name} cannot be broken. Try /use, or /act with it as the target.`);
}

export function isThingInSight(game: Game, model: Model, thing: Thing): boolean {
  const [{ field }, from] = [game, cellOf(game, model)];
  return !field || !from || thing.cells.some((cell) => inSight(field, from, cell));
}

export function requireThingInSight(game: Game, model: Model, thing: Thing): void {
  if (!isThingInSight(game, model, thing))
    refuse(`A wall hides ${thing.name} from ${model.name}. Move first, or choose another target.`);
}

/** A broken door stands open for good, and whatever is broken gives up what it hid. */
export function damageThing(step: Step, thing: Thing, damage: number): void {
  const body = requireBreakable(thing);
  body.vitality = Math.max(0, body.vitality - damage);
  if (body.vitality > 0) {
    note(step, "map", `${thing.name} holds, with ${body.vitality} of ${body.maxVitality} Vitality.`);
    return;
  }
  note(step, "map", `${thing.name} is broken${thing.kind === "door" ? " open" : ""}.`);
  if (thing.kind === "door") hangDoor(step.game, Object.assign(thing, { open: true, locked: false }));
  thing.searched = true;
  disclose(step, thing);
  // It can no longer be used, so what waited on that comes now, whoever broke it.
  const heroes = heroesOf(step.game);
  const hero = heroes.find((each) => ownerOf(step.game, each) === step.by.owner) ?? heroes[0];
  if (hero) setOffUse(step.game, hero, thing);
}
