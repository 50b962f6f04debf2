import { expect, onTestFinished, test } from "vitest";
import { Adventurer } from "../../bench/adventurer.ts";
import { servePage } from "../../src/practice/page/server.ts";
import { readyAdventures } from "../../src/table/adventures/ready-made.ts";
import { openClub } from "../play/club.ts";
import { phone, screenshot, seat, useBrowser } from "./browser.ts";

const visit = useBrowser();

test.each(readyAdventures().map(({ name }, index) => [name, index === 1 ? 2 : 1] as const))(
  "on a phone, %s is played to its end by %i, by taps alone",
  async (name, players) => {
    const club = await openClub({ painter: "real" });
    const served = await servePage(club.standIn);
    onTestFinished(served.close);
    await club.play(`p1: /spar adventure:${name}`);
    const page = await visit(served.url, phone);
    const seats = ["p1", "p2"].slice(0, players);
    const party = seats.map((who) => new Adventurer(club.standIn.as(who), { byPlan: false, leaning: players }));
    let shots = 0;
    const tap = async (player: number, label: string) => {
      await seat(page, `Player ${player + 1}`).tap();
      const answered = club.standIn.requests.length;
      await page.getByRole("button", { name: label, exact: true }).last().tap();
      await expect.poll(() => club.standIn.requests.length, { interval: 10 }).toBeGreaterThan(answered);
      await club.service.bot.settled();
      await screenshot(page, `${name}-${players}-${String(shots++).padStart(2, "0")}`);
    };

    for (const player of seats.keys()) await tap(player, "Join");
    while (!party[0].isOver && shots < 200) {
      const player = party.findIndex(({ mayAct }) => mayAct);
      const { choice } = party[player];
      await tap(player, choice.label);
      for (const each of party) each.pressed(choice);
    }

    await page.getByText("The end: ").last().waitFor();
    expect(await page.getByRole("button", { name: "Play again" }).isVisible()).toBe(true);
  },
);
