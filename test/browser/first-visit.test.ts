import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { packageFile } from "../../src/package-files.ts";
import { desktop, phone, screenshot, seat, send, useBrowser } from "./browser.ts";

const visit = useBrowser();

/** What `npm start` runs, with no settings but a free port, in an empty folder. */
async function npmStart() {
  const cwd = mkdtempSync(join(tmpdir(), "cliffhanger-page-"));
  const bot = spawn(process.execPath, [packageFile("dist/src/cli/main.js")], {
    cwd,
    env: { PORT: "0" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(bot, "exit");
  onTestFinished(async () => {
    bot.kill("SIGTERM");
    expect(await exited).toEqual([0, null]);
    rmSync(cwd, { recursive: true });
  });
  for await (const line of createInterface({ input: bot.stdout })) {
    const url = /http:\/\/127\.0\.0\.1:\d+\S*/.exec(line)?.[0];
    if (url) return url;
  }
  throw new Error("The practice table printed no address");
}

test("a newcomer on a phone follows the suggestions, and Indiana Jack searches", async () => {
  const page = await visit(await npmStart(), phone);
  await screenshot(page, "first-sight");

  await page.locator("#welcome").getByRole("button", { name: "Search the catacombs" }).tap();
  await page.getByText("A game of Pulp Action begins").waitFor();
  await page.getByRole("button", { name: "Next, 2 of 5" }).tap();
  await page.getByText("has spent 63 of 100 points").waitFor();
  await page.getByRole("button", { name: "Next, 3 of 5" }).tap();
  await seat(page, "GM").getByTitle("Pings").waitFor();
  await screenshot(page, "difficulty");
  await page.getByRole("button", { name: "Next, 4 of 5" }).tap();
  await page.getByText("Difficult, so Normal for a Hero").waitFor();
  await page.getByRole("button", { name: "Next, 5 of 5" }).tap();
  await page
    .getByRole("log")
    .getByText(/saving throw/)
    .waitFor();
  await screenshot(page, "search");
});

test("one tap starts a battle against the bot, with a drawn map and buttons that work", async () => {
  const page = await visit(await npmStart(), phone);

  await page.locator("#welcome").getByRole("button", { name: "Fight the bot" }).tap();
  const choice = page.getByRole("button", { name: "Challengers first" });
  const end = page.getByRole("button", { name: "End turn" });
  await choice.or(end).waitFor();
  if (await choice.isVisible()) await choice.tap();
  await end.waitFor();
  const map = page.getByAltText(/Wildman is up/);
  await expect
    .poll(() => map.evaluate((image: HTMLImageElement) => image.naturalWidth), { timeout: 20_000 })
    .toBeGreaterThan(500);
  await screenshot(page, "spar");

  await end.tap();
  await page.getByText("Round 2").first().waitFor();
});

test("a form that is refused comes back as it was typed, and names stay text", async () => {
  const page = await visit(await npmStart(), desktop);
  await seat(page, "GM").click();
  await send(page, "/game start rules:pulp");
  await page.getByText("A game of Pulp Action begins").waitFor();

  await send(page, "/character create name:<b>**Rex");
  await page.getByLabel("Stats").fill("agility 9\nstrength 9");
  await page.getByRole("dialog").getByRole("button", { name: "Submit" }).click();
  await page.getByRole("button", { name: "Try again" }).click();
  expect(await page.getByLabel("Stats").inputValue()).toBe("agility 9\nstrength 9");
  await page.getByLabel("Stats").fill("agility 3");
  await page.getByRole("dialog").getByRole("button", { name: "Submit" }).click();

  await page.getByText("<b>**Rex joins The cast.").waitFor();
});
