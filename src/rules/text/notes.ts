import { z } from "zod";
import { atMost, fits } from "./limits.ts";
import { fold, oneLine } from "./names.ts";
import { quoted, refuse } from "./refusal.ts";

/** Each keeper has an allowance of their own, so that no refusal tells of somebody else's notes. */
export const NOTE_LIMITS = { title: 80, text: 2000, gm: 300, player: 50 } as const;

/** A stored picture goes by a digest of its bytes, so only someone who has had it can name it. */
export const pictureIdSchema = z.string().regex(/^[0-9a-f]{32}$/);

/** What a note says. */
export interface Wording {
  title: string;
  text: string;
}

export function readWording(typed: Wording): Wording {
  const title = oneLine(typed.title).normalize("NFC");
  const text = typed.text.replace(/\r\n?/g, "\n").trim();
  if (fold(title) === "") refuse("A note needs a title. Type one, such as The torn letter.");
  if (!fits(title, NOTE_LIMITS.title))
    refuse(`A note's title holds ${atMost(title, NOTE_LIMITS.title)}. Shorten ${quoted(title)}.`);
  if (!fits(text, NOTE_LIMITS.text))
    refuse(`A note holds ${atMost(text, NOTE_LIMITS.text)}. Split it into two adventures.`);
  return { title, text };
}
