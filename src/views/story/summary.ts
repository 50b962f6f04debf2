import type { TableEvent } from "../../records/journal.ts";
import type { EventOf } from "../../rules/state/events.ts";
import type { Naming } from "../message/markdown.ts";
import { addToll, type Beat, beatText, isFree } from "./beats.ts";
import { tell } from "./story.ts";

type Part = Beat | string;

/** The dice show these, and the outcome does not need them. */
const WORKING = new Set<TableEvent["kind"]>(["initiative", "action-points", "roll-off", "regeneration"]);

/** These have no working, and are told whole. */
const WHOLE = new Set<TableEvent["kind"]>([
  "scene-started",
  "scene-ended",
  "adventure-ended",
  "sheet",
  "said",
  "narrated",
  "learned",
  "whispered",
  "seat",
  "on-behalf",
  "game-started",
  "secret-committed",
  "secret-retired",
  "board",
]);
const PLAIN = new Set<TableEvent["kind"]>([
  "noted",
  "stepped-up",
  "turn-ended",
  "fell-short",
  "use-spent",
  "noticed",
  "got-away",
  "goal-met",
  "time-up",
  "may-join",
  "renamed",
  "setting",
  "round",
  "status",
  "undo",
  "automatic",
  "vitality",
  "luck-lost",
  "reaction",
]);

function isBots(event: TableEvent): boolean {
  return event.kind === "automatic" && event.why === "bot";
}

/** Whether a summary leaves out some of this event: its dice, the way and the cost of a move, or that the bot plays. */
export function hasWorking(event: TableEvent): boolean {
  return isBots(event) || (!WHOLE.has(event.kind) && !PLAIN.has(event.kind));
}

export function isDeed(event: TableEvent): event is EventOf<"moved" | "attack" | "shot"> {
  return event.kind === "moved" || event.kind === "attack" || event.kind === "shot";
}

function isRoutine({ kind }: TableEvent): boolean {
  return kind === "stepped-up" || kind === "turn-ended";
}

/** That a model steps up goes without saying. So does the end of its turn, if its deeds have just been told. */
function goesWithoutSaying(event: TableEvent, parts: readonly Part[]): boolean {
  if (event.kind !== "turn-ended") return isRoutine(event);
  return parts.slice(-3).some((part) => typeof part !== "string" && event.names.some((name) => part.names.has(name)));
}

/**
 * What would only push a result off the top of a phone's screen: routine notes, idle turns but the last, and the bell of
 * the round that the card's heading names. Each comes after a deed, so there is a Dice button to show it.
 */
function fillerIn(events: readonly TableEvent[]): Set<TableEvent> {
  const scene = events.slice(events.findLastIndex(({ kind }) => kind === "scene-started") + 1);
  const first = scene.findIndex(isDeed);
  const after = first < 0 ? [] : scene.slice(first);
  const bell = after.findLast(({ kind }) => kind === "round" || kind === "scene-ended");
  const latest = after.findLast((event) => isDeed(event) || event.kind === "turn-ended");
  return new Set(
    after.filter((event, index) => {
      const before = after[index - 1];
      const lapsed = before?.kind === "automatic" && (before.why === "away" || before.why === "deadline");
      if (event.kind === "turn-ended") return event !== latest && !lapsed;
      return event.kind === "round" ? event === bell : event.kind === "noted" && event.topic === "routine";
    }),
  );
}

function crowdOf(name: string): string {
  return name.replace(/ \d+$/, "");
}

/** So many of the bot's models in a row have a line each. */
const TOLD_APART = 2;

/** The turns that the bot took in a row: the map shows who only moved, and many blows make one line. */
function condensed(run: readonly Beat[]): Beat[] {
  const telling = run.filter(({ blows, moves, tolls }) => blows.length + tolls.size > 0 || !moves.at(-1)?.to);
  const kept = telling.length > 0 ? telling : [...run];
  const names = new Set(kept.flatMap((beat) => [...beat.names]));
  const blows = kept.flatMap((beat) => beat.blows);
  // The bot may be playing both sides.
  const oneSide = !blows.some(({ target }) => names.has(target));
  if (!oneSide || kept.length <= (telling.length > 0 ? TOLD_APART : 1)) return kept;
  const moves = kept.flatMap((beat) => beat.moves);
  const all: Beat = {
    names,
    reaction: false,
    bot: true,
    moves,
    blows,
    saved: kept.flatMap(({ saved }) => saved),
    tolls: new Map(),
  };
  for (const { tolls } of kept) for (const toll of tolls.values()) addToll(all, toll);
  return [all];
}

function linesOf(parts: readonly Part[]): string[] {
  const lines: string[] = [];
  const run: Beat[] = [];
  const endRun = (): number => lines.push(...condensed(run.splice(0)).map(beatText));
  for (const part of parts) {
    if (typeof part !== "string" && part.bot && !part.reaction && !isFree(part)) run.push(part);
    else {
      endRun();
      lines.push(typeof part === "string" ? part : beatText(part));
    }
  }
  endRun();
  return lines;
}

/** What came of some events, in a line for each model's turn and with no dice. */
export function summary(events: readonly TableEvent[], who: Naming): string[] {
  const parts: Part[] = [];
  const bots = new Set(events.flatMap((event) => (event.kind === "automatic" && event.bots) || []));
  const filler = fillerIn(events);
  let ended: Part | undefined;
  for (const [index, event] of events.entries()) {
    if (event.kind === "round") ended = parts.at(-1);
    const last = parts.at(-1);
    let beat = typeof last === "object" && last !== ended ? last : undefined;
    if (isDeed(event)) {
      const reaction = events[index - 1]?.kind === "reaction";
      // Only Pulp Action's crowds act together, and their moves have no cost in AP.
      const together = event.kind === "shot" || (event.kind === "moved" && event.cost === null && !event.pushed);
      const isSame = (name: string): boolean =>
        name === event.name || (together && crowdOf(name) === crowdOf(event.name));
      if (!beat || beat.reaction !== reaction || ![...beat.names].some(isSame)) {
        beat = {
          names: new Set(),
          reaction,
          bot: bots.has(event.name),
          moves: [],
          blows: [],
          saved: [],
          tolls: new Map(),
        };
        parts.push(beat);
      }
      beat.names.add(event.name);
      if (event.kind === "moved") beat.moves.push(event);
      else beat.blows.push(event);
    } else if (
      event.kind === "vitality" &&
      beat &&
      (events[index - 1]?.kind !== "regeneration" || beat.names.has(event.name))
    ) {
      addToll(beat, event);
    } else if (event.kind === "saving-throw" && beat?.blows.length) {
      if (event.success) beat.saved.push(event.name);
    } else if (
      event.kind !== "reaction" &&
      !filler.has(event) &&
      !WORKING.has(event.kind) &&
      !goesWithoutSaying(event, parts)
    ) {
      const { lines, brief } = tell(event, who);
      const whole = WHOLE.has(event.kind) || (event.kind === "automatic" && event.why === "away");
      parts.push(...(whole ? lines : brief === null ? [] : [brief]));
    }
  }
  if (parts.length === 0) return events.filter(isRoutine).flatMap((event) => tell(event, who).lines);
  return linesOf(parts);
}
