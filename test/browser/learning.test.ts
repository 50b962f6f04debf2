import { expect, onTestFinished, test } from "vitest";
import { servePage } from "../../src/practice/page/server.ts";
import { readyLessons } from "../../src/table/adventures/lessons.ts";
import { tasks } from "../../src/views/pages/help.ts";
import { openClub } from "../play/club.ts";
import { phone, roomOn, screenshot, seat, send, sharesScreen, useBrowser } from "./browser.ts";

const visit = useBrowser();

async function onAPhone() {
  const club = await openClub({ painter: "real" });
  const served = await servePage(club.standIn);
  onTestFinished(served.close);
  const page = await visit(served.url, phone);
  const button = (name: string) => page.getByRole("button", { name, exact: true }).last();
  const expectOneScreen = async (name: string) => {
    await screenshot(page, name);
    const room = await roomOn(page);
    expect.soft((await page.getByRole("article").last().boundingBox())?.height, name).toBeLessThan(room);
  };
  await seat(page, "Player 1").tap();
  return { club, page, button, expectOneScreen };
}

test("each task of /help is one screen of a phone, and a tap on a command begins to type it", async () => {
  const { page, button, expectOneScreen } = await onAPhone();
  await send(page, "/help");

  for (const { title } of tasks()) {
    await button(title).waitFor();
    await expectOneScreen("help");
    await button(title).tap();
    await page.getByRole("heading", { name: title }).waitFor();
    await expectOneScreen(`help-${title}`);
    await button("Back").tap();
  }

  await button("Run a game").tap();
  await button("/gm save").tap();
  expect(await page.getByRole("combobox", { name: "Command" }).inputValue()).toBe("/gm save ");
});

test("each lesson opens with what to do, its map and its buttons on one screen of a phone", async () => {
  const { club, page } = await onAPhone();

  for (const { id, scenes } of readyLessons()) {
    await club.play(`p1: /spar lesson:${id}`);
    const card = page.getByRole("article").filter({ hasText: scenes[0].name }).last();
    await card.getByAltText(/Map of/).evaluate((it: HTMLImageElement) => it.decode());
    await screenshot(page, id);

    const [whatToDo] = scenes[0].opening.at(-1).split("**");
    expect.soft(await sharesScreen(page, whatToDo), id).toBe(true);
  }
});
