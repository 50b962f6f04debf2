import { setImmediate } from "node:timers/promises";
import type { Db } from "./schema.ts";
import { flag } from "./schema.ts";

/** One person's part in a battle, with one team. */
interface Part {
  seat: number;
  team: string;
  origin: string | null;
  side: string;
  won: boolean;
}

export async function addResults(
  db: Db,
  { gameId, entry, home }: { gameId: string; entry: number; home: string | null },
  parts: readonly Part[],
): Promise<void> {
  const rows = parts.map((part, place) => ({ ...part, game_id: gameId, entry, place, home, won: flag(part.won) }));
  await db.insertInto("results").values(rows).execute();
}

export interface Result extends Part {
  /** Null once its player has been erased. */
  userId: string | null;
  /** As their seat in that game has it, or failing that another of theirs in the server. */
  name: string | null;
  /** Whoever can see this channel could watch the battle. */
  channelId: string;
  at: number;
}

const GAMES_AT_ONCE = 100;

/** A server's battles that still stand, oldest first. The event loop has a turn between queries. */
export async function battlesIn(db: Db, guildId: string): Promise<Result[][]> {
  const games = await db.selectFrom("games").select(["id", "channel_id"]).where("guild_id", "=", guildId).execute();
  const channels = new Map(games.map(({ id, channel_id }) => [id, channel_id]));
  const ids = [...channels.keys()];
  const battles = new Map<string, { at: number; results: Result[] }>();
  while (ids.length > 0) {
    const rows = await db
      .selectFrom("results")
      .innerJoin("journal", (join) =>
        join.onRef("journal.game_id", "=", "results.game_id").onRef("journal.number", "=", "results.entry"),
      )
      .leftJoin("seats", (join) =>
        join.onRef("seats.game_id", "=", "results.game_id").onRef("seats.seat", "=", "results.seat"),
      )
      .select(["results.game_id", "entry", "at", "user_id", "results.seat", "team", "origin", "side", "won", "home"])
      .select(({ fn, selectFrom }) =>
        fn
          .coalesce(
            "seats.name",
            selectFrom("seats as other")
              .innerJoin("games", "games.id", "other.game_id")
              .select("other.name")
              .whereRef("other.user_id", "=", "seats.user_id")
              .where("games.guild_id", "=", guildId)
              .where("other.name", "is not", null)
              .limit(1),
          )
          .as("name"),
      )
      .where("results.game_id", "in", ids.splice(0, GAMES_AT_ONCE))
      .where("undone", "=", 0)
      .orderBy("results.game_id")
      .orderBy("entry")
      .execute();
    for (const { game_id, entry, at, user_id, name, seat, team, origin, side, won, home } of rows) {
      const key = `${game_id}/${entry}`;
      const battle = battles.get(key) ?? { at, results: [] };
      const channelId = home ?? channels.get(game_id) ?? "";
      battle.results.push({ userId: user_id, name, seat, team, origin, side, won: won === 1, channelId, at });
      battles.set(key, battle);
    }
    await setImmediate();
  }
  return [...battles.values()].sort((a, b) => a.at - b.at).map(({ results }) => results);
}

/** By game, the seat that won its battle, or null for a draw. A game with no result that stands is left out. */
export async function winnersOf(db: Db, gameIds: readonly string[]): Promise<Map<string, number | null>> {
  const winners = new Map<string, number | null>();
  if (gameIds.length === 0) return winners;
  const rows = await db
    .selectFrom("results")
    .innerJoin("journal", (join) =>
      join.onRef("journal.game_id", "=", "results.game_id").onRef("journal.number", "=", "results.entry"),
    )
    .select(["results.game_id", "results.seat", "won"])
    .where("results.game_id", "in", gameIds)
    .where("undone", "=", 0)
    .execute();
  for (const { game_id, seat, won } of rows) winners.set(game_id, won ? seat : (winners.get(game_id) ?? null));
  return winners;
}
