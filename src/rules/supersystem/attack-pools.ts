import type { Modifier, Pool } from "../dice/goals.ts";
import { inCover } from "../play/cover.ts";
import { contactsOf, foesTouching, sideOf } from "../state/pieces.ts";
import { ATTACK_KINDS, type AttackKind } from "../state/supersystem-events.ts";
import { fold, pick } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";
import { attackPowerOf, POWERS } from "./powers.ts";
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
  toughness: Pool;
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

const NAMED_KINDS = [...ATTACK_KINDS, "escape" as const].map((name) => ({ name }));

export function readAttackKind(model: SuperModel, typed: string): AttackKind | "escape" {
  const kind = ["weapon", "melee", "fists"].includes(fold(typed))
    ? "close"
    : pick(NAMED_KINDS, typed, "kind of attack").name;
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
  };
}

/** Null when the target is out of range. */
export function attackPools(
  attacker: SuperSheet,
  target: SuperSheet,
  kind: AttackKind,
  situation: Situation,
): AttackPools | null {
  const { range, engaged, allies, cover } = situation;
  if (isClose(kind)) {
    const gang = Math.min(3, Math.floor(allies / 2));
    return {
      strike: {
        pool: attacker.strike,
        modifiers: gang > 0 ? [{ dice: gang, reason: `ganging up, ${allies} allies` }] : [],
      },
      dodge: { pool: target.dodge, modifiers: [] },
      damage: kind === "grab" ? attacker.strength : attacker.close,
      toughness: kind === "grab" ? target.strength : target.toughness,
    };
  }
  if (range > LONG_RANGE) return null;
  const modifiers = range > SHORT_RANGE ? [{ dice: 2, reason: "long range" }] : [];
  const { strike, dodge, resist, harderInContact, harderInCover } = POWERS[kind].attack;
  if (engaged && harderInContact) modifiers.push({ dice: 1, reason: "shooting from contact" });
  if (cover > 0 && range > 0 && harderInCover) modifiers.push({ dice: cover, reason: "cover" });
  return {
    strike: { pool: attacker[strike], modifiers: [] },
    dodge: { pool: target[dodge], modifiers },
    damage: attacker[kind] ?? attacker.close,
    toughness: target[resist],
  };
}
