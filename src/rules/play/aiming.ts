import { distanceText, type Scale } from "../battlefield/distances.ts";
import { type Guess, guessFrom } from "../state/bounds.ts";
import type { Game, Model, ModelOf } from "../state/game.ts";
import type { Attack, Move, Ref } from "../state/intents.ts";
import { findModel, splitList } from "../state/lookup.ts";
import { canSee, foesOf, rangeBetween, rangesFrom, requireInPlay, sceneOf } from "../state/pieces.ts";
import type { Step } from "../state/rule-set.ts";
import { note } from "../state/step.ts";
import { namesOf } from "../text/names.ts";
import { listed, quoted, refuse } from "../text/refusal.ts";
import { highest } from "./highest.ts";

export function requireTarget(game: Game, attacker: Model, target: Model): void {
  if (target.id === attacker.id) refuse(`${attacker.name} cannot be their own target. Choose another.`);
  if (game.scene || target.vitality === 0) requireInPlay(game, target);
}

export function requireSight(game: Game, attacker: Model, target: Model): void {
  if (!canSee(game, attacker, target)) {
    refuse(`A wall hides ${target.name} from ${attacker.name}. Move first, or choose another target.`);
  }
}

export function requireRange(game: Game, scale: Scale, attacker: Model, target: Model): number {
  return (
    rangeBetween(game, scale, attacker, target) ??
    refuse(
      `How far is ${target.name} from ${attacker.name}? With no map, you say: add range, such as ${distanceText(scale, guessFrom(game, scale, attacker)(target))} or contact.`,
    )
  );
}

/** The fields of `/odds attack`. */
export interface AttackQuery {
  attacker: Ref;
  target: Ref;
  with?: string | null | undefined;
  range?: string | null | undefined;
  cover?: boolean | null | undefined;
}

/** Anyone may ask about any two models, whoever is up and whether or not they are in a scene. */
export function pairIn<G extends Game>(game: G, query: AttackQuery): [attacker: ModelOf<G>, target: ModelOf<G>] {
  const [attacker, target] = [findModel(game, query.attacker), findModel(game, query.target)];
  if (attacker === target) refuse(`${attacker.name} cannot be their own target. Choose another.`);
  if (target.vitality === 0) refuse(`${target.name} is out. Choose a target that is standing.`);
  return [attacker, target];
}

/** Each attacker has one target, so a longer list would leave a name unused. */
export function requireTargetEach(target: Ref, attackers: number): void {
  const names = typeof target === "string" ? splitList(target) : [];
  if (names.length <= attackers) return;
  refuse(
    attackers === 1
      ? `An attack has one target, and ${quoted(String(target))} names ${names.length}. Choose one of them.`
      : `That names ${names.length} targets for ${attackers} attackers, who have one each. Name ${attackers} at most.`,
  );
}

/** A move at nobody in particular is at the foe whose range is least, or would be taken to be. */
function aimedAt({ game, rules }: Step, model: Model, intent: Move | Attack, guess: Guess): Model | undefined {
  if (intent.kind === "attack") return findModel(game, intent.target);
  const { to } = intent;
  if (typeof to === "object" && to.kind === "model") return findModel(game, to.model);
  const rangeTo = rangesFrom(game, rules.scale, model);
  return highest(foesOf(game, model), (foe) => -(rangeTo(foe) ?? guess(foe)));
}

/**
 * A button, a plan or the bot cannot ask for a range, so it gives one to take, and the story says so.
 * A batch shares that figure, which is then fitted to what is known of each of them.
 */
export function assumeRanges(step: Step, deeds: readonly { model: Model; intent: Move | Attack }[]): void {
  const { game, rules } = step;
  const told = new Map<string, { other: Model; range: number; from: Model[] }>();
  for (const { model, intent } of deeds) {
    const usual = intent.assume ?? null;
    const guess = guessFrom(game, rules.scale, model);
    const other = usual !== null && aimedAt(step, model, intent, guess);
    if (!other || other.id === model.id || rangeBetween(game, rules.scale, model, other) !== null) continue;
    const range = guess(other, usual);
    sceneOf(game).ranges.push({ between: [model.id, other.id], range, assumed: true });
    const key = `${other.id} ${range}`;
    told.set(key, { other, range, from: [...(told.get(key)?.from ?? []), model] });
  }
  for (const { other, range, from } of told.values()) {
    const where = `${range === 0 ? "beside" : `${distanceText(rules.scale, range)} from`} ${listed(namesOf(from), "and", 4)}`;
    note(step, "map", `With no range stated, ${other.name} is taken to be ${where}.`);
  }
}
