import { actorAt } from "../records/seats.ts";
import type { Expectation } from "../records/table.ts";
import { seenBy } from "../rules/referee/seen.ts";
import type { Sizing } from "../rules/simulation/felling.ts";
import { sizeUpChange } from "../rules/simulation/felling.ts";
import type { Intent } from "../rules/state/intents.ts";
import type { Visit } from "../table/core/update.ts";
import { play } from "../table/core/update.ts";
import { sizingReply } from "../views/pages/felling.ts";
import type { Call, Response } from "./call.ts";

/** Does the work, and sizes up any foe that a GM has made or changed by it. */
function sized(visit: Visit, work: (visit: Visit) => void): Sizing | null {
  const { table } = visit;
  const [by, before] = [actorAt(visit.seat), table.game];
  work(visit);
  return by.gm ? sizeUpChange(seenBy(before, by), seenBy(table.game, by)) : null;
}

/** A visit that may make or change a foe. What the GM is told of it is in no journal, and in no public reply. */
export async function visitSizing(
  { tables, caller }: Call,
  work: Intent | ((visit: Visit) => void),
  expected?: Expectation,
): Promise<Response> {
  let sizing: Sizing | null = null;
  const change = typeof work === "function" ? work : (visit: Visit): void => play(visit, work);
  const outcome = await tables.visit(caller, (visit) => (sizing = sized(visit, change)), expected);
  return { ...outcome, aside: sizing && sizingReply(sizing) };
}
