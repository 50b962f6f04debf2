import { type Cell, readCell } from "../../battlefield/cells.ts";
import { distanceText, headed, inScale, readDistance, readHeading, type Scale } from "../../battlefield/distances.ts";
import { onField } from "../../battlefield/field.ts";
import type { Game, Model } from "../../state/game.ts";
import type { Ref } from "../../state/intents.ts";
import { findModel } from "../../state/lookup.ts";
import { cellOf, inPlay } from "../../state/pieces.ts";
import { placeMeant, thingMeant, thingsOf } from "../../state/places.ts";
import type { Place } from "../../state/things.ts";
import { LIMITS } from "../../text/limits.ts";
import { candidates, fold, named } from "../../text/names.ts";
import { attempt, quoted, Refusal, referToGm, refuse } from "../../text/refusal.ts";
import { COVER_IS_OFF, coverCounts } from "./cover.ts";

export type Destination =
  /** `partway` settles for getting as near as one move allows. `asked` is the length of a way, as in `4 north`. */
  | { kind: "cell"; cell: Cell; partway?: boolean; asked?: number }
  | { kind: "distance"; distance: number }
  | { kind: "model"; model: Model; partway: boolean }
  | { kind: "place"; place: Place; partway: boolean }
  | { kind: "nearest" }
  | { kind: "away" }
  | { kind: "cover" };

/** A destination once it is known who is nearest. */
export type Goal = Exclude<Destination, { kind: "nearest" }>;

/** What was typed is read once, and then means a destination to each model that is sent there. */
export type Bearing = (mover: Model) => Destination;

/** A cell, a model, a thing, an edge, `4 north`, `towards Zoya`, `nearest`, `away`, `cover`, or with no map a distance. */
export function readDestination(game: Game, scale: Scale, to: Ref): Bearing {
  const toModel =
    (model: Model): Bearing =>
    () => ({ kind: "model", model, partway: false });
  const toPlace =
    (place: Place): Bearing =>
    () =>
      "x" in place ? { kind: "cell", cell: place } : { kind: "place", place, partway: false };
  if (typeof to === "number") return thingMeant(game, to) ? toPlace({ thing: to }) : toModel(findModel(game, to));
  if (to.length > LIMITS.notation)
    refuse(`A destination is at most ${LIMITS.notation} characters. Type a cell or a name.`);
  const { field } = game;

  const text = fold(to);

  const cell = field && readCell(to);
  const exact = named(game.models, to);
  if (exact && field && cell && onField(field, cell)) {
    refuse(`${quoted(to)} could be the model or the cell. Type “model ${exact.name}” or “cell ${exact.name}”.`);
  }
  // “cell K9” always means the cell, whatever the models are called.
  if (exact && !(field && text.startsWith("cell ") && readCell(text.slice("cell ".length)))) return toModel(exact);
  // The start of a thing's name must not take the place of a word such as cover.
  const worded = ["nearest", "away", "cover"].includes(text) || readHeading(to) || readDistance(to);
  const place = worded && !named(thingsOf(game), to) ? undefined : placeMeant(game, to);
  if (place) return toPlace(place);

  const [, word, rest = ""] = /^(model|towards?|to) (.+)$/.exec(text) ?? [];
  if (word === "model") return toModel(findModel(game, rest));
  if (word) {
    const bearing = readDestination(game, scale, rest);
    return (mover) => {
      const destination = bearing(mover);
      const aimed = destination.kind === "model" || destination.kind === "cell" || destination.kind === "place";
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
      const from =
        cellOf(game, mover) ?? referToGm(`${mover.name} is not on the battlefield.`, "The GM can use /gm place.");
      const asked = inScale(scale, heading);
      return { kind: "cell", cell: headed(from, heading, asked / scale.perCell), asked };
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
