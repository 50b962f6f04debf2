import type { Expectation } from "../../records/table.ts";
import type { Game, Model } from "../../rules/state/game.ts";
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

/** With no `model`, it is for the presser's own. */
export function formButton(label: string, form: FormKind, model: Model | null, expected: Expectation): Control {
  return { label, press: { kind: "form", expected, form, model: model?.id ?? null } };
}

/** Opens the map to choose a cell from, or with no map a form. */
export function moveButton(game: Game, model: Model, expected: Expectation): Control {
  return game.field
    ? { label: "Move…", press: { kind: "cells", expected, purpose: "move", model: model.id, at: null } }
    : formButton("Move…", "move", model, expected);
}
