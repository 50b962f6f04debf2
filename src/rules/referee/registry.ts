import type { Battlefield } from "../battlefield/field.ts";
import { pulpAction } from "../pulp/rule-set.ts";
import { type Game, type RulesName, STATE_VERSION } from "../state/game.ts";
import type { RuleSet } from "../state/rule-set.ts";
import { superSystem } from "../supersystem/rule-set.ts";
import { upgraded } from "./upgrades.ts";

export const RULE_SETS: Readonly<Record<RulesName, RuleSet>> = { supersystem: superSystem, pulp: pulpAction };

export function rulesOf({ rules }: Pick<Game, "rules">): RuleSet {
  return RULE_SETS[rules];
}

export function newGame(rules: RulesName, field: Battlefield | null): Game {
  const empty = { teams: [], models: [], questions: [], scars: [], settings: {}, scene: null, standing: null };
  return loadGame({ version: STATE_VERSION, rules, nextId: 1, field, ...empty });
}

/** Upgrades and validates state that was stored or imported. Throws if it is not a game. */
export function loadGame(state: unknown): Game {
  const current = upgraded(state);
  return rulesOf(current).schema.parse(current);
}
