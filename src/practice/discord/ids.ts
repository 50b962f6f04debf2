import { createHash, randomInt } from "node:crypto";

const discordEpoch = 1_420_070_400_000;
const worker = BigInt(randomInt(1024)) << 12n;
let last = 0n;

/** A new snowflake. It follows the real clock even when the table's is fixed, so that no restart repeats one. */
export function freshId(): string {
  const fromClock = (BigInt(Date.now() - discordEpoch) << 22n) | worker;
  last = fromClock > last ? fromClock : last + 1n;
  return String(last);
}

/** The same snowflake for the same name on every run, so that a stored game finds its channel again. */
export function stableId(name: string): string {
  const hash = createHash("sha256").update(name).digest().readBigUInt64BE();
  return String(10n ** 18n + (hash % 10n ** 17n));
}

export const applicationId = "900000000000000001";
export const guildId = "900000000000000002";

/** A server that the bot is not in. */
export const otherGuildId = "900000000000000003";
