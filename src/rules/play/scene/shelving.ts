import type { Step } from "../../state/rule-set.ts";
import { inSecret, noteForGm } from "../../state/step.ts";
import { fieldInView } from "../things/things.ts";
import { tidyStage } from "./draft.ts";
import { takeOffStage } from "./scenes.ts";

/**
 * A player must not learn that the GM is setting a scene. So when they begin one of their own, the GM's is put by,
 * with its battlefield and the places of its hidden models.
 */
export function shelveDraft(step: Step): void {
  const { game } = step;
  const { draft, field } = game;
  if (!draft) return;
  const places = game.hidden.flatMap(({ model, present, cell, range }) =>
    present ? { model: model.id, cell, range } : [],
  );
  game.field = fieldInView(game);
  delete draft.shown;
  game.shelved = { draft, field, places };
  game.draft = null;
  takeOffStage(game);
  noteForGm(step, "gm", "A player has begun a scene. The one that you were setting is kept until theirs is over.");
}

/** Once the players' scene is over, the GM's is as they left it, but for any models that have gone. */
export function unshelveDraft(step: Step): void {
  const { game } = step;
  if (game.scene || !game.shelved) return;
  const { draft, field, places } = game.shelved;
  const left = game.field;
  delete game.shelved;
  Object.assign(game, { draft, field });
  if (JSON.stringify(fieldInView(game)) !== JSON.stringify(left)) {
    draft.shown = left;
    noteForGm(step, "gm", "The scene that you were setting has its own battlefield still, which your /map shows.");
  }
  for (const each of game.hidden) {
    const place = places.find(({ model }) => model === each.model.id);
    if (place) Object.assign(each, { present: true, cell: place.cell, range: place.range });
  }
  tidyStage(inSecret(step));
}
