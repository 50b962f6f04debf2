import { LIMITS } from "../text/limits.ts";
import { attempt, quoted, Refusal, refuse } from "../text/refusal.ts";
import { guardFormulas, unguardFormulas } from "./csv.ts";
import { fieldHeaded, setField } from "./fields.ts";
import { checkCount, type Listing, type Roster } from "./roster.ts";
import type { SheetFormat } from "./sheet-format.ts";

export function writeText<Sheet>(roster: Roster<Sheet>, format: SheetFormat<Sheet>): string {
  const blocks = roster.members.map(({ name, sheet, leader, squad, portrait }) => [
    `Name: ${name}`,
    ...(leader ? ["Leader: yes"] : []),
    ...(squad ? [`Squad: ${squad}`] : []),
    ...(portrait ? [`Portrait: ${portrait}`] : []),
    ...format.write(sheet).split("\n"),
  ]);
  const team = roster.name ? [[`Team: ${roster.name}`]] : [];
  return `${[...team, ...blocks].map((lines) => lines.map(guardFormulas).join("\n")).join("\n\n")}\n`;
}

interface Line {
  number: number;
  text: string;
  afterGap: boolean;
}

/** A model's lines, as they are gathered. */
interface Block {
  line: number;
  fields: Listing<unknown>["fields"];
  stats: string[];
}

const MOST_LINES = 40 * LIMITS.models;
const LEVELS = /\p{L}[ :=]+\d{1,2}(?![\d/.-])/gu;

/** The field that a line such as "Squad: Alpha" gives. */
export function labelOf(
  line: string,
): { field: NonNullable<ReturnType<typeof fieldHeaded>>; value: string } | undefined {
  const [, label = "", value = ""] = /^([\p{L} ]{2,20})[:=](.*)$/su.exec(line) ?? [];
  const field = /^leader$/i.test(line) ? "leader" : fieldHeaded(label);
  return field && { field, value: label ? value.trim() : "yes" };
}

/** A model begins at "Name: Zoya", at "Zoya: Stk 5 ...", or at a title over its stats, as in the rulebook. */
export function readText<Sheet>(rawLines: readonly string[], format: SheetFormat<Sheet>): Listing<Sheet>[] {
  const lines = linesOf(rawLines);
  const labelled = lines.some(({ text }) => labelOf(text)?.field === "name");
  const team: Pick<Block, "fields"> = { fields: {} };
  const blocks: Block[] = [];
  for (const [index, line] of lines.entries()) {
    const { number, text } = line;
    const open = blocks.at(-1);
    const label = labelOf(text);
    if (label?.field === "name") blocks.push({ line: number, fields: { name: label.value }, stats: [] });
    else if (label?.field === "team" || label?.field === "notes") setField(team, label.field, label.value, number);
    else if (label) setField(open ?? nameless(line), label.field, label.value, number);
    else if (format.lineKind(text)) (open ?? nameless(line)).stats.push(text);
    else {
      const next = lines.slice(index + 1, index + 5).find((later) => !isDetail(later.text));
      const block = blockBegunBy(line, { next, open, labelled }, format);
      if (block) blocks.push(block);
      else if (open) open.stats.push(text);
      // What is left is a heading over the whole roster, unless it is full of stats.
      else if ((text.match(LEVELS)?.length ?? 0) > 2) nameless(line);
    }
    checkCount(blocks.length, number);
  }
  return blocks.map(({ line, fields, stats }) => ({
    line,
    fields: { ...team.fields, ...fields },
    readSheet: () =>
      stats.length > 0 ? format.read(stats.join("\n")) : refuse("It has no stats. Add them, or take it out."),
  }));
}

/** The lines that say something: not gaps, rules or comments. */
function linesOf(rawLines: readonly string[]): Line[] {
  const lines: Line[] = [];
  for (const [index, raw] of rawLines.entries()) {
    if (!/[\p{L}\d]/u.test(raw) || /^\s*(?:#(?!\d)|\/\/)/.test(raw)) continue;
    const number = index + 1;
    if (raw.length > 2 * LIMITS.stats)
      refuse(`Line ${number}: Stats hold at most ${LIMITS.stats} characters. Shorten them.`);
    if (lines.length >= MOST_LINES) refuse(`Line ${number}: A roster holds at most ${MOST_LINES} lines. Split it.`);
    const text = unguardFormulas(
      raw
        .replace(/\s+/g, " ")
        .trim()
        .replace(/^(?:[-*•]|\d+[.)]) +/, ""),
    );
    lines.push({ number, text, afterGap: lines.at(-1)?.number !== index });
  }
  return lines;
}

function nameless({ number, text }: Line): never {
  return refuse(`Line ${number}: ${quoted(text)} belongs to no model. Put a line like Name: Doc Shock above it.`);
}

function isDetail(text: string): boolean {
  const field = labelOf(text)?.field;
  return field !== undefined && field !== "name" && field !== "team";
}

/** What stands round a line. A `labelled` file has "Name:" lines, and so less need of guesses. */
interface Surroundings {
  next: Line | undefined;
  open: Block | undefined;
  labelled: boolean;
}

const AFTER_NAME = / ?(?:[:—]|--| [-–] |(?<!\d ?)[,(]) ?/;

/** Unknown words are a name when stats follow, beside or under them. Otherwise they are a power or an invented skill. */
function blockBegunBy<Sheet>(line: Line, around: Surroundings, format: SheetFormat<Sheet>): Block | undefined {
  if (around.open?.stats.length === 0 && !line.afterGap) return undefined;
  const bare = line.text.replace(/ ?\(leader\)|\*\*/gi, "");
  const end = AFTER_NAME.exec(bare);
  const [name, rest] = [bare.slice(0, end?.index), end ? bare.slice(end.index + end[0].length) : ""];
  const block = { line: line.number, fields: { name, ...(/\(leader\)/i.test(line.text) && { leader: "yes" }) } };
  // In "driving: 2 agility 3", the first number is a level of what came before it.
  if (format.lineKind(rest) === "opening" && !/^\d.*\d$/.test(rest)) return { ...block, stats: [rest] };

  const levels = /^\p{L}/u.test(rest) ? (rest.match(LEVELS)?.length ?? 0) : 0;
  // After a dash comes an epithet, which the sheet's reader takes off with the name.
  if (levels > 2) return { ...block, stats: [/[-–—]/.test(end?.[0] ?? "") ? `${name} — ${rest}` : rest] };
  const mayList = levels > 0 && end?.[0].includes(":") && (!around.labelled || (around.open && line.afterGap));
  if (mayList && !(attempt(() => format.read(rest)) instanceof Refusal)) return { ...block, stats: [rest] };
  return isTitle(line, around, format) ? { ...block, stats: [] } : undefined;
}

function isTitle<Sheet>(line: Line, { next, open, labelled }: Surroundings, format: SheetFormat<Sheet>): boolean {
  if (!next || labelOf(next.text) || open?.stats.length === 0) return false;
  const hasLevel = /[ :=]\d{1,2}(?:d?(?:\[\d+\])?$|[,;])/i.test(line.text);
  if (hasLevel && open && (labelled || !line.afterGap)) return false;
  const below = format.lineKind(next.text);
  if (below) return below === "opening" || !open;
  // A sheet may also open with an invented skill, or with a slip that its reader should name.
  const apart = (!open || line.afterGap) && !next.afterGap;
  return apart && !labelled && !hasLevel && /^\p{L}[\p{L} -]*[ :=]+\d{1,2}(?![\d/.-]| ?[:—])/u.test(next.text);
}
