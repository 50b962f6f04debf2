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

/** A fault stopped an erasure, which takes many transactions, so some of it may be done. */
class CutShort extends Error {}

/** For `catch`. */
export function cutShort(cause: unknown): never {
  throw new CutShort("An erasure stopped part way", { cause });
}

const FAULTS = {
  cutShort:
    "A fault in the bot stopped the erasure part way. Run the command again to see what is left, and tell whoever hosts it.",
  full: "The bot's disk is full, so nothing was changed and no dice were rolled. Tell whoever hosts it, and try again when they have made room.",
  damaged: "The bot's database is damaged, so nothing was changed. Tell whoever hosts it: they can restore a backup.",
  unknown: "Something went wrong in the bot, and nothing was changed. Try again; if it goes on, tell whoever hosts it.",
};

/** What to tell someone whose command failed for a reason that is no refusal. */
export function faultText(error: unknown): string {
  if (error instanceof CutShort) return FAULTS.cutShort;
  return FAULTS[storageFault(error) ?? "unknown"];
}
