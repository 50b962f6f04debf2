import { setImmediate } from "node:timers/promises";
import type { Table } from "../../records/table.ts";
import { rosterOf } from "../../rules/play/roster/teams.ts";
import {
  type Career,
  careerOf,
  MOST_EXPLOITS,
  NO_RESULTS,
  outcomeOf,
  summed,
} from "../../rules/roster-files/career.ts";
import type { Roster } from "../../rules/roster-files/roster.ts";
import type { EventOf } from "../../rules/state/events.ts";
import type { Team } from "../../rules/state/game.ts";
import { membersOf } from "../../rules/state/lookup.ts";
import type { Named } from "../../rules/text/names.ts";
import { sceneEndings } from "../../store/journal.ts";
import { outingsOfTeam } from "../../store/outings.ts";
import type { Tables } from "../core/tables.ts";
export type PastScene = EventOf<"scene-ended"> & { at: number; entry: number };

export async function pastScenes(tables: Tables, table: Table): Promise<PastScene[]> {
  const scenes: PastScene[] = [];
  for await (const { at, number, events } of sceneEndings(tables.db, table.id))
    for (const event of events) if (event.kind === "scene-ended") scenes.push({ ...event, at, entry: number });
  return scenes;
}

export interface TeamHistory {
  /** With each member's whole career and the team's results, here, in challenges and before it came here. */
  roster: Roster<unknown> & Named;
  /** What those who have gone did for it. */
  former: { name: string; career: Career }[];
  /** Its scenes in this game, with its own records alone. */
  scenes: PastScene[];
}

/** Each record is read once, and other games have a turn between scenes. */
export async function historyOf(tables: Tables, table: Table, team: Team): Promise<TeamHistory> {
  const members = membersOf(table.game, team);
  const careers = new Map<number | string | null, Career | undefined>(members.map(({ id, brought }) => [id, brought]));
  const former = new Map<number | string, TeamHistory["former"][number]>();
  let results = { ...NO_RESULTS, ...team.brought };
  const outings = await outingsOfTeam(tables.db, table.id, team.id);
  for (const outing of outings) {
    results = summed(outing.results, results);
    for (const { member, career } of outing.members)
      if (careers.has(member)) careers.set(member, summed(career, careers.get(member)));
  }
  const scenes: PastScene[] = [];
  for (const scene of await pastScenes(tables, table)) {
    for (const record of scene.records) {
      const { model, name } = record;
      if (careers.has(model)) careers.set(model, summed(careerOf(record), careers.get(model)));
      else if (record.team === team.id)
        former.set(model ?? name, { name, career: summed(careerOf(record), former.get(model ?? name)?.career) });
    }
    const records = scene.records.filter((record) => record.team === team.id);
    if (records.length > 0) {
      scenes.push({ ...scene, records });
      results[outcomeOf(scene.winner, records[0]?.side)]++;
    }
    await setImmediate();
  }
  const roster = rosterOf(table.game, team);
  for (const [index, member] of roster.members.entries()) member.career = careers.get(members[index]?.id ?? null);
  const titles = outings.flatMap(({ exploit }) => exploit ?? []);
  if (titles.length > 0) roster.exploits = [...(roster.exploits ?? []), ...titles].slice(-MOST_EXPLOITS);
  if (scenes.length + outings.length > 0) roster.results = results;
  return { roster, former: [...former.values()], scenes };
}
