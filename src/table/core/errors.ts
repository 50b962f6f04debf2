import { storageFault } from "../../store/open.ts";
/** Discord has delivered an interaction that has already taken effect. */
export class Repeated extends Error {}

/** A move was made in a thread whose game is its parent's. */
export class Elsewhere extends Error {
  readonly channelId: string;

  constructor(channelId: string) {
    super(`The game is in channel ${channelId}`);
    this.channelId = channelId;
  }
}

const FAULTS = {
  full: "The bot's disk is full, so nothing was changed and no dice were rolled. Tell whoever hosts it, and try again when they have made room.",
  damaged: "The bot's database is damaged, so nothing was changed. Tell whoever hosts it: they can restore a backup.",
  unknown: "Something went wrong in the bot, and nothing was changed. Try again; if it goes on, tell whoever hosts it.",
};

/** What to tell someone whose command failed for a reason that is no refusal. */
export function faultText(error: unknown): string {
  return FAULTS[storageFault(error) ?? "unknown"];
}
