import { randomBytes } from "node:crypto";
import { once, setMaxListeners } from "node:events";
import { existsSync } from "node:fs";
import {
  type Client,
  RESTJSONErrorCodes as Code,
  DiscordAPIError,
  Events,
  type GuildTextBasedChannel,
} from "discord.js";
import { pino } from "pino";
import { codeOf } from "../../discord/api-errors.ts";
import { newClient } from "../../discord/bot.ts";
import { inviteLink } from "../../discord/caller.ts";
import { type Application, fetchApplication } from "../../discord/registering.ts";
import { mapPainter } from "../../discord/sending.ts";
import { StoreInUse, storeError, takeLock } from "../../store/open.ts";
import { type Config, EXIT, HostError } from "../config.ts";
import { NEW_TOKEN, startFailure } from "../live.ts";
import { goThrough, lineOf } from "./checklist.ts";
import { Host, type Terminal } from "./host.ts";
import { Litter } from "./litter.ts";
import { within } from "./patience.ts";
import { type LiveOptions, type Request, readRequest } from "./request.ts";
import { type Trial, Witness } from "./trial.ts";

const SECONDS_TO_LOG_IN = 90;
/** As a shell reports Ctrl-C. */
const INTERRUPTED = 130;

/** The lock is let go at once, so that the check never keeps a bot from starting. */
function isBotRunning(databasePath: string): boolean {
  try {
    if (existsSync(`${databasePath}.lock`)) takeLock(databasePath).close();
    return false;
  } catch (error) {
    if (error instanceof StoreInUse) return true;
    throw storeError(error, databasePath);
  }
}

async function findChannel(client: Client<true>, id: string): Promise<GuildTextBasedChannel> {
  const channel = await client.channels.fetch(id).catch((error: unknown) => {
    if (codeOf(error) === Code.UnknownChannel)
      throw new HostError(`Discord has no channel ${id}. Right-click the channel, and Copy Link.`, EXIT.setting);
    return codeOf(error) === Code.MissingAccess ? null : Promise.reject(error);
  });
  if (!channel) {
    const invite = inviteLink(client.application.id);
    throw new HostError(`The bot cannot see ${id}. Give it View Channel there, or invite it: ${invite}`, EXIT.setting);
  }
  if (channel.isDMBased() || !channel.isTextBased())
    throw new HostError(`${id} is not a server's text channel. Name one in which you would play.`, EXIT.setting);
  return channel;
}

async function findHost(
  channel: GuildTextBasedChannel,
  application: Application,
  given: string | null,
): Promise<string> {
  // A team's application is owned by a user that stands for the team, and is nobody.
  const id = given ?? application.team?.owner_user_id ?? application.owner?.id;
  const absent = (error: unknown): Promise<null> | null =>
    codeOf(error) === Code.UnknownMember || codeOf(error) === Code.UnknownUser ? null : Promise.reject(error);
  const member = id ? await channel.guild.members.fetch(id).catch(absent) : null;
  if (member && !member.user.bot) return member.id;
  const who = given ? `The user ${given}` : "The application's owner";
  throw new HostError(`${who} is not a person in that server. Name yourself with --ping USER_ID.`, EXIT.setting);
}

async function prepare(client: Client, token: string, request: Request, terminal: Terminal): Promise<Trial> {
  const rest = new Witness(client.rest.options).setToken(token);
  const application = await fetchApplication(rest).catch((error: unknown) => {
    if (!(error instanceof DiscordAPIError && error.status === 401)) throw error;
    throw new HostError(`Discord refuses DISCORD_TOKEN. ${NEW_TOKEN}`, EXIT.shutOut);
  });
  const [[ready]] = await Promise.all([once(client, Events.ClientReady), client.login(token)]);
  const channel = await findChannel(ready, request.channelId);
  const hostId = await findHost(channel, application, request.userId);
  const id = randomBytes(6).toString("hex");
  return {
    id,
    application,
    channel,
    sender: { rest, painter: mapPainter, faces: new Map(), commands: new Map(), log: pino({ enabled: false }) },
    host: new Host(ready, terminal, { id: hostId, seconds: request.seconds, run: id }),
    litter: new Litter(),
    allowed: { embeds: true, files: true },
  };
}

async function check(trial: Trial, terminal: Terminal): Promise<number> {
  const { channel, host, litter } = trial;
  const { print, stop } = terminal;
  const pinged = channel.guild.members.cache.get(host.id)?.user.username ?? host.id;
  const asks = host.seconds > 0 ? `, who is then asked three things, with up to ${host.seconds} s for each` : "";
  print(`Checking #${channel.name} in ${channel.guild.name}. It pings @${pinged}${asks}. Ctrl-C stops it.\n`);

  const counts = await goThrough(trial, terminal);
  const left = await litter.clear();
  for (const line of left) print(lineOf("left", line));
  const cleared = left.length > 0 ? "All else that it posted is removed." : "All that it posted is removed.";
  print(`\n${counts.held} held, ${counts.BROKEN} broken, ${counts["not tried"]} not tried. ${cleared}`);
  if (counts.BROKEN > 0) return EXIT.failure;
  return stop.aborted ? INTERRUPTED : 0;
}

/** Tries in one channel what the bot takes Discord to do, and gives back the exit code. It never opens the database. */
export async function liveCheck(config: Config, options: LiveOptions, terminal: Terminal): Promise<number> {
  const request = readRequest(options);
  const { token, apiUrl, databasePath } = config;
  if (!token) throw new HostError("DISCORD_TOKEN is not set. Put the bot's token in .env.", EXIT.setting);
  if (isBotRunning(databasePath))
    throw new HostError("The bot is running, and would take the check's presses. Stop it first.", EXIT.inUse);

  const client = newClient(apiUrl);
  // Unheard, this event would end the process before it had cleared up.
  client.on(Events.Error, () => {});
  setMaxListeners(0, terminal.stop);
  try {
    const preparing = within(SECONDS_TO_LOG_IN, prepare(client, token, request, terminal)).catch((error: unknown) =>
      Promise.reject(error instanceof HostError ? error : startFailure(error, config)),
    );
    const trial = await Promise.race([preparing, once(terminal.stop, "abort").then(() => null)]);
    return trial ? await check(trial, terminal) : INTERRUPTED;
  } finally {
    void client.destroy().catch(() => {});
  }
}

export async function runLiveCheck(config: Config, options: LiveOptions): Promise<void> {
  const stopper = new AbortController();
  // Every signal is caught, since npm passes on a Ctrl-C that the terminal has sent already. Clearing up is bounded.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stopper.abort());
  try {
    process.exitCode = await liveCheck(config, options, { print: console.log, stop: stopper.signal });
  } finally {
    // A request that was given up on would keep the process alive.
    setTimeout(() => process.exit(), 1000).unref();
  }
}
