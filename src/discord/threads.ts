import {
  ChannelType,
  type Interaction,
  PermissionFlagsBits,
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

function whyNot(error: unknown): string {
  switch (codeOf(error)) {
    case RESTJSONErrorCodes.MissingAccess:
    case RESTJSONErrorCodes.MissingPermissions:
      return "the bot lacks View Channel or Create Public Threads here. Someone who manages the channel can grant that";
    case RESTJSONErrorCodes.MaximumActiveThreads:
    case RESTJSONErrorCodes.MaximumActiveAnnouncementThreads:
      return "this server has too many active threads. A moderator can close some";
    case RESTJSONErrorCodes.UnknownMessage:
      return "the message that it would hang from has been deleted. /team challenge posts another";
    case RESTJSONErrorCodes.MessageWasBlockedByAutomaticModeration:
      return "this server's AutoMod blocked its name. Rename the team, or field another";
    default:
      return "Discord failed to make it";
  }
}

export function threadsOf({ client, channel, appPermissions }: Interaction): Threads | null {
  if (channel?.type !== ChannelType.GuildText && channel?.type !== ChannelType.GuildAnnouncement) return null;
  return {
    lacking: () => NEEDED.filter(([, bit]) => !appPermissions.has(bit)).map(([name]) => name),
    async open(messageId, name) {
      const thread = { name, startMessage: messageId, autoArchiveDuration: ThreadAutoArchiveDuration.OneWeek };
      await channel.threads.create(thread).catch((error: unknown) => {
        // An earlier try got this far, though its answer or the rest of its work was lost.
        if (codeOf(error) !== RESTJSONErrorCodes.ThreadAlreadyCreatedForMessage)
          refuse(
            `There is no thread for the battle, because ${whyNot(error)}. Nothing was changed, so the button can be pressed again.`,
          );
      });
    },
    async admit(threadId, userIds) {
      await Promise.allSettled(userIds.map((id) => client.rest.put(Routes.threadMembers(threadId, id))));
    },
  };
}
