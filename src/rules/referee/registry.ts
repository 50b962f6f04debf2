import type { Battlefield } from "../battlefield/field.ts";
import { pulpAction } from "../pulp/rule-set.ts";
import { readRosterFile } from "../roster-files/files.ts";
import type { Roster } from "../roster-files/roster.ts";
import type { SheetFormat } from "../roster-files/sheet-format.ts";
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

/** Reads a roster file for one game. One that is meant for another game is refused as that. */
export function readRoster<Sheet>(bytes: Uint8Array, fileName: string, format: SheetFormat<Sheet>): Roster<Sheet> {
  return readRosterFile(
    bytes,
    fileName,
    format,
    Object.values(RULE_SETS).map(({ sheets }) => sheets),
  );
}
