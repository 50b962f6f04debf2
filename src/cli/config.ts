import { existsSync, readFileSync } from "node:fs";
import { parse } from "dotenv";
import { z } from "zod";
import type decodeText from "../table/workers/text.ts";

/** Exit codes, numbered as in sysexits.h. Only after `failure` and `passing` can starting again help. */
export const EXIT = { failure: 1, database: 65, inUse: 73, passing: 75, shutOut: 77, setting: 78 } as const;

/** Something that the host must mend. Its message is the one line that says what. */
export class HostError extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode: number = EXIT.failure) {
    super(message);
    this.exitCode = exitCode;
  }
}

const LEVELS = ["fatal", "error", "warn", "info", "debug", "trace", "silent"] as const;
const PORT = "must be a port number from 0 to 65535, such as 3000";

const DAYS = "must be a number of days from 1 to 3650, or never";

export const ERASE_AFTER_DAYS = 90;

const settingsSchema = z.object({
  DISCORD_TOKEN: z
    .string()
    .transform((token) => token.replace(/^Bot\s+/i, ""))
    .pipe(
      z
        .string()
        .regex(/^[\x21-\x7e]+$/, "must be the token from the Bot page of your Discord application, with no spaces"),
    )
    .optional(),
  DATABASE_URL: z
    .string()
    .transform((url) => url.replace(/^(file|sqlite3?):(\/\/)?/, ""))
    .refine(
      (path) => !/^\w{2,}:\/\/|^:memory:$|^$|[\r\n]/.test(path),
      "must be the path of a SQLite file, such as data/cliffhanger.db",
    )
    .default("data/cliffhanger.db"),
  DISCORD_GUILD_ID: z
    .string()
    .regex(/^\d{15,22}$/, "must be a server's id, which is a long number (right-click the server, Copy Server ID)")
    .optional(),
  DISCORD_API_URL: z
    .url({ protocol: /^https?$/, error: "must be an address such as http://127.0.0.1:8080/api" })
    .transform((url) => url.replace(/(\/v\d+)?\/*$/, ""))
    .optional(),
  ERASE_AFTER_DAYS: z
    .string()
    .transform((days) => (/^never$/i.test(days) ? null : Number(days)))
    .pipe(z.int(DAYS).min(1, DAYS).max(3650, DAYS).nullable())
    .default(ERASE_AFTER_DAYS),
  PORT: z.coerce.number(PORT).int(PORT).min(0, PORT).max(65535, PORT).default(3000),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(LEVELS, `must be one of ${LEVELS.join(", ")}`))
    .optional(),
});

export interface Config {
  token: string | null;
  databasePath: string;
  guildId: string | null;
  apiUrl: string | null;
  eraseAfterDays: number | null;
  port: number;
  logLevel: (typeof LEVELS)[number] | null;
}

/** Notepad may save it with a byte-order mark, as UTF-16, or as `.env.txt`. */
async function readDotenv(): Promise<Record<string, string>> {
  if (existsSync(".env")) {
    try {
      // On a thread, which gives the decoder's memory back when it stops.
      const { job } = await import("../table/workers/pool.ts");
      return parse(await job<typeof decodeText>("src/table/workers/text.ts").run(readFileSync(".env")));
    } catch {
      throw new HostError("Cannot read .env. It must be a plain text file that this user may read.", EXIT.setting);
    }
  }
  if (existsSync(".env.txt") && !process.env.DISCORD_TOKEN)
    throw new HostError("The settings are in .env.txt. Rename it to .env, with no .txt.", EXIT.setting);
  return {};
}

/** From the environment, and from `.env` for whatever that leaves out. An empty value counts as none. */
export async function readConfig(): Promise<Config> {
  const given = Object.entries({ ...(await readDotenv()), ...process.env }).flatMap(([name, value = ""]) => {
    // Word processors curl quotes, and cmd's `set` keeps them.
    const bare = value.trim().replace(/^["'“‘](.*)["'”’]$/, "$1");
    return bare ? [[name, bare]] : [];
  });
  const parsed = settingsSchema.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    throw new HostError(
      `${issue?.path.join("")} ${issue?.message}. Mend it in .env or in the environment.`,
      EXIT.setting,
    );
  }
  const settings = parsed.data;
  return {
    token: settings.DISCORD_TOKEN ?? null,
    databasePath: settings.DATABASE_URL,
    guildId: settings.DISCORD_GUILD_ID ?? null,
    apiUrl: settings.DISCORD_API_URL ?? null,
    eraseAfterDays: settings.ERASE_AFTER_DAYS,
    port: settings.PORT,
    logLevel: settings.LOG_LEVEL ?? null,
  };
}
