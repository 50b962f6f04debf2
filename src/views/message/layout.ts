import {
  type APIComponentInContainer,
  type APIMessageTopLevelComponent,
  ComponentType,
  MessageFlags,
} from "discord.js";
import { altText, mapAsText } from "../map/words.ts";
import { dressed } from "./faces.ts";
import { clipped, codeBlock, subtext } from "./markdown.ts";
import type { Allowed, Attachment, Block, Card, KeptMap, Message, Reply } from "./reply.ts";
import { COLOURS, MAP_FILE } from "./reply.ts";
import { lengthOf, shortened } from "./shorten.ts";

/** Discord's limit on all the text of a laid-out message, less a line's worth for the notice. */
const TEXT = 3900;
const PING_LINES = 1400;
const STORY_AT_LEAST = 600;
/** Discord numbers components from 1 unless told otherwise, and a message has at most 40. */
const FIRST_ID = 100;

/** The number of the card that is made of these, or null if they are no card's. */
export function cardNumber(components: readonly { type: number; id?: number | undefined }[]): number | null {
  const id = components.find(({ type }) => type === ComponentType.Container)?.id;
  return id !== undefined && id >= FIRST_ID ? id - FIRST_ID : null;
}

function partsOf({ lines, beside, rows = [] }: Block, room: number): APIComponentInContainer[] {
  const content = shortened(lines, room).join("\n").trim();
  if (content === "") return rows;
  const text = { type: ComponentType.TextDisplay, content } as const;
  return [beside ? { type: ComponentType.Section, components: [text], accessory: beside } : text, ...rows];
}

/**
 * A card as one Components V2 message: the pings, the story, and then who is up, the map and the buttons, which are what
 * a phone shows without scrolling. `map` is as for `fit`, or the picture that the message has already.
 */
export function layOut(reply: Reply, card: Card, allowed: Allowed, map: Buffer | KeptMap | "text" | null): Message {
  const { picture, rows = [] } = reply;
  const calls = clipped(reply.content ?? "", PING_LINES);
  let room = TEXT - calls.length - STORY_AT_LEAST;

  const next: APIComponentInContainer[] = [];
  const share = Math.floor(room / Math.max(1, card.next.length));
  const roomy = lengthOf(card.next.flatMap(({ lines }) => lines)) <= room;
  for (const block of card.next) {
    const granted = roomy ? lengthOf(block.lines) : Math.min(share, lengthOf(block.lines));
    next.push(...partsOf(block, granted));
    room -= granted;
  }

  const files: Attachment[] =
    picture && map instanceof Buffer ? [{ name: MAP_FILE, bytes: map, alt: altText(picture()) }] : [];
  const kept = typeof map === "object" && map && "id" in map ? map : null;
  const shown = files[0] ?? kept;
  if (shown) {
    // Named by its address, a kept picture would lose its alt text.
    const item = { media: { url: `attachment://${MAP_FILE}` }, description: shown.alt };
    next.push({ type: ComponentType.MediaGallery, items: [item] });
  } else if (picture && (map === "text" || !allowed.files)) {
    // A code block cannot be cut, so the text map is shown whole or not at all.
    const sketch = codeBlock(mapAsText(picture()));
    const lines = sketch.length < room ? [sketch] : [];
    room -= lengthOf(lines);
    if (!allowed.files) lines.push(subtext("Shown as text: the bot lacks Attach Files here."));
    next.push(...partsOf({ lines }, TEXT));
  }

  const boxes = [
    { accent_color: COLOURS.story, components: partsOf(card.story, room + STORY_AT_LEAST) },
    { accent_color: COLOURS.turn, components: next },
  ].filter(({ components }) => components.length > 0);
  const components: APIMessageTopLevelComponent[] = [
    ...partsOf({ lines: [calls] }, TEXT),
    ...boxes.map((box, index) => ({
      type: ComponentType.Container as const,
      ...box,
      ...(index === 0 && { id: FIRST_ID + card.number }),
    })),
    ...rows,
  ];
  const attachments = shown ? [{ id: kept?.id ?? 0, filename: MAP_FILE, description: shown.alt }] : [];
  const body: Message["body"] = {
    flags: MessageFlags.IsComponentsV2,
    components,
    allowed_mentions: { parse: [], users: reply.pings ?? [] },
    attachments,
  };
  return { body: dressed(body, allowed), files };
}
