import { cellName } from "../../../rules/battlefield/cells.ts";
import { gap } from "../../../rules/battlefield/contact.ts";
import { distanceText } from "../../../rules/battlefield/distances.ts";
import type { Battlefield } from "../../../rules/battlefield/field.ts";
import { inSight } from "../../../rules/battlefield/sight.ts";
import { canBeTried } from "../../../rules/dice/action-roll.ts";
import { conditionOf } from "../../../rules/play/conditions.ts";
import { inCover } from "../../../rules/play/moving/cover.ts";
import type { Planner } from "../../../rules/play/moving/planner.ts";
import { bestBlast } from "../../../rules/pulp/gear/blasts.ts";
import { weaponUsesLeft } from "../../../rules/pulp/gear/uses.ts";
import { ESCAPE, moveAction, movesLeft, planPulpMove, strideOf, towards } from "../../../rules/pulp/moving.ts";
import { aimShot, planShot, readyWeapons, type Shot, withinReach } from "../../../rules/pulp/shots.ts";
import { offersLuck } from "../../../rules/pulp/skill-rolls.ts";
import { CENTIMETRES, type PulpGame, type PulpModel } from "../../../rules/pulp/state.ts";
import { groupName, ownerOf } from "../../../rules/state/lookup.ts";
import { byRange, cellOf, foesOf, groundFor } from "../../../rules/state/pieces.ts";
import { namesOf } from "../../../rules/text/names.ts";
import { attempt, listed, Refusal } from "../../../rules/text/refusal.ts";
import { clipped, counted } from "../../message/markdown.ts";
import type { Shortcut } from "../../message/presses.ts";
import type { Footing } from "../game-view.ts";
import { shortName } from "../offers.ts";
import { rolledAs } from "./dice.ts";

export const MOVERS_TRIED = 12;

/** Something that the rules would accept now, in the words of a button or a menu. */
export interface Option {
  label: string;
  detail?: string;
  shortcut: Shortcut;
}

/** Nearest first, but one of each kind before a second of any, so that a crowd never hides its leader. */
function foesInOrder(game: PulpGame, model: PulpModel, foes: readonly PulpModel[]): PulpModel[] {
  const near = byRange(game, CENTIMETRES, model, foes);
  const firsts = new Map<string, PulpModel>();
  for (const foe of near) {
    const kind = groupName(foe) ?? foe.name;
    if (!firsts.has(kind)) firsts.set(kind, foe);
  }
  return [...new Set([...firsts.values(), ...near])];
}

function shotAt(game: PulpGame, model: PulpModel, foe: PulpModel, luck: boolean): Shot | null {
  const shot = attempt(() => planShot(game, model, foe, { luck }));
  return shot instanceof Refusal || !shot.pool ? null : shot;
}

/** Of a crowd, only the first few are asked. */
export function anyCanMove(planner: Planner<PulpGame>, models: readonly PulpModel[], to: string): boolean {
  const { game } = planner;
  return models
    .filter((model) => movesLeft(game, model) > 0)
    .slice(0, MOVERS_TRIED)
    .some((model) => !(attempt(() => planPulpMove(game, moveAction(model, to), planner)) instanceof Refusal));
}

export interface ShotOption extends Option {
  foe: PulpModel;
  /** Ranks them. It is 0 for a shot that risks Luck unasked, which is never the first suggestion. */
  dice: number;
}

export function shotOptions(game: PulpGame, model: PulpModel, most: number): ShotOption[] {
  const options = [];
  const usual = offersLuck(game, model, null);
  const gambles = !usual && model.luck > 0 && ownerOf(game, model) !== "gm";
  for (const foe of foesInOrder(game, model, withinReach(game, model, foesOf(game, model)))) {
    if (options.length >= most) break;
    for (const luck of gambles ? [false, true] : [usual]) {
      const shot = shotAt(game, model, foe, luck);
      if (!shot?.pool || (luck !== usual && shot.pool.luck === 0)) break;
      const { weapon, range, cover, pool } = shot;
      const where = range ? distanceText(CENTIMETRES, range) : "contact";
      options.push({
        label: `${range === 0 ? "Attack" : "Fire at"} ${foe.name}${pool.luck > 0 ? " with Luck" : ""}`,
        detail: `${weapon.name} · ${where}${cover ? ", in cover" : ""} · ${rolledAs(pool)}: ${counted(pool.dice, "die", "dice")}`,
        shortcut: { kind: "attack", character: model.id, target: foe.id, with: weapon.name, luck } as const,
        foe,
        dice: luck === usual ? pool.dice : 0,
      });
    }
  }
  return options.slice(0, most);
}

/** The blast that catches the most foes and none of its own side. */
export function blastOption(game: PulpGame, model: PulpModel): (Option & { caught: number }) | undefined {
  const best = bestBlast(game, model, foesOf(game, model));
  if (!best) return undefined;
  const { weapon, target, foes } = best;
  const left = weapon.uses ? ` · ${weaponUsesLeft(game, model, weapon)} left` : "";
  return {
    label: `${clipped(weapon.name, 14)}: ${foes.length > 1 ? `${foes.length} foes` : shortName(target)}`,
    detail: `Catches ${listed(namesOf(foes), "and", 3)}${left}`,
    shortcut: { kind: "attack", character: model.id, target: target.id, with: weapon.name },
    caught: foes.length,
  };
}

export function escapeOption(game: PulpGame, model: PulpModel, named: boolean): Option[] {
  if (!conditionOf(game, model, "held")) return [];
  const shortcut = { kind: "attack", character: model.id, target: model.id, with: ESCAPE } as const;
  return [{ label: `${named ? `${shortName(model)}: ` : ""}Break free`, shortcut }];
}

/** The first is towards the foe who is nearest on foot. */
export function moveOptions(game: PulpGame, model: PulpModel, foes: number): Option[] {
  if (movesLeft(game, model) <= 0) return [];
  const nearest = attempt(() => planPulpMove(game, moveAction(model, "nearest")));
  const first = game.models.filter((foe) => !(nearest instanceof Refusal) && foe === nearest.goal);
  const goals = [...new Set([...first, ...foesInOrder(game, model, foesOf(game, model))])].slice(0, foes);
  const ways = goals.map((foe): [string, string] => [`Advance on ${foe.name}`, towards(foe)]);
  if (goals.length > 0 && !inCover(game, model)) ways.push(["Take cover", "cover"]);
  if (goals.length > 0) ways.push(["Back away", "away"]);
  return ways.flatMap(([label, to]): Option[] => {
    const plan = attempt(() => planPulpMove(game, moveAction(model, to)));
    if (plan instanceof Refusal) return [];
    const detail = `${distanceText(CENTIMETRES, plan.length)}${plan.route ? ` · to ${cellName(plan.route.to)}` : ""}`;
    return [{ label, detail, shortcut: { kind: "move", character: model.id, to } }];
  });
}

/** A knife that can be thrown at a pinch does not make a shooter. */
export function hasRangedWeapon(game: PulpGame, model: PulpModel): boolean {
  return readyWeapons(game, model).some(({ simple, normal }) => (normal ?? simple ?? 0) > 0);
}

/** A spot is tried for a shot at this many foes, nearest first. */
const FOES_SIGHTED = 4;

export function pulpFooting(game: PulpGame, field: Battlefield, model: PulpModel): Footing {
  const armed = hasRangedWeapon(game, model);
  const near = armed ? byRange(game, CENTIMETRES, model, foesOf(game, model)).slice(0, FOES_SIGHTED) : [];
  const foes = near.map((foe) => ({ foe, at: cellOf(game, foe) }));
  return {
    ground: groundFor(game, field, model, false),
    cells: movesLeft(game, model) > 0 ? strideOf(model) / CENTIMETRES.perCell : 0,
    shotAfter: ({ to }) =>
      foes.find(({ foe, at }) => {
        if (!at || !inSight(field, to, at)) return false;
        const { pool } = aimShot(game, model, foe, { luck: false, range: gap(field, to, at) * CENTIMETRES.perCell });
        return pool !== null && canBeTried(pool);
      })?.foe,
    moveTo(cell, expected) {
      const to = `cell ${cellName(cell)}`;
      const { length } = planPulpMove(game, moveAction(model, to));
      return {
        label: cellName(cell),
        detail: `1 point · ${distanceText(CENTIMETRES, length)}`,
        press: { kind: "do", expected, shortcut: { kind: "move", character: model.id, to } },
      };
    },
  };
}
