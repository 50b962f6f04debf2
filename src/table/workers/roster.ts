import { rulesFor } from "../../rules/collections/collection.ts";
import { readRoster } from "../../rules/collections/read-roster.ts";
import { RULE_SETS } from "../../rules/referee/registry.ts";
import { upgradedRoster } from "../../rules/referee/upgrade-sheets.ts";
import { decodeText } from "../../rules/roster-files/decode.ts";
import type { Roster } from "../../rules/roster-files/roster.ts";
import type { RulesName } from "../../rules/state/game.ts";
export interface RosterFile {
  bytes: Uint8Array;
  name: string;
  /** Null where there is no game, and the stats must say. */
  rules: RulesName | null;
}

/** Runs on a worker thread. */
export default function readRosterOf({ bytes, name, rules: given }: RosterFile): {
  rules: RulesName;
  roster: Roster<unknown>;
} {
  const rules = given ?? rulesFor(decodeText(bytes), (sheets) => readRoster(bytes, name, sheets));
  return { rules, roster: upgradedRoster(readRoster(bytes, name, RULE_SETS[rules].sheets), decodeText(bytes)) };
}
