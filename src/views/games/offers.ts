import type { Expectation } from "../../records/table.ts";
import type { Model } from "../../rules/state/game.ts";
import type { Control } from "../message/controls.ts";
import { clipped } from "../message/markdown.ts";
import type { FormKind } from "../message/presses.ts";

/** A name on a button is cut to this, so that a card's buttons fit two rows on a phone. */
const NAME_ON_BUTTON = 14;

/** A numbered model keeps its number. */
export function shortName({ name }: Model): string {
  const number = / \d+$/.exec(name)?.[0] ?? "";
  return clipped(name.slice(0, name.length - number.length), NAME_ON_BUTTON - number.length) + number;
}

export function moreButton({ gameId }: Expectation): Control {
  return { label: "More…", press: { kind: "more", gameId, model: null } };
}

export function formButton(label: string, form: FormKind, model: Model, expected: Expectation): Control {
  return { label, press: { kind: "form", expected, form, model: model.id } };
}
