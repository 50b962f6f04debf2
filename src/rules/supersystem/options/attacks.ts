import type { Cell } from "../../battlefield/cells.ts";
import { gap } from "../../battlefield/contact.ts";
import { conditionOf } from "../../play/conditions.ts";
import { highest } from "../../play/highest.ts";
import { coverCounts, inCover } from "../../play/moving/cover.ts";
import { allTheWay } from "../../state/destinations.ts";
import type { Blow, Option, Walk } from "../../state/options.ts";
import { canSee, cellOf, inContact, rangeBetween } from "../../state/pieces.ts";
import { isAt, rangeToThing } from "../../state/places.ts";
import { bestBlasts, blastsOn, weigh, worthOfGain } from "../../tactics/blasts.ts";
import { breakables } from "../../tactics/handling.ts";
import { riskOf } from "../../tactics/moves.ts";
import { type Outlook, WORTH } from "../../tactics/outlook.ts";
import { attempt, Refusal } from "../../text/refusal.ts";
import {
  coverDice,
  isClose,
  isWounding,
  kindOf,
  LONG_RANGE,
  type Means,
  meansName,
  SHORT_RANGE,
  type Situation,
  situationOf,
} from "../attack-pools.ts";
import { mayMeasure } from "../forecast.ts";
import { blastOf, usesOf } from "../powers/custom.ts";
import { caughtBy, usesLeft } from "../powers/effects.ts";
import { ACTION_COST, holdersOf, INCHES, type SuperGame, type SuperModel } from "../state.ts";
import { blowOf, type Effect, worthOfBlow } from "../worth.ts";
import { meansNamed, meansOf } from "./footing.ts";

export type SuperOutlook = Outlook<SuperGame>;

/** What an attack counts for if it spends a limited use, and if a shooter must close for it. */
const DISCOUNT = { limitedUse: 0.85, shootersCharge: 0.5 };

export function thrift(means: Means): number {
  return typeof means === "string" || usesOf(means) === Infinity ? 1 : DISCOUNT.limitedUse;
}

export function canAttack({ model, footing }: SuperOutlook): boolean {
  return footing.attacks > 0 && model.points >= ACTION_COST;
}

export function describe({ game, model }: SuperOutlook, means: Means): Blow {
  const standard = typeof means === "string";
  return {
    name: meansName(means),
    manner: standard ? means : "special",
    wounds: isWounding(means),
    chance: null,
    atBest: false,
    range: null,
    cover: false,
    caught: [],
    usesLeft: standard ? Infinity : usesLeft(game, model, means),
  };
}

function blastRadius(means: Means): number {
  return typeof means === "string" ? 0 : blastOf(means);
}

/** The way to attack that was asked for, unless it is no use against this foe; or else every way. */
function meansAgainst(outlook: SuperOutlook, foe: SuperModel): Means[] {
  const { game, model } = outlook;
  const all = meansOf(game, model).filter((means) => means !== "grab" || !holdersOf(game, foe).includes(model));
  const named = meansNamed(game, model, outlook.with);
  if (!named || !all.includes(named)) return all;
  const caught = typeof named === "string" ? [] : caughtBy(game, model, named, foe);
  return weigh(outlook, caught, () => 0).risk ? all : [named];
}

/** Nobody may measure first, so a shot is judged at short range unless its range is known. */
function judgedRange({ game, measures }: SuperOutlook, range: number): number {
  return measures || mayMeasure(game) ? range : Math.min(range, SHORT_RANGE);
}

function effectOn(
  game: SuperGame,
  user: SuperModel,
  target: SuperModel,
  means: Means,
  situation: Situation,
): Effect | null {
  return blowOf(user.sheet, target.sheet, means, situation, (name) => conditionOf(game, target, name) !== undefined);
}

/** One attack, weighed over everyone whom it catches. It is aimed at `foe`, or for their sake `at` a cell. */
function attackOption(outlook: SuperOutlook, means: Means, foe: SuperModel, situation: Situation, at?: Cell): Option[] {
  const { game, model } = outlook;
  const effect = effectOn(game, model, foe, means, situation);
  const caught = typeof means === "string" ? [foe] : caughtBy(game, model, means, at ?? foe);
  if (!effect || !caught.includes(foe)) return [];
  const { gain, risk } = weigh(outlook, caught, (other) => {
    if (other === foe) return worthOfBlow(effect, foe);
    // Ganging up is left out, as it is slow to find for a crowd.
    const cover = coverDice(game, coverCounts(game) && inCover(game, other));
    const hidden = conditionOf(game, other, "hidden") !== undefined;
    const splash = effectOn(game, model, other, means, { ...situation, allies: 0, cover, hidden });
    return splash ? worthOfBlow(splash, other) : 0;
  });
  const { range } = situation;
  const blow = {
    ...describe(outlook, means),
    chance: foe.masked ? null : effect.chance,
    atBest: range > 0 && !mayMeasure(game),
    range: range > 0 && mayMeasure(game) ? range : null,
    cover: range > 0 && situation.cover > 0 && kindOf(means) === "ranged",
    caught: caught.filter((other) => other !== foe),
  };
  const intent = { kind: "attack", character: model.id, target: foe.id, with: blow.name, ...(at && { at }) } as const;
  const kind = blastRadius(means) > 0 ? "blast" : "attack";
  return [{ kind, intent, cost: ACTION_COST, risk, worth: worthOfGain(thrift(means) * gain), target: foe, blow }];
}

/** Each foe in sight, with the ways to attack them that pass a test. */
function inSightWith(outlook: SuperOutlook, test: (means: Means) => boolean): [SuperModel, Means[], Situation][] {
  const { game, model, foes } = outlook;
  if (!canAttack(outlook) || !meansOf(game, model).some(test)) return [];
  return foes.flatMap((foe) => {
    const range = rangeBetween(game, INCHES, model, foe) ?? 0;
    const ways = meansAgainst(outlook, foe).filter((means) => test(means) && (range === 0 || !isClose(kindOf(means))));
    return ways.length > 0 && canSee(game, model, foe)
      ? [[foe, ways, situationOf(game, model, foe, judgedRange(outlook, range))]]
      : [];
  });
}

/** A thing is shot from afar only if that is the harder blow, or was asked for. */
function smashes(outlook: SuperOutlook): Option[] {
  const { game, model } = outlook;
  const { sheet } = model;
  const named = meansNamed(game, model, outlook.with);
  const usual = sheet.ranged && sheet.ranged.dice > sheet.close.dice ? "ranged" : "close";
  const means = named && isWounding(named) && kindOf(named) !== "mental" ? named : usual;
  return (canAttack(outlook) ? breakables(outlook) : []).flatMap((thing): Option[] => {
    const target = { thing: thing.id };
    const reaches =
      kindOf(means) === "close" ? isAt(game, model, target) : rangeToThing(game, INCHES, model, thing) <= LONG_RANGE;
    const intent = { kind: "attack", character: model.id, target: thing.id, with: meansName(means) } as const;
    return reaches
      ? [
          {
            kind: "attack",
            intent,
            cost: ACTION_COST,
            risk: null,
            worth: WORTH.idle,
            target,
            blow: describe(outlook, means),
          },
        ]
      : [];
  });
}

export function attacks(outlook: SuperOutlook): Option[] {
  return [
    ...inSightWith(outlook, (means) => blastRadius(means) === 0).flatMap(([foe, ways, situation]) =>
      ways.flatMap((means) => attackOption(outlook, means, foe, situation)),
    ),
    ...smashes(outlook),
  ];
}

/** Who a blast catches is the costly part, so of several only the one that is hardest on a foe is tried beside them. */
export function blasts(outlook: SuperOutlook): Option[] {
  const { game, model } = outlook;
  const [{ field }, from] = [game, cellOf(game, model)];
  const all = inSightWith(outlook, (means) => blastRadius(means) > 0).flatMap(([foe, ways, situation]) => {
    const hardest = highest(ways, (means) => {
      const effect = !isClose(kindOf(means)) && effectOn(game, model, foe, means, situation);
      return effect ? worthOfBlow(effect, foe) : -Infinity;
    });
    return ways.flatMap((means) =>
      blastsOn(outlook, foe, means === hardest ? blastRadius(means) : 0, (at) => {
        const range = at && field && from ? judgedRange(outlook, gap(field, from, at)) : situation.range;
        return attackOption(outlook, means, foe, { ...situation, range }, at);
      }),
    );
  });
  return bestBlasts(outlook, all);
}

/** The move into contact that leaves the AP to attack, if there is one. */
export function closingWith({ game, model, footing, scout }: SuperOutlook, other: SuperModel): Walk | undefined {
  if (footing.spare === 0 || (rangeBetween(game, INCHES, model, other) ?? Infinity) > footing.spare + 1)
    return undefined;
  const walk = attempt(() => footing.walk(allTheWay(other), scout.ways, footing.spare));
  return walk instanceof Refusal ? undefined : walk;
}

/** The same attack or aid, made after that move. */
export function after(walk: Walk, option: Option): Option {
  const intent = { ...option.intent, approach: true };
  return { ...option, intent, cost: option.cost + walk.cost, risk: riskOf(walk) ?? option.risk, walk };
}

/** A long way is slow to find, so none longer than this is looked for, except to the nearest foe. */
const FAR = 16;

export function charges(outlook: SuperOutlook): Option[] {
  const { game, model, foes, footing } = outlook;
  const shoots = footing.shoots && !outlook.with;
  const keenness = shoots ? DISCOUNT.shootersCharge : 1;
  return foes.flatMap((foe, index) => {
    const ways = meansAgainst(outlook, foe).filter((means) => isClose(kindOf(means)));
    const near = index === 0 || (rangeBetween(game, INCHES, model, foe) ?? 0) <= FAR;
    const walk = near && ways.length > 0 && !inContact(game, model, foe) && closingWith(outlook, foe);
    if (!walk) return [];
    const situation = situationOf(game, model, foe, 0);
    const most = shoots && !canSee(game, model, foe) ? WORTH.blindCharge : Infinity;
    return ways
      .flatMap((means) => attackOption(outlook, means, foe, situation))
      .map(
        (option): Option => ({
          ...after(walk, option),
          kind: "charge",
          worth: Math.min(most, worthOfGain(keenness * (option.worth - WORTH.blow))),
        }),
      );
  });
}
