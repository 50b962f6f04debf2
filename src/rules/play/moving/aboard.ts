import type { Game, Model, Scene } from "../../state/game.ts";
import { idsOf } from "../../state/lookup.ts";
import { areFoes, pieceOf, requireInPlay, sceneOf, statedBetween } from "../../state/pieces.ts";
import { MOST_RIDERS, partyOf, ridersOf, speedOf, vehicleOf } from "../../state/riders.ts";
import { isHidden, SECRET_IDS } from "../../state/secrets.ts";
import { namesOf } from "../../text/names.ts";
import { attempt, listed, Refusal, referToGm, refuse } from "../../text/refusal.ts";

type Stated = Scene["ranges"][number];

/** With no map, a party is in contact, and has one range to each other model: its `leader`'s, or else the least that is known. */
export function shareRanges(game: Game, party: readonly Model[], leader?: Model): void {
  const { ranges } = sceneOf(game);
  const ids = idsOf(party);
  const shared = new Map<number, Omit<Stated, "between">>();
  for (const { between, ...known } of ranges) {
    const other = between.find((id) => !ids.includes(id));
    if (other === undefined || !between.some((id) => ids.includes(id))) continue;
    const led = leader && ranges.some((each) => each.between.includes(leader.id) && each.between.includes(other));
    if (led ? between.includes(leader.id) : known.range < (shared.get(other)?.range ?? Infinity))
      shared.set(other, known);
  }
  for (const id of ids) shared.set(id, { range: 0 });
  for (const model of party) {
    for (const [id, known] of shared) {
      const stated = statedBetween(game, model, { id });
      if (stated && stated.range !== known.range) delete stated.assumed;
      if (stated) Object.assign(stated, stated.range === known.range ? {} : known);
      else if (id !== model.id) ranges.push({ between: [model.id, id], ...known });
    }
  }
}

/** Refuses a model that may not be aboard, however near it is. */
export function requireSeat(game: Game, model: Model, vehicle: Model): void {
  requireInPlay(game, vehicle);
  if (vehicle.id === model.id) refuse(`${model.name} cannot ride on themselves. Name a rider, with character.`);
  if (areFoes(game, model, vehicle)) refuse(`${vehicle.name} is a foe, and takes only its own side aboard.`);
  if (speedOf(vehicle) === undefined)
    referToGm(`${vehicle.name} has no speed, so takes no riders.`, "The GM can give it one with /gm set.");
  const secret = [model, vehicle].find(({ id }) => id >= SECRET_IDS || isHidden(game, id));
  if (secret) referToGm(`${secret.name} is hidden, so cannot ride or be ridden.`, "/gm reveal brings them out.");
  const carrier = vehicleOf(game, vehicle);
  if (carrier) refuse(`${vehicle.name} is aboard ${carrier.name}. Board that instead.`);
  if (ridersOf(game, model).length > 0) refuse(`${model.name} has riders, who must get off first.`);
  const riders = ridersOf(game, vehicle).filter(({ id }) => id !== model.id);
  const foes = riders.filter((rider) => areFoes(game, model, rider));
  if (foes.length > 0) refuse(`${vehicle.name} has foes aboard. Deal with ${listed(namesOf(foes))} first.`);
  if (riders.length >= MOST_RIDERS)
    refuse(`${vehicle.name} is full: it takes ${MOST_RIDERS} riders. One must get off.`);
}

export function putAboard(game: Game, model: Model, vehicle: Model): void {
  requireSeat(game, model, vehicle);
  const [piece, own] = [pieceOf(game, model), pieceOf(game, vehicle)];
  if (!piece || !own) return;
  Object.assign(piece, { rides: vehicle.id, cell: own.cell });
  // With no map, the one who has come farther says where they both are.
  const [ahead] = [own.heading, piece.heading].filter(Boolean).sort((a, b) => (b?.gone ?? 0) - (a?.gone ?? 0));
  if (ahead) for (const each of [own, piece]) each.heading = { ...ahead };
  if (!game.field) shareRanges(game, partyOf(game, vehicle), vehicle);
}

/** As many as have a seat. It gives back the rest. */
export function fillVehicle(game: Game, models: readonly Model[], vehicle: Model): Model[] {
  const others = models.filter(({ id }) => id !== vehicle.id);
  return others.filter((model) => attempt(() => putAboard(game, model, vehicle)) instanceof Refusal);
}
