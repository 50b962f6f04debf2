import type { ShotForecast } from "../pulp/forecast.ts";
import type { Game, ModelOf } from "../state/game.ts";
import type { Ref } from "../state/intents.ts";
import { findModel } from "../state/lookup.ts";
import type { BlowForecast } from "../supersystem/forecast.ts";
import { refuse } from "../text/refusal.ts";

/** The fields of `/odds attack`. */
export interface AttackQuery {
  attacker: Ref;
  target: Ref;
  with?: string | null | undefined;
  range?: string | null | undefined;
  cover?: boolean | null | undefined;
}

export type AttackForecast = BlowForecast | ShotForecast;

/** Anyone may ask about any two models, whoever is up and whether or not they are in a scene. */
export function pairIn<G extends Game>(game: G, query: AttackQuery): [attacker: ModelOf<G>, target: ModelOf<G>] {
  const [attacker, target] = [findModel(game, query.attacker), findModel(game, query.target)];
  if (attacker === target) refuse(`${attacker.name} cannot be their own target. Choose another.`);
  if (target.vitality === 0) refuse(`${target.name} is out. Choose a target that is standing.`);
  return [attacker, target];
}
