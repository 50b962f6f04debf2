import { readCell } from "../../battlefield/cells.ts";
import { distanceText, headed, inScale, readDistance, readHeading, type Scale } from "../../battlefield/distances.ts";
import { onField } from "../../battlefield/field.ts";
import { allTheWay, type Destination } from "../../state/destinations.ts";
import type { Game, Model } from "../../state/game.ts";
import type { Move } from "../../state/intents.ts";
import { findModel, findWho, idsOf } from "../../state/lookup.ts";
import { cellOf, contactsOf, foesOf, inPlay } from "../../state/pieces.ts";
import { placeMeant, thingsOf } from "../../state/places.ts";
import { LIMITS } from "../../text/limits.ts";
import { candidates, fold, named } from "../../text/names.ts";
import { attempt, quoted, Refusal, referToGm, refuse } from "../../text/refusal.ts";
import { withoutAnyway } from "../claims.ts";
import { COVER_IS_OFF, coverCounts } from "./cover.ts";
import type { Journey } from "./move-plan.ts";

/** What was typed is read once, and then means a destination to each model that is sent there. */
type Bearing = (mover: Model) => Destination;

/** A cell, a model, a thing, an edge, `4 north`, `towards Zoya`, `nearest`, `away`, `cover`, or with no map a distance. */
function readDestination(game: Game, scale: Scale, to: string): Bearing {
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
  if (exact && !(field && text.startsWith("cell ") && readCell(text.slice("cell ".length))))
    return () => allTheWay(exact);
  // The start of a thing's name must not take the place of a word such as cover.
  const worded = ["nearest", "away", "cover"].includes(text) || readHeading(to) || readDistance(to);
  const place = worded && !named(thingsOf(game), to) ? undefined : placeMeant(game, to);
  if (place) return () => allTheWay(place);

  const [, word, rest = ""] = /^(model|towards?|to) (.+)$/.exec(text) ?? [];
  if (word === "model") {
    const model = findModel(game, rest);
    return () => allTheWay(model);
  }
  if (word) {
    const bearing = readDestination(game, scale, rest);
    return (mover) => {
      const destination = bearing(mover);
      return "partway" in destination && word !== "to" ? { ...destination, partway: true } : destination;
    };
  }
  if (text === "cover" && !coverCounts(game)) refuse(`${COVER_IS_OFF} Choose another place.`);
  if (text === "nearest" || text === "away" || text === "cover") return () => ({ kind: text });

  const heading = readHeading(to);
  const distance = heading ?? readDistance(field ? to : withoutAnyway(to));
  if (distance && !field) return () => ({ kind: "distance", distance: inScale(scale, distance) });
  if (heading) {
    return (mover) => {
      const from =
        cellOf(game, mover) ?? referToGm(`${mover.name} is not on the battlefield.`, "The GM can use /gm place.");
      const asked = inScale(scale, heading);
      return { kind: "place", place: headed(from, heading, asked / scale.perCell), partway: false, asked };
    };
  }
  if (candidates(game.models, to).length > 0) {
    const standing = candidates(inPlay(game), to);
    const anyone = attempt(() => findModel(game, to));
    return (mover) => {
      const [only, ...others] = standing.filter(({ id }) => id !== mover.id);
      const model = only && others.length === 0 ? only : anyone;
      if (model instanceof Refusal) throw model;
      return allTheWay(model);
    };
  }
  return refuse(
    field
      ? `${quoted(to)} is not a place. Type a cell (M12), a character to close with, or a way (4 north).`
      : `${quoted(to)} is not a distance. With no map, say how far (${distanceText(scale, 6)}), and use reach or leave to say whom.`,
  );
}

/** Reads a move once, for a whole batch. From here on it holds ids, so that no renaming can change what it means. */
export function readJourney(
  game: Game,
  scale: Scale,
  move: Pick<Move, "to" | "reach" | "leave">,
): (mover: Model) => Journey {
  const { to, reach, leave } = move;
  const bearing = typeof to === "string" ? readDestination(game, scale, to) : () => to;
  if (leave && game.field) refuse("The map knows whom a move leaves. Leave that option out.");
  return (mover) => ({
    to: bearing(mover),
    reach: reach ? idsOf(findWho(game, reach, game.field ? game.models : foesOf(game, mover))) : [],
    leave: !leave ? null : fold(leave) === "none" ? [] : idsOf(findWho(game, leave, contactsOf(game, mover))),
  });
}
