import { beats, extraDamageDice, rollGoals, vitalityLost } from "../dice/goals.ts";
import { changeVitality } from "../play/vitality.ts";
import { ownerOf } from "../state/lookup.ts";
import { markShot } from "../state/pieces.ts";
import type { Contest } from "../state/supersystem-events.ts";
import type { Means } from "./attack-pools.ts";
import { attackPools, isClose, isWounding, kindOf, type SidePool, situationOf } from "./attack-pools.ts";
import { type OwnPower, wordsFor } from "./powers/custom.ts";
import { applyWord } from "./powers/effects.ts";
import { attributeName, WORDS } from "./powers/vocabulary.ts";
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

/** Rolls an attack that has been paid for, from Strike to lost Vitality, and gives the margin that it won by. */
export function strike(
  step: SuperStep,
  attacker: SuperModel,
  target: SuperModel,
  means: Means,
  range: number,
  { free = false, covered }: { free?: boolean; covered?: boolean | undefined } = {},
): number {
  const { game } = step;
  const [kind, wounding] = [kindOf(means), isWounding(means)];
  const power = typeof means === "string" ? undefined : means;
  const pools = attackPools(attacker.sheet, target.sheet, means, situationOf(game, attacker, target, range, covered));
  const toHit = pools && contest(step, attacker, target, pools.strike, pools.dodge);

  let effect: Contest | null = null;
  if (pools && toHit?.won) {
    const net = toHit.attack.goals - toHit.defence.goals;
    const extra = wounding ? extraDamageDice(net) : 0;
    const modifiers = extra > 0 ? [{ dice: extra, reason: `${net} net goals` }] : [];
    effect = contest(step, attacker, target, { pool: pools.damage, modifiers }, pools.toughness);
  }
  const margin = effect ? vitalityLost(effect.attack.goals, effect.defence.goals, effect.won) : 0;
  const lost = wounding ? margin : 0;

  const { name } = attacker;
  step.events.push({
    kind: "attack",
    name,
    target: target.name,
    with: kind,
    ...(power && { power: { name: power.name, resistedBy: attributeName(pools?.resistedBy), wounds: wounding } }),
    free,
    range: isClose(kind) ? null : range,
    strike: toHit,
    effect,
    lost,
  });
  markShot(game, attacker, target, effect !== null);
  if (lost > 0) changeVitality(step, target, -lost, attacker);
  if (kind === "grab" && effect?.won) game.scene?.turn.holds.push({ holder: attacker.id, held: target.id });
  return margin;
}

/** What a power does besides wounding, to a model that it has beaten by `margin`. */
export function applyEffects(
  step: SuperStep,
  attacker: SuperModel,
  target: SuperModel,
  power: OwnPower,
  margin: number,
): void {
  for (const said of wordsFor(power, "effect"))
    if (margin >= (WORDS[said.word].margin ?? 1)) applyWord(step, power, said, attacker, target);
}
