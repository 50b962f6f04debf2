/** @import { Outcome } from "../actions.ts" */
/** @import { Suggestion } from "../server.ts" */
/** @import { Action } from "./connection.js" */
import { act, onActed } from "./actions.js";
import { fill } from "./composer.js";
import { avatar, byId, el, refill } from "./dom.js";
import { openDrawer } from "./places.js";
import { nameOf, onChange, state, update, visibleMessages } from "./state.js";

/**
 * The suggestion being followed, how many of its steps are done, and whether the next was refused.
 * @type {{ idea: number, done: number, refused?: boolean } | null}
 */
let progress = JSON.parse(sessionStorage.getItem("progress") ?? "null");
let busy = false;

/** @param {typeof progress} value */
function setProgress(value) {
  progress = value;
  sessionStorage.setItem("progress", JSON.stringify(progress));
  update();
}

function nextStep() {
  return progress && state.suggestions[progress.idea]?.steps[progress.done];
}

/**
 * A line that ends in a colon or a space is left for the person to finish.
 * @param {number} idea
 * @param {number} index
 */
async function take(idea, index) {
  const { channel = state.room, steps } = state.suggestions[idea] ?? {};
  const step = steps?.[index];
  if (busy || !step) return;
  const { seat, line } = step;
  openDrawer();
  Object.assign(state, { seat, room: channel });
  setProgress({ idea, done: index });
  if (/[: ]$/.test(line)) return fill(line);
  busy = true;
  await act({ kind: "line", line });
  busy = false;
}

/**
 * A step counts as done however it was taken: by a tap here, by typing it, or on the message itself.
 * @param {Action} action
 * @param {string} expected
 */
function fulfils(action, expected) {
  if (action.kind === "line") return action.line.toLowerCase().startsWith(expected);
  if (action.kind === "submit") return expected.startsWith("{");
  const label = action.kind === "press" && action.label;
  return label ? `[${label.toLowerCase()}`.startsWith(expected.slice(0, -1)) : /^\[.*> /.test(expected);
}

/**
 * @param {Action} action
 * @param {Outcome} outcome
 */
function noteAction(action, outcome) {
  const step = nextStep();
  if (!progress || !step || !fulfils(action, step.line.toLowerCase())) return;
  const refused = outcome.private && !step.private;
  setProgress({ ...progress, refused, done: refused ? progress.done : progress.done + 1 });
}

/**
 * @param {Suggestion["steps"][number]} step
 * @param {number} idea
 * @param {number} index
 */
function stepButton({ seat, line, note }, idea, index) {
  const done = progress?.idea === idea && index < progress.done;
  return el(
    done ? "button.step.done" : "button.step",
    { title: `As ${nameOf(seat)}: ${line}`, onclick: () => take(idea, index) },
    avatar(seat),
    el("span", {}, note && el("small", {}, note), el("code", {}, line)),
  );
}

/**
 * @param {Suggestion} suggestion
 * @param {number} idea
 */
function ideaCard({ title, steps }, idea) {
  return el(
    "section.idea",
    {},
    el("h3", {}, title),
    steps.map((step, index) => stepButton(step, idea, index)),
  );
}

/**
 * @param {Suggestion} suggestion
 * @param {number} idea
 */
function starter({ title, steps }, idea) {
  const length = steps.length === 1 ? "One tap" : `${steps.length} taps`;
  return el(
    "button.starter",
    { onclick: () => take(idea, 0) },
    el("strong", {}, title),
    el("small", {}, length),
    el("code", {}, steps[0]?.line),
  );
}

function welcome() {
  if (state.room === "dm") return [el("p", {}, `Only ${nameOf(state.seat)} and the bot can read this.`)];
  if (state.room !== "table")
    return [el("p", {}, `This is the start of #${state.room}. It can hold a game of its own.`)];
  return [
    el("img", { src: "/logo.svg", alt: "" }),
    el("h2", {}, "Pull up a chair"),
    el(
      "p",
      {},
      "Every seat at this table is yours. Tap a seat to take it, and type ",
      el("kbd", {}, "/"),
      " for the commands.",
    ),
    visibleMessages().length === 0 && el("div.starters", {}, state.suggestions.map(starter)),
  ];
}

function nextStepBar() {
  const step = nextStep();
  const suggestion = progress && state.suggestions[progress.idea];
  if (!progress || !suggestion || !step) return [];
  const place = `${progress.done + 1} of ${suggestion.steps.length}`;
  const note = progress.refused
    ? `Stopped at ${place}: see the bot's answer, then try again`
    : `Next, ${place}: ${step.note ?? suggestion.title}`;
  return [
    stepButton({ ...step, note }, progress.idea, progress.done),
    el("button.quiet", { ariaLabel: "Stop following these steps", onclick: () => setProgress(null) }, "×"),
  ];
}

function draw() {
  document.body.classList.toggle("no-ideas", state.suggestions.length === 0);
  refill(byId("welcome"), welcome());
  refill(byId("next-step"), nextStepBar());
  refill(byId("ideas"), el("h2", {}, "Things to try"), state.suggestions.map(ideaCard));
}

/** Things to try: in the empty channel, in a side panel, and one step at a time above the seats. */
export function startIdeas() {
  onChange(draw);
  onActed(noteAction);
}
