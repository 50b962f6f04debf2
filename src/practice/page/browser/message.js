/** @import { PageMessage } from "../server.ts" */
/** @import { Embed } from "../../discord/schemas.ts" */
import { drawPart, edged } from "./components.js";
import { avatar, el } from "./dom.js";
import { download, pictureAt, zoomable } from "./files.js";
import { inline, markdown } from "./markdown.js";
import { nameOf } from "./state.js";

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
  return edged(card, color);
}

/** @param {PageMessage} message */
function looseFiles(message) {
  const { attachments, embeds } = message;
  const used = embeds.flatMap((it) => [it.image?.url, it.thumbnail?.url, it.author?.icon_url, it.footer?.icon_url]);
  return attachments
    .filter((file) => !used.some((url) => pictureAt(url, message)?.src === file.url))
    .map((file) => (file.picture ? zoomable({ src: file.url, alt: file.description ?? file.name }) : download(file)));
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
      !message.laidOut && looseFiles(message),
      components.map((part) => drawPart(part, message)),
      onlyFor && el("small.only-you", {}, `Only ${nameOf(onlyFor)} can see this`),
    ),
  );
}
