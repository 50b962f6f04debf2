import type { Modifier, Pool } from "../dice/goals.ts";
import { modified } from "../dice/goals.ts";
import { conditionOf } from "../play/conditions.ts";
import { inCover } from "../play/moving/cover.ts";
import { contactsOf, foesTouching, sideOf } from "../state/pieces.ts";
import { ATTACK_KINDS, type AttackKind } from "../state/supersystem-events.ts";
import { candidates, fold, namesOf, pick } from "../text/names.ts";
import { listed, quoted, refuse } from "../text/refusal.ts";
import type { OwnPower } from "./powers/custom.ts";
import { purposeOf, reachOf, wordsFor, wounds } from "./powers/custom.ts";
import type { Attribute } from "./powers/standard.ts";
import { attackPowerOf, POWERS } from "./powers/standard.ts";
import { WORDS } from "./powers/vocabulary.ts";
import type { SuperSheet } from "./sheets/sheet.ts";
import type { SuperGame, SuperModel } from "./state.ts";

export const SHORT_RANGE = 15;
export const LONG_RANGE = 30;

/** Everything about where the models stand that changes an attack's dice. */
export interface Situation {
  range: number;
  /** The attacker touches a foe, whoever the target is. */
  engaged: boolean;
  /** The attacker's allies that touch the target. */
  allies: number;
  /** The dice that cover is worth to the target. */
  cover: number;
  /** The target has the hidden condition. */
  hidden?: boolean;
}

export interface SidePool {
  pool: Pool;
  modifiers: Modifier[];
}

/** The four pools of an attack. Play, the odds and the bot's judgement all read them from here. */
export interface AttackPools {
  strike: SidePool;
  dodge: SidePool;
  damage: Pool;
  toughness: SidePool;
  /** The attribute that `toughness` is. */
  resistedBy: Attribute;
}

/** One of the book's attacks, or a power of the model's own. */
export type Means = AttackKind | OwnPower;

export function kindOf(means: Means): AttackKind {
  return typeof means === "string" ? means : reachOf(means);
}

/** What `with` calls it. */
export function meansName(means: Means): string {
  return typeof means === "string" ? means : means.name;
}

export function isWounding(means: Means): boolean {
  return typeof means === "string" ? means !== "grab" : wounds(means);
}

export function isClose(kind: AttackKind): kind is "close" | "grab" {
  return kind === "close" || kind === "grab";
}

export function attackKindsOf(sheet: SuperSheet): AttackKind[] {
  return ATTACK_KINDS.filter((kind) => kind === "grab" || sheet[kind] !== null);
}

/** A model's primary attack; but in contact, its fists if they hit at least as hard. */
export function usualAttack(sheet: SuperSheet, touching: boolean): AttackKind {
  const kind = attackPowerOf(sheet) ?? "close";
  return touching && sheet.close.dice >= (sheet[kind]?.dice ?? 0) ? "close" : kind;
}

export const CLOSE_WORDS = ["weapon", "melee", "fists"];
const NAMED_KINDS = [...ATTACK_KINDS, "escape" as const].map((name) => ({ name }));

export function readAttackKind(model: SuperModel, typed: string): AttackKind | "escape" {
  const own = namesOf(model.sheet.ownPowers?.filter((power) => purposeOf(power) !== "passive") ?? []);
  const known = candidates(NAMED_KINDS, typed).length > 0 || CLOSE_WORDS.includes(fold(typed));
  if (!known && own.length > 0)
    refuse(
      `${model.name} has nothing called ${quoted(typed)}. Choose from ${listed([...own, ...attackKindsOf(model.sheet)], "or")}.`,
    );
  const kind = CLOSE_WORDS.includes(fold(typed)) ? "close" : pick(NAMED_KINDS, typed, "kind of attack").name;
  if (kind !== "escape" && !attackKindsOf(model.sheet).includes(kind)) {
    refuse(`${model.name} has no ${kind} attack. Use close or grab; approach closes with the target first.`);
  }
  return kind;
}

/** The dice that cover is worth to a model that is in it, and 0 to one that is not. */
export function coverDice({ settings }: SuperGame, covered: boolean): number {
  return covered && settings.cover !== "off" ? settings.cover : 0;
}

export function situationOf(
  game: SuperGame,
  attacker: SuperModel,
  target: SuperModel,
  range: number,
  covered: boolean = inCover(game, target),
): Situation {
  const side = sideOf(game, attacker);
  return {
    range,
    engaged: range === 0 || foesTouching(game, attacker).length > 0,
    allies: contactsOf(game, target).filter((other) => other.id !== attacker.id && sideOf(game, other) === side).length,
    cover: coverDice(game, covered),
    hidden: conditionOf(game, target, "hidden") !== undefined,
  };
}

/** Our ruling: what being hidden is worth against an attack from a distance. */
const HIDDEN_DICE = 3;

/** An attribute, with the dice that its model's passive powers add to it in this kind of attack. */
function sidePool(sheet: SuperSheet, attribute: Attribute, kind: AttackKind, modifiers: Modifier[] = []): SidePool {
  const reach = isClose(kind) ? "close" : kind;
  for (const { name, words } of sheet.ownPowers ?? []) {
    for (const { word, figure = 0, against = reach, ...said } of words)
      if (WORDS[word].part === "passive" && said.attribute === attribute && against === reach)
        modifiers.push({ dice: figure, reason: name });
  }
  return { pool: sheet[attribute], modifiers };
}

/** Null when the target is out of range. */
export function attackPools(
  attacker: SuperSheet,
  target: SuperSheet,
  means: Means,
  situation: Situation,
): AttackPools | null {
  const { range, engaged, allies, cover, hidden } = situation;
  const kind = kindOf(means);
  const power = typeof means === "string" ? undefined : means;
  const second = (damage: Pool, usual: Attribute): Pick<AttackPools, "damage" | "toughness" | "resistedBy"> => {
    const resistedBy = (power && wordsFor(power, "resistance")[0]?.attribute) ?? usual;
    return { damage: power?.pool ?? damage, toughness: sidePool(target, resistedBy, kind), resistedBy };
  };
  if (isClose(kind)) {
    const gang = Math.min(3, Math.floor(allies / 2));
    return {
      strike: sidePool(
        attacker,
        "strike",
        kind,
        gang > 0 ? [{ dice: gang, reason: `ganging up, ${allies} allies` }] : [],
      ),
      dodge: sidePool(target, "dodge", kind),
      ...(kind === "grab" ? second(attacker.strength, "strength") : second(attacker.close, "toughness")),
    };
  }
  if (range > LONG_RANGE) return null;
  const modifiers = range > SHORT_RANGE ? [{ dice: 2, reason: "long range" }] : [];
  const { strike, dodge, resist, harderInContact, harderInCover } = POWERS[kind].attack;
  if (engaged && harderInContact) modifiers.push({ dice: 1, reason: "shooting from contact" });
  if (cover > 0 && range > 0 && harderInCover) modifiers.push({ dice: cover, reason: "cover" });
  if (hidden && range > 0) modifiers.push({ dice: HIDDEN_DICE, reason: "hiding" });
  return {
    strike: sidePool(attacker, strike, kind),
    dodge: sidePool(target, dodge, kind, modifiers),
    ...second(attacker[kind] ?? attacker.close, resist),
  };
}

/** The dice that are rolled for each of the four pools. */
export function rolledPools({
  strike,
  dodge,
  damage,
  toughness,
}: AttackPools): Record<"strike" | "dodge" | "damage" | "toughness", Pool> {
  const rolled = ({ pool, modifiers }: SidePool): Pool => modified(pool, modifiers);
  return { strike: rolled(strike), dodge: rolled(dodge), damage, toughness: rolled(toughness) };
}
