import { PART_BYTES, type Part, PartSplitter, requirePart, Tail } from "../../records/file-parts.ts";
import type { Entry } from "../../records/journal.ts";
import type { Seat, SeenTable, Table } from "../../records/table.ts";
import { keptAdventure } from "../../store/adventures.ts";
import { entriesUpTo } from "../../store/journal.ts";
import type { Tables } from "../core/tables.ts";
import { packNotes } from "./file-notes.ts";
import { FILE_VERSION, type FileEntry, GAME_FORMAT, HISTORY_FORMAT } from "./game-file.ts";

/** Thousands of scenes. Past it, the oldest are left to the history files. */
const SCENES_BYTES = 2 * 1024 * 1024;

export interface Exported extends Part {
  /** It holds notes that are not for everyone. */
  confidential?: boolean;
  /** How many notes there was no room for. */
  leftOut?: number;
}

/** One line for each item of a list, led by the comma that parts it from the last. */
function listLine(item: unknown): Buffer {
  return Buffer.from(`,\n${JSON.stringify(item)}`);
}

function lineOf({ at, seat, undone, imported, events }: Entry): Buffer {
  const entry: FileEntry = { at, seat, undone, imported, events };
  return listLine(entry);
}

function fileOf(head: object, lists: Record<string, Buffer[]>): Buffer {
  const fields = Object.entries(head).map(([key, value]) => `"${key}": ${JSON.stringify(value)}`);
  const listed = Object.entries(lists).flatMap(([key, lines]) => [
    Buffer.from(`,\n"${key}": [`),
    Buffer.concat(lines).subarray(1),
    Buffer.from("\n]"),
  ]);
  return Buffer.concat([Buffer.from(`{\n${fields.join(",\n")}`), ...listed, Buffer.from("\n}\n")]);
}

/**
 * Part 1 is the game with as much recent history as fits, and the rest are its older history. A file holds only what
 * the whole channel has seen: no live secret, no secret roll or whisper, and nobody's id or name. The GM's may
 * hold the `whole` state, with what is hidden in it. Of the notes, it holds those that its `reader` may read.
 */
export async function exportGame(
  { db }: Tables,
  table: SeenTable | { whole: Table },
  part: number,
  reader?: Seat,
): Promise<Exported> {
  const source = "whole" in table ? table.whole : table;
  const { id, name, rolls, game, ledger, seats: seated } = source;
  const adventure = "whole" in table ? await keptAdventure(db, id) : undefined;
  const free = PART_BYTES - Buffer.byteLength(JSON.stringify(game) + (JSON.stringify(adventure) ?? ""));
  const packed = await packNotes(db, source, reader, [game, adventure], free);
  const [notes = [], pictures = []] = [packed.notes, packed.pictures].map((list) => list.map(listLine));
  const room = [...notes, ...pictures].reduce((left, line) => left - line.length, free);
  const history = new PartSplitter(part - 1);
  const recent = new Tail();
  const endings: { index: number; line: Buffer }[] = [];
  let index = 0;
  for await (const entry of entriesUpTo(db, id, ledger.entries)) {
    if (entry.audience) continue;
    const line = lineOf(entry);
    history.add(line);
    recent.add(line, room);
    const events = entry.events.filter(({ kind }) => kind === "scene-ended");
    if (events.length > 0 && !entry.undone) endings.push({ index, line: lineOf({ ...entry, events }) });
    index++;
  }

  // A scene that falls out of the journal keeps its ending, for `/team history`, and that takes room in its turn.
  const scenes = new Tail();
  for (const ending of endings) {
    if (ending.index >= recent.dropped) break;
    scenes.add(ending.line, Math.min(SCENES_BYTES, room));
    recent.trim(room - scenes.bytes);
  }

  const parts = 1 + history.starts.filter((start) => start < recent.dropped).length;
  requirePart(part, parts);
  if (part > 1) {
    const after = history.starts[part - 2] ?? 0;
    const head = { format: HISTORY_FORMAT, version: FILE_VERSION, id, part, after };
    return { part, parts, bytes: fileOf(head, { journal: history.kept.slice(0, recent.dropped - after) }) };
  }
  const seats = Math.max(0, ...seated.map(({ seat }) => seat));
  const head = { format: GAME_FORMAT, version: FILE_VERSION, id, part, parts, after: recent.dropped };
  const lists = { earlierScenes: scenes.pieces, journal: recent.pieces, notes, pictures };
  const bytes = fileOf({ ...head, name, seats, rolls, game, ...(adventure && { adventure }) }, lists);
  return { part, parts, bytes, confidential: packed.notes.some(({ teams }) => teams), leftOut: packed.leftOut };
}
