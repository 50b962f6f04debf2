import type { Logger } from "pino";
import { UnreadableGame } from "../records/table.ts";
import { Refusal } from "../rules/text/refusal.ts";
import { Elsewhere, faultText } from "../table/core/errors.ts";
import { buttonRows } from "../views/message/controls.ts";
import { type Reply, whisper } from "../views/message/reply.ts";
import { traceOf } from "./logging.ts";

/** What to tell someone whose command changed nothing. Whatever is not a refusal is logged too. */
export function explain(error: unknown, log: Logger): Reply {
  if (error instanceof Refusal) return whisper(error.message);
  if (error instanceof Elsewhere) {
    return {
      content: `The game is played in <#${error.channelId}>, so make your move there. Sheets, status and \`/roll\` work here.`,
    };
  }
  log.error(traceOf(error), "A command failed");
  if (error instanceof UnreadableGame) return unreadableNotice(error.gameId);
  return whisper(faultText(error));
}

function unreadableNotice(gameId: string): Reply {
  const words =
    "The game cannot be read from the database, so nothing was changed. Whoever hosts the bot can restore it from a backup. Or its GM, or someone with Manage Channels, can set it aside to free the channel for a new game.";
  const press = { kind: "set-aside", gameId } as const;
  return { ...whisper(words), rows: buttonRows([{ label: "Set the game aside", style: "risky", press }]) };
}
