import { distanceText, readRange, type Scale } from "../battlefield/distances.ts";
import { type Bounds, boundsFrom } from "../state/bounds.ts";
import type { Game, Model } from "../state/game.ts";
import type { Move } from "../state/intents.ts";
import { statedBetween, stateRange } from "../state/pieces.ts";
import type { Step } from "../state/rule-set.ts";
import { note } from "../state/step.ts";
import { refuse } from "../text/refusal.ts";
import type { MovePlan } from "./moving/move-plan.ts";

/* With no map, what a player says of a distance is checked against what is known. */

/** Our ruling: distances are judged by eye, so one may be out by this share, or by so many bases. */
const LEEWAY = { share: 0.2, bases: 2 };

const ANYWAY = /(?<=\S)[\s,]+anyway\b/i;

/** A distance without the word that insists on it, as in “2 anyway”. */
export function withoutAnyway(typed: string): string {
  return typed.replace(ANYWAY, "");
}

/** The range that a player gives. A map measures for itself. */
export function statedFor(game: Game, scale: Scale, typed: string | null | undefined): number | null {
  if (!typed) return null;
  if (game.scene && game.field) refuse("The map measures ranges here. Leave range out.");
  return readRange(scale, withoutAnyway(typed));
}

/** What is known of a range, in words, if it cannot lie within the `claim`. No guess is held against anybody. */
function contradiction(
  { game, rules: { scale } }: Step,
  model: Model,
  other: Model,
  claim: Bounds,
): string | undefined {
  const stated = statedBetween(game, model, other);
  const known = stated && !stated.assumed ? stated.range : undefined;
  const bounds = known === undefined ? boundsFrom(game, scale, model, false)(other) : { least: known, most: known };
  // Where the ranges disagree, anything between will do.
  const [least, most] = [Math.min(bounds.least, bounds.most), Math.max(bounds.least, bounds.most)];
  const leeway = (range: number): number => Math.max(LEEWAY.share * range, LEEWAY.bases * scale.perCell);
  const tooNear = claim.most < least - leeway(least);
  if (!tooNear && claim.least <= most + leeway(most)) return undefined;
  const far = distanceText(scale, tooNear ? least : most);
  return known === undefined
    ? `By the ranges and moves so far, ${other.name} is at ${tooNear ? "least" : "most"} ${far} from ${model.name}.`
    : `${other.name} was last said to be ${far} from ${model.name}.`;
}

/** The GM's word stands, and so does that of a player who insists. Anyone else is refused. */
function requireInsistence(step: Step, typed: unknown, why: string, advice: string): void {
  if (!step.by.gm && !(typeof typed === "string" && ANYWAY.test(typed))) refuse(why, advice);
}

/** Takes the range that was typed, if one was. The table is told what it overrules, unless it is one of `many`. */
export function claimRange(
  step: Step,
  model: Model,
  other: Model,
  typed: string | null | undefined,
  many = false,
): void {
  const { game, rules } = step;
  const range = statedFor(game, rules.scale, typed);
  if (range === null || model.id === other.id) return;
  const known = many && step.by.gm ? undefined : contradiction(step, model, other, { least: range, most: range });
  if (known) {
    const far = distanceText(rules.scale, range);
    const wayOut = statedBetween(game, model, other) ? "Leave the range out" : "Give a range that fits";
    requireInsistence(step, typed, known, `${wayOut}, or /move first. If ${far} is right, type “${far} anyway”.`);
    note(step, "map", `${known} It is now said to be ${far}.`);
  }
  stateRange(game, model, other, range);
}

/** A move can reach only those who may be within its length. */
export function claimReach(step: Step, mover: Model, { reaches, length, towards, kind }: MovePlan, { to }: Move): void {
  if (step.game.field) return;
  // A move to somebody is as long as their range, so it claims nothing of them.
  const sought = kind === "model" || kind === "nearest" ? towards : null;
  for (const other of reaches.filter((each) => each !== sought)) {
    const known = contradiction(step, mover, other, { least: 0, most: length });
    if (!known) continue;
    const far = distanceText(step.rules.scale, length);
    requireInsistence(
      step,
      to,
      `${known} A move of ${far} falls short.`,
      `Take ${other.name} out of reach. If it does get there, give the distance as “${far} anyway”.`,
    );
    note(step, "map", known);
  }
}
