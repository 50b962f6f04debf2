import type { Item, Kit } from "../roster-files/items.ts";
import { itemCalled, itemsIn } from "../roster-files/items.ts";
import type { Named } from "../text/names.ts";
import type { Game, Model } from "./game.ts";
import { carriedBy } from "./places.ts";

/** Every game's sheet is a kit. */
export function kitOf({ sheet }: Model): Kit {
  return sheet as Kit;
}

export function itemsOf(model: Model): Item[] {
  return itemsIn(kitOf(model));
}

/** What a model has of that name, if anything: a prize that it carries, or an item on its sheet. */
export function heldBy(game: Game, model: Model, name: string): Named | undefined {
  return itemCalled<Named>([...carriedBy(game, model), ...itemsOf(model)], name);
}
