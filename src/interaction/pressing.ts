import { actorOf, seatOf } from "../records/seats.ts";
import { holdingTurn } from "../rules/play/waiting.ts";
import { rulesOf } from "../rules/referee/registry.ts";
import type { Intent } from "../rules/state/intents.ts";
import { findModel } from "../rules/state/lookup.ts";
import { requireControl } from "../rules/state/step.ts";
import { fold } from "../rules/text/names.ts";
import { attempt, quoted, Refusal, refuse } from "../rules/text/refusal.ts";
import { eraseGame } from "../table/actions/lifecycle.ts";
import { takeWin } from "../table/actions/people.ts";
import { attackAllOut } from "../table/actions/plans.ts";
import { snooze } from "../table/actions/reminders.ts";
import { answerUndo } from "../table/actions/undo.ts";
import { eraseUser } from "../table/archive/privacy.ts";
import { requireExpected } from "../table/core/tables.ts";
import { play } from "../table/core/update.ts";
import { bold, timestamp } from "../views/message/markdown.ts";
import { type Press, readPress } from "../views/message/presses.ts";
import { erasedReply } from "../views/pages/privacy.ts";
import { moveForm } from "../views/turn/forms.ts";
import { movesPanel } from "../views/turn/moves-panel.ts";
import { deadlineText } from "../views/turn/owed.ts";
import type { Call, Response } from "./call.ts";
import { isListing, readPage } from "./listings.ts";
import { ownSheetForm, submitOwnSheet } from "./own-sheets.ts";
import { pressedPlan } from "./planning.ts";
import { reopenSheetForm, submitSheet, typedBefore } from "./sheets.ts";

type FormPress = Extract<Press, { kind: "form" }>;

const UNKNOWN = "That button means nothing to this version of the bot. /turn posts fresh ones.";

async function openMoveForm({ tables, caller }: Call, press: FormPress): Promise<Response> {
  const table = await tables.read(caller);
  requireExpected(table, press.expected);
  const { game } = table;
  const model = findModel(game, press.model);
  const by = actorOf(table, caller.user.id);
  // Refused now, rather than after the form has been filled in.
  requireControl({ game, by }, model);
  return { form: moveForm(game, press, model) };
}

/** Anyone may look at the line-up. Moves are offered to whoever could make them. */
async function openMoves({ tables, caller }: Call, press: Extract<Press, { kind: "more" }>): Promise<Response> {
  const table = await tables.readHere(caller);
  requireExpected(table, { gameId: press.gameId });
  const { game } = table;
  if (!game.scene) refuse("That scene is over.");
  const by = actorOf(table, caller.user.id);
  const playing = table.status === "playing" && !holdingTurn(game);
  const up = playing
    ? rulesOf(game)
        .up(game)
        .filter((model) => !(attempt(() => requireControl({ game, by }, model)) instanceof Refusal))
    : [];
  return { replace: movesPanel(table, up, up.find(({ id }) => id === press.model) ?? up[0]) };
}

async function snoozeReminder({ tables, caller }: Call, gameId: string): Promise<Response> {
  const outcome = await tables.visit(caller, snooze, { gameId });
  const seat = seatOf(outcome.table, caller.user.id);
  const next = seat?.waiting?.remindAt;
  const words = next ? `Snoozed. Your next reminder comes ${timestamp(next)}.` : "That was your last reminder.";
  return { ...outcome, aside: { private: true, content: words + (seat ? deadlineText(seat) : "") } };
}

/** A button, or a menu's option. `shown` is the text of the message that it is on. */
export async function pressed(call: Call, id: string, shown: string): Promise<Response> {
  const { tables, caller } = call;
  const press = readPress(id) ?? refuse(UNKNOWN);
  switch (press.kind) {
    case "do":
      return tables.visit(caller, (visit) => play(visit, press.shortcut), press.expected);
    case "form":
      return openMoveForm(call, press);
    case "more":
      return openMoves(call, press);
    case "plan":
      return pressedPlan(call, press);
    case "all-out":
      return tables.visit(caller, (visit) => attackAllOut(visit, press.model, press.target), press.expected);
    case "undo":
      return tables.visit(caller, (visit) => answerUndo(visit, press.id, press.agrees), { gameId: press.gameId });
    case "win":
      return tables.visit(caller, takeWin, { gameId: press.gameId });
    case "snooze":
      return snoozeReminder(call, press.gameId);
    case "delete":
      return {
        content: `🗑️ ${bold(await eraseGame(tables, caller, press.gameId))} has been deleted, with its rosters and its journal.`,
      };
    case "erase":
      return { replace: erasedReply(await eraseUser(tables, caller.user.id)) };
    case "page":
      return {
        replace: await readPage(
          call,
          isListing(press.listing) ? press.listing : refuse(UNKNOWN),
          press.about,
          press.page,
        ),
      };
    case "own-sheet":
      return ownSheetForm(press, ...typedBefore(shown));
    case "sheet":
      return reopenSheetForm(await tables.read(caller), press, shown);
  }
}

function yesOrNo(typed: string): boolean | null {
  if (typed === "") return null;
  if (/^(y|yes|true|luck)$/.test(fold(typed))) return true;
  return /^(n|no|false)$/.test(fold(typed)) ? false : refuse(`Answer yes or no for Luck, not ${quoted(typed)}.`);
}

function intentOf({ form, model: character }: FormPress, field: (id: string) => string): Intent {
  const luck = yesOrNo(field("luck"));
  switch (form) {
    case "move":
      return { kind: "move", character, to: field("to"), reach: field("reach") || null, leave: field("leave") || null };
    case "attack":
      return { kind: "attack", character, target: field("target"), range: field("range"), with: field("with"), luck };
    case "act":
      return { kind: "act", character, doing: field("doing"), skill: field("skill"), target: field("target"), luck };
  }
}

/** A form that has been filled in. `field` gives "" for one that is empty or absent. */
export function submitted(call: Call, id: string, field: (id: string) => string): Promise<Response> {
  const press = readPress(id);
  if (press?.kind === "own-sheet") return submitOwnSheet(call, press, field("name"), field("stats"));
  if (press?.kind === "sheet") return submitSheet(call, press, field("name"), field("stats"));
  if (press?.kind !== "form") refuse(UNKNOWN);
  return call.tables.visit(call.caller, (visit) => play(visit, intentOf(press, field)), press.expected);
}
