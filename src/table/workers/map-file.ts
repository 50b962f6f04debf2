import type { Battlefield } from "../../rules/battlefield/field.ts";
import { readMap } from "../../rules/battlefield/map-text.ts";
import { decodeText } from "../../rules/roster-files/decode.ts";

/** Runs on a worker thread. */
export default function readMapFile({ bytes, name }: { bytes: Uint8Array; name: string }): Battlefield {
  return readMap(decodeText(bytes), name.replace(/\.\w+$/, ""));
}
