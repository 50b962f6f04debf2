import { Wayfinder } from "../battlefield/wayfinder.ts";
import { assumeRanges, requireTargetEach } from "../play/aiming.ts";
import { claimRange, claimReach, statedFor } from "../play/claims.ts";
import { explorers } from "../play/exploring.ts";
import { stateCover, withCoverApart } from "../play/moving/cover.ts";
import { readJourney } from "../play/moving/destination.ts";
import { thingAttacked } from "../play/things/things.ts";
import { requireTurnFree } from "../play/waiting.ts";
import { allTheWay } from "../state/destinations.ts";
import type { Attack, IntentOf, Move } from "../state/intents.ts";
import { findModel, findWho, oneOf, splitList } from "../state/lookup.ts";
import { byRange, canSee, foesOf, inContact, inPlay, rangeBetween, rangesFrom, sceneOf } from "../state/pieces.ts";
import { thingMeant } from "../state/places.ts";
import { actFor, dropQuestions, note, requireGm, requireStanding } from "../state/step.ts";
import { namesOf } from "../text/names.ts";
import { attempt, listed, Refusal, referToGm, refuse } from "../text/refusal.ts";
import { aimAtThing, prepare } from "./actions.ts";
import { commit } from "./agenda.ts";
import { aimBlast, bestBlast, blastMeant, cellAimedAt, detonate, planBlast } from "./gear/blasts.ts";
import { escapeAction, isEscape, moveAction, moveLengthOf, planPulpMove, says } from "./moving.ts";
import { mayReact, owedReaction, reacting, reactWith } from "./reactions.ts";
import { fire, planShot, withinReach } from "./shots.ts";
import { offersLuck, readDifficulty } from "./skill-rolls.ts";
import {
  type Action,
  type ActionOf,
  CENTIMETRES,
  isCast,
  type PulpGame,
  type PulpModel,
  type PulpStep,
} from "./state.ts";
import type { Acting } from "./turn-order.ts";
import { modelsUp, namedUp, ownModelsUp } from "./turn-order.ts";

interface Actors {
  models: PulpModel[];
  reaction: boolean;
}

/** Who is acting: a model that owes a reaction gives it this way, and otherwise it must be their turn. */
export function actors(step: PulpStep, who: Acting): Actors {
  const { game } = step;
  if (sceneOf(game).free) return { models: explorers(step, who), reaction: false };
  const owing = reacting(step, who.character);
  if (owing.length > 0) {
    const model = actFor(step, oneOf(owing));
    if (!mayReact(game, model))
      refuse(`${model.name} has made all the free reactions allowed this round. Decline with /react.`);
    return { models: [model], reaction: true };
  }
  requireTurnFree(game);
  const models = who.character || who.all ? namedUp(step, who) : [actFor(step, oneOf(ownModelsUp(step)))];
  if (models.length > 1 && models.some((model) => !isCast(game, model)))
    refuse("Only the cast can act several at once. Name one character.");
  return { models, reaction: false };
}

/** In a batch, whoever cannot do it is passed over at no cost. It is refused only if nobody can. */
function forEach(
  step: PulpStep,
  models: readonly PulpModel[],
  plan: (model: PulpModel, index: number) => Action[],
): Action[] {
  const plans = models.map((model, index) => ({ model, actions: attempt(() => plan(model, index)) }));
  const unable = plans.flatMap(({ model, actions }) => (actions instanceof Refusal ? { ...model, why: actions } : []));
  const [first] = unable;
  if (first && unable.length === plans.length) throw first.why;
  if (first) {
    const who = `${listed(namesOf(unable), "and", 4)} ${unable.length > 1 ? "hold" : "holds"}`;
    note(step, "setback", `${who} back, at no cost.`);
    note(step, "routine", first.why.message);
  }
  return plans.flatMap(({ actions }) => (actions instanceof Refusal ? [] : actions));
}

export function carryOut(
  step: PulpStep,
  { models: [model], reaction }: Actors,
  actions: Action[],
  flag: boolean | null | undefined,
): void {
  if (flag) requireGm(step, "flag an action for everyone to react to");
  const [action, second] = actions;
  if (!reaction || !model || !action) {
    if (step.game.scene?.free) for (const each of actions) prepare(step.game, each)(step);
    else commit(step, actions, Boolean(flag));
    return;
  }
  if (second) refuse("A reaction is one action: move or attack, not both.");
  const offer = owedReaction(step.game, model);
  dropQuestions(step.game, (question) => question === offer);
  reactWith(step, model, action);
}

/** A move that has been checked. Its target is whoever it sets out to reach, and does. */
function checked(step: PulpStep, action: ActionOf<"move">, ways: Wayfinder, typed?: Move): Action {
  const plan = planPulpMove(step.game, action, ways);
  if (typed) claimReach(step, findModel(step.game, action.model), plan, typed);
  return { ...action, target: plan.reaches.find(({ id }) => id === plan.towards?.id)?.id ?? null };
}

export function move(step: PulpStep, intent: Move): void {
  const { game } = step;
  if (intent.with) refuse("Only SuperSystem has powers to move with. Leave with out.");
  const who = actors(step, intent);
  assumeRanges(
    step,
    who.models.map((model) => ({ model, intent })),
  );
  const [journeyOf, ways] = [readJourney(game, CENTIMETRES, intent), new Wayfinder()];
  const actions = forEach(step, who.models, (model) => [
    checked(step, moveAction(model, journeyOf(model), who.models.length > 1), ways, intent),
  ]);
  carryOut(step, who, actions, intent.flag);
}

/** An attack, as all who make it share it. */
interface Shooting {
  intent: Attack;
  ways: Wayfinder;
  batch: boolean;
}

/** One name is everyone's target; a list with commas is dealt out in order; of a group, each takes the nearest. */
function targetsFor(game: PulpGame, { target, nearest }: Attack, shooter: PulpModel, index: number): PulpModel[] {
  const foes = foesOf(game, shooter);
  const wanted = nearest ? foes : findWho(game, target, foes);
  const standing = new Set(inPlay(game));
  const listing = typeof target === "string" && splitList(target).length > 1;
  // A team or a group does not stand for those of it who are bystanders, or have come over.
  const isMeant = (model: PulpModel): boolean =>
    model !== shooter && standing.has(model) && (listing || !model.side || foes.includes(model));
  const targets = wanted.length > 1 ? wanted.filter(isMeant) : wanted;
  const dealt = [...targets.slice(index % targets.length), ...targets.slice(0, index % targets.length)];

  return listing ? dealt : byRange(game, CENTIMETRES, shooter, dealt);
}

function aimAt(step: PulpStep, shooter: PulpModel, target: PulpModel, { intent, ways, batch }: Shooting): Action[] {
  const { game } = step;
  const blast = blastMeant(game, shooter, { target: target.id, with: intent.with });
  if (blast) {
    // A batch is not told where each blast is to land, so it spares its own side.
    if (batch && game.field && !bestBlast(game, shooter, [target], { weapon: blast.name }))
      refuse(
        `${shooter.name} cannot land the ${blast.name} on ${target.name} and spare their own side. Name one attacker and a cell.`,
      );
    return [aimBlast(step, shooter, blast, { ...intent, target: target.id })];
  }
  const range = statedFor(game, CENTIMETRES, intent.range);
  if (range === 0 && !step.by.gm && rangeBetween(game, CENTIMETRES, shooter, target))
    refuse(`${shooter.name} has not reached ${target.name}. /move first, or add approach:True and leave range out.`);
  claimRange(step, shooter, target, intent.range, batch);
  if (!game.field && typeof intent.cover === "boolean") stateCover(game, target, intent.cover);
  const aim = {
    luck: offersLuck(game, shooter, intent.luck),
    cover: intent.cover ?? null,
    difficulty: intent.difficulty ? readDifficulty(intent.difficulty) : null,
  };
  const approach =
    intent.approach && !inContact(game, shooter, target) ? moveAction(shooter, { to: allTheWay(target) }) : null;
  if (approach && shooter.points < 2)
    refuse(`Closing and attacking takes 2 points, and ${shooter.name} has ${shooter.points}. Do one or the other.`);

  // A shot after closing is judged from where the move will end.
  const { route } = approach ? planPulpMove(game, approach, ways) : { route: null };
  const ahead = route
    ? {
        ...game,
        scene: {
          ...sceneOf(game),
          pieces: sceneOf(game).pieces.map((piece) =>
            piece.model === shooter.id ? { ...piece, cell: route.to } : piece,
          ),
        },
      }
    : game;
  const shot = planShot(ahead, shooter, target, { ...aim, weapon: intent.with, range: approach ? 0 : null });
  const instead = !shot.pool && !intent.with && !approach && bestBlast(game, shooter, [target]);
  if (instead) return [aimBlast(step, shooter, instead.weapon, { ...intent, target: target.id })];
  if (batch && !shot.pool) refuse(`${target.name} is out of range. Get closer, or choose another target.`);
  const action = { kind: "fire", model: shooter.id, target: target.id, weapon: shot.weapon.name, ...aim } as const;
  return approach ? [{ ...approach, target: target.id }, action] : [action];
}

/** Models that are up each make a move or a shot of their own, and invite reactions together. */
export function volley(step: PulpStep, { deeds }: IntentOf<"volley">): void {
  const { game } = step;
  requireTurnFree(game);
  const up = modelsUp(game);
  const acts = deeds.map((intent) => ({ intent, model: actFor(step, findModel(game, intent.character ?? 0)) }));
  if (!acts.every(({ model }) => up.includes(model))) refuse("Only models that are up can act. /turn shows who is.");
  assumeRanges(step, acts);
  const ways = new Wayfinder();
  const actions = forEach(
    step,
    acts.map(({ model }) => model),
    (model, index) => {
      const intent = deeds[index];
      if (!intent) return [];
      if (intent.kind === "move")
        return [checked(step, moveAction(model, readJourney(game, CENTIMETRES, intent)(model), true), ways)];
      if (isEscape(game, intent.with)) return [escapeAction(game, model)];
      const blast = blastMeant(game, model, intent);
      if (blast) return [aimBlast(step, model, blast, intent)];
      return aimAt(step, model, findModel(game, intent.target), { intent, ways, batch: true });
    },
  );
  commit(step, actions, false);
}

/** Outside a scene only the GM starts an attack. It costs nothing, and is Normal unless they give a range or difficulty. */
export function attackAsStated(step: PulpStep, named: readonly PulpModel[], typed: Attack): void {
  const { game } = step;
  const intent = withCoverApart(typed);
  const range = statedFor(game, CENTIMETRES, intent.range);
  const usual = intent.cover && game.tabletop ? "difficult" : "normal";
  const difficulty = intent.difficulty ? readDifficulty(intent.difficulty) : range === null ? usual : null;
  const [thrower, another] = named;
  const blast = thrower && blastMeant(game, thrower, intent);
  if (thrower && blast) {
    if (another) refuse("Here a blast has one attacker. Name one character.");
    requireStanding(actFor(step, thrower));
    const action = aimBlast(step, thrower, blast, intent);
    detonate(step, thrower, action, planBlast(game, thrower, action));
    return;
  }
  requireTargetEach(intent.target, 1);
  const target = findModel(game, intent.target);
  const able = named.filter((shooter) => shooter.vitality > 0 && shooter !== target);
  // Every shot is checked before any is rolled, so that no refusal depends on the dice.
  const shots = (able.length > 0 ? able : named).map((shooter) => {
    requireStanding(actFor(step, shooter));
    const aim = {
      weapon: intent.with,
      luck: offersLuck(game, shooter, intent.luck),
      range,
      cover: intent.cover,
      difficulty,
    };
    const shot = planShot(game, shooter, target, aim);
    return { shooter, shot: game.tabletop ? { ...shot, overruled: false } : shot };
  });
  for (const { shooter, shot } of shots) if (target.vitality > 0) fire(step, shooter, target, shot);
}

/** Of a crowd, a model tries this many targets that look possible before it holds back. */
const TARGETS_TRIED = 8;

function likelyTargets(game: PulpGame, shooter: PulpModel, targets: PulpModel[], intent: Attack): PulpModel[] {
  if (intent.range) return targets;
  if (intent.approach) {
    const rangeTo = rangesFrom(game, CENTIMETRES, shooter);
    return targets.filter(
      (target) => (rangeTo(target) ?? Infinity) <= moveLengthOf(game, shooter) + CENTIMETRES.perCell,
    );
  }
  if (intent.difficulty) return targets.filter((target) => canSee(game, shooter, target));
  return withinReach(game, shooter, targets, { weapon: intent.with, cover: intent.cover });
}

/** The shot at the first of its targets that a model can fire on. */
function firstShot(step: PulpStep, shooter: PulpModel, index: number, shooting: Shooting): Action[] {
  const [first, ...others] = targetsFor(step.game, shooting.intent, shooter, index);
  if (!first) refuse(`${shooter.name} has nobody like that left to attack.`);
  const choosing = { ...shooting, batch: shooting.batch || others.length > 0 };
  const aimed = attempt(() => aimAt(step, shooter, first, choosing));
  if (!(aimed instanceof Refusal)) return aimed;
  for (const target of likelyTargets(step.game, shooter, others, shooting.intent).slice(0, TARGETS_TRIED)) {
    const instead = attempt(() => aimAt(step, shooter, target, choosing));
    if (!(instead instanceof Refusal)) return instead;
  }
  throw aimed;
}

export function attack(step: PulpStep, typed: Attack): void {
  const { game } = step;
  const intent = { ...withCoverApart(typed), nearest: typed.nearest || says(game, typed.target, "nearest") };
  if (intent.difficulty) requireGm(step, "overrule a shot's difficulty");
  if (!game.scene) {
    if (!step.by.gm) referToGm("", "Outside a scene only the GM starts an attack. Say what you try with /act.");
    const character = intent.character ?? refuse("Outside a scene, name the attacker with character.");
    attackAsStated(step, findWho(game, character), intent);
    return;
  }
  if (game.field && typeof intent.cover === "boolean") requireGm(step, "overrule the map's cover");
  const who = actors(step, intent);
  assumeRanges(
    step,
    who.models.map((model) => ({ model, intent })),
  );
  if (isEscape(game, intent.with)) {
    carryOut(
      step,
      who,
      forEach(step, who.models, (model) => [escapeAction(game, model)]),
      intent.flag,
    );
    return;
  }
  const { nearest } = intent;
  const batch = who.models.length > 1;
  const thing = thingMeant(game, intent.target);
  // One blast takes all that is named. A batch shares a list out, unless it aims at a spot.
  const whole = !nearest && (!batch || cellAimedAt(game, intent));
  if (thing || (whole && who.models.some((model) => attempt(() => blastMeant(game, model, intent))))) {
    const actions = forEach(step, who.models, (model) => {
      const blast = blastMeant(game, model, intent);
      if (blast) return [aimBlast(step, model, blast, intent)];
      return aimAtThing(
        game,
        model,
        thingAttacked(game, intent.target) ?? refuse("Name a character or a thing."),
        intent,
      );
    });
    carryOut(step, who, actions, intent.flag);
    return;
  }
  requireTargetEach(intent.target, who.models.length);
  const shooting = { intent, ways: new Wayfinder(), batch };
  // A batch that is told to approach the nearest foe fires where it can, and advances where it cannot.
  const pressing = (batch || intent.all || says(game, intent.character ?? "", "all")) && intent.approach && nearest;
  const actions = forEach(step, who.models, (shooter, index) => {
    if (!pressing) return firstShot(step, shooter, index, shooting);
    const shot = attempt(() =>
      firstShot(step, shooter, index, { ...shooting, intent: { ...intent, approach: false } }),
    );
    return shot instanceof Refusal
      ? [checked(step, moveAction(shooter, { to: { kind: "nearest" } }), shooting.ways)]
      : shot;
  });
  carryOut(step, who, actions, intent.flag);
}

export function purposeOf(game: PulpGame, model: PulpModel, intent: Attack): "fight" | "force" | "away" {
  if (isEscape(game, intent.with)) return "away";
  return thingMeant(game, intent.target) && !blastMeant(game, model, intent) ? "force" : "fight";
}
