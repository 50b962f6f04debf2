import { createCanvas } from "@napi-rs/canvas";
import { expect, onTestFinished, test } from "vitest";
import { servePage } from "../../src/practice/page/server.ts";
import { openClub } from "../play/club.ts";
import { phone, screenshot, seat, send, useBrowser } from "./browser.ts";

const visit = useBrowser();

const ROWS = [
  "############",
  "#.....#....#",
  "#..+.......#",
  "#.....#..+.#",
  "###.###....#",
  "#..........#",
  "#..........#",
  "#####..#####",
];

/** A house on parchment, with a carpet and a pool. */
function plan() {
  const canvas = createCanvas(1200, 800);
  const pen = canvas.getContext("2d");
  const paint = (colour: string, ...box: [number, number, number, number]) => {
    pen.fillStyle = colour;
    pen.fillRect(...box);
  };
  paint("#e9d9b0", 0, 0, 1200, 800);
  paint("#a33", 150, 150, 380, 200);
  paint("#49c", 750, 480, 280, 170);
  for (const [y, row] of ROWS.entries())
    for (const [x, mark] of [...row].entries()) if (mark === "#") paint("#4a3524", 100 * x + 15, 100 * y + 15, 70, 70);
  return canvas.encodeSync("jpeg");
}

test("on a phone, a GM attaches a map with its picture, and a player is shown a note's", {
  timeout: 120_000,
}, async () => {
  const club = await openClub({ painter: "real" });
  const served = await servePage(club.standIn);
  onTestFinished(served.close);
  await club.play("gm: /game start rules:pulp", "p1: /character sample name:Indiana Jack");
  const page = await visit(served.url, phone);
  const line = page.getByRole("combobox", { name: "Command" });
  const attach = async (words: string, name: string, buffer: Buffer) => {
    await line.fill((await line.inputValue()) + words);
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Choose a file").tap()]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
    await expect.poll(() => line.inputValue()).toContain(name);
  };
  const widthOf = (alt: string | RegExp) =>
    page
      .getByAltText(alt)
      .last()
      .evaluate((image: HTMLImageElement) => image.decode().then(() => image.naturalWidth));

  await attach("/gm map file:", "house.txt", Buffer.from(ROWS.join("\n")));
  await attach("picture:", "house.jpg", plan());
  await page.getByRole("button", { name: "Send" }).tap();
  expect(await widthOf(/Map of/)).toBe(900);
  await screenshot(page, "pictures-0");

  await club.play("gm: /gm spawn name:Thug count:2 at:J2", "gm: /scene start");
  await attach("/notes add title:Plan of the house text:Found in the desk. picture:", "house.jpg", plan());
  await screenshot(page, "pictures-1");
  await page.getByRole("button", { name: "Send" }).tap();
  await page.getByAltText("Plan of the house").waitFor();
  await seat(page, "Player 1").tap();
  await send(page, "/notes show");
  await page.getByRole("button", { name: "Read a note…" }).tap();
  await screenshot(page, "pictures-2");
  await page.getByRole("dialog").getByText("Plan of the house").tap();
  await expect.poll(() => page.getByAltText("Plan of the house").count()).toBe(2);

  expect(await widthOf("Plan of the house")).toBe(1200);
  await screenshot(page, "pictures-3");
});
