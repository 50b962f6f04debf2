import { fold, type Named, readName } from "../text/names.ts";
import { attempt, quoted, refuse } from "../text/refusal.ts";
import type { Game } from "./game.ts";
import { modelById } from "./lookup.ts";
import type { Hardness } from "./questions.ts";

/** A check of state that came from outside. `fault` is a clause, such as "Zoya has no team". */
export function demand(holds: unknown, fault: string): asserts holds {
  if (!holds) refuse(fault);
}

export function demandOnce(keys: readonly (string | number)[], fault: (twice: string | number) => string): void {
  const seen = new Set<string | number>();
  for (const key of keys) {
    if (seen.has(key)) refuse(fault(key));
    seen.add(key);
  }
}

export function demandNames(things: readonly Named[], kind: string): void {
  for (const { name } of things)
    demand(attempt(() => readName(name)) === name, `${quoted(name)} cannot be the name of a ${kind}`);
  demandOnce(
    things.map(({ name }) => fold(name)),
    (name) => `there is more than one ${kind} called ${quoted(String(name))}`,
  );
}

export function demandModels(game: Game, ids: readonly number[], where: string): void {
  for (const id of ids) demand(modelById(game, id), `${where} names model ${id}, and there is none`);
}

/** The turn and its questions may still name a model that has since been taken off the roster. */
export function demandPastModels(game: Game, ids: readonly (number | null)[], where: string): void {
  const teams = new Set(game.teams.map(({ id }) => id));
  for (const id of ids)
    demand(id === null || (id < game.nextId && !teams.has(id)), `${where} names model ${id}, and there never was one`);
}

export function demandSides({ scene }: Game, sides: readonly (number | null)[], where: string): void {
  for (const side of sides)
    demand(side === null || side < (scene?.sides.length ?? 0), `${where} names side ${side}, and there is none`);
}

export function hardnessesIn({ standing, questions, models, hidden }: Game): (Hardness | null)[] {
  const rulings = [...models, ...hidden.map(({ model }) => model)].map(({ ruling }) => ruling?.hardness ?? null);
  return [standing, ...rulings, ...questions.map((question) => ("hardness" in question ? question.hardness : null))];
}
