import type { BoardEvent } from "../../records/board.ts";
import type { TableEvent } from "../../records/journal.ts";
import type { Table } from "../../records/table.ts";
import { withoutCover } from "../../rules/battlefield/field.ts";
import { coverCounts } from "../../rules/play/moving/cover.ts";
import type { EventOf } from "../../rules/state/events.ts";
import type { Game } from "../../rules/state/game.ts";
import { refuse } from "../../rules/text/refusal.ts";
import { entriesUpTo, sceneEndings } from "../../store/journal.ts";
import { pictureBytes } from "../../store/pictures.ts";
import type { Db } from "../../store/schema.ts";
import type { Tables } from "../core/tables.ts";

/** One thing that a replay shows. Of an attack, only this much is sent to the thread that draws. */
type Beat =
  BoardEvent | EventOf<"moved" | "vitality" | "round"> | { kind: "blow"; name: string; target: string; hit: boolean };

export interface Battle {
  ending: EventOf<"scene-ended">;
  beats: Beat[];
  /** The pictures that it was fought on, by their ids. */
  backdrops?: Map<string, Uint8Array>;
}

/** Handing this much to another thread holds nobody else up. A board counts once for each model and thing on it. */
const MOST_BEATS = 20_000;

function beatOf(event: TableEvent, game: Game): Beat | null {
  switch (event.kind) {
    case "board":
      return event.field && !(event.cover ?? coverCounts(game))
        ? { ...event, field: withoutCover(event.field) }
        : event;
    case "moved":
    case "vitality":
    case "round":
      return event;
    case "attack":
      return { kind: "blow", name: event.name, target: event.target, hit: Boolean(event.effect) };
    case "shot":
      return { kind: "blow", name: event.name, target: event.target, hit: Boolean(event.roll?.success) };
    case "explosion":
      return { kind: "blow", name: event.name, target: event.caught[0] ?? "", hit: Boolean(event.roll?.success) };
    default:
      return null;
  }
}

async function backdropsIn(db: Db, beats: readonly Beat[]): Promise<Map<string, Uint8Array>> {
  const found = new Map<string, Uint8Array>();
  for (const id of new Set(beats.map((beat) => (beat.kind === "board" ? beat.field?.picture : undefined)))) {
    const bytes = await pictureBytes(db, id);
    if (id && bytes) found.set(id, bytes);
  }
  return found;
}

/** The battle that ended in this entry of the journal, without whatever was undone. */
export async function battleEndedIn({ db }: Tables, table: Table, last: number): Promise<Battle> {
  let earlier = 0;
  for await (const { number } of sceneEndings(db, table.id)) if (number < last) earlier = number;
  let beats: Beat[] | null = null;
  let size = 0;
  // The entry that ended one scene may have started the next.
  for await (const { number, undone, audience, events } of entriesUpTo(db, table.id, last, earlier - 1)) {
    for (const event of undone || audience ? [] : events) {
      if (event.kind === "scene-started") [beats, size] = [[], 0];
      if (event.kind === "scene-ended" && number === last) {
        if (size > MOST_BEATS) refuse("That battle is too long to replay. /game log has its whole story.");
        if (beats?.some((beat) => beat.kind === "board" && beat.field))
          return { ending: event, beats, backdrops: await backdropsIn(db, beats) };
        refuse(
          "That battle cannot be replayed: it had no map, or began before the bot recorded where models stand. /game log has its story.",
        );
      }
      const beat = beatOf(event, table.game);
      if (!beat) continue;
      size += beat.kind === "board" ? beat.models.length + (beat.things?.length ?? 0) : 1;
      if (size <= MOST_BEATS) beats?.push(beat);
    }
  }
  return refuse("That ending has been undone. Replay will be on the battle's next ending.");
}
