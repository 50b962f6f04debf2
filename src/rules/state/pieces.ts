import type { Cell } from "../battlefield/cells.ts";
import { sameCell } from "../battlefield/cells.ts";
import { gap, touching } from "../battlefield/contact.ts";
import type { Scale } from "../battlefield/distances.ts";
import type { Battlefield } from "../battlefield/field.ts";
import type { Ground } from "../battlefield/paths.ts";
import { inSight } from "../battlefield/sight.ts";
import { referToGm, refuse } from "../text/refusal.ts";
import type { Game, Model, ModelOf, Piece, Scene, SceneOf } from "./game.ts";
import { ownerOf } from "./lookup.ts";

/** The side of a bystander, who is nobody's foe and nobody's ally. */
export const NO_SIDE = -1;

type Stated = Scene["ranges"][number];

export function sceneOf<G extends Game>(game: G): SceneOf<G> {
  return (
    game.scene ?? referToGm("No scene is under way.", "/scene start begins one; until then, /act and /roll are free.")
  );
}

export function pieceOf(game: Game, model: Model): Piece | undefined {
  return game.scene?.pieces.find((piece) => piece.model === model.id);
}

/** Standing, and in the scene. */
export function isInPlay(game: Game, model: Model): boolean {
  return model.vitality > 0 && pieceOf(game, model)?.left === false;
}

/** The standing models in the scene whose pieces pass a test. */
function inPlayWhere<G extends Game>(game: G, test: (piece: Piece) => boolean): ModelOf<G>[] {
  const pieces = piecesById(game);
  return game.models.filter(({ id, vitality }) => {
    const piece = pieces[id];
    return vitality > 0 && piece !== undefined && !piece.left && test(piece);
  });
}

export function inPlay<G extends Game>(game: G): ModelOf<G>[] {
  return inPlayWhere(game, () => true);
}

/** Everyone in play but the bystanders. */
export function fighters<G extends Game>(game: G): ModelOf<G>[] {
  return inPlayWhere(game, ({ side }) => side !== NO_SIDE);
}

export function isBystander(game: Game, model: Model): boolean {
  return model.side === "none" && pieceOf(game, model) !== undefined;
}

/** It is no player's, but has been put on a player's side apart from its team. */
export function hasComeOver(game: Game, model: Model): boolean {
  if (!model.side || model.side === "none" || typeof ownerOf(game, model) === "number") return false;
  const isPlayers = (ally: Model): boolean => !ally.side && typeof ownerOf(game, ally) === "number";
  return model.side === "players" || alliesOf(game, model).some(isPlayers);
}

/** Of several models, those that keep their team's side. If none does, all of them. */
export function butTheTurned<M extends Model>(models: readonly M[]): M[] {
  const loyal = models.filter(({ side }) => !side);
  return loyal.length > 0 ? loyal : [...models];
}

function takesTurns({ scene, tabletop }: Game, { from, side }: Piece): boolean {
  return side !== NO_SIDE && (!scene?.free || Boolean(tabletop)) && from <= (scene?.round ?? 0);
}

/** In a scene with turns, in play, and neither a bystander nor a newcomer still waiting for the next round. */
export function isActing(game: Game, model: Model): boolean {
  const piece = pieceOf(game, model);
  return model.vitality > 0 && piece?.left === false && takesTurns(game, piece);
}

export function actingThisRound<G extends Game>(game: G): ModelOf<G>[] {
  return inPlayWhere(game, (piece) => takesTurns(game, piece));
}

export function requireInPlay(game: Game, model: Model): void {
  if (model.vitality === 0) refuse(`${model.name} is out. Choose someone who is standing.`);
  if (!isInPlay(game, model)) refuse(notInScene(game, model));
}

export function hasAskedToJoin(game: Game, { id }: Model): boolean {
  return game.questions.some((question) => question.kind === "join" && question.models.includes(id));
}

export function notInScene(game: Game, model: Model): string {
  return hasAskedToJoin(game, model)
    ? `${model.name} has asked to join this scene, and waits for the GM's yes.`
    : `${model.name} is not in this scene. /scene join brings a character in.`;
}

export function sideOf(game: Game, model: Model): number {
  return pieceOf(game, model)?.side ?? NO_SIDE;
}

export function areOpposed(side: number, other: number): boolean {
  return side !== other && side !== NO_SIDE && other !== NO_SIDE;
}

export function areFoes(game: Game, a: Model, b: Model): boolean {
  return areOpposed(sideOf(game, a), sideOf(game, b));
}

export function cellOf(game: Game, model: Model): Cell | null {
  return pieceOf(game, model)?.cell ?? null;
}

export function foesOf<G extends Game>(game: G, model: Model): ModelOf<G>[] {
  const side = sideOf(game, model);
  return inPlayWhere(game, (piece) => areOpposed(piece.side, side));
}

export function alliesOf<G extends Game>(game: G, model: Model): ModelOf<G>[] {
  const side = sideOf(game, model);
  return side === NO_SIDE ? [] : inPlayWhere(game, (piece) => piece.side === side && piece.model !== model.id);
}

/** Indexed by the model's id, for when many are wanted. */
function piecesById(game: Game): (Piece | undefined)[] {
  const pieces: Piece[] = [];
  for (const piece of game.scene?.pieces ?? []) pieces[piece.model] = piece;
  return pieces;
}

export function cellsOf(game: Game, models: readonly Model[]): Cell[] {
  const pieces = piecesById(game);
  return models.map(({ id }) => pieces[id]?.cell ?? null).filter((cell) => cell !== null);
}

/** The standing models whose cells pass a test. */
export function standingWhere<G extends Game>(game: G, test: (cell: Cell) => boolean): ModelOf<G>[] {
  return inPlayWhere(game, ({ cell }) => cell !== null && test(cell));
}

export function groundFor(game: Game, field: Battlefield, model: Model, flies: boolean): Ground {
  const side = sideOf(game, model);
  const pieces = piecesById(game);
  const [foes, allies]: [Cell[], Cell[]] = [[], []];
  for (const { id, vitality } of game.models) {
    const piece = pieces[id];
    if (vitality > 0 && id !== model.id && piece?.cell && !piece.left)
      (areOpposed(piece.side, side) ? foes : allies).push(piece.cell);
  }
  return { field, foes, allies, flies };
}

export function statedBetween(
  game: Game,
  { id: a }: Pick<Model, "id">,
  { id: b }: Pick<Model, "id">,
): Stated | undefined {
  return game.scene?.ranges.find(({ between }) =>
    between[0] === a ? between[1] === b : between[0] === b && between[1] === a,
  );
}

/** Every range that has been stated from a model, by the other's id. */
export function statedFrom(game: Game, { id }: Model): Map<number, number> {
  const ranges = new Map<number, number>();
  for (const { between, range } of game.scene?.ranges ?? []) {
    if (between[0] === id) ranges.set(between[1], range);
    else if (between[1] === id) ranges.set(between[0], range);
  }
  return ranges;
}

/** The other of a pair, if this is one of them. */
function partnerOf({ between }: Stated, id: number): number | undefined {
  return between[0] === id ? between[1] : between[1] === id ? between[0] : undefined;
}

/**
 * Gives a model the ranges that follow from its going so far. The rest lapse, though those to the models in `kept` are
 * still assumed. A pair that stays keeps its place on the card.
 */
export function restateFrom(
  game: Game,
  { id }: Model,
  ranges: ReadonlyMap<number, number>,
  length: number,
  kept: readonly number[] = [],
): void {
  const scene = sceneOf(game);
  const lapsed: NonNullable<Scene["lapsed"]> = [];
  const own = new Map<number, (typeof lapsed)[number]>();
  for (const each of scene.lapsed ?? []) {
    const other = partnerOf(each, id);
    if (other === undefined) lapsed.push(each);
    else own.set(other, { ...each, drift: each.drift + length });
  }
  const unplaced = new Map(ranges);
  const standing: Stated[] = [];
  for (const stated of scene.ranges) {
    const other = partnerOf(stated, id);
    if (other === undefined) {
      standing.push(stated);
      continue;
    }
    const range = unplaced.get(other);
    unplaced.delete(other);
    if (range !== undefined) standing.push(range > 0 ? { ...stated, range } : { between: stated.between, range });
    else {
      // A guess does not take the place of what was known before it.
      if (!stated.assumed || own.get(other)?.assumed || !own.has(other)) own.set(other, { ...stated, drift: length });
      if (stated.range > 0 && kept.includes(other)) standing.push({ ...stated, assumed: true });
    }
  }
  for (const [other, range] of unplaced) standing.push({ between: [id, other], range });
  for (const [other, each] of own) if (ranges.get(other) !== 0) lapsed.push(each);
  scene.ranges = standing;
  if (scene.lapsed || lapsed.length > 0) scene.lapsed = lapsed;
}

/** Forgets all that is known of the pairs that pass a test. */
export function forgetRanges(scene: Scene, test: (a: number, b: number) => boolean): void {
  const stays = ({ between }: Stated): boolean => !test(between[0], between[1]);
  scene.ranges = scene.ranges.filter(stays);
  if (scene.lapsed) scene.lapsed = scene.lapsed.filter(stays);
}

function statedRange(game: Game, a: Model, b: Model): number | null {
  return statedBetween(game, a, b)?.range ?? null;
}

/** Edge to edge: measured on a map, and otherwise as last stated, if it ever was. */
export function rangeBetween(game: Game, scale: Scale, a: Model, b: Model): number | null {
  const [from, to] = [cellOf(game, a), cellOf(game, b)];
  return game.field && from && to ? gap(game.field, from, to) * scale.perCell : statedRange(game, a, b);
}

/** The same from one model, ready to be asked of many others. */
export function rangesFrom(game: Game, scale: Scale, model: Model): (other: Model) => number | null {
  const { field } = game;
  const from = cellOf(game, model);
  if (!field || !from) {
    const stated = statedFrom(game, model);
    return ({ id }) => stated.get(id) ?? null;
  }
  const pieces = piecesById(game);
  return ({ id }) => {
    const to = pieces[id]?.cell;
    return to ? gap(field, from, to) * scale.perCell : null;
  };
}

/** The ids of a model and of all that ride with it. */
function ridingWith(game: Game, model: Model): number[] {
  const vehicle = pieceOf(game, model)?.rides ?? model.id;
  return [vehicle, ...sceneOf(game).pieces.flatMap((piece) => (piece.rides === vehicle ? piece.model : []))];
}

/** A range to a vehicle, or to a rider, is the range to all who ride together. */
export function stateRange(game: Game, a: Model, b: Model, range: number): void {
  const scene = sceneOf(game);
  const [ours, theirs] = [ridingWith(game, a), ridingWith(game, b)];
  for (const one of ours.includes(b.id) ? [] : ours) {
    for (const other of theirs) {
      const known = statedBetween(game, { id: one }, { id: other });
      if (known) {
        known.range = range;
        delete known.assumed;
      } else scene.ranges.push({ between: [one, other], range });
      if (scene.lapsed) scene.lapsed = scene.lapsed.filter((each) => partnerOf(each, one) !== other);
    }
  }
}

export function inContact(game: Game, a: Model, b: Model): boolean {
  if (a.id === b.id) return false;
  const from = cellOf(game, a);
  const to = cellOf(game, b);
  if (!game.field || !from || !to) return statedRange(game, a, b) === 0;
  return sameCell(from, to) ? ridingWith(game, a).includes(b.id) : touching(game.field, from, to);
}

/** The models in play that touch this one, friend or foe. */
export function contactsOf<G extends Game>(game: G, model: Model): ModelOf<G>[] {
  const { field } = game;
  const from = cellOf(game, model);
  if (field && from) return standingWhere(game, (cell) => touching(field, from, cell));
  const ranges = statedFrom(game, model);
  return inPlayWhere(game, (piece) => ranges.get(piece.model) === 0);
}

export function foesTouching<G extends Game>(game: G, model: Model): ModelOf<G>[] {
  return contactsOf(game, model).filter((other) => areFoes(game, other, model));
}

export function canSee(game: Game, a: Model, b: Model): boolean {
  const [from, to] = [cellOf(game, a), cellOf(game, b)];
  return !game.field || !from || !to || inSight(game.field, from, to);
}

/** Nearest first. Those at no known range come last. */
export function byRange<M extends Model>(game: Game, scale: Scale, model: Model, others: readonly M[]): M[] {
  const rangeTo = rangesFrom(game, scale, model);
  const ranged = others.map((other) => ({ other, range: rangeTo(other) ?? Number.MAX_VALUE }));
  return ranged.sort((a, b) => a.range - b.range).map(({ other }) => other);
}

export function markShot(game: Game, attacker: Model, target: Model, hit: boolean): void {
  const piece = pieceOf(game, attacker);
  if (piece) piece.lastTarget = target.id;
  const [from, to] = [cellOf(game, attacker), cellOf(game, target)];
  if (game.scene && from && to) game.scene.lastShot = { from, to, hit };
}

/** What a scene is called, if nobody names it. */
export function usualSceneName({ field }: Game): string {
  return field?.name ?? "The scene";
}
