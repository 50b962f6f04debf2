import { expect, onTestFinished, test } from "vitest";
import { servePage } from "../../src/practice/page/server.ts";
import { openClub } from "../play/club.ts";
import { phone, screenshot, seat, send, useBrowser } from "./browser.ts";

const visit = useBrowser();

async function onAPhone(name: string) {
  const club = await openClub({ painter: "real" });
  const served = await servePage(club.standIn);
  onTestFinished(served.close);
  await club.play("p1: /character sample name:Wildman", "p2: /character sample name:Warbot");
  const page = await visit(served.url, phone);
  let shots = 0;

  /** Types a command or taps the newest button with a label, and waits for the answer. */
  async function act(player: number, what: string, answer: string | RegExp) {
    await seat(page, `Player ${player}`).tap();
    const button = page.getByRole("button", { name: what, exact: true }).last();
    await Promise.all([page.waitForResponse("**/act"), what.startsWith("/") ? send(page, what) : button.tap()]);
    await club.service.bot.settled();
    await page.getByText(answer).last().waitFor();
    await screenshot(page, `${name}-${String(++shots).padStart(2, "0")}`);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(phone.viewport.width);
  }
  const goTo = (channel: string) => page.locator("#scroller").getByText(`#${channel}`).last().tap();
  return { club, act, goTo };
}

test("two players fight a whole challenge on a phone", { timeout: 300_000 }, async () => {
  const { act, goTo } = await onAPhone("challenge");

  await act(1, "/team challenge user:@p2", "It lapses");
  await act(2, "/inbox", "A challenge from");
  await act(2, "Pick a team…", "Chance to win");
  await act(2, "Accept", "will you fight that team?");
  await act(1, "Sheets", "The sheets");
  await act(1, "Fight", "The battle is in");
  await goTo("Team Wildman vs Team Warbot");
  await act(2, "/game pause", "asks for a pause");
  await act(1, "Allow the pause", "The game is paused");
  await act(1, "/game resume", "The game resumes");
  await act(2, "/away until:3 days", "their clock stops");
  await act(1, "/orders plan:attack nearest wake:never", "Your plans");
  await act(2, "/orders plan:attack nearest wake:never", "Victory to");
  await act(1, "/team standings", "played 1, won 1");
});

test("three play a league on a phone", { timeout: 300_000 }, async () => {
  const { club, act } = await onAPhone("league");
  await club.play("p3: /character sample name:Zoya");

  await act(1, "/league start name:Winter Cup scenario:all cap:200", "Everyone plays everyone");
  for (const player of [1, 2, 3]) await act(player, "Join", "You are in");
  await act(1, "Begin", "round 3");
  await club.play("p2 in #table/Team Warbot vs Team Wildman: /scene concede");
  await act(2, "/league show", "waits for");
  await act(3, "/league leave", "Your results so far stand");
  await act(3, "Leave the league", "It is on the team's record");
  await act(1, "/team standings player:@p1", "Against each opponent");
});

test("two play at a real table from a phone", { timeout: 300_000 }, async () => {
  const { club, act } = await onAPhone("night");
  await club.play("gm: /game start rules:supersystem map:tabletop");
  await club.play("p1: /character sample Wildman", "p1: /character sample Zoya", "p2: /character sample Warbot");

  await act(1, "/scene start", "has the initiative");
  await act(1, "Wildman", "Attack Warbot");
  await act(1, "Attack Warbot", /hits|misses/);
  await act(1, "♥ −", "loses 1 Vitality");
  await act(2, "Undo", "undoes");
  await act(2, "Next round", "Round 2");
  await act(2, "End…", "How did the battle end?");
  await act(2, "A draw", "ends in a draw");
});

test("the inbox's Play goes to that game, on the page", async () => {
  const club = await openClub();
  const served = await servePage(club.standIn);
  onTestFinished(served.close);
  for (const place of ["#porch", "#table/crypt"])
    await club.play(
      `gm in ${place}: /game start rules:pulp name:Tomb`,
      `p1 in ${place}: /character sample name:Bruno`,
      `gm in ${place}: /gm save who:Bruno ask:true`,
    );
  const page = await visit(served.url, phone);
  await seat(page, "Player 1").tap();
  await send(page, "/inbox");
  await page.getByText("Games that wait for you").waitFor();
  await screenshot(page, "inbox");

  await page.getByRole("button", { name: "Play Tomb (2)" }).tap();

  await page.getByRole("heading", { name: "# crypt" }).waitFor();
});

test("a drawn spar says so on a phone, and is fought again by a tap", async () => {
  const club = await openClub();
  const served = await servePage(club.standIn);
  onTestFinished(served.close);
  await club.play("gm: /spar", "gm: /gm damage who:Warbot amount:2", "gm: /scene end winner:draw");
  const page = await visit(served.url, phone);
  await page.getByText("Sparring ends in a draw").waitFor();
  await screenshot(page, "ending");

  await page.getByRole("button", { name: "Rematch" }).tap();

  await expect.poll(() => page.getByRole("heading", { name: "🎬 Sparring" }).count(), { timeout: 20_000 }).toBe(2);
});
