import { el } from "./dom.js";
import { state, update } from "./state.js";

/** @typedef {[RegExp, (...groups: string[]) => Node | string]} Rule */

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const timeStyles = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const units = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/** @param {string} seconds */
function timestamp(seconds, style = "f") {
  const date = new Date(Number(seconds) * 1000);
  const ahead = Math.round((date.getTime() - Date.now()) / 60_000) * 60;
  const [unit, length] = units.find(([, length]) => Math.abs(ahead) >= length) ?? ["second", 1];
  const text =
    style === "R"
      ? new Intl.RelativeTimeFormat("en", { numeric: ahead ? "always" : "auto" }).format(
          Math.round(ahead / length),
          unit,
        )
      : date.toLocaleString(undefined, timeStyles[style]);
  return el("time.stamp", { title: date.toLocaleString() }, text);
}

/** @param {string} id */
export function roomWithId(id) {
  const path = state.channels.find((channel) => channel.id === id)?.path;
  return path?.startsWith("dm/") ? "dm" : path;
}

/**
 * The id of the channel that a link leads to. Such a link is followed within the page, as Discord's app does.
 * @param {string} href
 */
export function channelIn(href) {
  return /^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)/.exec(href)?.[1];
}

/** @param {string} id */
function channelLink(id) {
  const room = roomWithId(id);
  if (!room) return el("span.mention", {}, "#unknown");
  return el("button.mention", { onclick: () => update({ room }) }, `#${room.split("/").at(-1)}`);
}

/**
 * @param {string} href
 * @param {string} [label]
 */
function link(href, label) {
  const channel = channelIn(href);
  if (channel) return Object.assign(channelLink(channel), label && { textContent: label });
  return el("a", { href, title: href, target: "_blank", rel: "noreferrer" }, label ? inline(label) : href);
}

/**
 * The application's emoji are pictures. Any other server's shows as its name.
 * @param {{ id?: string | null, name?: string | null }} emoji
 */
export function emojiOf({ id, name }) {
  if (!id) return name ?? "";
  const picture = el("img.emoji", {
    src: `/emoji/${id}`,
    alt: `:${name}:`,
    onerror: () => picture.replaceWith(picture.alt),
  });
  return picture;
}

/** @param {string} text */
function spoiler(text) {
  const hidden = el("span.spoiler", { tabIndex: 0 }, inline(text));
  hidden.onclick = hidden.onfocus = () => hidden.classList.add("revealed");
  return hidden;
}

/** @type {(tag: "strong" | "u" | "em" | "s") => (text: string) => Node} */
const wrapIn = (tag) => (text) => el(tag, {}, inline(text));
/** @param {string} text */
const mention = (text) => el("span.mention", {}, text);

/**
 * Tried in order at each position.
 * @type {Rule[]}
 */
const inlineRules = [
  [/\\([^\p{L}\p{N}\s])/uy, (character) => character],
  [/(``?)(.+?)\1(?!`)/sy, (_, code) => el("code", {}, code)],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy, wrapIn("strong")],
  [/__((?:\\.|[^\\])+?)__(?!_)/sy, wrapIn("u")],
  [/\*(?=\S)((?:\\.|\*\*|[^\\*])+?)(?<!\s)\*(?!\*)/sy, wrapIn("em")],
  [/\b_((?:\\.|__|[^\\_])+?)_\b/sy, wrapIn("em")],
  [/~~((?:\\.|[^\\])+?)~~/sy, wrapIn("s")],
  [/\|\|((?:\\.|[^\\])+?)\|\|/sy, spoiler],
  [/<@!?(\d+)>/y, (id) => mention(`@${state.people.find((person) => person.id === id)?.name ?? "unknown-user"}`)],
  [/<#(\d+)>/y, channelLink],
  [/<a?:(\w+):(\d+)>/y, (name, id) => emojiOf({ name, id })],
  [/<(\/[^:<>]+):\d+>/y, (name) => el("button.mention.command", {}, name)],
  [/<t:(-?\d{1,12})(?::([tTdDfFR]))?>/y, timestamp],
  [/\[((?:\\.|[^\\[\]])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, (label, href) => link(href, label)],
  [/<(https?:\/\/[^\s>]+)>/y, link],
  [/(https?:\/\/[^\s<]*[^\s<.,:;"')\]])/y, link],
  [/([\p{L}\p{N}]+|.)/suy, (text) => text],
];

/**
 * Blocks begin at the start of a line, and take their line break with them.
 * @type {Rule[]}
 */
const blockRules = [
  [/```(?:\w*\n)?(.+?)\n?```\n?/sy, (code) => el("pre", {}, code)],
  [/>>> (.*)/sy, (text) => el("blockquote", {}, markdown(text))],
  [/((?:> .*(?:\n|$))+)/y, (text) => el("blockquote", {}, markdown(text.replace(/^> /gm, "").trimEnd()))],
  [/(#{1,3}) +(.+)\n?/y, (marks, text) => el(marks === "#" ? "h3" : marks === "##" ? "h4" : "h5", {}, inline(text))],
  [/-# +(.+)\n?/y, (text) => el("small.subtext", {}, inline(text))],
  [/((?: *[-*] +.+(?:\n|$))+)/y, (text) => el("ul", {}, items(text))],
  [/((?: *\d+\. +.+(?:\n|$))+)/y, (text) => el("ol", { start: Number.parseInt(text, 10) }, items(text))],
];

/** @param {string} text */
function items(text) {
  /** @param {string} line */
  const item = (line) => el(line.startsWith(" ") ? "li.nested" : "li", {}, inline(line.replace(/^ *\S+ +/, "")));
  return text.trimEnd().split("\n").map(item);
}

/**
 * @param {string} text
 * @param {Rule[]} rulesAtLineStart
 */
function parse(text, rulesAtLineStart) {
  /** @type {(Node | string)[]} */
  const nodes = [];
  for (let at = 0; at < text.length; ) {
    for (const [pattern, build] of at === 0 || text[at - 1] === "\n" ? rulesAtLineStart : inlineRules) {
      pattern.lastIndex = at;
      const found = pattern.exec(text);
      if (!found) continue;
      const node = build(...found.slice(1));
      nodes.push(typeof node === "string" && typeof nodes.at(-1) === "string" ? `${nodes.pop()}${node}` : node);
      at += found[0].length;
      break;
    }
  }
  return nodes;
}

/**
 * Emphasis, mentions and links, without headings, quotes or lists.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function inline(text) {
  return parse(text, inlineRules);
}

/**
 * Discord's dialect of Markdown.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function markdown(text) {
  return parse(text, [...blockRules, ...inlineRules]);
}
