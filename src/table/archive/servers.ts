import { setImmediate } from "node:timers/promises";
import {
  absences,
  awaitedChannels,
  challengesWithoutThread,
  endAbsence,
  gameAbandonedBy,
  noteChannelDeleted,
  saveAbsence,
  serversWithGames,
} from "../../store/absences.ts";
import { scrub } from "../../store/connection.ts";
import { deleteAbandonedLeagues, deleteLeague } from "../../store/leagues.ts";
import { discardGame, purgeGame } from "../../store/limbo.ts";
import { inLeaguesTurn } from "../club/leagues.ts";
import type { Tables } from "../core/tables.ts";
import { HOUR } from "../core/waits.ts";

/** What is kept of the servers and channels that games are played in, and for how long. */
export class Servers {
  readonly #tables: Tables;

  constructor(tables: Tables) {
    this.#tables = tables;
  }

  removed(guildId: string): Promise<void> {
    return saveAbsence(this.#tables.db, guildId, this.#tables.clock(), false);
  }

  /** A command has come from a server that the bot is not in, whose games are therefore still wanted. */
  usedWithoutBot(guildId: string): Promise<void> {
    return saveAbsence(this.#tables.db, guildId, this.#tables.clock(), true);
  }

  /** Says whether the server is new to the bot: it has not been left before, and has no games. */
  async added(guildId: string): Promise<boolean> {
    const { db } = this.#tables;
    const wasAbsent = await endAbsence(db, guildId);
    return !wasAbsent && !(await serversWithGames(db)).includes(guildId);
  }

  async channelDeleted(channelId: string): Promise<void> {
    const tables = this.#tables;
    await inLeaguesTurn(tables, channelId, () => deleteLeague(tables.db, channelId));
    await noteChannelDeleted(this.#tables.db, channelId);
  }

  challengesWithoutThread(): Promise<string[]> {
    return challengesWithoutThread(this.#tables.db);
  }

  awaitedChannels(guildId: string): Promise<string[]> {
    return awaitedChannels(this.#tables.db, guildId);
  }

  /** Discord says nothing of what changed while the bot was down, so such a removal is dated from when it is found. */
  reconcile(hasBot: (guildId: string) => boolean): Promise<void> {
    return this.#tables.transaction(async (db) => {
      const played = new Set(await serversWithGames(db));
      const absent = new Set((await absences(db)).map((row) => row.guild_id));
      for (const id of absent) if (hasBot(id) || !played.has(id)) await endAbsence(db, id);
      for (const id of played)
        if (!hasBot(id) && !absent.has(id)) await saveAbsence(db, id, this.#tables.clock(), false);
    });
  }

  /** Erases the games of servers that have been without the bot for so many days, and counts them. */
  async eraseAbandoned(days: number): Promise<number> {
    const tables = this.#tables;
    const time = tables.clock() - days * 24 * HOUR;
    let erased = 0;
    await deleteAbandonedLeagues(tables.db, time);
    // Asked afresh for each game, since the bot may be added again meanwhile.
    for (let game = await gameAbandonedBy(tables.db, time); game; game = await gameAbandonedBy(tables.db, time)) {
      const { id } = game;
      await tables.inTurn(game.channel_id, () => tables.transaction((db) => discardGame(db, id)));
      await purgeGame(tables.db, id);
      erased++;
      await setImmediate();
    }
    if (erased > 0) await scrub(tables.db);
    return erased;
  }
}
