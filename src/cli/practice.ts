import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pino } from "pino";
import { startStandIn } from "../practice/discord/stand-in.ts";
import { servePage } from "../practice/page/server.ts";
import { storeError } from "../store/open.ts";
import { type Config, EXIT, HostError } from "./config.ts";
import { startService } from "./service.ts";
import { stopRequested } from "./shutdown.ts";
import { SUGGESTIONS } from "./suggestions.ts";

/** The real bot, logged in to a stand-in for Discord, with a page to play on. Its games are kept apart from the live ones. */
export async function runPractice({ databasePath, port, logLevel }: Config): Promise<void> {
  const folder = dirname(databasePath);
  const stopping = stopRequested();
  const opened: (() => Promise<void>)[] = [];
  try {
    await mkdir(folder, { recursive: true }).catch((error: unknown) => Promise.reject(storeError(error, folder)));
    const standIn = await startStandIn({ historyFile: join(folder, "practice-chat.json") });
    opened.unshift(standIn.close);
    const { token, apiUrl } = standIn;
    const service = await startService({
      token,
      apiUrl,
      databasePath: join(folder, "practice.db"),
      log: pino({ level: logLevel ?? "warn" }),
    });
    opened.unshift(service.stop);
    const page = await servePage(standIn, { port, suggestions: SUGGESTIONS }).catch((error: Error) => {
      throw new HostError(
        `Cannot open the practice table on port ${port}: ${error.message}. Set PORT to another.`,
        EXIT.setting,
      );
    });
    opened.unshift(page.close);
    console.log(`No DISCORD_TOKEN is set, so this is the practice table. Open it at:\n${page.url}`);
    await stopping;
  } finally {
    for (const close of opened) await close();
  }
}
