import { setImmediate } from "node:timers/promises";
import type { Seat, Table } from "../../records/table.ts";
import { namesOf, rollCall } from "../../rules/text/names.ts";
import { listed, refuse } from "../../rules/text/refusal.ts";
import { saveTable, tableInChannel } from "../../store/games.ts";
import { appendEntries } from "../../store/journal.ts";
import { LIMBO, purgeGame } from "../../store/limbo.ts";
import type { Db } from "../../store/schema.ts";
import { keepWith } from "../adventures/adventures.ts";
import type { Outcome } from "../core/finish.ts";
import type { Caller, Tables } from "../core/tables.ts";
import type { Visit } from "../core/update.ts";
import { blankTable, openTable, requireNoGame } from "../play/lifecycle.ts";
import { job } from "../workers/pool.ts";
import { unpackNotes } from "./file-notes.ts";
import { refuseFile } from "./game-file.ts";
import type checkImport from "./import-checks.ts";
import type { CheckedImport } from "./import-checks.ts";

/** Many times what the largest honest file takes. */
const PATIENCE = 30_000;
const MOST_WAITING = 3;

const readJob = job<typeof checkImport>("src/table/archive/import-checks.ts");

/** Reads a file on a thread that can be stopped, so that no file holds up or brings down the bot. */
function readOnThread(bytes: Uint8Array): Promise<CheckedImport> {
  if (readJob.waiting() >= MOST_WAITING) refuse("The bot is busy reading other games. Try again in half a minute.");
  return readJob.run(bytes, AbortSignal.timeout(PATIENCE)).catch((error: unknown) => {
    const gaveUp = error instanceof Error && /abort|out of memory|call stack/i.test(`${error.name} ${error.message}`);
    return gaveUp ? refuseFile("it takes far more time or memory to read than a game does") : Promise.reject(error);
  });
}

/** A seat for each team's player, and the file's last, so that no newcomer is given a number that the history uses. */
function emptySeats({ game, seats }: CheckedImport): Seat[] {
  const numbers = [...game.teams.map(({ owner }) => owner), seats].filter((owner) => typeof owner === "number");
  return [...new Set(numbers)]
    .filter((seat) => seat > 0)
    .map((seat) => ({ seat, userId: null, name: null, role: "player", awayUntil: null, lastEntry: 0, waiting: null }));
}

async function storeHistory(tables: Tables, table: Table, pages: readonly string[]): Promise<void> {
  await tables.transaction((db) => saveTable(db, { ...table, channelId: LIMBO }));
  for (const page of pages) {
    await setImmediate();
    await appendEntries(tables.db, table.id, JSON.parse(page));
  }
}

function seatImport(visit: Visit, entries: number): void {
  const { game, ledger } = visit.table;
  ledger.entries = entries;
  ledger.personRound = game.scene?.round ?? 0;
  openTable(visit, "imported");
  for (const names of rollCall(game.models))
    visit.events.push({ kind: "noted", topic: "roster", text: `It brings ${names}.` });
  const unclaimed = namesOf(game.teams.filter(({ owner }) => typeof owner === "number"));
  if (unclaimed.length > 0) {
    const text = `To be claimed with /game claim: ${listed(unclaimed)}. Until then the GM answers for them.`;
    visit.events.push({ kind: "noted", topic: "roster", text });
  }
  if (game.scene && !game.tabletop) {
    const text =
      "Plans are secret, so no file holds them. Whoever had any must give them again, with Plan… or /orders.";
    visit.events.push({ kind: "noted", topic: "setback", text });
  }
  visit.promptAfresh = true;
}

/** Seats a game from a file in this channel, all or nothing. A game that ended here is kept behind it. */
export async function importGame(tables: Tables, caller: Caller, bytes: Uint8Array): Promise<Outcome> {
  const checked = await readOnThread(bytes);
  // Whoever imports a game is its GM, even if it had none.
  const { selfRun: _, ...game } = checked.game;
  const table = { ...blankTable(caller, game), name: checked.name, seats: emptySeats(checked) };
  let ended: Table | null = null;
  const open = async (db: Db): Promise<Table> => {
    ended = await tableInChannel(db, caller.channelId);
    requireNoGame(ended);
    return table;
  };
  try {
    return await tables.visitAt(caller, open, async (visit) => {
      await storeHistory(tables, table, checked.pages);
      await unpackNotes(tables, table.id, checked.notes, checked.pictures);
      seatImport(visit, checked.entries);
      if (checked.adventure) keepWith(visit, checked.adventure);
      if (ended)
        visit.events.push({
          kind: "noted",
          topic: "table",
          text: `${ended.name}, which ended here, is kept behind this game.`,
        });
    });
  } catch (error) {
    // If the disk will not have this either, the next start deletes it.
    await purgeGame(tables.db, table.id).catch(() => {});
    throw error;
  }
}
