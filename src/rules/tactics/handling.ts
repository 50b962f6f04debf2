import { isThingInSight } from "../play/things/things.ts";
import { planHandling } from "../play/things/using.ts";
import { isModel } from "../state/destinations.ts";
import type { Option } from "../state/options.ts";
import { alliesOf } from "../state/pieces.ts";
import { carriedBy, isBroken, thingMeant, thingsOf } from "../state/places.ts";
import { isHidden } from "../state/secrets.ts";
import type { Thing } from "../state/things.ts";
import { attempt, Refusal } from "../text/refusal.ts";
import { type Outlook, WORTH } from "./outlook.ts";

const ALLIES_OFFERED = 3;

/** The obvious use of a thing, or with `to` its handing over, if the model can reach it and pay for it. */
export function useOf({ rules, game, model }: Outlook, thing: number, to?: number): Option[] {
  const intent = { kind: "handle", character: model.id, thing, ...(to && { to }) } as const;
  const handling = attempt(() => planHandling(game, model, intent));
  if (handling instanceof Refusal) return [];
  const cost = game.scene?.free ? 0 : rules.costOfUse(game, model, handling);
  const worth = ["take", "open", "search"].includes(handling.how) ? WORTH.curiosity : WORTH.idle;
  return cost > model.points ? [] : [{ kind: "use", intent, cost, risk: null, worth, target: { thing }, handling }];
}

export function uses(outlook: Outlook): Option[] {
  const { game, model } = outlook;
  const gifts = carriedBy(game, model).flatMap((prize) =>
    alliesOf(game, model)
      .flatMap(({ id }) => (isHidden(game, id) ? [] : useOf(outlook, prize.id, id)))
      .slice(0, ALLIES_OFFERED),
  );
  return [...thingsOf(game).flatMap(({ id }) => useOf(outlook, id)), ...gifts];
}

/** The things among its targets that can be broken, and that it can see. */
export function breakables({ game, model, targets }: Outlook): Thing[] {
  return targets
    .flatMap((target) => (!isModel(target) && "thing" in target && thingMeant(game, target.thing)) || [])
    .filter((thing) => thing.body && !isBroken(thing) && isThingInSight(game, model, thing));
}
