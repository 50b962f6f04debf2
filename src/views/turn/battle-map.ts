import { FIELD_SIZE, readCell } from "../../rules/battlefield/cells.ts";
import { distanceText } from "../../rules/battlefield/distances.ts";
import { type Battlefield, onField, withoutCover } from "../../rules/battlefield/field.ts";
import { conditionOf } from "../../rules/play/conditions.ts";
import { coverCounts } from "../../rules/play/moving/cover.ts";
import { asSet } from "../../rules/play/scene/draft.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import { CONDITION_NAMES } from "../../rules/state/conditions.ts";
import { findModel, modelById } from "../../rules/state/lookup.ts";
import { cellOf } from "../../rules/state/pieces.ts";
import { thingMeant } from "../../rules/state/places.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import { reachOf } from "../../rules/tactics/spots.ts";
import { fold, named } from "../../rules/text/names.ts";
import { refuse } from "../../rules/text/refusal.ts";
import type { Marks } from "../games/game-view.ts";
import { viewOf } from "../games/registry.ts";
import type { MapPicture } from "../map/picture.ts";
import type { Reply } from "../message/reply.ts";
import { thingMarks } from "./things.ts";

const NO_MARKS: Marks = { active: [], acted: [], held: [] };

/** `all`, a character, a thing or a cell. */
export function readAround(game: Seen, typed: string): MapPicture["around"] {
  if (fold(typed) === "all") return "all";
  const cell = named(game.models, typed) ? null : readCell(typed);
  if (cell && game.field && onField(game.field, cell)) return cell;
  const [thingAt] = thingMeant(game, typed)?.cells ?? [];
  if (thingAt) return thingAt;
  const model = findModel(game, typed);
  return cellOf(game, model) ?? refuse(`${model.name} is not on the battlefield. Name a cell, or all.`);
}

/** Null in a game with no map. Finding where a model can go takes a while, so it waits until it is wanted. */
export function pictureOf(game: Seen, around: MapPicture["around"] = null): (() => MapPicture) | null {
  const { field } = game;
  let picture: MapPicture | undefined;
  return field && (() => (picture ??= composed(game, field, around)));
}

function composed(game: Seen, field: Battlefield, around: MapPicture["around"]): MapPicture {
  const { scene } = game;
  const view = viewOf(game);
  const { scale } = rulesOf(game);
  const { active, acted, held } = scene ? view.marks(game) : NO_MARKS;
  const [mover, another] = active;
  const up = [
    ...(scene ? rulesOf(game).up(game) : []).map(({ id }) => id),
    ...game.questions.map(({ model }) => model),
  ];
  const tokens = (scene?.pieces ?? []).flatMap(({ model: id, side, cell }) => {
    const model = modelById(game, id);
    if (!model || !cell) return [];
    const { name, vitality, maxVitality } = model;
    return {
      name,
      cell,
      side,
      vitality,
      maxVitality,
      active: active.includes(model),
      up: up.includes(id),
      acted: acted.includes(model),
      conditions: CONDITION_NAMES.filter(
        (name) => conditionOf(game, model, name) || (name === "held" && held.includes(model)),
      ),
    };
  });
  return {
    field: coverCounts(game) ? field : withoutCover(field),
    title: scene?.free ? scene.name : scene?.round ? `${scene.name} · Round ${scene.round}` : field.name,
    scale: `1 cell = ${distanceText(scale, scale.perCell)}`,
    sides: scene?.sides ?? [],
    tokens,
    things: thingMarks(game),
    ...(mover && !another ? reachOf(rulesOf(game), game, mover) : { reach: [], reachAndAttack: [] }),
    lastMove: scene?.lastMove ?? null,
    lastShot: scene?.lastShot ?? null,
    around: around ?? (scene ? null : "all"),
  };
}

/** A picture is stretched to fill its grid. Up to a tenth of that goes unnoticed. */
function fitOf(field: Battlefield, picture: { width: number; height: number }, begun: boolean): string {
  const height = Math.round((field.width * picture.height) / picture.width);
  if (Math.abs(height - field.height) <= field.height / 10) return "The picture fits its grid.";
  const fits = !begun && height >= FIELD_SIZE.least && height <= FIELD_SIZE.most;
  const advice = fits
    ? `\`map:${field.width}x${height}\` with the same picture keeps its shape.`
    : "Crop it, to keep its shape.";
  return `The picture is stretched to fill ${field.width} by ${field.height} cells. ${advice}`;
}

/** For the GM, who has to see which cells its walls fall in. */
export function backdropReply(game: Seen, picture: { width: number; height: number }): Reply | null {
  const set = asSet(game, rulesOf(game));
  return (
    set.field && { content: fitOf(set.field, picture, Boolean(game.scene?.begun)), picture: pictureOf(set, "all") }
  );
}
