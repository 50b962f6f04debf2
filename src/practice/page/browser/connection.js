/** @import { Outcome, PageRequest } from "../actions.ts" */
/** @import { PageEvents } from "../server.ts" */
import { byId } from "./dom.js";
import { state, update } from "./state.js";

/** @typedef {PageRequest & { channel?: string, label?: string }} Action `label` is that of the button pressed. */

/**
 * Asks the practice table to do something in the current seat and channel. Rejects with words to show.
 * @param {Action} action
 * @returns {Promise<Outcome>}
 */
export async function ask(action) {
  const body = JSON.stringify({ seat: state.seat, channel: state.room, ...action });
  const response = await fetch("/act", { method: "POST", body }).catch(() => {
    throw new Error("The bot is not running. Start it again, then retry.");
  });
  const outcome = await response.json();
  if (!response.ok) throw new Error(outcome.error);
  return outcome;
}

/** Follows the chat. After a restart the browser reconnects by itself, and is sent the whole table again. */
function follow() {
  const events = new EventSource("/events");
  /** @type {<Name extends keyof PageEvents>(name: Name, handle: (data: PageEvents[Name]) => void) => void} */
  const on = (name, handle) =>
    events.addEventListener(name, ({ data }) => {
      handle(JSON.parse(data));
      update();
    });

  on("channels", (channels) => Object.assign(state, { channels }));
  on("table", ({ people, suggestions, messages }) => {
    Object.assign(state, { people, suggestions, messages: new Map(messages.map((it) => [it.id, it])) });
  });
  on("posted", (message) => {
    state.messages.set(message.id, message);
    state.unseenPings.push(...message.pings.map((seat) => ({ seat, channel: message.channel })));
  });
  on("edited", (message) => state.messages.has(message.id) && state.messages.set(message.id, message));
  on("deleted", (message) => state.messages.delete(message.id));
  for (const name of ["open", "error"]) {
    events.addEventListener(name, () => byId("offline").toggleAttribute("hidden", name === "open"));
  }
  return events;
}

/** A browser allows six connections to one address, so a tab in the background gives its own up. */
export function listen() {
  let events = follow();
  document.addEventListener("visibilitychange", () => {
    events.close();
    if (!document.hidden) events = follow();
  });
}
