import { openGoals } from "../play/goals/goals.ts";
import { withHidden } from "../play/secrets/backstage.ts";
import { fieldInView } from "../play/things/things.ts";
import type { Bookmark, Game, Model, Scene } from "../state/game.ts";
import { ownerOf } from "../state/lookup.ts";
import { openChoices } from "../state/party.ts";
import { thingById, thingsOf } from "../state/places.ts";
import { isOpenVehicle, speedOf } from "../state/riders.ts";
import type { Actor } from "../state/rule-set.ts";
import type { Seen } from "../state/secrets.ts";
import { hiddenKnownTo, isSheetPrivate } from "../state/secrets.ts";
import { rulesOf } from "./registry.ts";

/** The scene without what is hidden in it, and without the GM's rulings. */
function sceneInView(game: Game, scene: Scene): Scene {
  const things = thingsOf(game).map(({ tried: _, key, ...thing }) => ({
    ...thing,
    key: thingById(game, key)?.hidden ? null : key,
    ruling: null,
  }));
  return { ...scene, things, goals: openGoals(game).map(({ next: _, ...goal }) => goal) };
}

function withoutRuling({ ruling: _, ...model }: Model): Model {
  return model;
}

function bookmarkInView(game: Game, { next: _, ...bookmark }: Bookmark): Bookmark {
  return bookmark.choices ? { ...bookmark, choices: openChoices(game) } : bookmark;
}

function withoutSecrets(game: Game): Game {
  const { shelved: _, events: _events, ...known } = game;
  const models = game.models.map((model) => (model.ruling ? withoutRuling(model) : model));
  return {
    ...known,
    models,
    ...(game.bookmark && { bookmark: bookmarkInView(game, game.bookmark) }),
    draft: null,
    scene: game.scene && sceneInView(game, game.scene),
    field: fieldInView(game),
  };
}

/**
 * What somebody sees of a game. A player sees no hidden model but their own, no hidden thing, no ruling or event, no scene that
 * is being set and no private sheet. For the GM, the hidden stand among the others, and `hidden` says which they are.
 */
export function seenBy(game: Game, viewer: Actor): Seen {
  const rules = rulesOf(game);
  const hidden = hiddenKnownTo(game, viewer);
  const known = { ...(viewer.gm ? game : withoutSecrets(game)), hidden };
  const whole = hidden.length > 0 ? withHidden(known, rules, hidden) : known;
  const reads = (model: Model): boolean =>
    viewer.gm || viewer.owner === "gm" || !isSheetPrivate(whole, model) || ownerOf(whole, model) === viewer.owner;
  const models = whole.models.map((model) =>
    reads(model)
      ? model
      : {
          ...model,
          ...(isOpenVehicle(whole, model) && { speed: speedOf(model) }),
          sheet: rules.mask(model.sheet),
          masked: true,
        },
  );
  return { ...whole, models } as Seen;
}
