import type { TableEvent } from "../../records/journal.ts";
import { listed } from "../../rules/text/refusal.ts";
import type { Missed } from "../../table/play/history.ts";
import { type Naming, plain, subtext } from "../message/markdown.ts";
import { isLongSpeech } from "./speech.ts";
import { tell } from "./story.ts";

/** A recap up to this long is told in full. A longer one keeps the latest lines, and the highlights of the rest. */
const IN_FULL = 15;
const LATEST = 7;
const HIGHLIGHTS = 5;

const MEMORABLE = new Set<TableEvent["kind"]>(["scene-started", "scene-ended", "said", "narrated", "learned", "seat"]);

interface Line {
  event: TableEvent;
  secret: boolean;
  text: string;
}

/** Each model's gains and losses, added up. */
function tollOf(lines: readonly Line[]): string[] {
  const tolls = new Map<string, { change: number; out: boolean }>();
  for (const { event } of lines) {
    if (event.kind === "vitality")
      tolls.set(event.name, { change: (tolls.get(event.name)?.change ?? 0) + event.change, out: event.vitality === 0 });
  }
  const parts = [...tolls]
    .filter(([, { change }]) => change !== 0)
    .map(
      ([name, { change, out }]) =>
        `${plain(name)} ${change < 0 ? "lost" : "regained"} ${Math.abs(change)}${out ? " (out)" : ""}`,
    );
  return parts.length > 0 ? [`💥 Vitality: ${listed(parts, "and", 8)}.`] : [];
}

function textOf({ secret, text }: Line): string {
  return secret ? `🔒 ${text}` : text;
}

/** What someone missed, in a few lines however long they were gone. Secret rolls are never cut: nothing else told of them. */
export function recapLines({ entries, earlier }: Missed, who: Naming, toldOfNotes: boolean): string[] {
  const lines = entries.flatMap(({ events, audience }) =>
    events.flatMap((event): Line[] => {
      const text = tell(event, who).brief;
      return text ? [{ event, secret: audience !== null, text }] : [];
    }),
  );
  const rest = subtext("`/game log` has the whole story.");
  if (lines.length <= IN_FULL)
    return [
      ...(lines.length > 0 ? lines.map(textOf) : [`Nothing ${toldOfNotes ? "else " : ""}has happened.`]),
      ...(earlier > 0 ? [rest] : []),
    ];
  const older = lines.slice(0, -LATEST);
  const highlights = older.filter(({ event }) => MEMORABLE.has(event.kind)).slice(-HIGHLIGHTS);
  const summary = [...older.filter((line) => line.secret || highlights.includes(line)).map(textOf), ...tollOf(older)];
  return [
    ...(summary.length > 0 ? ["**Earlier**", ...summary, ""] : []),
    "**Latest**",
    ...lines.slice(-LATEST).map(textOf),
    rest,
  ];
}

/** The speeches that a recap gives only the start of. */
export function longSpeeches({ entries }: Missed): TableEvent[] {
  return entries
    .flatMap(({ events }) => events)
    .filter((event) => (event.kind === "said" || event.kind === "narrated") && isLongSpeech(event.text));
}
