import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { destination, type Logger, pino } from "pino";
import { Lockout } from "../discord/lockout.ts";
import { summaryOf, traceOf } from "../discord/logging.ts";
import { StoreError } from "../store/open.ts";
import { type Config, EXIT, HostError } from "./config.ts";
import { startService, stopRequested } from "./service.ts";

/** Longer than the bot gives itself to finish, and shorter than systemd waits. */
const TIME_TO_STOP = 15_000;

export const NEW_TOKEN = "Reset the token on the Bot page of your application, and put the new one in .env.";

function lockedOut({ mend, message }: Lockout): HostError {
  switch (mend) {
    case "token":
      return new HostError(`${message}: it refuses DISCORD_TOKEN. ${NEW_TOKEN}`, EXIT.shutOut);
    case "shards":
      return new HostError(`${message}. Start the bot again, and it will ask how many shards to run.`, EXIT.passing);
    case "version":
      return new HostError(`${message}. Upgrade Cliffhanger.`, EXIT.shutOut);
    case "application":
      return new HostError(message.replace(/\s+/g, " "), EXIT.setting);
    case "invite":
      return new HostError(`${message} or take DISCORD_GUILD_ID out of .env.`, EXIT.setting);
  }
}

export function startFailure(error: unknown, { apiUrl }: Config): Error {
  if (error instanceof StoreError) return error;
  if (error instanceof Lockout) return lockedOut(error);
  const cause = summaryOf(error).error.replace(/\s+/g, " ");
  const advice = `Check the network${apiUrl ? " and DISCORD_API_URL" : ""}.`;
  return new HostError(`Cannot log in to Discord (${cause}). ${advice}`, EXIT.passing);
}

/** One JSON object a line, on standard error. A log that fills its disk loses lines, and does not end the bot. */
function openLog({ logLevel }: Config): Logger {
  const stream = destination({ dest: 2, sync: true, maxLength: 2 ** 20 }).on("error", () => {});
  return pino({ level: logLevel ?? "info" }, stream);
}

async function serve(config: Config, token: string, log: Logger): Promise<void> {
  const stopping = stopRequested();
  const starting = startService({ ...config, token, log, diceFaces: true }).catch((error: unknown) =>
    Promise.reject(startFailure(error, config)),
  );
  const service = await Promise.race([starting, stopping.then(() => sleep(TIME_TO_STOP, null, { ref: false }))]);
  if (!service) return;
  const { client, invite, lockout } = service.bot;
  log.info({ servers: client.guilds.cache.size, shards: client.ws.shards.size }, "Logged in");
  console.log(`Logged in as ${client.user.tag}. Invite the bot to a server with:\n${invite}`);

  const ending = await Promise.race([stopping, lockout]);
  log.info("Stopping");
  await Promise.race([service.stop(), sleep(TIME_TO_STOP, null, { ref: false })]);
  if (ending) throw lockedOut(ending);
}

export async function runLive(config: Config, token: string): Promise<void> {
  // On a machine with memory to spare, V8 would let the heap grow to four times what is in use before it collects.
  setFlagsFromString("--heap-growing-percent=30");
  const log = openLog(config);
  // Node would print the whole error, and a failed request carries its token.
  process.on("uncaughtException", (error) => {
    log.fatal(traceOf(error), "The bot crashed");
    process.exit(EXIT.failure);
  });
  // A client that is stopped while it reconnects, or waits out a rate limit, would keep the process alive.
  await serve(config, token, log).finally(() => setTimeout(() => process.exit(), 200).unref());
}
