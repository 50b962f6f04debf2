import { type Cell, distance, sameCell } from "../../battlefield/cells.ts";
import { cellsTouching, gap, touching } from "../../battlefield/contact.ts";
import { type Battlefield, cellsAround, terrainAt } from "../../battlefield/field.ts";
import { routeTo } from "../../battlefield/paths.ts";
import { highest } from "../../play/highest.ts";
import { allTheWay } from "../../state/destinations.ts";
import type { Intent } from "../../state/intents.ts";
import type { Option, OptionKind } from "../../state/options.ts";
import { areOpposed, foesTouching, NO_SIDE, sceneOf } from "../../state/pieces.ts";
import { WORTH } from "../../tactics/outlook.ts";
import { SHORT_RANGE } from "../attack-pools.ts";
import { flies } from "../powers/standard.ts";
import type { SuperRules } from "../state.ts";
import { ACTION_COST, isHeld, type SuperGame, type SuperModel } from "../state.ts";
import { shoots } from "../worth.ts";
import { bestTeleport, teleports } from "./teleporting.ts";
import {
  dangerAt,
  type Figure,
  figuresOf,
  gainAt,
  type Rival,
  remoteness,
  travel,
  type Viewpoint,
  viewpointOf,
} from "./viewpoint.ts";

/** Of a large side, only those nearest the foe are considered for the turn. */
const MOST_CANDIDATES = 4;
/** Foes may block the way to a place that the survey liked. */
const MOST_TRIES = 6;

/** What danger counts for where an attack is made from. A shooter can still step back afterwards. */
const RISK = { shot: 0.1, charge: 0.3 };
/** What a full move towards the quarry is worth, as a share of an attack on it. */
const PULL = { closing: 0.5, afterShot: 0.15 };

export const CAUTIOUS_ROUNDS = 6;

/** Care fades as the battle goes on, so that two careful sides, or a careful one and an idle one, still meet. */
function cautionIn(round: number): number {
  return Math.max(0, Math.min(1, (CAUTIOUS_ROUNDS - round) / 4));
}

function cellsInContact({ field, rivals, cell }: Viewpoint, stride: number): Cell[] {
  const cells: Cell[] = [];
  for (const rival of rivals)
    if (gap(field, cell, rival.cell) < stride + 1) cells.push(...cellsTouching(field, rival.cell));
  return cells;
}

/** How a model judges the places that it could go to. */
interface Aim {
  cells: readonly Cell[];
  limit: number;
  /** What a place offers, `length` away, before its danger is counted. */
  appeal(cell: Cell, length: number): number;
  /** No place has more appeal than this, less 1% of it for each cell of the way. */
  ceiling: number;
  /** What danger counts for. */
  care: number;
}

/** The place that most improves on staying put, once free attacks are paid for. */
function bestPlace(
  game: SuperGame,
  viewpoint: Viewpoint,
  { cells, limit, appeal, ceiling, care }: Aim,
): Cell | undefined {
  const { field, figures, side, model, cell: from } = viewpoint;
  if (limit < 1 || isHeld(game, model)) return undefined;
  const guards = viewpoint.rivals.filter((rival) => touching(field, from, rival.cell) && !isHeld(game, rival.model));
  const staying = appeal(from, 0) - care * dangerAt(viewpoint, from);
  const barred = figures.map((figure) => figure.cell);
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    let best: Cell | undefined;
    let most = staying;
    for (const cell of cells) {
      const crow = distance(from, cell);
      if (crow > limit || ceiling * (1 - crow / 100) <= most || terrainAt(field, cell) === "wall") continue;
      const length = travel(viewpoint, cell);
      if (length > limit) continue;
      let value = appeal(cell, length);
      for (const guard of guards) if (!touching(field, cell, guard.cell)) value -= guard.theirs.contact;
      // Danger is the costly part, and can only make a place worse.
      if (value > most && care > 0) value -= care * dangerAt(viewpoint, cell, (value - most) / care);
      if (value <= most || barred.some((other) => sameCell(other, cell))) continue;
      best = cell;
      most = value;
    }
    if (!best) break;
    const foes = figures.filter((figure) => areOpposed(figure.side, side)).map((figure) => figure.cell);
    if (routeTo({ field, foes, allies: [], flies: flies(model.sheet) }, from, best, limit)) return best;
    barred.push(best);
  }
  return undefined;
}

function bestGain({ field, rivals }: Viewpoint, cell: Cell): number {
  let best = 0;
  for (const rival of rivals) best = Math.max(best, gainAt(field, rival, cell));
  return best;
}

function mostFrom({ ours }: Rival): number {
  return Math.max(ours.contact, ours.short);
}

/** The most that an attack on a rival could be worth after a move of `stride`, were there no walls. */
function mostWithin(stride: number, { field, cell: from }: Viewpoint, { ours, cell }: Rival): number {
  const range = gap(field, from, cell) - stride;
  return Math.max(range < 1 ? ours.contact : 0, range <= SHORT_RANGE ? ours.short : 0, ours.long);
}

/** A better place to attack from, with the AP to attack left over. */
function vantage(game: SuperGame, viewpoint: Viewpoint, caution: number): Cell | undefined {
  const { model, rivals } = viewpoint;
  const stride = model.points - ACTION_COST;
  if (bestGain(viewpoint, viewpoint.cell) >= Math.max(...rivals.map(mostFrom))) return undefined;
  const ceiling = Math.max(...rivals.map((rival) => mostWithin(stride, viewpoint, rival)));
  if (ceiling === 0) return undefined;
  const cells = rivals.some(({ ours }) => ours.short > 0)
    ? cellsAround(viewpoint.field, viewpoint.cell, stride)
    : cellsInContact(viewpoint, stride);
  return bestPlace(game, viewpoint, {
    cells,
    limit: stride,
    // Any attack is better than none, which keeps a battle moving.
    appeal: (cell, length) => bestGain(viewpoint, cell) * (1 - length / 100) || -Infinity,
    ceiling,
    care: caution * (shoots(model.sheet) ? RISK.shot : RISK.charge),
  });
}

/** Where to end the turn: near enough to the most rewarding foe, and as safe as that allows. */
function station(game: SuperGame, viewpoint: Viewpoint, caution: number, attacked: boolean): Cell | undefined {
  const { model, rivals } = viewpoint;
  const { ap } = model.sheet;
  const quarry = highest(rivals, (rival) => mostFrom(rival) / (ap + remoteness(viewpoint, rival.cell)));
  if (!quarry) return undefined;
  const content = attacked && shoots(model.sheet);
  const pull = ((content ? PULL.afterShot : PULL.closing) * mostFrom(quarry)) / ap;
  const nearEnough = content ? SHORT_RANGE : 0;
  return bestPlace(game, viewpoint, {
    cells: cellsAround(viewpoint.field, viewpoint.cell, model.points),
    limit: model.points,
    appeal: (cell, length) => -pull * (Math.max(nearEnough, remoteness(quarry, cell)) + length / 100),
    ceiling: 0,
    care: caution,
  });
}

/** The best that a model can do with its attack from where it stands. Having counted the cost, it may catch a friend. */
export function attackFromHere(rules: SuperRules, game: SuperGame, viewpoint: Viewpoint): Intent | undefined {
  const { field, model, cell, rivals } = viewpoint;
  const inReach = rivals.filter((rival) => gainAt(field, rival, cell) > 0);
  if (inReach.length === 0 && !model.sheet.ownPowers) return undefined;
  // Only powers need weighing against each foe, since it matters whom they catch and who is held already.
  const best = model.sheet.ownPowers ? undefined : highest(inReach, (rival) => gainAt(field, rival, cell));
  const targets = (best ? [best] : inReach).map((rival) => rival.model);
  const kinds: OptionKind[] = model.sheet.ownPowers ? ["attack", "blast", "aid"] : ["attack"];
  const options = rules.options(game, model, { kinds, targets, measures: true });
  const fitting = options.filter(({ risk, worth }) => worth > WORTH.blow && risk?.kind !== "free-attack");
  return highest(fitting, ({ worth }) => worth)?.intent;
}

/** Its best option of one of these kinds that is worth making: a healing, hiding or an escape. */
function bestOf(rules: SuperRules, game: SuperGame, model: SuperModel, ...kinds: OptionKind[]): Option | undefined {
  if (!model.sheet.ownPowers && !isHeld(game, model)) return undefined;
  return rules
    .options(game, model, { kinds, targets: [], measures: true })
    .find(({ risk, worth }) => !risk && worth > WORTH.done);
}

/** Whoever has the best attack goes first. Failing any, the rearmost does, and the rest wait for the foe to come on. */
function urgency(viewpoint: Viewpoint): number {
  const { field, model, cell, rivals } = viewpoint;
  const stride = model.points - ACTION_COST;
  let best = 0;
  let nearest = Infinity;
  for (const rival of rivals) {
    const length = travel(viewpoint, rival.cell);
    nearest = Math.min(nearest, length);
    const charge = length - Math.SQRT2 <= stride ? rival.ours.contact : 0;
    best = Math.max(
      best,
      charge,
      gainAt(field, rival, cell),
      length - stride <= SHORT_RANGE ? rival.ours.short / 2 : 0,
    );
  }
  return best > 0 ? best + dangerAt(viewpoint, cell) / 4 : -1 / nearest;
}

function frontRank(field: Battlefield, figures: readonly Figure[], up: Figure[]): Figure[] {
  if (up.length <= MOST_CANDIDATES) return up;
  const foes = figures.filter((figure) => areOpposed(figure.side, up[0]?.side ?? NO_SIDE));
  return up
    .map((figure) => ({ figure, range: Math.min(...foes.map((foe) => gap(field, figure.cell, foe.cell))) }))
    .sort((a, b) => a.range - b.range)
    .slice(0, MOST_CANDIDATES)
    .map(({ figure }) => figure);
}

/** After its attack a fighter stays in its fight, and a shooter that has lost its caution stays where it is. */
function staysPut(game: SuperGame, model: SuperModel, caution: number): boolean {
  return shoots(model.sheet) ? caution === 0 : foesTouching(game, model).length > 0;
}

/** A turn is at most a move, an attack and a move. `regard` may change what each foe counts for. */
export function moveOnMap(
  rules: SuperRules,
  game: SuperGame,
  field: Battlefield,
  up: readonly SuperModel[],
  regard = (viewpoint: Viewpoint): Viewpoint => viewpoint,
): Intent {
  const { turn, round, lastShot } = sceneOf(game);
  const [first] = up;
  const caution = cautionIn(round);
  const struggle = first && turn.attacked && bestOf(rules, game, first, "escape");
  if (struggle) return struggle.intent;
  // A move clears the last shot, so without one this model has attacked and then moved.
  if (turn.attacked && first && (!lastShot || staysPut(game, first, caution)))
    return { kind: "done", character: first.id };
  const figures = figuresOf(game);
  const viewpoints = frontRank(
    field,
    figures,
    figures.filter((figure) => up.includes(figure.model)),
  ).map((figure) => regard(viewpointOf(game, field, figures, figure)));
  const viewpoint = viewpoints.length > 1 ? highest(viewpoints, urgency) : viewpoints[0];
  if (!viewpoint) return { kind: "done", character: first?.id };

  const character = viewpoint.model.id;
  const go = (cell: Cell | undefined): Intent | undefined => cell && { kind: "move", character, to: allTheWay(cell) };
  const done: Intent = { kind: "done", character };
  if (turn.attacked) return go(station(game, viewpoint, caution, true)) ?? done;
  const { model } = viewpoint;
  const otherwise = (): Intent | undefined =>
    attackFromHere(rules, game, viewpoint) ?? bestOf(rules, game, model, "escape", "aid")?.intent;
  // A teleport may leave a walk still to make.
  if (turn.spent && !teleports(model.sheet)) return otherwise() ?? done;
  const walk = vantage(game, viewpoint, caution);
  const healing = bestOf(rules, game, model, "aid");
  if (healing && healing.worth > WORTH.blow + bestGain(viewpoint, walk ?? viewpoint.cell)) return healing.intent;
  return (
    bestTeleport(game, viewpoint, walk ?? viewpoint.cell) ??
    go(walk) ??
    otherwise() ??
    go(station(game, viewpoint, caution, false)) ??
    done
  );
}
