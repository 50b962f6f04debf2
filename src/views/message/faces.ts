import { CUSTOM_EMOJI } from "../../rules/text/limits.ts";
import { DICE_MARK, emojiByName, plain } from "./markdown.ts";
/** The id of each face's emoji, by its name. It is empty until all have been uploaded. */
export type FaceIds = ReadonlyMap<string, string>;

const ROW = new RegExp(`${DICE_MARK}([1-6*→ ]+)${DICE_MARK}`, "g");
const CONTENT = 2000;
/** What Components V2 hold in all, which is also less than one embed does. */
const ALL_TEXT = 4000;

export function asDigits(text: string): string {
  return text.replaceAll(DICE_MARK, "");
}

function asFaces(text: string, ids: FaceIds): string {
  const emoji = (name: string): string => `<:${name}:${ids.get(name)}>`;
  const face = (_: string, hit?: string, redone?: string, other?: string): string =>
    hit ? emoji(`hit_${hit}`) : redone ? `${emoji(`redo_${redone}`)}→` : emoji(`die_${other}`);
  return text.replace(ROW, (_, row: string) => row.replace(/\*\*([4-6])\*\*|([1-3])→|(\d)/g, face));
}

/** A face that somebody has typed goes by its name, so that it cannot pass for a roll. */
function unforged(text: string, ids: FaceIds): string {
  const own = [...ids.values()];
  return text.replace(CUSTOM_EMOJI, (emoji) =>
    own.some((id) => emoji.endsWith(`:${id}>`)) ? plain(emojiByName(emoji)) : emoji,
  );
}

/** Rewrites all the running text in a message, however its embeds and components nest, and counts it. */
function rewritten<Body>(body: Body, rewrite: (text: string) => string): { body: Body; length: number } {
  let length = 0;
  const copy: Body = JSON.parse(JSON.stringify(body), (key, value: unknown) => {
    if (typeof value !== "string" || (key !== "content" && key !== "description")) return value;
    const text = asDigits(rewrite(value));
    length += text.length;
    return text;
  });
  return { body: copy, length };
}

/** Shows a message's dice as faces; or all as digits, if there are no faces or they would make it too long. */
export function withDice<Body extends { content?: string }>(body: Body, ids: FaceIds = new Map()): Body {
  if (ids.size > 0) {
    const faced = rewritten(body, (text) => asFaces(unforged(text, ids), ids));
    if (faced.length <= ALL_TEXT && (faced.body.content?.length ?? 0) <= CONTENT) return faced.body;
  }
  return rewritten(body, (text) => unforged(text, ids)).body;
}
