import { dataAddress } from "../../records/pictures.ts";
import { actorAt } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import { sceneAfter, sceneReached } from "../../rules/adventures/branches.ts";
import { writeAdventure } from "../../rules/adventures/file.ts";
import type { Adventure, AdventureScene } from "../../rules/adventures/format.ts";
import { sittingOut, staging } from "../../rules/adventures/staging.ts";
import type { Game } from "../../rules/state/game.ts";
import { openChoices } from "../../rules/state/party.ts";
import { namesOf } from "../../rules/text/names.ts";
import { referToGm, refuse } from "../../rules/text/refusal.ts";
import { keepAdventure, keptAdventure } from "../../store/adventures.ts";
import type { Db } from "../../store/schema.ts";
import type { Tables } from "../core/tables.ts";
import type { Visit } from "../core/update.ts";
import { openScene } from "../play/open-scene.ts";
import { storedPictures } from "../play/pictures.ts";
import type checkAdventure from "../workers/adventure.ts";
import { job } from "../workers/pool.ts";
import { readyAdventures } from "./ready-made.ts";

/** Many times what the largest honest file takes. */
const PATIENCE = 60_000;
const checkJob = job<typeof checkAdventure>("src/table/workers/adventure.ts");

export function checkedAdventure(given: Uint8Array | Adventure): ReturnType<typeof checkAdventure> {
  const signal = AbortSignal.timeout(PATIENCE);
  return checkJob
    .run(given, signal)
    .catch((error: unknown) =>
      signal.aborted
        ? refuse("That adventure took too long to check. Try again, or split it into two adventures.")
        : Promise.reject(error),
    );
}

/** The game's own, and then those that ship with the bot. Only a GM may be shown them. */
export async function adventuresAt({ db }: Pick<Tables, "db">, { id }: Table): Promise<Adventure[]> {
  const own = await keptAdventure(db, id);
  return own ? [own, ...readyAdventures().filter(({ name }) => name !== own.name)] : readyAdventures();
}

export function keepWith({ table, writes }: Visit, adventure: Adventure): void {
  writes.push((db) => keepAdventure(db, table.id, adventure));
}

/** What only the GM is told of the models that a scene found on the roster. */
export interface Leftovers {
  /** The last scene's hidden parts, which have been removed. */
  unfound: string[];
  idle: string[];
}

export async function stageScene(visit: Visit, adventure: Adventure, scene: AdventureScene): Promise<Leftovers> {
  const { table } = visit;
  const { hidden } = table.game;
  const opening = staging(table.game, adventure, scene);
  const dismissed = opening.setup?.flatMap(({ intent }) => (intent.kind === "dismiss" ? intent.models : [])) ?? [];
  await openScene(visit, opening);
  delete table.ledger.writing;
  const unfound = hidden.flatMap(({ model }) => (dismissed.includes(model.id) ? model : []));
  return { unfound: namesOf(unfound), idle: table.game.scene ? namesOf(sittingOut(table.game)) : [] };
}

/** Refuses a button of a scene that the game has left. The first card of an adventure with no GM counts as scene 0. */
export function requireStillAt({ bookmark, scene }: Game, number: number): void {
  if ((bookmark?.scene ?? 0) !== number) refuse("The adventure has moved on since that card. /game recap says how.");
  if (scene) refuse(`${scene.name} is still under way. /turn shows it.`);
}

/** The open choice that a button names by the start of its label, if it names one. */
export function choiceMeant(game: Game, start: string): string | undefined {
  const labels = openChoices(game).map(({ label }) => label);
  if (!start && labels.length === 0) return undefined;
  return (
    labels.find((label) => label === start) ??
    labels.find((label) => start && label.startsWith(start)) ??
    refuse("The choices have changed since that card. /turn shows them.")
  );
}

/** The same, which the channel is then told. */
export function takeChoice({ table, events }: Visit, start: string): string | undefined {
  const choice = choiceMeant(table.game, start);
  if (choice) events.push({ kind: "noted", topic: "gm", text: `The party chooses: ${choice}` });
  return choice;
}

/** The scene that follows this one of a GM's adventure, if that is still where the game is. */
export async function nextScene(visit: Visit, number: number, label: string): Promise<[Adventure, AdventureScene]> {
  const { game } = visit.table;
  requireStillAt(game, number);
  if (!actorAt(visit.seat).gm) referToGm("", "Only the GM can open the next scene. Ask them.");
  const adventure =
    (await adventuresAt(visit, visit.table)).find((each) => sceneReached(game, each)) ??
    refuse(
      `This game no longer has ${game.bookmark?.name}. Give it to /gm adventure as file, with scene:${number + 1}.`,
    );
  const reached = sceneReached(game, adventure);
  const choice = takeChoice(visit, label);
  const scene =
    (reached && sceneAfter(adventure, reached, { ...game.bookmark, choice })) ??
    refuse(`That was the last scene of ${adventure.name}. /scene start begins one of your own.`);
  return [adventure, scene];
}

/** Its file, with each picture where it is first shown. One that has been erased is left out. */
export async function adventureFile(db: Db, adventure: Adventure): Promise<Buffer> {
  const addresses = new Map(
    (await storedPictures({ db }, adventure)).map(({ id, bytes }) => [id, dataAddress(Buffer.from(bytes))]),
  );
  const stored = (key: string, value: string): unknown =>
    key !== "picture" || addresses.has(value) ? value : undefined;
  let text = writeAdventure(JSON.parse(JSON.stringify(adventure, stored)));
  for (const [id, address] of addresses) text = text.replace(`"picture": "${id}"`, `"picture": "${address}"`);
  return Buffer.from(text);
}
