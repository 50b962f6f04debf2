import type { Logger } from "pino";
import { Refusal } from "../rules/text/refusal.ts";
import { UnreadableGame } from "../store/records.ts";
import { Elsewhere, faultText } from "../table/errors.ts";
import { type Reply, whisper } from "../views/message/reply.ts";
import { traceOf } from "./logging.ts";
import { unreadableNotice } from "./unreadable.ts";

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
  return whisper(faultText(error));
}
