import type { Game, Model } from "../../state/game.ts";
import { idsOf, ownerOf } from "../../state/lookup.ts";
import { foesOf, forgetRanges, isBystander, pieceOf, sceneOf } from "../../state/pieces.ts";
import { partyOf, ridersOf, vehicleOf } from "../../state/riders.ts";
import { conditionOf } from "../conditions.ts";
import { noteDisplaced } from "../things/things.ts";
import { shareRanges } from "./aboard.ts";
import type { MovePlan } from "./move-plan.ts";

function whoDrives(game: Game, rider: Model, vehicle: Model): Model {
  const [own, owner] = [ownerOf(game, rider), ownerOf(game, vehicle)];
  if (typeof owner === "number") return own === owner ? rider : vehicle;
  if (typeof own === "number") return rider;
  const riders = ridersOf(game, vehicle);
  const player = riders.find((each) => typeof ownerOf(game, each) === "number");
  return player ?? (isBystander(game, vehicle) ? (riders.find((each) => !isBystander(game, each)) ?? rider) : vehicle);
}

/**
 * Why a rider may not drive, if it may not. Our ruling: any player's model drives, unless the vehicle is another
 * player's. With no player aboard, a vehicle that is on a side moves itself, and any other has one driver.
 */
export function barToDriving(game: Game, rider: Model): string | undefined {
  const vehicle = vehicleOf(game, rider);
  if (!vehicle) return undefined;
  const off = `To walk, get off with /use thing:${vehicle.name}`;
  if (conditionOf(game, vehicle, "held")) return `${vehicle.name} is held, and cannot move. ${off}`;
  const driver = whoDrives(game, rider, vehicle);
  if (driver.id === rider.id) return undefined;
  return `${rider.name} is aboard ${vehicle.name}, which ${driver === vehicle ? "moves on its own turn" : `${driver.name} drives`}. ${off}`;
}

/** With no map, a drive to a place is along one road. It leaves behind the foes who have gone no farther, and gains on the rest. */
export function alongTheRoad<Plan extends MovePlan>(game: Game, mover: Model, plan: Plan): Plan {
  const { ranges, thing, length } = plan;
  if (!ranges || !thing || partyOf(game, mover).length === 1) return plan;
  const gone = (model: Model): number => {
    const heading = pieceOf(game, model)?.heading;
    return heading?.thing === thing.id ? heading.gone : 0;
  };
  const gaps = foesOf(game, mover).flatMap((foe): [number, number][] => {
    const range = ranges.before.get(foe.id);
    return range ? [[foe.id, gone(foe) > gone(mover) ? Math.abs(range - length) : range + length]] : [];
  });
  return { ...plan, ranges: { ...ranges, after: new Map([...gaps, ...ranges.after]) } };
}

/** Brings the rest of a party to where one of it has just moved, and gives them back. */
export function carryAlong(game: Game, mover: Model, { pushed }: MovePlan): Model[] {
  const party = partyOf(game, mover);
  const carried = party.filter(({ id }) => id !== mover.id);
  if (carried.length === 0) return [];
  const { cell, moved, heading } = pieceOf(game, mover) ?? {};
  for (const model of carried) {
    const piece = pieceOf(game, model);
    delete piece?.heading;
    Object.assign(piece ?? {}, { cell }, moved && { moved }, heading && { heading: { ...heading } });
    if (pushed) noteDisplaced(game, model);
  }
  if (game.field) return carried;
  const ids = idsOf(carried);
  forgetRanges(sceneOf(game), (a, b) => ids.includes(a) || ids.includes(b));
  shareRanges(game, party);
  return carried;
}
