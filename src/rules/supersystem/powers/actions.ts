import type { Cell } from "../../battlefield/cells.ts";
import { cellName, distance, readCell } from "../../battlefield/cells.ts";
import { gap } from "../../battlefield/contact.ts";
import { onField, terrainAt } from "../../battlefield/field.ts";
import { inSight } from "../../battlefield/sight.ts";
import { assumeRanges, requireRange, requireSight } from "../../play/aiming.ts";
import { claimRange, claimReach } from "../../play/claims.ts";
import { lift } from "../../play/conditions.ts";
import { stateCover } from "../../play/moving/cover.ts";
import { readJourney } from "../../play/moving/destination.ts";
import type { Journey, MovePlan } from "../../play/moving/move-plan.ts";
import { makeMove, planMove } from "../../play/moving/movement.ts";
import { driveOut } from "../../play/secrets/blasted.ts";
import type { Attack, Move } from "../../state/intents.ts";
import { findModel } from "../../state/lookup.ts";
import { areFoes, cellOf, inContact, requireInPlay, sceneOf } from "../../state/pieces.ts";
import { note } from "../../state/step.ts";
import { fold, named } from "../../text/names.ts";
import { quoted, refuse } from "../../text/refusal.ts";
import { LONG_RANGE } from "../attack-pools.ts";
import { applyEffects, strike } from "../blows.ts";
import { makeSuperMove, planApproach, planSuperMove } from "../moving.ts";
import { spend, takeTurn } from "../round.ts";
import type { SuperGame, SuperModel, SuperStep } from "../state.ts";
import { ACTION_COST, INCHES } from "../state.ts";
import { giveAid } from "./aid.ts";
import type { OwnPower } from "./custom.ts";
import { blastOf, isSelfOnly, reachOf, wordsFor } from "./custom.ts";
import { applyWord, areaOf, caughtBy, powerMeant, requireUseLeft, spendUse, wouldHelp } from "./effects.ts";

/** The farthest come first, so that nobody is pushed into a model that is about to be pushed too. Equals go by their cells. */
function farthestFirst(game: SuperGame, user: SuperModel, models: readonly SuperModel[]): SuperModel[] {
  const from = cellOf(game, user);
  return models.toSorted((one, other) => {
    const [a, b] = [cellOf(game, one), cellOf(game, other)];
    return from && a && b ? distance(from, b) - distance(from, a) || a.y - b.y || a.x - b.x : 0;
  });
}

/** A use of a power that has been paid for: each model that it catches has the book's two contests to itself. */
export function unleash(
  step: SuperStep,
  user: SuperModel,
  power: OwnPower,
  aim: SuperModel | Cell,
  range: number,
  covered?: boolean,
): void {
  const { game } = step;
  // A blast that falls short lands on nobody else.
  const lands = range <= LONG_RANGE;
  if (lands) driveOut(step, user, areaOf(game, power, aim));
  const caught = caughtBy(game, user, power, aim).filter((model) => lands || model === aim);
  const margins = new Map<SuperModel, number>();
  for (const target of caught)
    margins.set(target, strike(step, user, target, power, range, { covered: target === aim ? covered : undefined }));
  for (const target of farthestFirst(game, user, caught))
    applyEffects(step, user, target, power, margins.get(target) ?? 0);
  spendUse(step, user, power);
}

function spendAttack(game: SuperGame, user: SuperModel, power: OwnPower): void {
  const { turn } = sceneOf(game);
  if (turn.attacked)
    refuse(
      `${power.name} counts as an attack, and ${user.name} has made this turn's one. Move, or end the turn with /done.`,
    );
  spend(game, user, ACTION_COST, power.name);
  turn.attacked = true;
}

/** The cell that an attack is aimed at. A model that is called what was typed comes first. */
export function cellAimedAt(game: SuperGame, { target, at }: Attack): Cell | null {
  if (at) return at;
  if (!game.field || typeof target !== "string" || named(game.models, target)) return null;
  return readCell(fold(target).replace(/^cell /, ""));
}

export function blastCell(step: SuperStep, user: SuperModel, power: OwnPower, cell: Cell): void {
  const { game } = step;
  const [{ field }, from, name] = [game, cellOf(game, user), cellName(cell)];
  if (blastOf(power) === 0) refuse(`${power.name} has no blast, so it needs a model as its target. Name one.`);
  if (!field || !from || !onField(field, cell)) refuse(`${name} is off the battlefield. /map shows its cells.`);
  if (terrainAt(field, cell) === "wall" || !inSight(field, from, cell))
    refuse(`A wall hides ${name} from ${user.name}. Move first, or choose another cell.`);
  const range = gap(field, from, cell);
  if (reachOf(power) === "close" && range > 0)
    refuse(`${power.name} reaches only ${user.name}'s own cell and those beside it. Choose one of them.`);
  spendAttack(game, user, power);
  note(
    step,
    range > LONG_RANGE ? "setback" : "turn",
    `${user.name} aims ${power.name} at ${name}${range > LONG_RANGE ? ", and it falls short" : ""}.`,
  );
  unleash(step, user, power, cell, range);
}

/** An aid is not dodged or resisted, and takes the place of the turn's attack. */
export function aidWith(step: SuperStep, user: SuperModel, power: OwnPower, intent: Attack): void {
  const { game } = step;
  const target = findModel(game, intent.target);
  if (isSelfOnly(power) && target !== user)
    refuse(`${power.name} works only on its user. Give ${user.name} as the target.`);
  requireInPlay(game, target);
  if (areFoes(game, target, user)) refuse(`${power.name} is for ${user.name}'s own side. Choose an ally.`);
  if (!wouldHelp(game, power, target))
    refuse(`${power.name} would do ${target.name} no good as things stand. Keep it for later.`);
  let range = 0;
  if (target !== user) {
    claimRange(step, user, target, intent.range);
    requireRange(game, INCHES, user, target);
    if (intent.approach && !inContact(game, user, target) && !sceneOf(game).turn.attacked) {
      makeSuperMove(step, user, planApproach(game, user, target));
      // Dice may have been rolled by now, so a model that has not got there keeps its attack.
      if (user.vitality === 0 || !inContact(game, user, target)) return;
    }
    if (reachOf(power) === "close" && !inContact(game, user, target))
      refuse(`${user.name} does not touch ${target.name}. Add approach:True to close first, or /move.`);
    requireSight(game, user, target);
    range = requireRange(game, INCHES, user, target);
  }
  spendAttack(game, user, power);
  if (range > LONG_RANGE)
    step.events.push({ kind: "fell-short", name: user.name, with: power.name, target: target.name });
  else for (const said of wordsFor(power, "aid")) applyWord(step, power, said, user, target);
  spendUse(step, user, power);
}

/** A teleport goes as a flier does, and neither a hold nor a foe can stop it. */
export function planTeleport(
  game: SuperGame,
  user: SuperModel,
  power: OwnPower,
  journey: Journey,
): MovePlan<SuperModel> {
  const limit = wordsFor(power, "travel")[0]?.figure ?? refuse(`${power.name} is no way to move. Use it with /attack.`);
  return planMove(game, user, journey, { scale: INCHES, limit, flies: true, slipsHolds: true });
}

export function teleport(step: SuperStep, user: SuperModel, power: OwnPower, move: Move): void {
  const { game } = step;
  const { turn } = sceneOf(game);
  requireUseLeft(game, user, power);
  const plan = planTeleport(game, user, power, readJourney(game, INCHES, move)(user));
  claimReach(step, user, plan, move);
  spend(game, user, ACTION_COST, power.name);
  turn.holds = turn.holds.filter(({ holder, held }) => holder !== user.id && held !== user.id);
  if (!game.field) stateCover(game, user, plan.kind === "cover");
  makeMove(step, user, plan, `${ACTION_COST} AP, by ${power.name}`);
  lift(step, user, "held");
  spendUse(step, user, power);
  giveAid(step, user, plan);
}

export function moveModel(step: SuperStep, intent: Move): void {
  const { game } = step;
  const mover = takeTurn(step, intent.character);
  assumeRanges(step, [{ model: mover, intent }]);
  if (!intent.with) {
    const plan = planSuperMove(game, mover, readJourney(game, INCHES, intent)(mover));
    claimReach(step, mover, plan, intent);
    makeSuperMove(step, mover, plan);
  } else {
    const power = powerMeant(mover, intent.with);
    teleport(
      step,
      mover,
      power ?? refuse(`${mover.name} has no teleport called ${quoted(intent.with)}. Leave with out to walk.`),
      intent,
    );
  }
}
