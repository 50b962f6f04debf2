import type { Locator, Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { mapPainter } from "../../src/discord/sending.ts";
import { servePage } from "../../src/practice/page/server.ts";
import type { TableEvent } from "../../src/records/journal.ts";
import { cropOf, inCrop } from "../../src/views/map/crop.ts";
import type { MapPicture } from "../../src/views/map/picture.ts";
import { openClub } from "../play/club.ts";
import { phone, screenshot, seat, useBrowser } from "./browser.ts";

const visit = useBrowser();
const samples = (player: string, ...names: string[]) =>
  names.map((name) => `${player}: /character sample name:${name}`);

const FOUR = ["Wildman", "Doc Shock", "Zoya", "Warbot"];
const superSystem = "gm: /game start rules:supersystem map:street";
const fours = [
  superSystem,
  ...samples("p1", ...FOUR),
  ...samples("p2", "Wildman as:Fang", "Doc Shock as:Volt", "Zoya as:Vesna", "Warbot as:Tank"),
];
const thugs = [
  "gm: /game start rules:pulp map:street",
  ...samples("p1", "Indiana Jack"),
  "gm: /gm spawn name:Thug count:6",
];
const start = "gm: /scene start";

/** How each battle is set up, and which models are Player 1's. */
const battles: Record<string, [setUp: string[], mine: string[]]> = {
  "a duel with the bot": [["p1: /spar"], ["Wildman"]],
  "four against the bot's four": [[...fours, "gm: /team edit team:Team Fang bot:True", start], FOUR],
  "the bot's volleys": [[...thugs, "gm: /team edit team:The cast bot:True", start], ["Indiana Jack"]],
  "a duel for two": [[superSystem, ...samples("p1", "Wildman"), ...samples("p2", "Doc Shock"), start], ["Wildman"]],
  "four against four": [[...fours, start], FOUR],
  "the GM's volleys": [[...thugs, start], ["Indiana Jack"]],
};

const TAPS = 20;

/** Whether each part of the live card, and each line of story in the channel, is wholly inside the chat's window. */
function measure(card: Locator) {
  return card.evaluate((article) => {
    const screen = article.closest("#scroller")?.getBoundingClientRect();
    const shown = (part?: Element | Range | null) => {
      if (!part || !screen) return false;
      const { top, bottom, right } = part.getBoundingClientRect();
      return top >= screen.top && bottom <= screen.bottom + 1 && right <= screen.right;
    };
    const turn = [...article.querySelectorAll(".container")].at(-1);
    const texts = [...document.querySelectorAll(".container .text")].filter((text) => !turn?.contains(text));
    const lines = texts.flatMap((text) => {
      const ranges = [new Range()];
      ranges[0]?.selectNodeContents(text);
      for (const node of text.childNodes) {
        if (!(node instanceof Text)) continue;
        for (const { index } of node.data.matchAll(/\n/g)) {
          const next = new Range();
          next.selectNodeContents(text);
          next.setStart(node, index + 1);
          ranges.at(-1)?.setEnd(node, index);
          ranges.push(next);
        }
      }
      return ranges.map((range) => ({ text: range.toString(), shown: shown(range) }));
    });
    const buttons = [...article.querySelectorAll(".body > .row button")];
    return {
      lines,
      recalled: [...article.querySelectorAll(".container .text")].flatMap((text) => {
        const line = [...text.querySelectorAll("*")].findLast((part) => part.textContent?.startsWith("Earlier:"));
        return shown(line) ? (line?.textContent ?? "") : [];
      }),
      whoIsUp: shown(turn?.querySelector(".text")),
      map: shown(turn?.querySelector(".gallery img")),
      buttons: buttons.length > 0 && buttons.every(shown),
    };
  });
}

/** Takes the seat of whoever the live card waits for, once its map has arrived. */
async function liveCard(page: Page) {
  const card = page.getByRole("article").last();
  await card.locator(".gallery").waitFor();
  const turn = await card.locator(".container").last().innerText();
  const [, awaited = "Player 1"] = /(GM|Player \d)/.exec(turn) ?? [];
  await seat(page, awaited).tap();
  await card.locator(".gallery img").evaluate((map: HTMLImageElement) => map.decode());
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  return { card, awaited };
}

function showsEverySide(picture: MapPicture) {
  const crop = cropOf(picture);
  const standing = picture.tokens.filter(({ vitality }) => vitality > 0);
  return standing.every(({ side }) => standing.some((token) => token.side === side && inCrop(crop, token.cell)));
}

test.each(Object.entries(battles))(
  "in %s, my result, what was done to me since, the map and the buttons share a phone's screen",
  { timeout: 240_000 },
  async (name, [setUp, mine]) => {
    let everySide = false;
    const draw = (picture: MapPicture) => {
      everySide = showsEverySide(picture);
      return mapPainter.draw(picture);
    };
    const club = await openClub({ painter: { draw } });
    const served = await servePage(club.standIn);
    onTestFinished(served.close);
    await club.play(...setUp);
    const page = await visit(served.url, phone);
    const journal = (): TableEvent[] =>
      club.query("select events from journal order by number").flatMap(({ events }) => JSON.parse(String(events)));

    let last = { mine: false, events: [] as TableEvent[] };
    let results = 0;
    for (let tap = 0; tap < TAPS; tap++) {
      const { card, awaited } = await liveCard(page);
      await screenshot(page, `${name.replace(/\W+/g, "-")}-${tap}`);
      const { lines, recalled, ...parts } = await measure(card);
      const story = lines.slice(-6).map(({ text, shown }) => `${shown ? "+" : "-"} ${text}`);
      const told = [`Before tap ${tap}:`, ...story, ""].join("\n");
      expect.soft({ ...parts, everySide }, told).toEqual({ whoIsUp: true, map: true, buttons: true, everySide: true });

      const blows = last.events.filter((event) => event.kind === "attack" || event.kind === "shot");
      const result = last.mine && blows.find((blow) => mine.includes(blow.name));
      if (result) {
        const own = new RegExp(`^\\S+ ${result.name}\\b.*(hits|misses|puts|attacks|falls short).*${result.target}`);
        expect.soft(lines.findLast(({ text }) => own.test(text))?.shown, `${result.name}'s attack. ${told}`).toBe(true);
        results++;
      }
      // Another person's tap brings a new message, which recalls my result from the one before.
      const all = journal().filter((event) => event.kind === "attack" || event.kind === "shot");
      const earlier = awaited === "Player 1" && !last.mine && all.findLast((blow) => mine.includes(blow.name));
      if (earlier && !blows.some(({ name }) => mine.includes(name))) {
        expect.soft(recalled.join(), told).toMatch(new RegExp(`^Earlier: ${earlier.name} .*${earlier.target}`));
      }
      const visible = lines.flatMap(({ text, shown }) => (shown ? text : [])).join("\n");
      for (const { target } of blows.filter(({ target }) => mine.includes(target)))
        expect.soft(visible, told).toMatch(new RegExp(` (hits?|miss(es)?|puts?|short of) .*${target}`));

      const before = journal().length;
      const move = card.locator(".body > .row button", { hasNotText: "Keep attacking" }).first();
      await Promise.all([page.waitForResponse("**/act"), move.tap()]);
      await club.service.bot.settled();
      last = { mine: awaited === "Player 1", events: journal().slice(before) };
      if (last.events.some(({ kind }) => kind === "scene-ended")) {
        if (setUp.length > 1) break;
        await club.play("p1: [Rematch]");
        last.events = [];
      }
      await page.reload();
    }
    expect(results).toBeGreaterThan(0);
  },
);
