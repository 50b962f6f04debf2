import { cutToFit, fits } from "./limits.ts";
/** Why something cannot be done, and what to do instead. Both are plain text, and may quote what a user typed. */
export class Refusal extends Error {
  override readonly name: string = "Refusal";
  readonly why: string;
  readonly advice: string;
  /** The advice is to turn to the GM, so a game that has none must give other advice. */
  readonly needsGm: boolean;

  constructor(why = "", options: ErrorOptions & { advice?: string | undefined; needsGm?: boolean } = {}) {
    const { advice = "", needsGm = false } = options;
    super(`${why} ${advice}`.trim(), options);
    this.why = why;
    this.advice = advice;
    this.needsGm = needsGm;
  }
}

export function refuse(why: string, advice?: string): never {
  throw new Refusal(why, { advice });
}

/** Refuses with advice that takes a GM. `why` must be true without one, and is empty if being no GM is the only cause. */
export function referToGm(why: string, advice: string): never {
  throw new Refusal(why, { advice, needsGm: true });
}

/** Tries something that may be refused, for callers that have another way to go on. */
export function attempt<T>(action: () => T): T | Refusal {
  try {
    return action();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Quotes a user's words in a refusal, cut short if they are long. */
export function quoted(text: string): string {
  const whole = text.trim();
  return `“${fits(whole, 60) ? whole : `${cutToFit(whole, 59)}…`}”`;
}

/** "a, b and c", or "a, b, c and 5 more" past `most`. */
export function listed(items: readonly string[], joiner: "and" | "or" = "and", most = 12): string {
  if (items.length > most) return `${items.slice(0, most).join(", ")} ${joiner} ${items.length - most} more`;
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${joiner} ${items.at(-1)}`;
}
