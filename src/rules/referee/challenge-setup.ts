import type { Roster } from "../roster-files/roster.ts";
import type { Intent } from "../state/intents.ts";
import type { Named } from "../text/names.ts";
import { named, unusedName } from "../text/names.ts";
export const CHALLENGE_RULES = "supersystem";

/** The second team, renamed wherever it shares a name with the first. */
function apartFrom(first: Roster<unknown> & Named, second: Roster<unknown> & Named): Roster<unknown> & Named {
  const taken: Named[] = [...first.members, ...second.members];
  const members = second.members.map((member) => {
    if (!named(first.members, member.name)) return member;
    const renamed = { ...member, name: unusedName(taken, member.name) };
    taken.push(renamed);
    return renamed;
  });
  return { ...second, name: unusedName([first], second.name), members };
}

/** All that it takes to get from a new game to the battle of a challenge, between seats 1 and 2. The GM's to play. */
export function challengeSetup(first: Roster<unknown> & Named, second: Roster<unknown> & Named): Intent[] {
  const teams = [first, apartFrom(first, second)].flatMap((roster, index): Intent[] => [
    { kind: "create-team", name: roster.name, owner: index + 1 },
    { kind: "import-team", roster, team: roster.name },
  ]);
  return [...teams, { kind: "start-scene" }];
}
