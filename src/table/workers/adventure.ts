import { readAdventure, requireStageable } from "../../rules/adventures/file.ts";
import type { Adventure } from "../../rules/adventures/format.ts";
import { decodeText } from "../../rules/roster-files/decode.ts";

/** Runs on a worker thread, since every scene is rehearsed. It reads an upload, or checks what is about to be exported. */
export default function checkAdventure(given: Uint8Array | Adventure): Adventure {
  if (given instanceof Uint8Array)
    return readAdventure(decodeText(given, "Save it as JSON, in UTF-8, and upload that."));
  requireStageable(given);
  return given;
}
