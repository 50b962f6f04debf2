import type { Adventure } from "../../rules/adventures/format.ts";
import type { AdventureFault } from "../../rules/adventures/rehearsal.ts";
import { firstSceneStaged, rehearse } from "../../rules/adventures/rehearsal.ts";
import type { Game } from "../../rules/state/game.ts";

/** Rehearses an adventure of one scene; or if it is to be `drawn`, stages it for stand-ins. */
export default function tryScene({ adventure, drawn }: { adventure: Adventure; drawn: boolean }): {
  fault?: AdventureFault | undefined;
  game?: Game;
} {
  return drawn ? { game: firstSceneStaged(adventure) } : { fault: rehearse(adventure) };
}
