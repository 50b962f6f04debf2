import type { Story } from "../../records/cards.ts";
import type { Announcement, TableEvent } from "../../records/journal.ts";
import type { PublicTable } from "../../records/table.ts";
import { publicNumber } from "../../records/table.ts";
import type { Control } from "../message/controls.ts";
import { buttonOf, buttonRows } from "../message/controls.ts";
import { bold, displayNames } from "../message/markdown.ts";
import type { Block } from "../message/reply.ts";
import { lengthOf } from "../message/shorten.ts";
import { storyPanel } from "../story/story.ts";
import { hasWorking, isDeed, summary } from "../story/summary.ts";

/** A card stops growing at so many lines of story, or so many steps. */
const MOST_LINES = 10;
const MOST_ENTRIES = 20;
/** Working that is longer than this goes behind the button, even outside a scene. */
const LONGEST_IN_PLACE = 1800;

/** What an announcement tells. In a scene, and wherever plans have played, that is the outcomes. */
export function storyIn({ game }: PublicTable, { events, entry, prompt }: Announcement): Story {
  const inScene = prompt !== null && (game.scene !== null || events.some(({ kind }) => kind === "scene-ended"));
  const planned = events.some((event) => event.kind === "automatic" && event.why === "plan");
  // With no entry to read them from, the dice cannot wait behind a button.
  const brief = (inScene || planned) && (entry !== null || events.length === 0);
  return { events, entries: entry === null ? [] : [entry], brief };
}

export function whisperButtons(events: readonly TableEvent[]): Control[] {
  return events.flatMap((event) =>
    event.kind === "whispered"
      ? { label: "Read the whisper", press: { kind: "page", listing: "whisper", page: 0, about: String(event.number) } }
      : [],
  );
}

function isPreamble(event: TableEvent): boolean {
  if (event.kind === "noted") return event.topic === "routine";
  if (event.kind === "automatic") return event.why === "bot";
  return ["scene-started", "round", "initiative", "action-points", "roll-off"].includes(event.kind);
}

/**
 * A lesson opens with its teaching alone, which must share a phone's screen with the buttons that it names.
 * The rest of its opening waits behind Dice, and so does the dice's seal.
 */
function toldIn({ ledger }: PublicTable, { events }: Story): readonly TableEvent[] {
  if (!ledger.lesson) return events;
  const opens = events.some(({ kind }) => kind === "scene-started");
  const isOpening = (at: number): boolean => opens && !events.slice(0, at).some(isDeed);
  return events.filter((event, at) => !event.kind.startsWith("secret-") && !(isPreamble(event) && isOpening(at)));
}

/** A story's lines, and the button for whatever they leave out. */
export function storyLines(table: PublicTable, story: Story): { lines: string[]; dice: Control[] } {
  const { entries, brief } = story;
  const events = toldIn(table, story);
  const who = displayNames(table);
  const whispers = whisperButtons(events);
  if (!brief) {
    const { lines, speaker } = storyPanel(events, who);
    const whole = speaker ? [bold(speaker.name), ...lines] : lines;
    if (entries.length === 0 || lengthOf(whole) <= LONGEST_IN_PLACE) return { lines: whole, dice: whispers };
  }
  const lines = summary(events, who);
  const press = {
    kind: "page",
    listing: "working",
    page: 0,
    about: [entries[0], entries.at(-1)].map((entry) => publicNumber(table.ledger, entry)).join("-"),
  } as const;
  const hidden = entries.length > 0 && (events.some(hasWorking) || lengthOf(lines) > LONGEST_IN_PLACE);
  if (!hidden) return { lines, dice: whispers };
  return { lines: lines.length > 0 ? lines : ["🎲 Dice were rolled."], dice: [...whispers, { label: "Dice", press }] };
}

/** "Keep attacking" stands with the story, where it cannot be taken for the next player's move. */
export function storyBlock(table: PublicTable, story: Story, keep: readonly Control[] = []): Block {
  const { lines, dice } = storyLines(table, story);
  return keep.length > 0 || dice.length > 1
    ? { lines, rows: buttonRows([...keep, ...dice]) }
    : { lines, beside: dice.map(buttonOf)[0] };
}

/** A card's story with more added. The tracker of a real table tells only the latest step, so it is never full. */
export function joined({ game }: PublicTable, earlier: Story, later: Story): Story {
  if (game.tabletop && later.entries.length > 0) return later;
  return {
    events: [...earlier.events, ...later.events],
    entries: [...earlier.entries, ...later.entries],
    brief: later.brief,
  };
}

export function hasRoom(table: PublicTable, earlier: Story, later: Story): boolean {
  if (earlier.entries.length === 0 || table.game.tabletop) return true;
  if (earlier.brief !== later.brief || earlier.entries.length >= MOST_ENTRIES) return false;
  const { lines, dice } = storyLines(table, joined(table, earlier, later));
  return lines.length <= MOST_LINES && lengthOf(lines) <= LONGEST_IN_PLACE && (later.brief || dice.length === 0);
}
