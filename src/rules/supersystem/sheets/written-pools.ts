import type { Pool } from "../../dice/goals.ts";
import { poolSchema } from "../../dice/goals.ts";
import { cutToFit, LIMITS } from "../../text/limits.ts";

const POOL = String.raw`\+? ?(?<dice>\d{1,3}) ?D6?(?: ?\[(?<rerolls>\d{1,3})\])?(?![\p{L}\d])`;
const NAME = String.raw`(?<name>\p{L}[^(),:=+]*?)`;
const WAYS = [
  new RegExp(String.raw`^${NAME}[ :=–—-]*(?<![\d])(?:\((?=[^ ]+\)))?${POOL}`, "iu"),
  new RegExp(`^${POOL} ${NAME} ?(?:[(,]|$)`, "iu"),
];

/** The pool in a power that is kept as text, such as `Entangle 5D`, `Entangle (5D[1])` or `5D Entangle, Super × 1`. */
export function poolWrittenIn(power: string): { name: string; pool: Pool } | undefined {
  const parts = WAYS.map((way) => way.exec(power)?.groups).find(Boolean);
  const rerolls = parts?.rerolls ?? /\bSuper × (\d+)/.exec(power)?.[1] ?? 0;
  const pool = poolSchema.safeParse({ dice: Number(parts?.dice), rerolls: Number(rerolls) }).data;
  return pool && parts?.name ? { name: cutToFit(parts.name, LIMITS.name), pool } : undefined;
}
