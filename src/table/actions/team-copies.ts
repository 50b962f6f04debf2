import { seatOf } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import { lossesOf } from "../../rules/play/characters.ts";
import { rosterOf } from "../../rules/play/teams.ts";
import type { Team } from "../../rules/state/game.ts";
import type { Intent } from "../../rules/state/intents.ts";
import { membersOf } from "../../rules/state/lookup.ts";
import { candidates } from "../../rules/text/names.ts";
import { listed, quoted, refuse } from "../../rules/text/refusal.ts";
import type { Tables } from "../core/tables.ts";
import { tablesOf } from "./history.ts";

export interface Source {
  key: string;
  name: string;
  table: Table;
  team: Team;
}

/** Someone's teams in other games under the same rules. */
export async function copySources(tables: Tables, here: Table, userId: string): Promise<Source[]> {
  const others = (await tablesOf(tables, userId, "all")).filter(
    ({ id, game }) => id !== here.id && game.rules === here.game.rules,
  );
  return others.flatMap((table) => {
    const seat = seatOf(table, userId);
    return table.game.teams
      .filter((team) => team.owner === seat?.seat && membersOf(table.game, team).length > 0)
      .map((team) => ({ key: `${table.id}/${team.id}`, name: team.name, table, team }));
  });
}

/** Games are often left with the same name, so what the team has left tells them apart. */
export function labelOf({ name, table, team }: Source): string {
  const members = membersOf(table.game, team);
  const total = (key: "vitality" | "maxVitality"): number => members.reduce((sum, model) => sum + model[key], 0);
  return `${name} (${table.name}, ♥ ${total("vitality")}/${total("maxVitality")})`;
}

/** `from` is a suggestion's key, a channel's mention, or the name of a team or a game. Wounds and lost Luck come too. */
export function copyIntent(sources: readonly Source[], from: string): Intent {
  if (sources.length === 0)
    refuse("You have no team under these rules in another channel. /team import reads one from a file.");
  const channel = /^<#(\d+)>$/.exec(from.trim())?.[1];
  const [source, another] =
    [
      sources.filter(({ key, table }) => key === from || table.channelId === channel),
      sources.filter((source) => labelOf(source) === from),
      sources.filter(({ name }) => candidates(sources, from).some((twin) => twin.name === name)),
      sources.filter(({ table }) => candidates([table], from).length > 0),
    ].find((found) => found.length > 0) ?? [];
  if (!source || another) {
    const known = listed(sources.map(labelOf), "or");
    refuse(
      `${quoted(from)} ${source ? "could be more than one" : "is none"} of your teams. Pick from the suggestions: ${known}.`,
    );
  }
  const { game } = source.table;
  return {
    kind: "import-team",
    roster: rosterOf(game, source.team),
    losses: membersOf(game, source.team).map(lossesOf),
  };
}
