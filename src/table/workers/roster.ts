import { RULE_SETS, readRoster } from "../../rules/referee/registry.ts";
import type { Roster } from "../../rules/roster-files/roster.ts";
import type { Game, Model } from "../../rules/state/game.ts";
export interface RosterFile {
  bytes: Uint8Array;
  name: string;
  rules: Game["rules"];
}

/** Runs on a worker thread. */
export default function readRosterOf({ bytes, name, rules }: RosterFile): Roster<Model["sheet"]> {
  return readRoster<Model["sheet"]>(bytes, name, RULE_SETS[rules].sheets);
}
