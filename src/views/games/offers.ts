import type { Expectation, SeenTable } from "../../records/table.ts";
import type { Cell } from "../../rules/battlefield/cells.ts";
import { cellName } from "../../rules/battlefield/cells.ts";
import type { Scale } from "../../rules/battlefield/distances.ts";
import { distanceText } from "../../rules/battlefield/distances.ts";
import { reachable } from "../../rules/battlefield/paths.ts";
import type { Route } from "../../rules/battlefield/search.ts";
import { UNSTATED_RANGE } from "../../rules/play/plans.ts";
import type { Game, Model } from "../../rules/state/game.ts";
import { canSee, cellOf } from "../../rules/state/pieces.ts";
import { attempt, Refusal } from "../../rules/text/refusal.ts";
import type { Control } from "../message/controls.ts";
import { clipped, plain, subtext } from "../message/markdown.ts";
import type { FormKind } from "../message/presses.ts";
import type { Footing } from "./game-view.ts";

/** A name on a button is cut to this, so that a card's buttons fit two rows on a phone. */
const NAME_ON_BUTTON = 14;

/** A numbered model keeps its number. */
export function shortName({ name }: Model): string {
  const number = / \d+$/.exec(name)?.[0] ?? "";
  return clipped(name.slice(0, name.length - number.length), NAME_ON_BUTTON - number.length) + number;
}

function moreButton({ gameId }: Expectation): Control {
  return { label: "More…", press: { kind: "more", gameId, model: null } };
}

/** A card's buttons: these, with only the first standing out, and then More…. */
export function likely(controls: readonly (Control | false | undefined)[], expected: Expectation): Control[] {
  return [
    ...controls
      .filter((control) => typeof control === "object")
      .map((control, index): Control => ({ ...control, style: index === 0 ? "main" : "plain" })),
    moreButton(expected),
  ];
}

/** What a private sheet can do is not known to the card, so its GM is sent to the panel that knows. */
export function behindMore(done: Control, expected: Expectation): Control[] {
  return [{ ...moreButton(expected), style: "main" }, done];
}

export function formButton(label: string, form: FormKind, model: Model, expected: Expectation): Control {
  return { label, press: { kind: "form", expected, form, model: model.id } };
}

/** Opens the map to choose a cell from, or with no map a form. */
export function moveButton(game: Game, model: Model, expected: Expectation): Control {
  return game.field
    ? { label: "Move…", press: { kind: "cells", expected, purpose: "move", model: model.id, at: null } }
    : formButton("Move…", "move", model, expected);
}

/** With no map and no range stated, an advance starts from the range that a plan would assume. */
export function blindAdvance(model: Model, foe: Model, expected: Expectation): Control {
  const shortcut = { kind: "move", character: model.id, to: "nearest" } as const;
  return { label: `Advance on ${shortName(foe)}`, press: { kind: "assuming", expected, target: foe.id, shortcut } };
}

export function assumedRangeLine(scale: Scale): string {
  return subtext(
    `No range has been stated, so the first button takes it to be ${distanceText(scale, UNSTATED_RANGE)}.`,
  );
}

/** No spot is looked for farther off than this many cells, which keeps a card quick whatever a model's speed. */
const NEARBY = 16;

/** The shortest first. */
export function routesNearby({ ground, cells }: Footing, from: Cell): Route[] {
  return reachable(ground, from, Math.min(cells, NEARBY)).sort((a, b) => a.length - b.length);
}

/** A card's best button, and what must be said about it. */
export interface Advice {
  control?: Control | undefined;
  line?: string | undefined;
}

/** For a shooter with no shot: says so if a wall hides `foe`, and offers the nearest spot that has one. */
export function roundTheWall(game: Game, model: Model, foe: Model, footing: Footing, expected: Expectation): Advice {
  const from = cellOf(game, model);
  if (!from || canSee(game, model, foe)) return {};
  const route = routesNearby(footing, from).find((each) => footing.shotAfter(each));
  const move = route && attempt(() => footing.moveTo(route.to, expected));
  const wall = `🧱 A wall hides ${plain(foe.name)}`;
  if (!route || !move || move instanceof Refusal || move.style === "risky")
    return { line: `${wall}, and no spot nearby has a shot this turn.` };
  return { control: { ...move, label: "Move for a shot" }, line: `${wall}. ${cellName(route.to)} has a shot.` };
}

export function rematchButton({ id }: SeenTable): Control {
  return { label: "Rematch", style: "main", press: { kind: "rematch", gameId: id } };
}
