import { type ActionPool, canBeTried, type Difficulty, harder, rollAction } from "../dice/action-roll.ts";
import { requireRange, requireSight, requireTarget } from "../play/aiming.ts";
import { oweSave } from "../play/checks.ts";
import { conditionOf } from "../play/conditions.ts";
import { inCover } from "../play/moving/cover.ts";
import { itemsIn, itemsMeant } from "../roster-files/items.ts";
import { ownerOf } from "../state/lookup.ts";
import { canSee, markShot, rangeBetween, rangesFrom } from "../state/pieces.ts";
import { namesOf } from "../text/names.ts";
import { listed, quoted, referToGm, refuse } from "../text/refusal.ts";
import { spendWeaponUse, weaponUsesLeft } from "./gear/uses.ts";
import { BANDS, carried, countsAs, difficultyAt, type Weapon, weaponCalled } from "./gear/weapons.ts";
import { poolFor, settleLuck } from "./skill-rolls.ts";
import { CENTIMETRES, type PulpGame, type PulpModel, type PulpStep } from "./state.ts";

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

export function weaponNamed(game: PulpGame, shooter: PulpModel, typed: string): Weapon {
  const weapons = carried(game.weapons, shooter.sheet);
  const [item, another] = weaponCalled(weapons, typed) ? [] : itemsMeant(itemsIn(shooter.sheet), typed);
  const counted = item && !another && countsAs(weapons, item.name);
  if (counted) return counted;
  if (item && !another)
    referToGm(
      `${item.name} is not a weapon.`,
      `Use it with /act or /use. To make it one, write it on the sheet like ${item.name} (pistol), or ask the GM for a /gm weapon.`,
    );
  return (
    weaponCalled(weapons, typed) ??
    refuse(`${shooter.name} carries no ${quoted(typed)}. Choose ${listed(namesOf(weapons), "or")}.`)
  );
}

export function readyWeapons(game: PulpGame, shooter: PulpModel): Weapon[] {
  return carried(game.weapons, shooter.sheet).filter((weapon) => weaponUsesLeft(game, shooter, weapon) > 0);
}

/** The one that is named; or else those to choose a plain shot from, which a blast never is. */
function weaponsFor(game: PulpGame, shooter: PulpModel, typed: string | null | undefined): Weapon[] {
  if (!typed) return readyWeapons(game, shooter).filter(({ blast }) => !blast);
  const weapon = weaponNamed(game, shooter, typed);
  if (weaponUsesLeft(game, shooter, weapon) === 0)
    refuse(`${shooter.name} has used up the ${weapon.name}, until the next scene or a rest. Choose another weapon.`);
  return [weapon];
}

/** Our ruling: being hidden is as good as cover. */
function isSheltered(game: PulpGame, target: PulpModel, { cover }: Pick<Aim, "cover">): boolean {
  return (cover ?? inCover(game, target)) || conditionOf(game, target, "hidden") !== undefined;
}

/** The longest shot that a model can try with one of these weapons, or -1 if there is none. */
function longestShot(game: PulpGame, shooter: PulpModel, weapons: readonly Weapon[], cover: boolean): number {
  let longest = -1;
  for (const weapon of weapons) {
    for (const band of BANDS) {
      const reach = weapon[band] ?? -1;
      if (reach > longest && canBeTried(poolFor(game, shooter, weapon.skill, harder(band, cover ? 1 : 0), false)))
        longest = reach;
    }
  }
  return longest;
}

/** Those in sight, at a known range from which a shot can be tried: a quick sieve for a crowd of targets. */
export function withinReach(
  game: PulpGame,
  shooter: PulpModel,
  targets: readonly PulpModel[],
  aim: Pick<Aim, "weapon" | "cover"> = {},
): PulpModel[] {
  const weapons = weaponsFor(game, shooter, aim.weapon);
  const [open, covered] = [longestShot(game, shooter, weapons, false), longestShot(game, shooter, weapons, true)];
  const rangeTo = rangesFrom(game, CENTIMETRES, shooter);
  return targets.filter((target) => {
    const range = (rangeTo(target) ?? Infinity) - 1e-9;
    if (range > open || (range > covered && isSheltered(game, target, aim))) return false;
    return canSee(game, shooter, target);
  });
}

function worth({ pool, weapon }: Shot): number {
  return pool ? pool.dice * (1 + weapon.damage) : -1;
}

/** Works a shot out, without asking whether a wall is in the way. */
export function aimShot(game: PulpGame, shooter: PulpModel, target: PulpModel, aim: Aim): Shot {
  const known = aim.range ?? rangeBetween(game, CENTIMETRES, shooter, target);
  const range = known ?? (aim.difficulty ? null : requireRange(game, CENTIMETRES, shooter, target));
  return bestShot(game, shooter, range, isSheltered(game, target, aim), aim);
}

export function bestShot(game: PulpGame, shooter: PulpModel, range: number | null, cover: boolean, aim: Aim): Shot {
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
  return best ?? referToGm(`${shooter.name} has no weapon.`, "The GM can add one with /gm weapon.");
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
  spendWeaponUse(step, shooter, weapon);
  if (roll) settleLuck(step, shooter, roll);
  if (roll?.success)
    oweSave(step, target, { damage: weapon.damage, source: shooter.id, holdsTurn: game.scene !== null });
}
