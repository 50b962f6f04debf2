import { beats, rollGoals, vitalityLost } from "../dice/goals.ts";
import { planItemUse, useItem } from "../play/things/items.ts";
import { damageThing, requireBreakable, requireThingInSight } from "../play/things/things.ts";
import { asAction, handle, needsRoll, planHandling, requireWithinReach } from "../play/things/using.ts";
import { allTheWay } from "../state/destinations.ts";
import type { Attack, IntentOf } from "../state/intents.ts";
import { ownerOf } from "../state/lookup.ts";
import type { Handling } from "../state/options.ts";
import { sceneOf } from "../state/pieces.ts";
import { isAt, rangeToThing } from "../state/places.ts";
import type { Thing } from "../state/things.ts";
import { refuse } from "../text/refusal.ts";
import { LONG_RANGE, readAttackKind } from "./attack-pools.ts";
import { act } from "./checks.ts";
import { makeSuperMove, planSuperMove } from "./moving.ts";
import type { OwnPower } from "./powers/custom.ts";
import { reachOf, wounds } from "./powers/custom.ts";
import { spendUse } from "./powers/effects.ts";
import { spend, takeTurn } from "./round.ts";
import type { SuperGame, SuperModel, SuperStep } from "./state.ts";
import { ACTION_COST, INCHES } from "./state.ts";
/** Our ruling: a door, an item, or a prize changing hands, takes 1 AP. Picking up, and whatever is rolled for, is an action. */
export function costOfUse(game: SuperGame, model: SuperModel, handling: Handling): number {
  return handling.how === "take" || needsRoll(game, model, handling) ? ACTION_COST : 1;
}

export function useThing(step: SuperStep, intent: IntentOf<"handle">): void {
  const { game } = step;
  if (intent.luck) refuse("Only Pulp Action has Luck. Leave luck out.");
  const model = takeTurn(step, intent.character);
  const use = planItemUse(game, model, intent);
  if (use) {
    spend(game, model, 1, "That");
    useItem(step, model, use);
    return;
  }
  const handling = planHandling(game, model, intent);
  // Our ruling: where only the GM's secret makes a door an action, it takes what AP are left. A refusal would tell of it.
  if (handling.how === "open" && !handling.thing.locked && needsRoll(game, model, handling) && model.points > 0)
    model.points = Math.max(model.points, ACTION_COST);
  if (needsRoll(game, model, handling)) act(step, asAction(step.rules, model, handling));
  else {
    spend(game, model, costOfUse(game, model, handling), "That");
    handle(step, model, handling);
  }
}

/** Our ruling: a thing does not dodge, so an attack goes straight to damage against its Toughness. */
export function smash(step: SuperStep, attacker: SuperModel, thing: Thing, intent: Attack, power?: OwnPower): void {
  const { game, dice } = step;
  const { sheet, name } = attacker;
  const { turn } = sceneOf(game);
  if (turn.attacked) refuse(`${name} has made this turn's one attack. Move, or end the turn with /done.`);
  if (intent.range) refuse(`The range to ${thing.name} is known. Leave range out.`);
  const there = (): boolean => isAt(game, attacker, { thing: thing.id });
  const near = there() || intent.approach || !sheet.ranged;
  if (power && !wounds(power))
    refuse(`${power.name} does no damage, so it cannot break ${thing.name}. Choose another attack.`);
  const kind = power ? reachOf(power) : intent.with ? readAttackKind(attacker, intent.with) : near ? "close" : "ranged";
  if (kind !== "close" && kind !== "ranged") refuse(`Only a close or a ranged attack harms ${thing.name}. Choose one.`);
  if (intent.approach && !there()) {
    makeSuperMove(
      step,
      attacker,
      planSuperMove(game, attacker, { to: allTheWay({ thing: thing.id }) }, Math.max(0, attacker.points - ACTION_COST)),
    );
    // Dice may have been rolled by now, so a model that has not got there keeps its attack.
    if (attacker.vitality === 0 || !there()) return;
  }
  if (kind === "close") requireWithinReach(game, attacker, thing);
  requireThingInSight(game, attacker, thing);
  spend(game, attacker, ACTION_COST, "An attack");
  turn.attacked = true;
  if (power) spendUse(step, attacker, power);
  if (rangeToThing(game, INCHES, attacker, thing) > LONG_RANGE) {
    step.events.push({ kind: "fell-short", name, with: power?.name ?? "attack", target: thing.name });
    return;
  }
  const blow = rollGoals(dice, power?.pool ?? sheet[kind] ?? sheet.close, [], ownerOf(game, attacker));
  const toughness = rollGoals(dice, { dice: requireBreakable(thing).toughness, rerolls: 0 }, [], "gm");
  const sides = { attack: { skill: "Damage", roll: blow }, versus: { skill: "Toughness", roll: toughness } };
  step.events.push({
    kind: "rolled",
    name,
    label: `break ${thing.name}`,
    roll: { kind: "goals", ...sides, tn: null, sum: false },
  });
  damageThing(step, thing, vitalityLost(blow.goals, toughness.goals, beats(blow, toughness)));
}
