import type { APIActionRowComponent, APIComponentInMessageActionRow } from "discord-api-types/v10";
import type { MapPicture } from "../map/picture.ts";
import { plain } from "./markdown.ts";

export const COLOURS = { story: 0x5b6ee1, good: 0x2f9e6e, bad: 0xd9534f, turn: 0xf0b232, quiet: 0x80848e } as const;

/** One embed; or a paragraph, where the bot may not embed. Its lines are markdown, with users' text escaped. */
export interface Panel {
  lines: string[];
  /** The same in fewer words, for when the whole does not fit. */
  brief?: string[];
  colour?: number;
  speaker?: { name: string; portrait: string | null };
}

export type Row = APIActionRowComponent<APIComponentInMessageActionRow>;

export interface Attachment {
  name: string;
  bytes: Buffer;
  alt?: string;
}

/** What the bot has to say, before it is fitted to Discord's limits and to its permissions. */
export interface Reply {
  private?: boolean;
  content?: string;
  /** The users whom `content` may ping. Nobody else ever is. */
  pings?: string[];
  panels?: Panel[];
  rows?: Row[];
  files?: Attachment[];
  /** Worked out and drawn after the text has gone, and edited into the last panel. */
  picture?: (() => MapPicture) | null;
}

/** One private line of plain text. */
export function whisper(text: string): Reply {
  return { private: true, content: plain(text) };
}
