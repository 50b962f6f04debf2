import { ButtonStyle, ComponentType } from "discord.js";
import type { Call } from "../interaction/call.ts";
import { setUnreadableAside } from "../table/lifecycle.ts";
import { type Reply, whisper } from "../views/message/reply.ts";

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

export async function pressedSetAside({ tables, caller }: Call, id: string): Promise<Reply> {
  await setUnreadableAside(tables, caller, id.slice(SET_ASIDE.length));
  return { content: "The game that could not be read has been set aside. `/game start` begins a new one." };
}
