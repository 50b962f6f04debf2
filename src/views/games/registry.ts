import type { Game, RulesName } from "../../rules/state/game.ts";
import type { GameView } from "./game-view.ts";
import { pulpView } from "./pulp/view.ts";
import { superSystemView } from "./supersystem/view.ts";

const VIEWS: Readonly<Record<RulesName, GameView>> = { supersystem: superSystemView, pulp: pulpView };

export function viewOf(game: Game): GameView {
  return VIEWS[game.rules];
}
