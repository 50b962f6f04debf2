import type { Cell } from "../battlefield/cells.ts";
import { onField, terrainAt } from "../battlefield/field.ts";
import { inSight } from "../battlefield/sight.ts";
import { highest } from "../play/highest.ts";
import { isModel } from "../state/destinations.ts";
import type { Model } from "../state/game.ts";
import { idsOf } from "../state/lookup.ts";
import type { Option } from "../state/options.ts";
import { areFoes, cellOf, isBystander } from "../state/pieces.ts";
import { bestFirst, type Outlook, WORTH } from "./outlook.ts";

/** What harm to a friend counts against a blast, beside the same harm to a foe. */
const HARM_TO_A_FRIEND = 1.5;

/** Of a crowd, a blast is tried beside this many foes. */
const FOES_SKIRTED = 6;

/** What an attack on all these models is worth, and whether it puts a friend or a bystander at risk. */
export function weigh<M extends Model>(
  { game, model, regard }: Outlook,
  caught: readonly M[],
  harm: (other: M) => number,
): { gain: number; risk: Option["risk"] } {
  const friends = caught.filter((other) => !areFoes(game, other, model));
  const gain = caught.reduce(
    (sum, other) => sum + harm(other) * (friends.includes(other) ? -HARM_TO_A_FRIEND : regard(other)),
    0,
  );
  // No gain is worth a bystander.
  const spares = !friends.some((other) => isBystander(game, other));
  return {
    gain: spares ? gain : Math.min(gain, 0),
    risk: friends.length > 0 ? { kind: "own-side", models: friends } : null,
  };
}

/** One that does more harm than good is listed, and no more. */
export function worthOfGain(gain: number): number {
  return (gain > 0 ? WORTH.blow : WORTH.idle) + gain;
}

/**
 * The blast at a foe, and beside it the best of those at a cell `radius` away, if that catches more foes or fewer friends.
 * `aim` gives the option for a cell, or for the foe itself.
 */
export function blastsOn(
  { game, model, foes, atModels }: Outlook,
  foe: Model,
  radius: number,
  aim: (at?: Cell) => Option[],
): Option[] {
  const [{ field }, from, centre] = [game, cellOf(game, model), cellOf(game, foe)];
  const direct = aim();
  if (atModels || !field || !from || !centre || radius < 1 || foes.indexOf(foe) >= FOES_SKIRTED) return direct;
  const slant = Math.round(radius / Math.SQRT2);
  const cells = [-1, 0, 1].flatMap((x) =>
    [-1, 0, 1].flatMap((y) =>
      x || y ? { x: centre.x + x * (x && y ? slant : radius), y: centre.y + y * (x && y ? slant : radius) } : [],
    ),
  );
  const open = cells.filter(
    (cell) => onField(field, cell) && terrainAt(field, cell) !== "wall" && inSight(field, from, cell),
  );
  const best = highest(
    open.flatMap((cell) => aim(cell)),
    ({ worth }) => worth,
  );
  return best && best.worth > Math.max(WORTH.blow, ...direct.map(({ worth }) => worth)) ? [...direct, best] : direct;
}

/** Of each weapon's blasts so many are listed, since in a crowd they would fill the menu. */
const BLASTS_LISTED = 3;

/** The best few aims for each weapon, of which no two catch the same models. A caller that wants them `atModels` gets all. */
export function bestBlasts({ atModels }: Outlook, options: Option[]): Option[] {
  if (atModels) return options;
  const aims = new Map<string | undefined, Set<string>>();
  return options.sort(bestFirst).filter(({ blow, target }) => {
    const caught = [...(isModel(target) ? [target] : []), ...(blow?.caught ?? [])];
    const [key, listed] = [idsOf(caught).sort().join(), aims.get(blow?.name) ?? new Set<string>()];
    if (listed.has(key) || listed.size === BLASTS_LISTED) return false;
    aims.set(blow?.name, listed.add(key));
    return true;
  });
}
