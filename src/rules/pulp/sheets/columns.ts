import { RANKS } from "../../dice/action-roll.ts";
import { carriesText } from "../../roster-files/items.ts";
import type { Cell, SheetColumns } from "../../roster-files/sheet-format.ts";
import { headingWords, refuseColumn } from "../../roster-files/sheet-format.ts";
import { named } from "../../text/names.ts";
import { quoted, refuse } from "../../text/refusal.ts";
import { buildSheet } from "./build.ts";
import { type Entry, rankSpelt, scanSheet } from "./scan.ts";
import { BASIC_SKILLS, type PulpSheet, priceOf, RANK_NAMES, SHEET_LIMITS } from "./sheet.ts";
import { basicSkill, isBasic } from "./skills.ts";
import { carriedText, skillText } from "./write.ts";

const RANK = /^(?:rank|type|class|kind)$/;
const CARRIES = /^(?:carries|carrying|carried|weapons carried|equipment|gear|arms|items)$/;
const FREE_TEXT = /^(?:(?:special|other) ?skills?|specials?|skills?|stats)$/;
const OWN_VITALITY = /^own (?:vit|vitality|hp)$/;
const WORKED_OUT = /^(?:vit|vitality|hp)$/;

export const pulpColumns: SheetColumns<PulpSheet> = {
  write: (sheet) => [
    { heading: "Rank", value: RANK_NAMES[sheet.rank] },
    ...BASIC_SKILLS.map((skill) => ({ heading: skill, value: `${named(sheet.skills, skill)?.level ?? ""}` })),
    {
      heading: "Special skills",
      value: sheet.skills
        .filter(({ name }) => !isBasic(name))
        .map(skillText)
        .join(", "),
    },
    { heading: "Carries", value: carriedText(sheet) },
    { heading: "Own Vitality", value: `${sheet.vitality ?? ""}`, rare: true },
    { heading: "Speed (cm)", value: `${sheet.speed ?? ""}`, rare: true },
  ],
  read(cells) {
    const entries = cells.flatMap(cellEntries);
    // Rosters list the Vitality that a rank has anyway. An Extra is the GM's, so more than that is its own.
    const extra = entries.some((entry) => entry.kind === "rank" && entry.rank === "extra");
    const own = cells.filter(
      ({ heading, value }) => extra && WORKED_OUT.test(headingWords(heading)) && Number(value) > 1,
    );
    return buildSheet(
      [...entries, ...own.map(({ value }): Entry => ({ kind: "figure", figure: "vitality", value }))],
      {},
    );
  },
  knows: (heading) =>
    basicSkill(headingWords(heading)) !== undefined ||
    [RANK, CARRIES, FREE_TEXT, OWN_VITALITY].some((pattern) => pattern.test(headingWords(heading))),
  became(heading, sheets) {
    const name = heading.replaceAll("_", " ").replace(/["“”„]/g, "");
    const prices = sheets.flatMap(({ rank, skills }) => {
      const skill = named(skills, name);
      return skill ? priceOf(rank, skill.level) : [];
    });
    const points = prices.reduce((sum, price) => sum + price, 0);
    return prices.length > 0
      ? `a special skill, which costs ${points} point${points === 1 ? "" : "s"} in all`
      : undefined;
  },
};

function cellEntries(cell: Cell): Entry[] {
  const { heading, value } = cell;
  const words = headingWords(heading);
  const basic = basicSkill(words);
  if (WORKED_OUT.test(words)) return [];
  if (OWN_VITALITY.test(words)) return value === "0" ? [] : [{ kind: "figure", figure: "vitality", value }];
  if (/^speed(?: (?:in )?cm)?$/.test(words) && (/cm/i.test(heading + value) || Number(value) > SHEET_LIMITS.level))
    return value === "0" ? [] : [{ kind: "figure", figure: "speed", value: value.replace(/ ?cm$/i, "") }];
  if (RANK.test(words)) {
    const rank = rankSpelt(value) ?? RANKS.find((name) => name.startsWith(value.toLowerCase()));
    return [{ kind: "rank", rank: rank ?? refuse(`${quoted(value)} is not a rank. Write Hero, Sidekick or Extra.`) }];
  }
  // After a semicolon, the first words of a cell cannot pass for a title.
  if (FREE_TEXT.test(words)) return /^none$/i.test(value) ? [] : scanSheet(`; ${value}`);
  const isLevel = /^[-+]?\d[\d.,]*d?$/i.test(value);
  if (CARRIES.test(words) || (basic === "Weapons" && !isLevel)) return scanSheet(carriesText(value));
  // Any other column is a special skill, which those with 0 in it do not have.
  if (!basic && !(Number(value.replace(/d6?$/i, "")) <= SHEET_LIMITS.level)) refuseColumn(cell);
  if (!basic && value === "0") return [];
  return [{ kind: "skill", name: basic ?? heading.replaceAll("_", " "), literal: false, level: value }];
}
