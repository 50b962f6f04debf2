import { distance } from "../../battlefield/cells.ts";
import { aimsOf } from "../../play/goals/goals.ts";
import type { Aim } from "../../play/goals/kind.ts";
import { isAt, thingById, whoIsAt } from "../../state/places.ts";
import type { Place } from "../../state/things.ts";
import type { SuperGame } from "../state.ts";
import type { Figure, Rival, Viewpoint } from "./viewpoint.ts";
/** What a goal asks of one model: to get to a place, and there to finish, to pick a prize up, to stay, or to keep safe. */
export interface Errand {
  kind: "finish" | "fetch" | "stay" | "shelter";
  place: Place;
}

/** One model in so many goes for a prize. The rest keep the foe busy. */
const MODELS_A_RUNNER = 3;
/** What an attack on a foe counts for if a goal hangs on them, and what danger does to one of our own that a goal names. */
const WEIGHT = { quarry: 6, suspect: 2, care: 6 };

/** The soonest at a prize come first, as the crow flies. */
function byArrival(game: SuperGame, figures: readonly Figure[], prize: Place): Figure[] {
  const at = "thing" in prize ? thingById(game, prize.thing)?.cells[0] : undefined;
  const turns = ({ model, cell }: Figure): number => (at ? distance(cell, at) : 0) / Math.max(1, model.sheet.ap);
  return figures.toSorted((a, b) => turns(a) - turns(b));
}

function errandFor(game: SuperGame, aim: Aim, self: Figure, side: readonly Figure[]): Errand | undefined {
  if (aim.kind === "stand") return { kind: "stay", place: aim.place };
  if (aim.kind === "bring" || aim.kind === "leave") return { kind: "finish", place: aim.place };
  if (aim.kind !== "take") return undefined;
  const runs = byArrival(game, side, aim.place).indexOf(self) < side.length / MODELS_A_RUNNER;
  return runs || isAt(game, self.model, aim.place) ? { kind: "fetch", place: aim.place } : undefined;
}

function isHunted(aims: readonly Aim[]): boolean {
  return aims.some(({ kind }) => kind === "survive");
}

/** A model with no errand is free to fight. */
export function errandOf(game: SuperGame, figures: readonly Figure[], self: Figure): Errand | undefined {
  const side = figures.filter((figure) => figure.side === self.side);
  const aims = aimsOf(game, self.model);
  const errands = aims.flatMap((aim) => errandFor(game, aim, self, side) ?? []);
  const shelter = { kind: "shelter", place: self.cell } as const;
  const shelters = side.length > 1 && isHunted(aims);
  return errands.find(({ kind }) => kind === "finish") ?? (shelters ? shelter : errands[0]);
}

/** The foes to guard against: the nearest to each prize that they want, and any in a zone that scores. */
function suspectsAmong(game: SuperGame, foes: readonly Figure[], aims: readonly Aim[]): number[] {
  const suspects = aims.flatMap((aim) => {
    if (aim.kind === "guard") return byArrival(game, foes, aim.place).slice(0, 1);
    const inZone = aim.kind === "clear" && whoIsAt(game, aim.place);
    return inZone ? foes.filter(({ model }) => inZone(model)) : [];
  });
  return suspects.map(({ model }) => model.id);
}

/** The battle as the goals make it look: some foes are worth more than their blows, and some of our own lives. */
export function withGoals(game: SuperGame, viewpoint: Viewpoint): Viewpoint {
  const { model, rivals } = viewpoint;
  const aims = aimsOf(game, model);
  const quarries = aims.flatMap((aim) => (aim.kind === "fell" ? aim.models : []));
  const suspects = suspectsAmong(game, rivals, aims);
  const care = isHunted(aims) ? WEIGHT.care : 1;
  const weighed = (rival: Rival): Rival => {
    const { id } = rival.model;
    const weight = quarries.includes(id) ? WEIGHT.quarry : suspects.includes(id) ? WEIGHT.suspect : 1;
    const { contact, short, long } = rival.ours;
    return {
      ...rival,
      ours: { contact: contact * weight, short: short * weight, long: long * weight },
      attention: rival.attention * care,
    };
  };
  return { ...viewpoint, rivals: rivals.map(weighed) };
}
