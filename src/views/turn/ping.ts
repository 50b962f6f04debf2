import type { Entry, TableEvent } from "../../records/journal.ts";
import { seatsFor } from "../../records/seats.ts";
import type { PublicTable, Seat } from "../../records/table.ts";
import type { EventOf } from "../../rules/state/events.ts";
import type { Model } from "../../rules/state/game.ts";
import { findModel, ownerOf } from "../../rules/state/lookup.ts";
import { namesOf } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import { capitalised, clipped, plain, subtext } from "../message/markdown.ts";
import type { Reply } from "../message/reply.ts";
import { nameList } from "../message/telling.ts";
import { owedText } from "./owed.ts";

/** So many people are each told their own business. A crowd is only called. */
export const FULL_PINGS = 4;

/** A lock screen shows two or three lines. */
const [LONGEST_NAME, MOST_HURT] = [40, 2];

function inThisScene(events: readonly TableEvent[]): TableEvent[] {
  const start = events.findLastIndex(({ kind }) => kind === "scene-started" || kind === "scene-ended");
  return events.slice(Math.max(0, start));
}

/** This scene's events since someone last had a hand in it. What plans and the bot played after their move is news too. */
function since({ seat }: Seat, latest: readonly Entry[]): TableEvent[] {
  const own = latest.findIndex((entry) => entry.seat === seat);
  const last = latest[own]?.events ?? [];
  const playedOn = last.findIndex(({ kind }) => kind === "automatic");
  const others = (own < 0 ? latest : latest.slice(0, own)).toReversed().flatMap(({ events }) => events);
  return inThisScene([...(playedOn < 0 ? [] : last.slice(playedOn)), ...others]);
}

function modelsOf(table: PublicTable, seat: Seat): Model[] {
  return table.game.models.filter((model) => seatsFor(table, ownerOf(table.game, model)).includes(seat));
}

function isBlow(event: TableEvent): event is EventOf<"attack" | "shot"> {
  return event.kind === "attack" || event.kind === "shot";
}

/** What these models have lost in some events, the worst first. Harm that has been mended since is no news. */
function harmTo(models: readonly Model[], events: readonly TableEvent[]): string {
  const wounded = namesOf(models.filter(({ vitality, maxVitality }) => vitality < maxVitality));
  const losses = new Map<string, number>();
  for (const event of events)
    if (event.kind === "vitality" && event.change < 0 && wounded.includes(event.name))
      losses.set(event.name, (losses.get(event.name) ?? 0) - event.change);
  const out = namesOf(models.filter(({ name, vitality }) => vitality === 0 && losses.has(name)));
  const hurt = [...losses].filter(([name]) => !out.includes(name)).sort(([, a], [, b]) => b - a);
  return listed([
    ...(out.length > 0 ? [`${nameList(out, MOST_HURT)} ${out.length > 1 ? "are" : "is"} out`] : []),
    ...hurt.slice(0, MOST_HURT).map(([name, loss]) => `${plain(name)} was hit for ${loss}`),
  ]);
}

/** What is being done to someone's models; or else what has been. */
function newsFor(table: PublicTable, seat: Seat, latest: readonly Entry[]): string | undefined {
  const { game } = table;
  const models = modelsOf(table, seat);
  const asked = game.questions.filter((question) => models.includes(findModel(game, question.model)));
  const threat = asked.find((question) => question.kind === "react");
  if (threat) return plain(threat.about);

  const events = since(seat, latest);
  const harm = harmTo(models, events);
  if (harm) return harm;
  const attacked = namesOf(models).filter((name) => events.some((event) => isBlow(event) && event.target === name));
  const unsettled = asked.some(({ kind }) => kind === "save" || kind === "damage");
  const was = attacked.length > 1 ? "were" : "was";
  if (attacked.length > 0)
    return `${nameList(attacked, MOST_HURT)} ${was} attacked${unsettled ? "" : ", and not hurt"}`;
  if (events.some((event) => event.kind === "turns" && event.on)) return "The fight begins";
  return events[0]?.kind === "scene-started" ? "The scene begins" : undefined;
}

/** How a blow went, from the events that follow it. A saving throw may have come some steps later. */
function resultOf({ name, target }: EventOf<"attack" | "shot">, later: readonly TableEvent[]): string {
  const next = later.find((event) =>
    isBlow(event) ? event.target === target : event.kind === "vitality" && event.name === target,
  );
  const [who, whom] = [plain(name), plain(target)];
  if (next?.kind !== "vitality" || next.change >= 0) return `${who} did not wound ${whom}`;
  return next.vitality === 0 ? `${who} put ${whom} out` : `${who} hit ${whom} for ${-next.change}`;
}

/**
 * A line for the card that calls one person back: their last result and the harm done to them since, where those are on
 * older messages, which the card pushes off a phone's screen. `told` are the entries that the card tells itself.
 */
export function catchUp(
  table: PublicTable,
  pings: string[],
  latest: readonly Entry[],
  told: readonly number[],
): string[] {
  const seat = pings.length === 1 && table.seats.find(({ userId }) => userId === pings[0]);
  if (!seat || !table.game.scene) return [];
  const models = modelsOf(table, seat);
  const events = inThisScene(latest.toReversed().flatMap((entry) => entry.events));
  const shown = new Set(latest.filter(({ number }) => told.includes(number)).flatMap((entry) => entry.events));
  const blow = events.filter(isBlow).findLast(({ name }) => namesOf(models).includes(name));
  const settled =
    blow && !shown.has(blow) && !table.game.questions.some(({ kind }) => kind === "save" || kind === "damage");
  const later = blow ? events.slice(events.indexOf(blow) + 1) : since(seat, latest);
  const result = settled && resultOf(blow, later);
  const untold = later.filter((event) => !shown.has(event));
  const harm = harmTo(models, untold);
  const sentences = [result, harm].filter(Boolean);
  return sentences.length > 0 ? [subtext(`Earlier: ${sentences.join(". ")}.`)] : [];
}

/**
 * What is posted first for a card that pings, since a phone's notification shows only plain content: the game, what has
 * happened to each person, and what they owe. It has no timestamp or emphasis, which a lock screen would show raw.
 */
export function pingFor(table: PublicTable, pings: string[], reminder: boolean, latest: readonly Entry[]): Reply {
  const name = plain(clipped(table.name, LONGEST_NAME));
  const seats = table.seats.filter(({ userId }) => userId !== null && pings.includes(userId));
  if (seats.length > FULL_PINGS)
    return { content: `${name}: the game waits for you. ${pings.map((id) => `<@${id}>`).join(" ")}`, pings };
  const lines = seats.map((seat) => {
    const owed = owedText(table, seat);
    const sentences = [newsFor(table, seat, latest), reminder ? `A reminder: ${owed}` : capitalised(owed)];
    return `${name}: ${sentences.filter(Boolean).join(". ")}. <@${seat.userId}>`;
  });
  return { content: lines.join("\n"), pings };
}
