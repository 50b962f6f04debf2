import { distanceText, readRange, type Scale } from "../battlefield/scale.ts";
import type { Game, Model } from "../state/game.ts";
import { canSee, rangeBetween, requireInPlay } from "../state/pieces.ts";
import { refuse } from "../text/refusal.ts";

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
