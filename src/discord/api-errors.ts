import { RESTJSONErrorCodes as Code, DiscordAPIError } from "discord.js";

/** What a failed request means for the message that it carried. */
export type Failure =
  /** The place takes no messages, and time will not mend that. */
  | { kind: "gone"; why: string }
  /** The place takes no messages until somebody lets the bot in. */
  | { kind: "barred"; why: string }
  /** Discord will never take these words. */
  | { kind: "rejected"; why: string }
  | { kind: "omit-pings" | "omit-files" }
  /** The message to be edited is out of reach. */
  | { kind: "post-anew" }
  /** The interaction can no longer be answered. */
  | { kind: "expired" }
  | { kind: "acknowledged" }
  /** The message may or may not have arrived, and another try may work. */
  | { kind: "unsure" };

const NO_ACCESS: Failure = {
  kind: "barred",
  why: "it lacks View Channel or Send Messages (in a thread, Send Messages in Threads; in a voice channel, Connect too; in a private thread, @mention the bot to let it in)",
};

const UPLOADS_RESTRICTED = 400001;

const FAILURES: readonly [codes: number[], Failure][] = [
  [[Code.UnknownChannel], { kind: "gone", why: "Discord said that this channel does not exist" }],
  [[Code.UnknownGuild], { kind: "gone", why: "it was not in this server" }],
  [[Code.CannotSendMessagesToThisUser, 50278], { kind: "gone", why: "your direct messages are closed to it" }],
  // A game lives in a post, and the bot opens none, so it has no title or tag to supply.
  [[40058, Code.TagRequiredToCreateAForumPostInThisChannel], { kind: "gone", why: "a forum takes only posts" }],
  [[Code.MissingAccess, Code.MissingPermissions], NO_ACCESS],
  [[Code.ThreadLocked], { kind: "barred", why: "this thread was locked" }],
  [
    [Code.MaximumActiveThreads, Code.MaximumActiveAnnouncementThreads],
    { kind: "barred", why: "the server had too many active threads to reopen this one" },
  ],
  [[Code.MessageWasBlockedByAutomaticModeration], { kind: "rejected", why: "this server's AutoMod blocked it" }],
  [[Code.MessageBlockedByHarmfulLinksFilter], { kind: "rejected", why: "Discord's link filter blocked it" }],
  [[Code.UnknownMember, Code.UnknownUser], { kind: "omit-pings" }],
  [[Code.RequestEntityTooLarge, Code.FileUploadedExceedsMaximumSize, UPLOADS_RESTRICTED], { kind: "omit-files" }],
  // Too many edits of old messages (30046) is not here: it comes as a 429, which discord.js waits out.
  [[Code.UnknownMessage, Code.InvalidActionOnArchivedThread], { kind: "post-anew" }],
  [[Code.UnknownInteraction, Code.UnknownWebhook, Code.InvalidWebhookToken], { kind: "expired" }],
  [[Code.InteractionHasAlreadyBeenAcknowledged], { kind: "acknowledged" }],
  // These pass by themselves, though their status would blame the channel or the message.
  [[Code.SendMessagesHasBeenTemporarilyDisabled, Code.CloudflareIsBlockingYourRequest], { kind: "unsure" }],
];

export const INVALID: Failure & { kind: "rejected" } = { kind: "rejected", why: "of a fault in the bot" };

/** Discord's own code for a refused request. Null for any other failure, such as a proxy's page of HTML. */
export function codeOf(error: unknown): number | null {
  return (error instanceof DiscordAPIError && Number(error.code)) || null;
}

export function failureOf(error: unknown): Failure {
  if (!(error instanceof DiscordAPIError)) return { kind: "unsure" };
  const listed = FAILURES.find(([codes]) => codes.includes(Number(error.code)));
  if (listed) return listed[1];
  if (error.status === 413) return { kind: "omit-files" };
  // With no code, the refusal came from something on the way, which knows nothing of the channel or the message.
  if (!codeOf(error)) return { kind: "unsure" };
  if (error.status === 400) return INVALID;
  return error.status === 403 ? NO_ACCESS : { kind: "unsure" };
}
