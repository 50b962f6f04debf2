import type { TableEvent } from "../../records/journal.ts";
import type { EventOf } from "../../rules/state/events.ts";
import { listed } from "../../rules/text/refusal.ts";
import type { Naming } from "../message/markdown.ts";
import { bold, plain } from "../message/markdown.ts";
import { nameList } from "../message/telling.ts";
import { tell } from "./story.ts";

type Blow = EventOf<"attack" | "shot">;

/** What one model, or one crowd, did without a break. */
interface Beat {
  names: Set<string>;
  reaction: boolean;
  moves: EventOf<"moved">[];
  blows: Blow[];
  /** The last change to each model's Vitality, with the changes added up. */
  tolls: Map<string, EventOf<"vitality">>;
}

/** The dice show these, and the outcome does not need them. */
const WORKING = new Set<TableEvent["kind"]>(["initiative", "action-points", "roll-off", "regeneration"]);

/** These have no working, and are told whole. */
const WHOLE = new Set<TableEvent["kind"]>([
  "scene-started",
  "scene-ended",
  "sheet",
  "said",
  "narrated",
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

/** Whether a summary leaves out some of this event: its dice, or the way and the cost of a move. */
export function hasWorking({ kind }: TableEvent): boolean {
  return !WHOLE.has(kind) && !PLAIN.has(kind);
}

function isRoutine({ kind }: TableEvent): boolean {
  return kind === "stepped-up" || kind === "turn-ended";
}

/** That a model steps up goes without saying. So does the end of its turn, if its deeds have just been told. */
function goesWithoutSaying(event: TableEvent, parts: readonly (Beat | string)[]): boolean {
  if (event.kind !== "turn-ended") return isRoutine(event);
  return parts.slice(-3).some((part) => typeof part !== "string" && event.names.some((name) => part.names.has(name)));
}

function crowdOf(name: string): string {
  return name.replace(/ \d+$/, "");
}

function tollText({ name, change, vitality, max }: EventOf<"vitality">): string {
  return vitality === 0
    ? `${bold(name)} is out`
    : `${bold(name)} ${change < 0 ? "loses" : "regains"} ${Math.abs(change)} (♥ ${vitality}/${max})`;
}

function blowText(blow: Blow, toll: EventOf<"vitality"> | undefined): string {
  const target = bold(blow.target);
  const hit = blow.kind === "shot" ? blow.roll?.success : blow.effect !== null;
  if (toll)
    return toll.vitality === 0
      ? `puts ${target} out`
      : `hits ${target} for ${-toll.change} (♥ ${toll.vitality}/${toll.max})`;
  if ((blow.kind === "shot" ? blow.roll : blow.strike) === null) return `falls short of ${target}`;
  if (blow.kind === "attack" && blow.with === "grab")
    return `${blow.effect?.won ? "grabs" : "fails to grab"} ${target}`;
  if (blow.kind === "attack" && blow.power && blow.effect?.won) return `hits ${target}`;
  return hit ? `hits ${target}, to no effect` : `misses ${target}`;
}

function beatText({ names, reaction, moves, blows, tolls }: Beat): string {
  const [blow, another] = blows;
  const last = moves.at(-1);
  const crowd = names.size > 1;
  const told = blow && !another && !crowd ? tolls.get(blow.target) : undefined;
  const targets = nameList([...new Set(blows.map(({ target }) => target))], 3);
  const deeds = [
    last &&
      (crowd ? "move" : `${last.pushed ? "is pushed" : "moves"} ${last.to ? `to ${last.to}` : last.distance}`) +
        (last.asked ? ` (${last.distance} by whole cells, not ${last.asked})` : ""),
    blow &&
      (another || crowd
        ? `${crowd ? "attack" : "attacks"} ${targets}${another && !(blow.kind === "attack" && blow.power) ? ` ${blows.length} times` : ""}`
        : blowText(blow, told)) + (blow.kind === "attack" && blow.power ? ` with ${plain(blow.power.name)}` : ""),
  ];
  const results = [...tolls.values()].filter((toll) => toll !== told).map(tollText);
  if (another && results.length === 0) results.push("no harm done");
  const free = blow?.kind === "attack" && blow.free;
  const icon = [...tolls.values()].some(({ vitality }) => vitality === 0)
    ? "💀"
    : reaction || free
      ? "⚡"
      : blow
        ? [...tolls.values()].some(({ change }) => change < 0)
          ? "💥"
          : "💨"
        : "👣";
  const who = listed([...names].map(bold), "and", names.size > 2 ? 1 : 2);
  return `${icon} ${who}${free ? ", with a free attack," : reaction ? ", reacting," : ""} ${deeds.filter(Boolean).join(" and ")}${results.length > 0 ? `: ${listed(results, "and", 4)}` : ""}.`;
}

/** What came of some events, in a line for each model's turn and with no dice. */
export function summary(events: readonly TableEvent[], who: Naming): string[] {
  const parts: (Beat | string)[] = [];
  for (const [index, event] of events.entries()) {
    const last = parts.at(-1);
    let beat = typeof last === "object" ? last : undefined;
    if (event.kind === "moved" || event.kind === "attack" || event.kind === "shot") {
      const reaction = events[index - 1]?.kind === "reaction";
      // Only Pulp Action's crowds act together, and their moves have no cost in AP.
      const together = event.kind === "shot" || (event.kind === "moved" && event.cost === null && !event.pushed);
      const isSame = (name: string): boolean =>
        name === event.name || (together && crowdOf(name) === crowdOf(event.name));
      if (!beat || beat.reaction !== reaction || ![...beat.names].some(isSame)) {
        beat = { names: new Set(), reaction, moves: [], blows: [], tolls: new Map() };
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
      beat.tolls.set(event.name, { ...event, change: event.change + (beat.tolls.get(event.name)?.change ?? 0) });
    } else if (
      !(event.kind === "saving-throw" && beat?.blows.length) &&
      event.kind !== "reaction" &&
      !WORKING.has(event.kind) &&
      !goesWithoutSaying(event, parts)
    ) {
      const { lines, brief } = tell(event, who);
      const whole =
        WHOLE.has(event.kind) || (event.kind === "automatic" && (event.why === "away" || event.why === "bot"));
      parts.push(...(whole ? lines : brief === null ? [] : [brief]));
    }
  }
  if (parts.length === 0) return events.filter(isRoutine).flatMap((event) => tell(event, who).lines);
  return parts.map((part) => (typeof part === "string" ? part : beatText(part)));
}
