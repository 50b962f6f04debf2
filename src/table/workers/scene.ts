import type { AdventureFault } from "../../rules/adventures/branches.ts";
import type { Adventure, AdventureScene } from "../../rules/adventures/format.ts";
import { rehearse, sceneStaged } from "../../rules/adventures/rehearsal.ts";
import type { Game } from "../../rules/state/game.ts";

interface Task {
  adventure: Adventure;
  /** One of its own, which it still is when both have crossed to a thread. */
  scene: AdventureScene;
  drawn: boolean;
}

/** Rehearses one scene of an adventure; or if it is to be `drawn`, stages it for stand-ins. */
export default function tryScene({ adventure, scene, drawn }: Task): {
  fault?: AdventureFault | undefined;
  game?: Game;
} {
  return drawn ? { game: sceneStaged(adventure, scene) } : { fault: rehearse(adventure, scene) };
}
