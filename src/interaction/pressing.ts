import { publicView, seatOf } from "../records/seats.ts";
import { eraseUser } from "../table/archive/privacy.ts";
import { entryShownAs } from "../table/play/history.ts";
import { eraseGame, setUnreadableAside } from "../table/play/lifecycle.ts";
import { answerPause } from "../table/play/pausing.ts";
import { takeWin } from "../table/play/people.ts";
import { snooze } from "../table/play/reminders.ts";
import { answerUndo } from "../table/play/undo.ts";
import { bold, timestamp } from "../views/message/markdown.ts";
import { readPress } from "../views/message/presses.ts";
import { erasedReply } from "../views/pages/privacy.ts";
import type { Entries } from "../views/turn/forms.ts";
import { blocksShown, entriesShown, speechForm } from "../views/turn/forms.ts";
import { deadlineText } from "../views/turn/owed.ts";
import type { Call, Response } from "./call.ts";
import { pressedChallenge } from "./challenging.ts";
import { pressedCopy } from "./copying.ts";
import { pressedLeague } from "./league.ts";
import { isListing, readPage } from "./listings.ts";
import { openCells, openMoveForm, openMoves, openTurn, pressedMove, submitMove } from "./moving.ts";
import { pressedNote, submitNote } from "./notes.ts";
import { todaysCard } from "./old-buttons.ts";
import { ownSheetForm, submitOwnSheet } from "./own-sheets.ts";
import { pressedPanel, submitPanel } from "./panel.ts";
import { pressedParty } from "./party.ts";
import { pressedPlan } from "./planning.ts";
import { pressedNextScene, pressedRematch } from "./playing-on.ts";
import { replay } from "./replay.ts";
import { inPublic } from "./sharing.ts";
import { reopenSheetForm, submitSheet } from "./sheets.ts";
import { submitSpeech } from "./speaking.ts";
import { pressedTracker } from "./tracker.ts";

async function snoozeReminder({ tables, caller }: Call, gameId: string): Promise<Response> {
  const outcome = await tables.visit(caller, snooze, { gameId });
  const seat = seatOf(outcome.table, caller.user.id);
  const next = seat?.waiting?.remindAt;
  const words = next ? `Snoozed. Your next reminder comes ${timestamp(next)}.` : "That was your last reminder.";
  return {
    ...outcome,
    aside: { content: words + (seat ? deadlineText(publicView(outcome.table), seat) : "") },
  };
}

/** A button, or a menu's option. `shown` is the text of the message that it is on. */
export async function pressed(call: Call, id: string, shown: string): Promise<Response> {
  const { tables, caller } = call;
  const press = readPress(id);
  // The router runs commands itself.
  if (!press || press.kind === "run") return todaysCard(call, id);
  switch (press.kind) {
    case "do":
    case "all-out":
      return pressedMove(call, press, false);
    case "sure":
      return pressedMove(call, press.press, true);
    case "cells":
      return openCells(call, press);
    case "rematch":
      return pressedRematch(call, press.gameId);
    case "next-scene":
      return pressedNextScene(call, press);
    case "party":
      return pressedParty(call, press);
    case "turn":
      return openTurn(call, press.gameId);
    case "form":
    case "retry":
      return openMoveForm(call, press, shown);
    case "more":
      return openMoves(call, press);
    case "plan":
      return pressedPlan(call, press);

    case "undo":
      return tables.visit(caller, (visit) => answerUndo(visit, press.id, press.agrees), { gameId: press.gameId });
    case "pause":
      return tables.visit(caller, (visit) => answerPause(visit, press.agrees), { gameId: press.gameId });
    case "win":
      return tables.visit(caller, takeWin, { gameId: press.gameId });
    case "replay":
      return replay(
        call,
        press.gameId,
        press.entry && (await entryShownAs(tables, await tables.read(caller), press.entry)),
      );
    case "challenge":
      return pressedChallenge(call, press);
    case "league":
      return pressedLeague(call, press);
    case "tracker":
      return pressedTracker(call, press);
    case "snooze":
      return snoozeReminder(call, press.gameId);
    case "delete":
      return inPublic(call, async () => ({
        content: `🗑️ ${bold(await eraseGame(tables, caller, press.gameId))} has been deleted, with its teams and its story.`,
      }));
    case "set-aside":
      await setUnreadableAside(tables, caller, press.gameId);
      return inPublic(call, () => ({
        content: "The game that could not be read has been set aside. `/game start` begins a new one.",
      }));
    case "erase":
      return { replace: erasedReply(await eraseUser(tables, caller.user.id)) };
    case "page":
      return isListing(press.listing)
        ? { replace: await readPage(call, press.listing, press.about, press.page) }
        : todaysCard(call, id);
    case "own-sheet": {
      const [name = "", stats = ""] = blocksShown(shown);
      return ownSheetForm(press, name, stats);
    }
    case "say":
      return { form: speechForm(press, entriesShown(shown)) };
    case "note":
      return pressedNote(call, press, shown);
    case "panel":
      return pressedPanel(call, press, shown);
    case "copy":
      return pressedCopy(call, press);
    case "sheet":
      return reopenSheetForm(await tables.readSeen(caller), press, shown);
  }
}

export function submitted(call: Call, id: string, entries: Entries): Promise<Response> {
  const press = readPress(id);
  const { name = "", stats = "", powers = "" } = entries;
  if (press?.kind === "say") return submitSpeech(call, press, entries);
  if (press?.kind === "note") return submitNote(call, press, entries);
  if (press?.kind === "panel") return submitPanel(call, press, entries);
  if (press?.kind === "own-sheet") return submitOwnSheet(call, press, name, stats);
  if (press?.kind === "sheet") return submitSheet(call, press, name, powers ? `${stats}\n${powers}` : stats);
  return press?.kind === "form" ? submitMove(call, press, entries) : todaysCard(call, id);
}
