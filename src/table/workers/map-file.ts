import type { Battlefield } from "../../rules/battlefield/field.ts";
import { MAPS_THAT_WORK, refuseForeignMap } from "../../rules/battlefield/foreign-maps.ts";
import { readMap } from "../../rules/battlefield/map-text.ts";
import { decodeText } from "../../rules/roster-files/decode.ts";

/** Runs on a worker thread. */
export default function readMapFile({ bytes, name }: { bytes: Uint8Array; name: string }): Battlefield {
  const text = decodeText(bytes, MAPS_THAT_WORK);
  refuseForeignMap(text);
  return readMap(text, name.replace(/\.\w+$/, ""));
}
