import type { Entry, TableEvent } from "../../records/journal.ts";
import { seatsFor } from "../../records/seats.ts";
import type { PublicTable, Seat } from "../../records/table.ts";
import { findModel, ownerOf } from "../../rules/state/lookup.ts";
import { namesOf } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import { capitalised, clipped, plain } from "../message/markdown.ts";
import type { Reply } from "../message/reply.ts";
import { nameList } from "../message/telling.ts";
import { owedText } from "./owed.ts";

/** So many people are each told their own business. A crowd is only called. */
export const FULL_PINGS = 4;

/** A lock screen shows two or three lines. */
const [LONGEST_NAME, MOST_HURT] = [40, 2];

/** This scene's events since someone last had a hand in it. What plans and the bot played after their move is news too. */
function since({ seat }: Seat, latest: readonly Entry[]): TableEvent[] {
  const own = latest.findIndex((entry) => entry.seat === seat);
  const last = latest[own]?.events ?? [];
  const playedOn = last.findIndex(({ kind }) => kind === "automatic");
  const others = (own < 0 ? latest : latest.slice(0, own)).toReversed().flatMap(({ events }) => events);
  const events = [...(playedOn < 0 ? [] : last.slice(playedOn)), ...others];
  return events.slice(
    Math.max(
      0,
      events.findLastIndex(({ kind }) => kind === "scene-started" || kind === "scene-ended"),
    ),
  );
}

/** What is being done to someone's models; or else what has been, the worst first. */
function newsFor(table: PublicTable, seat: Seat, latest: readonly Entry[]): string | undefined {
  const { game } = table;
  const models = game.models.filter((model) => seatsFor(table, ownerOf(game, model)).includes(seat));
  const asked = game.questions.filter((question) => models.includes(findModel(game, question.model)));
  const threat = asked.find((question) => question.kind === "react");
  if (threat) return plain(threat.about);

  const events = since(seat, latest);
  // Harm that has been mended since is no news.
  const wounded = namesOf(models.filter(({ vitality, maxVitality }) => vitality < maxVitality));
  const losses = new Map<string, number>();
  for (const event of events)
    if (event.kind === "vitality" && event.change < 0 && wounded.includes(event.name))
      losses.set(event.name, (losses.get(event.name) ?? 0) - event.change);
  const out = namesOf(models.filter(({ name, vitality }) => vitality === 0 && losses.has(name)));
  const hurt = [...losses].filter(([name]) => !out.includes(name)).sort(([, a], [, b]) => b - a);
  const harm = [
    ...(out.length > 0 ? [`${nameList(out, MOST_HURT)} ${out.length > 1 ? "are" : "is"} out`] : []),
    ...hurt.slice(0, MOST_HURT).map(([name, loss]) => `${plain(name)} was hit for ${loss}`),
  ];
  if (harm.length > 0) return listed(harm);

  const targets = events.flatMap((event) => (event.kind === "attack" || event.kind === "shot" ? event.target : []));
  const attacked = models.filter(({ name }) => targets.includes(name));
  const unsettled = asked.some(({ kind }) => kind === "save" || kind === "damage");
  const [names, was] = [nameList(namesOf(attacked), MOST_HURT), attacked.length > 1 ? "were" : "was"];
  if (attacked.length > 0) return `${names} ${was} attacked${unsettled ? "" : ", and not hurt"}`;
  return events[0]?.kind === "scene-started" ? "The scene begins" : undefined;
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
