import { RULE_SETS } from "../referee/registry.ts";
import { decodeText } from "../roster-files/decode.ts";
import { readRosterText } from "../roster-files/files.ts";
import type { Roster } from "../roster-files/roster.ts";
import type { SheetFormat } from "../roster-files/sheet-format.ts";
import { LIMITS } from "../text/limits.ts";
import { refuse } from "../text/refusal.ts";

/** Reads a roster file for one game. One that is meant for another game is refused as that. */
export function readRoster<Sheet>(bytes: Uint8Array, fileName: string, format: SheetFormat<Sheet>): Roster<Sheet> {
  if (bytes.length > LIMITS.rosterBytes)
    refuse(`A roster file holds at most ${LIMITS.rosterBytes / 1024} KiB. Split it, or save it as CSV or plain text.`);
  const games = Object.values(RULE_SETS).map(({ sheets }) => sheets);
  return readRosterText(decodeText(bytes), fileName, format, games);
}
