import { type Item, LISTED, readItem } from "../../roster-files/items.ts";
import { splitBracket } from "../../text/brackets.ts";
import { quoted, refuse } from "../../text/refusal.ts";
import { slipFor, tidyStats } from "../../text/stats-text.ts";
import type { OwnPower } from "../powers/custom.ts";
import { ownPowerIn, POWER_NAME } from "../powers/custom.ts";
import { FLAG_POWERS, POOL_POWERS, POWER_KEYS } from "../powers/standard.ts";
import { WORDS } from "../powers/vocabulary.ts";
import {
  ATTRIBUTE_KEYS,
  anySpelling,
  isAmong,
  REQUIRED,
  SPELLINGS,
  STATS,
  TRAITS,
  type Trait,
  traitName,
  traitSpelt,
} from "./words.ts";

/** A number or pool as it was typed. What is left out may be derived. */
export interface Figure {
  dice?: number | undefined;
  rerolls?: number | undefined;
}

/** One thing that a profile says. A `super` with no trait belongs to the power before it. */
export type Entry =
  | { kind: "trait"; trait: Trait; figure: Figure }
  | { kind: "super"; trait: Trait | undefined; level: number }
  | { kind: "own"; power: OwnPower }
  | { kind: "other"; power: string }
  /** With `also`, they are added to the sheet's list, and do not replace it. */
  | { kind: "carries"; items: Item[]; also: boolean }
  | { kind: "drop"; power: string };

function sticky(source: string): RegExp {
  return new RegExp(source, "iuy");
}

const END = String.raw`(?![\p{L}\d]|[.,]\d)`;
const POOL = String.raw`(?<dice>\d+)(?: ?d6?(?!\p{L})| dice)?(?: ?[\[(] ?(?<rerolls>\d+) ?[\])])?${END}`;
const IS = String.raw`\.?\** ?(?:[:=]|[-–—] )?\**\s*`;
const LEVEL = String.raw` ?[×x*:=]? ?(?<level>\d+)${END}`;

const GAP = sticky(String.raw`(?:[\s,;|/•·*_\x60]|[-–—.:]+(?![\d.:–—-])|(?:and|with|&)(?= ))+`);
const HEADING = sticky(String.raw`(?:attributes|stats|(?<powers>(?:other )?powers?(?= ?:)|powers))(?!\p{L})(?: ?:)?`);
const STAT = sticky(`${anySpelling(STATS)}${IS}${POOL}`);
const POWER = sticky(String.raw`${anySpelling(POOL_POWERS)}${IS}(?<open>[\[(] ?)?\+? ?${POOL}`);
const POWER_CLOSE = sticky(String.raw` ?[\])]`);
const EXPLAINED = sticky(String.raw`${anySpelling(POOL_POWERS)} ?[\[(][^\d\])]*(?=\d+ ?d)${POOL}[^\])]*[\])]`);
const ALONE = String.raw`(?= ?(?:$|[,;\n.(\[]|super|powers|${anySpelling(TRAITS)}))`;
const BARE_POWER = sticky(`${anySpelling(POOL_POWERS)}${ALONE}`);
const FLAG = sticky(`${anySpelling(FLAG_POWERS)}(?: ?[:=] ?(?:yes|(?<no>no))${END})?`);
const SUPER_ATTRIBUTE = sticky(`super[-‐‑– ]?${anySpelling(ATTRIBUTE_KEYS)}(?:${LEVEL})?`);
const SUPER_POWER = sticky(String.raw`super${LEVEL}(?:\s?\(${anySpelling(POOL_POWERS)}\))?`);
const REMARK = sticky(String.raw` ?[\[(] ?\p{L}[^\])]*[\])]`);
const DROP = sticky("(?:no|without|remove|drop) ");
const CARRIES = sticky(String.raw`(?<also>also )?(?:carries(?!\p{L})(?: ?:)?|(?:carrying|items|gear|equipment) ?:) ?`);
const ITEM = sticky(LISTED);
const NEXT_ITEM = sticky(" ?(?:, ?(?:and )?|(?:and|&) )");
const QUOTED = sticky('"([^"]*)"');
const WORD = sticky(String.raw` ?(?:[\[(][^\])]*[\])]|[^\s,;|•\[(]+|[\[(])`);
const OWN = sticky(
  String.raw`${POWER_NAME}:?(?: \d+ ?(?:d6?)?(?: ?[\[(] ?\d+ ?[\])])?)? ?[\[(][^()\[\]\n]*\p{L}[^()\[\]\n]*[\])]`,
);
const FIRST_STAT = new RegExp(String.raw`(?<![\p{L}\d]|super[- ])${STAT.source}`, "giu");

class Cursor {
  at = 0;
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  peek(pattern: RegExp, skip = 0): RegExpExecArray | null {
    pattern.lastIndex = this.at + skip;
    return pattern.exec(this.text);
  }

  take(pattern: RegExp): RegExpExecArray | null {
    const match = this.peek(pattern);
    this.at += match?.[0].length ?? 0;
    return match;
  }
}

/** What a typed or pasted profile says, in order. */
export function scanProfile(typed: string): Entry[] {
  const cursor = new Cursor(withoutTitle(tidyStats(typed)));
  const entries: Entry[] = [];
  let amongPowers = false;
  for (cursor.take(GAP); cursor.at < cursor.text.length; cursor.take(GAP)) {
    const carries = cursor.take(CARRIES);
    const own = !carries && takeOwn(cursor);
    const heading = !carries && !own && cursor.take(HEADING);
    if (carries) entries.push({ kind: "carries", items: takeItems(cursor), also: Boolean(carries.groups?.also) });
    else if (own) entries.push({ kind: "own", power: own });
    else if (heading) amongPowers = heading.groups?.powers !== undefined;
    else if (cursor.take(DROP)) entries.push({ kind: "drop", power: takeDropped(cursor) });
    else entries.push(...(takeKnown(cursor) ?? takeOther(cursor, amongPowers)));
  }
  return entries;
}

function takeOwn(cursor: Cursor): OwnPower | undefined {
  const line = cursor.peek(OWN)?.[0];
  const power = line ? ownPowerIn(line) : undefined;
  if (power) cursor.take(OWN);
  return power;
}

/** The list runs to the end of its line, a semicolon, or the next stat or power. */
function takeItems(cursor: Cursor): Item[] {
  const typed: string[] = [];
  do {
    const text = cursor.peek(ITEM)?.[0] ?? "";
    const ends = [HEADING, CARRIES, DROP, POWER, SUPER_ATTRIBUTE, KNOWN_NAME].some((next) => cursor.peek(next));
    if (typed.length > 0 && (ends || takeOwn(new Cursor(text)))) break;
    const stat = text.includes('"') ? -1 : text.search(FIRST_STAT);
    const words = stat < 0 ? text : text.slice(0, stat);
    if (words.trim() === "") break;
    cursor.at += words.length;
    typed.push(words.trim().replace(/\.$/, ""));
  } while (cursor.take(NEXT_ITEM));
  if (typed.length === 0) refuse("Nothing is named to carry. Write it like carries rope, 3 flares.");
  return typed.flatMap((words) => (/^(?:nothing|none)$/i.test(words) ? [] : readItem(words)));
}

const LATER = [HEADING, CARRIES, STAT, POWER, EXPLAINED, BARE_POWER, SUPER_ATTRIBUTE, SUPER_POWER, QUOTED];

/** Vitality alone opens nothing, as the book prints it last. */
export function lineKind(line: string): "opening" | "later" | undefined {
  const cursor = new Cursor(line);
  cursor.take(GAP);
  if (takeOwn(cursor)) return "later";
  const stats = cursor.peek(STAT) ? [...line.matchAll(FIRST_STAT)] : [];
  if (stats.some((stat) => traitSpelt(stat[1] ?? "") !== "vitality")) return "opening";
  const heading = cursor.peek(HEADING);
  if (heading && !heading.groups?.powers) return "opening";
  return [...LATER, KNOWN_NAME].some((pattern) => cursor.peek(pattern)) ? "later" : undefined;
}

/** A title, such as "Wildman — Savage Brawler", is what comes before the stats and does not look like a power. */
function withoutTitle(text: string): string {
  const stats = [...text.matchAll(FIRST_STAT)];
  const title = text.slice(0, stats[0]?.index ?? 0).split("\n")[0] ?? "";
  if (!/\p{L}/u.test(title) || /^\W*(powers?\b|carries\b|no |")|\d ?d\b|\d ?\[|[×x] ?\d+\b/i.test(title)) return text;
  if (/(—|--| – ) ?\p{L}[^,;]*$/u.test(title)) return text.slice(title.length);
  const whole = REQUIRED.every((stat) => stats.some((match) => traitSpelt(match[1] ?? "") === stat));
  const power =
    takeOwn(new Cursor(title)) !== undefined ||
    /[,;] ?$/.test(title) ||
    new Cursor(title).peek(SUPER_ATTRIBUTE) !== null ||
    traitSpelt(title.replace(/[\d\s]+$/, "")) !== undefined;
  return whole && !power && !slipIn(title) ? text.slice(title.length) : text;
}

function figureOf({ groups }: RegExpExecArray): Figure {
  return { dice: numberOf(groups?.dice), rerolls: numberOf(groups?.rerolls) };
}

function numberOf(digits: string | undefined): number | undefined {
  return digits === undefined ? undefined : Number(digits);
}

function takeKnown(cursor: Cursor): Entry[] | undefined {
  const level = cursor.take(SUPER_ATTRIBUTE) ?? cursor.take(SUPER_POWER);
  if (level) {
    const trait = level.slice(1).map((word) => traitSpelt(word ?? ""));
    return [{ kind: "super", trait: trait.find(Boolean), level: numberOf(level.groups?.level) ?? 1 }];
  }
  const match = [STAT, POWER, EXPLAINED, BARE_POWER, FLAG].reduce<RegExpExecArray | null>(
    (found, pattern) => found ?? cursor.take(pattern),
    null,
  );
  const trait = traitSpelt(match?.[1] ?? "");
  if (!match || !trait) return undefined;
  if (match.groups?.no) return [{ kind: "drop", power: traitName(trait) }];
  const entries: Entry[] = [{ kind: "trait", trait, figure: figureOf(match) }];
  if (isAmong(STATS, trait)) return entries;
  if (match.groups?.open && !cursor.take(POWER_CLOSE)) {
    // The bracket goes on, as in "(6D, Super × 1)".
    cursor.take(GAP);
    if (cursor.peek(SUPER_POWER)) entries.push(...(takeKnown(cursor) ?? []));
    cursor.take(sticky(String.raw`[^\])\n]*[\])]`));
  }
  // A remark such as "(claws)" is passed over, but not one that gives the power its Super.
  const remark = cursor.take(REMARK)?.[0] ?? "";
  // Words of the vocabulary do nothing to one of the book's powers, so they are kept for the sheet to say so.
  const meant = ownPowerIn(`Power 1D${remark}`)?.words.some(({ word }) => WORDS[word].part !== "reach");
  if (meant) return [...entries, { kind: "other", power: `${traitName(trait)} ${remark.trim()}` }];
  const inside = numberOf(/super ?[×x]? ?(\d+)/i.exec(remark)?.[1]);
  return inside === undefined ? entries : [...entries, { kind: "super", trait, level: inside }];
}

const KNOWN_NAME = sticky(`(?:super[- ]?)?${anySpelling(TRAITS)}${ALONE}`);

function takeDropped(cursor: Cursor): string {
  return cursor.take(QUOTED)?.[1] ?? cursor.take(KNOWN_NAME)?.[0] ?? takeWords(cursor, false);
}

function takeOther(cursor: Cursor, amongPowers: boolean): Entry[] {
  const power = cursor.take(QUOTED)?.[1] ?? checked(takeWords(cursor, amongPowers), amongPowers);
  if (amongPowers && /^none\.?$/i.test(power) && cursor.text[cursor.at - 1] !== '"') return [];
  // Quotes mark a power off, so one inside it, as in Leap 12", becomes the sign for inches.
  const tidy = power.replaceAll('"', "″").replace(/\s+/g, " ").trim();
  return tidy === "" ? [] : [{ kind: "other", power: tidy }];
}

/** Unknown words run to the next comma or line, or, in a flattened paste, to the next thing that is known. */
function takeWords(cursor: Cursor, amongPowers: boolean): string {
  const start = cursor.at;
  while (cursor.take(WORD)) {
    const words = cursor.text.slice(start, cursor.at);
    const stat = cursor.peek(STAT, 1);
    const trait = traitSpelt(stat?.[1] ?? "");
    // "Danger Sense 2" is a power, and must not pass for Sense 2.
    const joins =
      isAmong([...ATTRIBUTE_KEYS, "damage"], trait) && (stat?.[1]?.length ?? 0) > 3 && /\p{L}$/u.test(words);
    if (joins && cursor.text[cursor.at] === " " && !amongPowers) {
      const unclear = quoted(`${words} ${stat?.[0]}`);
      refuse(`${unclear} could be a stat or a power. Put a comma before the stat, or the power in quotes.`);
    }
    const ends = [HEADING, POWER, EXPLAINED, FLAG, SUPER_ATTRIBUTE, QUOTED].some((next) => cursor.peek(next, 1));
    if (cursor.text[cursor.at] === " " && (ends || (stat && !joins))) break;
  }
  return cursor.text.slice(start, cursor.at).replace(/(?: and| &|:)$/i, "");
}

const SLIPS = [...STATS, ...POOL_POWERS].flatMap((trait) => SPELLINGS[trait]);

/** A word before a number that is all but the name of a stat or power. */
function slipIn(words: string): { typed: string; meant: Trait } | undefined {
  const typed = /^(?:super[- ])?(\p{L}+)(?: attack)?[ :=(+×]*(?: x ?)?\d/iu.exec(words)?.[1] ?? "";
  const meant = traitSpelt(typed) ?? traitSpelt(slipFor(typed, SLIPS) ?? "");
  return meant && { typed, meant };
}

const POWER_NAMES = [...POWER_KEYS.map(traitName), ...ATTRIBUTE_KEYS.map((key) => `Super-${traitName(key)}`)];

/** Words that are all but the name of a power that the bot applies, with or without a number. */
function powerSlipIn(words: string): { typed: string; meant: string } | undefined {
  const typed = words.replace(/(?: x(?!\p{L})|[^\p{L} -]).*/isu, "").trim();
  const meant = slipFor(typed, POWER_NAMES);
  return meant && !traitSpelt(typed) ? { typed, meant } : undefined;
}

const NUMBER_WORD = /^(\p{L}+)[ :=]*(?:$|[^\p{L} :='’-]|-\d|(?:one|two|three|four|five|six|seven|eight|nine|ten)\b)/iu;

/** Unknown words are kept as a power, unless they look like a stat gone wrong. */
function checked(words: string, amongPowers: boolean): string {
  const shown = quoted(words);
  const stat = traitSpelt(NUMBER_WORD.exec(words)?.[1] ?? "");
  if (stat) {
    const example = stat === "ap" || stat === "vitality" ? "7" : "5 or 5[1]";
    refuse(`${shown} does not give ${traitName(stat)} a whole number. Write it like ${traitName(stat)} ${example}.`);
  }
  if (!/^\p{L}/u.test(words)) refuse(`${shown} belongs to no stat. Write each name and then its pool, like Stk 8[1].`);
  const slip = slipIn(words);
  const wayOut = "If it is a power, put it in quotes.";
  if (slip) refuse(`${quoted(slip.typed)} is not a stat. Did you mean ${traitName(slip.meant)}? ${wayOut}`);
  const power = powerSlipIn(words);
  if (power)
    refuse(
      `${quoted(power.typed)} is not a power that the bot applies. Did you mean ${power.meant}? If not, put it in quotes.`,
    );
  if (
    !amongPowers &&
    !/\d ?d/i.test(splitBracket(words)?.head ?? "") &&
    /^(\p{L}{1,3}|agility|intuition|persuasion|luck)[ :=]*\d/iu.test(words)
  )
    refuse(
      `${shown} is not a SuperSystem stat: those are Stk, Str, Dge, Tou, Mnd, Res, Sen, AP and Vitality. ${wayOut}`,
    );
  return words;
}
