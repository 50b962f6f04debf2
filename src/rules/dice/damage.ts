/** A hit adds 1D to damage for every two net goals. An odd goal is lost. */
export function extraDamageDice(netGoals: number): number {
  return Math.floor(Math.max(0, netGoals) / 2);
}

/** The target loses what damage wins by. `winsTies` is whether damage has the higher Super: such a tie costs 1. */
export function vitalityLost(damageGoals: number, toughnessGoals: number, winsTies: boolean): number {
  if (damageGoals === toughnessGoals) return winsTies ? 1 : 0;
  return Math.max(0, damageGoals - toughnessGoals);
}
