import type { Scale } from "../battlefield/distances.ts";
import { canOpen } from "../play/moving/doors.ts";
import type { Target } from "../state/destinations.ts";
import type { Game } from "../state/game.ts";
import type { Footing, Handling, Option, OptionKind, Scout } from "../state/options.ts";
import { isBystander, sceneOf } from "../state/pieces.ts";
import type { Follower, Stop } from "../state/plans.ts";
import type { RuleSet } from "../state/rule-set.ts";
import type { Thing } from "../state/things.ts";
import { canForce } from "../tactics/moves.ts";

/** A reason to wake a plan's player. `about` is the door that is locked. */
export interface Halt {
  stop: Stop;
  about?: string;
}

/** An option to take, a reason to stop, or nothing to do. */
export type Next = Option | Halt | undefined;

export function isHalt(next: Next): next is Halt {
  return next !== undefined && "stop" in next;
}

export function isOption(next: Next): next is Option {
  return next !== undefined && "intent" in next;
}

/** A model with a plan, and a way to ask for parts of its list of options. */
export interface Following extends Follower {
  rules: RuleSet;
  game: Game;
  scale: Scale;
  footing: Footing;
  scout: Scout;
  /** Its team-mates that play for the goal, and itself. */
  crew: readonly number[];
  /** Its step lets it pick or force a lock. */
  breaksIn: boolean;
  /** The moves for which it takes a free attack without asking. */
  dares?(option: Option): boolean;
  list(kinds: OptionKind[], targets: readonly Target[]): Option[];
  needsRuling(handling: Handling): boolean;
}

export function mayRisk({ game, plan, dares }: Following, option: Option): boolean {
  const { risk } = option;
  if (risk?.kind === "own-side") return plan.anyway === true && !risk.models.some((model) => isBystander(game, model));
  return !risk || (risk.kind === "free-attack" && (dares?.(option) || plan.risks === sceneOf(game).round));
}

/** Of the ways to get at a thing, the likeliest that needs no ruling. A lock's own difficulty is secret, so it counts as usual. */
export function likeliest(
  { game, model, footing, needsRuling }: Following,
  thing: Thing,
  options: readonly Option[],
): Next {
  const forces = !canOpen(game, model, thing) && canForce(footing, thing);
  const ways = options.filter(({ handling }) => (handling ? !needsRuling(handling) : forces));
  if (ways.length === 0) return !forces && options.some(({ handling }) => handling) ? { stop: "ruling" } : undefined;
  const byForce = footing.dent(thing) > footing.knack();
  return ways.find(({ handling }) => !handling === byForce) ?? ways[0];
}

/** The best of these that the plan allows, with its own weapon if there is one. */
export function pick(following: Following, options: readonly Option[]): Next {
  const { game, model, plan, footing, breaksIn } = following;
  const allowed = options.filter((option) => mayRisk(following, option)).sort((a, b) => b.worth - a.worth);
  const option = allowed.find(({ blow }) => blow?.name === plan.with) ?? allowed[0];
  const door = (option ?? options[0])?.through;
  if (door && !canOpen(game, model, door)) {
    if (!breaksIn || (plan.lockedOut && !canForce(footing, door))) return { stop: "locked", about: door.name };
    if (option && !option.walk) return likeliest(following, door, allowed);
  }
  return option ?? (options.some(({ risk }) => risk?.kind === "free-attack") ? { stop: "free-attack" } : undefined);
}

/** The same option, counted as worth this much when it is asked which model goes first. */
export function countedAs(value: number, next: Next): Next {
  return isOption(next) ? { ...next, worth: value } : next;
}
