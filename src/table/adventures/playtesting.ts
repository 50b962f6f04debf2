import { isDeepStrictEqual } from "node:util";
import { actorOf, seatOf, takesPart } from "../../records/seats.ts";
import type { Adventure } from "../../rules/adventures/format.ts";
import { pick } from "../../rules/text/names.ts";
import { refuse } from "../../rules/text/refusal.ts";
import type { Caller, Tables } from "../core/tables.ts";
import { tablesOf } from "../play/history.ts";
import { job } from "../workers/pool.ts";
import { adventuresAt } from "./adventures.ts";
import type playtest from "./playtest.ts";
import type { Playtest } from "./playtest.ts";
import { readyAdventures } from "./ready-made.ts";

/** For each size of party. It stops short of them when its time is up. */
const RUNS = 75;
const MILLISECONDS = 60_000;
/** One run of a very large adventure can outlast that. */
const PATIENCE = 4 * MILLISECONDS;
const MOST_WAITING = 2;

const playtestJob = job<typeof playtest>("src/table/adventures/playtest.ts");

export function runPlaytest({ chance, effort }: Tables, adventure: Adventure): Promise<Playtest> {
  if (playtestJob.waiting() >= MOST_WAITING)
    refuse("The bot is busy with other playtests. Try again in a few minutes.");
  const seed = chance.loose.roll(4, 1000).faces.join();
  const signal = AbortSignal.timeout(PATIENCE);
  return playtestJob
    .run({ adventure, seed, runs: Math.ceil(effort * RUNS), milliseconds: MILLISECONDS }, signal)
    .catch((error: unknown) =>
      signal.aborted
        ? refuse("That playtest took too long. Try again, or with fewer scenes and a smaller cast.")
        : Promise.reject(error),
    );
}

/** The one that is named; or else the one that is played or prepared here. A player cannot name what their GM has not opened. */
export async function adventureToTest(tables: Tables, caller: Caller, name: string | null): Promise<Adventure> {
  const table = await tables.find(caller);
  const playing = table?.game.selfRun ?? table?.game.bookmark?.name;
  const all = table ? await adventuresAt(tables, table) : readyAdventures();
  const gm = table !== null && actorOf(table, caller.user.id).gm;
  const known = all.filter((each) => gm || each.name === playing || readyAdventures().includes(each));
  if (name) return pick(known, name, "adventure");
  return (
    known.find((each) => each.name === playing) ??
    known.find((each) => !readyAdventures().includes(each)) ??
    refuse("Say which adventure: pick a name from the suggestions, or give your own as file.")
  );
}

/** Whether its secrets are to be kept from them: it is being played here and they are not its GM, or they play it anywhere. */
export async function isKeptFrom(tables: Tables, caller: Caller, adventure: Adventure): Promise<boolean> {
  const { id } = caller.user;
  const here = await tables.find(caller);
  // A game's own is secret from all but its GM, even when the game is over.
  if (here && !actorOf(here, id).gm && !readyAdventures().some((ready) => isDeepStrictEqual(ready, adventure)))
    return true;
  const theirs = (await tablesOf(tables, id, "all")).filter((table) => {
    const seat = seatOf(table, id);
    return seat && takesPart(table, seat);
  });
  return [...theirs, ...(here ? [here] : [])].some(
    (table) =>
      table.status !== "ended" &&
      (table.game.selfRun ?? table.game.bookmark?.name) === adventure.name &&
      !actorOf(table, id).gm,
  );
}
