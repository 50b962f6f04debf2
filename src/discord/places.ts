import { type Client, RESTJSONErrorCodes, Routes } from "discord.js";
import { z } from "zod";
import type { Table } from "../records/table.ts";
import { codeOf } from "./api-errors.ts";

const channelSchema = z.object({ thread_metadata: z.object({ locked: z.boolean().optional() }).optional() });

/** Asks Discord, since an archived thread is not cached, and nothing is said when access to one is lost. */
async function stateOf({ rest }: Client, channelId: string): Promise<"open" | "shut" | "deleted"> {
  try {
    const { thread_metadata: thread } = channelSchema.parse(await rest.get(Routes.channel(channelId)));
    return thread?.locked ? "shut" : "open";
  } catch (error) {
    return codeOf(error) === RESTJSONErrorCodes.UnknownChannel ? "deleted" : "shut";
  }
}

/** Whether a game's channel is there to be played in, as far as the bot can see. */
export async function isOpen(client: Client, { guildId, channelId }: Table): Promise<boolean> {
  if (guildId === null) return true;
  return client.guilds.cache.get(guildId)?.available === true && (await stateOf(client, channelId)) === "open";
}
