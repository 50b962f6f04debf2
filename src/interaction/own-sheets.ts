import { actorOf } from "../records/seats.ts";
import type { SeenTable } from "../records/table.ts";
import type { Revision } from "../rules/collections/changes.ts";
import { createSaved, editSaved } from "../rules/collections/changes.ts";
import { COLLECTOR, chooseSaved, gameOf, savedCharacters } from "../rules/collections/collection.ts";
import { planRollIn } from "../rules/collections/sheet-rolls.ts";
import { RANKS } from "../rules/dice/action-roll.ts";
import type { RollPlan, RollRequest } from "../rules/dice/roll-plan.ts";
import { readsSheet } from "../rules/dice/roll-plan.ts";
import { rulesOf } from "../rules/referee/registry.ts";
import { seenBy } from "../rules/referee/seen.ts";
import { likelyModels, splitList } from "../rules/state/lookup.ts";
import type { SavedTeam } from "../rules/state/saved-team.ts";
import type { Seen } from "../rules/state/secrets.ts";
import { LIMITS } from "../rules/text/limits.ts";
import { candidates, named, namesOf } from "../rules/text/names.ts";
import { collectionOf, makesWayForCollection, reviseCollection } from "../table/club/collections.ts";
import type { Press } from "../views/message/presses.ts";
import type { Reply } from "../views/message/reply.ts";
import { revisedReply } from "../views/pages/collection.ts";
import { formOf, refusedForm } from "../views/turn/forms.ts";
import type { Call, Response } from "./call.ts";

import type { Suggester, Suggestion } from "./suggest.ts";
import { listOf, myCharacters } from "./suggest.ts";

type OwnSheetPress = Extract<Press, { kind: "own-sheet" }>;

export function collectionIn({ tables, caller }: Call): Promise<SavedTeam[]> {
  return collectionOf(tables, caller.user.id);
}

/**
 * The game that a command about sheets means, or null if it means its user's collection. Where it could mean either, the
 * collection comes first, and the game is reached by a name that only it has. `adding` commands need no sheet to be there.
 */
export async function gameMeant(call: Call, typed: string | null, { adding = false } = {}): Promise<SeenTable | null> {
  const table = await call.tables.findSeen(call.caller);
  if (!table || !makesWayForCollection(table)) return table;
  const teams = await collectionIn(call);
  const [name] = splitList(typed ?? "");
  const saved = teams.flatMap(({ roster }) => [roster, ...roster.members]);
  const here = [...table.game.teams, ...table.game.models];
  const onlyHere =
    name && !named(saved, name) && (named(here, name) || (candidates(here, name)[0] && !candidates(saved, name)[0]));
  return !onlyHere && (adding || teams.length > 0) ? null : table;
}

export async function changeCollection(
  { tables, caller }: Call,
  revise: (teams: SavedTeam[]) => Revision,
): Promise<Reply> {
  return revisedReply(await reviseCollection(tables, caller, revise));
}

export function ownSheetForm(press: OwnSheetPress, name: string, stats: string): Response {
  const hint = "Or for SuperSystem: Strike 8 Strength 4 Dodge 7 Toughness 4 Mind 2 Resolve 3 Sense 2 AP 9 Vitality 7";
  const about = "For Pulp Action, any skills with levels from 1 to 10: agility 3, intuition 4, weapons 2, luck 2";
  return {
    form: formOf(press, press.editing ? `Edit ${name}` : "A new character", [
      { id: "name", label: "Name", hint: "A name", required: true, value: name },
      { id: "stats", label: "Stats", hint, about, value: stats, long: LIMITS.stats },
    ]),
  };
}

export async function editOwnSheetForm(call: Call, typed: string): Promise<Response> {
  const { name, member, team } = chooseSaved(savedCharacters(await collectionIn(call)), typed);
  const press = { kind: "own-sheet", editing: true, rank: "", name } as const;
  return ownSheetForm(press, member.name, rulesOf(team).sheets.write(member.sheet));
}

export function submitOwnSheet(call: Call, press: OwnSheetPress, name: string, stats: string): Promise<Response> {
  const rank = RANKS.find((known) => known === press.rank) ?? null;
  return changeCollection(call, (teams) =>
    press.editing
      ? editSaved(teams, { kind: "edit", character: press.name, stats, whole: true, rename: name })
      : createSaved(teams, { name, stats, rank, team: press.name || null }),
  ).catch((error: unknown) => refusedForm(error, [name, stats], press));
}

/** Suggests from the game, from the collection, or from both where a command could mean either. */
export function orSaved(suggest: Suggester, saved: (teams: readonly SavedTeam[]) => readonly Suggestion[]): Suggester {
  return async (typing) => {
    const { table, call } = typing;
    const own = !table || makesWayForCollection(table) ? saved(await collectionIn(call)) : [];
    return [...own, ...(table ? await suggest(typing) : [])];
  };
}

export function savedNames(teams: readonly SavedTeam[]): string[] {
  return namesOf(savedCharacters(teams));
}

export function savedTeamNames(teams: readonly SavedTeam[]): string[] {
  return teams.map(({ roster }) => roster.name);
}

export const myOwnCharacters: Suggester = async (typing) => {
  const own = orSaved(
    () => [],
    (teams) => [...savedNames(teams), ...savedTeamNames(teams)],
  );
  return [...(await listOf(own)(typing)), ...(await myCharacters(typing))];
};

/** Plain dice need no collection, so it is not fetched for them. */
export async function collectionFor(call: Call, request: RollRequest): Promise<SavedTeam[]> {
  return readsSheet(request) ? collectionIn(call) : [];
}

/** The game that a roll is read in and told to, unless it is read from the collection alone. */
export function tableForRoll(call: Call, request: RollRequest): Promise<SeenTable | null> {
  return readsSheet(request) ? gameMeant(call, request.character ?? null) : call.tables.findSeen(call.caller);
}

/** How a roll is read where it is no part of a game's story. */
export async function planRollAt(call: Call, table: SeenTable | null, request: RollRequest): Promise<RollPlan> {
  const by = table ? actorOf(table, call.caller.user.id) : COLLECTOR;
  return planRollIn(table?.game ?? null, by, request, await collectionFor(call, request));
}

/**
 * The game here, unless the caller has no character in it and `first` names nothing in it.
 * Then it is their saved teams, under the rules of the one that `choose` finds.
 */
export async function gameOrCollection(
  call: Call,
  first: string,
  choose: (teams: readonly SavedTeam[]) => SavedTeam,
): Promise<Seen> {
  const table = await gameMeant(call, first);
  const teams = table && isPlaying(call, table) ? [] : await collectionIn(call);
  if (table && (teams.length === 0 || candidates([...table.game.models, ...table.game.teams], first).length > 0))
    return table.game;
  const chosen = choose(teams);
  const others = teams.filter(({ id, rules }) => rules === chosen.rules && id !== chosen.id);
  return seenBy(gameOf(chosen.rules, [chosen, ...others]), COLLECTOR);
}

function isPlaying({ caller }: Call, table: SeenTable): boolean {
  return likelyModels(table.game, actorOf(table, caller.user.id)).length > 0;
}

/** For a roll: what the game suggests, and for someone with no character in it, what their collection does too. */
export function withSaved(
  suggest: Suggester,
  saved: (teams: readonly SavedTeam[]) => readonly Suggestion[],
): Suggester {
  return async (typing) => {
    const { table, call } = typing;
    const playing = table && isPlaying(call, table) && !makesWayForCollection(table);
    return [...(playing ? [] : saved(await collectionIn(call))), ...(await suggest(typing))];
  };
}

export function savedSkills(teams: readonly SavedTeam[]): string[] {
  const skills = teams.flatMap((team) =>
    gameOf(team.rules, [team]).models.flatMap((model) => rulesOf(team).skillsOf(model)),
  );
  return [...new Set(skills)];
}

export function savedMembers(teams: readonly SavedTeam[]): string[] {
  return teams.flatMap(({ roster }) => namesOf(roster.members));
}
