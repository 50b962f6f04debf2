import type { TableEvent } from "../records/journal.ts";
import { actorOf, tableSeenBy } from "../records/seats.ts";
import type { SeenTable } from "../records/table.ts";
import type { Intent } from "../rules/state/intents.ts";
import { findModel, NO_CHARACTER, ownerOf, owns } from "../rules/state/lookup.ts";
import { requireControl } from "../rules/state/step.ts";
import { refuse } from "../rules/text/refusal.ts";
import { requireExpected } from "../table/core/tables.ts";
import { direct, play, requirePlayer, type Visit } from "../table/core/update.ts";
import { undo } from "../table/play/undo.ts";
import type { Press } from "../views/message/presses.ts";
import type { Reply } from "../views/message/reply.ts";
import { endingQuestion, onTheTracker, trackerPanel } from "../views/turn/tracker.ts";
import type { Call, Response } from "./call.ts";

/** For a model that somebody may play; or with none, for the first of their own. */
export function panelFor(table: SeenTable, userId: string, id: number | null, did?: readonly TableEvent[]): Reply {
  const { game } = table;
  const by = actorOf(table, userId);
  const all = onTheTracker(game);
  const own = all.filter((model) => owns(by, ownerOf(game, model)));
  const models = by.gm ? [...new Set([...own, ...all])] : own;
  const model = id ? findModel(game, id) : (models[0] ?? refuse(NO_CHARACTER));
  requireControl({ game, by }, model);
  return trackerPanel(
    table,
    model,
    models.filter((other) => other !== model),
    did,
  );
}

/** A button of a game at a real table. */
export async function pressedTracker(
  { tables, caller }: Call,
  { gameId, act }: Extract<Press, { kind: "tracker" }>,
): Promise<Response> {
  const together = (work: (visit: Visit) => unknown, expected = {}): Promise<Response> =>
    tables.visit(
      caller,
      (visit) => {
        requirePlayer(visit, "do that");
        return work(visit);
      },
      { gameId, ...expected },
    );
  const fromPanel = async (model: number, intent: Intent): Promise<Response> => {
    const outcome = await tables.visit(caller, (visit) => play(visit, intent), { gameId });
    const table = tableSeenBy(outcome.table, caller.user.id);
    return table.game.scene
      ? { ...outcome, first: panelFor(table, caller.user.id, model, outcome.posted?.announcement.events) }
      : outcome;
  };
  switch (act.kind) {
    case "attack":
      return fromPanel(act.model, { kind: "attack", character: act.model, target: act.target });
    case "mark":
      return fromPanel(act.model, { kind: "mark", who: act.model, what: act.what, by: act.by });
    case "round":
      return together((visit) => {
        if (visit.table.game.scene?.round !== act.round)
          refuse("Somebody has just pressed that, and the next round has begun.");
        play(visit, { kind: "next-round" });
      });
    case "undo":
      return together(undo, { revision: act.revision });
    case "ending": {
      const table = await tables.readSeenHere(caller);
      requireExpected(table, { gameId });
      return endingQuestion(table);
    }
    case "end":
      return together((visit) => {
        const { game, ledger } = visit.table;
        if (!game.scene || ledger.scenes !== act.scenes) refuse("That battle is over already.");
        direct(visit, { kind: "end-scene", winner: game.scene.sides[act.side ?? -1] ?? "draw" });
      });
  }
}
