import { CUSTOM_EMOJI } from "../../rules/text/limits.ts";
import { emojiByName, OWN_MARK, plain } from "./markdown.ts";
import type { Allowed, FaceIds } from "./reply.ts";
import { withCommands } from "./tappable.ts";

const ROW = new RegExp(`${OWN_MARK}([1-6*→ ]+)${OWN_MARK}`, "g");
const CONTENT = 2000;
/** What Components V2 hold in all, which is also less than one embed does. */
const ALL_TEXT = 4000;

export function asDigits(text: string): string {
  return text.replaceAll(OWN_MARK, "");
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

/** Shows a message's dice as faces, and makes its commands tappable. If that makes it too long, it goes without faces, or without both. */
export function dressed<Body extends { content?: string }>(body: Body, allowed: Allowed): Body {
  const { faces = new Map(), commands = new Map() } = allowed;
  const bare = (text: string): string => unforged(text, faces);
  const tappable = (text: string): string => withCommands(bare(text), commands);
  for (const rewrite of [...(faces.size > 0 ? [(text: string) => asFaces(tappable(text), faces)] : []), tappable]) {
    const rich = rewritten(body, rewrite);
    if (rich.length <= ALL_TEXT && (rich.body.content?.length ?? 0) <= CONTENT) return rich.body;
  }
  return rewritten(body, bare).body;
}
