import type { Epoch } from "./connection.ts";
import type { Stored } from "./records.ts";

/** A turn is several commands within minutes, each with its suggestions. So a few games are worth keeping. */
export const MOST_KEPT = 64;

/** By channel, oldest first. They go with their epoch. */
const kept = new WeakMap<Epoch, Map<string, Stored>>();

export function recall(epoch: Epoch, channelId: string): Stored | undefined {
  return kept.get(epoch)?.get(channelId);
}

/** Keeps a channel's current game, which must have been validated. */
export function remember(stored: Stored): void {
  const { epoch, rows } = stored;
  if (!epoch || !rows.game.is_current) return;
  let games = kept.get(epoch);
  if (!games) {
    games = new Map();
    kept.set(epoch, games);
  }
  games.delete(rows.game.channel_id);
  games.set(rows.game.channel_id, stored);
  if (games.size > MOST_KEPT) games.delete(games.keys().next().value ?? "");
}
