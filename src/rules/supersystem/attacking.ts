import type { Pool } from "../dice/goals.ts";
import { beats, rollGoals } from "../dice/goals.ts";
import { assumeRanges, requireRange, requireSight, requireTarget, requireTargetEach } from "../play/aiming.ts";
import { claimRange, statedFor } from "../play/claims.ts";
import { conditionOf, lift } from "../play/conditions.ts";
import { COVER_IS_OFF, coverCounts, stateCover, withCoverApart } from "../play/moving/cover.ts";
import { thingAttacked } from "../play/things/things.ts";
import type { Condition } from "../state/conditions.ts";
import type { Attack } from "../state/intents.ts";
import { findModel, findWho, oneOf, ownerOf } from "../state/lookup.ts";
import { areFoes, inContact, isBystander, sceneOf } from "../state/pieces.ts";
import { thingMeant } from "../state/places.ts";
import { actFor, note, requireGm, requireStanding } from "../state/step.ts";
import { referToGm, refuse } from "../text/refusal.ts";
import { isClose, readAttackKind, SHORT_RANGE, usualAttack } from "./attack-pools.ts";
import { applyEffects, contest, strike } from "./blows.ts";
import { makeSuperMove, planApproach } from "./moving.ts";
import { aidWith, blastCell, cellAimedAt, teleport, unleash } from "./powers/actions.ts";
import type { OwnPower } from "./powers/custom.ts";
import { blastOf, purposeOf, reachOf, wordsFor } from "./powers/custom.ts";
import { applyWord, powerMeant, requireUseLeft, spendUse } from "./powers/effects.ts";
import { namedModel, spend, takeTurn } from "./round.ts";
import { ACTION_COST, holdersOf, INCHES, type SuperGame, type SuperModel, type SuperStep } from "./state.ts";
import { smash } from "./things.ts";

function breakFree(step: SuperStep, model: SuperModel, holder: SuperModel): void {
  const { game } = step;
  const { turn } = sceneOf(game);
  if (!holdersOf(game, model).includes(holder))
    refuse(`${holder.name} is not holding ${model.name}, so there is nothing to escape.`);
  spend(game, model, ACTION_COST, "An escape");
  const result = contest(
    step,
    model,
    holder,
    { pool: model.sheet.strength, modifiers: [] },
    { pool: holder.sheet.strength, modifiers: [] },
  );
  step.events.push({ kind: "escape", name: model.name, holder: holder.name, contest: result });
  if (result.won) turn.holds = turn.holds.filter((hold) => hold.held !== model.id || hold.holder !== holder.id);
}

/** Our ruling: what holds a model when the GM has said so, and no power has. */
const GMS_HOLD: Pool = { dice: 4, rerolls: 0 };

/** From the held condition, rather than from somebody's grab. */
function struggle(step: SuperStep, model: SuperModel, { pool = GMS_HOLD }: Condition): void {
  const { game, dice } = step;
  spend(game, model, ACTION_COST, "An escape");
  const attack = rollGoals(dice, model.sheet.strength, [], ownerOf(game, model));
  const defence = rollGoals(dice, pool, [], "gm");
  const won = beats(attack, defence);
  step.events.push({ kind: "escape", name: model.name, holder: null, contest: { attack, defence, won } });
  if (won) lift(step, model, "held");
}

/** Where nobody has a turn, and the bot knows no ranges. At a real table, one that is not stated is short. */
function attackAsStated(step: SuperStep, attacker: SuperModel, intent: Attack): void {
  const { game } = step;
  const range = statedFor(game, INCHES, intent.range);
  const power = powerMeant(attacker, intent.with);
  if (power && purposeOf(power) !== "attack")
    referToGm(`${power.name} works within a scene.`, "Until then, /roll it and use /gm heal or /gm set.");
  // The bot cannot see whom a blast catches, so they are named.
  const isBlast = power && blastOf(power) > 0;
  if (!isBlast) requireTargetEach(intent.target, 1);
  const targets = isBlast ? findWho(game, intent.target) : [findModel(game, intent.target)];
  for (const target of targets) requireTarget(game, attacker, target);
  const kind = power
    ? reachOf(power)
    : intent.with
      ? readAttackKind(attacker, intent.with)
      : usualAttack(attacker.sheet, range === 0);
  if (kind === "escape") referToGm("Holds last only within a scene.", "Call a Strength check with /gm check.");
  if (isClose(kind) && range) refuse("A close attack needs contact. Leave range out.");
  if (!isClose(kind) && range === null && !game.tabletop) refuse("How far is the target? Add range, such as 12.");
  const [inches, covered] = [isClose(kind) ? 0 : (range ?? SHORT_RANGE), intent.cover ?? false];
  for (const target of targets) {
    const said = step.events.length;
    const margin = strike(step, attacker, target, power ?? kind, inches, { covered });
    const blow = step.events[said];
    if (blow?.kind === "attack" && range === null) blow.range = null;
    if (power) applyEffects(step, attacker, target, power, margin);
  }
  if (power) spendUse(step, attacker, power);
}

/** Outside a scene only the GM starts an attack. */
function attackFreely(step: SuperStep, intent: Attack): void {
  const { game } = step;
  if (!step.by.gm) referToGm("", "Outside a scene only the GM starts an attack. /scene start begins a battle.");
  const attacker = namedModel(game, intent.character ?? refuse("Outside a scene, name the attacker with character."));
  requireStanding(actFor(step, attacker));
  attackAsStated(step, attacker, intent);
}

function readAttack(game: SuperGame, typed: Attack): Attack {
  const intent = withCoverApart(typed);
  if (intent.luck || intent.difficulty || intent.flag) {
    refuse("Luck, difficulty and flag belong to Pulp Action. Leave them out: here it is Strike against Dodge.");
  }
  if (intent.cover && !coverCounts(game))
    refuse(`${COVER_IS_OFF} Leave it out, or have the GM turn it on in /game settings.`);
  return intent;
}

export function attackAtTable(step: SuperStep, attackers: readonly SuperModel[], typed: Attack): void {
  const { game } = step;
  const [attacker, intent] = [oneOf(attackers), readAttack(game, typed)];
  const power = powerMeant(attacker, intent.with);
  if (power) requireUseLeft(game, attacker, power);
  const escapes = !power && intent.with && readAttackKind(attacker, intent.with) === "escape";
  if (!escapes && (!power || purposeOf(power) === "attack")) {
    attackAsStated(step, attacker, intent);
    return;
  }
  const [target, bonds] = [findModel(game, intent.target), conditionOf(game, attacker, "held")];
  if (power) {
    for (const said of wordsFor(power, "aid")) applyWord(step, power, said, attacker, target);
    spendUse(step, attacker, power);
  } else if (bonds && !holdersOf(game, attacker).includes(target)) struggle(step, attacker, bonds);
  else breakFree(step, attacker, target);
}

/** Makes any use of a power but an attack on a model or a thing, and says whether it was one. */
function usedOtherwise(step: SuperStep, user: SuperModel, power: OwnPower, intent: Attack): boolean {
  requireUseLeft(step.game, user, power);
  const [purpose, cell] = [purposeOf(power), cellAimedAt(step.game, intent)];
  if (purpose === "travel") teleport(step, user, power, { kind: "move", to: String(intent.target) });
  else if (purpose === "aid") aidWith(step, user, power, intent);
  else if (cell) blastCell(step, user, power, cell);
  else return false;
  return true;
}

export function attack(step: SuperStep, typed: Attack): void {
  const { game } = step;
  const intent = readAttack(game, typed);
  if (!game.scene) {
    attackFreely(step, intent);
    return;
  }
  requireTargetEach(intent.target, 1);
  const { turn } = game.scene;
  const attacker = takeTurn(step, intent.character);
  assumeRanges(step, [{ model: attacker, intent }]);
  const power = powerMeant(attacker, intent.with);
  if (power && usedOtherwise(step, attacker, power, intent)) return;
  const thing = thingAttacked(game, intent.target);
  if (thing) {
    smash(step, attacker, thing, intent, power);
    return;
  }
  const target = findModel(game, intent.target);
  const bonds = conditionOf(game, attacker, "held");
  if (
    bonds &&
    !power &&
    intent.with &&
    readAttackKind(attacker, intent.with) === "escape" &&
    !holdersOf(game, attacker).includes(target)
  ) {
    struggle(step, attacker, bonds);
    return;
  }
  requireTarget(game, attacker, target);
  if (!areFoes(game, target, attacker) && !isBystander(game, target) && !isBystander(game, attacker))
    refuse(`${target.name} is on ${attacker.name}'s side. Choose a foe.`);

  const stated = statedFor(game, INCHES, intent.range);
  if (stated !== null && (stated === 0) !== inContact(game, attacker, target)) {
    refuse(
      `${attacker.name} ${stated === 0 ? "has not reached" : "is in contact with"} ${target.name}. /move first, or ${stated === 0 ? "give the distance as range, with approach" : "leave range out"}.`,
    );
  }
  claimRange(step, attacker, target, intent.range);
  const covered = coverCounts(game) ? (intent.cover ?? undefined) : undefined;
  if (covered !== undefined) {
    if (game.field) requireGm(step, "overrule the map's cover");
    else stateCover(game, target, covered);
  }
  const touching = inContact(game, attacker, target);
  const approach = Boolean(intent.approach) && !touching;
  const kind = power
    ? reachOf(power)
    : intent.with
      ? readAttackKind(attacker, intent.with)
      : approach
        ? "close"
        : usualAttack(attacker.sheet, touching);
  if (kind === "escape") {
    breakFree(step, attacker, target);
    return;
  }
  if (turn.attacked) refuse(`${attacker.name} has made this turn's one attack. Move, or end the turn with /done.`);
  if (kind === "grab" && holdersOf(game, target).includes(attacker))
    refuse(`${attacker.name} already holds ${target.name}. Try a close attack.`);

  if (approach && attacker.points >= ACTION_COST) {
    requireRange(game, INCHES, attacker, target);
    makeSuperMove(step, attacker, planApproach(game, attacker, target));
    if (attacker.vitality === 0) return;
    // Dice may have been rolled by now, so this is told rather than refused.
    if (!inContact(game, attacker, target)) {
      note(step, "setback", `${target.name} is no longer in reach, so ${attacker.name} keeps the attack.`);
      return;
    }
  }
  spend(game, attacker, ACTION_COST, "An attack");
  if (isClose(kind) && !inContact(game, attacker, target)) {
    refuse(`${attacker.name} does not touch ${target.name}. Add approach:True to close first, or /move.`);
  }
  requireSight(game, attacker, target);
  turn.attacked = true;
  const range = requireRange(game, INCHES, attacker, target);
  if (power) unleash(step, attacker, power, target, range, covered);
  else strike(step, attacker, target, kind, range, { covered });
}

export function attackPurpose(game: SuperGame, model: SuperModel, intent: Attack): "fight" | "force" | "aid" | "away" {
  const power = powerMeant(model, intent.with);
  const purpose = power ? purposeOf(power) : intent.with && readAttackKind(model, intent.with);
  if (purpose === "aid") return "aid";
  if (purpose === "travel" || purpose === "escape") return "away";
  return thingMeant(game, intent.target) ? "force" : "fight";
}
