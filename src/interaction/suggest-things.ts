import { EDGES } from "../rules/battlefield/deployment.ts";
import { goalsToSuggest, goalText } from "../rules/play/goals/words.ts";
import { asSet } from "../rules/play/scene/draft.ts";
import { rulesOf } from "../rules/referee/registry.ts";
import { inPlay } from "../rules/state/pieces.ts";
import { thingsOf } from "../rules/state/places.ts";
import { isOpenVehicle } from "../rules/state/riders.ts";
import type { Seen } from "../rules/state/secrets.ts";
import { isHidden, thingsOnStage } from "../rules/state/secrets.ts";
import type { Thing } from "../rules/state/things.ts";
import { namesOf } from "../rules/text/names.ts";
import { inGame, listOf, orAsTyped, places, type Suggester, targets } from "./suggest.ts";

const thingNames: Suggester = inGame((game) => namesOf(thingsOf(game)));

function both(first: Suggester, second: Suggester): Suggester {
  return async (typing) => [...(await first(typing)), ...(await second(typing))];
}

export const thingsAndVehicles: Suggester = both(
  thingNames,
  inGame((game) => namesOf(inPlay(game).filter((model) => isOpenVehicle(game, model)))),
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

/** The goals that there are, and then those that there could be. */
export const goalIdeas: Suggester = onSet((game) => {
  const { round } = rulesOf(game);
  return [...(game.scene?.goals ?? []).map((goal) => goalText(game, round, goal)), ...goalsToSuggest(game, round)];
});

export const hiddenNames: Suggester = listOf(
  inGame((game, by) => {
    const things = thingsOnStage(game).filter(({ hidden }) => hidden);
    const names = namesOf([...game.models.filter(({ id }) => isHidden(game, id)), ...things]);
    return by.gm && names.length > 0 ? [...names, "all"] : [];
  }),
);
