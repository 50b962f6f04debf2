import { actorAt, actorOf, seatsFor } from "../records/seats.ts";
import { plannable } from "../rules/plans/plans.ts";
import { explorersOf, refuseOnlooker } from "../rules/play/exploring.ts";
import { holdingTurn } from "../rules/play/waiting.ts";
import { rulesOf } from "../rules/referee/registry.ts";
import { seenBy } from "../rules/referee/seen.ts";
import type { Game, Model } from "../rules/state/game.ts";
import type { Intent } from "../rules/state/intents.ts";
import { findModel, modelsById, ownerOf, ownModels } from "../rules/state/lookup.ts";
import { inPlay, pieceOf } from "../rules/state/pieces.ts";
import { isRuling } from "../rules/state/questions.ts";
import { requireControl } from "../rules/state/step.ts";
import { fold } from "../rules/text/names.ts";
import { attempt, Refusal, refuse } from "../rules/text/refusal.ts";
import { requireExpected } from "../table/core/tables.ts";
import type { Visit } from "../table/core/update.ts";
import { play } from "../table/core/update.ts";
import { attackAllOut } from "../table/play/plans.ts";
import { buttonRows } from "../views/message/controls.ts";
import { bold } from "../views/message/markdown.ts";
import type { Press } from "../views/message/presses.ts";
import { whisper } from "../views/message/reply.ts";
import { cellChooser } from "../views/turn/cell-chooser.ts";
import type { Entries, FormPress } from "../views/turn/forms.ts";
import { entriesShown, entryBlocks, moveForm, refusedForm } from "../views/turn/forms.ts";
import { freePanel } from "../views/turn/free-card.ts";
import { movesPanel } from "../views/turn/moves-panel.ts";
import { privatePrompt } from "../views/turn/prompt.ts";
import { secretGoalLines } from "../views/turn/secrets.ts";
import type { Call, Response } from "./call.ts";
import { panelFor } from "./tracker.ts";

/** A press that spends a turn or an answer. */
type MovePress = Extract<Press, { kind: "do" | "all-out" }>;

/** Takes a visit back, so that the GM can be asked `message` first. */
class Unsure extends Error {
  readonly yes: string;

  constructor(message: string, yes: string) {
    super(message);
    this.yes = yes;
  }
}

function modelsSpent(game: Game, press: MovePress): Model[] {
  if (press.kind === "all-out") return modelsById(game, [press.model]);
  const { shortcut } = press;
  if (shortcut.kind === "end-scene" || shortcut.kind === "turns") return [];
  if (shortcut.kind === "answer")
    return game.questions.flatMap((question) =>
      question.id === shortcut.question && !isRuling(question) ? modelsById(game, [question.model]) : [],
    );
  return shortcut.kind !== "pass" && typeof shortcut.character === "number"
    ? modelsById(game, [shortcut.character])
    : rulesOf(game).up(game);
}

/** The player's model that a GM who has models in the scene is about to play. An empty seat is the GM's to fill. */
function opponentSpent({ table, seat }: Visit, press: MovePress): Model | undefined {
  const { game } = table;
  const by = actorAt(seat);
  if (!by.gm || !ownModels(game, by).some((model) => pieceOf(game, model))) return undefined;
  return modelsSpent(game, press).find((model) => {
    const owner = ownerOf(game, model);
    return owner !== "bot" && !seatsFor(table, owner).includes(seat);
  });
}

function make(visit: Visit, press: MovePress): void {
  if (press.kind === "all-out") attackAllOut(visit, press.model, press.target);
  else play(visit, press.shortcut);
}

/** The card cannot say that a secret goal is open, so the GM is told as they press to end the scene. */
function goalsCutShort({ table, seat }: Visit, press: MovePress): string[] {
  const shortcut = press.kind === "do" ? press.shortcut : null;
  const ends = shortcut?.kind === "end-scene" || (shortcut?.kind === "answer" && shortcut.choice === "end");
  return ends ? secretGoalLines(seenBy(table.game, actorAt(seat))) : [];
}

/** A GM may play for anyone, and end any scene; but where that may be a slip they are asked first. */
function requireMeant(visit: Visit, press: MovePress): void {
  const model = opponentSpent(visit, press);
  if (model)
    throw new Unsure(
      `${bold(model.name)} is another player's, so nothing has been done. Do it for them, as the GM?`,
      "Yes, play for them",
    );
  const [goals] = goalsCutShort(visit, press);
  if (goals) throw new Unsure(`${goals}\nNothing has been done. End the scene all the same?`, "Yes, end it");
}

export async function pressedMove({ tables, caller }: Call, press: MovePress, sure: boolean): Promise<Response> {
  const work = (visit: Visit): void => {
    if (!sure) requireMeant(visit, press);
    make(visit, press);
  };
  try {
    return await tables.visit(caller, work, press.expected);
  } catch (error) {
    if (!(error instanceof Unsure)) throw error;
    return {
      content: error.message,
      rows: buttonRows([{ label: error.yes, style: "risky", press: { kind: "sure", press } }]),
    };
  }
}

/** Anyone may look at the line-up. Moves are offered to whoever could make them. */
export async function openMoves({ tables, caller }: Call, press: Extract<Press, { kind: "more" }>): Promise<Response> {
  const table = await tables.readSeenHere(caller);
  requireExpected(table, { gameId: press.gameId });
  const { game } = table;
  if (!game.scene) refuse("That scene is over.");
  if (game.tabletop) return { replace: panelFor(table, caller.user.id, press.model) };
  const by = actorOf(table, caller.user.id);
  if (game.scene.free && table.status === "playing") {
    const own = explorersOf({ game, by });
    const models = by.gm ? [...new Set([...own, ...inPlay(game)])] : own;
    const model = models.find(({ id }) => id === press.model) ?? own[0];
    return {
      replace: freePanel(
        table,
        models.filter((other) => other !== model),
        model,
        by.gm,
      ),
    };
  }
  const playing = table.status === "playing" && !holdingTurn(game);
  const up = playing
    ? rulesOf(game)
        .up(game)
        .filter((model) => !(attempt(() => requireControl({ game, by }, model)) instanceof Refusal))
    : [];
  return { replace: movesPanel(table, up, up.find(({ id }) => id === press.model) ?? up[0]) };
}

export async function openCells({ tables, caller }: Call, press: Extract<Press, { kind: "cells" }>): Promise<Response> {
  const table = await tables.readSeenHere(caller);
  const { game } = table;
  const by = actorOf(table, caller.user.id);
  const planning = press.purpose !== "move";
  // A plan can be given at any time.
  requireExpected(table, planning ? { gameId: press.expected.gameId } : press.expected);
  const [model] = planning ? plannable(game, by, press.model) : modelsById(game, [press.model ?? 0]);
  if (!model) refuse("That character is no longer in the game. /turn shows who is up.");
  requireControl({ game, by }, model);
  return { replace: cellChooser(table, model, press) };
}

/** `shown` is the text of the message that the button is on. */
export async function openMoveForm({ tables, caller }: Call, press: FormPress, shown: string): Promise<Response> {
  const table = await tables.readSeen(caller);
  const { game, ledger } = table;
  const again = press.kind === "retry";
  // Something else may have happened while the form was being filled in. That is no reason to lose it.
  const stillUp =
    again &&
    press.expected.revision !== undefined &&
    game.scene &&
    rulesOf(game)
      .up(game)
      .some(({ id }) => id === press.model);
  const expected = stillUp ? { ...press.expected, revision: ledger.revision } : press.expected;
  requireExpected(table, expected);
  const stage = { game, by: actorOf(table, caller.user.id) };
  const model = press.model ? findModel(game, press.model) : (explorersOf(stage)[0] ?? refuseOnlooker(stage));
  // Refused now, rather than after the form has been filled in.
  requireControl(stage, model);
  return {
    form: moveForm(game, { ...press, expected }, model, again ? entriesShown(shown) : undefined),
  };
}

function intentOf({ form, model: character }: FormPress, entries: Entries): Intent {
  const { to = "", reach, leave, target = "", range = "", doing = "", skill = "" } = entries;
  const luck = entries.luck ? /^(y|yes|true|luck)$/.test(fold(entries.luck)) : null;
  switch (form) {
    case "move":
      return { kind: "move", character, to, reach: reach || null, leave: leave || null };
    case "attack":
      return {
        kind: "attack",
        character,
        target,
        range,
        with: entries.with,
        approach: entries.approach === "yes",
        luck,
      };
    case "act":
      return { kind: "act", character, doing, skill, target, luck };
  }
}

export async function submitMove({ tables, caller }: Call, press: FormPress, entries: Entries): Promise<Response> {
  try {
    return await tables.visit(caller, (visit) => play(visit, intentOf(press, entries)), press.expected);
  } catch (error) {
    return refusedForm(error, entryBlocks(entries), { ...press, kind: "retry" });
  }
}

/** From a recap: the reader's own copy of the card and the open questions, which disturbs nobody else. */
export async function openTurn({ tables, caller }: Call, gameId: string): Promise<Response> {
  const table = await tables.readSeenHere(caller);
  requireExpected(table, { gameId });
  return privatePrompt(table) ?? whisper("Nobody is awaited just now.");
}
