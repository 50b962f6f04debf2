import type { Item } from "../../roster-files/items.ts";
import {
  itemCalled,
  itemText,
  plus,
  readItem,
  remarkIn,
  sameItem,
  splitItems,
  withItems,
} from "../../roster-files/items.ts";
import type { Game, Model } from "../../state/game.ts";
import { MOST_TALLIES } from "../../state/game.ts";
import type { Intent, IntentOf } from "../../state/intents.ts";
import { itemsOf, kitOf } from "../../state/items.ts";
import { findWho, ownerOf } from "../../state/lookup.ts";
import type { Step } from "../../state/rule-set.ts";
import { isSheetPrivate } from "../../state/secrets.ts";
import { note, noteForGm } from "../../state/step.ts";
import { fold, namesOf } from "../../text/names.ts";
import { listed, quoted, refuse } from "../../text/refusal.ts";

/* What models gain and part with in play. Once a player's model has parted with a thing, the game keeps its count. */

type Tally = NonNullable<Game["stock"]>[number];

function talliesOf({ stock = [] }: Game, name: string): Tally[] {
  return stock.filter((tally) => fold(tally.name) === fold(name));
}

export function countOf(items: readonly Item[], name: string): number {
  return itemCalled(items, name)?.count ?? 0;
}

/** Whether a model had some in this game, and has none now. */
export function hasRunOut(game: Game, model: Model, name: string): boolean {
  return talliesOf(game, model.name).some(({ item, left }) => left === 0 && sameItem(item, name));
}

function recount(game: Game, model: Model): void {
  for (const tally of talliesOf(game, model.name)) tally.left = countOf(itemsOf(model), tally.item);
}

function keepTally(game: Game, tally: Tally): void {
  if (!talliesOf(game, tally.name).some(({ item }) => sameItem(item, tally.item)))
    game.stock = [...(game.stock ?? []), tally].slice(-MOST_TALLIES);
}

/** Gives a model so many more of a thing, or fewer. */
export function changeItem(game: Game, model: Model, change: Item): void {
  model.sheet = withItems(kitOf(model), plus(itemsOf(model), change));
  if (change.count < 0 && typeof ownerOf(game, model) === "number")
    keepTally(game, { name: model.name, item: change.name, left: 0 });
  recount(game, model);
}

/** The counts stay with the old name, and go with the new one too. */
export function renameStock(game: Game, was: string, name: string): void {
  for (const tally of talliesOf(game, was)) keepTally(game, { ...tally, name });
}

/** Our ruling: a player who writes a model's sheet afresh refills nothing that it has parted with. The GM may. */
export function holdToStock(step: Step, model: Model, had: readonly Item[]): void {
  const { game, by } = step;
  if (by.gm) {
    recount(game, model);
    return;
  }
  for (const { item, left } of talliesOf(game, model.name)) {
    const most = Math.max(left, countOf(had, item));
    const excess = countOf(itemsOf(model), item) - most;
    if (excess <= 0) continue;
    model.sheet = withItems(kitOf(model), plus(itemsOf(model), { name: item, count: -excess }));
    note(step, "roster", `${item}: ${model.name} has ${most || "none"} left in this game. The GM can /gm award more.`);
  }
}

/** What a private sheet carries is for the GM alone. */
function tellOfSheet(step: Step, model: Model, text: string): void {
  (isSheetPrivate(step.game, model) ? noteForGm : note)(step, "roster", text);
}

function isRemarked(name: string, bare: string): boolean {
  return sameItem(remarkIn(name)?.bare ?? "", bare);
}

/** A new list takes the place of the old, so an edit says what has gone; and what a player has added, for the GM to see. */
export function tellItemChanges(step: Step, model: Model, had: readonly Item[]): void {
  const beyond = (items: readonly Item[], others: readonly Item[]): string[] =>
    items.flatMap(({ name, count }) => {
      // A thing that has only been given a remark is the same thing.
      const other = others.find((each) => isRemarked(each.name, name) || isRemarked(name, each.name));
      const more = count - (countOf(others, name) || (other?.count ?? 0));
      return more > 0 ? itemText({ name, count: more }) : [];
    });
  const has = itemsOf(model);
  const [lost, gained] = [beyond(had, has), step.by.gm ? [] : beyond(has, had)];
  if (lost.length > 0) tellOfSheet(step, model, `Off ${model.name}'s sheet: ${listed(lost, "and", Infinity)}.`);
  if (gained.length > 0) tellOfSheet(step, model, `New on ${model.name}'s sheet: ${listed(gained, "and", Infinity)}.`);
}

/** `3 flares` gives, `-1 flare` takes, and `no flares` takes them all. */
function readChanges(typed: string): Item[] {
  const changes = splitItems(typed).map((part) => {
    const [, all, minus, rest = part] = /^(?:(no )|([-−–] ?|remove |take )|\+ ?)(.+)$/i.exec(part) ?? [];
    const { name, count } = readItem(rest);
    return { name, count: all ? -Infinity : minus ? -count : count };
  });
  return changes.length > 0 ? changes : refuse("Name an item, such as 3 flares to give them, or -1 flare to take one.");
}

/** `/gm award item:` gives to each model, or takes from each that has it. */
export function grant(step: Step, { who, item }: IntentOf<"grant">): void {
  const { game, rules } = step;
  const models = findWho(game, who);
  for (const change of readChanges(item)) {
    const changed = models.filter((model) => change.count > 0 || countOf(itemsOf(model), change.name) > 0);
    if (changed.length === 0) refuseMissing(models, change.name);
    const told = changed.map((model) => {
      const { name = change.name, count: had = 0 } = itemCalled(itemsOf(model), change.name) ?? {};
      const count = Math.max(change.count, -had);
      changeItem(game, model, { name, count });
      const what = itemText({ name: count > 1 ? change.name : name, count: Math.abs(count) });
      const now = had > 0 && had + count > 0 ? `, and has ${had + count}` : "";
      const arms = count > 0 && rules.isWeapon?.(game, name) ? " It is a weapon." : "";
      return { model, text: `${count > 0 ? "gains" : "loses"} ${what}${now}.${arms}` };
    });
    // A crowd is told of once.
    const keys = told.map(({ model, text }) => `${isSheetPrivate(game, model)} ${text}`);
    for (const [index, { model, text }] of told.entries()) {
      const names = namesOf(changed.filter((_, other) => keys[other] === keys[index]));
      if (names[0] === model.name)
        tellOfSheet(step, model, `${names.length > 1 ? "Each of " : ""}${listed(names)} ${text}`);
    }
  }
}

/** Says what they do carry, so it is for whoever may read their sheets. */
export function refuseMissing(models: readonly Model[], typed: string, context = ""): never {
  const [only, another] = models;
  const items = [...new Set(models.flatMap(itemsOf).map(({ name }) => name))];
  return refuse(
    `${context} ${only && !another ? `${only.name} carries no` : "None of them carries"} ${quoted(typed)}.`.trim(),
    items.length > 0 ? `Choose from ${listed(items, "or")}.` : "/character show lists what a model carries.",
  );
}

/** What a GM's award of points, of an item or of both comes to. */
export function awards(who: string, points: number | null, item: string | null): Intent[] {
  if (points === null && item === null)
    refuse("Say what to award: an item, such as 3 flares, or in Pulp Action points.");
  return [
    ...(points === null ? [] : [{ kind: "award", who, points } as const]),
    ...(item === null ? [] : [{ kind: "grant", who, item } as const]),
  ];
}
