import type { Story } from "../../records/cards.ts";
import type { Announcement, Entry, TableEvent } from "../../records/journal.ts";
import { seatNumbered } from "../../records/seats.ts";
import type { PublicTable, Seat, SeenTable } from "../../records/table.ts";
import { admitsGm } from "../../table/core/without-gm.ts";
import { viewOf } from "../games/registry.ts";
import type { Control } from "../message/controls.ts";
import { buttonRows } from "../message/controls.ts";
import { displayNames, subtext, timestamp } from "../message/markdown.ts";
import { COLOURS, type Panel, type Reply } from "../message/reply.ts";
import { storyPanel } from "../story/story.ts";
import { storyBlock, storyLines, whisperButtons } from "./card-story.ts";
import { endingButtons } from "./ending.ts";
import { deadlineText, owedText } from "./owed.ts";
import { catchUp, FULL_PINGS } from "./ping.ts";
import { keepOffer } from "./plans.ts";
import { promptOf } from "./prompt.ts";

/** A message can mention only so many people. */
const MOST_PINGS = 60;

const TABLETOP_STEPS = [
  "1. Each player brings their characters: `/character sample`, `/character create` or `/team copy`.",
  "2. `/scene start` posts the tracker. Move your figures as you always do, and tap a name to attack or to mark a wound.",
];

function firstSteps({ game }: SeenTable, events: readonly TableEvent[]): Panel[] {
  const started = events.find((event) => event.kind === "game-started");
  if (!started || game.scene || game.selfRun) return [];
  const claim = ["Players take up their teams with `/game claim`."];
  const steps = game.tabletop ? TABLETOP_STEPS : viewOf(game).firstSteps;
  return [
    {
      lines: [...(started.how === "imported" ? claim : steps), subtext("`/help` has the rest.")],
      colour: COLOURS.turn,
    },
  ];
}

/** An undo has gone back to someone who is away, whom nobody pings. */
function heldForUndo(table: SeenTable, events: readonly TableEvent[]): Panel[] {
  if (!events.some((event) => event.kind === "undo" && event.change === "done")) return [];
  const lines = table.seats
    .filter(({ awayUntil, waiting }) => waiting?.deadlineAt && (awayUntil ?? 0) > waiting.deadlineAt)
    .map(
      (seat) =>
        `💤 ${displayNames(table)(seat.seat)} is away${admitsGm(table) ? ", so the GM may act for them" : ""}.${deadlineText(table, seat)}`,
    );
  return lines.length > 0 ? [{ lines, colour: COLOURS.turn }] : [];
}

function stillAwaited(table: PublicTable, seats: readonly number[]): { seat: Seat; userId: string; since: number }[] {
  return seats.slice(0, MOST_PINGS).flatMap((number) => {
    const seat = seatNumbered(table, number);
    return seat?.userId && seat.waiting ? [{ seat, userId: seat.userId, since: seat.waiting.since }] : [];
  });
}

/**
 * An announcement as the table stands now, which may be later than when it was stored: a turn card that has been
 * superseded is dropped, and so is the ping of anyone who is no longer awaited. Null if that leaves nothing.
 * `story` is its own, or that of the card which it is added to. From `news` it reminds whoever it calls of their last result.
 */
export function announce(
  table: PublicTable,
  number: number,
  announcement: Announcement,
  story: Story,
  news: readonly Entry[] = [],
): Reply | null {
  const { events, pings, prompt, reminder } = announcement;
  const awaited = stillAwaited(table, pings);
  const current = prompt === table.ledger.revision;
  if (reminder && !(current && awaited.length > 0)) return null;

  const calls = awaited.map(({ seat, userId, since }) =>
    reminder
      ? `⏰ <@${userId}>, a reminder: ${owedText(table, seat)}. You were asked ${timestamp(since)}.${deadlineText(table, seat)}`
      : `<@${userId}>: ${owedText(table, seat)}.${deadlineText(table, seat)}`,
  );
  const more = awaited.some(({ seat }) => seat.waiting?.remindAt);
  const skip =
    admitsGm(table) && awaited.some(({ seat }) => seat.role !== "gm")
      ? " The GM can move things on with `/gm skip`."
      : "";
  if (reminder && !more) calls.push(subtext(`That is the last reminder.${skip}`));
  const snooze: Control[] = reminder && more ? [{ label: "Snooze", press: { kind: "snooze", gameId: table.id } }] : [];
  const called = {
    content:
      awaited.length > FULL_PINGS
        ? `${awaited.map(({ userId }) => `<@${userId}>`).join(" ")}: the game waits for you.`
        : calls.join("\n"),
    pings: awaited.map(({ userId }) => userId),
  };
  const advice = [...firstSteps(table, events), ...(current ? heldForUndo(table, events) : [])];
  const keep = keepOffer(table, events);
  const afterwards = endingButtons(table, announcement, current);
  const prompted = current ? promptOf(table, [...afterwards, ...snooze], keep) : null;
  if (prompted) {
    const { next, ...rest } = prompted;
    const earlier = catchUp(table, called.pings, news, story.entries);
    const panels = [...advice, ...next].map((panel, at) =>
      at === 0 ? { ...panel, lines: [...earlier, ...panel.lines] } : panel,
    );
    return { ...called, ...rest, card: { number, story: storyBlock(table, story, keep), next: panels } };
  }

  const { lines, dice } = story.brief ? storyLines(table, story) : { lines: [], dice: whisperButtons(events) };
  const panels = [story.brief ? { lines } : storyPanel(events, displayNames(table)), ...advice];
  if (calls.length === 0 && panels.every((panel) => panel.lines.length === 0)) return null;
  return { ...called, panels, rows: buttonRows([...afterwards, ...dice]) };
}

/** What a move came to in secret, for whoever made it. */
export function confide(table: SeenTable, events: readonly TableEvent[], audience: "roller" | "gm"): Reply {
  const panel = storyPanel(events, displayNames(table));
  const whispered = events.some(({ kind }) => kind === "said" || kind === "narrated");
  const who =
    audience === "gm"
      ? "only the GM sees"
      : whispered
        ? "only the two of you see"
        : admitsGm(table)
          ? "only you, and the GM in their recap, see"
          : "only you see";
  return { panels: [{ ...panel, lines: [...panel.lines, subtext(`Secret: ${who} this.`)] }] };
}

/**
 * What is left of a card once another has taken its place: its story, and the way to its dice. Whoever it `called` and is
 * still awaited keeps their mention, or it would leave their inbox.
 */
export function supersededCard(table: PublicTable, number: number, story: Story, called: readonly number[]): Reply {
  const told = storyBlock(table, story);
  const pings = stillAwaited(table, called).map(({ userId }) => userId);
  const below = subtext(["Play goes on below.", ...pings.map((id) => `<@${id}>`)].join(" "));
  if (told.lines.length === 0) return { pings, card: { number, story: { lines: [below] }, next: [] } };
  return { pings, ...(pings.length > 0 && { content: below }), card: { number, story: told, next: [] } };
}
