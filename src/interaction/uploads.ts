import type { Attachment } from "discord.js";
import { quoted, refuse } from "../rules/text/refusal.ts";

const PATIENCE = 20_000;

function sizeText(bytes: number): string {
  return bytes >= 1024 * 1024 ? `${bytes / (1024 * 1024)} MiB` : `${bytes / 1024} KiB`;
}

/** Fetches an upload at once, as its address expires. One that is too large is refused before it is fetched. */
export async function download({ url, name, size }: Attachment, limit: number): Promise<Uint8Array> {
  if (size > limit) refuse(`${quoted(name)} is too large: the limit for this kind of file is ${sizeText(limit)}.`);
  const bytes = await fetch(url, { signal: AbortSignal.timeout(PATIENCE) })
    .then((response) => (response.ok ? response.arrayBuffer() : null))
    .catch(() => null);
  return bytes ? new Uint8Array(bytes) : refuse(`Discord did not hand over ${quoted(name)}. Upload it again.`);
}

/** A name that any system will save. */
export function fileName(name: string, extension: string): string {
  const stem = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[^A-Za-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
  return `${stem.toLowerCase() || "cliffhanger"}.${extension}`;
}
