import { cellName } from "../src/rules/battlefield/cells.ts";
import { gap, touching } from "../src/rules/battlefield/contact.ts";
import { farthestAlong, reachable } from "../src/rules/battlefield/paths.ts";
import { inSight } from "../src/rules/battlefield/sight.ts";
import { Wayfinder } from "../src/rules/battlefield/wayfinder.ts";
import type { Dice } from "../src/rules/dice/dice.ts";
import type { Player } from "../src/rules/simulation/battles.ts";
import type { Intent } from "../src/rules/state/intents.ts";
import {
  byRange,
  canSee,
  cellOf,
  foesOf,
  groundFor,
  inContact,
  rangeBetween,
  sceneOf,
} from "../src/rules/state/pieces.ts";
import { attackKindsOf, isClose, LONG_RANGE } from "../src/rules/supersystem/attack-pools.ts";
import { modelsUp } from "../src/rules/supersystem/round.ts";
import { ACTION_COST, holdersOf, INCHES, isHeld, type SuperGame } from "../src/rules/supersystem/state.ts";

/** Picks a model, then evenly among attacking, moving and stopping where each is legal, then among the ways to do it. */
export function randomPlayer(dice: Dice): Player {
  const any = <Item>(items: readonly Item[]): Item | undefined =>
    items[items.length > 1 ? (dice.roll(1, items.length).faces[0] ?? 1) - 1 : 0];
  return (game) => {
    const model = any(modelsUp(game));
    const from = model && cellOf(game, model);
    if (!model || !from || !game.field) throw new Error("The baselines play on a map, when they are up");
    const character = model.id;
    const attack = (target: number, kind: string): Intent => ({ kind: "attack", character, target, with: kind });
    const blows = foesOf(game, model).flatMap((foe) =>
      attackKindsOf(model.sheet)
        .filter((kind) => (isClose(kind) ? inContact(game, model, foe) : canSee(game, model, foe)))
        .filter((kind) => kind !== "grab" || !holdersOf(game, foe).includes(model))
        .map((kind) => attack(foe.id, kind)),
    );
    const escapes = holdersOf(game, model).map((holder) => attack(holder.id, "escape"));
    const attacks = model.points < ACTION_COST ? [] : [...(sceneOf(game).turn.attacked ? [] : blows), ...escapes];
    const done: Intent = { kind: "done", character };
    const choice = any(["done", ...(attacks.length > 0 ? ["attack"] : []), ...(isHeld(game, model) ? [] : ["move"])]);
    if (choice !== "move") return (choice === "attack" && any(attacks)) || done;
    const route = any(reachable(groundFor(game, game.field, model, model.sheet.flight), from, model.points));
    return route ? { kind: "move", character, to: cellName(route.to) } : done;
  };
}

/**
 * Closes with the nearest foe and attacks. The model nearest a foe goes first. A shooter fires at the nearest foe
 * that it has a shot at, and with none, advances, keeping the AP to fire if that brings one into view.
 */
export function nearestFoePlayer(game: SuperGame): Intent {
  const [first] = modelsUp(game)
    .map((model) => {
      const foes = byRange(game, INCHES, model, foesOf(game, model));
      return { model, foes, range: (foes[0] && rangeBetween(game, INCHES, model, foes[0])) ?? 0 };
    })
    .sort((a, b) => a.range - b.range);
  const from = first && cellOf(game, first.model);
  const { field } = game;
  if (!first || !from || !field) throw new Error("The baselines play on a map, when they are up");
  const { model, foes } = first;
  const character = model.id;
  const { attacked } = sceneOf(game).turn;
  const shoots = model.sheet.ranged !== null;
  const targetFrom = (cell: typeof from): (typeof foes)[number] | undefined =>
    foes.find((foe) => {
      const at = cellOf(game, foe);
      return (
        at && (touching(field, cell, at) || (shoots && gap(field, cell, at) <= LONG_RANGE && inSight(field, cell, at)))
      );
    });

  const target = targetFrom(from);
  if (target && !attacked && model.points >= ACTION_COST) return { kind: "attack", character, target: target.id };
  if (target || isHeld(game, model)) return { kind: "done", character };
  const ground = groundFor(game, field, model, model.sheet.flight);
  for (const foe of foes) {
    const at = cellOf(game, foe);
    const route = at && new Wayfinder().toContact(ground, from, at, Infinity);
    if (!route) continue;
    const short = attacked ? null : farthestAlong(ground, route, model.points - ACTION_COST);
    const move = short && targetFrom(short.to) ? short : farthestAlong(ground, route, model.points);
    return move ? { kind: "move", character, to: cellName(move.to) } : { kind: "done", character };
  }
  return { kind: "done", character };
}
