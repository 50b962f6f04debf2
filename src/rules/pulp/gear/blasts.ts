import type { Cell } from "../../battlefield/cells.ts";
import { cellName, distance, readCell, sameCell, steps } from "../../battlefield/cells.ts";
import { cellsTouching, gap } from "../../battlefield/contact.ts";
import type { Battlefield } from "../../battlefield/field.ts";
import { lastCell, onField, terrainAt } from "../../battlefield/field.ts";
import { inSight } from "../../battlefield/sight.ts";
import { canBeTried, rollAction } from "../../dice/action-roll.ts";
import { oweSave } from "../../play/checks.ts";
import { claimRange, statedFor } from "../../play/claims.ts";
import { highest } from "../../play/highest.ts";
import { driveOut, liesLow } from "../../play/secrets/blasted.ts";
import { requireBreakable } from "../../play/things/things.ts";
import type { Attack } from "../../state/intents.ts";
import { findModel, findWho, idsOf, modelsById, ownerOf } from "../../state/lookup.ts";
import { byRange, cellOf, foesOf, isInPlay, rangeBetween, standingWhere } from "../../state/pieces.ts";
import { isBroken, rangeToThing, thingMeant, thingsOf } from "../../state/places.ts";
import type { Thing } from "../../state/things.ts";
import { candidates, named, namesOf } from "../../text/names.ts";
import { refuse } from "../../text/refusal.ts";
import { batter } from "../saves.ts";
import type { Aim, Shot } from "../shots.ts";
import { bestShot, readyWeapons, weaponNamed, withinReach } from "../shots.ts";
import { offersLuck, readDifficulty, settleLuck } from "../skill-rolls.ts";
import type { ActionOf, PulpGame, PulpModel, PulpStep } from "../state.ts";
import { CENTIMETRES } from "../state.ts";
import { spendWeaponUse } from "./uses.ts";
import type { Weapon } from "./weapons.ts";

/** Whose blast it is, and where it lands: a cell; or with no map, on the models and things that are named. */
export type Impact = Pick<ActionOf<"blast">, "model" | "at" | "named" | "range">;

/** A blast that is aimed at a shut door goes off against the side that faces its thrower. */
function faceOf(game: PulpGame, field: Battlefield, thrower: number, at: Cell): Cell {
  const from = cellOf(game, findModel(game, thrower));
  if (!from || terrainAt(field, at) !== "wall") return at;
  const open = cellsTouching(field, at).filter((cell) => onField(field, cell) && terrainAt(field, cell) !== "wall");
  return highest(open, (cell) => -distance(from, cell) - distance(at, cell)) ?? at;
}

/** Centre to centre, and not through a wall or a shut door. Whoever touches the cell is always near enough. */
function areaOf(game: PulpGame, weapon: Weapon, { model, at }: Impact): (cell: Cell) => boolean {
  const { field } = game;
  if (!field || !at) return () => false;
  const face = faceOf(game, field, model, at);
  return (cell) =>
    (steps(at, cell) <= 1 || distance(at, cell) * CENTIMETRES.perCell <= (weapon.blast ?? 0)) &&
    inSight(field, at, cell) &&
    inSight(field, face, cell);
}

/** Friend and foe alike, and the thrower too. */
export function modelsCaught(game: PulpGame, weapon: Weapon, impact: Impact): PulpModel[] {
  const thrower = findModel(game, impact.model);
  const there = impact.at
    ? standingWhere(game, areaOf(game, weapon, impact))
    : modelsById(game, impact.named).filter((model) => (game.scene ? isInPlay(game, model) : model.vitality > 0));
  return there.filter((model) => !liesLow(game, thrower, model));
}

function thingsCaught(game: PulpGame, weapon: Weapon, impact: Impact): Thing[] {
  const inBlast = areaOf(game, weapon, impact);
  return thingsOf(game)
    .filter((thing) => thing.body && !isBroken(thing))
    .filter(({ id, cells }) => cells.some(inBlast) || impact.named.includes(id));
}

export function impactAt(game: PulpGame, field: Battlefield, model: PulpModel, at: Cell): Impact {
  const from = cellOf(game, model);
  return { model: model.id, at, named: [], range: from && gap(field, from, at) * CENTIMETRES.perCell };
}

export function impactOn(game: PulpGame, model: PulpModel, target: PulpModel): Impact {
  const at = cellOf(game, target);
  if (game.field && at) return impactAt(game, game.field, model, at);
  return { model: model.id, at: null, named: [target.id], range: rangeBetween(game, CENTIMETRES, model, target) };
}

type Aimed = Pick<Attack, "target" | "at">;

/** The cell that an attack names. A model of that name comes first, unless “cell” does. */
export function cellAimedAt(game: PulpGame, { target, at }: Aimed): Cell | null {
  if (at) return at;
  if (typeof target !== "string" || !game.field || !game.scene || named(game.models, target)) return null;
  const cell = readCell(target.replace(/^\s*cell /i, ""));
  return cell && (onField(game.field, cell) || candidates(game.models, target).length === 0) ? cell : null;
}

/** A cell, a model or a thing; or with no map, any number of models. */
export function readImpact(game: PulpGame, model: PulpModel, aimed: Aimed): Impact {
  const { target } = aimed;
  const field = game.scene && game.field;
  const cell = cellAimedAt(game, aimed);
  if (field && cell) {
    if (!onField(field, cell))
      refuse(`${cellName(cell)} is off the map, which ends at ${cellName(lastCell(field))}. Choose another cell.`);
    if (
      terrainAt(field, cell) === "wall" &&
      !thingsOf(game).some(({ cells }) => cells.some((each) => sameCell(each, cell)))
    )
      refuse(`${cellName(cell)} is a wall. Aim at an open cell; /map shows them.`);
    return impactAt(game, field, model, cell);
  }
  const thing = thingMeant(game, target);
  if (thing) {
    const from = cellOf(game, model);
    const at = from && highest(thing.cells, (each) => -distance(from, each));
    if (field && at) return impactAt(game, field, model, at);
    requireBreakable(thing);
    return { model: model.id, at: null, named: [thing.id], range: rangeToThing(game, CENTIMETRES, model, thing) };
  }
  const meant = findWho(game, target, game.scene ? foesOf(game, model) : game.models);
  const [first, ...others] = meant.filter((each) => (game.scene ? isInPlay(game, each) : each.vitality > 0));
  if (!first) refuse("Nobody like that is standing here. Choose another target.");
  if (field && others.length > 0)
    refuse("On a map a blast lands on one spot. Name a cell, such as M12, or one character.");
  if (field) return impactOn(game, model, first);
  const ranges = [first, ...others].flatMap((each) => rangeBetween(game, CENTIMETRES, model, each) ?? []);
  return {
    model: model.id,
    at: null,
    named: idsOf([first, ...others]),
    range: ranges.length > 0 ? Math.min(...ranges) : null,
  };
}

function blastAction(weapon: Weapon, impact: Impact, aim: Pick<Aim, "luck" | "difficulty">): ActionOf<"blast"> {
  return {
    kind: "blast",
    target: null,
    ...impact,
    weapon: weapon.name,
    luck: aim.luck,
    difficulty: aim.difficulty ?? null,
  };
}

/** The roll to land it. Cover does not count, as it is aimed at the ground. */
export function planBlast(game: PulpGame, model: PulpModel, action: ActionOf<"blast">): Shot {
  const { at, range, difficulty } = action;
  const from = cellOf(game, model);
  if (game.field && from && at && !inSight(game.field, from, at))
    refuse(`A wall hides ${cellName(at)} from ${model.name}. Move first, or choose another spot.`);
  if (range === null && !difficulty) refuse("How far is it? With no map, you say: add range, such as 12 cm.");
  const shot = bestShot(game, model, range, false, action);
  if (!shot.pool || !canBeTried(shot.pool))
    refuse(`That is too far for ${model.name} to land the ${shot.weapon.name}. Get closer, or choose another spot.`);
  return shot;
}

/** One roll lands it, and then everyone who is caught saves. A miss harms nobody. */
export function detonate(step: PulpStep, model: PulpModel, impact: Impact, shot: Shot): void {
  const { game } = step;
  const { weapon, pool, range, overruled } = shot;
  const { at } = impact;
  const roll = pool && rollAction(step.dice, pool, ownerOf(game, model));
  if (roll?.success) driveOut(step, model, areaOf(game, weapon, impact));
  const [models, things] = [modelsCaught(game, weapon, impact), thingsCaught(game, weapon, impact)];
  const caught = namesOf([...models, ...things]);
  step.events.push({
    kind: "explosion",
    name: model.name,
    at: at && cellName(at),
    caught,
    weapon: weapon.name,
    skill: weapon.skill,
    range,
    overruled,
    roll,
  });
  const from = cellOf(game, model);
  if (game.scene && from && at) game.scene.lastShot = { from, to: at, hit: roll?.success ?? false };
  spendWeaponUse(step, model, weapon);
  if (roll) settleLuck(step, model, roll);
  if (!roll?.success) return;
  for (const each of models)
    oweSave(step, each, {
      damage: weapon.damage,
      source: each === model ? null : model.id,
      holdsTurn: game.scene !== null,
    });
  for (const thing of things) batter(step, thing, weapon.damage);
}

/** A blast that can be tried, with the foes that it would catch. */
export interface Opening {
  weapon: Weapon;
  target: PulpModel;
  foes: PulpModel[];
}

/** Of a crowd, a blast is tried on this many targets. */
const TARGETS_WEIGHED = 6;

/** The blast on one of `targets` that catches the most foes, and none of its own side unless that is allowed `anyway`. */
export function bestBlast(
  game: PulpGame,
  model: PulpModel,
  targets: readonly PulpModel[],
  { weapon: name, anyway }: { weapon?: string | null; anyway?: boolean | undefined } = {},
): Opening | undefined {
  const weapons = readyWeapons(game, model).filter((weapon) => weapon.blast && (name ?? weapon.name) === weapon.name);
  const openings = weapons.flatMap((weapon) => {
    const hostile = new Set(foesOf(game, model));
    const near = byRange(
      game,
      CENTIMETRES,
      model,
      withinReach(game, model, targets, { weapon: weapon.name, cover: false }),
    );
    return near.slice(0, TARGETS_WEIGHED).flatMap((target) => {
      const caught = modelsCaught(game, weapon, impactOn(game, model, target));
      const foes = caught.filter((each) => hostile.has(each));
      return anyway || foes.length === caught.length ? { weapon, target, foes } : [];
    });
  });
  return highest(openings, ({ foes }) => foes.length);
}

/** The weapon of an attack, if that is a blast: the one that is named, or with none named the first that can take a cell. */
export function blastMeant(
  game: PulpGame,
  model: PulpModel,
  { target, with: typed }: Pick<Attack, "target" | "with">,
): Weapon | undefined {
  const weapon = typed ? weaponNamed(game, model, typed) : undefined;
  if (weapon?.blast) return weapon;
  if (!cellAimedAt(game, { target }) || thingMeant(game, target) || candidates(game.models, String(target)).length > 0)
    return undefined;
  const ready = weapon ? undefined : readyWeapons(game, model).find(({ blast }) => blast);
  return (
    ready ??
    refuse(
      `Only a blast is aimed at a cell, and ${weapon ? `${weapon.name} has none` : `${model.name} has none left to use`}. Name a character.`,
    )
  );
}

/** A blast that has been checked. */
export function aimBlast(step: PulpStep, model: PulpModel, weapon: Weapon, intent: Attack): ActionOf<"blast"> {
  const { game } = step;
  if (intent.approach) refuse("A blast is not carried to its target. Leave approach out, or /move first.");
  const impact = readImpact(game, model, intent);
  const stated = statedFor(game, CENTIMETRES, intent.range);
  const range = stated ?? impact.range;
  const difficulty = intent.difficulty
    ? readDifficulty(intent.difficulty)
    : (!game.scene || game.tabletop) && range === null
      ? "normal"
      : null;
  const action = blastAction(weapon, { ...impact, range }, { luck: offersLuck(game, model, intent.luck), difficulty });
  planBlast(game, model, action);
  if (game.scene && !game.tabletop && stated)
    for (const [index, other] of modelsCaught(game, weapon, impact).entries())
      claimRange(step, model, other, intent.range, index > 0);
  return action;
}
