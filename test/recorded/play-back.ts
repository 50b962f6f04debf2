import { readFileSync } from "node:fs";
import { packageFile } from "../../src/package-files.ts";
import type { TableEvent } from "../../src/records/journal.ts";
import { type Club, openClub } from "../play/club.ts";

/** Who did what, in words of this file's own, so that rewording the bot's messages changes no recording. */
function deedOf(event: TableEvent): string | undefined {
  switch (event.kind) {
    case "moved":
      return `${event.name} moves ${event.to ? `to ${event.to}` : Number.parseFloat(event.distance)}`;
    case "attack":
      return `${event.name} attacks ${event.target}: ${event.power?.name ?? event.with}`;
    case "shot":
      return `${event.name} attacks ${event.target}: ${event.weapon}`;
    case "explosion":
      return `${event.name} blasts ${[event.at ?? [], event.caught].flat().join(", ")}: ${event.weapon}`;
    case "healing":
      return `${event.name} heals ${event.target}: ${event.power}`;
    case "action":
    case "goal-check":
    case "saving-throw":
      return `${event.name} rolls ${event.skill}`;
    case "vitality":
      return `${event.name} has Vitality ${event.vitality}`;
    case "scene-ended":
      return `winner in round ${event.rounds}: ${event.winner ?? "nobody"}`;
  }
}

/** One line for a deed or a roll, with every handful of its dice. */
function told(event: TableEvent): string[] {
  const handfuls = [...JSON.stringify(event).matchAll(/"faces":\[([\d,]+)\]/g)];
  const dice = handfuls.map(([, faces]) => faces?.replaceAll(",", "")).join(" ");
  const deed = deedOf(event);
  return dice ? [`${deed ?? event.kind} [${dice}]`] : deed ? [deed] : [];
}

function eventsAfter(club: Club, entries: number): TableEvent[][] {
  const rows = club.query("select events from journal where number > ? order by number", entries);
  return rows.map(({ events }) => JSON.parse(String(events)));
}

/**
 * A recording is a transcript in which each line is followed by what came of it, indented, and which ends with the
 * characters as they were left. This plays its lines again, and writes the whole afresh.
 */
export async function playBack(seed: string, recording: string): Promise<string> {
  const club = await openClub({ seed });
  club.file("jade-heron.json", readFileSync(packageFile("test/recorded/jade-heron.json")));
  const written: string[] = [];
  let entries = 0;
  for (const line of recording.split("\n").filter((each) => /^(\w+:|#)/.test(each))) {
    written.push(line);
    if (line.startsWith("#")) continue;
    const answer = await club.play(line);
    const stored = eventsAfter(club, entries);
    entries += stored.length;
    // A plan is secret, so giving one is the only line here that need not reach the journal.
    if (stored.length === 0 && !line.includes(" plan:")) written.push(`  nothing happens: ${answer}`);
    written.push(...stored.flat().flatMap((event) => told(event).map((words) => `  ${words}`)));
  }
  const characters = club.query("select name, vitality, luck, points from characters order by id");
  const left = characters.map(
    (row) => `  ${row.name}: Vitality ${row.vitality}, Luck ${row.luck}, points ${row.points}`,
  );
  return [...written, "", "In the end", ...left, ""].join("\n");
}
