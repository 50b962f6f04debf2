import { expect, test } from "vitest";
import type { TableEvent } from "../../src/records/journal.ts";
import { seatNumbered, takeSeat } from "../../src/records/seats.ts";
import type { Table } from "../../src/records/table.ts";
import { faultIn } from "../../src/rules/checks/consistency.ts";
import { throwsIn } from "../../src/rules/checks/dice-audit.ts";
import type { Owner } from "../../src/rules/dice/dice.ts";
import { newGame } from "../../src/rules/referee/registry.ts";
import type { RulesName } from "../../src/rules/state/game.ts";
import { RULES_NAMES } from "../../src/rules/state/game.ts";
import { WAKES } from "../../src/rules/state/plans.ts";
import { attempt, Refusal } from "../../src/rules/text/refusal.ts";
import { seededChance } from "../../src/table/core/chance.ts";
import { finish } from "../../src/table/core/finish.ts";
import { Tables } from "../../src/table/core/tables.ts";
import type { Visit } from "../../src/table/core/update.ts";
import { play } from "../../src/table/core/update.ts";
import { blankTable } from "../../src/table/play/lifecycle.ts";
import { resume } from "../../src/table/play/pausing.ts";
import { carryOn, givePlans } from "../../src/table/play/plans.ts";
import { randomField, randomness, randomOpening, randomPlay } from "../rules/random-play.ts";

/** A game that is kept in memory, so that many can be played. */
function tableFor(rules: RulesName, seed: number) {
  const random = randomness(seed);
  const tables = new Tables(undefined as never, () => 0, seededChance(String(seed)));
  const table = {
    ...blankTable({ channelId: "", guildId: "" }, newGame(rules, randomField(random))),
    status: "playing",
    secret: "secret",
  } as Table;
  for (let seat = 1; seat <= 9; seat++)
    takeSeat(table, { id: String(seat), name: null, bot: false }).role = seat === 9 ? "gm" : "player";
  const told: TableEvent[] = [];
  async function visit(owner: Owner, work: (visit: Visit) => void) {
    const seat = seatNumbered(table, typeof owner === "number" ? owner : 9);
    if (!seat) throw new Error("No such seat");
    const update = { ...tables.beginUpdate(table), seat, manager: false };
    if (attempt(() => work(update)) instanceof Refusal) return;
    await finish(update, seat);
    told.push(...update.events);
  }
  return { random, table, told, visit };
}

test.each(RULES_NAMES)(
  "random plans amid random play of %s take only legal steps, and leave no gap in the dice",
  async (rules) => {
    let planned = 0;
    const stops = new Set<string>();
    for (let seed = 1; seed <= 60; seed++) {
      const { random, table, told, visit } = tableFor(rules, seed);
      for (const { by, intent } of randomOpening(rules, random)) await visit(by.owner, (at) => play(at, intent));
      for (let step = 0; step < 30; step++) {
        const { game } = table;
        const anyone = () => random.pick(game.models)?.name;
        const cell = `${random.pick(["A", "C", "H"])}${1 + random.below(8)}`;
        const plan = random.pick([
          `attack ${anyone()}`,
          `attack ${anyone()} then ${anyone()}`,
          "attack nearest",
          "attack weakest",
          `go ${cell}`,
          `go ${cell} then attack nearest`,
          `go ${cell} then guard ${anyone()} then keep away`,
          "keep away",
          "goal",
          "auto",
          "hold",
          "attack nearest with grab",
          "none",
        ]);
        const { by, intent } = randomPlay(game, random, 10);
        if (table.status === "paused") await visit(9, resume);
        else if (random.chance(35))
          await visit(by.owner, (at) => givePlans(at, { who: null, plan, wake: random.pick(WAKES) }));
        else if (table.ledger.plans.some(({ stopped }) => stopped) && random.chance(50)) await visit(by.owner, carryOn);
        else await visit(by.owner, (at) => play(at, intent));

        for (const { stopped } of table.ledger.plans) {
          expect(stopped?.why, `seed ${seed}: ${stopped?.about}`).not.toBe("refused");
          if (stopped) stops.add(stopped.why);
        }
      }
      expect(faultIn(table.game, 9), `seed ${seed}`).toBeNull();
      expect(
        throwsIn(told)
          .map(({ n }) => n)
          .sort((a, b) => Number(a) - Number(b)),
      ).toEqual([...Array(table.rolls).keys()]);
      planned += told.filter((event) => event.kind === "automatic" && event.why === "plan").length;
    }
    expect(planned).toBeGreaterThan(50);
    expect(stops.size).toBeGreaterThan(1);
  },
);
