import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MessageFlags } from "discord.js";
import { expect, onTestFinished, test } from "vitest";
import { servePage } from "../../src/practice/page/server.ts";
import { button, openTable, picture, row } from "../practice/toy-bot.ts";
import { desktop, phone, screenshot, seat, send, useBrowser } from "./browser.ts";

const visit = useBrowser();
const suggestions = [
  {
    title: "Play a card",
    steps: [
      { seat: "gm", line: "/card", note: "The GM deals" },
      { seat: "p2", line: "[Dig]", note: "Player 2 answers" },
      { seat: "p1", line: "/echo text:" },
    ],
  },
  { title: "Say hello", channel: "porch", steps: [{ seat: "p1", line: "/say hello" }] },
];

async function serve(port?: number, historyFile?: string) {
  const table = await openTable({ historyFile });
  const page = await servePage(table.standIn, { port, suggestions });
  onTestFinished(page.close);
  return { ...table, url: page.url, stop: () => page.close().then(table.close) };
}

test("a command is typed with the keyboard alone", async () => {
  const page = await visit((await serve()).url, desktop);
  const line = page.getByRole("combobox", { name: "Command" });
  await screenshot(page, "desktop-welcome");

  await page.keyboard.type("/");
  await page.getByRole("option", { name: "/card Show a card with buttons" }).waitFor();
  await screenshot(page, "desktop-picker");
  await page.keyboard.type("ec");
  await page.keyboard.press("Enter");
  await expect.poll(() => line.inputValue()).toBe("/echo text:");
  await page.keyboard.type("why? tar");
  await page.keyboard.press("Tab");
  await page.getByRole("option", { name: "Zombie 2 (near)" }).waitFor();
  for (const key of ["ArrowDown", "ArrowDown", "Enter", "Enter"]) await page.keyboard.press(key);
  await page.getByText("text=why?, target=Zombie 2").waitFor();

  await page.keyboard.press("ArrowUp");
  expect(await line.inputValue()).toBe("/echo text:why? target:Zombie 2 ");
  await send(page, "/echo hi count:9");
  await page.getByRole("alert").getByText("count must be at most 6.").waitFor();
  expect(await line.inputValue()).toBe("/echo hi count:9");
});

test("a phone follows a suggestion by taps", async () => {
  const page = await visit((await serve()).url, phone);
  await screenshot(page, "phone-welcome");

  await page.locator("#welcome").getByRole("button", { name: "Play a card" }).tap();
  await seat(page, "Player 2").getByTitle("Pings").waitFor();
  await page.getByAltText("The map").tap();
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).tap();
  await screenshot(page, "phone-card");
  await page.getByRole("button", { name: "Next, 2 of 3" }).tap();
  await page.getByText("Player 2 pressed Dig").waitFor();
  expect(await page.getByTitle("Pings").count()).toBe(0);

  await page.getByRole("button", { name: "Pick a size" }).tap();
  await screenshot(page, "phone-menu");
  await page.getByRole("button", { name: "Large" }).tap();
  await page.getByText("Chose large").waitFor();
  await page.getByRole("button", { name: "Next, 3 of 3" }).tap();
  await page.keyboard.type("hi ");
  await page.getByRole("option", { name: "rank:" }).tap();
  await page.getByRole("option", { name: "A Hero" }).tap();
  await screenshot(page, "phone-hints");
  await page.getByRole("button", { name: "Send" }).tap();
  await page.getByText("text=hi, rank=hero").waitFor();

  await page.getByRole("button", { name: "Things to try" }).tap();
  await screenshot(page, "phone-ideas");
  await page.getByRole("button", { name: "/say hello" }).tap();
  await page.getByText("hello", { exact: true }).waitFor();
  await page.getByRole("heading", { name: "# porch" }).waitFor();
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(390);
});

test("a private reply stays with its seat, and a thread with itself", async () => {
  const page = await visit((await serve()).url, desktop);
  await send(page, "/echo psst secret:true");
  await page.getByText("Only GM can see this").waitFor();

  await seat(page, "Player 1").click();
  expect(await page.getByRole("article").count()).toBe(0);
  await page.getByRole("button", { name: "New thread" }).click();
  await page.getByLabel("Name").fill("back room");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "# back room" }).waitFor();
  await send(page, "/say in here");
  await page.getByRole("article").waitFor();
  await page.getByRole("button", { name: "Direct messages" }).click();
  expect(await page.getByRole("article").count()).toBe(0);
});

test("a form is filled in, and a file goes up and comes down", async () => {
  const page = await visit((await serve()).url, phone);
  await send(page, "/sheet edit");
  await page.getByLabel("Stats").fill("Str 4\nAP 10");
  await page.getByLabel("Size").selectOption("Small");
  await screenshot(page, "phone-form");
  await page.getByRole("button", { name: "Submit" }).tap();
  await page.getByText("Jack / Str 4 AP 10 / small").waitFor();

  await page.getByRole("combobox", { name: "Command" }).fill("/sheet import file:");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Choose a file").tap()]);
  await chooser.setFiles({ name: "my team.csv", mimeType: "text/csv", buffer: Buffer.from("Zoë,3") });
  await expect.poll(() => page.getByRole("combobox", { name: "Command" }).inputValue()).toContain("my team.csv");
  await page.keyboard.press("Enter");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("copy.txt").tap()]);
  expect(readFileSync(await download.path(), "utf8")).toBe("Zoë,3");
});

test("markdown is drawn, and markup stays text", async () => {
  const page = await visit((await serve()).url, desktop);
  const drawn = {
    "**a *b*** __c__ ~~d~~ `**e**`": "<strong>a <em>b</em></strong> <u>c</u> <s>d</s> <code>**e**</code>",
    "\\*a\\* snake_case_name 2 * 3 * 4": "*a* snake_case_name 2 * 3 * 4",
    "## a\n-# b\n> c\n- d\ne":
      '<h4>a</h4><small class="subtext">b</small><blockquote>c</blockquote><ul><li>d</li></ul>e',
    "||a|| <@800000000000000001>": '<span tabindex="0" class="spoiler">a</span> <span class="mention">@Player 1</span>',
    "<img src=x onerror=alert(1)> [a](javascript:b)": "&lt;img src=x onerror=alert(1)&gt; [a](javascript:b)",
  };
  for (const [i, [text, html]] of Object.entries(drawn).entries()) {
    await send(page, `/say ${text}`);
    expect(await page.locator(".body > .text").nth(i).innerHTML()).toBe(html);
  }
  await send(page, `/say <t:${Math.round(Date.now() / 1000) + 7200}:R>`);
  await page.getByText("in 2 hours").waitFor();
  await screenshot(page, "desktop-markdown");
});

test("an open page carries on after a restart, old buttons and all", async () => {
  const historyFile = join(mkdtempSync(join(tmpdir(), "practice-")), "chat.json");
  const first = await serve(undefined, historyFile);
  const page = await visit(first.url, desktop);
  await send(page, "/card");
  await page.getByAltText("The map").waitFor();
  await first.stop();
  await page.getByText("The bot has stopped").waitFor();

  await serve(Number(new URL(first.url).port), historyFile);
  await page.getByText("The bot has stopped").waitFor({ state: "hidden" });
  await page.getByRole("button", { name: "🎲 Difficult" }).click();
  await page.getByText("GM pressed Difficult").waitFor();
  await screenshot(page, "desktop-card");
});

test("the guided start stops at a refusal", async () => {
  const { standIn } = await openTable();
  const steps = ["/echo no secret:true", "/say on"].map((line) => ({ seat: "p1", line }));
  const served = await servePage(standIn, { suggestions: [{ title: "Be refused", steps }] });
  onTestFinished(served.close);
  const page = await visit(served.url, phone);

  await page.locator("#welcome").getByRole("button", { name: "Be refused" }).tap();
  await page.getByRole("button", { name: "Stopped at 1 of 2" }).waitFor();
});

test("a reload shows a quiet channel's history, however busy another was", async () => {
  const { url, standIn, transcript } = await serve();
  await transcript.play("gm: /card");
  const busy = standIn.channels.open("side-table");
  for (let i = 0; i < 600; i++) standIn.chat.post(busy, { body: { content: `${i}` }, uploads: new Map() });

  await (await visit(url, phone)).getByText("Jack is up").waitFor();
});

test("a tap on what has only just appeared is ignored, and a menu does not repeat its choice", async () => {
  const heard: string[] = [];
  const options = ["Small", "Large"].map((label) => ({ label, value: label }));
  const card = (label: string) => ({ components: [row(button(label)), row({ type: 3, custom_id: "size", options })] });
  const { standIn } = await openTable({}, async (it) => {
    if (it.isChatInputCommand()) return it.reply(card("Advance"));
    if (!it.isMessageComponent()) return;
    heard.push(it.isStringSelectMenu() ? String(it.values) : it.customId);
    return it.isButton() ? it.update(card("Back away")) : it.deferUpdate();
  });
  const served = await servePage(standIn);
  onTestFinished(served.close);
  const page = await visit(served.url, phone);
  await send(page, "/card");
  const choose = async (name: string) => {
    await page.locator(".menu:not([aria-busy])").tap();
    await page.getByRole("dialog").getByRole("button", { name }).tap();
  };
  for (const name of ["Small", "Small", "Large"]) await choose(name);
  await expect.poll(() => heard).toEqual(["Small", "Large"]);

  // The second tap comes from within the page, so that a slow machine cannot make it late.
  await page.getByRole("log").evaluate((log) => {
    new MutationObserver(() => log.querySelector<HTMLElement>(".button")?.click()).observe(log, { childList: true });
  });
  await page.getByRole("button", { name: "Advance" }).tap();
  await page.getByRole("button", { name: "Back away", disabled: false }).waitFor();
  await choose("Large");
  await expect.poll(() => heard).toEqual(["Small", "Large", "Advance", "Large"]);
});

test("a form's ticks are sent, and a laid-out answer shows the application's emoji", async () => {
  const options = ["Fist", "Whip"].map((label) => ({ label, value: label }));
  const components = [
    { type: 18, label: "Weapon", component: { type: 21, custom_id: "weapon", options } },
    { type: 18, label: "Carry", component: { type: 22, custom_id: "carry", options } },
    { type: 18, label: "Luck", description: "One more die", component: { type: 23, custom_id: "luck" } },
  ];
  const { standIn } = await openTable({}, async (it) => {
    if (it.isChatInputCommand()) return it.showModal({ custom_id: "a", title: "Attack", components });
    if (!it.isModalSubmit()) return;
    const die = await it.client.application.emojis.create({ name: "hit_5", attachment: await picture() });
    const content = `${it.fields.getRadioGroup("weapon")}/${it.fields.getCheckboxGroup("carry")}/${it.fields.getCheckbox("luck")} ${die}`;
    const section = { type: 9, components: [{ type: 10, content }], accessory: button("Dice") };
    return it.reply({ flags: MessageFlags.IsComponentsV2, components: [{ type: 17, components: [section] }] });
  });
  const served = await servePage(standIn);
  onTestFinished(served.close);
  const page = await visit(served.url, phone);
  await send(page, "/card");
  await page.getByRole("radio", { name: "Whip" }).tap();
  for (const name of ["Fist", "Whip", "Luck"]) await page.getByRole("checkbox", { name }).tap();
  await screenshot(page, "phone-ticks");
  await page.getByRole("button", { name: "Submit" }).tap();

  await page.getByText("Whip/Fist,Whip/true").waitFor();
  await expect.poll(() => page.getByAltText(":hit_5:").evaluate((it: HTMLImageElement) => it.naturalWidth)).toBe(600);
  await screenshot(page, "phone-section");
});

test("the view keeps to the end while a message shrinks and grows, unless the reader has scrolled up", async () => {
  const { url, standIn } = await serve();
  const table = standIn.channels.open("table");
  const draft = (lines: number) => ({ body: { content: "line\n".repeat(lines).trim() }, uploads: new Map() });
  standIn.chat.post(table, draft(60));
  const last = standIn.chat.post(table, draft(20));
  const page = await visit(url, phone);
  const scroller = page.locator("#scroller");
  const shortBy = () => scroller.evaluate((it) => Math.round(it.scrollHeight - it.scrollTop - it.clientHeight));
  const twoFrames = () => page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))");
  await page.getByRole("article").nth(1).waitFor();
  await twoFrames();

  // As a picture does that loads after the edit has moved the view, but before the page hears of that.
  await page.getByRole("log").evaluate((log) => {
    const grow = () => log.querySelector<HTMLElement>("article:last-child")?.style.setProperty("min-height", "600px");
    document.addEventListener("scroll", grow, { capture: true, once: true });
  });
  standIn.chat.edit(last, draft(1));
  await page.getByText("edited").waitFor();
  await twoFrames();
  expect(await shortBy()).toBeLessThan(2);

  await scroller.evaluate((it) => it.scrollTo(0, 200));
  await twoFrames();
  standIn.chat.post(table, draft(5));
  await page.getByRole("article").nth(2).waitFor();
  await twoFrames();
  expect(await scroller.evaluate((it) => it.scrollTop)).toBe(200);
});
