import { actorOf } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import { saveRoster } from "../../rules/collections/changes.ts";
import { lossesOf } from "../../rules/play/roster/characters.ts";
import type { GameEvent } from "../../rules/state/events.ts";
import type { Team } from "../../rules/state/game.ts";
import type { IntentOf } from "../../rules/state/intents.ts";
import { findTeam, membersOf, owns } from "../../rules/state/lookup.ts";
import type { SavedTeam } from "../../rules/state/saved-team.ts";
import { candidates, fold, foldedNames, readName } from "../../rules/text/names.ts";
import { listed, quoted, refuse } from "../../rules/text/refusal.ts";
import type { Caller, Tables } from "../core/tables.ts";
import { tablesOf } from "../play/history.ts";
import { historyOf } from "./careers.ts";
import { collectionOf, reviseCollection } from "./collections.ts";
/** A team that can be copied: a saved one, or one in another game. */
export type Source = { key: string; name: string; label: string } & (
  | { saved: SavedTeam }
  | { table: Table; team: Team }
);

function inGameSource(table: Table, team: Team): Source {
  const members = membersOf(table.game, team);
  const total = (key: "vitality" | "maxVitality"): number => members.reduce((sum, model) => sum + model[key], 0);
  // Games are often left with the same name, so what the team has left tells them apart.
  const label = `${team.name} (${table.name}, ♥ ${total("vitality")}/${total("maxVitality")})`;
  return { key: `${table.id}/${team.id}`, name: team.name, label, table, team };
}

/** Someone's teams under the same rules: those they have saved, then those in other games, with the casts that they run. */
export async function copySources(tables: Tables, here: Table, userId: string): Promise<Source[]> {
  const { rules } = here.game;
  const saved = (await collectionOf(tables, userId, rules)).map((saved) => {
    const { name } = saved.roster;
    return { key: `saved/${saved.id}`, name, label: `${name} (saved)`, saved };
  });
  const others = (await tablesOf(tables, userId, "all")).filter(
    ({ id, game }) => id !== here.id && game.rules === rules,
  );
  const playing = others.flatMap((table) =>
    table.game.teams
      .filter((team) => owns(actorOf(table, userId), team.owner) && membersOf(table.game, team).length > 0)
      .map((team) => inGameSource(table, team)),
  );
  return [...saved, ...playing];
}

/** `from` is a suggestion's key, a channel's mention, or the name of a team or a game. A saved team comes before its namesakes. */
export function pickSource(sources: readonly Source[], from: string): Source {
  if (sources.length === 0)
    refuse("You have no team under these rules, saved or in another channel. /team import reads one from a file.");
  const channel = /^<#(\d+)>$/.exec(from.trim())?.[1];
  const inGames = (matches: (table: Table) => boolean): Source[][] => {
    const found = sources.filter((source) => "table" in source && matches(source.table));
    return [found.filter((source) => "team" in source && source.team.owner !== "gm"), found];
  };
  const names = foldedNames(candidates(sources, from));
  const namesakes = sources.filter(({ name }) => names.has(fold(name)));
  const [source, another] =
    [
      sources.filter(({ key, label }) => key === from || label === from),
      ...inGames((table) => table.channelId === channel),
      names.size === 1 ? namesakes.filter((source) => "saved" in source) : [],
      namesakes,
      ...inGames((table) => candidates([table], from).length > 0),
    ].find((found) => found.length > 0) ?? [];
  if (source && !another) return source;
  const known = listed(
    sources.map(({ label }) => label),
    "or",
  );
  return refuse(
    `${quoted(from)} ${source ? "could be more than one" : "is none"} of your teams. Pick from the suggestions: ${known}.`,
  );
}

/** A saved team arrives rested. One from another game brings its wounds and lost Luck. */
export async function copyIntent(tables: Tables, source: Source): Promise<IntentOf<"import-team">> {
  if ("saved" in source)
    return { kind: "import-team", roster: source.saved.roster, from: { name: "its player's collection", left: [] } };
  const { table, team } = source;
  const members = membersOf(table.game, team);
  const { roster, scenes } = await historyOf(tables, table, team);
  const left = [
    team.award > 0 && `an award of ${team.award} points`,
    members.some(({ conditions }) => conditions.length > 0) && "conditions",
    [team, ...members].some(({ orders }) => Object.keys(orders).length > 0) && "standing orders",
    team.side !== null && "its side",
    scenes.length > 0 && "the story of each scene",
  ].flatMap((part) => part || []);
  return { kind: "import-team", roster, losses: members.map(lossesOf), from: { name: "another game", left } };
}

/** Puts one of the caller's teams in the game here into their collection. */
export async function saveTeam(
  tables: Tables,
  caller: Caller,
  wanted: { team: string | null; as: string | null; replace: boolean | null },
): Promise<GameEvent[]> {
  const table = await tables.read(caller);
  const by = actorOf(table, caller.user.id);
  const team = findTeam(table.game, by, wanted.team);
  if (!owns(by, team.owner)) refuse(`${team.name} is not your team. /team export saves anyone's sheets as a file.`);
  const { roster } = await historyOf(tables, table, team);
  const name = readName(wanted.as ?? team.name);
  return reviseCollection(tables, caller, (teams) =>
    saveRoster(teams, table.game.rules, { ...roster, name }, wanted.replace ?? false),
  );
}
