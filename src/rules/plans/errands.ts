import { sameCell } from "../battlefield/cells.ts";
import { aimsOf, quarriesIn } from "../play/goals/goals.ts";
import { canOpen } from "../play/moving/doors.ts";
import { itemCalled } from "../roster-files/items.ts";
import { isModel, type Target } from "../state/destinations.ts";
import type { Game, Model } from "../state/game.ts";
import { modelById, modelsById } from "../state/lookup.ts";
import type { Option } from "../state/options.ts";
import { areFoes, foesTouching, rangeBetween } from "../state/pieces.ts";
import { cellsAt, isAt, rangeToThing, thingById, thingsOf, whoIsAt } from "../state/places.ts";
import type { Place, Thing } from "../state/things.ts";
import { type Errand, errandOf, hasRoom } from "../tactics/errands.ts";
import { canForce } from "../tactics/moves.ts";
import { foesInView, WORTH } from "../tactics/outlook.ts";
import { countedAs, type Following, isHalt, isOption, likeliest, type Next, pick } from "./choosing.ts";
import { againstNamed, bestBlow, fightingWell, keepingAway, moveToAttack, staysPut } from "./fighting.ts";
import { boundFor } from "./steps.ts";

function endsAt({ game }: Following, place: Place, { walk }: Option): boolean {
  const cell = walk?.cell;
  return Boolean(cell && cellsAt(game, place).some((each) => sameCell(each, cell)));
}

/** A key is fetched from so many moves away, or from anywhere if its door cannot be forced. */
const MOVES_FOR_A_KEY = 2;

function keyPrize(game: Game, { key, keyName }: Thing): Thing | undefined {
  const prizes = thingsOf(game).filter(({ kind }) => kind === "prize");
  return keyName ? itemCalled(prizes, keyName) : thingById(game, key);
}

/** A door's key, if it is worth fetching: it lies loose, with no lock in the way. */
function keyWanted(following: Following, door: Thing | undefined): Thing | undefined {
  const { game, scale, model, footing, breaksIn, scout } = following;
  const key = breaksIn && door && !canOpen(game, model, door) ? keyPrize(game, door) : undefined;
  if (!door || !key || key.carrier !== null) return undefined;
  const barrier = scout.doorTo(model, { thing: key.id });
  const near = rangeToThing(game, scale, model, key) <= MOVES_FOR_A_KEY * footing.stride;
  return (near || !canForce(footing, door)) && (!barrier || canOpen(game, model, barrier)) ? key : undefined;
}

/** The next step to a place. A teleport is better than a walk if only it gets there, or it goes farther with no door to pass. */
function toPlace(following: Following, place: Place): Next {
  const { list, footing } = following;
  const ways = list(["approach"], [place]);
  const key = keyWanted(following, ways[0]?.through);
  if (key) return using(following, key.id);
  const walk = pick(following, ways);
  const arrives = isOption(walk) && !walk.through && endsAt(following, place, walk);
  const [jump] = arrives ? [] : list(["teleport"], [place]);
  const farther = jump?.walk && !ways[0]?.through && jump.walk.length > (isOption(walk) ? footing.left : jump.cost);
  return jump && (farther || endsAt(following, place, jump)) ? jump : walk;
}

export function going(following: Following, to: Place): Next {
  const { game, model, footing } = following;
  const next = toPlace(following, boundFor(game, model, to));
  // What is left of a turn may be too little for the next cell, which is no reason to stop.
  return countedAs(WORTH.advance, next ?? (footing.left >= footing.stride ? { stop: "unreachable" } : undefined));
}

function fromHere(following: Following): Next {
  const { game, scale, model } = following;
  return bestBlow(following, foesInView(game, scale, model), staysPut);
}

/** Whoever can get no farther attacks what is in the way. */
function pressingOn(following: Following, to: Place, value: number = WORTH.advance): Next {
  const next = countedAs(value, going(following, to));
  return !next || (isHalt(next) && next.stop === "unreachable") ? (fromHere(following) ?? next) : next;
}

/** Goes to a thing, and opens it, searches it or picks it up. */
export function using(following: Following, id: number): Next {
  const { game, model, list } = following;
  const [thing, place] = [thingById(game, id), { thing: id }];
  const key = keyWanted(following, thing);
  if (key) return using(following, key.id);
  if (!thing || !isAt(game, model, place)) return pressingOn(following, place);
  const ways = list(["use", "attack"], [place]).filter(({ handling }) => !handling || handling.thing.id === id);
  return countedAs(WORTH.errand, likeliest(following, thing, ways));
}

/** Takes a prize from the ground or from a foe, and brings it `to` a place. While a friend has it, it guards them. */
export function carrying(following: Following, prize: number, to?: Place): Next {
  const { game, model } = following;
  const carrier = modelById(game, thingById(game, prize)?.carrier ?? 0);
  if (!carrier) return using(following, prize);
  if (carrier === model) return to && pressingOn(following, to, WORTH.errand);
  return guarding(following, carrier);
}

/** Gets into a zone, and then fights without leaving it. */
export function holding(following: Following, zone: Place): Next {
  const { game, scale, model } = following;
  if (!isAt(game, model, zone)) {
    const next = pressingOn(following, zone);
    // At a zone that is full it waits for a place.
    return isHalt(next) && next.stop === "unreachable" && !hasRoom(game, model, zone) ? undefined : next;
  }
  const isInside = whoIsAt(game, zone);
  // With no map, to close on a foe in the zone is to stay in it.
  const inside = (option: Option): boolean =>
    !option.walk ||
    (game.field ? endsAt(following, zone, option) : Boolean(option.walk.towards && isInside(option.walk.towards)));
  const foes = foesInView(game, scale, model);
  const closing = (): Next => {
    const rivals = following.footing.attacks > 0 && foesTouching(game, model).length === 0 ? foes.filter(isInside) : [];
    return countedAs(WORTH.advance, pick(following, following.list(["approach"], rivals).filter(inside)));
  };
  const next = bestBlow(following, foes, inside) ?? moveToAttack(following, "vantage", foes, inside) ?? closing();
  return isOption(next) ? next : undefined;
}

/** A guard is by its ward within so many cells. */
const AT_HAND = 2;

function rangeTo({ game, scale }: Following, model: Model, ward: Target): number | null {
  if (isModel(ward)) return rangeBetween(game, scale, model, ward);
  const thing = "thing" in ward && thingById(game, ward.thing);
  return thing ? rangeToThing(game, scale, model, thing) : null;
}

/**
 * Heals its ward, or goes for whoever could get to that in a move, or else keeps by it. A foe who has the ward is hunted.
 * A model that is its own ward stays put.
 */
export function guarding(following: Following, ward: Target): Next {
  const { rules, game, scale, model, footing, list } = following;
  if (isModel(ward) && areFoes(game, ward, model)) return againstNamed(following, [ward]);
  const healing = list(["aid"], [ward]).find((aid) => aid.target === ward && !aid.risk && aid.worth > WORTH.blow);
  if (healing || ward === model) return healing ?? fromHere(following);
  const threats = foesInView(game, scale, isModel(ward) ? ward : model).filter(
    (foe) => (rangeTo(following, foe, ward) ?? Infinity) <= rules.strideOf(foe),
  );
  const blow = bestBlow(following, threats);
  if (blow || foesTouching(game, model).length > 0) return blow ?? fromHere(following);
  const strayed = (rangeTo(following, model, ward) ?? 0) > AT_HAND * scale.perCell;
  const meeting = footing.attacks > 0 ? againstNamed(following, threats) : undefined;
  const move = isOption(meeting)
    ? meeting
    : strayed
      ? countedAs(WORTH.advance, pick(following, list(["approach"], [ward])))
      : undefined;
  // With one attack a turn, the move after it is free.
  return (footing.attacks === 1 || !isOption(move) ? fromHere(following) : undefined) ?? move;
}

/** The foes on whom a goal hangs. */
export function quarriesOf(game: Game, model: Model): Model[] {
  return modelsById(game, quarriesIn(aimsOf(game, model)));
}

/** Only a move that gets there, or goes this share of a whole one, is worth a free attack. */
const DASH = 0.7;

function dashing(following: Following, to: Place): Following {
  const { stride } = following.footing;
  return { ...following, dares: (move) => endsAt(following, to, move) || (move.walk?.length ?? 0) > stride * DASH };
}

function onErrand(following: Following, errand: Errand): Next {
  switch (errand.kind) {
    case "shelter":
      return keepingAway(following, true);
    case "stay":
      return holding(following, errand.place);
    case "finish":
      return pressingOn(dashing(following, errand.place), errand.place, WORTH.errand);
    case "fetch":
      // Nobody stoops for a prize with a foe at their back.
      return "thing" in errand.place && foesTouching(following.game, following.model).length === 0
        ? using(following, errand.place.thing)
        : fightingWell(following);
  }
}

/** Its part in winning the scene, as the errands are shared out now. Whoever has none fights, and so does one that is barred. */
export function forTheGoal(following: Following): Next {
  const { rules, game, model, plan } = following;
  const errand = errandOf(rules, game, model, following.crew);
  const next = errand && onErrand(following, errand);
  if (errand && (!isHalt(next) || (next.stop === "ruling" && !plan.lockedOut))) return next;
  return fightingWell(following, quarriesOf(game, model));
}
