import { seatNumbered } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import type { Owner } from "../../rules/dice/dice.ts";
import { CUSTOM_EMOJI, startOf } from "../../rules/text/limits.ts";

const MARKUP = new RegExp(
  `(${CUSTOM_EMOJI.source})|${/[\\*_~`|<]|(?<=\])\(|:(?=\/\/|\w+:)|@(?=everyone|here)/.source}`,
  "g",
);

/** Invisible, and never in users' text. It stands at each end of a row of d6, and before a command that the bot names. */
export const OWN_MARK = "\u2063";

/**
 * Makes a user's text show as typed. discord.js's escapeMarkdown leaves quotes, subtext, mentions and timestamps live,
 * and a backslash inside an address would show, so addresses are made plain text too. A server's emoji is left to show.
 */
export function plain(text: string): string {
  return text
    .replaceAll(OWN_MARK, "")
    .replace(MARKUP, (mark, emoji?: string) => emoji ?? `\\${mark}`)
    .replace(/^(\s*)([#>+-])/gm, "$1\\$2")
    .replace(/^(\s*\d+)\.(?=\s|$)/gm, "$1\\.");
}

/** The bot's own sentences, as `plain` text. The commands that they name can be tapped, but not any that they quote. */
export function advice(text: string): string {
  return plain(text).replace(/“[^”]*”|(?<=^|[\s(])\/(?=[a-z])/g, (found) => (found === "/" ? `${OWN_MARK}/` : found));
}

export function bold(text: string): string {
  return `**${plain(text)}**`;
}

export function subtext(markdown: string): string {
  return `-# ${markdown}`;
}

/** Nothing escapes inside a code block, so a run of backticks is broken up with a zero-width space. */
export function codeBlock(text: string): string {
  return `\`\`\`\n${text.replaceAll("`", "`\u200b")}\n\`\`\``;
}

/** Each reader sees it in their own time zone. `R` is "in 3 hours", `f` a date and time, `D` a date. */
export function timestamp(time: number, style: "R" | "f" | "D" = "R"): string {
  return `<t:${Math.floor(time / 1000)}:${style}>`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** Cuts to a length, never through a character or after a lone backslash. */
export function clipped(text: string, length: number): string {
  return text.length <= length ? text : `${startOf(text, length - 1).replace(/\\+$/, "")}…`;
}

/** Where Discord draws no server's emoji, as on a button or in a file, one goes by its name: `:grim_face:`. */
export function emojiByName(text: string): string {
  return text.replace(CUSTOM_EMOJI, (emoji) => `:${emoji.split(":")[1]}:`);
}

/** How the people at a table are named in a message. */
export type Naming = (owner: Owner | null) => string;

/** By display name, since a phone shows a mention in an embed as a raw id unless it has cached that user. */
export function displayNames(table: Table): Naming {
  return (owner) => {
    if (typeof owner === "string") return owner === "gm" ? "the GM" : "the bot";
    const seat = seatNumbered(table, owner);
    if (!seat?.userId) return "a former player";
    return seat.name ? plain(`@${seat.name}`) : `the player in seat ${seat.seat}`;
  };
}
