import { setImmediate } from "node:timers/promises";
import type { Entry } from "../../records/journal.ts";
import type { Table } from "../../records/table.ts";
import { rosterOf } from "../../rules/play/roster/teams.ts";
import { type Career, careerOf, NO_RESULTS, outcomeOf, summed } from "../../rules/roster-files/career.ts";
import type { Roster } from "../../rules/roster-files/roster.ts";
import type { EventOf } from "../../rules/state/events.ts";
import type { Team } from "../../rules/state/game.ts";
import { membersOf } from "../../rules/state/lookup.ts";
import type { Named } from "../../rules/text/names.ts";
import { entriesSaying, sceneEndings } from "../../store/journal.ts";
import { outingsOfTeam } from "../../store/outings.ts";
import type { Tables } from "../core/tables.ts";
export type PastScene = EventOf<"scene-ended"> & { at: number; entry: number };

/** The journal's words for the two changes that part a model from the name and the team in its records. */
const RENAMED = " is now called ";
const MOVED = " now belong";

/** Who bore a name, and the one team that it is known to have been in, unless it has moved since. */
type Bearers = Map<string, { model: number; team: number | null }>;

/** Takes the bearers of names back to before an entry. */
function rewind(bearers: Bearers, { events }: Entry): void {
  // A team's renaming has the same words, but shows no sheet.
  const [edited] = events.flatMap((event) => (event.kind === "sheet" && event.change === "edited" ? event.names : []));
  for (const event of events) {
    if (event.kind !== "noted" || event.topic !== "roster") continue;
    const { text } = event;
    const ending = `${RENAMED}${edited}.`;
    if (edited && text.endsWith(ending)) {
      const [bearer, old] = [bearers.get(edited), text.slice(0, -ending.length)];
      bearers.delete(edited);
      bearers.delete(old);
      if (bearer) bearers.set(old, bearer);
    } else if (text.includes(MOVED)) {
      const who = text.slice(0, text.indexOf(MOVED));
      for (const [name, bearer] of bearers) if (who.includes(name) || who.endsWith(" more")) bearer.team = null;
    }
  }
}

/** The first release kept records by name and team. Reading the journal backwards from today finds whose each was. */
async function identify({ db }: Tables, { id, game }: Table, scenes: readonly PastScene[]): Promise<void> {
  const changes: Entry[] = [];
  for await (const page of entriesSaying(db, id, [RENAMED, MOVED])) changes.push(...page);
  const bearers: Bearers = new Map(game.models.map(({ id, name, team }) => [name, { model: id, team }]));
  for (const { entry, records } of scenes.toReversed()) {
    for (let change = changes.at(-1); change && change.number > entry; change = changes.at(-1)) {
      rewind(bearers, change);
      changes.pop();
    }
    for (const record of records) {
      const bearer = bearers.get(record.name);
      if (bearer && (bearer.team ?? record.team) === record.team) record.model ??= bearer.model;
    }
    await setImmediate();
  }
}

export async function pastScenes(tables: Tables, table: Table): Promise<PastScene[]> {
  const scenes: PastScene[] = [];
  for await (const { at, number, events } of sceneEndings(tables.db, table.id))
    for (const event of events) if (event.kind === "scene-ended") scenes.push({ ...event, at, entry: number });
  const unnamed = scenes.filter(({ records }) => records.some(({ model }) => model === undefined));
  if (unnamed.length > 0) await identify(tables, table, unnamed);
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
  const careers = new Map<number | string | undefined, Career | undefined>(
    members.map(({ id, brought }) => [id, brought]),
  );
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
  for (const [index, member] of roster.members.entries()) member.career = careers.get(members[index]?.id);
  if (scenes.length + outings.length > 0) roster.results = results;
  return { roster, former: [...former.values()], scenes };
}
