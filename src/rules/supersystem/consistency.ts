import { demand, demandOnce, demandPastModels, demandSides, hardnessesIn } from "../state/demands.ts";
import type { SuperGame } from "./state.ts";

export function demandSuperGame(game: SuperGame): void {
  for (const hardness of hardnessesIn(game))
    demand(typeof hardness !== "string" || hardness === "automatic", `SuperSystem has no difficulty “${hardness}”`);
  for (const question of game.questions) {
    demand(question.kind !== "react", `question ${question.id} offers a reaction, and SuperSystem has none`);
    demand(question.kind !== "end", `question ${question.id} asks to end a battle, which ends by itself`);
    demand(question.kind !== "first" || question.holdsTurn, `question ${question.id} must hold up the turn`);
  }
  for (const { name, maxLuck, maxVitality, sheet } of game.models) {
    demand(maxLuck === 0, `${name} has Luck, and SuperSystem has none`);
    demand(maxVitality === sheet.vitality, `${name}'s greatest Vitality is not the one on their sheet`);
  }
  if (!game.scene) return;
  const { order, up, active, ready, acted, holds, covered = [] } = game.scene.turn;
  demandSides(game, [...order, up], "the turn order");
  demandOnce(order, (side) => `side ${side} is in the turn order twice`);
  demandPastModels(
    game,
    [active, ...ready, ...acted, ...covered, ...holds.flatMap(({ holder, held }) => [holder, held])],
    "the turn",
  );
}
