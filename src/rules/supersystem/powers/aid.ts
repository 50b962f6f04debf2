import { type Cell, cellName, steps } from "../../battlefield/cells.ts";
import { touching } from "../../battlefield/contact.ts";
import { type Battlefield, onField, terrainAt } from "../../battlefield/field.ts";
import { inSight } from "../../battlefield/sight.ts";
import type { MovePlan } from "../../play/moving/move-plan.ts";
import { noteDisplaced } from "../../play/things/things.ts";
import {
  alliesOf,
  cellOf,
  cellsOf,
  contactsOf,
  foesTouching,
  inPlay,
  pieceOf,
  restateFrom,
  sceneOf,
} from "../../state/pieces.ts";
import { partyOf } from "../../state/riders.ts";
import type { SuperGame, SuperModel, SuperStep } from "../state.ts";

const NEARBY = [-2, -1, 0, 1, 2];
const STEPS = NEARBY.flatMap((x) => NEARBY.map((y) => ({ x, y }))).sort(
  (a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y),
);

/** The shortest step that takes both models, still touching, at least 1″ from everyone else. */
function stepAway(game: SuperGame, field: Battlefield, pair: readonly SuperModel[]): Cell[] | undefined {
  const others = cellsOf(
    game,
    inPlay(game).filter((model) => !pair.includes(model)),
  );
  const from = cellsOf(game, pair);
  const clear = (to: Cell, start: Cell | undefined): boolean =>
    start !== undefined &&
    onField(field, to) &&
    terrainAt(field, to) !== "wall" &&
    others.every((other) => steps(other, to) > 1) &&
    inSight(field, start, to);
  for (const by of STEPS) {
    const cells = from.map(({ x, y }) => ({ x: x + by.x, y: y + by.y }));
    const [a, b] = cells;
    if (a && b && touching(field, a, b) && clear(a, from[0]) && clear(b, from[1])) return cells;
  }
  return undefined;
}

function split(game: SuperGame, pair: readonly SuperModel[]): Cell[] | undefined {
  const ids = pair.map(({ id }) => id);
  if (sceneOf(game).turn.holds.some(({ holder, held }) => ids.includes(holder) || ids.includes(held))) return undefined;
  if (game.field) {
    const cells = stepAway(game, game.field, pair);
    for (const [index, model] of pair.entries()) {
      const piece = pieceOf(game, model);
      if (piece && cells) piece.cell = cells[index] ?? piece.cell;
    }
    return cells;
  }
  // They are an inch from those whom they touched, and at no known range from the rest.
  for (const model of pair) {
    const ranges = contactsOf(game, model).map(({ id }) => [id, ids.includes(id) ? 0 : 1] as const);
    restateFrom(game, model, new Map(ranges), 1);
  }
  return [];
}

/** Aid: whoever joins an ally that faces several foes draws one of them off, into a fight of their own. */
export function giveAid(step: SuperStep, mover: SuperModel, plan: MovePlan<SuperModel>): void {
  const { game } = step;
  // Whoever has reached nobody has joined no fight.
  if (plan.reaches.length === 0 || game.scene?.free) return;
  const met = foesTouching(game, mover);
  if (met.length === 0) return;
  const fighting = new Set(met.flatMap((foe) => contactsOf(game, foe)));
  for (const ally of alliesOf(game, mover)) {
    if (!fighting.has(ally)) continue;
    const fight = foesTouching(game, ally);
    const joined = fight.filter((foe) => met.includes(foe));
    const wasInIt = fight.some((foe) => plan.leaves.includes(foe)) || joined.some((foe) => !plan.reaches.includes(foe));
    if (fight.length < 2 || wasInIt) continue;
    const foe = joined.find(({ id }) => id === plan.towards?.id) ?? nearest(game, mover, joined);
    if (!foe || [mover, foe].some((model) => partyOf(game, model).length > 1)) continue;
    const cells = split(game, [mover, foe]);
    if (cells) noteDisplaced(game, foe);
    step.events.push({
      kind: "aid",
      name: mover.name,
      ally: ally.name,
      foe: foe.name,
      cells: cells?.map(cellName) ?? [],
      split: cells !== undefined,
    });
    return;
  }
}

/** All of them touch the mover, so nearness is between centres. */
function nearest(game: SuperGame, mover: SuperModel, foes: readonly SuperModel[]): SuperModel | undefined {
  const at = cellOf(game, mover);
  const squarely = foes.find((foe) => cellOf(game, foe)?.x === at?.x || cellOf(game, foe)?.y === at?.y);
  return squarely ?? foes[0];
}
