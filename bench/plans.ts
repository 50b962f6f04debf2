import { join } from "node:path";
import { publicView, takeSeat } from "../src/records/seats.ts";
import type { Table } from "../src/records/table.ts";
import { newGame } from "../src/rules/referee/registry.ts";
import { RULES_NAMES } from "../src/rules/state/game.ts";
import { ownerOf } from "../src/rules/state/lookup.ts";
import { LONGEST_BATTLE } from "../src/rules/supersystem/bot/bot.ts";
import { SUPER_SAMPLES } from "../src/rules/supersystem/sheets/samples.ts";
import { awaited, defaultIntent } from "../src/rules/waits/awaited.ts";
import { openStore } from "../src/store/open.ts";
import { usualField } from "../src/table/adventures/ready-made.ts";
import { seededChance } from "../src/table/core/chance.ts";
import { finish } from "../src/table/core/finish.ts";
import { Tables } from "../src/table/core/tables.ts";
import type { Visit } from "../src/table/core/update.ts";
import { play } from "../src/table/core/update.ts";
import { blankTable } from "../src/table/play/lifecycle.ts";
import { carryOn, givePlans } from "../src/table/play/plans.ts";
import { readPress } from "../src/views/message/presses.ts";
import type { Reply } from "../src/views/message/reply.ts";
import { promptOf } from "../src/views/turn/prompt.ts";
import type { Rig } from "./bots.ts";
import { traffic } from "./capacity.ts";
import type { Row } from "./measure.ts";
import { whole } from "./measure.ts";
import type { Offer } from "./player.ts";
import { byHand } from "./player.ts";
import { measureTraffic } from "./traffic.ts";

/** What the first release takes, played by hand. */
const RELEASE = { supersystem: { handOvers: 46, taps: 173 }, pulp: { handOvers: 12, taps: 23 } };
const TARGETS = { supersystem: { handOvers: 8, taps: 35 }, pulp: { handOvers: 3, taps: 10 } };
const FIGHTS = {
  supersystem: "SuperSystem, the four samples a side",
  pulp: "Pulp Action, two heroes against eight Extras",
};

export async function benchWaits(rig: Rig): Promise<Row[]> {
  const rows: Row[] = [];
  for (const rules of RULES_NAMES) {
    const planned = await (rules === "supersystem" ? traffic(rig) : measureTraffic(rig, { rules, plans: true }));
    const unplanned = await measureTraffic(rig, { rules, plans: false });
    for (const [key, words] of [
      ["handOvers", "hand-overs"],
      ["taps", "taps"],
    ] as const) {
      rows.push({
        work: `${FIGHTS[rules]}: ${words}`,
        measured: whole(planned[key]),
        baseline: `${unplanned[key]} without plans; ${RELEASE[rules][key]} in the first release`,
        target: `at most ${TARGETS[rules][key]}`,
        met: planned[key] <= TARGETS[rules][key],
      });
    }
  }
  return rows;
}

const BATTLES = 1000;

type Result = "won" | "lost" | "undecided";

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

/** How one battle goes for the seat that plans. The table is kept in memory, and the cards are read as views give them. */
async function planAgainstHand(tables: Tables, planner: 1 | 2): Promise<Result> {
  const caller = { channelId: "", guildId: "" };
  const table = {
    ...blankTable(caller, newGame("supersystem", usualField())),
    status: "playing",
    secret: tables.chance.newSecret(),
  } satisfies Table;
  const visit = async (number: number, work: (visit: Visit) => void): Promise<void> => {
    const seat = takeSeat(table, { id: String(number), name: null, bot: false });
    const update = { ...tables.beginUpdate(table), seat, manager: false };
    work(update);
    await finish(update, seat);
  };
  for (const seat of [1, 2])
    for (const { name } of SUPER_SAMPLES)
      await visit(seat, (at) => play(at, { kind: "sample", sample: name, as: `${name} of ${seat}` }));
  await visit(1, (at) => play(at, { kind: "start-scene" }));
  await visit(planner, (at) => givePlans(at, { who: null, plan: "attack weakest", wake: null }));

  while (table.game.scene && table.game.scene.round <= LONGEST_BATTLE) {
    const waits = awaited(table.game);
    const draw = waits.find(({ question }) => question?.kind === "draw");
    const { owner } = draw ?? waits[0] ?? {};
    if (draw) await visit(Number(owner), (at) => play(at, defaultIntent(table.game, draw)));
    else if (owner === planner) await visit(planner, carryOn);
    else {
      const { rows = [], next = [] } = promptOf(publicView(table)) ?? {};
      const offer = byHand(offersIn(rows), next.flatMap(({ lines }) => lines).join());
      const press = readPress(offer?.values[0] ?? offer?.customId ?? "");
      if (press?.kind !== "do") throw new Error(`The script has no move: ${offer?.label}`);
      await visit(Number(owner), (at) => play(at, press.shortcut));
    }
  }
  if (table.game.scene) return "undecided";
  return table.game.models.some((model) => model.vitality > 0 && ownerOf(table.game, model) === planner)
    ? "won"
    : "lost";
}

export async function benchPlansCost(rig: Rig): Promise<Row[]> {
  const store = await openStore(join(rig.folder(), "plans.db"));
  const tables = new Tables(store.db, () => 0, seededChance("plans"));
  const results = { won: 0, lost: 0, undecided: 0 };
  for (let battle = 0; battle < BATTLES; battle++) results[await planAgainstHand(tables, battle % 2 === 0 ? 1 : 2)]++;
  await store.close();
  const share = (result: Result): string => `${((100 * results[result]) / BATTLES).toFixed(1)}%`;
  return [
    {
      work: `The script with plans against itself without, ${whole(BATTLES)} mirrored battles`,
      measured: `${share("won")} won`,
      baseline: `${share("lost")} won by hand; ${share("undecided")} undecided after ${LONGEST_BATTLE} rounds`,
      target: "at least 45%",
      met: results.won / BATTLES >= 0.45,
    },
  ];
}
