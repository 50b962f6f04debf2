/** @import { Completion, Hints } from "../hints.ts" */
import { act, showProblem } from "./actions.js";
import { ask } from "./connection.js";
import { byId, el } from "./dom.js";
import { nameOf, onChange, state } from "./state.js";

const line = /** @type {HTMLTextAreaElement} */ (byId("line"));
const picker = /** @type {HTMLInputElement} */ (byId("file"));
/** @type {string[]} */
const sent = JSON.parse(sessionStorage.getItem("sent") ?? "[]");
let recalled = sent.length;
/** @type {Hints | undefined} */
let hints;
/** Settles once the hints match the line. Keys wait for it, so that a fast typist gets the same as a slow one. */
let hinted = Promise.resolve();
let latestRequest = 0;
let loading = false;
let highlighted = -1;
/** @type {{ name: string, base64: string }[]} */
let uploads = [];

function drawHints() {
  /** @type {(completion: Completion, i: number) => HTMLElement} */
  const item = (completion, i) =>
    el(
      "div.completion",
      {
        id: `completion-${i}`,
        role: "option",
        ariaSelected: String(i === highlighted),
        onclick: () => accept(completion),
      },
      el("strong", {}, completion.label),
      completion.detail && el("span", {}, completion.detail),
    );
  byId("hints").hidden = !hints;
  byId("hint-help").replaceChildren(el("strong", {}, hints?.heading), " ", hints?.help ?? "");
  byId("completions").replaceChildren(...(hints?.completions ?? []).map(item));
  byId("completions").children[Math.max(highlighted, 0)]?.scrollIntoView({ block: "nearest" });
  line.ariaExpanded = String(Boolean(hints));
  line.setAttribute("aria-activedescendant", highlighted < 0 ? "" : `completion-${highlighted}`);
}

function closeHints() {
  latestRequest++;
  loading = false;
  hints = undefined;
  highlighted = -1;
  drawHints();
}

async function fetchHints() {
  if (!line.value.startsWith("/")) return closeHints();
  const request = ++latestRequest;
  loading = true;
  highlighted = -1;
  const outcome = await ask({ kind: "hints", line: line.value }).catch(() => undefined);
  if (request !== latestRequest) return;
  loading = false;
  hints = outcome?.hints;
  drawHints();
}

/** @param {string} text */
function setLine(text) {
  if (line.value !== text) line.value = text;
  line.style.height = "auto";
  line.style.height = `${line.scrollHeight}px`;
}

/**
 * Puts text in the box, ready for more.
 * @param {string} text
 */
export function fill(text) {
  setLine(text);
  showProblem();
  line.focus();
  hinted = fetchHints();
}

/** @param {Completion} completion */
function accept(completion) {
  fill(completion.line);
  if (completion.wantsFile) picker.click();
}

function attach() {
  const file = picker.files?.[0];
  if (!file) return;
  const reader = new FileReader();
  reader.onload = () => {
    const others = uploads.filter(({ name }) => name !== file.name && line.value.includes(name));
    uploads = [...others, { name: file.name, base64: String(reader.result).split(",")[1] ?? "" }];
    fill(`${line.value}"${file.name}" `);
  };
  reader.onerror = () => showProblem(`${file.name} could not be read.`);
  reader.readAsDataURL(file);
  picker.value = "";
}

async function send() {
  const text = line.value;
  if (!text.trim()) return;
  closeHints();
  setLine("");
  if (sent.at(-1) !== text) sent.push(text);
  recalled = sent.length;
  sessionStorage.setItem("sent", JSON.stringify(sent.slice(-50)));
  const answered = await act({ kind: "line", line: text, uploads: uploads.filter(({ name }) => text.includes(name)) });
  if (!answered && !line.value) setLine(text);
}

async function enter() {
  await hinted;
  const completion = hints?.completions[hints.ready ? highlighted : Math.max(highlighted, 0)];
  if (completion) accept(completion);
  else await send();
}

async function complete() {
  await hinted;
  const completion = hints?.completions[Math.max(highlighted, 0)];
  if (completion) accept(completion);
}

/**
 * @param {number} step
 * @param {number} count
 */
function highlight(step, count) {
  highlighted = (Math.max(highlighted, step > 0 ? -1 : 0) + step + count) % count;
  drawHints();
}

/** @param {number} step */
function recall(step) {
  recalled = Math.min(Math.max(recalled + step, 0), sent.length);
  setLine(sent[recalled] ?? "");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.isComposing || event.shiftKey) return;
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key === "Enter") void enter();
  else if (event.key === "Tab" && (loading || hints?.completions.length)) void complete();
  else if (event.key === "Escape") closeHints();
  else if (step && hints?.completions.length) highlight(step, hints.completions.length);
  else if (step && line.value === (sent[recalled] ?? "")) recall(step);
  else return;
  event.preventDefault();
}

/** The box where commands are typed, with its hints, history and attachment. */
export function startComposer() {
  onChange(() => {
    line.placeholder = `Type / to play as ${nameOf(state.seat)}`;
  });
  line.oninput = () => fill(line.value);
  line.onkeydown = onKey;
  line.onblur = closeHints;
  line.onclick = () => fill(line.value);
  byId("slash").onclick = () => fill(line.value.startsWith("/") ? line.value : `/${line.value}`);
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.matches(".mention.command")) fill(`${target.textContent} `);
  });
  picker.onchange = attach;
  byId("composer").onsubmit = (event) => {
    event.preventDefault();
    void send();
  };
  // Tapping a hint or a button must not take the focus, or a phone would put its keyboard away.
  for (const id of ["hints", "slash", "send"]) byId(id).onmousedown = (event) => event.preventDefault();
  document.addEventListener("keydown", ({ key }) => {
    if (key === "/" && !document.activeElement?.closest("dialog, textarea")) line.focus();
  });
}
