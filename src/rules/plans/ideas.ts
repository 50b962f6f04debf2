import { exitOf, goalsOf } from "../play/goals/goals.ts";
import { rulesOf } from "../referee/registry.ts";
import type { Game, Model } from "../state/game.ts";
import { alliesOf, byRange, foesOf } from "../state/pieces.ts";
import { isBroken, rangeToThing, thingsOf } from "../state/places.ts";
import type { PlanStep } from "../state/plans.ts";
import { isHidden } from "../state/secrets.ts";
import type { Thing } from "../state/things.ts";
import { homeOf } from "./courses.ts";

function thingsByRange(game: Game, model: Model): Thing[] {
  const rangeTo = (thing: Thing): number => rangeToThing(game, rulesOf(game).scale, model, thing);
  return thingsOf(game)
    .filter((thing) => !isBroken(thing))
    .sort((a, b) => rangeTo(a) - rangeTo(b));
}

/** The foes that a model could be set on, the nearest first, and then the things that can be broken. */
export function targetIdeas(game: Game, model: Model): (Model | Thing)[] {
  const foes = byRange(game, rulesOf(game).scale, model, foesOf(game, model)).filter(({ id }) => !isHidden(game, id));
  return [...foes, ...thingsByRange(game, model).filter(({ body }) => body)];
}

/** The steps that this scene's things and a model's side make sense of, in lists of a kind. Each has the likeliest first. */
export function errandIdeas(game: Game, model: Model, friends: readonly Model[] = alliesOf(game, model)): PlanStep[][] {
  const things = thingsByRange(game, model);
  const idsWhere = (test: (thing: Thing) => boolean): number[] => things.filter(test).map(({ id }) => id);
  const [prizes, zones] = [idsWhere(({ kind }) => kind === "prize"), idsWhere(({ kind }) => kind === "zone")];
  const wards = [
    ...friends.flatMap(({ id }) => (isHidden(game, id) ? [] : id)),
    ...idsWhere(({ kind }) => kind !== "zone"),
  ];
  const places = [
    ...goalsOf(game, model).flatMap((goal) => exitOf(goal) ?? []),
    ...things.map(({ id }) => ({ thing: id })),
  ];
  return [
    prizes.flatMap((thing) => {
      const home = homeOf(game, model, thing);
      return (home ? [home] : zones.map((zone) => ({ thing: zone }))).map(
        (to) => ({ kind: "carry", thing, to }) as const,
      );
    }),
    idsWhere(({ kind, carrier }) => kind === "prize" && carrier !== model.id).map((thing) => ({ kind: "take", thing })),
    zones.map((zone) => ({ kind: "hold", zone })),
    idsWhere(({ kind, open }) => kind === "door" && !open).map((thing) => ({ kind: "open", thing })),
    idsWhere(({ kind, searched }) => kind === "prop" && !searched).map((thing) => ({ kind: "search", thing })),
    wards.map((ward) => ({ kind: "guard", ward })),
    places.map((to) => ({ kind: "go", to })),
  ];
}
