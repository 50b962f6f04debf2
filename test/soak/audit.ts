import Database from "better-sqlite3";
import { ComponentType } from "discord-api-types/v10";
import type { Message } from "../../src/practice/discord/chat.ts";
import { controlsOf } from "../../src/practice/discord/controls.ts";
import { textsOf } from "../../src/practice/discord/layout.ts";
import type { StandIn } from "../../src/practice/discord/stand-in.ts";
import type { TableEvent } from "../../src/records/journal.ts";
import { publicView } from "../../src/records/seats.ts";
import type { Table } from "../../src/records/table.ts";
import { inspect } from "../../src/store/backup.ts";
import { tableInChannel } from "../../src/store/games.ts";
import { asDigits } from "../../src/views/message/faces.ts";
import { bold, displayNames } from "../../src/views/message/markdown.ts";
import { readPress } from "../../src/views/message/presses.ts";
import { COLOURS } from "../../src/views/message/reply.ts";
import { storyPanel } from "../../src/views/story/story.ts";
import { hasWorking, summary } from "../../src/views/story/summary.ts";
import { promptOf } from "../../src/views/turn/prompt.ts";
import { isLiveCard, type Players } from "./players.ts";

/** That a turn begins or ends is told only when nothing else is, so it cannot be counted. */
const ROUTINE = /(steps up|turn ends|(is|are) done)\.$/;

/** Faces are read back as the digits that they stand for, and commands as their names, since a message may have either. */
function withoutFaces(text: string): string {
  return asDigits(text)
    .replace(/<(\/[a-z ]+):\d+>|`/g, "$1")
    .replace(/<:hit_(\d):\d+>/g, "**$1**")
    .replace(/<:(?:die|redo)_(\d):\d+>/g, "$1");
}

function essence(lines: readonly string[]): string {
  return lines
    .flatMap((line) => withoutFaces(line).split("\n"))
    .map((line) => line.trim())
    .filter((line) => line !== "" && !ROUTINE.test(line))
    .join("\n");
}

/** The story that a public message is left telling, whatever it has said on the way. */
function storyOn({ onlyFor, embeds: [first], attachments, components }: Message): string {
  if (onlyFor) return "";
  const box = components.find((part) => part.type === ComponentType.Container && part.accent_color === COLOURS.story);
  if (box) return essence(textsOf([box]).filter((text) => !text.includes("Play goes on below")));
  if (!first || first.color === COLOURS.turn) return "";
  const whole = attachments.find(({ name }) => name === "in-full.md")?.bytes.toString();
  return essence([whole?.split("\n\n")[0] ?? first.description ?? ""]);
}

interface Told {
  number: number;
  events: TableEvent[];
  /** How many messages tell it. */
  times: number;
  /** The ways to word each run of entries that starts here. Every message is held against them, so they are kept. */
  tellings: Map<string, string[]>;
}

/** One message tells no more entries than this. */
const LONGEST_RUN = 40;

/** The first and last entry that a message tells, if it has a Dice button to say so. */
function behindDice(message: Message): string[] {
  return controlsOf(message).flatMap(({ custom_id }) => {
    const press = readPress(custom_id ?? "");
    return press?.kind === "page" && press.listing === "working" ? press.about.split("-") : [];
  });
}

/** Each run of entries that a message's words could be the telling of: the earliest first, and of those the longest. */
function runsFor(table: Table, journal: readonly Told[], message: Message): Told[][] {
  const [story, dice] = [storyOn(message), behindDice(message)];
  const [first = 0, last = Number.POSITIVE_INFINITY] = dice.map(Number);
  const within = journal.filter(({ number }) => number >= first && number <= last);
  const runs =
    dice.length > 0
      ? [within]
      : journal.flatMap((_, from) => runsFrom(journal, from, message.laidOut ? LONGEST_RUN : 1));
  return runs.filter((run) => tellingsOf(table, run, message.laidOut).includes(story));
}

/** With its working, and without. */
function tellingsOf(table: Table, run: readonly Told[], onCard: boolean): string[] {
  const key = `${run.length} ${onCard}`;
  const known = run[0]?.tellings.get(key);
  if (known) return known;
  const who = displayNames(table);
  const events = run.flatMap((entry) => entry.events);
  const { lines, speaker } = storyPanel(events, who);
  const whole = speaker && onCard ? [bold(speaker.name), ...lines] : lines;
  const tellings = [whole, summary(events, who)].map((telling) => essence(telling) || "🎲 Dice were rolled.");
  run[0]?.tellings.set(key, tellings);
  return tellings;
}

/** A card never passes over an entry that is told elsewhere, as a roll or a speech is. */
function runsFrom(journal: readonly Told[], from: number, most: number): Told[][] {
  const runs: Told[][] = [];
  for (const entry of journal.slice(from, from + most)) {
    if (runs.length > 0 && (entry.times > 0 || journal[from]?.times)) break;
    runs.unshift([...(runs[0] ?? []), entry]);
  }
  return runs;
}

/** A step with no story is told by its turn card alone. The journal has these words for it, which are never posted. */
const isCardOnly = (events: string) => JSON.parse(events)[0]?.kind === "awaited";

function count<T>(items: readonly T[], wanted: (item: T) => boolean): number {
  return items.filter(wanted).length;
}

/**
 * Compares what each channel is left showing with its journal, word for word. It asks the bot only how an entry is
 * worded, and takes no notice of the outbox or of anything else that the bot believes about its deliveries.
 */
export async function audit(
  path: string,
  standIn: StandIn,
  tables: readonly Pick<Players, "channel" | "tags" | "honoured" | "deleted" | "home">[],
) {
  const file = new Database(path, { readonly: true });
  const rows = file.prepare<[string], { number: number; events: string }>(
    // A Dice button counts only the entries that everyone can read.
    "select row_number() over (order by number) as number, events from journal where game_id = ? and audience is null order by 1",
  );
  const faults = {
    lost: [] as string[],
    appliedTwice: [] as string[],
    unannounced: [] as string[],
    announcedTwice: [] as string[],
    wrongCards: [] as string[],
    leaked: [] as string[],
  };
  const totals = {
    stored: 0,
    pressed: 0,
    notInReplies: 0,
    onGrownCards: 0,
    cardsDeleted: 0,
    secrets: 0,
    challenges: 0,
  };
  const kinds = new Map<string, number>();

  for (const { channel, tags, honoured, deleted, home } of tables) {
    const table = await inspect(path, (db) => tableInChannel(db, standIn.channels.open(channel).id));
    if (!table) continue;
    const stored = rows.all(table.id).filter(({ events }) => !isCardOnly(events));
    const entries = stored.map(({ events }) => events);
    const journal = stored
      .map(({ number, events }): Told => ({ number, events: JSON.parse(events), times: 0, tellings: new Map() }))
      .filter(({ events }) => events.some(hasWorking) || essence(summary(events, displayNames(table))) !== "");
    const publicIn = (path?: string) => standIn.chat.all().filter((it) => it.channel.path === path && !it.onlyFor);
    const here = publicIn(channel).filter((message) => storyOn(message) !== "");

    const readings: { run: Told[]; others: Told[][] }[] = [];
    // Words alone may fit several entries, so the messages that name theirs come first.
    for (const message of here.toSorted((a, b) => behindDice(b).length - behindDice(a).length)) {
      const runs = runsFor(table, journal, message);
      // A reply, a follow-up and an ordinary message all count alike: a reader cannot tell which had a nonce.
      const run = runs.find((each) => each.every(({ times }) => times === 0)) ?? runs[0];
      if (!run) faults.lost.push(`#${channel}: ${storyOn(message)}`);
      else readings.push({ run, others: runs });
      for (const entry of run ?? []) entry.times++;
    }
    // A deleted card has shown its story, whatever other message has told part of it too.
    const untold = journal.map((entry) => ({ ...entry, times: 0 }));
    const onDeleted = new Set<Told>();
    for (const message of deleted.filter((each) => storyOn(each) !== "")) {
      const runs = runsFor(table, untold, message).map((run) =>
        journal.filter(({ number }) => run.some((it) => it.number === number)),
      );
      for (const entry of runs.find((run) => run.some(({ times }) => times === 0)) ?? runs[0] ?? []) {
        entry.times ||= 1;
        onDeleted.add(entry);
      }
    }
    // A message that was taken for a deleted card's story may be telling another entry, of the same words.
    for (const { others } of readings.filter(({ run }) => run.every((entry) => onDeleted.has(entry))))
      for (const entry of others.find((run) => run.every(({ times }) => times === 0)) ?? []) entry.times++;
    for (const { number, events, times } of journal) {
      const entry = `#${channel}, entry ${number}: ${summary(events, displayNames(table)).join(" ")}`;
      if (times !== 1) faults[times === 0 ? "unannounced" : "announcedTwice"].push(entry);
    }
    totals.onGrownCards += count(journal, ({ times }) => times > 0) - here.length;
    for (const tag of tags)
      if (count(entries, (events) => events.includes(`"${tag}"`) && !events.includes('"kind":"undo"')) > 1)
        faults.appliedTwice.push(`#${channel}: ${tag}`);
    faults.appliedTwice.push(...honoured.filter((id, index) => honoured.indexOf(id) < index));

    const live = count(publicIn(channel), isLiveCard);
    const wanted = promptOf(publicView(table)) ? 1 : 0;
    if (live !== wanted) faults.wrongCards.push(`#${channel} has ${live} live cards, and not ${wanted}`);
    for (const { notification, content, embeds } of publicIn(channel))
      if (notification && content && embeds.length === 0)
        faults.wrongCards.push(`#${channel}, a bare ping: ${content}`);
    const secrets = tags.filter((tag) => tag.startsWith("secret"));
    const shown = JSON.stringify(
      publicIn(channel).map(({ content, embeds, components }) => [content, embeds, components]),
    );
    faults.leaked.push(...secrets.filter((tag) => shown.includes(tag)));
    if (home) {
      const results = count(publicIn(home), ({ content }) => content.includes("/team standings"));
      const endings = count(entries, (events) => events.includes('"kind":"scene-ended"'));
      if (results !== endings) faults[results < endings ? "unannounced" : "announcedTwice"].push(`#${home}: a result`);
    }

    totals.challenges += home ? 1 : 0;
    totals.secrets += secrets.length;
    totals.cardsDeleted += deleted.length;
    totals.stored += journal.length;
    totals.pressed += honoured.length;
    totals.notInReplies += count(here, (message) => !message.cause);
    for (const { kind } of entries.flatMap((events) => JSON.parse(events))) kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  }
  const integrity = file.pragma("integrity_check", { simple: true });
  file.close();
  return { faults, totals, kinds, integrity };
}
