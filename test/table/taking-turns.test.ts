import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { actorAt } from "../../src/records/seats.ts";
import { planRoll } from "../../src/rules/dice/roll-plan.ts";
import { Repeated } from "../../src/table/core/errors.ts";
import type { Visit } from "../../src/table/core/update.ts";
import { applyIntents, play } from "../../src/table/core/update.ts";
import { startGame } from "../../src/table/play/lifecycle.ts";
import { ambush } from "../over-weeks/games.ts";
import type { Club } from "../play/club.ts";
import { openClub } from "../play/club.ts";

let interactions = 0;

function callerIn(
  club: Club,
  person: "gm" | "p1",
  channelId = String(club.query("select channel_id from games")[0]?.channel_id),
) {
  const user = { id: club.standIn.people[person].id, name: person, bot: false };
  return {
    interactionId: `direct ${interactions++}`,
    replyToken: "",
    user,
    channelId,
    parentId: null,
    guildId: "guild",
    manager: false,
  };
}

async function horde() {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem map:none",
    "p1: /character sample name:Zoya",
    "p1: /orders initiative:first",
  );
  await club.play(
    "gm: /gm spawn name:Thug count:30 stats:Stk 4 Dge 4 Str 4 Tou 4 Mnd 4 Res 4 Sen 1 AP 6 Vitality 3",
    "gm: /scene start",
  );
  return club;
}

test("while the bot plays a long turn, another channel is served, and sees none of it until it is whole", async () => {
  const club = await horde();
  const { tables } = club.service;
  const gm = callerIn(club, "gm");
  await tables.play(callerIn(club, "p1"), { kind: "edit-team", name: "Heroes" });
  const before = await tables.read(gm);
  const toBot = before.game.teams.map(({ name }) => ({ kind: "edit-team", team: name, owner: "bot" }) as const);

  const long = tables.play(gm, ...toBot);
  await startGame(tables, callerIn(club, "p1", "elsewhere"), { rules: "pulp", usualField: null });

  expect(await tables.read(gm)).toEqual(before);
  const { table } = await long;
  expect(table.rolls).toBeGreaterThan(before.rolls);
  expect(table.ledger.announcements).toBe(before.ledger.announcements + 1);
  expect((await tables.read(gm)).ledger).toEqual(table.ledger);
});

test("changes to one game take turns, so none is lost, and a repeat that overtakes its original counts once", async () => {
  const club = await ambush();
  const { tables } = club.service;
  const [first, second] = [callerIn(club, "gm"), callerIn(club, "gm")];
  const slowly = (name: string) => async (visit: Visit) => {
    await setTimeout(10);
    play(visit, { kind: "create-team", name });
  };

  const results = await Promise.allSettled([
    tables.visit(first, slowly("Reds")),
    tables.visit(first, slowly("Reds")),
    tables.visit(second, slowly("Blues")),
  ]);

  expect(results).toMatchObject([{ status: "fulfilled" }, { reason: expect.any(Repeated) }, { status: "fulfilled" }]);
  expect(await club.play("gm: /team list")).toMatch(/Reds.*Blues/s);
});

test("a step that is refused after rolling puts its dice back, so that the update can carry on", async () => {
  const club = await ambush();
  const { tables } = club.service;
  const roll = { kind: "roll", plan: planRoll({ pool: "4" }) } as const;
  const before = await tables.read(callerIn(club, "p1"));

  const { table } = await tables.visit(callerIn(club, "p1"), (visit) => {
    expect(() => applyIntents(visit, actorAt(visit.seat), [roll, { kind: "skip" }])).toThrow("Only the GM");
  });

  expect([table.rolls, table.ledger.faces]).toEqual([before.rolls, before.ledger.faces]);
});
