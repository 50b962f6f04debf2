import { CUSTOM_EMOJI, startOf } from "../../rules/text/limits.ts";
import { OWN_MARK, plain } from "../message/markdown.ts";

/** What an author may type round their words, and what is written in its place. */
const STYLES: Record<string, string> = { "||": "||", "***": "***", "**": "**", __: "__", "~~": "~~", "*": "*", _: "*" };

const ADDRESS = /https?:\/\/[^\s<>]+/.source;
const PIECE = new RegExp(
  [
    /\\(?<escaped>[!-/:-@[-`{-~])/.source,
    `(?<emoji>${CUSTOM_EMOJI.source})`,
    /\[(?<label>[^[\]\n]+)\]\(<?(?<target>https?:\/\/(?:[^\s<>()]|\([^\s<>()]*\))+)>?\)/.source,
    `<(?<quiet>${ADDRESS})>`,
    // The punctuation after an address is the sentence's, and so is a bracket that it did not open.
    /(?<bare>https?:\/\/(?:[^\s<>()|]|\([^\s<>()]*\))*(?:[^\s<>()|.,:;!?"'”’\]*~]|\([^\s<>()]*\)))/.source,
    /(?<mark>\|\||\*\*\*|\*\*|__|~~)(?<inner>(?:\\.|[^\\])+?)\k<mark>/.source,
    /(?<star>\*)(?=[^\s*])(?<starred>(?:\\.|\*\*|[^\\*])+?)(?<!\s)\*(?!\*)/.source,
    /(?<![\p{L}\p{N}])(?<bar>_)(?<barred>(?:\\.|[^\\_])+)_(?![\p{L}\p{N}])/u.source,
  ].join("|"),
  "gsu",
);

/** It has no width, and keeps two marks from being read as one. */
const GAP = "\u200b";

/** How many more characters may be shown. */
interface Room {
  left: number;
}

function literal(text: string, room: Room): string {
  if (text === "" || room.left < 0) return "";
  const shown = text.length > room.left ? `${startOf(text, room.left)}…` : text;
  room.left -= text.length;
  return plain(shown).replace(/[[\]]/g, "\\$&");
}

/** An emoji or an address is shown whole or not at all. */
function whole(markdown: string, room: Room): string {
  if (room.left < 0) return "";
  room.left -= markdown.length;
  return room.left < 0 ? "…" : markdown;
}

/** In angle brackets, which bring no preview, and with nothing in it that could end a style. */
function link(address: string): string {
  const encoded = (mark: string): string => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return `<${address.replaceAll(OWN_MARK, "").replace(/[\\*~`|()[\]]|_(?=_)/g, encoded)}>`;
}

/** Each line closes its own marks, so that it can be quoted, or left out, on its own. */
function wrapped(mark: string, markdown: string): string {
  return markdown.replace(/\S(?:[^\n]*\S)?/g, (words) =>
    [mark, /^[*_~|]/.test(words) ? GAP : "", words, /[*_~|\\]$/.test(words) ? GAP : "", mark].join(""),
  );
}

function rewrite(text: string, room: Room, open: readonly string[]): string {
  let [written, words, from] = ["", "", 0];
  for (const found of text.matchAll(PIECE)) {
    const { escaped, emoji, label, target, quiet, bare, ...styled } = found.groups ?? {};
    words += text.slice(from, found.index) + (escaped ?? "");
    from = found.index + found[0].length;
    if (escaped) continue;
    written += literal(words, room);
    words = "";
    const address = quiet ?? bare;
    if (emoji) written += whole(emoji, room);
    else if (label && target) written += whole(`[${plain(label)}](${link(target)})`, room);
    else if (address) written += whole(link(address), room);
    else {
      const mark = STYLES[styled.mark ?? styled.star ?? styled.bar ?? ""] ?? "";
      const marks = mark === "***" ? ["*", "**"] : [mark];
      const inside = rewrite(styled.inner ?? styled.starred ?? styled.barred ?? "", room, [...open, ...marks]);
      written += /[*_~|\\]$/.test(written) ? GAP : "";
      written += marks.filter((one) => !open.includes(one)).reduce((inner, one) => wrapped(one, inner), inside);
    }
  }
  return written + literal(words + text.slice(from), room);
}

/**
 * Somebody's own words, with their emphasis, spoilers, links and server emoji. All else shows as typed. The text is
 * read and written afresh, so every mark is closed, even where it is cut short at about `most` characters.
 */
export function speech(text: string, most = Infinity): string {
  return rewrite(text.replace(/\r\n?|[\u2028\u2029]/g, "\n"), { left: most }, []);
}

/** Every line is quoted, so that none can pass for the bot's. */
export function quotedSpeech(text: string): string[] {
  return speech(text)
    .split("\n")
    .map((line) => `> ${line}`);
}

const IN_BRIEF = 300;

export function isLongSpeech(text: string): boolean {
  return text.length > IN_BRIEF;
}

/** On one line, for a recap. */
export function briefSpeech(text: string): string {
  return speech(text.replace(/\s+/g, " "), IN_BRIEF);
}
