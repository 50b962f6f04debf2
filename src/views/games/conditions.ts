import { CONDITIONS, conditionsOf } from "../../rules/play/conditions.ts";
import type { Game, Model } from "../../rules/state/game.ts";
import { plain } from "../message/markdown.ts";
/** A model's conditions, each with its mark, and then the GM's notes. */
export function conditionMarks(game: Game, model: Model): string[] {
  return [
    ...conditionsOf(game, model).map(({ name }) => `${CONDITIONS[name].mark} ${name}`),
    ...model.conditions.map(plain),
  ];
}
