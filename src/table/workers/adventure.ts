import type { Picture } from "../../records/pictures.ts";
import { bytesAt, isAsStored, PICTURE_LIMITS, pictureOfBytes, picturesIn } from "../../records/pictures.ts";
import { readAdventure, requireSmall, requireStageable } from "../../rules/adventures/file.ts";
import type { Adventure } from "../../rules/adventures/format.ts";
import { decodeText } from "../../rules/roster-files/decode.ts";
import { lineAt } from "../../rules/text/nesting.ts";
import { refuse } from "../../rules/text/refusal.ts";

/** An adventure, which names its pictures by their ids, and those that came in its file. */
interface CheckedAdventure {
  adventure: Adventure;
  pictures: Picture[];
}

/** Some writers of JSON escape a slash. */
const HELD = /(?<="picture"\s*:\s*")data:[^"\n]*/gi;

/** Takes the pictures out of a file's text, and leaves their ids on the same lines. */
async function withoutPictures(text: string): Promise<[string, Picture[]]> {
  const found = new Map<string, Picture>();
  for (const { 0: address, index } of text.matchAll(HELD)) {
    if (found.has(address)) continue;
    const what = `The picture on line ${lineAt(text, index)}`;
    if (found.size >= PICTURE_LIMITS.gm)
      refuse(`${what} is one too many: an adventure has at most ${PICTURE_LIMITS.gm}.`);
    const bytes = bytesAt(address.replaceAll("\\/", "/"));
    // The canvas is loaded only for a file that needs it.
    const scaled = isAsStored(bytes) ? null : await (await import("./picture.ts")).default({ bytes, what });
    found.set(address, scaled ?? pictureOfBytes(bytes));
  }
  return [text.replace(HELD, (address) => found.get(address)?.id ?? ""), [...found.values()]];
}

/** Runs on a worker thread, since every scene is rehearsed. It reads an upload, or checks what is about to be exported. */
export default async function checkAdventure(given: Uint8Array | Adventure): Promise<CheckedAdventure> {
  if (!(given instanceof Uint8Array)) {
    requireStageable(given);
    return { adventure: given, pictures: [] };
  }
  const [text, pictures] = await withoutPictures(decodeText(given, "Save it as JSON, in UTF-8, and upload that."));
  requireSmall(text);
  const adventure = readAdventure(text);
  const lost = [...picturesIn(adventure)].find((id) => !pictures.some((picture) => picture.id === id));
  if (lost)
    refuse(
      `Line ${lineAt(text, text.indexOf(lost))}: That stands for a picture which the file no longer holds. Put its data: address there, or take it out.`,
    );
  return { adventure, pictures };
}
