import { expect, onTestFinished, test } from "vitest";
import { servePage } from "../../src/practice/page/server.ts";
import { openClub } from "../play/club.ts";
import { phone, screenshot, seat, send, sharesScreen, useBrowser } from "./browser.ts";

const visit = useBrowser();

test("on a phone, a GM opens The Jade Heron, and a player wins its first scene and its chase by taps", async () => {
  const club = await openClub({ painter: "real" });
  const served = await servePage(club.standIn);
  onTestFinished(served.close);
  await club.play("gm: /game start rules:pulp", "p1: /character sample name:Indiana Jack");
  club.dice(...Array(200).fill(6));
  const page = await visit(served.url, phone);
  let shots = 0;
  /** Says whether these words of what the tap told are on the screen, with the map and the buttons below them. */
  const tap = async (name: string, told: string) => {
    await page.getByRole("button", { name, exact: true }).last().tap();
    await page.getByText(told).last().waitFor();
    await club.service.bot.settled();
    await page
      .getByAltText(/Map of/)
      .evaluateAll((maps: HTMLImageElement[]) => Promise.allSettled(maps.map((map) => map.decode())));
    await screenshot(page, `story-${shots++}`);
    return sharesScreen(page, told);
  };

  await send(page, "/gm adventure");
  await tap("Open The Jade Heron", "Port Sombra");
  await seat(page, "Player 1").tap();
  await screenshot(page, `story-${shots++}`);
  expect(await tap("Search Strongbox", "Out of hiding: Mags")).toBe(true);
  await tap("Take IOU", "picks up IOU");
  expect(await tap("Talk to Mags Dooley", "is now on the side")).toBe(true);
  await tap("Take Manifest", "garden ornaments");
  await tap("Leave by Window", "Victory to The heroes");

  await club.play("gm: /gm adventure scene:3");
  await screenshot(page, `story-${shots++}`);
  await tap("Head for Temple gate", "drives Lorry");
  await club.play("gm: /orders plan:hold", "p1: /orders react:never");
  expect(await club.play("p1: /orders plan:goal")).toContain("get away by Temple gate");
});
