import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { DiscordAPIError, RESTJSONErrorCodes } from "discord.js";
import { codeOf, failureOf, INVALID } from "../../discord/api-errors.ts";
import { NEW_TOKEN } from "../live.ts";
import type { Terminal } from "./host.ts";
import { answerOf } from "./litter.ts";
import { within } from "./patience.ts";
import { POSTING } from "./posting.ts";
import { PRESSING } from "./pressing.ts";
import { SETTING_UP } from "./setting-up.ts";
import { THREADING } from "./threading.ts";
import { type Assumption, Broken, NotTried, type Trial } from "./trial.ts";

const ASSUMPTIONS = [...SETTING_UP, ...POSTING, ...THREADING, ...PRESSING];

const SECONDS_FOR_DISCORD = 60;
/** A request that is under way is let finish, so that what it makes can be removed. */
const GRACE = 5000;

type Verdict = "held" | "BROKEN" | "not tried";

export function lineOf(heading: Verdict | "left", text: string): string {
  return `${heading.padEnd(9)} ${text}`;
}

/** The mend for a failure that has a cause of its own, whichever assumption met it. */
function mendFor(error: unknown): string | null {
  const failure = failureOf(error);
  if (failure.kind === "barred") return "Let the bot in, in the channel's settings, and run the check again.";
  if (failure.kind === "acknowledged") return "Something else answered first. Stop every other copy of the bot.";
  if (failure.kind === "expired")
    return "The answer took over 3 seconds, or another copy of the bot gave one. Check both, and run the check again.";
  if (failure.kind === "rejected" && failure !== INVALID) return `That means ${failure.why}. Exempt the bot's role.`;
  if (failure.kind === "gone" || codeOf(error) === RESTJSONErrorCodes.UnknownMessage)
    return "If somebody or another bot deleted it, run the check again in a quieter channel.";
  if (failure.kind === "omit-files") return "This server restricts uploads, so maps will be shown as text.";
  if (error instanceof DiscordAPIError && error.status === 401) return NEW_TOKEN;
  return error instanceof Broken || codeOf(error) ? null : "Check the network, and run the check again.";
}

async function verdictOn({ test, advice }: Assumption, trial: Trial, stop: AbortSignal): Promise<[Verdict, string]> {
  const stopped: [Verdict, string] = ["not tried", "(the check was stopped)."];
  if (stop.aborted) return stopped;
  try {
    const cutShort = once(stop, "abort").then(() => sleep(GRACE, null, { ref: false }));
    const answer = await within(SECONDS_FOR_DISCORD + trial.host.seconds, Promise.race([test(trial), cutShort]));
    return answer === null ? stopped : ["held", `(${answer}).`];
  } catch (error) {
    if (error instanceof NotTried) return stop.aborted ? stopped : ["not tried", `(${error.message}).`];
    return ["BROKEN", `(${answerOf(error)}). ${mendFor(error) ?? advice}`];
  }
}

/** Tries each assumption in turn, prints its line, and counts the verdicts. */
export async function goThrough(trial: Trial, { print, stop }: Terminal): Promise<Record<Verdict, number>> {
  const counts = { held: 0, BROKEN: 0, "not tried": 0 };
  for (const assumption of ASSUMPTIONS) {
    const [verdict, detail] = await verdictOn(assumption, trial, stop);
    counts[verdict]++;
    print(lineOf(verdict, `${assumption.name}: ${assumption.claim} ${detail}`));
  }
  return counts;
}
