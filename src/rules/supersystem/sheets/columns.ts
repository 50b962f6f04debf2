import { carriesText } from "../../roster-files/items.ts";
import type { Cell, SheetColumns } from "../../roster-files/sheet-format.ts";
import { headingWords, refuseColumn, tickOf } from "../../roster-files/sheet-format.ts";
import { fold } from "../../text/names.ts";
import { quoted, refuse } from "../../text/refusal.ts";
import { ATTRIBUTES, FLAG_POWERS } from "../powers/standard.ts";
import { buildSheet } from "./build.ts";
import { scanProfile } from "./scan.ts";
import type { SuperSheet } from "./sheet.ts";
import { isAmong, STATS, TRAITS, type Trait, traitName, traitSpelt } from "./words.ts";
import { carriedText, closeText, figureText, powersText } from "./write.ts";

const FREE_TEXT = /^(?:(?:other |special |super ?)?(?:powers?|pwrs?|abilities)|stats|attributes|profile)$/;
const CARRIES = /^(?:carries|carrying|carried|equipment|gear|items)$/;
const FIGURE = /^\d+ ?(?:d6?)? ?(?:[[(] ?\d+ ?[\])])?$/i;

export const superColumns: SheetColumns<SuperSheet> = {
  write: (sheet) => [
    { heading: "AP", value: `${sheet.ap}` },
    { heading: "Vitality", value: `${sheet.vitality}` },
    ...ATTRIBUTES.map(({ key, short }) => ({ heading: short, value: figureText(sheet[key]) })),
    { heading: "Close damage", value: closeText(sheet) },
    { heading: "Powers", value: powersText(sheet) },
    { heading: "Carries", value: carriedText(sheet), rare: true },
  ],
  read: (cells) => buildSheet(cells.map(cellText).flatMap(scanProfile), undefined),
  knows(heading) {
    const words = headingWords(heading);
    return traitHeaded(words) !== undefined || FREE_TEXT.test(words) || CARRIES.test(words);
  },
  became(heading, sheets) {
    const name = fold(heading.replaceAll("_", " "));
    const kept = sheets.some(({ otherPowers }) => otherPowers.some((power) => fold(power).startsWith(name)));
    return kept ? "a power that is only text" : undefined;
  },
};

/** A heading is any spelling of a trait, or the start of just one trait's name. */
function traitHeaded(words: string): Trait | undefined {
  const spelt = traitSpelt(words);
  if (spelt) return spelt;
  const begun = TRAITS.filter((trait) => words.length > 1 && traitName(trait).toLowerCase().startsWith(words));
  return begun.length === 1 ? begun[0] : undefined;
}

function cellText(cell: Cell): string {
  const { heading, value } = cell;
  const words = headingWords(heading);
  if (FREE_TEXT.test(words)) return /^(?:stats|attributes|profile)$/.test(words) ? value : `Powers: ${value}`;
  if (CARRIES.test(words) && !FIGURE.test(value)) return carriesText(value);
  const trait = traitHeaded(words);
  const name = trait ? traitName(trait) : heading.replaceAll("_", " ");
  if (isAmong(STATS, trait)) {
    if (!FIGURE.test(value)) refuse(`${name} cannot be ${quoted(value)}. Write a whole number, or a pool like 5[1].`);
    return `${name} ${value}`;
  }
  // Any other column is a power, which is ticked or given a figure.
  const tick = value === "1" && !isAmong(FLAG_POWERS, trait) ? undefined : tickOf(value);
  if (tick !== undefined) return tick ? `Powers: ${name}` : "";
  // Three letters and a figure are a stat gone wrong, or something like Age.
  if (!trait && (!FIGURE.test(value) || /^\p{L}{1,3}$/u.test(name))) refuseColumn(cell);
  return `${name} ${value}`;
}
