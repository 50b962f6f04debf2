import { hash } from "node:crypto";

const BLOCK = 64;
const DIGEST = 32;

/** The two padded keys, each with room after it: for a counter's digits, and for the inner digest. */
const inner = Buffer.alloc(BLOCK + DIGEST);
const outer = Buffer.alloc(BLOCK + DIGEST);
/** The secret that they hold. An attack draws several handfuls under one. */
let keyed: string | undefined;

function padKeys(secret: string): void {
  const key = Buffer.byteLength(secret) <= BLOCK ? Buffer.from(secret) : hash("sha256", secret, "buffer");
  for (let at = 0; at < BLOCK; at++) {
    inner[at] = (key[at] ?? 0) ^ 0x36;
    outer[at] = (key[at] ?? 0) ^ 0x5c;
  }
  keyed = secret;
}

/**
 * HMAC-SHA256 (RFC 2104) of a counter's decimal digits, with a character for each byte. It is what `createHmac` gives,
 * in half the time: most of that goes on making and collecting a native object.
 */
export function hmacOf(secret: string, counter: number): string {
  if (secret !== keyed) padKeys(secret);
  const end = BLOCK + inner.write(String(counter), BLOCK, "binary");
  outer.write(hash("sha256", inner.subarray(0, end), "binary"), BLOCK, "binary");
  return hash("sha256", outer, "binary");
}
