import { onActed } from "./actions.js";
import { byId } from "./dom.js";
import { messageCard } from "./message.js";
import { onChange, pathOf, state, visibleMessages } from "./state.js";

const scroller = byId("scroller");
const list = byId("messages");
/**
 * An edit arrives as a new object, so only what has changed is drawn again.
 * @type {WeakMap<object, Element>}
 */
const cards = new WeakMap();
const settlingTime = 500;
/**
 * When each button on show begins to take taps.
 * @type {Map<string, number>}
 */
let readyAt = new Map();
let following = true;
let last = measure();
let place = "";

function measure() {
  return { top: scroller.scrollTop, end: scroller.scrollHeight - scroller.clientHeight };
}

function follow() {
  if (following) scroller.scrollTop = list.childElementCount > 0 ? scroller.scrollHeight : 0;
  last = measure();
}

/** The second half of a double tap would land on whatever took the button's place, so a new button waits a moment. */
function holdNewButtons() {
  const before = readyAt;
  readyAt = new Map();
  for (const button of list.querySelectorAll("button")) {
    const { key } = button.dataset;
    if (!key) continue;
    const ready = before.get(key) ?? performance.now() + settlingTime;
    readyAt.set(key, ready);
    if (button.ariaDisabled || ready <= performance.now()) continue;
    button.ariaDisabled = "true";
    setTimeout(() => button.removeAttribute("aria-disabled"), ready - performance.now());
  }
}

function draw() {
  const wanted = visibleMessages().map((message) => {
    const card = cards.get(message) ?? messageCard(message);
    cards.set(message, card);
    card.classList.toggle("pinged", message.mentions.includes(state.seat));
    return card;
  });
  for (const card of [...list.children]) if (!wanted.includes(card)) card.remove();
  for (const [i, card] of wanted.entries())
    if (list.children[i] !== card) list.insertBefore(card, list.children[i] ?? null);

  holdNewButtons();
  following ||= place !== `${state.seat} ${pathOf()}`;
  place = `${state.seat} ${pathOf()}`;
  follow();
}

/** Shows the channel's messages, and stays at the newest unless the reader has scrolled up. */
export function startChat() {
  onChange(draw);
  scroller.addEventListener("scroll", () => {
    const now = measure();
    // The view also moves up when a message shrinks, which is not the reader's doing.
    const scrolledUp = now.top < last.top - Math.max(0, last.end - now.end);
    following = now.end - now.top < 40 || list.childElementCount === 0 || (following && !scrolledUp);
    last = now;
  });
  onActed(() => {
    following = true;
    follow();
  });
  const sizes = new ResizeObserver(follow);
  sizes.observe(byId("chat"));
  sizes.observe(scroller);
}
