import { beats, extraDamageDice, rollGoals, vitalityLost } from "../dice/goals.ts";
import { changeVitality } from "../play/vitality.ts";
import { ownerOf } from "../state/lookup.ts";
import { markShot } from "../state/pieces.ts";
import type { AttackKind, Contest } from "../state/supersystem-events.ts";
import { attackPools, isClose, type SidePool, situationOf } from "./attack-pools.ts";
import type { SuperModel, SuperStep } from "./state.ts";

export function contest(
  { game, dice }: SuperStep,
  attacker: SuperModel,
  defender: SuperModel,
  first: SidePool,
  second: SidePool,
): Contest {
  const attack = rollGoals(dice, first.pool, first.modifiers, ownerOf(game, attacker));
  const defence = rollGoals(dice, second.pool, second.modifiers, ownerOf(game, defender));
  return { attack, defence, won: beats(attack, defence) };
}

/** Rolls an attack that has been paid for, from Strike to lost Vitality. */
export function strike(
  step: SuperStep,
  attacker: SuperModel,
  target: SuperModel,
  kind: AttackKind,
  range: number,
  { free = false, covered }: { free?: boolean; covered?: boolean | undefined } = {},
): void {
  const { game } = step;
  const pools = attackPools(attacker.sheet, target.sheet, kind, situationOf(game, attacker, target, range, covered));
  const toHit = pools && contest(step, attacker, target, pools.strike, pools.dodge);

  let effect: Contest | null = null;
  if (pools && toHit?.won) {
    const net = toHit.attack.goals - toHit.defence.goals;
    const extra = kind === "grab" ? 0 : extraDamageDice(net);
    const modifiers = extra > 0 ? [{ dice: extra, reason: `${net} net goals` }] : [];
    effect = contest(
      step,
      attacker,
      target,
      { pool: pools.damage, modifiers },
      { pool: pools.toughness, modifiers: [] },
    );
  }
  const lost = effect && kind !== "grab" ? vitalityLost(effect.attack.goals, effect.defence.goals, effect.won) : 0;

  const { name } = attacker;
  step.events.push({
    kind: "attack",
    name,
    target: target.name,
    with: kind,
    free,
    range: isClose(kind) ? null : range,
    strike: toHit,
    effect,
    lost,
  });
  markShot(game, attacker, target, effect !== null);
  if (lost > 0) changeVitality(step, target, -lost, attacker);
  if (kind === "grab" && effect?.won) game.scene?.turn.holds.push({ holder: attacker.id, held: target.id });
}
