import { pieceOf } from "../../state/pieces.ts";
import { fold } from "../../text/names.ts";
import type { PulpGame, PulpModel, PulpStep } from "../state.ts";
import type { Weapon } from "./weapons.ts";
/** Uses are counted within a scene, so the next one brings them back. So does a rest. */
export function weaponUsesLeft(game: PulpGame, model: PulpModel, { name, uses }: Weapon): number {
  if (!uses) return Infinity;
  const used = pieceOf(game, model)?.used?.find(({ power }) => power === fold(name));
  return Math.max(0, uses - (used?.times ?? 0));
}

export function spendWeaponUse(step: PulpStep, model: PulpModel, weapon: Weapon): void {
  const piece = pieceOf(step.game, model);
  if (!weapon.uses || !piece) return;
  const power = fold(weapon.name);
  const left = weaponUsesLeft(step.game, model, weapon) - 1;
  piece.used = [...(piece.used ?? []).filter((used) => used.power !== power), { power, times: weapon.uses - left }];
  step.events.push({ kind: "use-spent", name: model.name, with: weapon.name, left });
}
