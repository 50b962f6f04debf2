/** @import { PageMessage, Suggestion } from "../server.ts" */

/** @type {{ seat?: string, room?: string }} */
const remembered = JSON.parse(sessionStorage.getItem("place") ?? "{}");

/** What the page knows. One person plays every seat, so it holds all seats' private messages. */
export const state = {
  seat: remembered.seat ?? "gm",
  /** A channel's path, or `dm` for the DM of whichever seat is taken. */
  room: remembered.room ?? "table",
  /** @type {{ id: string, seat: string, name: string, bot: boolean }[]} */
  people: [],
  /** @type {{ id: string, path: string }[]} */
  channels: [],
  /** @type {Map<string, PageMessage>} */
  messages: new Map(),
  /** @type {Suggestion[]} */
  suggestions: [],
  /** @type {{ seat: string, channel: string }[]} */
  unseenPings: [],
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {Partial<typeof state>} [changes] */
export function update(changes = {}) {
  Object.assign(state, changes);
  state.unseenPings = state.unseenPings.filter(({ seat, channel }) => seat !== state.seat || channel !== pathOf());
  sessionStorage.setItem("place", JSON.stringify({ seat: state.seat, room: state.room }));
  for (const listener of listeners) listener();
}

export function pathOf(room = state.room) {
  return room === "dm" ? `dm/${state.seat}` : room;
}

/** @param {string} seat */
export function nameOf(seat) {
  return state.people.find((person) => person.seat === seat)?.name ?? seat;
}

export function visibleMessages() {
  /** @param {PageMessage} message */
  const visible = ({ channel, onlyFor = state.seat }) => channel === pathOf() && onlyFor === state.seat;
  return [...state.messages.values()].filter(visible);
}
