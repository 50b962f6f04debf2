import {
  ChannelType,
  type Interaction,
  PermissionFlagsBits,
  type REST,
  RESTJSONErrorCodes,
  Routes,
  ThreadAutoArchiveDuration,
} from "discord.js";
import type { Threads } from "../interaction/call.ts";
import { refuse } from "../rules/text/refusal.ts";
import { codeOf } from "./api-errors.ts";

const NEEDED = [
  ["View Channel", PermissionFlagsBits.ViewChannel],
  ["Create Public Threads", PermissionFlagsBits.CreatePublicThreads],
  ["Send Messages in Threads", PermissionFlagsBits.SendMessagesInThreads],
] as const;

export function whyNoThread(error: unknown): string {
  switch (codeOf(error)) {
    case RESTJSONErrorCodes.MissingAccess:
    case RESTJSONErrorCodes.MissingPermissions:
      return "the bot lacks View Channel or Create Public Threads here. Someone who manages the channel can grant that";
    case RESTJSONErrorCodes.MaximumActiveThreads:
    case RESTJSONErrorCodes.MaximumActiveAnnouncementThreads:
      return "this server has too many active threads. A moderator can close some";
    case RESTJSONErrorCodes.UnknownMessage:
      return "the message that it would hang from has been deleted";
    case RESTJSONErrorCodes.MessageWasBlockedByAutomaticModeration:
      return "this server's AutoMod blocked its name. Rename the team, or field another";
    default:
      return "Discord failed to make it";
  }
}

/** Hangs a thread from a message, whose id it takes. Doing so twice does no harm. */
export async function openThread(rest: REST, channelId: string, messageId: string, name: string): Promise<void> {
  const body = { name, auto_archive_duration: ThreadAutoArchiveDuration.OneWeek };
  await rest.post(Routes.threads(channelId, messageId), { body }).catch((error: unknown) => {
    // An earlier try got this far, though its answer or the rest of its work was lost.
    if (codeOf(error) !== RESTJSONErrorCodes.ThreadAlreadyCreatedForMessage) throw error;
  });
}

export async function admitTo(rest: REST, threadId: string, userIds: readonly string[]): Promise<void> {
  await Promise.allSettled(userIds.map((id) => rest.put(Routes.threadMembers(threadId, id))));
}

export function threadsOf({ client, channel, appPermissions }: Interaction): Threads | null {
  if (channel?.type !== ChannelType.GuildText && channel?.type !== ChannelType.GuildAnnouncement) return null;
  return {
    lacking: () => NEEDED.filter(([, bit]) => !appPermissions.has(bit)).map(([name]) => name),
    open: (messageId, name) =>
      openThread(client.rest, channel.id, messageId, name).catch((error: unknown) => {
        const lost = codeOf(error) === RESTJSONErrorCodes.UnknownMessage;
        refuse(
          `There is no thread for the battle, because ${whyNoThread(error)}.`,
          lost ? "/team challenge posts another." : "Nothing was changed, so the button can be pressed again.",
        );
      }),
    admit: (threadId, userIds) => admitTo(client.rest, threadId, userIds),
  };
}
