import type { ModalBuilder } from "@discordjs/builders";
import { listed } from "../rules/text/refusal.ts";
import type { Outcome } from "../table/core/finish.ts";
import type { Caller, Tables } from "../table/core/tables.ts";
import type { Reply } from "../views/message/reply.ts";
import { whisper } from "../views/message/reply.ts";

/** The making of public threads in one channel. */
export interface Threads {
  /** The permissions that the bot lacks to make one and post in it. */
  lacking(): string[];
  /** Hangs one from a message, whose id it takes, unless that has one already. Refuses if it cannot. */
  open(messageId: string, name: string): Promise<void>;
  /** Puts a thread in these people's lists of channels. It never fails, since their first ping there does the same. */
  admit(threadId: string, userIds: readonly string[]): Promise<void>;
}

/** One use of a command, a button or a form. */
export interface Call {
  caller: Caller;
  tables: Tables;
  /** The permissions that the bot should have in this channel and does not, by their names in Discord. */
  lacking(): string[];
  /** This is a private thread, and Discord has not said that the bot is in it. */
  uninvited(): boolean;
  /** The link that adds the bot to this server, if the server has only its commands. */
  missingBot(): string | null;
  /** The same link, if the command came only by its user's own install, from a place that is not ours. */
  awayFromHome(): string | null;
  /** Whether the caller, or everyone who can read this channel, can see another of this server. */
  canSee(channelId: string, who: "caller" | "everyone"): boolean;
  /** The message whose button was pressed. */
  messageId: string | null;
  /** That message is a private one. */
  onPanel: boolean;
  /** Takes the buttons off a public message here. It never fails, since a button that stays only refuses. */
  removeButtons(messageId: string): Promise<void>;
  /** Has the bot see soon to whatever a league now owes. */
  followUp(): void;
  /** Null where none can be made: in a thread, a forum's post or a voice channel's chat. */
  threads: Threads | null;
}

export type Response =
  | Reply
  /** A stored change, to be announced. `aside` is for its maker alone, and so is `first`, which answers ahead of it. */
  | (Outcome & { aside?: Reply | null; first?: Reply })
  | { form: ModalBuilder }
  /** Takes the place of the private message whose button was pressed. */
  | { replace: Reply };

function effectOf(lacking: readonly string[]): string {
  if (lacking.some((name) => /^(View|Send)/.test(name))) return "Commands will work, but reminders cannot be sent";
  // Discord does not say whether a voice channel's chat takes messages from those who cannot connect.
  if (lacking.includes("Connect")) return "Commands will work, but reminders may not arrive";
  return "The game will work, in plain text";
}

/** Commands work where reminders would fail, so whatever keeps the bot out is named as the game starts. */
export function permissionsWarning(call: Call): Reply | null {
  const invite = call.missingBot();
  if (invite) {
    const content = `This server has the bot's commands, but not the bot itself. Commands will work, but no reminder can be sent and no deadline applies, and games may be erased after months with no command in this server. Someone with Manage Server can [add the bot](<${invite}>).`;
    return { content };
  }
  const lacking = call.lacking();
  const warnings = [
    lacking.length > 0 &&
      `The bot lacks ${listed(lacking)} in this channel. ${effectOf(lacking)}. Someone who manages the channel can grant that in its permissions.`,
    call.uninvited() &&
      "This is a private thread. Commands will work, but reminders cannot be sent until the bot is let in: @mention it here once.",
  ].filter(Boolean);
  return warnings.length > 0 ? whisper(warnings.join("\n")) : null;
}
