import type { APIEmbed } from "discord-api-types/v10";
import { altText, mapAsText } from "../map/words.ts";
import { asDigits, dressed } from "./faces.ts";
import { layOut } from "./layout.ts";
import { bold, clipped, codeBlock, emojiByName, subtext } from "./markdown.ts";
import type { Allowed, Message } from "./reply.ts";
import { COLOURS, MAP_FILE, type Panel, type Reply } from "./reply.ts";
import { lengthOf, shortened } from "./shorten.ts";

const CONTENT = 2000;
const ONE_EMBED = 4096;
const ALL_EMBEDS = 6000;
const EMBEDS = 10;

/** Shares the room out: short panels keep all they need, and long ones split the rest. */
function shares(panels: readonly Panel[], room: number): Map<Panel, number> {
  const granted = new Map<Panel, number>();
  let left = room;
  for (const panel of panels.toSorted((a, b) => lengthOf(a.lines) - lengthOf(b.lines))) {
    const share = Math.min(ONE_EMBED, lengthOf(panel.lines), Math.floor(left / (panels.length - granted.size)));
    granted.set(panel, share);
    left -= share;
  }
  return granted;
}

function fits(panels: readonly Panel[], room: number): boolean {
  const lengths = panels.map(({ lines }) => lengthOf(lines));
  return lengths.every((length) => length <= ONE_EMBED) && lengths.reduce((sum, length) => sum + length, 0) <= room;
}

function squeezed(panels: readonly Panel[], room: number): Panel[] {
  const briefer = panels.map((panel) => ({ ...panel, lines: panel.brief ?? panel.lines }));
  const granted = shares(briefer, room);
  return briefer.map((panel) => ({ ...panel, lines: shortened(panel.lines, granted.get(panel) ?? 0) }));
}

/** Breaks a panel between its lines, into as many as it takes. */
function spread(panel: Panel): Panel[] {
  if (!panel.runsOn || lengthOf(panel.lines) <= ONE_EMBED) return [panel];
  const parts: string[][] = [];
  for (const line of panel.lines) {
    const last = parts.at(-1);
    if (last && lengthOf([...last, line]) <= ONE_EMBED) last.push(line);
    else parts.push([line]);
  }
  return parts.map((lines, index) => ({ ...panel, lines, ...(index > 0 && { speaker: undefined }) }));
}

function embedOf({ lines, colour, speaker }: Panel): APIEmbed {
  const embed: APIEmbed = { description: lines.join("\n"), color: colour ?? COLOURS.story };
  if (speaker) embed.author = { name: emojiByName(speaker.name) };
  if (speaker?.portrait) embed.thumbnail = { url: speaker.portrait };
  return embed;
}

/**
 * Makes a message that Discord will take. What is too long is told briefly, with the whole of it attached.
 * `map` is the picture once it is drawn, or "text" when it cannot be.
 */
export function fit(reply: Reply, allowed: Allowed, map: Buffer | "text" | null = null): Message {
  if (reply.card) return layOut(reply, reply.card, allowed, map);
  const { picture } = reply;
  const files = allowed.files ? [...(reply.files ?? [])] : [];
  let panels = (reply.panels ?? []).filter(({ lines }) => lines.length > 0).slice(-EMBEDS + 1);
  const lacking = [
    !allowed.embeds && panels.length > 0 && "Embed Links",
    !allowed.files && (picture || reply.files?.length) && "Attach Files",
  ].filter(Boolean);
  const notice = lacking.length > 0 ? subtext(`Shown as text: the bot lacks ${lacking.join(" and ")} here.`) : "";
  const opening = clipped(reply.content ?? "", panels.length > 0 && !allowed.embeds ? 600 : CONTENT - 100);
  if (!allowed.embeds)
    panels = panels.map((panel) =>
      panel.speaker ? { ...panel, lines: [bold(panel.speaker.name), ...panel.lines] } : panel,
    );

  let room = allowed.embeds ? ALL_EMBEDS - 200 : CONTENT - opening.length - notice.length - 4 * EMBEDS;
  const sketch = picture && (map === "text" || !allowed.files) ? codeBlock(mapAsText(picture())) : "";
  // A code block cannot be cut, so the text map is shown whole or not at all.
  const sketched = sketch !== "" && (allowed.embeds || fits(panels, room - sketch.length));
  if (sketched) room -= sketch.length;
  const apart = panels.flatMap(spread);
  if (fits(apart, room) && apart.length < EMBEDS) panels = apart;
  else {
    const whole = panels.map(({ lines }) => lines.join("  \n")).join("\n\n");
    if (allowed.files) files.push({ name: "in-full.md", bytes: Buffer.from(asDigits(whole)) });
    panels = squeezed(panels, room);
  }
  if (sketched) panels.push({ lines: [sketch], colour: COLOURS.quiet });

  const embeds = allowed.embeds ? panels.map(embedOf) : [];
  if (picture && map instanceof Buffer) {
    files.push({ name: MAP_FILE, bytes: map, alt: altText(picture()) });
    const last = embeds.at(-1);
    if (last) last.image = { url: `attachment://${MAP_FILE}` };
  }
  const paragraphs = allowed.embeds ? [] : panels.map(({ lines }) => lines.join("\n"));
  const body = {
    content: [opening, ...paragraphs, notice].filter(Boolean).join("\n\n"),
    embeds,
    components: reply.rows ?? [],
    allowed_mentions: { parse: [], users: reply.pings ?? [] },
    attachments: files.map(({ name, alt }, id) => ({ id, filename: name, ...(alt ? { description: alt } : {}) })),
  };
  return { body: dressed(body, allowed), files };
}
