import { LIMITS } from "../text/limits.ts";
import { quoted, refuse } from "../text/refusal.ts";

/** One side of a roll, as it was typed. Whether `4D` is a goal pool or a Pulp level depends on where. */
export type Term =
  | { kind: "pool"; dice: number; rerolls: number | null; d6: boolean; changes: number[] }
  | { kind: "named"; name: string; changes: number[]; luck: boolean }
  | { kind: "plain"; groups: { count: number; sides: number; sign: number }[]; bonus: number };

export interface Notation {
  term: Term;
  versus: Term | null;
  tn: number | null;
  label: string | null;
}

const CHANGES = String.raw`((?: ?[+-] ?\d+(?: ?d6?)?)*)`;
const POOL = new RegExp(String.raw`^(\d+)( ?d6?)?(?: ?(?:\[ ?(\d+) ?\]|\( ?(\d+) ?\)))?${CHANGES}$`);
/** A skill, perhaps after its owner's name, which may hold anything: "thug 2 dodge". */
const NAMED = new RegExp(String.raw`^((?:[^\d ][^+]* )??\p{L}[\p{L}\p{M}' &-]*?)( ?\+ ?luck)?${CHANGES}$`, "u");
const PLAIN = /^\d*d\d+(?: ?[+-] ?(?:\d*d\d+|\d+))*$/;
const ONLY_D6_POOL = /^\d+d6$/;

export function withinLimit(count: number, what: string): number {
  return count <= LIMITS.dice ? count : refuse(`That is too many: a roll takes at most ${LIMITS.dice} ${what}.`);
}

function changesIn(text = ""): number[] {
  return [...text.matchAll(/([+-]) ?(\d+)(?: ?d6?)?/g)].map(
    ([, sign, count]) => withinLimit(Number(count), "dice") * (sign === "-" ? -1 : 1),
  );
}

function plainDice(text: string): Term {
  const groups = [];
  let bonus = 0;
  for (const [, minus, count, sides] of text.replaceAll(" ", "").matchAll(/(-)?(?=[\dd])(\d*)(?:d(\d+))?/g)) {
    const sign = minus ? -1 : 1;
    if (sides === undefined) bonus += sign * Number(count);
    else groups.push({ count: count ? Number(count) : 1, sides: Number(sides), sign });
  }
  withinLimit(
    groups.reduce((sum, group) => sum + group.count, 0),
    "dice",
  );
  if (groups.some(({ count }) => count === 0)) refuse("A roll needs at least one die. Try 2d10.");
  if (groups.some(({ sides }) => sides < 2 || sides > 1000)) refuse("A die has from 2 to 1000 sides. Try d20.");
  if (!(Math.abs(bonus) <= 1_000_000)) refuse("A roll adds or takes away at most 1000000.");
  return { kind: "plain", groups, bonus };
}

function readTerm(text: string, typed: string): Term {
  if (PLAIN.test(text) && !ONLY_D6_POOL.test(text)) return plainDice(text);
  const pool = POOL.exec(text);
  if (pool) {
    const rerolls = pool[3] ?? pool[4];
    return {
      kind: "pool",
      dice: withinLimit(Number(pool[1]), "dice"),
      rerolls: rerolls === undefined ? null : withinLimit(Number(rerolls), "re-rolls"),
      d6: pool[2]?.endsWith("6") ?? false,
      changes: changesIn(pool[5]),
    };
  }
  const [, name, luck, changes] = NAMED.exec(text) ?? [];
  if (name && name !== "d")
    return { kind: "named", name: name.trim(), changes: changesIn(changes), luck: luck !== undefined };
  return refuse(
    `I cannot read ${quoted(typed)} as a roll. Try 5D[2], 6D[1]+2D, 5D tn 3, 6D[1] vs 5D[2], strike or 2d10+3.`,
  );
}

/** Phones type full-width digits and brackets, long dashes and a true minus sign. */
function tidied(formula: string): string {
  return formula
    .replace(/[０-９［］（）＋－＝Ｄｄ]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[‐-―−]/g, "-")
    .replaceAll("’", "'")
    .replace(/\s+/g, " ")
    .trim();
}

/** Reads all of the text or refuses it: never just the part that made sense. */
export function readNotation(typed: string): Notation {
  if (typed.length > LIMITS.notation) refuse(`A roll is at most ${LIMITS.notation} characters. Shorten it.`);
  const hash = typed.indexOf("#");
  const formula = hash < 0 ? typed : typed.slice(0, hash);
  const text = tidied(formula).toLowerCase();
  const target = /(?:,? |(?<=[\d\])]|\dd))(?:vs\.? )?tn ?[=:]? ?(\d{1,7})$/.exec(text);
  const [first = "", second, third] = (target ? text.slice(0, target.index) : text).split(
    / ?(?<=[ \d\])]|\dd)(?:vs\.?|versus|against)(?=[ \d]) ?/,
  );
  if (third !== undefined) refuse("An opposed roll has two sides, such as 6D[1] vs 5D[2].");
  return {
    term: readTerm(first, formula),
    versus: second === undefined ? null : readTerm(second, formula),
    tn: target ? Number(target[1]) : null,
    label: hash < 0 ? null : typed.slice(hash + 1),
  };
}
