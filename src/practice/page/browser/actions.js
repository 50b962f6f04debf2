import { openForm } from "./dialogs.js";
import { byId } from "./dom.js";
import { ask } from "./server.js";

/** @param {string} [text] Nothing clears it. */
export function showProblem(text = "") {
  Object.assign(byId("problem"), { textContent: text, hidden: !text });
}

async function send(action) {
  const { form } = await ask(action);
  if (form) openForm(form, (values) => send({ kind: "submit", values }));
  document.dispatchEvent(new CustomEvent("acted", { detail: action }));
}

/**
 * Sends a command or a press, and opens the form or shows the failure that comes back.
 * @param {Parameters<typeof ask>[0]} action
 * @returns {Promise<boolean>} Whether the bot answered.
 */
export async function act(action) {
  showProblem();
  try {
    await send(action);
    return true;
  } catch (error) {
    showProblem(error.message);
    return false;
  }
}
