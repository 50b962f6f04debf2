import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

export const desktop = { viewport: { width: 1280, height: 860 } };
export const phone = { viewport: { width: 390, height: 720 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((it) => join(it, name)),
  );
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error("The browser tests need chromium on the PATH, or its path in CHROMIUM.");
  return found;
}

/** One browser for the file. A test fails if its page throws or breaks the content security policy. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium() });
  });
  afterAll(() => browser.close());

  return async (url: string, device: typeof desktop) => {
    const page = await browser.newPage(device);
    const errors: string[] = [];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (line) => line.text().includes("Content Security Policy") && errors.push(line.text()));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(url);
    await seat(page, "GM").waitFor();
    return page;
  };
}

export const seat = (page: Page, name: string) => page.locator("#seats").getByRole("button", { name, exact: true });

export async function send(page: Page, line: string) {
  await page.getByRole("combobox", { name: "Command" }).fill(line);
  await page.getByRole("button", { name: "Send" }).click();
}

/** Saves a picture of the page, if SCREENSHOTS names a folder for it. */
export async function screenshot(page: Page, name: string) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), animations: "disabled" });
}

/** The height of the part of the screen that shows messages. */
export const roomOn = (page: Page) => page.locator("#scroller").evaluate((it) => it.clientHeight);

/** Whether the line on which these words last begin shares a screen with the end of the last message. */
export const sharesScreen = (page: Page, words: string) =>
  page.locator("#scroller").evaluate((scroller, words) => {
    const texts = document.createTreeWalker(scroller, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (texts.nextNode()) {
      const at = texts.currentNode.textContent.indexOf(words);
      if (at < 0) continue;
      range.setStart(texts.currentNode, at);
      range.setEnd(texts.currentNode, at + words.length);
    }
    const end = [...scroller.querySelectorAll("article")].at(-1).getBoundingClientRect().bottom;
    return !range.collapsed && end - range.getBoundingClientRect().top < scroller.clientHeight;
  }, words);
