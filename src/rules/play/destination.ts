import { type Cell, readCell } from "../battlefield/cells.ts";
import { distanceText, headed, inScale, readDistance, readHeading, type Scale } from "../battlefield/distances.ts";
import { onField } from "../battlefield/field.ts";
import type { Game, Model } from "../state/game.ts";
import type { Ref } from "../state/intents.ts";
import { findModel } from "../state/lookup.ts";
import { byRange, cellOf, foesOf, inPlay } from "../state/pieces.ts";
import { LIMITS } from "../text/limits.ts";
import { candidates, fold, named } from "../text/names.ts";
import { quoted, refuse } from "../text/refusal.ts";

export type Destination =
  /** `partway` settles for getting as near as one move allows. */
  | { kind: "cell"; cell: Cell; partway?: boolean }
  | { kind: "distance"; distance: number }
  | { kind: "model"; model: Model; partway: boolean }
  | { kind: "away" }
  | { kind: "cover" };

function nearestFoe(game: Game, scale: Scale, mover: Model): Model {
  return (
    byRange(game, scale, mover, foesOf(game, mover))[0] ?? refuse(`${mover.name} has no foe here. Name a place to go.`)
  );
}

/** A cell, a model, `4 north`, `towards Zoya`, `nearest`, `away`, `cover`, or with no map a distance. */
export function readDestination(game: Game, scale: Scale, mover: Model, to: Ref): Destination {
  if (typeof to === "number") return { kind: "model", model: findModel(game, to), partway: false };
  if (to.length > LIMITS.notation)
    refuse(`A destination is at most ${LIMITS.notation} characters. Type a cell or a name.`);
  const { field } = game;
  // “cell K9” always means the cell, whatever the models are called.
  const text = fold(to);
  const said = field && text.startsWith("cell ") && readCell(text.slice("cell ".length));
  if (said) return { kind: "cell", cell: said };
  const cell = field && readCell(to);
  const exact = named(game.models, to);
  if (exact && field && cell && onField(field, cell)) {
    refuse(`${quoted(to)} could be the model or the cell. Type “model ${exact.name}” or “cell ${exact.name}”.`);
  }
  if (exact) return { kind: "model", model: exact, partway: false };
  if (cell) return { kind: "cell", cell };

  const [, word, rest = ""] = /^(cell|model|towards?|to) (.+)$/.exec(text) ?? [];
  if (word === "model") return { kind: "model", model: findModel(game, rest), partway: false };
  if (word && word !== "cell") {
    const destination = readDestination(game, scale, mover, rest);
    const aimed = destination.kind === "model" || destination.kind === "cell";
    return aimed && word !== "to" ? { ...destination, partway: true } : destination;
  }
  if (text === "nearest") return { kind: "model", model: nearestFoe(game, scale, mover), partway: true };
  if (text === "away" || text === "cover") return { kind: text };

  const from = cellOf(game, mover);
  const heading = readHeading(to);
  if (heading && from) return { kind: "cell", cell: headed(from, heading, inScale(scale, heading) / scale.perCell) };
  const distance = heading ?? readDistance(to);
  if (distance && !from) return { kind: "distance", distance: inScale(scale, distance) };
  if (candidates(game.models, to).length > 0) {
    const [only, ...others] = candidates(inPlay(game), to).filter((model) => model.id !== mover.id);
    return { kind: "model", model: only && others.length === 0 ? only : findModel(game, to), partway: false };
  }
  return refuse(
    from
      ? `${quoted(to)} is not a place. Type a cell (M12), a character to close with, or a way (4 north).`
      : `${quoted(to)} is not a distance. With no map, say how far (${distanceText(scale, 6)}), and use reach or leave to say whom.`,
  );
}
