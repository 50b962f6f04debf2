import type { APIButtonComponentWithCustomId, RESTPostAPIChannelMessageJSONBody } from "discord.js";
import type { APIActionRowComponent, APIComponentInMessageActionRow } from "discord-api-types/v10";
import type { MapPicture } from "../map/picture.ts";
import { advice } from "./markdown.ts";
import type { CommandIds } from "./tappable.ts";

export const COLOURS = { story: 0x5b6ee1, good: 0x2f9e6e, bad: 0xd9534f, turn: 0xf0b232, quiet: 0x80848e } as const;

/** One embed; or a paragraph, where the bot may not embed. Its lines are markdown, with users' text escaped. */
export interface Panel {
  lines: string[];
  /** The same in fewer words, for when the whole does not fit. */
  brief?: string[];
  /** It is somebody's own words, so it goes on in further embeds before it is cut. */
  runsOn?: boolean;
  colour?: number;
  speaker?: { name: string; portrait: string | null } | undefined;
}

export type Row = APIActionRowComponent<APIComponentInMessageActionRow>;

export interface Attachment {
  name: string;
  bytes: Buffer;
  alt?: string;
}

/** Some lines of a card, with a button beside them or rows of buttons under them. */
export interface Block {
  lines: string[];
  beside?: APIButtonComponentWithCustomId | undefined;
  rows?: Row[];
}

/** A message that carries a turn or open questions. It is laid out as one piece, and is changed as play goes on. */
export interface Card {
  /** Of the last announcement that it carries. The message holds it, so that Discord can be asked what arrived. */
  number: number;
  story: Block;
  /** Who is up, and who is asked what. The map and the reply's `rows` come after. */
  next: Block[];
}

/** What the bot has to say, before it is fitted to Discord's limits and to its permissions. */
export interface Reply {
  content?: string;
  /** The users whom `content` may ping. Nobody else ever is. */
  pings?: string[];
  panels?: Panel[];
  /** In place of `panels`. */
  card?: Card;
  rows?: Row[];
  files?: Attachment[];
  /** Worked out and drawn after the text has gone, and edited into the last panel. */
  picture?: (() => MapPicture) | null;
}

/** One line of plain text. */
export function whisper(text: string): Reply {
  return { content: advice(text) };
}

/** The id of each face's emoji, by its name. It is empty until all have been uploaded. */
export type FaceIds = ReadonlyMap<string, string>;

/** What the bot may do in a channel. */
export interface Allowed {
  embeds: boolean;
  files: boolean;
  faces?: FaceIds;
  commands?: CommandIds;
}

export interface Message {
  body: Pick<
    RESTPostAPIChannelMessageJSONBody,
    "content" | "embeds" | "components" | "allowed_mentions" | "attachments" | "flags"
  >;
  files: Attachment[];
}

export const MAP_FILE = "map.png";

/** The map that a message holds already, by its attachment's id. */
export interface KeptMap {
  id: string;
  alt?: string | undefined;
}
