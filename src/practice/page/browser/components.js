/** @import { PageMessage } from "../server.ts" */
/** @import { Control, Media, Menu, Part } from "../../discord/schemas.ts" */
import { act } from "./actions.js";
import { Type } from "./component-types.js";
import { openMenu } from "./dialogs.js";
import { el } from "./dom.js";
import { download, pictureAt, zoomable } from "./files.js";
import { channelIn, emojiOf, markdown, roomWithId } from "./markdown.js";
import { update } from "./state.js";

/** @type {Record<number, string>} */
const buttonStyles = { 1: "primary", 2: "secondary", 3: "success", 4: "danger" };

/**
 * @param {HTMLElement} button
 * @param {PageMessage} message
 * @param {{ customId: string, values?: string[], label?: string }} choice
 */
async function press(button, message, choice) {
  button.ariaBusy = "true";
  await act({ kind: "press", message: message.id, ...choice });
  button.ariaBusy = null;
}

/**
 * As in Discord, a menu keeps its choice until the message is edited, and does not send that choice again.
 * @param {Menu} menu
 * @param {PageMessage} message
 */
function menuButton(menu, message) {
  const button = el("button.menu", { disabled: menu.disabled, ariaHasPopup: "dialog" });
  const options = "options" in menu ? menu.options : [];
  let chosen = options.filter((it) => it.default).map((it) => it.value);
  const showChoice = () => {
    const labels = options.filter((it) => chosen.includes(it.value)).map((it) => it.label);
    button.textContent = labels.join(", ") || (menu.placeholder ?? "Make a selection");
  };
  /** @param {string[]} values */
  const choose = async (values) => {
    if (String(values) === String(chosen)) return;
    chosen = values;
    showChoice();
    await press(button, message, { customId: menu.custom_id, values });
  };
  showChoice();
  button.onclick = () => openMenu(menu, chosen, choose);
  return button;
}

/**
 * @param {Control} control
 * @param {PageMessage} message
 */
function controlButton(control, message) {
  if (control.type !== Type.button) return menuButton(control, message);
  const { style, emoji, label, url, disabled, custom_id: customId = "" } = control;
  const words = el("span", {}, emoji && emojiOf(emoji), emoji && label && " ", label);
  const channel = url && channelIn(url);
  if (channel) {
    const room = roomWithId(channel);
    return el("button.button.secondary", { disabled: !room, onclick: () => update({ room }) }, words);
  }
  if (url) return el("a.button", { href: url, target: "_blank", rel: "noreferrer" }, words, "\u00a0↗");
  const button = el(`button.button.${buttonStyles[style]}`, { disabled }, words);
  button.dataset.key = `${message.id} ${customId} ${label}`;
  button.onclick = () => button.ariaDisabled || press(button, message, { customId, label });
  return button;
}

/**
 * @param {{ media: Media, description?: string | null }} item
 * @param {PageMessage} message
 * @param {string} [kind]
 */
function pictureOf({ media, description }, message, kind) {
  const picture = pictureAt(media.url, message);
  return zoomable(picture && { ...picture, alt: description ?? picture.alt }, kind);
}

/**
 * A card with a coloured edge, as embeds and containers are.
 * @param {HTMLElement} card
 * @param {number | null | undefined} colour
 */
export function edged(card, colour) {
  if (colour) card.style.borderLeftColor = `#${colour.toString(16).padStart(6, "0")}`;
  return card;
}

/**
 * @param {Part} part
 * @param {PageMessage} message
 * @returns {HTMLElement | undefined}
 */
export function drawPart(part, message) {
  /** @param {Part[]} parts */
  const drawAll = (parts) => parts.map((it) => drawPart(it, message));
  switch (part.type) {
    case Type.container:
      return edged(el("div.container", {}, drawAll(part.components)), part.accent_color);
    case Type.text:
      return el("div.text", {}, markdown(part.content));
    case Type.section: {
      const { components, accessory } = part;
      const beside =
        accessory.type === Type.button ? controlButton(accessory, message) : pictureOf(accessory, message, "thumbnail");
      return el("div.section", {}, el("div", {}, drawAll(components)), beside);
    }
    case Type.gallery:
      return el(
        "div.gallery",
        {},
        part.items.map((item) => pictureOf(item, message)),
      );
    case Type.separator:
      return el(`hr.${part.divider === false ? "blank" : "ruled"}.${part.spacing === 2 ? "wide" : "narrow"}`, {});
    case Type.file: {
      const file = message.attachments.findLast(({ name }) => part.file.url === `attachment://${name}`);
      return file && download(file);
    }
    case Type.row:
      return el(
        "div.row",
        {},
        part.components.map((control) => controlButton(control, message)),
      );
  }
}
