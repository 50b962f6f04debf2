import { isVacant, seatNumbered } from "../../records/seats.ts";
import type { SeenTable } from "../../records/table.ts";
import type { Career, Exploit } from "../../rules/roster-files/career.ts";
import type { Model, Team } from "../../rules/state/game.ts";
import { membersOf, teamOf } from "../../rules/state/lookup.ts";
import { isHidden } from "../../rules/state/secrets.ts";
import type { PastScene, TeamHistory } from "../../table/club/careers.ts";
import { conditionMarks } from "../games/conditions.ts";
import { viewOf } from "../games/registry.ts";
import { bold, counted, displayNames, plain, subtext, timestamp } from "../message/markdown.ts";
import { type Listing, type Passage, passagesOf } from "../message/paging.ts";
import type { Panel } from "../message/reply.ts";
import { recordText } from "../story/scene-end.ts";

const PRIVATE_SHEET = "The GM keeps this sheet private.";

function playerText(table: SeenTable, { owner }: Team): string {
  return typeof owner === "number" && isVacant(seatNumbered(table, owner))
    ? "nobody (`/game claim` takes it)"
    : displayNames(table)(owner);
}

function vitalsText({ game }: SeenTable, model: Model): string {
  const notes = [
    ...(model.vitality === 0 ? ["**out**"] : []),
    ...(isHidden(game, model.id) ? ["🔒 hidden"] : []),
    ...conditionMarks(game, model),
  ];
  return [viewOf(game).vitals(game, model), ...notes].join(" · ");
}

export function sheetPanel(table: SeenTable, model: Model): Panel {
  const { game } = table;
  const team = teamOf(game, model);
  return {
    speaker: model,
    lines: [
      vitalsText(table, model),
      ...(model.masked ? [PRIVATE_SHEET] : viewOf(game).sheet(game, model)),
      subtext(`${plain(team.name)}, played by ${playerText(table, team)}`),
    ],
  };
}

export function teamListing(table: SeenTable, team: Team): Listing {
  const { game } = table;
  const view = viewOf(game);
  const members = membersOf(game, team).map(
    (model): Passage => ({
      lines: [
        `${bold(model.name)} ${vitalsText(table, model)}`,
        subtext(model.masked ? PRIVATE_SHEET : view.summary(game, model)),
      ],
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
export function teamPassages(table: SeenTable): Passage[] {
  const { game } = table;
  if (game.teams.length === 0) return passagesOf(["There are no teams yet. `/character sample` starts yours."]);
  return game.teams.flatMap((team) =>
    passagesOf([
      `${bold(team.name)}, played by ${playerText(table, team)}`,
      ...membersOf(game, team).map((model) => `- ${plain(model.name)} ${vitalsText(table, model)}`),
    ]),
  );
}

/** Careers count every scene, but only the newest are told one by one, up to about this many lines. */
const RECORDS_TOLD = 2000;

function careerLine(name: string, career: Career): string {
  const falls = career.falls > 0 ? `, out ${counted(career.falls, "time")}` : "";
  return `${name}: ${counted(career.scenes, "scene")}, ${recordText(career)}${falls}`;
}

function exploitLine({ name, ending, good, points }: Exploit): string {
  return `${good ? "🏆" : "🥀"} ${bold(name)}: ${plain(ending)}${points > 0 ? `, and ${counted(points, "point")}` : ""}`;
}

function sceneLines({ name, at, winner, rounds, records }: PastScene): string[] {
  const result = winner === null ? "played out" : winner === records[0]?.side ? "🏆 won" : `lost to ${plain(winner)}`;
  return [
    "",
    `${bold(name)}, ${timestamp(at, "D")}: ${result}${rounds > 0 ? ` in ${counted(rounds, "round")}` : ""}`,
    ...records.map(
      (record) =>
        `- ${plain(record.name)}: ${recordText(record)}${record.fate === "standing" ? "" : ` (${record.fate})`}`,
    ),
  ];
}

export function historyListing({
  roster: { name, members, results, exploits = [] },
  former,
  scenes,
}: TeamHistory): Listing {
  const lines = [
    ...exploits.map(exploitLine),
    ...members.flatMap(({ name, career }) => (career ? careerLine(bold(name), career) : [])),
    ...former.map(({ name, career }) => careerLine(`${bold(name)} (no longer a member)`, career)),
  ];
  const played = results ? results.won + results.drawn + results.lost : 0;
  if (results) {
    const elsewhere = played > scenes.length ? ` (${played - scenes.length} brought along)` : "";
    lines.unshift(
      `${counted(played, "scene")}${elsewhere}: ${results.won} won, ${results.lost} lost, ${results.drawn} with no winner`,
    );
  }
  const untold = [...scenes];
  for (let scene = untold.pop(); scene; scene = lines.length < RECORDS_TOLD ? untold.pop() : undefined)
    lines.push(...sceneLines(scene));
  if (untold.length > 0) lines.push(subtext(`\`/game log\` has ${counted(untold.length, "earlier scene")}.`));
  return {
    title: `The history of ${plain(name)}`,
    passages: passagesOf(lines.length > 0 ? lines : ["It has not finished a scene yet."]),
  };
}
