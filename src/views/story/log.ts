import { type Part, PartSplitter, requirePart } from "../../records/file-parts.ts";
import type { Entry } from "../../records/journal.ts";
import { seatNumbered } from "../../records/seats.ts";
import type { SeenTable } from "../../records/table.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import { CUSTOM_EMOJI } from "../../rules/text/limits.ts";
import { asDigits } from "../message/faces.ts";
import { bold, emojiByName, type Naming, plain } from "../message/markdown.ts";
import { tell } from "./story.ts";

const DAY = 86_400_000;

/** Made when first needed, since it loads megabytes of locale data. */
let longDates: Intl.DateTimeFormat | undefined;

function dateText(time: number): string {
  longDates ??= new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });
  return longDates.format(time);
}

function clockTime(time: number): string {
  return new Date(time).toISOString().slice(11, 16);
}

function displayNames(table: SeenTable): Naming {
  return (owner) => {
    if (typeof owner === "string") return owner === "gm" ? "the GM" : "the bot";
    const seat = seatNumbered(table, owner);
    return seat?.name ? bold(seat.name) : seat?.userId ? `the player in seat ${owner}` : "a former player";
  };
}

/**
 * A line of Discord's markdown as ordinary Markdown. That has more syntax for users' text to fall into: HTML and its
 * entities, images, link definitions, underlined headings, `1)` lists and indented code.
 */
function portable(line: string): string {
  return asDigits(line)
    .replace(CUSTOM_EMOJI, (emoji) => plain(emojiByName(emoji)))
    .replace(/^-# /, "")
    .replace(/\\.|<t:(\d+):\w>|<(?!https?:\/\/[^\s<>]+>)|&(?=#?\w+;)|(?<=\]):|!(?=\[)/g, (found, seconds?: string) => {
      if (seconds) return `${dateText(Number(seconds) * 1000)}, ${clockTime(Number(seconds) * 1000)} UTC`;
      if (found.endsWith("<")) return "&lt;";
      return found === "&" ? "&amp;" : found.length === 1 ? `\\${found}` : found;
    })
    .replace(/^(> )?\s*/, "$1")
    .replace(/^(> )?(\d+(?=\))|(?==))/, "$&\\");
}

function entryText({ at, seat, audience, undone, imported, events }: Entry, who: Naming): string {
  const marks = [imported && "imported", undone && "↩️ undone", audience && "🔒 secret"].filter(Boolean);
  const byline = [clockTime(at), ...(seat === null || imported ? [] : [who(seat)]), ...marks].join(" · ");
  const lines = events.flatMap((event) => {
    const { lines: told, opens } = tell(event, who);
    const own = told.flatMap((line) => line.split(/\r\n?|\n/)).map(portable);
    // Without a gap, a quotation would swallow the line that follows it.
    return [...(opens ? [""] : []), ...own, ...(own.at(-1)?.startsWith(">") ? [""] : [])];
  });
  const paragraphs = [portable(byline), ...lines]
    .join("\n")
    .trim()
    .split(/\n{2,}/);
  return `${paragraphs.map((paragraph) => paragraph.replaceAll("\n", "  \n")).join("\n\n")}\n\n`;
}

/** The story in these entries as a Markdown file, or one part of it if it is too long for one. */
export async function storyLog(table: SeenTable, entries: AsyncIterable<Entry>, part: number): Promise<Part> {
  const who = displayNames(table);
  const splitter = new PartSplitter(part);
  let day: number | undefined;
  for await (const entry of entries) {
    const today = Math.floor(entry.at / DAY);
    const heading = today === day ? "" : `## ${dateText(entry.at)}\n\n`;
    day = today;
    splitter.add(Buffer.from(heading + entryText(entry, who)));
  }
  const parts = splitter.starts.length;
  requirePart(part, parts);
  const title = `# ${portable(plain(table.name))}${parts > 1 ? `, part ${part} of ${parts}` : ""}`;
  const about = `A game of ${rulesOf(table.game).title}. Times are in UTC.`;
  return { part, parts, bytes: Buffer.concat([Buffer.from(`${title}\n\n${about}\n\n`), ...splitter.kept]) };
}
