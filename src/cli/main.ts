#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Command } from "commander";
import { z } from "zod";
import { packageFile } from "../package-files.ts";
import { StoreError, StoreInUse } from "../store/open.ts";
import { EXIT, HostError, readConfig } from "./config.ts";

const { version } = z
  .object({ version: z.string() })
  .parse(JSON.parse(readFileSync(packageFile("package.json"), "utf8")));

/** Loading modules would grow V8's young generation to its limit, and an idle bot never gives that memory back. */
function frugally<T>(load: () => Promise<T>): Promise<T> {
  setFlagsFromString("--semi-space-growth-factor=1");
  return load().finally(() => setFlagsFromString("--semi-space-growth-factor=2"));
}

// Each command loads only what it needs, so the live bot carries none of the practice table.
const program = new Command("cliffhanger")
  .description("A Discord bot that referees SuperSystem and Pulp Action")
  .version(version);

program
  .command("start", { isDefault: true })
  .description("run the bot; with no DISCORD_TOKEN, open the practice table")
  .action(async () => {
    const config = await readConfig();
    if (config.token) await (await frugally(() => import("./live.ts"))).runLive(config, config.token);
    else await (await import("./practice.ts")).runPractice(config);
  });

program
  .command("play")
  .description("play lines such as `p1: /roll pool:5D[2]`, and print the conversation")
  .argument("[file]", "the lines; by default, what you type")
  .option("--seed <seed>", "fix the dice and the clock, so that the same lines always play the same")
  .action(async (file: string | undefined, { seed }: { seed?: string }) =>
    (await import("./play.ts")).runPlay(file, seed),
  );

program
  .command("backup")
  .description("copy the database, even while the bot runs")
  .argument("[file]", "the copy, or a folder for it; by default, backups/ beside the database")
  .action(async (file: string | undefined) => (await import("./backup.ts")).runBackup(await readConfig(), file));

program
  .command("restore")
  .description("put a backup in the database's place, with new dice secrets; stop the bot first")
  .argument("<file>", "the backup")
  .action(async (file: string) => (await import("./backup.ts")).runRestore(await readConfig(), file));

program
  .command("doctor")
  .description("check the token, the commands' registration and the database")
  .option("--live <channel>", "instead, try what the bot expects of Discord in this channel: a link, id or mention")
  .option("--ping <user>", "with --live, the id of whoever will answer; by default, the application's owner")
  .option("--wait <seconds>", "with --live, how long to wait for each answer; by default 120, and 0 asks for none")
  .action(async ({ live, ...others }: { live?: string; ping?: string; wait?: string }) => {
    if (live !== undefined)
      return (await import("./live-check/run.ts")).runLiveCheck(await readConfig(), { live, ...others });
    if (Object.keys(others).length > 0) throw new HostError("--ping and --wait go with --live CHANNEL.", EXIT.setting);
    return (await import("./doctor.ts")).runDoctor(await readConfig());
  });

program
  .command("verify")
  .description("check an exported game's dice against its revealed secrets")
  .argument("<export>", "the file from /game export")
  .action(async (file: string) => (await import("./verify.ts")).runVerify(file));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof HostError || error instanceof StoreError)) throw error;
  console.error(error.message);
  if (error instanceof HostError) process.exitCode = error.exitCode;
  else process.exitCode = error instanceof StoreInUse ? EXIT.inUse : EXIT.database;
}
