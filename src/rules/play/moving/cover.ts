import { terrainAt } from "../../battlefield/field.ts";
import type { Game, Model } from "../../state/game.ts";
import type { Attack } from "../../state/intents.ts";
import { cellOf, sceneOf } from "../../state/pieces.ts";

/** With no map, a game's turn lists the models that were last said to be in cover. */
type Covering = Game<unknown, { covered?: number[] | undefined }>;

/** Cover counts, unless the game has a setting for it and that is off. */
export function coverCounts(game: Game): boolean {
  return game.settings.cover !== "off";
}

export const COVER_IS_OFF = "Cover does nothing in this game: its setting is off.";

export function inCover(game: Game, model: Model): boolean {
  if (!game.field) return (game as Covering).scene?.turn.covered?.includes(model.id) ?? false;
  const cell = cellOf(game, model);
  return cell !== null && terrainAt(game.field, cell) === "cover";
}

export function stateCover(game: Covering, model: Model, covered: boolean): void {
  const { turn } = sceneOf(game);
  const others = turn.covered?.filter((id) => id !== model.id) ?? [];
  if (covered !== inCover(game, model)) turn.covered = covered ? [...others, model.id] : others;
}

/** A form has no room for a box of its own, so cover may follow the range: “12 in cover”. */
export function withCoverApart(intent: Attack): Attack {
  const [, range, place] = /^(.*?)[\s,]*\b(?:in )?(?:the )?(cover|open|no cover)\s*$/i.exec(intent.range ?? "") ?? [];
  return place ? { ...intent, range, cover: place.toLowerCase() === "cover" } : intent;
}
