import Database from "better-sqlite3";
import type { Message } from "../../src/practice/discord/chat.ts";
import type { StandIn } from "../../src/practice/discord/stand-in.ts";
import { inspect } from "../../src/store/backup.ts";
import { tableInChannel } from "../../src/store/games.ts";
import { mentions } from "../../src/views/message/markdown.ts";
import { COLOURS } from "../../src/views/message/reply.ts";
import { storyPanel } from "../../src/views/story/story.ts";
import type { Players } from "./players.ts";

/** A public message that told of a move, as it was first posted. */
export interface Heard {
  channel: string;
  story: string;
  /** It answered an interaction. Otherwise it was an ordinary message. */
  reply: boolean;
}

export function heardIn({ onlyFor, embeds: [first], attachments, channel, cause }: Message): Heard[] {
  if (onlyFor || !first || first.color === COLOURS.turn) return [];
  const whole = attachments.find(({ name }) => name === "in-full.md")?.bytes.toString();
  const story = whole?.split("\n\n")[0]?.replaceAll("  \n", "\n") ?? first.description ?? "";
  return [{ channel: channel.path, story: story.trim(), reply: cause !== undefined }];
}

/** A step with no story is told by its turn card alone. The journal has these words for it, which are never posted. */
const CARD_ONLY = /^\[\{"kind":"noted","topic":"waiting","text":"(Play moves on|A [\w ]+ is asked of [^"]+)\."\}\]$/;

function count<T>(items: readonly T[], wanted: (item: T) => boolean): number {
  return items.filter(wanted).length;
}

/**
 * Compares what each channel saw with its journal, word for word, dice and all. It asks the bot only how an entry is
 * worded, and takes no notice of the outbox or of anything else that the bot believes about its deliveries.
 */
export async function audit(path: string, standIn: StandIn, tables: readonly Players[], heard: readonly Heard[]) {
  const file = new Database(path, { readonly: true });
  const journal = file
    .prepare<[string], string>("select events from journal where game_id = ? and audience is null order by number")
    .pluck();
  const faults = { lost: [] as string[], appliedTwice: [] as string[], unannounced: [] as string[] };
  const totals = { stored: 0, pressed: 0, redelivered: 0, announcedTwice: 0 };
  const kinds = new Map<string, number>();

  for (const { channel, tags, honoured } of tables) {
    const table = await inspect(path, (db) => tableInChannel(db, standIn.channels.open(channel).id));
    const entries = table ? journal.all(table.id).filter((events) => !CARD_ONLY.test(events)) : [];
    const stored = table
      ? entries.map((events) => storyPanel(JSON.parse(events), mentions(table)).lines.join("\n").trim()).filter(Boolean)
      : [];
    const here = heard.filter((message) => message.channel === channel);

    for (const story of new Set([...stored, ...here.map((message) => message.story)])) {
      const times = count(stored, (other) => other === story);
      const replies = count(here, (message) => message.story === story && message.reply);
      const posts = count(here, (message) => message.story === story && !message.reply);
      // An entry has at most one reply, and thanks to its nonce at most one ordinary message.
      if (replies > times || posts > times) faults.lost.push(`#${channel}: ${story}`);
      else if (replies + posts < times) faults.unannounced.push(`#${channel}: ${story}`);
      else totals.announcedTwice += replies + posts - times;
    }
    for (const tag of tags)
      if (count(entries, (events) => events.includes(`"${tag}"`) && !events.includes('"kind":"undo"')) > 1)
        faults.appliedTwice.push(`#${channel}: ${tag}`);
    faults.appliedTwice.push(...honoured.filter((id, index) => honoured.indexOf(id) < index));

    totals.stored += stored.length;
    totals.pressed += honoured.length;
    totals.redelivered += count(here, (message) => !message.reply);
    for (const { kind } of entries.flatMap((events) => JSON.parse(events))) kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  }
  const integrity = file.pragma("integrity_check", { simple: true });
  file.close();
  return { faults, totals, kinds, integrity };
}
