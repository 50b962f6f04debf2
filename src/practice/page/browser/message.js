/** @import { PageMessage } from "../server.ts" */
/** @import { Control, Embed, Row } from "../../discord/schemas.ts" */
import { act } from "./actions.js";
import { enlarge, openMenu } from "./dialogs.js";
import { avatar, el } from "./dom.js";
import { inline, markdown } from "./markdown.js";
import { nameOf } from "./state.js";

/** @type {Record<number, string>} */
const buttonStyles = { 1: "primary", 2: "secondary", 3: "success", 4: "danger" };

/**
 * Only attachments are shown: the page fetches nothing from the web.
 * @param {string | null | undefined} url
 * @param {PageMessage} message
 */
function pictureAt(url, { attachments }) {
  const file = attachments.find(({ name }) => url === `attachment://${name}`);
  if (file) return { src: file.url, alt: file.description ?? file.name };
  const uploaded = /^http:\/\/127\.0\.0\.1:\d+(\/attachments\/.+)/.exec(url ?? "");
  return uploaded?.[1] ? { src: uploaded[1], alt: "" } : undefined;
}

/** @param {{ src: string, alt: string } | undefined} picture */
function zoomable(picture, kind = "picture") {
  return picture && el(`button.${kind}`, { title: "Enlarge", onclick: () => enlarge(picture) }, el("img", picture));
}

/**
 * @param {Embed} embed
 * @param {PageMessage} message
 */
function embedCard({ color, author, title, description, fields, image, thumbnail, footer }, message) {
  /** @param {{ icon_url?: string | null }} part */
  const icon = (part) => {
    const picture = pictureAt(part.icon_url, message);
    return picture && el("img.icon", { ...picture, alt: "" });
  };
  /** @param {NonNullable<Embed["fields"]>[number]} it */
  const field = (it) =>
    el(it.inline ? "div.inline" : "div", {}, el("dt", {}, inline(it.name)), el("dd.text", {}, markdown(it.value)));
  const card = el(
    "div.embed",
    {},
    zoomable(pictureAt(thumbnail?.url, message), "thumbnail"),
    author && el("div.author", {}, icon(author), author.name),
    title && el("div.title", {}, inline(title)),
    description && el("div.text", {}, markdown(description)),
    fields?.length && el("dl", {}, fields.map(field)),
    zoomable(pictureAt(image?.url, message)),
    footer && el("small.footer", {}, icon(footer), footer.text),
  );
  if (color) card.style.borderLeftColor = `#${color.toString(16).padStart(6, "0")}`;
  return card;
}

/** @param {PageMessage} message */
function looseFiles(message) {
  const { attachments, embeds } = message;
  const used = embeds.flatMap((it) => [it.image?.url, it.thumbnail?.url, it.author?.icon_url, it.footer?.icon_url]);
  return attachments
    .filter((file) => !used.some((url) => pictureAt(url, message)?.src === file.url))
    .map(({ name, description, size, url, picture }) =>
      picture
        ? zoomable({ src: url, alt: description ?? name })
        : el("a.download", { href: url, download: name }, name, el("small", {}, `${Math.ceil(size / 1024)} KB`)),
    );
}

/**
 * @param {Control} control
 * @param {PageMessage} message
 */
function controlButton(control, message) {
  const { disabled, custom_id: customId = "" } = control;
  /** @type {(button: HTMLElement, choice: { values?: string[], label?: string }) => Promise<void>} */
  const press = async (button, choice) => {
    button.ariaBusy = "true";
    await act({ kind: "press", message: message.id, customId, ...choice });
    button.ariaBusy = null;
  };
  if ("style" in control) {
    const { style, emoji, label, url } = control;
    const words = [emoji?.name, label].filter(Boolean).join(" ");
    if (url) return el("a.button", { href: url, target: "_blank", rel: "noreferrer" }, `${words} ↗`);
    const button = el(`button.button.${buttonStyles[style]}`, { disabled }, words);
    button.onclick = () => press(button, { label });
    return button;
  }
  const chosen = "options" in control ? control.options.find((option) => option.default)?.label : undefined;
  const menu = el(
    "button.menu",
    { disabled, ariaHasPopup: "dialog" },
    chosen ?? control.placeholder ?? "Make a selection",
  );
  menu.onclick = () => openMenu(control, (values) => press(menu, { values }));
  return menu;
}

/** @param {{ seat: string, did: string }} cause */
function causeLine({ seat, did }) {
  const verb = { "/": "used", "[": "chose", "{": "filled in" }[did.charAt(0)];
  const what = did.startsWith("/") ? did : did.slice(1, -1);
  return el(
    "div.cause",
    { title: what },
    avatar(seat),
    el("span", {}, el("b", {}, nameOf(seat)), ` ${verb} `, el("q", {}, what)),
  );
}

/** @param {PageMessage} message */
export function messageCard(message) {
  const { cause, sentAt, editedAt, content, embeds, components, onlyFor, thinking } = message;
  const sent = new Date(sentAt);
  const today = sent.toDateString() === new Date().toDateString();
  const time = sent.toLocaleString(undefined, { dateStyle: today ? undefined : "medium", timeStyle: "short" });
  /** @param {Row} it */
  const row = (it) =>
    el(
      "div.row",
      {},
      it.components.map((control) => controlButton(control, message)),
    );
  return el(
    onlyFor ? "article.message.private" : "article.message",
    {},
    cause && causeLine(cause),
    el("img.face", { src: "/logo.svg", alt: "" }),
    el("div.byline", {}, el("strong", {}, "Cliffhanger"), el("time", {}, time, editedAt && " · edited")),
    el(
      "div.body",
      {},
      thinking && el("div.thinking", {}, "Cliffhanger is thinking…"),
      content && el("div.text", {}, markdown(content)),
      embeds.map((embed) => embedCard(embed, message)),
      looseFiles(message),
      components.map(row),
      onlyFor && el("small.only-you", {}, `Only ${nameOf(onlyFor)} can see this`),
    ),
  );
}
