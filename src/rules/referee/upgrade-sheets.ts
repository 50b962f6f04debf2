import { namesUsualWeapon } from "../pulp/gear/weapons.ts";
import { pulpSheets } from "../pulp/sheets/format.ts";
import { pulpSheetSchema } from "../pulp/sheets/sheet.ts";
import type { Roster } from "../roster-files/roster.ts";
import type { Game } from "../state/game.ts";
import { attempt, Refusal } from "../text/refusal.ts";

/*
 * Earlier releases gave a pistol to a Pulp Action sheet that named no weapon, and left it out of what they exported.
 * An export of today's always names a weapon, if only Fists. So an export that names none is older, and gets its pistol.
 */

/** How an export begins: as text, as CSV and as JSON. */
const EXPORTED = [
  /^Team: .*\r?\n\r?\nName: /,
  /^Name,Rank,Strength,.*,Carries,(?:.*,)?Leader,Squad,Portrait,Team\r?$/m,
  /^\{\s*"format": "cliffhanger-roster"/,
];

function withPistol(given: unknown): unknown {
  const sheet = pulpSheetSchema.safeParse(given).data;
  return sheet && !namesUsualWeapon(sheet) ? { ...sheet, weapons: ["Pistol"] } : given;
}

/** `text` is the file that the roster was read from. */
export function upgradedRoster(roster: Roster<unknown>, text: string): Roster<unknown> {
  if (!EXPORTED.some((layout) => layout.test(text))) return roster;
  return { ...roster, members: roster.members.map((member) => ({ ...member, sheet: withPistol(member.sheet) })) };
}

/** One of an adventure's cast. Stats that were exported begin just as a sheet is written. */
export function upgradedPart<Part extends { stats: string }>({ rules }: Game, part: Part): Part {
  const sheet = rules === "pulp" && attempt(() => pulpSheets.read(part.stats));
  if (!sheet || sheet instanceof Refusal || namesUsualWeapon(sheet)) return part;
  const [first, rest] = part.stats.split("\n");
  const exported = first === pulpSheets.write(sheet).split("\n")[0] && (rest?.startsWith("Carries ") ?? true);
  return exported ? { ...part, stats: pulpSheets.write({ ...sheet, weapons: ["Pistol"] }) } : part;
}
