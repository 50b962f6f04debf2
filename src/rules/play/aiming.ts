import { distanceText, readRange, type Scale } from "../battlefield/distances.ts";
import type { Game, Model, ModelOf } from "../state/game.ts";
import type { Attack, Move, Ref } from "../state/intents.ts";
import { findModel, splitList } from "../state/lookup.ts";
import { canSee, foesOf, rangeBetween, requireInPlay, stateRange } from "../state/pieces.ts";
import type { Step } from "../state/rule-set.ts";
import { note } from "../state/step.ts";
import { namesOf } from "../text/names.ts";
import { listed, quoted, refuse } from "../text/refusal.ts";

/** The range that a player gives. A map measures for itself. */
export function statedFor(game: Game, scale: Scale, typed: string | null | undefined): number | null {
  if (!typed) return null;
  if (game.scene && game.field) refuse("The map measures ranges here. Leave range out.");
  return readRange(scale, typed);
}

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
      `How far is ${target.name} from ${attacker.name}? With no map, you say: add range, such as ${distanceText(scale, 12)} or contact.`,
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

/** Our ruling: with no map, a range that nobody has stated is this many inches or centimetres. */
export const UNSTATED_RANGE = 12;

function aimedAt(game: Game, model: Model, intent: Move | Attack): Model | undefined {
  if (intent.kind === "attack") return findModel(game, intent.target);
  const { to } = intent;
  return typeof to === "object" && to.kind === "model" ? findModel(game, to.model) : foesOf(game, model)[0];
}

/** A button, a plan or the bot cannot ask for a range, so it gives one to take, and the story says so. */
export function assumeRanges(step: Step, deeds: readonly { model: Model; intent: Move | Attack }[]): void {
  const { game, rules } = step;
  const told = new Map<Model, { range: number; from: Model[] }>();
  for (const { model, intent } of deeds) {
    const range = intent.assume ?? null;
    const other = range !== null && aimedAt(game, model, intent);
    if (!other || rangeBetween(game, rules.scale, model, other) !== null) continue;
    stateRange(game, model, other, range);
    told.set(other, { range, from: [...(told.get(other)?.from ?? []), model] });
  }
  for (const [{ name }, { range, from }] of told) {
    const where = range === 0 ? "beside" : `${distanceText(rules.scale, range)} from`;
    note(step, "map", `With no range stated, ${name} is taken to be ${where} ${listed(namesOf(from), "and", 4)}.`);
  }
}
