import type { Logger } from "pino";
import { Refusal } from "../rules/text/refusal.ts";
import { UnreadableGame } from "../store/games.ts";
import { storageFault } from "../store/open.ts";
import { Elsewhere } from "../table/tables.ts";
import { type Reply, whisper } from "../views/message/reply.ts";
import { traceOf } from "./logging.ts";
import { unreadableNotice } from "./unreadable.ts";

const FAULTS = {
  full: "The bot's disk is full, so nothing was changed and no dice were rolled. Tell whoever hosts it, and try again when they have made room.",
  damaged: "The bot's database is damaged, so nothing was changed. Tell whoever hosts it: they can restore a backup.",
  unknown: "Something went wrong in the bot, and nothing was changed. Try again; if it goes on, tell whoever hosts it.",
};

/** What to tell someone whose command changed nothing. Whatever is not a refusal is logged too. */
export function explain(error: unknown, log: Logger): Reply {
  if (error instanceof Refusal) return whisper(error.message);
  if (error instanceof Elsewhere) {
    return {
      private: true,
      content: `The game is played in <#${error.channelId}>, so make your move there. Sheets, status and \`/roll\` work here.`,
    };
  }
  log.error(traceOf(error), "A command failed");
  if (error instanceof UnreadableGame) return unreadableNotice(error.gameId);
  return whisper(FAULTS[storageFault(error) ?? "unknown"]);
}
