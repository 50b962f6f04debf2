import { ComponentType } from "discord-api-types/v10";
import type { StoredFile } from "./files.ts";
import type { Component, Media, Part } from "./schemas.ts";

/** Every component, however deeply nested, in reading order. */
export function flatten(components: readonly Component[]): Component[] {
  return components.flatMap((it) => [
    it,
    ...flatten("components" in it ? it.components : []),
    ...("accessory" in it ? [it.accessory] : []),
  ]);
}

export function textsOf(parts: readonly Part[]): string[] {
  return flatten(parts).flatMap((it) => (it.type === ComponentType.TextDisplay ? it.content : []));
}

/** What the galleries, thumbnails and file components point at. */
export function mediaOf(parts: readonly Component[]): Media[] {
  return flatten(parts).flatMap((it) => {
    if (it.type === ComponentType.MediaGallery) return it.items.map(({ media }) => media);
    if (it.type === ComponentType.Thumbnail) return it.media;
    return it.type === ComponentType.File ? it.file : [];
  });
}

/** A message names a file of its own as `attachment://map.png`, or by the link that Discord gave it. */
export function fileAt(url: string, files: readonly StoredFile[]): StoredFile | undefined {
  return files.findLast(({ id, name }) => url === `attachment://${name}` || url.includes(`/attachments/${id}/`));
}

/** A picture that an edit keeps by its address, and not as `attachment://`, loses its alt text. */
export function loseAltText(parts: readonly Part[], kept: readonly StoredFile[]): void {
  const items = flatten(parts).flatMap((it) => (it.type === ComponentType.MediaGallery ? it.items : []));
  for (const item of items)
    if (!item.media.url.startsWith("attachment://") && fileAt(item.media.url, kept)) delete item.description;
}

/** Why Discord would refuse these parts under the Components V2 flag, if it would. */
export function layoutFault(parts: readonly Part[], files: readonly StoredFile[]): string | undefined {
  const count = flatten(parts).length;
  if (count > 40) return `components number ${count}, and the limit is 40`;
  const { length } = textsOf(parts).join("");
  if (length > 4000) return `components hold ${length} characters of text, and the limit is 4000`;
  const missing = mediaOf(parts).find(({ url }) => url.startsWith("attachment://") && !fileAt(url, files));
  return missing && `components refer to ${missing.url}, which is not attached`;
}

/** The parts as Discord returns them: each has an id, and each file a link. */
export function wireParts(parts: readonly Part[], link: (media: Media) => object | undefined): Part[] {
  const copy = structuredClone([...parts]);
  const all = flatten(copy);
  let next = 1;
  for (const component of all) {
    while (all.some(({ id }) => id === next)) next++;
    component.id ||= next;
  }
  for (const media of mediaOf(copy)) Object.assign(media, link(media));
  return copy;
}
