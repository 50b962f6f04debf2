import { existsSync } from "node:fs";
import { DiscordAPIError, REST } from "discord.js";
import { COMMANDS } from "../../commands/index.ts";
import { inviteLink, userInstallLink } from "../discord/caller.ts";
import { summaryOf } from "../discord/logging.ts";
import type { Application } from "../discord/registering.ts";
import { allowsUserInstall, faultsOf, fetchApplication, isRegistered, refusalOf } from "../discord/registering.ts";
import { absences } from "../store/absences.ts";
import { inspect } from "../store/backup.ts";
import { liveGames, tableIfReadable } from "../store/games.ts";
import { addonFault, leftByUpgrades, StoreError } from "../store/open.ts";
import type { Db } from "../store/schema.ts";
import { HOUR } from "../table/core/waits.ts";
import { counted } from "../views/message/markdown.ts";
import { type Config, EXIT } from "./config.ts";
import { NEW_TOKEN } from "./live.ts";

type Finding = [verdict: "ok" | "note" | "FAULT", text: string];

async function* checkCommands(rest: REST, applicationId: string, guildId: string | null): AsyncGenerator<Finding> {
  try {
    yield (await isRegistered(rest, { applicationId, guildId }, COMMANDS))
      ? [
          "ok",
          `Commands: all ${COMMANDS.length} are registered ${guildId ? `in the server ${guildId}` : "everywhere"}.`,
        ]
      : ["FAULT", "Commands: Discord's copy is missing or out of date. Starting the bot registers them."];
  } catch (error) {
    if (!guildId || refusalOf(error) !== "no access") throw error;
    yield ["FAULT", `Commands: the bot is not in the server ${guildId}. Invite it, or take DISCORD_GUILD_ID out.`];
  }
  if (guildId && !(await isRegistered(rest, { applicationId, guildId: null }, [])))
    yield ["note", "Commands: some are registered everywhere too, so that server lists them twice."];
}

function checkUserInstall(application: Application, guildId: string | null): Finding {
  if (!allowsUserInstall(application))
    return [
      "note",
      "User Install is off, so nobody can roll where the bot is not. Turn it on, on the Developer Portal's Installation page, and restart the bot.",
    ];
  if (guildId)
    return ["note", "User Install needs commands that are registered everywhere. Take DISCORD_GUILD_ID out."];
  return ["ok", `User Install: people add the bot to their account with ${userInstallLink(application.id)}`];
}

/** It asks over REST alone, so it spends none of the day's logins and leaves a running bot be. */
async function* checkDiscord({ token, apiUrl, guildId }: Config): AsyncGenerator<Finding> {
  if (!token) return yield ["FAULT", "Token: DISCORD_TOKEN is not set, so the bot would open the practice table."];
  const rest = new REST(apiUrl ? { api: apiUrl } : {}).setToken(token);
  try {
    const application = await fetchApplication(rest);
    yield ["ok", `Token: it belongs to ${application.name}. Invite it with ${inviteLink(application.id)}`];
    for (const fault of faultsOf(application)) yield ["FAULT", `Application: ${fault}`];
    yield checkUserInstall(application, guildId);
    yield* checkCommands(rest, application.id, guildId);
  } catch (error) {
    yield error instanceof DiscordAPIError && error.status === 401
      ? ["FAULT", `Token: Discord refuses it. ${NEW_TOKEN}`]
      : ["FAULT", `Discord: no proper answer (${summaryOf(error).error.replace(/\s+/g, " ")}). Check the network.`];
  }
}

async function checkGames(db: Db, path: string): Promise<Finding[]> {
  const games = await liveGames(db);
  const findings: Finding[] = [["ok", `Database: ${path} is sound, with ${counted(games.length, "live game")}.`]];
  for (const { id, channel_id: channel, trouble } of games) {
    if (trouble) findings.push(["note", `Game ${id} in channel ${channel}: ${trouble}`]);
    if (!(await tableIfReadable(db, id)))
      findings.push(["FAULT", `Game ${id} in channel ${channel} cannot be read. Restore it, or its GM sets it aside.`]);
  }
  return findings;
}

async function checkServers(db: Db, days: number | null): Promise<Finding[]> {
  // The bot may not have upgraded this database yet.
  if (!(await db.introspection.getTables()).some(({ name }) => name === "absences")) return [];
  return (await absences(db)).map(({ guild_id: id, since, has_commands: hasCommands }): Finding => {
    const state = hasCommands
      ? "has the commands without the bot, so it gets no reminders until the bot is invited"
      : "no longer has the bot";
    const date = days === null ? null : new Date(since + days * 24 * HOUR).toISOString().slice(0, 10);
    const fate = date ? `will be erased on ${date}${hasCommands ? ", if no command is used there" : ""}` : "are kept";
    return ["note", `Server ${id} ${state}. Its games ${fate}.`];
  });
}

async function checkDatabase({ databasePath: path, eraseAfterDays }: Config): Promise<Finding[]> {
  const fault = addonFault();
  if (fault) return [["FAULT", `Database: ${fault}`]];
  if (!existsSync(path)) return [["note", `Database: there is none at ${path} yet. Starting the bot makes it.`]];
  return inspect(path, async (db) => [
    ...(await checkGames(db, path)),
    ...(await checkServers(db, eraseAfterDays)),
  ]).catch((error: unknown) =>
    error instanceof StoreError ? [["FAULT", `Database: ${error.message}`]] : Promise.reject(error),
  );
}

/** Prints a line for each check, and changes nothing. */
export async function runDoctor(config: Config): Promise<void> {
  const report = ([verdict, text]: Finding): void => {
    console.log(`${verdict.padEnd(5)} ${text}`);
    if (verdict === "FAULT") process.exitCode = EXIT.failure;
  };
  for await (const finding of checkDiscord(config)) report(finding);
  for (const finding of await checkDatabase(config)) report(finding);
  for (const notice of leftByUpgrades(config.databasePath)) report(["note", `Database: ${notice}`]);
}
