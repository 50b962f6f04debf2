import { isVacant, seatNumbered } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import type { Model, Team } from "../../rules/state/game.ts";
import { membersOf, teamOf } from "../../rules/state/lookup.ts";
import type { PastScene } from "../../table/actions/history.ts";
import { viewOf } from "../games/registry.ts";
import { bold, counted, mentions, plain, subtext, timestamp } from "../message/markdown.ts";
import { type Listing, type Passage, passagesOf } from "../message/paging.ts";
import type { Panel } from "../message/reply.ts";
import { recordText } from "../story/story.ts";

function playerText(table: Table, { owner }: Team): string {
  return typeof owner === "number" && isVacant(seatNumbered(table, owner))
    ? "nobody (`/game claim` takes it)"
    : mentions(table)(owner);
}

function vitalsText({ game }: Table, model: Model): string {
  const notes = [...(model.vitality === 0 ? ["**out**"] : []), ...model.conditions.map(plain)];
  return [viewOf(game).vitals(game, model), ...notes].join(" · ");
}

export function sheetPanel(table: Table, model: Model): Panel {
  const { game } = table;
  const team = teamOf(game, model);
  return {
    speaker: model,
    lines: [
      vitalsText(table, model),
      ...viewOf(game).sheet(game, model),
      subtext(`${plain(team.name)}, played by ${playerText(table, team)}`),
    ],
  };
}

export function teamListing(table: Table, team: Team): Listing {
  const { game } = table;
  const view = viewOf(game);
  const members = membersOf(game, team).map(
    (model): Passage => ({
      lines: [`${bold(model.name)} ${vitalsText(table, model)}`, subtext(view.summary(game, model))],
    }),
  );
  const about = [
    `Played by ${playerText(table, team)}${team.side ? `, on the side of ${plain(team.side)}` : ""}`,
    ...view.aboutTeam(game, team),
    "",
  ];
  return {
    title: plain(team.name),
    about: team.name,
    passages: [
      ...passagesOf(about),
      ...(members.length > 0 ? members : passagesOf(["No members yet: `/character create` adds one."])),
    ],
  };
}

/** Every team, with what each member has left. */
export function teamPassages(table: Table): Passage[] {
  const { game } = table;
  if (game.teams.length === 0) return passagesOf(["There are no teams yet. `/character sample` starts yours."]);
  return game.teams.flatMap((team) =>
    passagesOf([
      `${bold(team.name)}, played by ${playerText(table, team)}`,
      ...membersOf(game, team).map((model) => `- ${plain(model.name)} ${vitalsText(table, model)}`),
    ]),
  );
}

export function historyListing(team: Team, scenes: readonly PastScene[]): Listing {
  const played = scenes
    .map((scene) => ({ ...scene, records: scene.records.filter((record) => record.team === team.id) }))
    .filter(({ records }) => records.length > 0);
  const all = played.flatMap(({ records }) => records);
  const careers = [...new Set(all.map(({ name }) => name))].map((name) => {
    const own = all.filter((record) => record.name === name);
    const total = (key: "dealt" | "taken" | "downed"): number => own.reduce((sum, record) => sum + record[key], 0);
    const falls = own.filter(({ fate }) => fate === "out").length;
    return `${bold(name)}: ${counted(own.length, "scene")}, ${recordText({ dealt: total("dealt"), taken: total("taken"), downed: total("downed") })}${falls > 0 ? `, out ${counted(falls, "time")}` : ""}`;
  });
  const told = played
    .toReversed()
    .flatMap(({ name, at, winner, rounds, records }) => [
      "",
      `${bold(name)}, ${timestamp(at, "D")}: ${winner === null ? "played out" : winner === records[0]?.side ? "🏆 won" : `lost to ${plain(winner)}`} in ${counted(rounds, "round")}`,
      ...records.map(
        (record) =>
          `- ${plain(record.name)}: ${recordText(record)}${record.fate === "standing" ? "" : ` (${record.fate})`}`,
      ),
    ]);
  return {
    title: `The history of ${plain(team.name)}`,
    passages: passagesOf(played.length > 0 ? [...careers, ...told] : ["It has not finished a scene yet."]),
  };
}
