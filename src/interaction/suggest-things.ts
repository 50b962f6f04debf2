import { EDGES } from "../rules/battlefield/deployment.ts";
import { goalsToSuggest, goalText } from "../rules/play/goals/words.ts";
import { asSet } from "../rules/play/scene/draft.ts";
import { rulesOf } from "../rules/referee/registry.ts";
import { itemCalled } from "../rules/roster-files/items.ts";
import { itemsOf } from "../rules/state/items.ts";
import { findWho, likelyModels, ownerOf, ownModels } from "../rules/state/lookup.ts";
import { inPlay } from "../rules/state/pieces.ts";
import { thingsOf } from "../rules/state/places.ts";
import { isOpenVehicle } from "../rules/state/riders.ts";
import type { Seen } from "../rules/state/secrets.ts";
import { isHidden, thingsOnStage } from "../rules/state/secrets.ts";
import type { Thing } from "../rules/state/things.ts";
import { candidates, namesOf } from "../rules/text/names.ts";
import { attempt, Refusal } from "../rules/text/refusal.ts";
import { inGame, listOf, orAsTyped, places, type Suggester, targets } from "./suggest.ts";

const thingNames: Suggester = inGame((game) => namesOf(thingsOf(game)));

function both(first: Suggester, second: Suggester): Suggester {
  return async (typing) => [...(await first(typing)), ...(await second(typing))];
}

/** What the named character carries, or else what one's own do. Where a thing has the name too, “my” tells them apart. */
const ownItems: Suggester = inGame((game, by, { other }) => {
  const typed = other("character");
  const models = typed ? candidates(by.gm ? game.models : ownModels(game, by), typed) : likelyModels(game, by);
  const names = new Set(namesOf(models.flatMap(itemsOf)));
  return [...names].map((name) => (itemCalled(thingsOf(game), name) ? `my ${name}` : name));
});

/** For the GM alone: keys that doors wait for, and what `who` carries, to give more or to take one. */
export const itemsToAward: Suggester = orAsTyped(
  inGame((game, by, { other }) => {
    const models = attempt(() => findWho(game, other("who") ?? "players"));
    const carried = new Set(namesOf(models instanceof Refusal ? [] : models.flatMap(itemsOf)));
    const keys = thingsOnStage(game).flatMap(({ keyName }) => keyName ?? []);
    return by.gm ? [...new Set([...keys, ...carried]), ...[...carried].map((name) => `-1 ${name}`)] : [];
  }),
);

export const usables: Suggester = both(
  both(thingNames, ownItems),
  inGame((game) =>
    namesOf(
      (game.scene ? inPlay(game) : game.models).filter(
        (model) => isOpenVehicle(game, model) || typeof ownerOf(game, model) === "string",
      ),
    ),
  ),
);

export const targetsAndThings: Suggester = both(targets, thingNames);

const edges: Suggester = inGame((game) =>
  game.field && game.scene?.goals.length ? EDGES.map((edge) => `${edge} edge`) : [],
);

export const placesAndThings: Suggester = both(both(thingNames, edges), places);

/** For the GM alone: the scene under way or being set, with what is hidden in it. */
function onSet(suggest: (game: Seen, things: readonly Thing[]) => readonly string[]): Suggester {
  return orAsTyped(
    inGame((game, by) => {
      const set = asSet(game, rulesOf(game));
      return by.gm ? suggest(set, set.scene?.things ?? []) : [];
    }),
  );
}

export const thingsSetOut: Suggester = onSet((_, things) => namesOf(things));

export const thingsAndCast: Suggester = onSet((game, things) =>
  namesOf([...things, ...game.models.filter((model) => typeof ownerOf(game, model) === "string")]),
);

/** The goals that there are, and then those that there could be. */
export const goalIdeas: Suggester = onSet((game) => {
  return [...(game.scene?.goals ?? []).map((goal) => goalText(game, goal)), ...goalsToSuggest(game)];
});

export const hiddenNames: Suggester = listOf(
  inGame((game, by) => {
    const things = thingsOnStage(game).filter(({ hidden }) => hidden);
    const names = namesOf([...game.models.filter(({ id }) => isHidden(game, id)), ...things]);
    return by.gm && names.length > 0 ? [...names, "all"] : [];
  }),
);
