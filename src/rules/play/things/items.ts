import type { Item } from "../../roster-files/items.ts";
import { itemCalled, itemsMeant, itemText, looksPlural, readItem, sameItem } from "../../roster-files/items.ts";
import type { Game, Model } from "../../state/game.ts";
import type { IntentOf } from "../../state/intents.ts";
import { itemsOf } from "../../state/items.ts";
import { findWho, likelyModels, oneOf, ownModels } from "../../state/lookup.ts";
import { isInPlay, pieceOf } from "../../state/pieces.ts";
import { thingsOf } from "../../state/places.ts";
import type { Rule, Step } from "../../state/rule-set.ts";
import { isSheetPrivate } from "../../state/secrets.ts";
import { actFor, note, requireControl, requireStanding } from "../../state/step.ts";
import { candidates, fold, type Named, namesOf, pick } from "../../text/names.ts";
import { attempt, listed, quoted, Refusal, refuse } from "../../text/refusal.ts";
import { changeItem, countOf, hasRunOut, refuseMissing } from "../roster/stock.ts";
import { keyFor, planHandling, recipient } from "./using.ts";

type Handle = IntentOf<"handle">;

/** The use of an item, checked and not yet made. With no `how`, it is spent. */
export interface ItemUse {
  item: Item;
  how: "give" | "drop" | null;
  to: Model | null;
}

function canUse(game: Game, model: Model, given: Handle): boolean {
  return !(attempt(() => planHandling(game, model, given)) instanceof Refusal);
}

/**
 * The item of its own that a model means, and how many of it. Where a thing in the scene fits the name as well, that
 * is meant if it can be used so from here. “my flare” is always the item.
 */
function itemMeant(game: Game, model: Model, given: Handle): Item | undefined {
  if (typeof given.thing !== "string" || (given.how && given.how !== "give" && given.how !== "drop")) return undefined;
  const items = itemsOf(model);
  const words = given.thing.trim().replace(/^(?:my|the) /i, "");
  const typed = itemCalled(items, given.thing) ? given.thing : words;
  const read = itemCalled(items, typed) ? undefined : attempt(() => readItem(typed));
  const { name, count } = read && !(read instanceof Refusal) ? read : { name: typed, count: 1 };
  const fitting = itemsMeant(items, name);
  if (fitting.length === 0) return undefined;
  const own = /^my /i.test(given.thing.trim());
  const things = own ? [] : thingsOf(game);
  const namesake = itemCalled(things, given.thing) ?? itemCalled(things, name);
  const others = own ? [] : [...things, ...(game.scene ? game.models : [])];
  if (!itemCalled(items, name) && (namesake || candidates<Named>(others, name).length > 0)) return undefined;
  if (namesake && canUse(game, model, { ...given, thing: namesake.id })) return undefined;
  return { name: (fitting.length === 1 && fitting[0]?.name) || pick(fitting, name, "item").name, count };
}

/** Checking changes nothing. A model that will walk to whom it gives may be `anywhere`. */
export function checkItemUse(
  game: Game,
  model: Model,
  { item, how, to }: { item: Item } & Pick<Handle, "how" | "to">,
  from: "here" | "anywhere" = "here",
): ItemUse {
  const has = countOf(itemsOf(model), item.name);
  if (has < item.count) refuse(`${item.name}: ${model.name} has ${has || "none"} left.`, has > 0 ? "Name fewer." : "");
  if (how === "drop") return { item, how, to: null };
  if (!how && !to) return { item, how: null, to: null };
  const taker = recipient(game, model, item, to, from === "anywhere");
  const fits = attempt(() => changeItem({ ...game, stock: [] }, { ...taker }, item));
  if (fits instanceof Refusal) refuse(`${taker.name} can carry no more. Hand it to somebody else.`);
  return { item, how: "give", to: taker };
}

/** What `/use` asks of an item, unless it means a thing in the scene. */
export function planItemUse(game: Game, model: Model, given: Handle, from?: "anywhere"): ItemUse | undefined {
  const item = itemMeant(game, model, given);
  return item && checkItemUse(game, model, { ...given, item }, from);
}

export function itemUseText({ item, how, to }: ItemUse): string {
  return `${how ?? "use"} ${itemText(item)}${to ? ` to ${to.name}` : ""}`;
}

/** Our ruling: a limited weapon is no fuller for changing hands. */
function handOverUses(game: Game, giver: Model, taker: Model, name: string): void {
  const [spent, piece] = [pieceOf(game, giver)?.used?.find(({ power }) => power === fold(name)), pieceOf(game, taker)];
  if (spent && piece && countOf(itemsOf(taker), name) === 0)
    piece.used = [...(piece.used ?? []).filter(({ power }) => power !== spent.power), { ...spent }];
}

export function useItem(step: Step, model: Model, { item, how, to }: ItemUse): void {
  const { game } = step;
  const { name, count } = item;
  const left = countOf(itemsOf(model), name) - count;
  if (to) handOverUses(game, model, to, name);
  if (to) changeItem(game, to, item);
  changeItem(game, model, { name, count: -count });
  // How many a private sheet has left is private too.
  const secret = isSheetPrivate(game, model);
  const what = count === 1 && looksPlural(name) && (left > 0 || secret) ? `one of the ${name}` : itemText(item);
  const does = how === "give" ? "hands" : how === "drop" ? "leaves behind" : left > 0 || secret ? "uses" : "uses up";
  const rest = left > 0 && !secret ? `, and has ${left} left` : "";
  note(step, "turn", `${model.name} ${does} ${what}${to ? ` to ${to.name}` : ""}${rest}.`);
}

/**
 * A game's rule for `/use`, and what both games do alike with items: whoever has the item is meant, a key is used on
 * its door, and between scenes a use costs nothing.
 */
export function usingItems(rule: Rule<Game, Handle>): Rule<Game, Handle> {
  return (step, intent) => {
    const { game, rules, by } = step;
    const { thing: typed, character } = intent;
    if (typeof typed !== "string") return rule(step, intent);
    const meant = character ? findWho(game, character, ownModels(game, by)) : likelyModels(game, by);
    for (const model of meant) requireControl(step, model);
    const present = game.scene ? meant.filter((model) => isInPlay(game, model)) : meant;
    const held = present.flatMap((model) => {
      const item = itemMeant(game, model, intent);
      return item ? { model, name: item.name } : [];
    });
    if (held.length === 0) {
      const spent = meant.find((model) => hasRunOut(game, model, typed));
      if (spent && candidates(thingsOf(game), typed).length === 0)
        refuse(`${spent.name} has no ${quoted(typed)} left.`, "/character show lists what they carry.");
      if (!game.scene && meant.length > 0)
        refuseMissing(meant, typed, "No scene is under way, so only what is carried can be used.");
    }
    const holders = held.map(({ model }) => model);
    if (held.length === 0 || present.some((model) => !holders.includes(model) && canUse(game, model, intent)))
      return rule(step, intent);
    const up = game.scene ? rules.up(game).filter((model) => holders.includes(model)) : [];
    const model = oneOf(up.length > 0 ? up : holders);
    const name = held[holders.indexOf(model)]?.name ?? typed;
    const given = { ...intent, character: model.id };
    if (!intent.to && !intent.how) {
      const doors = thingsOf(game).filter((door) => keyFor(game, model, door)?.name === name);
      const [door, another] = doors;
      if (another) refuse(`${name} opens ${listed(namesOf(doors))}. Name the door, such as /use thing:${another.name}`);
      if (door) return rule(step, { ...given, thing: door.id });
      const opened = thingsOf(game).find(({ locked, keyName }) => !locked && keyName && sameItem(keyName, name));
      if (opened) refuse(`${opened.name} is unlocked already, and ${name} is kept. To be rid of it, add how:drop.`);
      if (rules.isWeapon?.(game, name))
        refuse(`${name} is a weapon, so it is not used up. /attack with it, or add how:give or how:drop.`);
    }
    if (game.scene) return rule(step, given);
    requireStanding(actFor(step, model));
    return useItem(step, model, planItemUse(game, model, given) ?? refuseMissing([model], typed));
  };
}
