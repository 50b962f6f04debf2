import type { Pool } from "../dice/goals.ts";
import { attackOdds } from "../odds/attack.ts";
import { attacksToFell, type Lever, type Onslaught, type Yardstick } from "../odds/felling.ts";
import type { Means } from "./attack-pools.ts";
import {
  attackKindsOf,
  attackPools,
  isClose,
  isWounding,
  kindOf,
  meansName,
  rolledPools,
  SHORT_RANGE,
} from "./attack-pools.ts";
import { usesOf } from "./powers/custom.ts";
import { ATTRIBUTES, type Attribute, POWERS } from "./powers/standard.ts";
import { SHEET_LIMITS } from "./sheets/sheet.ts";
import { figureText } from "./sheets/write.ts";
import type { SuperModel } from "./state.ts";

/** No advice takes a pool below this. */
const FEWEST_DICE = 3;

function defence({ sheet }: SuperModel, attribute: Attribute): Lever {
  const { dice: value, rerolls } = sheet[attribute];
  const name = ATTRIBUTES.find(({ key }) => key === attribute)?.name ?? attribute;
  const stats = (dice: number): string => `${name} ${figureText({ dice, rerolls: Math.min(dice, rerolls) })}`;
  return { name, value, limit: FEWEST_DICE, stats };
}

function size({ dice, rerolls }: Pool): number {
  return dice + Math.min(rerolls, dice / 2);
}

/** In contact or at short range, in the open, and with no help. */
function onslaught(hero: SuperModel, foe: SuperModel, means: Means): Onslaught<SuperModel>[] {
  const kind = kindOf(means);
  const situation = { range: isClose(kind) ? 0 : SHORT_RANGE, engaged: isClose(kind), allies: 0, cover: 0 };
  const pools = attackPools(hero.sheet, foe.sheet, means, situation);
  if (!pools) return [];
  const { strike, dodge, damage, toughness } = rolledPools(pools);
  const dodgedBy = isClose(kind) ? "dodge" : POWERS[kind].attack.dodge;
  const toFell = ({ sheet, vitality }: SuperModel): number => {
    const against = attackPools(hero.sheet, sheet, means, situation) ?? pools;
    return attacksToFell(attackOdds(rolledPools(against)).losses, vitality);
  };
  return [
    {
      with: typeof means === "string" ? `${means} attack` : meansName(means),
      promise: size(strike) - size(dodge) + size(damage) - size(toughness),
      toFell,
      defences: [...new Set([pools.resistedBy, dodgedBy])].map((attribute) => defence(foe, attribute)),
    },
  ];
}

export const SUPER_YARDSTICK: Yardstick<SuperModel> = {
  onslaughts: (hero, foe) =>
    [...attackKindsOf(hero.sheet), ...(hero.sheet.ownPowers ?? []).filter((power) => usesOf(power) === Infinity)]
      .filter(isWounding)
      .flatMap((means) => onslaught(hero, foe, means)),
  expected: () => ({ least: 2, usual: 6, most: 15 }),
  vitality: () => ({ usual: 8, most: SHEET_LIMITS.vitality }),
};
