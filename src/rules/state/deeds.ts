import type { IntentOf } from "./intents.ts";
import type { DEEDS, SceneEvent } from "./scene-events.ts";

/** What an event does: an intent that a GM could have given. */
export type Deed = IntentOf<(typeof DEEDS)[number]>;

/** A game stores only their kinds for certain. The referee checks the rest of each as it fires. */
export function deedsOf({ deeds }: SceneEvent): Deed[] {
  return deeds as Deed[];
}

export function takesAway(deed: Deed): boolean {
  return deed.kind === "object" || (deed.kind === "grant" && /^(?:[-−]|no )/i.test(deed.item));
}
