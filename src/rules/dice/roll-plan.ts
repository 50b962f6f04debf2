import { atMost, fits, LIMITS } from "../text/limits.ts";
import { oneLine } from "../text/names.ts";
import { quoted, refuse } from "../text/refusal.ts";
import type { Rank } from "./action-roll.ts";
import { type ActionPool, actionPool, type Difficulty, type DifficultyTable, STANDARD_TABLE } from "./action-roll.ts";
import { type Modifier, modified, type Pool } from "./goals.ts";
import { readNotation, type Term, withinLimit } from "./notation.ts";

/** The fields of `/roll`. */
export interface RollRequest {
  pool: string;
  vs?: string | null | undefined;
  tn?: number | null | undefined;
  label?: string | null | undefined;
  character?: string | null | undefined;
  rank?: Rank | null | undefined;
  difficulty?: Difficulty | null | undefined;
}

/** What a game, and a character in it, lend to a roll. */
export interface Rollable {
  /** Looks a name up on the character's sheet. A level that is `fixed` is a number of dice, with Luck already in it. */
  read(
    name: string,
  ):
    | { skill: string; pool: Pool; whose?: string }
    | { skill: string; level: number; fixed?: boolean; rank?: Rank; whose?: string };
  /** Present where a bare number is a Pulp Action level. */
  pulp?: { rank: Rank; luck: number; table: DifficultyTable };
}

export interface PlannedPool {
  skill: string | null;
  pool: Pool;
  modifiers: Modifier[];
  /** The character whose sheet it was read from. */
  whose?: string;
}

type Planned =
  | { kind: "goals"; attack: PlannedPool; versus: PlannedPool | null; tn: number | null; sum: boolean }
  | {
      kind: "pulp";
      skill: string | null;
      pool: ActionPool;
      graded: boolean;
      withLuck: ActionPool;
      against?: { skill: string; pool: ActionPool };
    }
  | (Extract<Term, { kind: "plain" }> & { tn: number | null });

/** How a roll was read: enough to roll it, or to work out its odds. */
export type RollPlan = Planned & { label: string | null; name: string | null; fromSheet: boolean };

const NO_GAME: Rollable = {
  read: (name) =>
    refuse(
      `${quoted(name)} is not dice, and there is no sheet to read it from. Try 5D[2], or keep one with /character sample or /character create.`,
    ),
};

function goalPool(term: Term, from: Rollable): PlannedPool {
  if (term.kind === "plain") refuse("Only goal pools can be opposed, such as 6D[1] vs 5D[2].");
  const found =
    term.kind === "named"
      ? from.read(term.name)
      : { skill: null, pool: { dice: term.dice, rerolls: term.rerolls ?? 0 } };
  if (!("pool" in found))
    refuse(
      "Pulp Action has no target numbers, and a contest is between two skills. Give a difficulty, or try agility vs Thug strength.",
    );
  if (term.kind === "named" && term.luck) refuse("Only Pulp Action has Luck. Add dice instead, such as strike+2.");
  if (found.pool.dice === 0) refuse("A pool needs at least one die. Try 1D.");
  const modifiers = term.changes.map((dice) => ({ dice, reason: "" }));
  withinLimit(modified(found.pool, modifiers).dice, "dice");
  return { ...found, modifiers };
}

function pulpRoll(
  term: Exclude<Term, { kind: "plain" }>,
  request: RollRequest,
  from: Rollable,
): Extract<Planned, { kind: "pulp" }> {
  const found = term.kind === "named" ? from.read(term.name) : { skill: null, level: term.dice };
  if (!("level" in found) || (term.kind === "pool" && term.rerolls !== null)) {
    refuse(
      "Rank and difficulty belong to Pulp Action, and that is a SuperSystem pool. Leave them out, or give a level such as 4.",
    );
  }
  const fixed = "fixed" in found && found.fixed;
  if (fixed && request.difficulty) refuse("No difficulty applies to a saving throw. Leave it out.");
  const rank = request.rank ?? from.pulp?.rank ?? "hero";
  const level = Math.max(
    0,
    term.changes.reduce((sum, change) => sum + change, found.level),
  );
  const poolWith = (luck: number): ActionPool => {
    // With no difficulty named there is no step for rank: the level is rolled as it stands.
    const attempt = {
      rank: request.difficulty ? rank : "sidekick",
      level,
      luck,
      difficulty: request.difficulty ?? "normal",
    } as const;
    return { ...actionPool(attempt, from.pulp?.table ?? STANDARD_TABLE), rank };
  };
  const withLuck = poolWith(fixed || found.skill === "Luck" ? 0 : (from.pulp?.luck ?? 0));
  const pool = term.kind === "named" && term.luck ? withLuck : poolWith(0);
  withinLimit(pool.dice, "dice");
  return { kind: "pulp", skill: found.skill, pool, graded: Boolean(request.difficulty), withLuck };
}

/** Two skills from sheets, each rolled as for a Normal action. */
function pulpContest(term: Term, versus: Term, from: Rollable): Planned | undefined {
  if (!from.pulp || term.kind !== "named" || versus.kind !== "named") return undefined;
  const other = from.read(versus.name);
  if (!("level" in other) || other.fixed) return undefined;
  if (versus.luck) refuse("Only the first side of a contest may add Luck. Take it off the second.");
  const normal = { pool: "", difficulty: "normal" } as const;
  const { pool } = pulpRoll(versus, { ...normal, rank: other.rank }, from);
  const skill = other.whose ? `${other.whose}'s ${other.skill}` : other.skill;
  return { ...pulpRoll(term, normal, from), against: { skill, pool } };
}

export function planRoll(request: RollRequest, from: Rollable = NO_GAME): RollPlan {
  const notation = readNotation(request.pool);
  const { term } = notation;
  const second = request.vs ? readNotation(request.vs) : null;
  if (second && (notation.versus || second.versus)) refuse("An opposed roll has two sides. Give the second once.");
  const versus = second?.term ?? notation.versus;
  const tns = [request.tn, notation.tn, second?.tn].filter((given) => typeof given === "number");
  const tn = tns[0] ?? null;
  if (tns.some((other) => other !== tn)) refuse("That gives two target numbers. Give one.");
  if (tn !== null && tn < 1) refuse("A target number is at least 1.");
  if (versus && tn !== null) refuse("A roll is either opposed or against a target number. Give vs or tn, not both.");
  const label = [notation.label, second?.label, request.label]
    .map((part) => part && oneLine(part))
    .filter(Boolean)
    .join(" · ");
  if (!fits(label, LIMITS.phrase)) refuse(`A label holds ${atMost(label, LIMITS.phrase)}. Shorten it.`);
  const about = { label: label || null, name: null, fromSheet: term.kind === "named" || versus?.kind === "named" };

  const askedForPulp = Boolean(request.rank || request.difficulty);
  if (askedForPulp && (versus || tn !== null || term.kind === "plain")) {
    refuse(
      "Rank and difficulty go with a Pulp Action level, such as 4, and not with vs, tn or other dice. Leave one out.",
    );
  }
  if (term.kind === "plain" && !versus) return { ...term, tn, ...about };
  const contest = versus && pulpContest(term, versus, from);
  if (contest) return { ...contest, ...about };
  const bare = !versus && tn === null && (term.kind !== "pool" || term.rerolls === null);
  if (term.kind !== "plain" && (askedForPulp || (from.pulp && bare)))
    return { ...pulpRoll(term, request, from), ...about };
  const sum = term.kind === "pool" && term.d6 && term.rerolls === null;
  return { kind: "goals", attack: goalPool(term, from), versus: versus && goalPool(versus, from), tn, sum, ...about };
}

/** What each side of a roll asks of a sheet: null for dice, or for no second side. */
export function namesIn({ pool, vs }: RollRequest): [string | null, string | null] {
  const { term, versus } = readNotation(pool);
  const nameOf = (side: Term | null): string | null => (side?.kind === "named" ? side.name : null);
  return [nameOf(term), nameOf(vs ? readNotation(vs).term : versus)];
}

export function readsSheet(request: RollRequest): boolean {
  return Boolean(request.character) || namesIn(request).some(Boolean);
}
