import { publicView, takeSeat } from "../src/records/seats.ts";
import type { Table } from "../src/records/table.ts";
import { startOf, USUAL_LIMIT } from "../src/rules/adventures/opening.ts";
import type { Battlefield } from "../src/rules/battlefield/field.ts";
import { newGame } from "../src/rules/referee/registry.ts";
import type { EventOf } from "../src/rules/state/events.ts";
import { awaited, defaultIntent } from "../src/rules/waits/awaited.ts";
import { usualField } from "../src/table/adventures/ready-made.ts";
import { readScenario } from "../src/table/adventures/scenarios.ts";
import { seededChance } from "../src/table/core/chance.ts";
import { finish } from "../src/table/core/finish.ts";
import { Tables } from "../src/table/core/tables.ts";
import { play, type Visit } from "../src/table/core/update.ts";
import { blankTable } from "../src/table/play/lifecycle.ts";
import { resume } from "../src/table/play/pausing.ts";
import { carryOn, givePlans } from "../src/table/play/plans.ts";
import { readPress } from "../src/views/message/presses.ts";
import type { Reply } from "../src/views/message/reply.ts";
import { promptOf } from "../src/views/turn/prompt.ts";
import { byHand, type Offer } from "./player.ts";

export const SAMPLES = ["Wildman", "Zoya", "Doc Shock", "Warbot"];

/** One side: its samples, and the plan that all are given. Without one it is played by hand. `LEADER` is its first. */
interface Side {
  models?: readonly string[];
  plan?: string;
}

export interface Duel {
  sides: [Side, Side];
  scenario?: string;
  field?: Battlefield;
}

/** Counted for the first side. */
export interface Tally {
  battles: number;
  won: number;
  lost: number;
  /** Decided by the round limit, or drawn by it. */
  timed: number;
  /** The game stopped waiting for anybody who could go on with it. */
  undecided: number;
}

/** Far more than any battle takes. */
const MOST_VISITS = 2000;

function offersIn(rows: NonNullable<Reply["rows"]>): Offer[] {
  return rows
    .flatMap(({ components }) => components)
    .flatMap((control): Offer[] => {
      if ("options" in control)
        return control.options.map(({ label, description = "", value }) => ({
          label,
          detail: description,
          customId: "",
          values: [value],
        }));
      return "custom_id" in control && "label" in control
        ? [{ label: control.label ?? "", detail: "", customId: control.custom_id, values: [] }]
        : [];
    });
}

/** The script's move, from the card as the views give it. */
function moveByHand(visit: Visit): void {
  const { rows = [], next = [] } = promptOf(publicView(visit.table)) ?? {};
  const offer = byHand(offersIn(rows), next.flatMap(({ lines }) => lines).join());
  const press = readPress(offer?.values[0] ?? offer?.customId ?? "");
  if (press?.kind !== "do") throw new Error(`The script has no move: ${offer?.label}`);
  play(visit, press.shortcut);
}

/** One battle on a challenge's terms, at a table that is kept in memory. Whoever is woken carries on. */
async function fight(tables: Tables, { sides, scenario, field }: Duel): Promise<EventOf<"scene-ended"> | undefined> {
  const table: Table = {
    ...blankTable({ channelId: "", guildId: "" }, newGame("supersystem", field ?? usualField())),
    status: "playing",
    secret: tables.chance.newSecret(),
  };
  let ending: EventOf<"scene-ended"> | undefined;
  const visit = async (number: number, work: (visit: Visit) => void): Promise<void> => {
    const seat = takeSeat(table, { id: String(number), name: null, bot: false });
    const update = { ...tables.beginUpdate(table), seat, manager: false };
    work(update);
    await finish(update, seat);
    ending ??= update.events.find((event) => event.kind === "scene-ended");
  };
  for (const [side, { models = SAMPLES }] of sides.entries())
    await visit(side + 1, (at) => {
      play(at, { kind: "create-team", name: `Side ${side}` });
      for (const [index, sample] of models.entries()) play(at, { kind: "sample", sample, as: `S${side}M${index}` });
    });
  await visit(1, (at) =>
    play(at, startOf(table.game, { scenario: readScenario(scenario ?? null), limit: USUAL_LIMIT })),
  );
  for (const [side, { plan }] of sides.entries())
    if (plan && !ending)
      await visit(side + 1, (at) =>
        givePlans(at, { who: null, plan: plan.replace("LEADER", `S${side}M0`), wake: null }),
      );

  for (let visits = 0; !ending && visits < MOST_VISITS; visits++) {
    const waits = awaited(table.game);
    const draw = waits.find(({ question }) => question?.kind === "draw");
    const owner = Number((draw ?? waits[0])?.owner);
    const stopped = table.ledger.plans.some((plan) => plan.owner === owner && plan.stopped);
    if (table.status === "paused") await visit(owner, resume);
    else if (draw) await visit(owner, (at) => play(at, defaultIntent(table.game, draw)));
    else await visit(owner, stopped ? carryOn : moveByHand);
  }
  return ending;
}

/** Seeded battles, in pairs with the edges swapped. */
export async function fightMany(duel: Duel, battles: number, seed: string): Promise<Tally> {
  // Nothing is stored, so the tables need no database.
  const tables = new Tables(undefined as never, () => 0, seededChance(seed));
  const tally: Tally = { battles, won: 0, lost: 0, timed: 0, undecided: 0 };
  const [first, second] = duel.sides;
  for (let battle = 0; battle < battles; battle++) {
    const edge = battle % 2;
    const ending = await fight(tables, { ...duel, sides: edge === 0 ? [first, second] : [second, first] });
    if (!ending) tally.undecided++;
    else {
      if (ending.winner) tally[ending.winner === `Side ${edge}` ? "won" : "lost"]++;
      if (ending.by === "vitality" || ending.by === "points") tally.timed++;
    }
  }
  return tally;
}
