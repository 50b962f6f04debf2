import type { Table } from "../../records/table.ts";
import { leadingSide, leadOf } from "../../rules/play/scene/endings.ts";
import { dropAnnouncements } from "../../store/absences.ts";
import { finish, post } from "../core/finish.ts";
import type { Tables } from "../core/tables.ts";
import { applyIntents, type Update } from "../core/update.ts";
import { closeChallenge } from "../play/lifecycle.ts";

/** Our ruling: nobody knows who deleted it, so it goes to whoever is ahead, as at a limit of rounds. */
function judge(update: Update): void {
  const { table, events } = update;
  const side = leadingSide(table.game);
  const by = leadOf(table.game, side);
  const winner = side === null ? null : table.game.scene?.sides[side];
  applyIntents(update, { owner: "gm", gm: true }, [{ kind: "end-scene", winner }]);
  // With no winner it is drawn, and not called off.
  for (const event of events) {
    if (event.kind !== "scene-ended") continue;
    delete event.stopped;
    event.by = by;
  }
}

/**
 * Closes a challenge whose thread has been deleted. If its battle was still on, that is judged as it stands, and the
 * result goes to the channels in which `reach` says that both players will see it.
 */
export async function closeWithoutThread(
  tables: Tables,
  gameId: string,
  reach: (table: Table) => Promise<string[]>,
): Promise<void> {
  const found = await tables.byId(gameId);
  const channels = found?.game.scene ? await reach(found) : [];
  await tables.attend(gameId, async (update) => {
    const { table, events, writes } = update;
    const { challenge } = table.ledger;
    if (!challenge || table.status === "ended") return;
    challenge.judged = table.game.scene !== null;
    if (challenge.judged) judge(update);
    closeChallenge(update);
    await finish(update, null);
    // What was for the thread can never be delivered. A judgement also replaces any earlier result.
    writes.push((db) => dropAnnouncements(db, gameId, challenge.judged ? "all" : "own"));
    for (const home of channels) post(update, { events, pings: [], prompt: null, reminder: false, home });
  });
}
