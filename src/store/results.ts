import { setImmediate } from "node:timers/promises";
import type { Entry } from "../records/journal.ts";
import type { Db } from "./schema.ts";
import { flag } from "./schema.ts";

/** Indexes a battle that this entry finished here, if only people played in it. */
export async function noteResult(db: Db, gameId: string, { number, imported, events }: Entry): Promise<void> {
  const ending = events.find((event) => event.kind === "scene-ended");
  if (imported || !ending?.teams?.length || ending.stopped) return;
  const rows = ending.teams.flatMap(({ name, owner, side }, place) =>
    typeof owner === "number"
      ? { game_id: gameId, entry: number, place, team: name, seat: owner, side, won: flag(side === ending.winner) }
      : [],
  );
  if (rows.length === ending.teams.length) await db.insertInto("results").values(rows).execute();
}

/** One team's part in a battle. */
export interface Result {
  /** Null once its player has been erased. */
  userId: string | null;
  team: string;
  side: string;
  won: boolean;
}

const GAMES_AT_ONCE = 100;

/** A server's battles that still stand, oldest first. The event loop has a turn between queries. */
export async function battlesIn(db: Db, guildId: string): Promise<Result[][]> {
  const games = await db.selectFrom("games").select("id").where("guild_id", "=", guildId).execute();
  const ids = games.map(({ id }) => id);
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
      .select(["results.game_id", "entry", "at", "user_id", "team", "side", "won"])
      .where("results.game_id", "in", ids.splice(0, GAMES_AT_ONCE))
      .where("undone", "=", 0)
      .orderBy("results.game_id")
      .orderBy("entry")
      .execute();
    for (const { game_id, entry, at, user_id, team, side, won } of rows) {
      const key = `${game_id}/${entry}`;
      const battle = battles.get(key) ?? { at, results: [] };
      battle.results.push({ userId: user_id, team, side, won: won === 1 });
      battles.set(key, battle);
    }
    await setImmediate();
  }
  return [...battles.values()].sort((a, b) => a.at - b.at).map(({ results }) => results);
}
