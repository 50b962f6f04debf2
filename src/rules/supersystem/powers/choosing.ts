import { highest } from "../../play/highest.ts";
import { inContact, sideOf } from "../../state/pieces.ts";
import type { AttackKind } from "../../state/supersystem-events.ts";
import type { Means } from "../attack-pools.ts";
import { isClose, kindOf, SHORT_RANGE } from "../attack-pools.ts";
import { oddsAt } from "../forecast.ts";
import type { SuperGame, SuperModel } from "../state.ts";
import type { OwnPower } from "./custom.ts";
import { purposeOf } from "./custom.ts";
import { caughtBy, usablePowers } from "./effects.ts";
import { WORDS } from "./vocabulary.ts";
export function attackPowersOf(game: SuperGame, model: SuperModel): OwnPower[] {
  return usablePowers(game, model).filter((power) => purposeOf(power) === "attack");
}

export function catchesAlly(game: SuperGame, model: SuperModel, power: OwnPower, foe: SuperModel): boolean {
  return caughtBy(game, model, power, foe).some((other) => sideOf(game, other) === sideOf(game, model));
}

function worthOfAttack(game: SuperGame, model: SuperModel, foe: SuperModel, means: Means): number {
  // Nobody measures first, so a shot is judged at short range.
  const range = isClose(kindOf(means)) || inContact(game, model, foe) ? 0 : SHORT_RANGE;
  const { odds, effects } = oddsAt(game, model, foe, means, range);
  const worth = effects.reduce(
    (sum, { said, chance }) => sum + chance * (WORDS[said.word].worth?.(game, foe) ?? 0),
    odds.meanLossCapped,
  );
  return typeof means === "string" ? worth : worth * caughtBy(game, model, means, foe).length;
}

/**
 * The power of its own that does more to a foe than a model's `usual` attack, if one does and it catches no ally.
 * A model that can strike from where it stands does not weigh those that it would have to close for.
 */
export function betterPower(
  game: SuperGame,
  model: SuperModel,
  foe: SuperModel,
  usual: AttackKind,
): OwnPower | undefined {
  const powers = attackPowersOf(game, model).filter((power) => !catchesAlly(game, model, power, foe));
  if (powers.length === 0) return undefined;
  const touching = inContact(game, model, foe);
  const weighed = [usual, ...powers]
    .map((means) => ({ means, worth: worthOfAttack(game, model, foe, means) }))
    .filter(({ worth }) => worth > 0);
  const atHand = weighed.filter(({ means }) => touching || !isClose(kindOf(means)));
  const best = highest(atHand.length > 0 ? atHand : weighed, ({ worth }) => worth)?.means;
  return typeof best === "string" ? undefined : best;
}
