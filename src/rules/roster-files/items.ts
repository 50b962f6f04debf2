import { z } from "zod";
import { LIMITS, nameSchema } from "../text/limits.ts";
import type { Named } from "../text/names.ts";
import { candidates, checkNameLength, fold, named, oneLine } from "../text/names.ts";
import { attempt, quoted, refuse } from "../text/refusal.ts";

export const ITEM_LIMITS = { kinds: 20, count: 999 } as const;

export const itemSchema = z.object({ name: nameSchema, count: z.int().min(1).max(ITEM_LIMITS.count) });
export type Item = z.infer<typeof itemSchema>;

/** A sheet with none leaves this out. */
export const itemsSchema = z.array(itemSchema).max(ITEM_LIMITS.kinds).optional();

/** What a sheet carries, in either game. Read it with `itemsIn`, and change it with `withItems`. */
export interface Kit {
  items?: Item[] | undefined;
  /** Pulp Action lists its usual weapons apart, one of each. */
  weapons?: string[];
}

/** What such a list says of a model that has none of them. */
export const UNARMED = "Fists";

export function itemsIn({ weapons = [], items = [] }: Kit): Item[] {
  return [...weapons.flatMap((name) => (name === UNARMED ? [] : { name, count: 1 })), ...items];
}

/** The sheet, carrying just these. */
export function withItems<Sheet extends Kit>(sheet: Sheet, all: readonly Item[]): Sheet {
  checkItemLimits(all);
  const apart = all.filter(({ name, count }) => count === 1 && sheet.weapons?.includes(name));
  const changed: Sheet = { ...sheet, items: all.filter((item) => !apart.includes(item)) };
  if (changed.items?.length === 0) delete changed.items;
  if (sheet.weapons) changed.weapons = apart.length > 0 ? apart.map(({ name }) => name) : [UNARMED];
  return changed;
}

export function checkItemLimits(items: readonly Item[]): void {
  if (items.length > ITEM_LIMITS.kinds)
    refuse(`A model carries at most ${ITEM_LIMITS.kinds} different things. Take some off its sheet.`);
  const heap = items.find(({ count }) => count < 1 || count > ITEM_LIMITS.count);
  if (heap) refuse(`A model carries from 1 to ${ITEM_LIMITS.count} of a thing, and not ${heap.count} of ${heap.name}.`);
}

function pluralsOf(word: string): string[] {
  return [`${word}s`, word.replace(/(?<=[sxzo]|[cs]h)$/, "es"), word.replace(/y$/, "ies"), word.replace(/fe?$/, "ves")];
}

/** Names are the same item in the singular and the plural: a stick of dynamite, and sticks of dynamite. */
export function sameItem(a: string, b: string): boolean {
  const [ours, theirs] = [fold(a).split(" "), fold(b).split(" ")];
  const alike = (one: string, other = ""): boolean =>
    one === other ||
    (one[0] === other[0] &&
      Math.min(one.length, other.length) > 1 &&
      (pluralsOf(one).includes(other) || pluralsOf(other).includes(one)));
  return ours.length === theirs.length && ours.every((word, at) => alike(word, theirs[at]));
}

export function itemCalled<T extends Named>(items: readonly T[], name: string): T | undefined {
  return named(items, name) ?? items.find((item) => sameItem(item.name, name));
}

/** The one of that name; or else all that what was typed may be short for. */
export function itemsMeant(items: readonly Item[], typed: string): Item[] {
  const exact = itemCalled(items, typed);
  return exact ? [exact] : candidates(items, typed);
}

/** The list with so many more of a thing, or fewer. It keeps the name that it has. */
export function plus(items: readonly Item[], { name, count }: Item): Item[] {
  const known = itemCalled(items, name);
  const all = known ? items : [...items, { name, count: 0 }];
  const changed = known ?? all.at(-1);
  return all
    .map((item) => (item === changed ? { name: item.name, count: item.count + count } : item))
    .filter((item) => item.count > 0);
}

/** “Revolver (pistol)” is a Revolver, with a remark that may say which weapon it counts as. */
export function remarkIn(name: string): { bare: string; remark: string } | undefined {
  const [, bare, remark] = /^(.+?) ?\((?:(?:counts )?as )?(?:an? )?([^()]+)\)$/i.exec(name) ?? [];
  return bare && remark ? { bare, remark } : undefined;
}

/** What a typed list makes of the one that a sheet `had`. A count is the new total, and a remark is added in place. */
export function listAfter(had: readonly Item[], typed: readonly Item[]): Item[] {
  const items = [...had];
  for (const item of typed) {
    const known = itemCalled(items, item.name) ?? itemCalled(had, remarkIn(item.name)?.bare ?? "");
    if (known && items.includes(known)) items[items.indexOf(known)] = item;
    else items.push(item);
  }
  return items;
}

export function looksPlural(name: string): boolean {
  return /^(?:(?! of ).)*?\p{L}[^s\s]s(?: of | ?\(|$)/iu.test(name);
}

const NUMBERS = "two three four five six seven eight nine ten".split(" ");
const COUNT_FIRST = /^(?:(\d{1,3}) |(\d+) ?(?:x |× ?))(?=\S)/i;
const COUNT_LAST = /(?<=\S)(?: x ?| ?× ?)(\d+)$| \(x?(\d+)\)$/;

/** `3 flares`, `three flares`, `flare x3` or `a flare`. A name in quotes is taken as it stands. */
export function readItem(typed: string): Item {
  const text = oneLine(typed.replace(/[“”„]/g, '"')).normalize("NFC");
  const [word = ""] = text.split(" ");
  const spelt = looksPlural(text) ? NUMBERS.indexOf(word.toLowerCase()) : -1;
  const counted = COUNT_FIRST.exec(text) ?? COUNT_LAST.exec(text);
  const count = counted ? Number(counted[1] ?? counted[2]) : spelt < 0 ? 1 : spelt + 2;
  const rest = counted
    ? text.slice(0, counted.index) + text.slice(counted.index + counted[0].length)
    : text.slice(spelt < 0 ? 0 : word.length + 1).replace(/^(?:an?|the) /i, "");
  const name = rest.startsWith('"')
    ? oneLine(rest.replaceAll('"', ""))
    : rest.replaceAll('"', "″").replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
  if (fold(name) === "") refuse("A thing that is carried needs a name. Type one, such as 3 flares.");
  checkNameLength(name, "The name of a thing that is carried");
  const item = { name, count };
  checkItemLimits([item]);
  return item;
}

/** One part of a list, which has commas or “and” between them. */
export const LISTED = String.raw`(?:"[^"]*"|\([^()]*\)|(?! (?:and|&) )[^,;\n])+`;

export function splitItems(typed: string): string[] {
  if (typed.length > LIMITS.stats) refuse(`${quoted(typed)} is too long a list. Give fewer things at once.`);
  const parts = typed.replace(/[“”„]/g, '"').match(new RegExp(LISTED, "gi")) ?? [];
  return parts.flatMap((part) => part.replace(/^\s*(?:and|&) |\.\s*$/gi, "").trim() || []);
}

/** `3 Flares`, or where the name is not a plural, `Dynamite ×3`. */
export function itemText({ name, count }: Item, shown: string = name): string {
  if (count === 1) return shown;
  return looksPlural(name) ? `${count} ${shown}` : `${shown} ×${count}`;
}

/** A name goes in quotes unless it is plain words that `read` gives back as they were. */
export function writeItems(items: readonly Item[], read: (list: string) => Item[]): string {
  const readsBack = (item: Item): boolean => {
    const back =
      /^\p{L}+(?: \p{L}+)*(?: \(\p{L}+(?: \p{L}+)*\))?$/u.test(item.name) && attempt(() => read(itemText(item)));
    return Array.isArray(back) && back.length === 1 && back[0]?.name === item.name && back[0].count === item.count;
  };
  return items.map((item) => itemText(item, readsBack(item) ? item.name : `"${item.name}"`)).join(", ");
}

/** A spreadsheet's cell, as it is typed. */
export function carriesText(cell: string): string {
  return `carries ${cell.replace(/[;\n](?=(?:[^"]*"[^"]*")*[^"]*$)/g, ",")}`;
}
