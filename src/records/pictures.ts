import { createHash } from "node:crypto";
import { imageDimensionsFromData } from "image-dimensions";

/**
 * `bytes` and `pixels` are for an upload, and `side` and `storedBytes` for what is kept of it. The GM's and six players'
 * come to 7 MiB in a game file. Each has an allowance of their own, so that no refusal tells of somebody else's.
 */
export const PICTURE_LIMITS = {
  bytes: 10 * 1024 * 1024,
  pixels: 25_000_000,
  side: 1600,
  storedBytes: 192 * 1024,
  gm: 16,
  player: 2,
} as const;

/** As it is stored: a WebP within the limits. */
export interface Picture {
  id: string;
  bytes: Uint8Array;
}

export function pictureOfBytes(bytes: Uint8Array): Picture {
  return { id: createHash("sha256").update(bytes).digest("hex").slice(0, 32), bytes };
}

/** The pictures that any data names: a game, an adventure, notes or a replay. Each does so under the key `picture`. */
export function picturesIn(...data: unknown[]): Set<string> {
  return new Set([...JSON.stringify(data).matchAll(/"picture":"([0-9a-f]{32})"/g)].map(([, id = ""]) => id));
}

/** How a file holds one. */
export function dataAddress(bytes: Buffer): string {
  return `data:image/webp;base64,${bytes.toString("base64")}`;
}

export function bytesAt(address: string): Buffer {
  return Buffer.from(address.slice(address.indexOf(",") + 1), "base64");
}

/** Whether a file holds it just as the bot stores one. Only its header is read. */
export function isAsStored(bytes: Uint8Array): boolean {
  const { type, width = 0, height = 0 } = imageDimensionsFromData(bytes) ?? {};
  return (
    type === "webp" && Math.max(width, height) <= PICTURE_LIMITS.side && bytes.length <= PICTURE_LIMITS.storedBytes
  );
}
