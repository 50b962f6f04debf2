import { type Cell, readCell } from "../battlefield/cells.ts";
import { distanceText, headed, inScale, readDistance, readHeading, type Scale } from "../battlefield/distances.ts";
import { onField } from "../battlefield/field.ts";
import type { Game, Model } from "../state/game.ts";
import type { Ref } from "../state/intents.ts";
import { findModel } from "../state/lookup.ts";
import { cellOf, inPlay } from "../state/pieces.ts";
import { LIMITS } from "../text/limits.ts";
import { candidates, fold, named } from "../text/names.ts";
import { attempt, quoted, Refusal, refuse } from "../text/refusal.ts";
import { COVER_IS_OFF, coverCounts } from "./cover.ts";

export type Destination =
  /** `partway` settles for getting as near as one move allows. */
  | { kind: "cell"; cell: Cell; partway?: boolean }
  | { kind: "distance"; distance: number }
  | { kind: "model"; model: Model; partway: boolean }
  | { kind: "nearest" }
  | { kind: "away" }
  | { kind: "cover" };

/** A destination once it is known who is nearest. */
export type Goal = Exclude<Destination, { kind: "nearest" }>;

/** What was typed is read once, and then means a destination to each model that is sent there. */
export type Bearing = (mover: Model) => Destination;

/** A cell, a model, `4 north`, `towards Zoya`, `nearest`, `away`, `cover`, or with no map a distance. */
export function readDestination(game: Game, scale: Scale, to: Ref): Bearing {
  const toModel =
    (model: Model): Bearing =>
    () => ({ kind: "model", model, partway: false });
  if (typeof to === "number") return toModel(findModel(game, to));
  if (to.length > LIMITS.notation)
    refuse(`A destination is at most ${LIMITS.notation} characters. Type a cell or a name.`);
  const { field } = game;

  // “cell K9” always means the cell, whatever the models are called.
  const text = fold(to);
  const said = field && text.startsWith("cell ") && readCell(text.slice("cell ".length));
  if (said) return () => ({ kind: "cell", cell: said });

  const cell = field && readCell(to);
  const exact = named(game.models, to);
  if (exact && field && cell && onField(field, cell)) {
    refuse(`${quoted(to)} could be the model or the cell. Type “model ${exact.name}” or “cell ${exact.name}”.`);
  }
  if (exact) return toModel(exact);
  if (cell) return () => ({ kind: "cell", cell });

  const [, word, rest = ""] = /^(cell|model|towards?|to) (.+)$/.exec(text) ?? [];
  if (word === "model") return toModel(findModel(game, rest));
  if (word && word !== "cell") {
    const bearing = readDestination(game, scale, rest);
    return (mover) => {
      const destination = bearing(mover);
      const aimed = destination.kind === "model" || destination.kind === "cell";
      return aimed && word !== "to" ? { ...destination, partway: true } : destination;
    };
  }
  if (text === "cover" && !coverCounts(game)) refuse(`${COVER_IS_OFF} Choose another place.`);
  if (text === "nearest" || text === "away" || text === "cover") return () => ({ kind: text });

  const heading = readHeading(to);
  const distance = heading ?? readDistance(to);
  if (distance && !field) return () => ({ kind: "distance", distance: inScale(scale, distance) });
  if (heading) {
    return (mover) => {
      const from = cellOf(game, mover) ?? refuse(`${mover.name} is not on the battlefield. The GM can use /gm place.`);
      return { kind: "cell", cell: headed(from, heading, inScale(scale, heading) / scale.perCell) };
    };
  }
  if (candidates(game.models, to).length > 0) {
    const standing = candidates(inPlay(game), to);
    const anyone = attempt(() => findModel(game, to));
    return (mover) => {
      const [only, ...others] = standing.filter(({ id }) => id !== mover.id);
      const model = only && others.length === 0 ? only : anyone;
      if (model instanceof Refusal) throw model;
      return { kind: "model", model, partway: false };
    };
  }
  return refuse(
    field
      ? `${quoted(to)} is not a place. Type a cell (M12), a character to close with, or a way (4 north).`
      : `${quoted(to)} is not a distance. With no map, say how far (${distanceText(scale, 6)}), and use reach or leave to say whom.`,
  );
}
