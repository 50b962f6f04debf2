import type { Rank } from "../../dice/action-roll.ts";
import type { SheetFormat } from "../../roster-files/sheet-format.ts";
import { buildSheet } from "./build.ts";
import { pulpColumns } from "./columns.ts";
import { gearReadings } from "./readings.ts";
import { lineKind, scanSheet } from "./scan.ts";
import type { PulpSheet } from "./sheet.ts";
import { writeSheet } from "./write.ts";

interface Sample {
  name: string;
  sheet: PulpSheet;
}

function sample(name: string, rank: Rank, levels: Record<string, number>, weapons: string[]): Sample {
  return { name, sheet: { rank, skills: Object.entries(levels).map(([name, level]) => ({ name, level })), weapons } };
}

/**
 * Indiana Jack and his Intuition are from the example in Pulp Action (Dadi&Piombo); the rest is ours.
 * No Hero costs over 64 and no Sidekick over 18, so any Hero and any two Sidekicks fit within 100 points.
 */
const PULP_SAMPLES: readonly Sample[] = [
  sample("Indiana Jack", "hero", { Agility: 3, Intuition: 4, Luck: 2 }, ["Whip", "Pistol"]),
  sample("Vera Storm", "hero", { Agility: 2, Weapons: 3, Luck: 2, Piloting: 3 }, ["Pistol", "Rifle"]),
  sample("Duke Malone", "hero", { Strength: 4, Persuasion: 2, Weapons: 2, Luck: 2 }, ["Shotgun"]),
  sample("Nadia Sable", "hero", { Agility: 3, Persuasion: 3, Weapons: 2, Luck: 2 }, ["Pistol", "Knife"]),
  sample("Sparks", "sidekick", { Agility: 2, Luck: 1, Driving: 2, Mechanics: 1 }, ["Pistol"]),
  sample("Bruno", "sidekick", { Strength: 3, Weapons: 2 }, ["Tommy gun"]),
  sample("Professor Quill", "sidekick", { Intuition: 3, Languages: 2 }, ["Pistol"]),
  sample("Magpie", "sidekick", { Agility: 2, Persuasion: 2, Weapons: 1, Luck: 1 }, ["Knife"]),
];

export const READY_HEROES: readonly { name: string; knack: string }[] = [
  { name: "Vera Storm", knack: "shoots straight" },
  { name: "Indiana Jack", knack: "finds things" },
  { name: "Duke Malone", knack: "is hard to stop" },
  { name: "Nadia Sable", knack: "talks her way in" },
];

export const pulpSheets: SheetFormat<PulpSheet> = {
  game: { key: "pulp", name: "Pulp Action" },
  read: (text, options = {}) => buildSheet(scanSheet(text), options),
  write: writeSheet,
  readings: gearReadings,
  lineKind,
  columns: pulpColumns,
  example: "agility 3, intuition 4, luck 2, driving 1, carries whip and pistol",
  samples: PULP_SAMPLES,
};
