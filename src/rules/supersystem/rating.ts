import type { Pool } from "../dice/goals.ts";
import { mean } from "../odds/distribution.ts";
import { goalOdds } from "../odds/goals.ts";
import type { AttackKind } from "../state/supersystem-events.ts";
import type { Means, Situation } from "./attack-pools.ts";
import { attackKindsOf, isClose, isWounding, kindOf } from "./attack-pools.ts";
import { teleports } from "./bot/teleporting.ts";
import type { OwnPower } from "./powers/custom.ts";
import { blastOf, purposeOf, usesOf } from "./powers/custom.ts";
import { healingOf } from "./powers/standard.ts";
import type { Reach } from "./powers/vocabulary.ts";
import type { SuperSheet } from "./sheets/sheet.ts";
import { superSheetSchema } from "./sheets/sheet.ts";
import { ACTION_COST } from "./state.ts";
import { AT_SHORT_RANGE, blowOf, IN_CONTACT, meanLossOf } from "./worth.ts";
/** Fitted on simulated battles by `bench/rating-fit.ts`, which prints this table. */
export const WEIGHTS = {
  /** What a close attack counts for beside one from a distance, and how much that hangs on AP. */
  close: 0.69,
  pace: 0.21,
  /** What a mental attack counts for beside a shot. */
  mental: 1.49,
  /** In Vitality taken from a foe: one of its turns lost, a goal of healing, and just being there. */
  control: 0.35,
  healing: 0.29,
  presence: 0.24,
  /** What each inch of a blast adds to an attack. */
  blast: 0.11,
  /** A power with this many uses counts half. */
  uses: 4.28,
  /** In its own Vitality: the blow that is wasted in felling it, and each goal of Regeneration. */
  overkill: 2.7,
  regeneration: 3.08,
  /** How often it is the target of a mental attack. */
  minds: 0.16,
  /** What harder hitters than the ordinary foe add to each attack on it. */
  exposure: 0.46,
  /** The powers to which punch and staying power are raised. */
  punch: 0.71,
  staying: 0.77,
  /** What a teleport adds to the whole. */
  teleport: 0.1,
};
export type Weights = typeof WEIGHTS;

const dice = (count: number): Pool => ({ dice: count, rerolls: 0 });

/** Every sheet is measured against this foe and the two below. This one is rated 100. */
const ORDINARY: SuperSheet = superSheetSchema.parse({
  ap: 9,
  vitality: 8,
  strike: dice(6),
  strength: dice(4),
  dodge: dice(5),
  toughness: dice(5),
  mind: dice(3),
  resolve: dice(4),
  sense: dice(3),
  close: dice(6),
  ranged: dice(6),
  otherPowers: [],
});

/** The same with no gun, whom a hold or a fall costs more. */
const FIGHTER: SuperSheet = { ...ORDINARY, close: dice(7), ranged: null };

const TELEPATH: SuperSheet = { ...ORDINARY, mind: dice(6), mental: dice(5) };

/** How often a model is the target of each of the usual attacks. */
const SHARE = { close: 0.45, ranged: 0.4 };

/** What the exact odds say of a sheet, before any weight is put on it. */
export interface Measures {
  attacks: { loss: number; turns: number; kind: AttackKind; blast: number; uses: number }[];
  heals: { goals: number; uses: number }[];
  /** The Vitality that it loses to an ordinary attack of each kind. */
  suffers: Record<Reach, number>;
  regenerates: number;
  vitality: number;
  ap: number;
  teleports: boolean;
}

function situationFor(means: Means): Situation {
  return isClose(kindOf(means)) ? IN_CONTACT : AT_SHORT_RANGE;
}

export function measure(sheet: SuperSheet): Measures {
  const own = (purpose: ReturnType<typeof purposeOf>): OwnPower[] =>
    sheet.ownPowers?.filter((power) => purposeOf(power) === purpose) ?? [];
  const from = (foe: SuperSheet, kind: Reach): number => meanLossOf(blowOf(foe, sheet, kind, situationFor(kind)));
  const means = sheet.ap < ACTION_COST ? [] : [...attackKindsOf(sheet).filter(isWounding), ...own("attack")];
  return {
    attacks: means.map((each) => {
      const blow = blowOf(sheet, ORDINARY, each, situationFor(each));
      const limits =
        typeof each === "string" ? { blast: 0, uses: Infinity } : { blast: blastOf(each), uses: usesOf(each) };
      // No attack takes more than the foe has.
      const loss = blow?.meanLoss[ORDINARY.vitality] ?? meanLossOf(blow);
      const turns = blow?.turns ? (blow.turns + (blowOf(sheet, FIGHTER, each, situationFor(each))?.turns ?? 0)) / 2 : 0;
      return { loss, turns, kind: kindOf(each), ...limits };
    }),
    heals: own("aid").flatMap((power) =>
      power.pool ? { goals: mean(goalOdds(power.pool), ORDINARY.vitality), uses: usesOf(power) } : [],
    ),
    suffers: { close: from(FIGHTER, "close"), ranged: from(ORDINARY, "ranged"), mental: from(TELEPATH, "mental") },
    regenerates: healingOf(sheet),
    vitality: sheet.vitality,
    ap: sheet.ap,
    teleports: teleports(sheet),
  };
}

/** Punch times staying power, each raised to the power at which models' worths add up to their team's. */
export function strengthOf({ attacks, heals, suffers, ...body }: Measures, weights: Weights): number {
  const share = (uses: number): number => (uses === Infinity ? 1 : uses / (uses + weights.uses));
  const closing = weights.close * (body.ap / ORDINARY.ap) ** weights.pace;
  const worth = ({ loss, turns, kind, blast }: Measures["attacks"][number]): number =>
    (loss + weights.control * turns) *
    (1 + weights.blast * blast) *
    (kind === "close" ? closing : kind === "mental" ? weights.mental : 1);
  const steady = Math.max(0, ...attacks.filter(({ uses }) => uses === Infinity).map(worth));
  // Limited powers take the place of the steady attack, the best first, for a share of the turns that are left.
  const harm = attacks
    .filter((attack) => worth(attack) > steady)
    .sort((a, b) => worth(a) - worth(b))
    .reduce((rest, attack) => rest + share(attack.uses) * (worth(attack) - rest), steady);
  const healing = Math.max(0, ...heals.map(({ goals, uses }) => goals * share(uses)));
  const punch = weights.presence + harm + weights.healing * healing;
  const suffered = SHARE.close * suffers.close + SHARE.ranged * suffers.ranged + weights.minds * suffers.mental;
  const staying =
    (body.vitality + weights.overkill + weights.regeneration * body.regenerates) / (suffered + weights.exposure);
  return punch ** weights.punch * staying ** weights.staying * (body.teleports ? 1 + weights.teleport : 1);
}

const POINT = strengthOf(measure(ORDINARY), WEIGHTS) / 100;
const ratings = new WeakMap<SuperSheet, number>();

/** Our estimate of a sheet's worth in battle. A team's is the sum of its members'. */
export function ratingOf(sheet: SuperSheet): number {
  const rating = ratings.get(sheet) ?? Math.max(1, Math.round(strengthOf(measure(sheet), WEIGHTS) / POINT));
  ratings.set(sheet, rating);
  return rating;
}

export function totalRating(sheets: readonly SuperSheet[]): number {
  return sheets.reduce((sum, sheet) => sum + ratingOf(sheet), 0);
}
