import type { IntentOf } from "../state/intents.ts";
import type { Step } from "../state/rule-set.ts";
import { readWording } from "../text/notes.ts";

/** A handout. One that is `to` a seat is a secret of the GM's, of which the channel is not told. */
export function giveNote(step: Step, { title, text, picture, to }: IntentOf<"give-note">): void {
  (to ? step.forGm : step.events).push({
    kind: "learned",
    ...readWording({ title, text: text ?? "" }),
    handout: true,
    ...(picture && { picture }),
    ...(to && { to }),
  });
}
