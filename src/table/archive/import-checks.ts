import type { Entry, TableEvent } from "../../records/journal.ts";
import { bytesAt, isAsStored, type Picture, pictureOfBytes, picturesIn } from "../../records/pictures.ts";
import { writeAdventure } from "../../rules/adventures/file.ts";
import type { Adventure } from "../../rules/adventures/format.ts";
import { faultIn } from "../../rules/checks/consistency.ts";
import { loadGame } from "../../rules/referee/registry.ts";
import type { Game } from "../../rules/state/game.ts";
import { readName } from "../../rules/text/names.ts";
import { attempt, quoted, Refusal } from "../../rules/text/refusal.ts";
import {
  type FileNote,
  GAME_FORMAT,
  type GameFile,
  readGameFile,
  refuseFile,
  shaped,
  timeSchema,
} from "./game-file.ts";
import { openFile } from "./opening.ts";

/** Storing this much JSON holds nobody else up. */
const PAGE_CHARACTERS = 50_000;
const LONGEST_TEXT = 5000;

/** A game file that has passed every check. */
export interface CheckedImport {
  name: string;
  game: Game;
  adventure: Adventure | undefined;
  notes: FileNote[];
  pictures: Picture[];
  seats: number;
  entries: number;
  /** Lists of entries, as JSON: text crosses between threads at once, and can then be taken in a page at a time. */
  pages: string[];
}

function holdsLongText(value: unknown): boolean {
  if (typeof value === "string") return value.length > LONGEST_TEXT;
  return typeof value === "object" && value !== null && Object.values(value).some(holdsLongText);
}

/** History decides nothing, but it is retold, and the telling trusts what only the rules would have written. */
function isTellable(event: TableEvent): boolean {
  if (holdsLongText(event)) return false;
  switch (event.kind) {
    case "vitality":
      return event.max > 0 && event.vitality >= 0 && event.vitality <= event.max;
    case "moved":
      return [event.from, event.to, event.distance, event.cost].every((text) => !/[\\*_~`|<[:\n]/.test(text ?? ""));
    case "seat":
      return event.until === null || timeSchema.safeParse(event.until).success;
    case "initiative":
    case "attack":
    case "escape":
    case "aid":
    case "regeneration":
    case "healing":
    case "goal-check":
    case "goal-contest":
    case "skill-contest":
    case "noted":
    case "awaited":
    case "stepped-up":
    case "turn-ended":
    case "fell-short":
    case "use-spent":
    case "noticed":
    case "got-away":
    case "adventure-ended":
    case "fired":
    case "planned":
    case "goal-met":
    case "time-up":
    case "may-join":
    case "renamed":
    case "setting":
    case "rolled":
    case "said":
    case "narrated":
    case "learned":
    case "whispered":
    case "sheet":
    case "scene-started":
    case "scene-ended":
    case "turns":
    case "round":
    case "on-behalf":
    case "board":
    case "action-points":
    case "roll-off":
    case "action":
    case "shot":
    case "explosion":
    case "saving-throw":
    case "luck-roll":
    case "luck-lost":
    case "reaction":
    case "game-started":
    case "status":
    case "secret-committed":
    case "secret-retired":
    case "automatic":
    case "undo":
      return true;
  }
}

function seatsIn(event: TableEvent): unknown[] {
  return ["seat" in event && event.seat, "gm" in event && event.gm, "owner" in event && event.owner];
}

function pagesOf(entries: readonly Entry[]): string[] {
  const pages: string[] = [];
  let page = "";
  for (const [index, entry] of entries.entries()) {
    page += `${page && ","}${JSON.stringify(entry)}`;
    if (page.length < PAGE_CHARACTERS && index < entries.length - 1) continue;
    pages.push(`[${page}]`);
    page = "";
  }
  return pages;
}

/** Only those that something shows. */
function picturesOf({ game, adventure, notes, pictures }: GameFile): Picture[] {
  const shown = picturesIn(game, adventure, notes);
  return pictures.flatMap((address, index) => {
    const picture = pictureOfBytes(bytesAt(address));
    if (!isAsStored(picture.bytes)) refuseFile(`pictures[${index}] is not a picture as the bot stores one`);
    return shown.has(picture.id) ? picture : [];
  });
}

/** Runs on a worker thread. */
export default function checkImport(bytes: Uint8Array): CheckedImport {
  const file = readGameFile(openFile(bytes, GAME_FORMAT));
  const { seats, adventure, notes } = file;
  if (adventure && attempt(() => writeAdventure(adventure)) instanceof Refusal)
    refuseFile("its adventure is too large");
  const name = attempt(() => readName(file.name));
  if (name instanceof Refusal) refuseFile(`${quoted(file.name)} cannot be the name of a game`);
  const game = shaped(() => loadGame(file.game), ["game"]);
  const fault = faultIn(game, seats);
  if (fault) refuseFile(fault);

  for (const list of ["earlierScenes", "journal"] as const) {
    for (const [index, { seat, events }] of file[list].entries()) {
      const stranger = [seat, ...events.flatMap(seatsIn)].find((named) => typeof named === "number" && named > seats);
      if (stranger) refuseFile(`${list}[${index}] names seat ${stranger}, and the game has ${seats}`);
      const odd = events.find((event) => !isTellable(event));
      if (odd) refuseFile(`${list}[${index}] has a “${odd.kind}” event that no game could have made`);
    }
  }
  const entries = [...file.earlierScenes, ...file.journal].map(
    (entry, index): Entry => ({ ...entry, number: index + 1, audience: null, imported: true }),
  );
  return {
    name,
    game,
    seats,
    adventure,
    notes,
    pictures: picturesOf(file),
    entries: entries.length,
    pages: pagesOf(entries),
  };
}
