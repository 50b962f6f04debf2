import type { Rank } from "../dice/action-roll.ts";
import type { Dice } from "../dice/dice.ts";
import { rosterOf } from "../play/roster/teams.ts";
import { referee } from "../referee/referee.ts";
import { rulesOf } from "../referee/registry.ts";
import { exceeds } from "../roster-files/career.ts";
import type { GameEvent } from "../state/events.ts";
import type { RulesName } from "../state/game.ts";
import type { Intent, IntentOf } from "../state/intents.ts";
import { findTeam, splitList } from "../state/lookup.ts";
import type { SavedTeam } from "../state/saved-team.ts";
import { LIMITS } from "../text/limits.ts";
import { fold, foldedNames, named, namesOf, pick, readName, unusedName } from "../text/names.ts";
import { listed, refuse } from "../text/refusal.ts";
import {
  COLLECTOR,
  chooseSaved,
  everySample,
  gameOf,
  rulesFor,
  savedCharacters,
  savedTeamNamed,
} from "./collection.ts";
/** A change to a collection: the teams as they now are, and what there is to tell. */
export interface Revision {
  teams: SavedTeam[];
  events: GameEvent[];
}

const NO_DICE: Dice = {
  roll() {
    throw new Error("A change of roster rolled dice");
  },
};

function emptyTeam(teams: readonly SavedTeam[], rules: RulesName, name: string): SavedTeam {
  return { id: Math.max(0, ...teams.map(({ id }) => id)) + 1, rules, favourite: null, roster: { name, members: [] } };
}

/** The collection with this team added or replaced. A team goes with its last member. */
function withTeam(teams: readonly SavedTeam[], team: SavedTeam): SavedTeam[] {
  const others = teams.filter(({ id }) => id !== team.id);
  if (team.roster.members.length === 0) return others;
  if (savedTeamNamed(others, team.roster.name))
    refuse(`You already have a team called ${team.roster.name}. Choose another name.`);
  const all = [team, ...others];
  if (all.length > LIMITS.savedTeams || all.flatMap(({ roster }) => roster.members).length > LIMITS.models)
    refuse(
      `A collection holds at most ${LIMITS.savedTeams} teams and ${LIMITS.models} characters. Make room with /character remove, where there is no game.`,
    );
  return all;
}

/** Puts an intent to one saved team. */
export function reviseTeam(teams: readonly SavedTeam[], saved: SavedTeam, intent: Intent): Revision {
  const ruling = referee(gameOf(saved.rules, [saved]), COLLECTOR, [intent], NO_DICE);
  if (!ruling.ok) throw ruling.refusal;
  const { game, events } = ruling;
  const roster = { ...rosterOf(game, findTeam(game, COLLECTOR, null)), cast: saved.roster.cast };
  const favourite = game.models.find((model) => model.favourite)?.name ?? null;
  return { teams: withTeam(teams, { ...saved, roster, favourite }), events };
}

/** Newcomers join the team that is named, which may be a new one; or else the newest under their rules. */
function addToCollection(
  teams: readonly SavedTeam[],
  { rules, team, first }: { rules: RulesName; team: string | null; first: string },
  intent: IntentOf<"create" | "sample" | "import-team">,
): Revision {
  const known = team ? savedTeamNamed(teams, team) : teams.find((saved) => saved.rules === rules && !saved.roster.cast);
  if (known && known.rules !== rules)
    refuse(`${known.roster.name} is not a team for ${rulesOf({ rules }).title}. Name another team, or a new one.`);
  const name = team
    ? readName(team)
    : unusedName(foldedNames(teams.map(({ roster }) => roster)), `Team ${readName(first)}`);
  return reviseTeam(teams, known ?? emptyTeam(teams, rules, name), intent);
}

export function createSaved(
  teams: readonly SavedTeam[],
  { team, ...wanted }: { name: string; stats: string; rank: Rank | null; team: string | null },
): Revision {
  const rules = rulesFor(`${wanted.stats} ${wanted.rank ? "rank" : ""}`, (sheets) =>
    sheets.read(wanted.stats, { rank: wanted.rank ?? undefined }),
  );
  return addToCollection(teams, { rules, team, first: wanted.name }, { kind: "create", ...wanted });
}

export function sampleSaved(
  teams: readonly SavedTeam[],
  { name, as, team }: { name: string; as: string | null; team: string | null },
): Revision {
  const { name: sample, rules } = pick(everySample(), name, "sample");
  return addToCollection(teams, { rules, team, first: as ?? sample }, { kind: "sample", sample, as });
}

export function editSaved(teams: readonly SavedTeam[], intent: IntentOf<"edit"> & { character: string }): Revision {
  const { team, member } = chooseSaved(savedCharacters(teams), intent.character);
  return reviseTeam(teams, team, { ...intent, character: member.name });
}

export function useSaved(teams: readonly SavedTeam[], typed: string): Revision {
  const { team, member } = chooseSaved(savedCharacters(teams), typed);
  const cleared = teams.map((saved) => ({ ...saved, favourite: null }));
  return reviseTeam(cleared, team, { kind: "use", character: member.name });
}

/** `who` is characters and whole teams, with commas between. */
export function removeSaved(teams: readonly SavedTeam[], who: string): Revision {
  const all = savedCharacters(teams);
  const gone = splitList(who).flatMap((typed) => {
    const team = named(all, typed) ? undefined : savedTeamNamed(teams, typed);
    return team ? all.filter((each) => each.team === team) : [chooseSaved(all, typed)];
  });
  if (gone.length === 0) refuse("That names nobody. Give a character, several with commas, or a team.");
  const kept = teams.flatMap((team) => {
    const members = team.roster.members.filter((member) => !gone.some((each) => each.member === member));
    return members.length > 0 ? { ...team, roster: { ...team.roster, members } } : [];
  });
  const names = namesOf([...new Set(gone)]);
  const text = `${listed(names)} ${names.length > 1 ? "are" : "is"} out of your collection.`;
  return { teams: kept, events: [{ kind: "noted", topic: "roster", text }] };
}

/** A roster takes the place of the saved team of its name. Unless that is `meant`, it may not cost a sheet or a record. */
export function saveRoster(
  teams: readonly SavedTeam[],
  rules: RulesName,
  roster: SavedTeam["roster"],
  meant: boolean,
): Revision {
  if (roster.members.length === 0) refuse(`${roster.name} has no members to save. /character create adds one.`);
  const old = savedTeamNamed(teams, roster.name);
  const kept = foldedNames(old?.rules === rules ? roster.members : []);
  const lost = old?.roster.members.filter(({ name }) => !kept.has(fold(name))) ?? [];
  if (lost.length > 0 && !meant)
    refuse(
      `Your saved ${roster.name} has ${listed(namesOf(lost))}, who would be lost. Add as:Another name to keep both teams, or replace:True.`,
    );
  const longer =
    exceeds(old?.roster.results, roster.results) ||
    (old?.roster.exploits?.length ?? 0) > (roster.exploits?.length ?? 0) ||
    old?.roster.members.some(({ name, career }) => exceeds(career, named(roster.members, name)?.career));
  if (longer && !meant)
    refuse(
      `Your saved ${roster.name} has battles on its record that this copy has not, and they would be lost. Add as:Another name to keep both teams, or replace:True.`,
    );
  const team = { ...(old ?? emptyTeam(teams, rules, roster.name)), rules, roster };
  const text = `${roster.name} is saved${old ? ", in place of its older copy" : ""}: ${listed(namesOf(roster.members))}, with their records. Wounds, orders and awards stay in the game.`;
  return { teams: withTeam(teams, team), events: [{ kind: "noted", topic: "roster", text }] };
}

/** A file that names its team makes or adds to the saved team of that name. */
export function importSaved(
  teams: readonly SavedTeam[],
  rules: RulesName,
  { roster, team, as, rename, cast }: IntentOf<"import-team">,
): Revision {
  const place = { rules, team: as ?? team ?? roster.name, first: roster.members[0]?.name ?? "" };
  // There is no undo here, so the remarks are told without its advice.
  const { remarks = [], ...sheets } = roster;
  const added = addToCollection(teams, place, { kind: "import-team", roster: sheets, rename });
  const [changed] = added.teams;
  if (changed && typeof cast === "boolean") changed.roster.cast = cast;
  return {
    ...added,
    events: [...added.events, ...remarks.map((text) => ({ kind: "noted", topic: "roster", text }) as const)],
  };
}
