import { conditionOf } from "../play/conditions.ts";
import { boardingMeant, isAtHand } from "../play/moving/boarding.ts";
import { towards } from "../state/destinations.ts";
import type { Game, Model } from "../state/game.ts";
import type { Option } from "../state/options.ts";
import { byRange } from "../state/pieces.ts";
import { isOpenVehicle, paceOf, vehicleOf } from "../state/riders.ts";
import { attempt, Refusal } from "../text/refusal.ts";
import { moveTo } from "./moves.ts";
import { type Outlook, WORTH } from "./outlook.ts";

const VEHICLES_OFFERED = 3;

/** The vehicles that any of these models could board, once it had got there. */
export function vehiclesFor(game: Game, models: readonly Model[]): Model[] {
  const mayBoard = (model: Model, { id }: Model): boolean =>
    !paceOf(game, model) && !(attempt(() => boardingMeant(game, model, { vehicle: id })) instanceof Refusal);
  return game.models.filter((each) => isOpenVehicle(game, each) && models.some((model) => mayBoard(model, each)));
}

/** Getting off; or else boarding each of the nearest vehicles, or making for it. */
export function rides(outlook: Outlook): Option[] {
  const { rules, game, model } = outlook;
  const own = vehicleOf(game, model);
  const vehicles = own ? [own] : vehiclesFor(game, [model]);
  if (vehicles.length === 0 || conditionOf(game, model, "held")) return [];
  return byRange(game, rules.scale, model, vehicles)
    .slice(0, VEHICLES_OFFERED)
    .flatMap((target): Option[] => {
      if (!own && !isAtHand(game, rules.scale, model, target))
        return moveTo(outlook, "board", towards(target), WORTH.idle);
      if (model.points === 0 && !game.scene?.free) return [];
      const intent = { kind: "ride", character: model.id, vehicle: target.id, how: own ? "leave" : "board" } as const;
      const worth = own ? WORTH.idle : WORTH.curiosity;
      return [{ kind: own ? "alight" : "board", intent, cost: 1, risk: null, worth, target }];
    });
}
