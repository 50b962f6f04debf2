import { checkItemLimits, type Item, itemCalled, itemsIn, listAfter, UNARMED } from "../../roster-files/items.ts";
import type { SheetOptions } from "../../roster-files/sheet-format.ts";
import { fold, named } from "../../text/names.ts";
import { quoted, refuse } from "../../text/refusal.ts";
import { slipFor } from "../../text/stats-text.ts";
import { sortedKit } from "../gear/weapons.ts";
import type { Entry } from "./scan.ts";
import type { PulpFigure } from "./sheet.ts";
import { BASIC_SKILLS, levelOf, PULP_FIGURES, type PulpSheet, SHEET_LIMITS } from "./sheet.ts";
import { basicSkill, tidyName } from "./skills.ts";

type Skill = PulpSheet["skills"][number];

/** The sheet that these entries describe. What they leave out is taken from `base`. */
export function buildSheet(entries: readonly Entry[], { rank, base }: SheetOptions<PulpSheet>): PulpSheet {
  const ranks = [...new Set(entries.flatMap((entry) => (entry.kind === "rank" ? [entry.rank] : [])))];
  if (ranks.length > 1) refuse(`The stats give two ranks, ${ranks[0]} and ${ranks[1]}. Keep one of them.`);
  const typed = entries.flatMap((entry) => (entry.kind === "carried" ? entry.item : []));
  const adds = entries.some(({ kind }) => kind === "also");
  const sheet: PulpSheet = {
    ...base,
    rank: ranks[0] ?? rank ?? base?.rank ?? "hero",
    skills: base?.skills.map((skill) => ({ ...skill })) ?? [],
    weapons: [...(base?.weapons ?? [])],
  };
  if (typed.length > 0) pack(sheet, listAfter(adds && base ? itemsIn(base) : [], typed));
  const given = new Set<string>();
  for (const entry of entries) {
    if (entry.kind === "drop") drop(sheet, entry.name);
    if (entry.kind === "figure") {
      if (given.has(entry.figure)) refuse(`The ${entry.figure} is given twice. Keep one of the two.`);
      given.add(entry.figure);
      sheet[entry.figure] = checkedFigure(entry.figure, entry.value);
    }
    if (entry.kind !== "skill") continue;
    const name = skillName(sheet, entry);
    if (given.has(name)) refuse(`${name} is given twice. Keep one of the two.`);
    given.add(name);
    const level = checkedLevel(name, entry.level);
    const known = named(sheet.skills, name);
    if (known) known.level = level;
    else sheet.skills.push({ name, level });
  }
  sheet.skills.sort((a, b) => placeOf(a) - placeOf(b));
  return checked(sheet);
}

function placeOf({ name }: Skill): number {
  const place = (BASIC_SKILLS as readonly string[]).indexOf(name);
  return place < 0 ? BASIC_SKILLS.length : place;
}

function pack(sheet: PulpSheet, items: readonly Item[]): void {
  delete sheet.items;
  Object.assign(sheet, sortedKit(items));
}

function skillName(sheet: PulpSheet, entry: { name: string; literal: boolean }): string {
  const name = tidyName(entry.name);
  const known = named(sheet.skills, name)?.name;
  if (entry.literal) return known ?? BASIC_SKILLS.find((skill) => fold(skill) === fold(name)) ?? name;
  const proper = known ?? basicSkill(name);
  if (proper) return proper;
  const wayOut = "If it is a skill of your own, put it in quotes.";
  if (/^(?:stk|dge|tou|mnd|dmg|ap)$/i.test(name))
    refuse(`${quoted(name)} is a SuperSystem stat, and this is Pulp Action. Write skills like agility 3. ${wayOut}`);
  if (/^(?:vit|vitality|hp)$/i.test(name))
    refuse("Vitality is no skill. The GM writes it after a comma, like strength 6, vitality 8.");
  if (/^(?:points|cost)$/i.test(name)) refuse(`${quoted(name)} is worked out for you. Leave it out.`);
  if (name.includes("/") && name.split("/").every(basicSkill))
    refuse(`${quoted(name)} names more than one skill. Give each its own level, like strength 2, agility 3.`);
  if (!/\p{L}/u.test(name)) refuse(`${quoted(name)} is not a skill's name. Write skills like agility 3.`);
  if (/—|--| [-–] /.test(name)) refuse(`${quoted(name)} could be a title and a skill. Leave the title out. ${wayOut}`);
  const meant = slipFor(name, BASIC_SKILLS);
  if (meant) refuse(`${quoted(name)} is not a basic skill. Did you mean ${meant}? ${wayOut}`);
  return name;
}

function checkedLevel(skill: string, typed: string): number {
  const level = Number(/^(\d+)(?:d6?)?$/i.exec(typed)?.[1]);
  if (level <= SHEET_LIMITS.level) return level;
  return refuse(`${skill} cannot be ${quoted(typed)}. A level is a whole number from 0 to ${SHEET_LIMITS.level}.`);
}

function checkedFigure(figure: PulpFigure, typed: string): number {
  const value = Number(typed);
  if (Number.isInteger(value) && value >= 1 && value <= PULP_FIGURES[figure]) return value;
  return refuse(`The ${figure} cannot be ${quoted(typed)}. Give a whole number from 1 to ${PULP_FIGURES[figure]}.`);
}

function drop(sheet: PulpSheet, typed: string): void {
  const name = tidyName(typed);
  const skill = named(sheet.skills, name) ?? named(sheet.skills, basicSkill(name) ?? name);
  const item = itemCalled(itemsIn(sheet), name);
  const others = itemsIn(sheet).filter((other) => other.name !== item?.name);
  if (skill) sheet.skills = sheet.skills.filter((other) => other !== skill);
  else if (item) pack(sheet, others.length > 0 ? others : [{ name: UNARMED, count: 1 }]);
  else if (fold(name) === "speed" && sheet.speed) delete sheet.speed;
  else if (fold(name) === "vitality" && sheet.vitality) delete sheet.vitality;
  else
    refuse(
      `The sheet lists no ${quoted(name)} to drop. Name a skill or a thing that it has, or write carries nothing.`,
    );
}

function checked(sheet: PulpSheet): PulpSheet {
  const { strengthAndAgility, skills } = SHEET_LIMITS;
  const [strength, agility] = [levelOf(sheet, "Strength"), levelOf(sheet, "Agility")];
  if (strength + agility > strengthAndAgility)
    refuse(
      `Strength ${strength} and Agility ${agility} add up to ${strength + agility}, and the most is ${strengthAndAgility}. Lower one of them.`,
    );
  if (sheet.skills.length > skills) refuse(`A sheet holds at most ${skills} skills. Take some out.`);
  checkItemLimits(itemsIn(sheet));
  return sheet;
}
