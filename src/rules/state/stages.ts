/** What an intent acts on. Each row of `INTENTS` names one, and the referee sets it up and takes it down. */
export interface Stage {
  /**
   * - `live`: the game as it is, in the scene under way or in free play.
   * - `next`: the scene under way; or with none, the next, which the GM sets out of the players' sight.
   * - `ground`: the battlefield. A scene that is being set follows the change, but the change begins to set none.
   * - `new`: a scene that is about to begin. It is the one that the GM has set, unless a player begins it.
   */
  scene: "live" | "next" | "ground" | "new";
  /**
   * - `unseen`: hidden models are not among the others.
   * - `stay`: the GM may name hidden models, or make them, and they stay hidden.
   * - `spring`: a hidden model that does this gives itself away.
   */
  hidden: "unseen" | "stay" | "spring";
}

export const LIVE: Stage = { scene: "live", hidden: "unseen" };
export const DEED: Stage = { scene: "live", hidden: "spring" };
export const BACKSTAGE: Stage = { scene: "live", hidden: "stay" };
export const NEXT: Stage = { scene: "next", hidden: "unseen" };
export const NEXT_BACKSTAGE: Stage = { scene: "next", hidden: "stay" };
export const GROUND: Stage = { scene: "ground", hidden: "unseen" };
export const NEW: Stage = { scene: "new", hidden: "unseen" };
