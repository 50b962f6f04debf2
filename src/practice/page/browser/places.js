import { ask } from "./connection.js";
import { askFor } from "./dialogs.js";
import { avatar, byId, el, refill } from "./dom.js";
import { onChange, pathOf, state, update } from "./state.js";

/** @param {string} [name] `rooms` or `ideas`; nothing closes whichever is open. */
export function openDrawer(name = "") {
  document.body.dataset.drawer = name;
}

/** @param {(ping: { seat: string, channel: string }) => boolean} matches */
function badge(matches) {
  const count = state.unseenPings.filter(matches).length;
  return count > 0 && el("span.badge", { title: "Pings" }, String(count));
}

/** @param {{ seat: string, name: string }} person */
function seatButton({ seat, name }) {
  const properties = { title: name, ariaLabel: name, ariaPressed: String(seat === state.seat) };
  return el(
    "button.seat",
    { ...properties, onclick: () => update({ seat }) },
    avatar(seat),
    el("span.name", {}, name),
    badge((ping) => ping.seat === seat),
  );
}

/** @param {string} room */
function roomName(room) {
  return room === "dm" ? "Direct messages" : room.split("/").at(-1);
}

/** @param {string} room */
function enter(room) {
  update({ room });
  openDrawer();
}

/** @param {string} room */
function roomButton(room) {
  const kind = room === "dm" ? "direct" : room.includes("/") ? "thread" : "channel";
  return el(
    `button.room.${kind}`,
    { ariaCurrent: String(room === state.room), onclick: () => enter(room) },
    el("span", {}, roomName(room)),
    badge(({ seat, channel }) => seat === state.seat && channel === pathOf(room)),
  );
}

function newThread() {
  const parent = state.room === "dm" ? "table" : state.room.split("/")[0];
  const name = el("input", { name: "name", required: true, maxLength: 100, autocomplete: "off" });
  askFor(`New thread in #${parent}`, [el("label", {}, el("strong", {}, "Name"), name)], async () => {
    const channel = `${parent}/${name.value.trim()}`;
    await ask({ kind: "open", channel });
    enter(channel);
  });
}

function draw() {
  const paths = state.channels.map(({ path }) => path).filter((path) => !path.startsWith("dm/"));
  const grouped = [...new Set(paths.map((path) => path.split("/")[0]))].flatMap((top) =>
    paths.filter((path) => path.split("/")[0] === top),
  );
  const add = el("button.room.add", { onclick: newThread }, "New thread");
  refill(byId("channels"), grouped.map(roomButton), add, roomButton("dm"));
  refill(byId("seats"), state.people.filter(({ bot }) => !bot).map(seatButton));

  byId("room-name").textContent = state.room === "dm" ? "Cliffhanger" : `# ${roomName(state.room)}`;
  const pingedElsewhere = state.unseenPings.some(({ seat }) => seat === state.seat);
  byId("open-rooms").classList.toggle("alert", pingedElsewhere);
}

/** The seats and the list of channels, each with a badge for pings not yet seen. */
export function startPlaces() {
  onChange(draw);
  byId("open-rooms").onclick = () => openDrawer("rooms");
  byId("open-ideas").onclick = () => openDrawer("ideas");
  byId("shade").onclick = () => openDrawer();
  document.addEventListener("keydown", ({ key }) => key === "Escape" && openDrawer());
}
