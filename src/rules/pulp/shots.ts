import { terrainAt } from "../battlefield/field.ts";
import { type ActionPool, canBeTried, type Difficulty, harder, rollAction } from "../dice/action-roll.ts";
import { requireRange, requireSight, requireTarget } from "../play/aiming.ts";
import { ownerOf } from "../state/lookup.ts";
import { cellOf, markShot, rangeBetween, sceneOf } from "../state/pieces.ts";
import { namesOf } from "../text/names.ts";
import { listed, quoted, refuse } from "../text/refusal.ts";
import { oweSave } from "./saves.ts";
import { poolFor, settleLuck } from "./skill-rolls.ts";
import { CENTIMETRES, type PulpGame, type PulpModel, type PulpStep } from "./state.ts";
import { carried, difficultyAt, longestRange, type Weapon, weaponCalled } from "./weapons.ts";

export interface Aim {
  /** Left out, the model uses whichever of its weapons gives it the best shot. */
  weapon?: string | null | undefined;
  luck: boolean;
  /** As stated. Left out, the map or the last stated range is used. */
  range?: number | null | undefined;
  cover?: boolean | null | undefined;
  /** The GM's word, which overrules range and cover. */
  difficulty?: Difficulty | null | undefined;
}

/** A shot with its dice worked out. Play, the turn card and the odds all read them from here. */
export interface Shot {
  weapon: Weapon;
  range: number | null;
  cover: boolean;
  overruled: boolean;
  /** Null beyond the weapon's last range. */
  pool: ActionPool | null;
}

export function inCover(game: PulpGame, model: PulpModel): boolean {
  if (!game.field) return game.scene?.turn.covered.includes(model.id) ?? false;
  const cell = cellOf(game, model);
  return cell !== null && terrainAt(game.field, cell) === "cover";
}

export function stateCover(game: PulpGame, model: PulpModel, covered: boolean): void {
  const { turn } = sceneOf(game);
  turn.covered = [...turn.covered.filter((id) => id !== model.id), ...(covered ? [model.id] : [])];
}

function weaponsFor(game: PulpGame, shooter: PulpModel, typed: string | null | undefined): Weapon[] {
  const weapons = carried(game.weapons, shooter.sheet);
  if (!typed) return weapons;
  return [
    weaponCalled(weapons, typed) ??
      refuse(`${shooter.name} carries no ${quoted(typed)}. Choose ${listed(namesOf(weapons), "or")}.`),
  ];
}

/** Those at a known range that one of its weapons covers: a quick sieve for a crowd of targets. */
export function withinReach(game: PulpGame, shooter: PulpModel, targets: readonly PulpModel[]): PulpModel[] {
  const reach = Math.max(...carried(game.weapons, shooter.sheet).map(longestRange));
  return targets.filter((target) => (rangeBetween(game, CENTIMETRES, shooter, target) ?? Infinity) <= reach + 1e-9);
}

function worth({ pool, weapon }: Shot): number {
  return pool ? pool.dice * (1 + weapon.damage) : -1;
}

/** Works a shot out, without asking whether a wall is in the way. */
export function aimShot(game: PulpGame, shooter: PulpModel, target: PulpModel, aim: Aim): Shot {
  const known = aim.range ?? rangeBetween(game, CENTIMETRES, shooter, target);
  const range = known ?? (aim.difficulty ? null : requireRange(game, CENTIMETRES, shooter, target));
  const cover = aim.cover ?? inCover(game, target);
  const shots = weaponsFor(game, shooter, aim.weapon).map((weapon): Shot => {
    const byRange = range === null ? null : difficultyAt(weapon, range);
    const difficulty = aim.difficulty ?? (byRange && harder(byRange, cover ? 1 : 0));
    return {
      weapon,
      range,
      cover,
      overruled: Boolean(aim.difficulty),
      pool: difficulty && poolFor(game, shooter, weapon.skill, difficulty, aim.luck),
    };
  });
  // When the GM overrules the range, every weapon would reach: the first listed is meant, unless in contact.
  const [best] = aim.difficulty && range !== 0 ? shots : shots.toSorted((a, b) => worth(b) - worth(a));
  return best ?? refuse(`${shooter.name} has no weapon. The GM can add one with /gm weapon.`);
}

export function planShot(game: PulpGame, shooter: PulpModel, target: PulpModel, aim: Aim): Shot {
  requireTarget(game, shooter, target);
  requireSight(game, shooter, target);
  const shot = aimShot(game, shooter, target, aim);
  if (shot.pool && !canBeTried(shot.pool)) {
    const { difficulty, stepped } = shot.pool;
    const level = shot.pool.level === 0 && difficulty === "absurd" ? difficulty : stepped;
    refuse(
      `That shot at ${target.name} is ${level} for ${shooter.name}, and cannot be tried. Get closer, or choose another target.`,
    );
  }
  return shot;
}

/** A hit goes straight on to the saving throw and the weapon's damage. */
export function fire(step: PulpStep, shooter: PulpModel, target: PulpModel, shot: Shot): void {
  const { game } = step;
  const { weapon, pool, range, cover, overruled } = shot;
  const roll = pool && rollAction(step.dice, pool, ownerOf(game, shooter));
  step.events.push({
    kind: "shot",
    name: shooter.name,
    target: target.name,
    weapon: weapon.name,
    skill: weapon.skill,
    range,
    cover,
    overruled,
    roll,
  });
  markShot(game, shooter, target, roll?.success ?? false);
  if (roll) settleLuck(step, shooter, roll);
  if (roll?.success)
    oweSave(step, target, { damage: weapon.damage, source: shooter.id, holdsTurn: game.scene !== null });
}
