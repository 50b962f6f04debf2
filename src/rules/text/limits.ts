/** Checked before any work is done. Each refusal quotes its figure. */
export const LIMITS = {
  dice: 100,
  notation: 200,
  name: 40,
  models: 200,
  teams: 50,
  /** Rolls and rulings that are open at once. */
  questions: 500,
  /** A label, a reason, or what a model is doing. */
  phrase: 200,
  speech: 1500,
  stats: 2000,
  rosterBytes: 256 * 1024,
  gameBytes: 8 * 1024 * 1024,
} as const;
