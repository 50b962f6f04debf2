import { type Client, Events, Status } from "discord.js";
import type { Logger } from "pino";
import { unlessUnreadable } from "../records/table.ts";
import { Servers } from "../table/archive/servers.ts";
import { forgetOldChallenges } from "../table/club/challenges.ts";
import { closeWithoutThread } from "../table/club/deleted-threads.ts";
import type { Tables } from "../table/core/tables.ts";
import { HOUR } from "../table/core/waits.ts";
import { Uptime } from "../table/play/downtime.ts";
import { forgetOldInteractions, sweep } from "../table/play/reminders.ts";
import { traceOf } from "./logging.ts";
import { type Greet, isOpen, Places, reachPlayers } from "./places.ts";

export interface UpkeepOptions {
  tables: Tables;
  log: Logger;
  /** How long a server's games outlast the bot's removal from it. Null keeps them. */
  eraseAfterDays: number | null;
}

/** Ticks come seconds apart. After a gap this long the computer has been asleep. */
const ASLEEP = 60_000;

/** What the bot does as time passes: reminders, deadlines, and forgetting what is no longer needed. */
export class Upkeep {
  readonly #client: Client;
  readonly #options: UpkeepOptions;
  readonly #track: (work: Promise<unknown>) => Promise<void>;
  readonly #uptime: Uptime;
  readonly #servers: Servers;
  readonly #places: Places;
  #tickedAt = Date.now();
  #tidiedAt: number | null = null;

  /** `track` logs a failure, so that one chore's does not stop the next. */
  constructor(client: Client, options: UpkeepOptions, track: (work: Promise<unknown>) => Promise<void>, greet: Greet) {
    this.#client = client;
    this.#options = options;
    this.#track = track;
    this.#uptime = new Uptime(options.tables);
    this.#servers = new Servers(options.tables);
    this.#places = new Places(client, this.#servers, track, greet);
    client.on(Events.ShardReconnecting, () => this.#uptime.interrupt());
  }

  async tick(): Promise<void> {
    const { tables, log } = this.#options;
    if (!this.#isUp()) return;
    await this.#uptime.note();
    const starting = this.#tidiedAt === null;
    if (tables.clock() - (this.#tidiedAt ?? -Infinity) >= HOUR) await this.#track(this.#tidy());
    const onFault = (game: string, error: unknown): void =>
      log.error({ ...traceOf(error), game }, "A game's reminders failed");
    await this.#track(sweep(tables, onFault, (table) => isOpen(this.#client, table)));
    if (starting) await this.#places.doubtAll();
    await this.#places.askAfterSome();
    for (const game of await this.#servers.challengesWithoutThread())
      await closeWithoutThread(tables, game, (table) => reachPlayers(this.#client, table)).catch(unlessUnreadable);
  }

  /** Dates the downtime that is about to begin. */
  async stop(): Promise<void> {
    if (this.#isUp()) await this.#uptime.note(0);
  }

  #isUp(): boolean {
    if (Date.now() - this.#tickedAt > ASLEEP) this.#uptime.interrupt();
    this.#tickedAt = Date.now();
    return this.#client.ws.shards.every(({ status }) => status === Status.Ready);
  }

  async #tidy(): Promise<void> {
    const { tables, log, eraseAfterDays } = this.#options;
    this.#tidiedAt = tables.clock();
    await forgetOldInteractions(tables);
    await forgetOldChallenges(tables);
    await this.#servers.reconcile((id) => this.#client.guilds.cache.has(id));
    const games = eraseAfterDays === null ? 0 : await this.#servers.eraseAbandoned(eraseAfterDays);
    if (games > 0) log.info({ games }, "Erased the games of servers that the bot is no longer in");
  }
}
