import { takeSeat } from "../src/records/seats.ts";
import { readPlans } from "../src/rules/plans/plans.ts";
import type { Intent } from "../src/rules/state/intents.ts";
import { heroesOf } from "../src/rules/state/party.ts";
import { attempt, Refusal } from "../src/rules/text/refusal.ts";
import { awaited } from "../src/rules/waits/awaited.ts";
import { type Lesson, readyLessons } from "../src/table/adventures/lessons.ts";
import { gather } from "../src/table/adventures/playtest.ts";
import { openNext } from "../src/table/adventures/self-run.ts";
import { playFor, playOn } from "../src/table/core/autoplay.ts";
import { applyIntents } from "../src/table/core/update.ts";
import type { Row } from "./measure.ts";

/** A way to play: standing orders, a plan for every hero, or moves of which the first that is allowed is made. */
interface Way {
  orders?: Extract<Intent, { kind: "orders" }>["orders"];
  plan?: string;
  moves?: Intent[];
}

const NEAREST: Way = { plan: "attack nearest" };
const TAUGHT: Record<string, Way> = {
  "supersystem-1": NEAREST,
  "supersystem-2": { plan: "go H4 then attack nearest" },
  "supersystem-3": { plan: "attack The Eel" },
  "supersystem-4": {
    moves: [
      { kind: "attack", target: "Ogre", with: "Daze" },
      { kind: "move", to: "Exit" },
    ],
  },
  "supersystem-5": { plan: "goal" },
  "pulp-1": NEAREST,
  "pulp-2": { ...NEAREST, orders: { luck: "always" } },
  "pulp-3": { ...NEAREST, orders: { react: "fire" } },
  "pulp-4": { plan: "go E11 then hold" },
  "pulp-5": { moves: [{ kind: "attack", character: "Mick", target: "Baron" }] },
};
const PLAYER = { owner: 1, gm: false };
const MOST_STEPS = 500;

async function wins(lesson: Lesson, { orders, plan, moves = [] }: Way, seed: string): Promise<boolean> {
  const run = gather(lesson, 1, seed);
  const { table } = run;
  takeSeat(table, { id: "1", name: "Player", bot: false });
  if (orders) applyIntents(run, PLAYER, [{ kind: "orders", orders, who: heroesOf(table.game).map(({ id }) => id) }]);
  await openNext(run, lesson);
  if (plan && table.game.scene) table.ledger.plans.push(...readPlans(table.game, heroesOf(table.game), plan, "never"));
  const isMade = (intent: Intent): boolean => !(attempt(() => applyIntents(run, PLAYER, [intent])) instanceof Refusal);
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    await playOn(run);
    const [wait] = awaited(table.game);
    if (!wait) return !table.game.scene && !table.game.bookmark?.lost;
    if (wait.question) await playFor(run, wait, "plan");
    else if (!moves.some(isMade)) applyIntents(run, PLAYER, [{ kind: "done" }]);
  }
  throw new Error(`${lesson.id} does not end`);
}

/** The shares of seeded runs that are won by what a lesson teaches, and by attacking the nearest. */
export async function sharesWon(
  lesson: Lesson,
  runs: number,
  seed: string,
): Promise<{ taught: number; nearest: number }> {
  const share = async (way: Way = {}): Promise<number> => {
    let won = 0;
    for (let run = 0; run < runs; run++) won += Number(await wins(lesson, way, `${seed}/${run}`));
    return won / runs;
  };
  return { taught: await share(TAUGHT[lesson.id]), nearest: await share(NEAREST) };
}

const RUNS = 500;

export async function benchLessons(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const lesson of readyLessons()) {
    const { taught, nearest } = await sharesWon(lesson, RUNS, "bench");
    const isFirst = lesson.id.endsWith("-1");
    rows.push({
      work: `${lesson.name}, played as it teaches, ${RUNS} times`,
      measured: `wins ${Math.round(100 * taught)}%`,
      baseline: isFirst ? "" : `${Math.round(100 * nearest)}% by \`attack nearest\``,
      target: isFirst ? "at least 70%" : "at least 70%, against at most 40%",
      met: taught >= 0.7 && (isFirst || nearest <= 0.4),
    });
  }
  return rows;
}
