/** @import { PageMessage } from "../server.ts" */
import { enlarge } from "./dialogs.js";
import { el } from "./dom.js";

/**
 * Only attachments are shown: the page fetches nothing from the web.
 * @param {string | null | undefined} url
 * @param {PageMessage} message
 */
export function pictureAt(url, { attachments }) {
  const file = attachments.findLast(({ name }) => url === `attachment://${name}`);
  if (file) return { src: file.url, alt: file.description ?? file.name };
  const uploaded = /^http:\/\/127\.0\.0\.1:\d+(\/attachments\/.+)/.exec(url ?? "");
  return uploaded?.[1] ? { src: uploaded[1], alt: "" } : undefined;
}

/** @param {{ src: string, alt: string } | undefined} picture */
export function zoomable(picture, kind = "picture") {
  return picture && el(`button.${kind}`, { title: "Enlarge", onclick: () => enlarge(picture) }, el("img", picture));
}

/** @param {PageMessage["attachments"][number]} file */
export function download({ name, size, url }) {
  return el("a.download", { href: url, download: name }, name, el("small", {}, `${Math.ceil(size / 1024)} KB`));
}
