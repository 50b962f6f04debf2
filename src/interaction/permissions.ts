import { listed } from "../rules/refusal.ts";
import { type Reply, whisper } from "../views/reply.ts";
import type { Call } from "./call.ts";

/** Commands work where reminders would fail, so a missing permission is named as the game starts. */
export function permissionsWarning(call: Call): Reply | null {
  const lacking = call.lacking();
  if (lacking.length === 0) return null;
  const silenced = lacking.some((name) => /^(View|Send)/.test(name));
  const effect = silenced ? "Commands will work, but reminders cannot be sent" : "The game will work, in plain text";
  return whisper(
    `The bot lacks ${listed(lacking)} in this channel. ${effect}. Someone who manages the channel can grant that in its permissions.`,
  );
}
