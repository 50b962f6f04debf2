import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { SceneOpening } from "../../rules/adventures/opening.ts";
import { cuesOf } from "../../rules/adventures/opening.ts";
import type { Intent } from "../../rules/state/intents.ts";
import type { Visit } from "../core/update.ts";
import { direct, play, type Run } from "../core/update.ts";

/**
 * Begins any scene, for the person who asks; or where nobody does, or the adventure runs itself, as a GM would.
 * Other channels have their turn between its cues. It is still one step, and is stored whole or not at all.
 */
export async function openScene(update: Run | Visit, { setup = [], ending, ...rest }: SceneOpening): Promise<void> {
  const { table, events, forGm } = update;
  const give = (...intents: Intent[]): void =>
    "seat" in update && !table.game.selfRun ? play(update, ...intents) : direct(update, ...intents);
  for (const { intent, told } of setup) {
    const [before, said, saidToGm] = [table.game, events.length, forGm.length];
    give(intent);
    if (!told || isDeepStrictEqual(before, table.game)) events.length = said;
    forGm.length = saidToGm;
    await setImmediate();
  }
  const cues = cuesOf(table.game, rest);
  if (cues.length > 0) give(...cues.map(({ intent }) => intent));
  if (ending) give(ending);
}
