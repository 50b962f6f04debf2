import { RESTJSONErrorCodes as Code } from "discord.js";
import { codeOf } from "../../discord/api-errors.ts";
import { summaryOf } from "../../discord/logging.ts";
import { within } from "./patience.ts";

const SECONDS_FOR_EACH = 10;

interface Item {
  what: string;
  remove(): Promise<unknown>;
  /** Does what can still be done with it, and says what the host should do. */
  otherwise?(error: unknown): Promise<string> | string;
}

export function isGone(error: unknown): boolean {
  return [Code.UnknownMessage, Code.UnknownChannel, Code.UnknownWebhook].includes(codeOf(error) ?? 0);
}

/** Discord's refusal or the network's failure, on one line and without a token. */
export function answerOf(failure: unknown): string {
  const { error, code } = summaryOf(failure);
  return `${code ? `error ${code}, ` : ""}${error.replace(/^\w*Error: /, "").replace(/\s+/g, " ")}`;
}

/** What the check has put on Discord, and has to take away. */
export class Litter {
  readonly #items = new Map<string, Item>();
  /** What was asked for, with no word of whether it was made. */
  readonly doubts = new Set<string>();

  add(item: Item): void {
    this.#items.set(item.what, item);
  }

  /** Removes the newest first. Gives back a line for each thing that is left. */
  async clear(): Promise<string[]> {
    const left = [...this.doubts].map(
      (what) => `Discord never said whether it took ${what}. If so, delete it by hand.`,
    );
    for (const { what, remove, otherwise } of [...this.#items.values()].reverse()) {
      try {
        await within(SECONDS_FOR_EACH, remove());
      } catch (error) {
        if (isGone(error)) continue;
        const advice = await within(SECONDS_FOR_EACH, otherwise?.(error)).catch(() => undefined);
        left.push(`Could not remove ${what} (${answerOf(error)}). ${advice ?? "Delete it by hand."}`);
      }
    }
    return left;
  }
}
