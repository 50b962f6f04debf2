import type { Locator, Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { servePage } from "../../src/practice/page/server.ts";
import { openClub } from "../play/club.ts";
import { phone, screenshot, seat, useBrowser } from "./browser.ts";

const visit = useBrowser();
const samples = (player: string, ...names: string[]) =>
  names.map((name) => `${player}: /character sample name:${name}`);

const battles = {
  "a SuperSystem duel": [
    "gm: /game start rules:supersystem map:street",
    ...samples("p1", "Wildman"),
    ...samples("p2", "Doc Shock"),
  ],
  "a Pulp Action fight": [
    "gm: /game start rules:pulp map:street",
    ...samples("p1", "Indiana Jack"),
    "gm: /gm spawn name:Thug count:6",
  ],
  "four against four": [
    "gm: /game start rules:supersystem map:street",
    ...samples("p1", "Wildman", "Doc Shock", "Zoya", "Warbot"),
    ...samples("p2", "Wildman as:Fang", "Doc Shock as:Volt", "Zoya as:Vesna", "Warbot as:Tank"),
  ],
};

/** Each part of the card that a player needs, and by how many pixels it lies outside the chat's window. */
function measure(card: Locator) {
  return card.evaluate((article) => {
    const screen = article.closest("#scroller")?.getBoundingClientRect();
    const outside = (part?: Element | Range | null) => {
      if (!part || !screen) return "missing";
      const { top, bottom, right } = part.getBoundingClientRect();
      return Math.ceil(Math.max(0, screen.top - top, bottom - screen.bottom, right - screen.right));
    };
    const [turn, story] = [...article.querySelectorAll(".container")].reverse();

    // The outcome is the story's last two lines, however they wrap.
    const told = [...(story?.querySelectorAll(".text") ?? [])].at(-1);
    const outcome = new Range();
    if (told) outcome.selectNodeContents(told);
    const breaks = [...(told?.childNodes ?? [])].flatMap((node) =>
      node instanceof Text ? [...node.data.matchAll(/\n+/g)].map((it) => [node, it.index + it[0].length] as const) : [],
    );
    const start = breaks.at(-2);
    if (start) outcome.setStart(...start);

    const moves = new Range();
    const rows = [...article.querySelectorAll(".body > .row")];
    if (rows[0]) moves.setStartBefore(rows[0]);
    moves.setEndAfter(rows.at(-1) ?? article);
    return {
      // Before anything is rolled, a card that asks for a reaction has no story: its question says what is happening.
      outcome: told || !turn?.textContent.includes("is about to") ? outside(told && outcome) : 0,
      whoIsUp: outside(turn?.querySelector(".text")),
      map: outside(turn?.querySelector(".gallery img")),
      moves: outside(rows[0] && moves),
    };
  });
}

/** Takes the seat of whoever the live card waits for, once its map has arrived. */
async function liveCard(page: Page) {
  const card = page
    .getByRole("article")
    .filter({ has: page.locator(".gallery") })
    .last();
  const turn = await card.locator(".container").last().innerText();
  const [, awaited] = /(GM|Player \d)/.exec(turn) ?? [];
  if (!awaited) throw new Error(`The card names nobody: ${turn}`);
  await seat(page, awaited).tap();
  await card.locator(".gallery img").evaluate((map: HTMLImageElement) => map.decode());
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  return card;
}

test.each(Object.entries(battles))(
  "in %s, every turn fits a phone's screen",
  { timeout: 180_000 },
  async (name, setUp) => {
    const club = await openClub({ painter: "real" });
    const served = await servePage(club.standIn);
    onTestFinished(served.close);
    await club.play(...setUp, "gm: /scene start");
    const page = await visit(served.url, phone);

    for (let tap = 0; tap < 8; tap++) {
      const card = await liveCard(page);
      await screenshot(page, `${name.replaceAll(" ", "-")}-${tap}`);
      expect.soft(await measure(card), await card.innerText()).toEqual({ outcome: 0, whoIsUp: 0, map: 0, moves: 0 });

      await Promise.all([page.waitForResponse("**/act"), card.locator(".body > .row button").first().tap()]);
      await club.service.bot.settled();
      await page.reload();
    }
    expect(club.transcript.news()).toMatch(/Vitality|♥/);
  },
);
