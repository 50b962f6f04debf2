import { expect, test } from "vitest";
import { DAY, openClub } from "../../play/club.ts";
import { duel, narrateAtLength, saved, tamper } from "./games.ts";

test("the log tells the whole story by day, with names in place of Discord's own syntax", async () => {
  const club = await duel();
  await club.play("p1: /say text:You again!", "gm: /say text:Rain falls.");
  await club.wait(DAY);
  await club.play("gm: /gm damage who:Wildman amount:2", "gm: /game undo", "p2: /away until:3 days");

  const { name, text, answer } = await saved(club, "p1: /game log");

  expect(name).toBe("the-duel.md");
  expect(answer).toContain("only p1 sees this");
  expect(text).toMatch(/^# The Duel\n.*## 1 January 2030\n.*## 2 January 2030\n/s);
  expect(text).toContain("The GM is **GM**.");
  expect(text).toContain("12:05 · **Player 1**  \n💬 **Wildman**: You again!");
  expect(text).toContain("> Rain falls.");
  expect(text).toMatch(/↩️ undone\s+💥 \*\*Wildman loses 2 Vitality/);
  expect(text).toContain("**Player 2** is away until 5 January 2030, 12:09 UTC");
  expect(text).not.toMatch(/<|^-# /m);
});

test.each([
  ["<script>alert(1)</script>", "&lt;script>alert(1)&lt;/script>"],
  ["\\<img src=x>", "&lt;img src=x>"],
  ["\\\\<img src=x>", "\\\\&lt;img src=x>"],
  ["<@800000000000000002> <t:1:R>", "&lt;@800000000000000002> &lt;t\\:1:R>"],
  ["&lt; &#60; R&D", "&amp;lt; &amp;#60; R&D"],
  ["![a](//b)", "!\\[a\\]\\(//b)"],
  ["![a](https://example.com/b)", "\\![a](<https://example.com/b>)"],
  ["[a]: //b", "\\[a\\]\\: //b"],
  ["# one", "\\# one"],
  ["-# small", "\\-# small"],
  ["===", "\\==="],
  ["1) first", "1\\) first"],
  ["**bold** `code`", "**bold** \\`code\\`"],
])("%s brings no markup to the log that /say does not keep", async (typed, written) => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp");
  await club.standIn.as("gm").command("say", { text: `Before\n     ${typed}` });

  expect((await saved(club, "gm: /game log")).text).toContain(`> Before  \n> ${written}\n`);
});

test("a display name is text too", async () => {
  const club = await duel();
  tamper(club, (file) => file.exec("update seats set name = '<i>*&amp;' where name = 'Player 1'"));

  expect((await saved(club, "gm: /game log")).text).toContain("12:02 · **&lt;i>\\*&amp;amp;**");
});

test("a log too long for one upload comes in parts, and loses nothing", async () => {
  const club = await duel();
  narrateAtLength(club, 6000);

  const first = await saved(club, "p1: /game log");
  const second = await saved(club, "p1: /game log part:2");

  expect(first.answer).toContain("part 1 of 2. /game log `part:2` brings the next");
  expect(first.bytes.length).toBeLessThanOrEqual(8 * 2 ** 20);
  expect([first.name, second.name]).toEqual(["the-duel.1.md", "the-duel.2.md"]);
  const chapters = [...(first.text + second.text).matchAll(/Chapter (\d+)/g)].map(([, number]) => Number(number));
  expect(chapters).toEqual(Array.from({ length: 6000 }, (_, index) => index));
  expect(await club.play("p1: /game log part:3")).toContain("There is no part 3: the last is 2.");
});
