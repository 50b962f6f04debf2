import { type Item, itemText } from "../../rules/roster-files/items.ts";
import { plain } from "../message/markdown.ts";

/** What a sheet carries besides its weapons. */
export function itemLines(items: readonly Item[]): string[] {
  const list = items.map((item) => itemText(item)).join(", ");
  return items.length > 0 ? [`🎒 ${plain(list)} (${items.length > 1 ? "not weapons" : "not a weapon"})`] : [];
}
