import { writeItems } from "../../roster-files/items.ts";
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
  const carried = carriedText(sheet);
  return carried ? `${stats}\nCarries ${carried}` : stats;
}

/** A name goes in quotes unless it is plain words that read back as themselves. */
export function skillText({ name, level }: PulpSheet["skills"][number]): string {
  if (isBasic(name)) return `${name} ${level}`;
  const sheet = /^\p{L}+(?: \p{L}+)*$/u.test(name) && attempt(() => buildSheet(scanSheet(`; ${name} 1`), {}));
  const [read, other] = !sheet || sheet instanceof Refusal ? [] : sheet.skills;
  return `${read?.name === name && !other ? name : `"${name}"`} ${level}`;
}

export function carriedText({ weapons, items = [] }: PulpSheet): string {
  return writeItems([...weapons.map((name) => ({ name, count: 1 })), ...items], (list) =>
    scanSheet(`; carries ${list}`).flatMap((entry) => (entry.kind === "carried" ? entry.item : [])),
  );
}
