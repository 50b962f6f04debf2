import { setTimeout as sleep } from "node:timers/promises";

/** discord.js waits out a rate limit however long it is, and the check promises to end. */
export function within<T>(seconds: number, work: Promise<T> | T): Promise<T> {
  const late = sleep(seconds * 1000, null, { ref: false }).then(() =>
    Promise.reject(new Error(`no answer in ${seconds} seconds`)),
  );
  return Promise.race([work, late]);
}
