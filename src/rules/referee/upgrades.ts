import { z } from "zod";
import { RULES_NAMES, STATE_VERSION } from "../state/game.ts";

/** Stored state of any version. An upgrade parses what it reads of it. */
const storedSchema = z.looseObject({ version: z.int().min(1).max(STATE_VERSION), rules: z.enum(RULES_NAMES) });
type Stored = z.infer<typeof storedSchema>;

export type Upgrade = (state: Stored) => Stored;

/** The first takes version 1 to 2, and so on. A released upgrade is never edited. */
export const UPGRADES: readonly Upgrade[] = [];

/** State as this version stores it. Throws if it is no game's, or a later version's. */
export function upgraded(state: unknown, upgrades: readonly Upgrade[] = UPGRADES): Stored {
  const stored = storedSchema.parse(state);
  return upgrades
    .slice(stored.version - 1)
    .reduce((old, upgrade) => ({ ...upgrade(old), version: old.version + 1 }), stored);
}
