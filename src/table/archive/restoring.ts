import { liveGames, renewGameIds, tableIfReadable } from "../../store/games.ts";
import type { Db } from "../../store/schema.ts";
import { finish, storeUpdate } from "../core/finish.ts";
import type { Tables } from "../core/tables.ts";
import type { Update } from "../core/update.ts";
import { commitSecret, newGameId } from "../play/lifecycle.ts";

const RESTORED =
  "The bot has been restored from a backup, so any moves made since then are undone. Older buttons no longer work, and the dice have a new secret, so no roll will come again.";

async function reseal(db: Db, update: Update): Promise<void> {
  const { table, events } = update;
  events.push(
    { kind: "noted", topic: "table", text: RESTORED },
    { kind: "secret-retired", secret: table.secret, from: table.ledger.secretFrom, to: table.rolls },
  );
  commitSecret(update);
  update.promptAfresh = true;
  await finish(update, null);
  await storeUpdate(db, update);
}

/**
 * Makes a backup safe to play on. Its counters will run again through numbers that players have seen. So each game gets
 * a new id, which every button and nonce carries, and each live one a new dice secret.
 */
export function resumeFromBackup(tables: Tables): Promise<{ resumed: number; unreadable: number }> {
  return tables.transaction(async (db) => {
    await renewGameIds(db, newGameId);
    const counts = { resumed: 0, unreadable: 0 };
    for (const { id } of await liveGames(db)) {
      const table = await tableIfReadable(db, id);
      if (table) await reseal(db, tables.beginUpdate(table));
      counts[table ? "resumed" : "unreadable"]++;
    }
    return counts;
  });
}
