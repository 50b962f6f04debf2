import type { Pool } from "../../dice/goals.ts";
import type { SheetFormat } from "../../roster-files/sheet-format.ts";
import { named } from "../../text/names.ts";
import { quoted, refuse } from "../../text/refusal.ts";
import { ownPowerSentence, whyText } from "../powers/custom.ts";
import { ATTRIBUTES, attackPowerOf, pooledPowers } from "../powers/standard.ts";
import { buildSheet } from "./build.ts";
import { superColumns } from "./columns.ts";
import { OUR_SAMPLES, READY_POWERS, SUPER_SAMPLES } from "./samples.ts";
import { lineKind, scanProfile } from "./scan.ts";
import { primaryDamage, type SuperSheet } from "./sheet.ts";
import { SPELLINGS, type Trait, traitName } from "./words.ts";
import { activePowers, writeSheet } from "./write.ts";
import { poolWrittenIn } from "./written-pools.ts";

export const superSheets: SheetFormat<SuperSheet> = {
  game: { key: "supersystem", name: "SuperSystem" },
  read(text, { rank, base, edited } = {}) {
    if (rank) refuse("SuperSystem has no ranks: those are Pulp Action's. Leave the rank out.");
    return buildSheet(scanProfile(text), base, edited);
  },
  write: writeSheet,
  readings: ({ ownPowers = [], otherPowers, items }) => [
    ...ownPowers.map((power) => `${power.name}: ${ownPowerSentence(power)}`),
    ...otherPowers
      .filter(whyText)
      .map((text) => `${quoted(text)} stays text, which the bot does not apply. ${whyText(text)}`),
    ...(items ? ["What it carries is no weapon. A weapon is a power, such as Weapon +2D or Ranged Attack 5D."] : []),
  ],
  lineKind,
  columns: superColumns,
  example: "Stk 8[1] Str 4 Dge 7[1] Tou 4 Mnd 2 Res 3 Sen 2 AP 10 Vitality 7 Weapon +4D[1]",
  samples: [...SUPER_SAMPLES, ...OUR_SAMPLES],
  readyPowers: READY_POWERS,
};

/** The powers that the bot applies, in words. The rest are in `otherPowers`. */
export function powersOf(sheet: SuperSheet): string[] {
  const supers = ATTRIBUTES.filter(({ key }) => sheet[key].rerolls > 0);
  return [...supers.map(({ key, name }) => `Super-${name} × ${sheet[key].rerolls}`), ...activePowers(sheet)];
}

/** Everything that can be rolled from a sheet by name. Weapon rolls the close damage that it is part of. */
export function superSkills(sheet: SuperSheet): { name: string; aliases: string[]; pool: Pool }[] {
  const pools: [Trait, Pool | null][] = [
    ...ATTRIBUTES.map(({ key }): [Trait, Pool] => [key, sheet[key]]),
    ["damage", primaryDamage(sheet)],
    ["close", attackPowerOf(sheet) ? sheet.close : null],
    ...pooledPowers(sheet).map(({ key, power, pool }): [Trait, Pool] => [key, power.addsToClose ? sheet.close : pool]),
  ];
  const skills = pools.flatMap(([trait, pool]) =>
    pool ? [{ name: traitName(trait), aliases: SPELLINGS[trait].slice(1), pool }] : [],
  );
  for (const { name, pool } of sheet.ownPowers ?? []) if (pool) skills.push({ name, pool, aliases: [] });
  for (const own of sheet.otherPowers.flatMap((power) => poolWrittenIn(power) ?? []))
    if (!named(skills, own.name)) skills.push({ ...own, aliases: [] });
  return skills;
}
