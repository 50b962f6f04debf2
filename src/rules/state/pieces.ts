import { type Cell, gap, touching } from "../battlefield/cells.ts";
import type { Scale } from "../battlefield/distances.ts";
import type { Battlefield } from "../battlefield/field.ts";
import type { Ground } from "../battlefield/paths.ts";
import { inSight } from "../battlefield/sight.ts";
import { refuse } from "../text/refusal.ts";
import type { Game, Model, ModelOf, Piece, Scene, SceneOf } from "./game.ts";

type Stated = Scene["ranges"][number];

function pairKey([a, b]: readonly [number, number]): number {
  const [low, high] = a < b ? [a, b] : [b, a];
  return (high * (high + 1)) / 2 + low;
}

export function sceneOf<G extends Game>(game: G): SceneOf<G> {
  return game.scene ?? refuse("No scene is under way. /scene start begins one; until then, /act and /roll are free.");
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
  const ids = new Set<number>();
  for (const piece of game.scene?.pieces ?? []) if (!piece.left && test(piece)) ids.add(piece.model);
  return game.models.filter((model) => model.vitality > 0 && ids.has(model.id));
}

export function inPlay<G extends Game>(game: G): ModelOf<G>[] {
  return inPlayWhere(game, () => true);
}

/** In play, and no newcomer still waiting for the next round. */
export function isActing(game: Game, model: Model): boolean {
  return isInPlay(game, model) && (pieceOf(game, model)?.from ?? 0) <= (game.scene?.round ?? 0);
}

export function actingThisRound<G extends Game>(game: G): ModelOf<G>[] {
  return inPlayWhere(game, ({ from }) => from <= (game.scene?.round ?? 0));
}

export function requireInPlay(game: Game, model: Model): void {
  if (model.vitality === 0) refuse(`${model.name} is out. Choose someone who is standing.`);
  if (!isInPlay(game, model)) refuse(`${model.name} is not in this scene. /scene join brings a character in.`);
}

export function sideOf(game: Game, model: Model): number {
  return pieceOf(game, model)?.side ?? -1;
}

export function cellOf(game: Game, model: Model): Cell | null {
  return pieceOf(game, model)?.cell ?? null;
}

export function foesOf<G extends Game>(game: G, model: Model): ModelOf<G>[] {
  const side = sideOf(game, model);
  return inPlayWhere(game, (piece) => piece.side !== side);
}

export function alliesOf<G extends Game>(game: G, model: Model): ModelOf<G>[] {
  const side = sideOf(game, model);
  return inPlayWhere(game, (piece) => piece.side === side && piece.model !== model.id);
}

export function cellsOf(game: Game, models: readonly Model[]): Cell[] {
  return models.map((model) => cellOf(game, model)).filter((cell) => cell !== null);
}

export function groundFor(game: Game, field: Battlefield, model: Model, flies: boolean): Ground {
  return { field, foes: cellsOf(game, foesOf(game, model)), allies: cellsOf(game, alliesOf(game, model)), flies };
}

function statedBetween(game: Game, a: Model, b: Model): Stated | undefined {
  const key = pairKey([a.id, b.id]);
  return game.scene?.ranges.find(({ between }) => pairKey(between) === key);
}

function statedRange(game: Game, a: Model, b: Model): number | null {
  return statedBetween(game, a, b)?.range ?? null;
}

/** Edge to edge: measured on a map, and otherwise as last stated, if it ever was. */
export function rangeBetween(game: Game, scale: Scale, a: Model, b: Model): number | null {
  const [from, to] = [cellOf(game, a), cellOf(game, b)];
  return from && to ? gap(from, to) * scale.perCell : statedRange(game, a, b);
}

/** Remembers one range for each of these pairs, or with null forgets theirs. */
export function stateRanges(game: Game, pairs: readonly (readonly [Model, Model])[], range: number | null): void {
  if (pairs.length === 0) return;
  const scene = sceneOf(game);
  const stated = new Map<number, Stated["between"]>(pairs.map(([a, b]) => [pairKey([a.id, b.id]), [a.id, b.id]]));
  scene.ranges = scene.ranges.filter(({ between }) => !stated.has(pairKey(between)));
  if (range !== null) for (const between of stated.values()) scene.ranges.push({ between, range });
}

export function stateRange(game: Game, a: Model, b: Model, range: number | null): void {
  const known = statedBetween(game, a, b);
  if (known && range !== null) known.range = range;
  else stateRanges(game, [[a, b]], range);
}

export function inContact(game: Game, a: Model, b: Model): boolean {
  if (a.id === b.id) return false;
  const from = cellOf(game, a);
  const to = cellOf(game, b);
  return from && to ? touching(from, to) : statedRange(game, a, b) === 0;
}

export function foesTouching<G extends Game>(game: G, model: Model): ModelOf<G>[] {
  return foesOf(game, model).filter((foe) => inContact(game, model, foe));
}

export function canSee(game: Game, a: Model, b: Model): boolean {
  const [from, to] = [cellOf(game, a), cellOf(game, b)];
  return !game.field || !from || !to || touching(from, to) || inSight(game.field, from, to);
}

/** Nearest first. Those at no known range come last. */
export function byRange<M extends Model>(game: Game, scale: Scale, model: Model, others: readonly M[]): M[] {
  const ranged = others.map((other) => ({ other, range: rangeBetween(game, scale, model, other) ?? Number.MAX_VALUE }));
  return ranged.sort((a, b) => a.range - b.range).map(({ other }) => other);
}

export function markShot(game: Game, attacker: Model, target: Model, hit: boolean): void {
  const [from, to] = [cellOf(game, attacker), cellOf(game, target)];
  if (game.scene && from && to) game.scene.lastShot = { from, to, hit };
}
