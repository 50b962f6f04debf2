import type { IntentOf } from "../state/intents.ts";
import { noteLearned } from "../state/party.ts";
import type { Step } from "../state/rule-set.ts";
import { readWording } from "../text/notes.ts";

/** A handout. One that is `to` a seat is a secret of the GM's, of which the channel is not told. */
export function giveNote(step: Step, { title, text, picture, to }: IntentOf<"give-note">): void {
  const wording = readWording({ title, text: text ?? "" });
  if (!to) noteLearned(step.game, wording.title);
  (to ? step.forGm : step.events).push({
    kind: "learned",
    ...wording,
    handout: true,
    ...(picture && { picture }),
    ...(to && { to }),
  });
}
