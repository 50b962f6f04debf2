import { expect, onTestFinished, test } from "vitest";
import { mapPainter } from "../../src/discord/sending.ts";
import { servePage } from "../../src/practice/page/server.ts";
import { openClub } from "../play/club.ts";
import { phone, screenshot, seat, useBrowser } from "./browser.ts";

const visit = useBrowser();

test("on a phone, a player plans a heist by taps, and sees the way on a private map", {
  timeout: 120_000,
}, async () => {
  const club = await openClub({ painter: mapPainter });
  const served = await servePage(club.standIn);
  onTestFinished(served.close);
  await club.play(
    "gm: /game start rules:supersystem",
    ...["Wildman", "Doc Shock", "Zoya"].map((name) => `p1: /character sample name:${name}`),
    "p2: /character sample name:Warbot",
    "p1: /orders initiative:last",
    "p2: /orders initiative:first",
    "gm: /scene start scenario:heist",
  );
  const page = await visit(served.url, phone);
  await seat(page, "Player 1").tap();
  const panel = page.getByRole("article").filter({ hasText: "Your plans" });
  const tap = (name: string) => page.getByRole("button", { name }).last().tap();
  const choose = async (menu: string, label: string) => {
    await tap(menu);
    await page.getByRole("dialog").getByText(label, { exact: true }).tap();
  };

  await tap("Plan…");
  await panel.getByRole("button", { name: "Play for the goal" }).waitFor();
  await screenshot(page, "plans-0");
  await choose("Plan for…", "Wildman");
  await panel.getByText("The buttons plan for Wildman").waitFor();
  await choose("Take, hold, guard…", "Carry Ruby Egg to Laundry van");
  await tap("Add a step…");
  await panel.getByText("Choose the step that comes next").waitFor();
  await screenshot(page, "plans-1");
  await panel.getByRole("button", { name: "Hold", exact: true }).tap();
  await tap("Next: Doc Shock");
  await panel.getByText("The buttons plan for Doc Shock").waitFor();
  await choose("Attack…", "Warbot");
  await tap("Next: Zoya");
  await panel.getByText("The buttons plan for Zoya").waitFor();
  await choose("Take, hold, guard…", "Guard Wildman");
  await panel.getByText("guard Wildman", { exact: true }).waitFor();
  await choose("Plan for…", "All my models");
  await panel.getByText("The buttons plan for all of them").waitFor();
  await panel.getByAltText(/Map of/).evaluate((map: HTMLImageElement) => map.decode());
  await screenshot(page, "plans-2");

  expect(await panel.innerText()).toMatch(/carry Ruby Egg to Laundry van then hold.*attack Warbot.*guard Wildman/s);
  expect(
    (await panel.getByAltText(/Map of/).boundingBox())?.y,
    "the top of the map, with the buttons below it",
  ).toBeGreaterThan(50);
  await seat(page, "Player 2").tap();
  await expect.poll(() => panel.count()).toBe(0);
});
