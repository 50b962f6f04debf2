import type { Game, Model, Piece, Spent } from "../../state/game.ts";
import { pieceOf } from "../../state/pieces.ts";
import type { Step } from "../../state/rule-set.ts";
import { LIMITS } from "../../text/limits.ts";
import { fold, named } from "../../text/names.ts";

/** Keeps what a model that is being removed has spent in this scene, for whoever next joins it under that name. */
export function keepSpent(game: Game, model: Model): void {
  const { scene } = game;
  const { used = [], conditions = [] } = pieceOf(game, model) ?? {};
  if (!scene || used.length + conditions.length === 0) return;
  const others = scene.spent?.filter(({ name }) => fold(name) !== fold(model.name)) ?? [];
  scene.spent = [...others, { name: model.name, used, conditions }].slice(-LIMITS.models);
}

/** What was kept under a model's name, which is then kept no longer. */
export function takeSpent({ scene }: Game, model: Model): Spent | undefined {
  const spent = named(scene?.spent ?? [], model.name);
  if (scene?.spent && spent) scene.spent = scene.spent.filter((other) => other !== spent);
  return spent;
}

/**
 * Our ruling: a limited weapon or power that takes the place of another takes over its spent uses, so a new name
 * refills nothing. `had` names those that the model had already.
 */
export function passOnUses(
  { game, rules }: Pick<Step, "game" | "rules">,
  model: Model,
  used: Piece["used"] = [],
  had: readonly string[] = [],
): void {
  const has = rules.limitedOf(game, model.sheet).map(fold);
  const gone = used.filter(({ power }) => !has.includes(power)).sort((a, b) => b.times - a.times);
  const counted = [...had.map(fold), ...used.map(({ power }) => power)];
  for (const power of has.filter((name) => !counted.includes(name))) Object.assign(gone.shift() ?? {}, { power });
}
