import { LIMITS, rawLimit } from "../text/limits.ts";
import { oneLine } from "../text/names.ts";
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
  /** The last line that began with # since the one before, without its marks. */
  heading?: Line | undefined;
}

/** A model's lines, as they are gathered. */
interface Block {
  line: number;
  fields: Listing<unknown>["fields"];
  stats: string[];
  /** Whether it began at a line such as "# Rex". */
  headed?: boolean;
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
  const lines = linesOf(rawLines, format);
  const labelled = lines.some(({ text }) => labelOf(text)?.field === "name");
  const team: Pick<Block, "fields"> = { fields: {} };
  const blocks: Block[] = [];
  for (const [index, line] of lines.entries()) {
    const { number, text } = line;
    const label = labelOf(text);
    const isStats = !label && format.lineKind(text) !== undefined;
    const firstFrom = (at: number): Line | undefined => lines.slice(at, at + 4).find((later) => !isDetail(later.text));
    const around = { next: firstFrom(index + 1), open: blocks.at(-1), labelled };
    const named = label || isStats ? undefined : blockBegunBy(line, around, format);
    const headed = !named && line.heading && blockHeadedBy(line.heading, { ...around, next: firstFrom(index) }, format);
    if (headed) blocks.push(headed);
    const open = blocks.at(-1);
    if (label?.field === "name") blocks.push({ line: number, fields: { name: label.value }, stats: [] });
    else if (label?.field === "team" || label?.field === "notes") setField(team, label.field, label.value, number);
    else if (label) setField(open ?? nameless(line), label.field, label.value, number);
    else if (named) blocks.push(named);
    else if (open) open.stats.push(text);
    // What is left is a title over the whole roster, unless it is stats.
    else if (isStats || (text.match(LEVELS)?.length ?? 0) > 2) nameless(line);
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
function linesOf<Sheet>(rawLines: readonly string[], format: SheetFormat<Sheet>): Line[] {
  const lines: Line[] = [];
  let heading: Line | undefined;
  for (const [index, raw] of rawLines.entries()) {
    if (!/[\p{L}\d]/u.test(raw) || /^\s*\/\//.test(raw)) continue;
    const number = index + 1;
    if (/^\s*#(?!\d)/.test(raw)) {
      const text = oneLine(raw.slice(0, LIMITS.phrase)).replace(/^#+ ?| #+$/g, "");
      // "## Attributes" divides a sheet.
      if (!format.lineKind(text)) heading = { number, text, afterGap: !rawLines[index - 1]?.trim() };
      continue;
    }
    if (raw.length > rawLimit(LIMITS.stats))
      refuse(`Line ${number}: Stats hold at most ${LIMITS.stats} characters. Shorten them.`);
    if (lines.length >= MOST_LINES) refuse(`Line ${number}: A roster holds at most ${MOST_LINES} lines. Split it.`);
    const text = unguardFormulas(
      raw
        .replace(/\s+/g, " ")
        .trim()
        .replace(/^(?:[-*•]|\d+[.)]) +/, ""),
    );
    lines.push({ number, text, afterGap: lines.at(-1)?.number !== index, heading });
    heading = undefined;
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

/** A line that begins with # is a comment, unless it stands over a sheet that has no other name, as a heading does. */
function blockHeadedBy<Sheet>(
  heading: Line,
  { next, open, labelled }: Surroundings,
  format: SheetFormat<Sheet>,
): Block | undefined {
  const label = labelOf(heading.text);
  if (!next || labelOf(next.text) || (label && label.field !== "name")) return undefined;
  const below = format.lineKind(next.text);
  if (below ? below === "later" && open : labelled || !next.text.match(LEVELS)) return undefined;
  const [title, rest = ""] = (label?.value ?? heading.text).replace(/ ?\(leader\)|\*\*/gi, "").split(AFTER_NAME);
  const name = label?.value ?? title ?? "";
  if (open) {
    // In mid-sheet it is a remark, as in "# bought later", or a model that has been struck out.
    const inLowerCase = (text = ""): boolean => /^\p{Ll}/u.test(text);
    if (!heading.afterGap && !open.headed) return undefined;
    if ((inLowerCase(name) && !inLowerCase(open.fields.name)) || rest.match(LEVELS)) return undefined;
    if (open.stats.length === 0 || attempt(() => format.read(open.stats.join("\n"))) instanceof Refusal)
      return undefined;
  }
  const fields = { name, ...(/\(leader\)/i.test(heading.text) && { leader: "yes" }) };
  return { line: heading.number, fields, stats: [], headed: true };
}
