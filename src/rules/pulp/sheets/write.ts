import { attempt, Refusal } from "../../text/refusal.ts";
import { buildSheet } from "./build.ts";
import { scanSheet } from "./scan.ts";
import { type PulpSheet, RANK_NAMES } from "./sheet.ts";
import { isBasic } from "./skills.ts";

export function writeSheet(sheet: PulpSheet): string {
  const rest = sheet.rank === "extra" ? [`2 in everything${sheet.skills.length > 0 ? " else" : ""}`] : [];
  const figures = [sheet.vitality && `Vitality ${sheet.vitality}`, sheet.speed && `Speed ${sheet.speed} cm`].filter(
    Boolean,
  );
  const stats = [RANK_NAMES[sheet.rank], ...sheet.skills.map(skillText), ...rest, ...figures].join(", ");
  return sheet.weapons.length > 0 ? `${stats}\nCarries ${weaponsText(sheet)}` : stats;
}

/** A name goes in quotes unless it is plain words that read back as themselves. */
function nameText(name: string, bare: string, namesIn: (sheet: PulpSheet) => string[]): string {
  const sheet = /^\p{L}+(?: \p{L}+)*$/u.test(name) && attempt(() => buildSheet(scanSheet(`; ${bare}`), {}));
  const names = !sheet || sheet instanceof Refusal ? [] : namesIn(sheet);
  return names.length === 1 && names[0] === name ? name : `"${name}"`;
}

export function skillText({ name, level }: PulpSheet["skills"][number]): string {
  if (isBasic(name)) return `${name} ${level}`;
  return `${nameText(name, `${name} 1`, ({ skills }) => skills.map((skill) => skill.name))} ${level}`;
}

export function weaponsText(sheet: PulpSheet): string {
  return sheet.weapons.map((name) => nameText(name, `carries ${name}`, ({ weapons }) => weapons)).join(", ");
}
