/** @import { Outcome } from "../actions.ts" */
/** @import { Action } from "./connection.js" */

import { ask } from "./connection.js";
import { openForm } from "./dialogs.js";
import { byId, wordsOf } from "./dom.js";

/** @param {string} [text] Nothing clears it. */
export function showProblem(text = "") {
  Object.assign(byId("problem"), { textContent: text, hidden: !text });
}

/** @type {((action: Action, outcome: Outcome) => void)[]} */
const listeners = [];

/** @param {(action: Action, outcome: Outcome) => void} listener Hears of each action that the bot has answered. */
export function onActed(listener) {
  listeners.push(listener);
}

/** @param {Action} action */
async function send(action) {
  const outcome = await ask(action);
  if (outcome.form) openForm(outcome.form, (values) => send({ kind: "submit", values }));
  for (const listener of listeners) listener(action, outcome);
}

/**
 * Sends a command or a press, and opens the form or shows the failure that comes back.
 * @param {Action} action
 * @returns {Promise<boolean>} Whether the bot answered.
 */
export async function act(action) {
  showProblem();
  try {
    await send(action);
    return true;
  } catch (error) {
    showProblem(wordsOf(error));
    return false;
  }
}
