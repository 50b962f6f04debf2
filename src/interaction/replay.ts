import { refuse } from "../rules/text/refusal.ts";
import { requireExpected } from "../table/core/tables.ts";
import { battleEndedIn } from "../table/play/replay.ts";
import { job } from "../table/workers/pool.ts";
import type paintReplay from "../views/map/canvas/replay.ts";
import { bold } from "../views/message/markdown.ts";
import type { Reply } from "../views/message/reply.ts";
import type { Call } from "./call.ts";

const replayJob = job<typeof paintReplay>("src/views/map/canvas/replay.ts");

/** One is drawn at a time, and each takes some seconds. */
const MOST_WAITING = 3;
/** Every server takes a file of this size. */
const MOST_BYTES = 8 * 1024 * 1024;

/** The Replay button: an animated picture of a finished battle, for whoever pressed it. */
export async function replay({ tables, caller }: Call, gameId: string, entry: number): Promise<Reply> {
  const table = await tables.readHere(caller);
  requireExpected(table, { gameId });
  const battle = await battleEndedIn(tables, table, entry);
  if (replayJob.waiting() >= MOST_WAITING) refuse("Several replays are being drawn. Press Replay again in a minute.");
  const bytes = Buffer.from(await replayJob.run(battle));
  if (bytes.length > MOST_BYTES) refuse("That replay is too large to send. /game log has the battle's story.");
  const { name } = battle.ending;
  return {
    content: `🎞️ ${bold(name)}, from start to finish.`,
    files: [{ name: "replay.gif", bytes, alt: `${name}, move by move. /game log tells the same in words.` }],
  };
}
