import { distanceText } from "../../battlefield/distances.ts";
import type { Game, Model, ModelOf } from "../../state/game.ts";
import { idsOf, modelsById } from "../../state/lookup.ts";
import { foesOf, inPlay, requireInPlay, statedFrom } from "../../state/pieces.ts";
import { rangeToThing, thingById } from "../../state/places.ts";
import { partyOf } from "../../state/riders.ts";
import { refuse } from "../../text/refusal.ts";
import { highest } from "../highest.ts";
import type { MovePlan, Stride } from "./move-plan.ts";
import { closedWith, type Journey, settlesForLess } from "./move-plan.ts";

/** The ranges that follow from a move. The rest lapse. */
function rangesAfter(
  plan: MovePlan,
  before: ReadonlyMap<number, number>,
  foes: readonly Model[],
  contacts: readonly Model[],
): Map<number, number> {
  const { kind, towards, length, leaves, reaches } = plan;
  const after = new Map<number, number>();
  for (const { id } of kind === "away" ? foes : []) {
    const range = before.get(id);
    if (range) after.set(id, range + length);
  }
  for (const model of contacts) {
    if (!leaves.includes(model)) after.set(model.id, 0);
    // Whoever only steps back is as far away as they went.
    else if (!towards) after.set(model.id, length);
  }
  const toGo = towards ? (before.get(towards.id) ?? 0) - length : 0;
  if (towards && toGo > 0) after.set(towards.id, toGo);
  for (const { id } of reaches) after.set(id, 0);
  return after;
}

/** With no map the player says what the grid would have measured. A move leaves every contact, unless told otherwise. */
export function planAsStated<G extends Game>(
  game: G,
  mover: Model,
  { to, reach = [], leave }: Journey,
  stride: Stride,
): MovePlan<ModelOf<G>> {
  const { scale, limit } = stride;
  const before = statedFrom(game, mover);
  const foes = foesOf(game, mover);
  const touches = ({ id }: Model): boolean => before.get(id) === 0;
  const nearest = (): Model | undefined => highest(foes, ({ id }) => -(before.get(id) ?? Number.MAX_VALUE));
  const towards = closedWith(game, mover, to, nearest);
  const thing = to.kind === "place" && "thing" in to.place ? thingById(game, to.place.thing) : undefined;
  const toThing = thing && rangeToThing(game, scale, mover, thing);
  if (toThing === 0) refuse(`${mover.name} is already at ${thing?.name}.`);
  const wanted = to.kind === "distance" ? to.distance : towards ? before.get(towards.id) : (toThing ?? limit);
  if (wanted === undefined) {
    refuse(`How far is ${towards?.name}? With no map, give the distance as to, and name whom it reaches with reach.`);
  }
  if (wanted <= 0)
    refuse(limit > 0 ? "A move must cover some distance. Say how far." : `${mover.name} has no move to spare.`);
  const short = wanted > limit + 1e-9;
  if (short && !thing && !settlesForLess(to, stride)) {
    refuse(`That is too far: ${mover.name} can go ${distanceText(scale, limit)} now. Move that far, or less.`);
  }

  const party = idsOf(partyOf(game, mover));
  const others = inPlay(game).filter(({ id }) => !party.includes(id));
  const contacts = others.filter(touches);
  const named = modelsById(game, reach);
  const absent = named.find((model) => !others.includes(model));
  if (absent) requireInPlay(game, absent);
  const reached = short ? [] : others.filter((model) => model.id === towards?.id || named.includes(model));
  const left = leave ? modelsById(game, leave) : contacts;
  const stranger = left.find((model) => !contacts.includes(model));
  if (stranger)
    refuse(`${mover.name} is not in contact with ${stranger.name}, so cannot leave them. Take them out of leave.`);

  const plan = {
    length: Math.min(wanted, limit),
    route: null,
    kind: to.kind,
    thing,
    towards: towards ?? reached[0] ?? null,
    reaches: reached.filter((model) => !touches(model)),
    leaves: left.filter((model) => !reached.includes(model)),
  };
  return { ...plan, ranges: { before, after: rangesAfter(plan, before, foes, contacts) } };
}
