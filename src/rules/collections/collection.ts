import { blankModel } from "../play/roster/characters.ts";
import { foundTeam } from "../play/roster/teams.ts";
import { loadGame, newGame, RULE_SETS, rulesOf } from "../referee/registry.ts";
import type { Member } from "../roster-files/roster.ts";
import type { SheetFormat } from "../roster-files/sheet-format.ts";
import type { Game, RulesName } from "../state/game.ts";
import type { Actor } from "../state/rule-set.ts";
import type { SavedTeam } from "../state/saved-team.ts";
import { fold, namesOf, pick } from "../text/names.ts";
import { attempt, listed, Refusal, refuse } from "../text/refusal.ts";
/** A collection is played as a cast is: with no budget. */
export const COLLECTOR: Actor = { owner: "gm", gm: false };

export const NO_SHEETS = "You have no sheets of your own yet. Try /character sample or /character create.";

/** Saved teams laid out as a game that is never stored, so that the rules of sheets and rolls serve them unchanged. */
export function gameOf(rules: RulesName, teams: readonly SavedTeam[]): Game {
  const game = newGame(rules, null);
  for (const { roster, favourite } of teams) {
    const team = foundTeam(game, roster.name, COLLECTOR.owner);
    team.brought = roster.results;
    team.exploits = roster.exploits;
    for (const { name, sheet, squad, portrait, leader, career } of roster.members) {
      const model = blankModel(game, team, name, sheet);
      game.models.push({ ...model, squad, portrait, brought: career, favourite: name === favourite });
      if (leader) team.leader = model.id;
    }
  }
  const loaded = loadGame(game);
  for (const model of loaded.models) {
    const { vitality, luck } = rulesOf(loaded).vitalsOf(loaded, model.sheet);
    Object.assign(model, { vitality, maxVitality: vitality, luck, maxLuck: luck });
  }
  return loaded;
}

/** The rules whose stats this text names most of. Where that is a tie, the first that can `read` it. */
export function rulesFor(text: string, read: (sheets: SheetFormat<unknown>) => unknown): RulesName {
  const words = [...new Set(fold(text).match(/\p{L}+/gu))];
  const scores = Object.values(RULE_SETS).map(({ name, sheets }) => ({
    name,
    sheets,
    known: words.filter((word) => sheets.columns.knows(word)).length,
  }));
  const best = scores.reduce((a, b) => (b.known > a.known ? b : a));
  const tied = scores.filter(({ known }) => known === best.known);
  if (tied.length === 1) return best.name;
  return (tied.find(({ sheets }) => !(attempt(() => read(sheets)) instanceof Refusal)) ?? best).name;
}

export function everySample(): { name: string; rules: RulesName }[] {
  return Object.values(RULE_SETS).flatMap(({ name: rules, sheets }) =>
    sheets.samples.map(({ name }) => ({ name, rules })),
  );
}

export interface SavedCharacter {
  /** With its team's name after it, where two teams have one of that name. */
  name: string;
  member: Member<unknown>;
  team: SavedTeam;
}

export function savedCharacters(teams: readonly SavedTeam[]): SavedCharacter[] {
  const all = teams.flatMap((team) => team.roster.members.map((member) => ({ member, team })));
  const names = all.map(({ member }) => fold(member.name));
  const isShared = (name: string): boolean => names.indexOf(name) !== names.lastIndexOf(name);
  return all.map(({ member, team }) => ({
    member,
    team,
    name: isShared(fold(member.name)) ? `${member.name} (${team.roster.name})` : member.name,
  }));
}

/** The one that is named; or else the default, or the only one. */
export function chooseSaved(among: readonly SavedCharacter[], typed?: string | null): SavedCharacter {
  const [first, second] = among;
  if (!first) refuse(NO_SHEETS);
  if (typed) return pick(among, typed, "character of yours");
  const favourite = among.find(({ member, team }) => member.name === team.favourite);
  if (favourite || !second) return favourite ?? first;
  return refuse(`Which character: ${listed(namesOf(among), "or")}? Name one, or choose a default with /character use.`);
}

/** The one that is named, or else the newest. */
export function findSavedTeam(teams: readonly SavedTeam[], typed?: string | null): SavedTeam {
  const [newest] = teams;
  if (!newest) refuse(NO_SHEETS);
  if (!typed) return newest;
  return pick(
    teams.map((team) => ({ name: team.roster.name, team })),
    typed,
    "team of yours",
  ).team;
}

export function savedTeamNamed(teams: readonly SavedTeam[], name: string): SavedTeam | undefined {
  return teams.find(({ roster }) => fold(roster.name) === fold(name));
}
