import { ButtonStyle, ComponentType } from "discord.js";
import type { Logger } from "pino";
import type { Call } from "../interaction/call.ts";
import { inPublic } from "../interaction/sharing.ts";
import { UnreadableGame } from "../records/table.ts";
import { Refusal } from "../rules/text/refusal.ts";
import { Elsewhere, faultText } from "../table/core/errors.ts";
import { setUnreadableAside } from "../table/play/lifecycle.ts";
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

/** Begins the id of the one button that works without loading its game. */
export const SET_ASIDE = "set-aside:";

export function unreadableNotice(gameId: string): Reply {
  const words =
    "The game cannot be read from the database, so nothing was changed. Whoever hosts the bot can restore it from a backup. Or its GM, or someone with Manage Channels, can set it aside to free the channel for a new game.";
  const button = { label: "Set the game aside", custom_id: SET_ASIDE + gameId, style: ButtonStyle.Danger } as const;
  return {
    ...whisper(words),
    rows: [{ type: ComponentType.ActionRow, components: [{ type: ComponentType.Button, ...button }] }],
  };
}

export async function pressedSetAside(call: Call, id: string): Promise<Reply> {
  await setUnreadableAside(call.tables, call.caller, id.slice(SET_ASIDE.length));
  return inPublic(call, () => ({
    content: "The game that could not be read has been set aside. `/game start` begins a new one.",
  }));
}
