import { RANKS, type Rank } from "../../dice/action-roll.ts";
import { type Item, looksPlural, readItem, UNARMED } from "../../roster-files/items.ts";
import { quoted, refuse } from "../../text/refusal.ts";
import { tidyStats } from "../../text/stats-text.ts";
import type { PulpFigure } from "./sheet.ts";
import { basicSkill } from "./skills.ts";

/** One thing that a sheet says. A `literal` name was in quotes, and is taken exactly as it stands. */
export type Entry =
  | { kind: "rank"; rank: Rank }
  | { kind: "skill"; name: string; literal: boolean; level: string }
  | { kind: "carried"; item: Item }
  | { kind: "figure"; figure: PulpFigure; value: string }
  /** What it carries is added to the sheet's list, and does not replace it. */
  | { kind: "also" }
  | { kind: "drop"; name: string };

const LEVEL = /^[-+−–]?\d+(?:[.,]\d+)?(?:d6?)?(?:\[\d+\])?$/i;
/** Brackets are passed over, but for words in them after something that is carried. */
const REMARK = /\((?<=\b(?:carr(?:y|ies|ying)|armed|equipment|gear|items)\b[\s\S]*)\p{L}[^()\n",;]*\)(?![ :=]*\d)/u;
const TOKEN = new RegExp(
  String.raw`"[^"]*"|<a?:\w+:\d+>|${REMARK.source}|[-+−–]?\d+(?:[.,]\d+(?! ?\p{L}))?(?![^\s,;|:=()"])|[\n,;|•·]|[^\s,;|•·:=()"*]+`,
  "giu",
);
const JOINER = /^(?:and|&|\+|\/)$/i;
const STOP = /^[\n,;|•·]$/;
const FILLER = /^(?:[-–—./`_]+|and|&|with|rank|skills|stats)$/i;
const CARRIES = /^(?:carries|carrying|carry|armed|equipment|gear|items)$/i;
/** Speed may also be a skill of a player's own, so this one has its unit, or is too high for a level. */
const FIGURE =
  /"[^"]*"|(?<=^|[\n,;|:•·\d] ?|(?:^|\n)- |(?:hero|sidekick|extra) )(?:(vitality|vit|hp) ?[:=]? ?(\d+)|speed ?[:=]? ?(\d+(?= ?cm)|1[1-9]|[2-9]\d|\d{3,})(?: ?cm)?)(?![\p{L}\d]|[.,]\d)/giu;
const ALSO = /(?<=^|[\n,;] ?)also (?=carr)(?=(?:[^"]*"[^"]*")*[^"]*$)/gi;
const DROPS = /^(?:no|without|remove|drop)$/i;
const COMMON_WEAPON = /^(?:fists|knife|sword|whip|pistol|shotgun|tommy|rifle)$/i;

export function rankSpelt(word: string | undefined): Rank | undefined {
  const spelt = word?.toLowerCase().replace(/[-.]/g, "");
  return spelt === "heroine" ? "hero" : RANKS.find((rank) => rank === spelt);
}

/** What a typed or pasted sheet says, in order. */
export function scanSheet(typed: string): Entry[] {
  const given: Entry[] = [];
  const text = tidyStats(typed)
    .replace(FIGURE, (all, vitality, amount, speed) => {
      if (all.startsWith('"')) return all;
      given.push({ kind: "figure", figure: vitality ? "vitality" : "speed", value: amount ?? speed });
      return ";";
    })
    .replace(ALSO, () => {
      given.push({ kind: "also" });
      return "";
    });
  const tokens: string[] = withoutTitle(plainWords(text)).match(TOKEN) ?? [];
  const entries: Entry[] = [];
  const count = tokens.length;
  for (let word = tokens[0]; word !== undefined; word = tokens[0]) {
    const rank = rankAt(tokens, entries.length === 0);
    if (rank || STOP.test(word) || FILLER.test(word)) {
      tokens.shift();
      if (rank) entries.push({ kind: "rank", rank });
    } else if (beginsList(tokens)) entries.push(...takeCarried(tokens));
    else if (DROPS.test(word) && wordsAhead(tokens, 1) > 0) entries.push(takeDrop(tokens));
    else entries.push(takeSkill(tokens, tokens.length === count));
  }
  return [...entries.filter((entry) => !isReminder(entry)), ...given];
}

/** An Extra's sheet is written with “2 in everything else”, which its rank already says. */
function isReminder(entry: Entry): boolean {
  if (entry.kind !== "skill" || entry.literal || !/^in everything(?: else)?$/i.test(entry.name)) return false;
  if (entry.level !== "2")
    refuse("An Extra has 2 in whatever is left out. Give any other level skill by skill, like agility 3.");
  return true;
}

export function lineKind(line: string): "opening" | "later" | undefined {
  const tokens: string[] = plainWords(line).match(TOKEN) ?? [];
  while (STOP.test(tokens[0] ?? "") || FILLER.test(tokens[0] ?? "")) tokens.shift();
  const [word = "", next = ","] = tokens;
  if (CARRIES.test(word) || word.startsWith('"') || line.search(FIGURE) === 0) return "later";
  const name = (start: number): string => nameOf(tokens.slice(start, start + wordsAhead(tokens, start))).name;
  if (rankSpelt(word) && (STOP.test(next) || FILLER.test(next) || CARRIES.test(next) || basicSkill(name(1))))
    return "opening";
  const levelled = isLevel(word) || isLevel(tokens[wordsAhead(tokens)]);
  if (levelled && basicSkill(name(isLevel(word) ? 1 : 0))) return "opening";
  return tokens.length === 0 || /^(?:special |other )?skills? ?:/i.test(line) ? "later" : undefined;
}

/** Outside quotes, puts the many ways of writing one thing into the way that the scanner reads. */
function plainWords(text: string): string {
  const tidy = (part: string): string =>
    part
      .replace(/persuasion, seduction,? (?:and |& )?trickery/gi, "Persuasion")
      .replace(/\b(?:special|other) skills? ?:/gi, ";")
      .replace(/\b(?:cost:? ?)?\d+ ?(?:points|pts)\b/gi, " ")
      .replace(/\bweapons?\** ?[:=]\**(?!\**\s*[-+]?\d)/gi, " carries ")
      .replace(/(?<![\p{L}\d])(\p{L}{3,})[-.]?(\d+)\b/gu, (all, word, level) =>
        basicSkill(word) ? `${word} ${level}` : all,
      )
      .replace(/(?<![\p{L}\d])(\d+)\.(?!\d)/gu, "$1;");
  return text
    .split(/("[^"]*")/)
    .map((part, index) => (index % 2 === 0 ? tidy(part) : part))
    .join("");
}

/** A title is a name before the first skill, set off by a line break, a dash, a colon or its rank. The rank stays. */
function withoutTitle(text: string): string {
  const [line, name = "", epithet = ""] = /^(\p{Lu}[^\d\n,;"]*)\d+ ?(?:—|--) ?(\p{L}[^\d\n]*)\n/u.exec(text) ?? [];
  if (line && !lineKind(`${name} 1`))
    return `${epithet.match(TOKEN)?.find(rankSpelt) ?? ""}\n${text.slice(line.length)}`;
  const tokens = [...text.matchAll(TOKEN)];
  const words = tokens.map(([word]) => word);
  const first = words.findIndex(
    (word, at) =>
      word === "\n" ||
      word.startsWith('"') ||
      CARRIES.test(word) ||
      (isLevel(word) && (at === 0 || Number(word) <= 10 || basicSkill(words[at - 1] ?? ""))),
  );
  const head = words.slice(0, first < 0 ? undefined : first);
  const from = (at: number): string => text.slice(tokens[at]?.index ?? text.length);
  if (head.length === 0 || DROPS.test(head[0] ?? "") || basicSkill(head.join(" "))) return text;
  const rank = head.findLastIndex(rankSpelt);
  if (rank === 0 || lineKind(text)) return text;
  if (
    words[first] === "\n" &&
    !isLevel(words[first + 1]) &&
    !isLevel(head.at(-1)) &&
    (rank > 0 || !/^\p{Ll}/u.test(text))
  )
    return `${head[rank] ?? ""}${from(first)}`;
  const isName = !basicSkill(head[0] ?? "") && (!/^\p{Ll}/u.test(text) || !STOP.test(head[rank - 1] ?? ""));
  if (rank > 0 && isName && !isLevel(words[rank + 1])) return from(rank);
  const skill = basicSkillEnding(head);
  const title = text.slice(0, tokens[skill]?.index ?? 0);
  return /—|--| [-–] |:/.test(title) ? from(skill) : text.replace(/^[^\d\n,;:"<]+:(?= ?\p{L})/u, ";");
}

/** Where the last of these words begin to name a basic skill, which takes four words at most; -1 if they do not. */
function basicSkillEnding(words: readonly string[]): number {
  return words.findIndex((_, at) => at > 0 && words.length - at <= 4 && basicSkill(words.slice(at).join(" ")));
}

function isLevel(token: string | undefined): boolean {
  return LEVEL.test(token ?? "");
}

/** How many tokens from `start` are words of one name. */
function wordsAhead(tokens: readonly string[], start = 0): number {
  if (tokens[start]?.startsWith('"')) return 1;
  const rest = tokens.slice(start);
  const end = rest.findIndex(
    (word, at) => STOP.test(word) || isLevel(word) || word.startsWith('"') || (at > 0 && CARRIES.test(word)),
  );
  return end < 0 ? rest.length : end;
}

function nameOf(words: readonly string[]): { name: string; literal: boolean } {
  const name = words.join(" ").replace(/(?: (?:[-–—]+|and|&|level))+$|\.$/i, "");
  return { name, literal: name.startsWith('"') };
}

/** A rank word may also begin an invented skill, as in "hero worship 2". */
function rankAt(tokens: readonly string[], first: boolean): Rank | undefined {
  const rank = rankSpelt(tokens[0]);
  const { name, literal } = nameOf(tokens.slice(1, 1 + wordsAhead(tokens, 1)));
  const next = tokens[1] ?? "";
  if (!rank || name === "" || literal || basicSkill(name) || CARRIES.test(next) || FILLER.test(next)) return rank;
  if (first && rank === "extra")
    refuse(
      `${quoted(`${tokens[0]} ${name}`)} could be a rank or one skill. Put a comma after the rank, or the skill in quotes.`,
    );
  return first ? rank : undefined;
}

function takeDrop(tokens: string[]): Entry {
  tokens.shift();
  return { kind: "drop", name: nameOf(tokens.splice(0, wordsAhead(tokens))).name };
}

/** "agility 3" or "3 agility". */
function takeSkill(tokens: string[], first: boolean): Entry {
  const before = isLevel(tokens[0]) ? tokens.shift() : undefined;
  const words = tokens.splice(0, wordsAhead(tokens));
  if (before !== undefined && words.length > 1 && rankSpelt(words.at(-1))) tokens.unshift(...words.splice(-1));
  if (before === undefined && /^[-–—]$/.test(tokens[0] ?? "")) tokens.shift();
  const { name, literal } = nameOf(words);
  if (name === "")
    refuse(`${quoted(before ?? words.join(" "))} belongs to no skill. Write each with its level, like agility 3.`);
  const level = before ?? (isLevel(tokens[0]) ? tokens.shift() : undefined);
  if (level === undefined)
    refuse(`${quoted(name)} has no level. Write a skill like agility 3, and weapons like carries whip, pistol.`);
  // "Heavy weapons 3" is one skill, but these are a title or a skill without its level, and then another skill.
  const last = words.length > 1 && !basicSkill(name) ? basicSkill(words.at(-1) ?? "") : undefined;
  if (last && (basicSkill(words[0] ?? "") || (first && last !== "Weapons" && /^\p{Lu}/u.test(name))))
    refuse(
      `${quoted(name)} could be one skill or end in ${last}. Give each skill its own level and leave names out, or put it in quotes.`,
    );
  return { kind: "skill", name, literal, level };
}

/** “Gear 3” is a skill, but “gear: 3 flares” and “carries 3 dynamite” are lists. */
function beginsList([word = "", ...rest]: readonly string[]): boolean {
  if (!CARRIES.test(word) || !isLevel(rest[0])) return CARRIES.test(word);
  const length = itemLength(rest, false);
  return length > 0 && (/^carr/i.test(word) || looksPlural(rest.slice(1, length).join(" ")));
}

/** The list runs to the end of its line, or to the next skill or rank. */
function takeCarried(tokens: string[]): Entry[] {
  tokens.shift();
  const oneToALine = tokens[0] === "\n";
  const carried: Entry[] = [];
  let afterComma = false;
  for (let word = tokens[0]; word !== undefined; word = tokens[0]) {
    if (/^(?:,|and|&|with|an?|the|[-+/.•])$/i.test(word) || (oneToALine && word === "\n")) {
      afterComma = STOP.test(tokens.shift() ?? "") || (afterComma && word === "-");
      continue;
    }
    const length = itemLength(tokens, afterComma);
    if (length === 0) break;
    const { name } = nameOf(tokens.splice(0, length));
    carried.push({ kind: "carried", item: readItem(/^(?:nothing|none)$/i.test(name) ? UNARMED : name) });
    afterComma = false;
  }
  if (carried.length === 0) refuse("Nothing is named to carry. Write it like carries whip, pistol, 3 flares.");
  return carried;
}

/** How many tokens give the next thing that is carried, with its count and its remark: none if a skill comes next. */
function itemLength(tokens: readonly string[], afterComma: boolean): number {
  const start = /^\d+$/.test(tokens[0] ?? "") ? 1 : 0;
  let end = start + nameLength(tokens.slice(start), afterComma && start === 0);
  if (end === start || (start > 0 && basicSkill(tokens.slice(start, end).join(" ")))) return 0;
  // A name goes on after its number, as in Colt 45 revolver.
  if (isLevel(tokens[end - 1]) && !JOINER.test(tokens[end] ?? "and")) end += nameLength(tokens.slice(end), true);
  if (tokens[start]?.startsWith('"')) while (/^(?:\(|[x×]\d+$)/i.test(tokens[end] ?? "")) end++;
  return end;
}

function nameLength(tokens: readonly string[], afterComma: boolean): number {
  if (rankSpelt(tokens[0]) || CARRIES.test(tokens[0] ?? "")) return 0;
  const words = tokens.slice(0, wordsAhead(tokens));
  const next = tokens[words.length];
  const times = words.length > 1 && /^[x×]$/.test(words.at(-1) ?? "");
  const skillFollows = !times && isLevel(next) && Number.parseInt(next ?? "", 10) <= 10;
  if (skillFollows && basicSkill(words.join(" "))) return 0;
  const joined = words.findIndex((word) => JOINER.test(word) || rankSpelt(word));
  // In “rope and 3 flares”, the number is the next thing's.
  const listed = !skillFollows || !afterComma || joined === words.length - 1 || COMMON_WEAPON.test(words[0] ?? "");
  if (joined > 0 && listed) return joined;
  // A number too large for a level is part of the name, as in Colt 45.
  if (!skillFollows) return words.length > 0 && isLevel(next) ? words.length + 1 : words.length;
  const mayBeWeapon = !afterComma || COMMON_WEAPON.test(words[0] ?? "");
  if (words.length < 2 || !mayBeWeapon) return 0;
  const skill = basicSkillEnding(words);
  if (skill > 0) return skill;
  return refuse(
    `${quoted(words.join(" "))} could be a weapon or a skill. End the weapons with a semicolon, or put them last.`,
  );
}
