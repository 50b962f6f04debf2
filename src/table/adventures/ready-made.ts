import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { packageFile } from "../../package-files.ts";
import { actorAt } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import { parseAdventure } from "../../rules/adventures/file.ts";
import type { Adventure } from "../../rules/adventures/format.ts";
import type { SceneStart } from "../../rules/adventures/opening.ts";
import type { Scenario } from "../../rules/adventures/scenario.ts";
import { fieldFor } from "../../rules/adventures/scenario.ts";
import type { Bout } from "../../rules/adventures/spar-setup.ts";
import { rematchOpening, SPARRING_RULES, sparOpening } from "../../rules/adventures/spar-setup.ts";
import { type Battlefield, openField, readSize } from "../../rules/battlefield/field.ts";
import { readMap } from "../../rules/battlefield/map-text.ts";
import { UNTITLED } from "../../rules/play/scene/scenes.ts";
import { fieldInView } from "../../rules/play/things/things.ts";
import { candidates, fold } from "../../rules/text/names.ts";
import { listed, quoted, referToGm, refuse } from "../../rules/text/refusal.ts";
import { pastScenes } from "../club/careers.ts";
import type { Outcome } from "../core/finish.ts";
import type { Caller, Tables } from "../core/tables.ts";
import type { Visit } from "../core/update.ts";
import { play } from "../core/update.ts";
import { startGame } from "../play/lifecycle.ts";
import { openScene } from "../play/open-scene.ts";
import { readScenario, readyScenarios } from "./scenarios.ts";

export interface ReadyMap {
  /** The name of its file, which is what people type. */
  name: string;
  field: Battlefield;
}

let maps: ReadyMap[] | undefined;

/** The battlefields that ship with the bot: every text file in `maps`. */
export function readyMaps(): ReadyMap[] {
  maps ??= readdirSync(packageFile("maps"))
    .filter((file) => file.endsWith(".txt"))
    .map((file) => {
      const name = basename(file, ".txt");
      return { name, field: readMap(readFileSync(packageFile("maps", file), "utf8"), name) };
    });
  return maps;
}

/** SuperSystem's 3′ table. */
export function usualField(): Battlefield {
  return openField(36, 36);
}

/** A ready-made battlefield, a size such as `24x24`, or `none`. */
export function readField(typed: string): Battlefield | null {
  if (fold(typed) === "none") return null;
  const size = readSize(typed);
  if (size) return openField(size.width, size.height);
  const byFile = candidates(readyMaps(), typed).map(({ field }) => field);
  const [only, other] =
    byFile.length > 0
      ? byFile
      : candidates(
          readyMaps().map(({ field }) => field),
          typed,
        );
  if (only && !other) return structuredClone(only);
  return refuse(
    `There is no map called ${quoted(typed)}. Choose ${listed([...readyMaps().map(({ name }) => name), "a size such as 24x24", "none"], "or")}.`,
  );
}

/** What a game's `map` takes: any battlefield, or a real table. */
export function readSurface(typed: string): { field: Battlefield | null; tabletop: boolean } {
  const tabletop = /^table(?:[ -]?top)?$/.test(fold(typed));
  return { field: tabletop ? null : readField(typed), tabletop };
}

/** Where a challenge is fought: in a scenario, which has its own map, or on a map, by default the arena. */
export function readGround(
  map: string | null,
  typed: string | null,
): { field: Battlefield | null; scenario: Scenario | undefined } {
  const scenario = readScenario(typed);
  if (scenario && map) refuse(`${scenario.name} has a map of its own. Leave out map, or scenario.`);
  return { field: scenario ? fieldFor(scenario) : readField(map ?? "arena"), scenario };
}

let adventures: Adventure[] | undefined;

/** The adventures that ship with the bot: every JSON file in `adventures`. */
export function readyAdventures(): Adventure[] {
  adventures ??= readdirSync(packageFile("adventures"))
    .filter((file) => file.endsWith(".json"))
    .map((file) => parseAdventure(readFileSync(packageFile("adventures", file), "utf8")));
  return adventures;
}

/** Nothing would be lost by laying another battlefield over this one. */
function isReadyMade(field: Battlefield | null): boolean {
  if (!field) return true;
  const stock = [openField(field.width, field.height), ...readyMaps().map((map) => map.field)];
  return [...stock, ...readyScenarios().map(fieldFor)].some(({ rows }) => rows.join() === field.rows.join());
}

/** Anyone may begin a scene. A scenario brings its map, so only the GM may put one in the place of a map that they drew. */
export async function beginScene(visit: Visit, start: SceneStart): Promise<void> {
  const { game } = visit.table;
  const { turns, name, teams, scenario } = start;
  if (scenario && game.tabletop)
    refuse("A scenario needs the bot's own map. At a real table, leave it out, and End… names the winner.");
  if (scenario && turns === false) refuse("A scenario is a battle, and is played in turns. Leave turns out.");
  if (game.scene && typeof turns === "boolean" && !name && !teams && !scenario)
    return play(visit, { kind: "turns", on: turns });
  const swaps = start.scenario && !game.scene && !isReadyMade(fieldInView(game));
  if (swaps && !actorAt(visit.seat).gm)
    referToGm(
      `A scenario's map would replace ${fieldInView(game)?.name}.`,
      "That is the GM's own, so ask them to start it.",
    );
  const { ledger } = visit.table;
  if (!actorAt(visit.seat).gm || scenario) return openScene(visit, { start });
  const title = (game.draft?.scene.name ?? UNTITLED) === UNTITLED ? ledger.writing : undefined;
  delete ledger.writing;
  return openScene(visit, { start: { ...start, name: name ?? title } });
}

export async function lastBout(tables: Tables, table: Table): Promise<Bout | undefined> {
  const last = (await pastScenes(tables, table)).at(-1);
  return last && { ...last, scenario: readyScenarios().find(({ id }) => id === last.scenario) };
}

/** A battle against the bot, in a game that is started for it if need be. */
export async function spar(
  tables: Tables,
  caller: Caller,
  as: string | null,
  against: string | null,
  typed: string | null = null,
): Promise<Outcome> {
  const scenario = readScenario(typed);
  const table = await tables.find(caller);
  const here = table?.channelId === caller.channelId && table.status !== "ended";
  const last = here ? await lastBout(tables, table) : undefined;
  // A plain battle after a scenario is fought where sparring began.
  const leaving = last?.scenario && !scenario && (as || against || typed);
  const bout = leaving ? { ...last, name: "Sparring", scenario: undefined } : last;
  const begin = (visit: Visit): Promise<void> => {
    const { game, ledger } = visit.table;
    const opening = sparOpening(game, actorAt(visit.seat), { as, against, scenario, amongFriends: ledger.spar }, bout);
    if (leaving && isReadyMade(game.field))
      opening.setup?.unshift({ intent: { kind: "field", field: readField("arena") } });
    return openScene(visit, opening);
  };
  if (here) return tables.visit(caller, begin);
  return startGame(tables, caller, { rules: SPARRING_RULES, usualField: readField("arena"), toRun: true }, begin);
}

/** The last scene again, with everyone in it rested. */
export async function rematch(tables: Tables, visit: Visit): Promise<void> {
  const last = (await lastBout(tables, visit.table)) ?? refuse("No scene has ended here. /scene start begins one.");
  await openScene(visit, rematchOpening(visit.table.game, last));
}
