import type { Cell } from "../battlefield/cells.ts";
import { cellName } from "../battlefield/cells.ts";
import { gap } from "../battlefield/contact.ts";
import { reachable } from "../battlefield/paths.ts";
import { inSight } from "../battlefield/sight.ts";
import { highest } from "../play/highest.ts";
import { canOpen, doorFinder } from "../play/moving/doors.ts";
import { choosesAfresh, foesByPreference, foesWeighed, isThing, namedTargets } from "../play/plans.ts";
import { requireThingInSight } from "../play/things/things.ts";
import type { Intent } from "../state/intents.ts";
import { canSee, cellOf, foesOf, foesTouching, groundFor, inContact, rangeBetween, sceneOf } from "../state/pieces.ts";
import { isAt, rangeToThing, towardsPlace } from "../state/places.ts";
import type { Follower, PlanStep } from "../state/plans.ts";
import type { Place, Thing } from "../state/things.ts";
import { attempt, Refusal } from "../text/refusal.ts";
import type { Means } from "./attack-pools.ts";
import { attackKindsOf, isClose, kindOf, LONG_RANGE, meansName } from "./attack-pools.ts";
import { AT_SHORT_RANGE, bestBlow, IN_CONTACT } from "./bot/worth.ts";
import { knownRange } from "./forecast.ts";
import { planApproach, planSuperMove } from "./moving.ts";
import { attackPowersOf, betterPower, catchesAlly } from "./powers/choosing.ts";
import { reachOf, wounds } from "./powers/custom.ts";
import { flies } from "./powers/standard.ts";
import type { SuperGame, SuperModel } from "./state.ts";
import { ACTION_COST, captorsOf, holdersOf, INCHES } from "./state.ts";

/** The next intent against one foe; or why there is none. `attacks` says that it is, or leads to, this turn's attack. */
type Option = { intent: Intent; attacks: boolean } | { locked: Thing } | "free-attack" | "unreachable";

function moving(game: SuperGame, { model, plan }: Follower<SuperGame>, to: string, attacks = false): Option {
  const intent = { kind: "move", character: model.id, to } as const;
  const move = attempt(() => planSuperMove(game, model, intent));
  if (move instanceof Refusal) return "unreachable";
  return move.provokes.length > 0 && plan.risks !== sceneOf(game).round ? "free-attack" : { intent, attacks };
}

/** A move towards a place; or if a shut door is in the way, a move to that, and then its opening. */
function heading(game: SuperGame, follower: Follower<SuperGame>, place: Place | null, to: string): Option {
  const { model } = follower;
  const door = flies(model.sheet) || captorsOf(game, model).length > 0 ? undefined : doorFinder(game)(model, place);
  if (!door) return moving(game, follower, to);
  if (!canOpen(game, model, door)) return { locked: door };
  return isAt(game, model, { thing: door.id })
    ? { intent: { kind: "handle", character: model.id, thing: door.id, how: "open" }, attacks: false }
    : moving(game, follower, towardsPlace(game, { thing: door.id }));
}

/** A thing is shot if it is in sight and a shot is the better blow, and otherwise struck from beside it. */
function breaking(game: SuperGame, follower: Follower<SuperGame>, thing: Thing): Option {
  const { model, plan } = follower;
  const { close, ranged } = model.sheet;
  const place = { thing: thing.id };
  const power = attackPowersOf(game, model).find((each) => each.name === plan.with && wounds(each));
  const named = (["close", "ranged"] as const).find((kind) => kind === plan.with);
  const kind = power ? reachOf(power) : (named ?? (ranged && ranged.dice > close.dice ? "ranged" : "close"));
  const shoots =
    kind === "ranged" &&
    rangeToThing(game, INCHES, model, thing) <= LONG_RANGE &&
    !(attempt(() => requireThingInSight(game, model, thing)) instanceof Refusal);
  if (!shoots && !isAt(game, model, place)) return heading(game, follower, place, towardsPlace(game, place));
  return model.points < ACTION_COST
    ? "unreachable"
    : { intent: { kind: "attack", character: model.id, target: thing.id, with: power?.name ?? kind }, attacks: true };
}

/** What hurts most, judged at short range, since a plan measures no more than a person may. */
function meansFor(game: SuperGame, { model, plan }: Follower<SuperGame>, foe: SuperModel): Means {
  const power = attackPowersOf(game, model).find(({ name }) => name === plan.with);
  // A plan never blasts its own side, and goes on with what it has once a power is used up.
  if (power && !catchesAlly(game, model, power, foe)) return power;
  const named = attackKindsOf(model.sheet).find((kind) => kind === plan.with);
  if (named && !(named === "grab" && holdersOf(game, foe).includes(model))) return named;
  const situation = inContact(game, model, foe) ? IN_CONTACT : AT_SHORT_RANGE;
  const best = bestBlow(model.sheet, foe.sheet, situation)?.kind ?? "close";
  return betterPower(game, model, foe, best) ?? best;
}

/** The nearest cell with a line to the foe that leaves the AP to shoot. */
function vantage(game: SuperGame, model: SuperModel, foe: SuperModel): Cell | undefined {
  const [{ field }, from, at] = [game, cellOf(game, model), cellOf(game, foe)];
  if (!field || !from || !at) return undefined;
  const routes = reachable(groundFor(game, field, model, flies(model.sheet)), from, model.points - ACTION_COST);
  return highest(routes, ({ to, length }) => (inSight(field, to, at) ? -length : -Infinity))?.to;
}

function against(game: SuperGame, follower: Follower<SuperGame>, foe: SuperModel, stays: boolean): Option {
  const { model, plan } = follower;
  if (rangeBetween(game, INCHES, model, foe) === null)
    return { intent: { kind: "assume-range", models: [model.id], target: foe.id }, attacks: false };
  const means = meansFor(game, follower, foe);
  const kind = kindOf(means);
  const attack = { kind: "attack", character: model.id, target: foe.id, with: meansName(means) } as const;
  const tooFar = (knownRange(game, model, foe) ?? 0) > LONG_RANGE;
  const ready = model.points >= ACTION_COST && !tooFar;
  if (ready && (isClose(kind) ? inContact(game, model, foe) : canSee(game, model, foe)))
    return { intent: attack, attacks: true };
  if (stays) return "unreachable";
  if (ready && isClose(kind)) {
    const approach = attempt(() => planApproach(game, model, foe));
    if (!(approach instanceof Refusal)) {
      const risky = approach.provokes.length > 0 && plan.risks !== sceneOf(game).round;
      return risky ? "free-attack" : { intent: { ...attack, approach: true }, attacks: true };
    }
  }
  const cell = ready && !isClose(kind) && vantage(game, model, foe);
  return cell
    ? moving(game, follower, `cell ${cellName(cell)}`, true)
    : heading(game, follower, cellOf(game, foe), `towards model ${foe.name}`);
}

/** A shot that has just been told that it fell short is the only measuring that a plan gets. */
function afterAttack(game: SuperGame, follower: Follower<SuperGame>): Intent[] {
  const { field, scene } = game;
  const shot = scene?.lastShot;
  if (!field || !shot || follower.plan.holds || gap(field, shot.from, shot.to) <= LONG_RANGE) return [];
  const option = moving(game, follower, `towards cell ${cellName(shot.to)}`);
  return typeof option === "object" && "intent" in option ? [option.intent] : [];
}

function optionFor(game: SuperGame, follower: Follower<SuperGame>): Option | "target-out" | null {
  const { model, plan } = follower;
  if (plan.go) return heading(game, follower, plan.go, towardsPlace(game, plan.go));
  const named = namedTargets(game, INCHES, follower);
  let barred: Option | undefined;
  for (const target of named) {
    const option = isThing(target) ? breaking(game, follower, target) : against(game, follower, target, false);
    if (typeof option === "object" && "locked" in option) barred ??= option;
    else if (option !== "unreachable") return option;
  }
  if (!choosesAfresh(plan)) return barred ?? (named.length > 0 ? "unreachable" : "target-out");

  const foes = foesOf(game, model);
  // Whoever is choosing afresh never walks out of a fight to do it.
  const stays = plan.holds || foesTouching(game, model).length > 0;
  for (const foe of foesByPreference(game, INCHES, follower, foes)) {
    const option = against(game, follower, foe, stays);
    if (typeof option !== "string" && "intent" in option && option.attacks) return option;
  }
  for (const foe of foesWeighed(game, INCHES, model, foes)) {
    const option = against(game, follower, foe, stays);
    if (typeof option === "string") return null;
    if ("intent" in option) return option;
    barred ??= option;
  }
  return barred && !plan.lockedOut ? barred : null;
}

/** Models act one at a time, so this is the next step of the first. */
export function followSuperPlans(game: SuperGame, [follower]: readonly Follower<SuperGame>[]): PlanStep | null {
  if (!follower) return null;
  const { model, plan } = follower;
  const { attacked, spent } = sceneOf(game).turn;
  const plans = [plan];
  const done: Intent = { kind: "done", character: model.id };
  if (attacked && !plan.go) return { plans, tries: [...afterAttack(game, follower), done] };

  const option = optionFor(game, follower);
  if (option !== null && typeof option === "object") {
    if ("locked" in option) return { plans, stop: "locked", about: option.locked.name };
    // A door may take more AP than are left.
    return { plans, tries: option.intent.kind === "handle" ? [option.intent, done] : [option.intent] };
  }
  const [holder] = captorsOf(game, model);
  if (holder && option !== "target-out") {
    const escaping: Intent = { kind: "attack", character: model.id, target: holder.id, with: "escape" };
    return { plans, tries: [model.points >= ACTION_COST ? escaping : done] };
  }
  // What is left of a turn's AP may be too little for the next cell.
  const stuck = option === "unreachable" && (spent || model.points < ACTION_COST);
  return option === null || stuck ? { plans, tries: [done] } : { plans, stop: option };
}
