import type { Logger } from "pino";
import { type Bot, startBot } from "../discord/bot.ts";
import type { Painter } from "../discord/sending.ts";
import { mapPainter } from "../discord/sending.ts";
import { leftByUpgrades, openStore } from "../store/open.ts";
import { type Chance, realChance } from "../table/core/chance.ts";
import { Tables } from "../table/core/tables.ts";
import { ERASE_AFTER_DAYS } from "./config.ts";

export interface ServiceOptions {
  token: string;
  apiUrl: string | null;
  guildId?: string | null;
  databasePath: string;
  eraseAfterDays?: number | null;
  log: Logger;
  /** Off where messages are read as text. */
  diceFaces?: boolean;
  /** Only tests and the practice table fix these. */
  clock?: () => number;
  chance?: Chance;
  painter?: Painter;
  effort?: number;
}

export interface Service {
  bot: Bot;
  tables: Tables;
  stop(): Promise<void>;
}

/** The one place where the parts are wired together, for the live bot, the practice table and the tests alike. */
export async function startService(options: ServiceOptions): Promise<Service> {
  const { token, apiUrl, guildId = null, log, clock = Date.now, chance = realChance(), painter = mapPainter } = options;
  const { eraseAfterDays = ERASE_AFTER_DAYS, diceFaces = false } = options;
  const store = await openStore(options.databasePath);
  for (const notice of leftByUpgrades(options.databasePath)) log.info(notice);
  const tables = new Tables(store.db, clock, chance, options.effort);
  try {
    const bot = await startBot({ token, apiUrl, guildId, tables, painter, log, eraseAfterDays, diceFaces });
    return { bot, tables, stop: () => bot.stop().finally(store.close) };
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** Resolves when the process is asked to stop. A second signal ends it at once, as by default. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    process.once("SIGINT", () => resolve());
    process.once("SIGTERM", () => resolve());
  });
}
