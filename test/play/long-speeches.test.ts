import { expect, test } from "vitest";
import { type Club, openClub } from "./club.ts";

/** Short paragraphs, so that quoting them takes more than one embed holds. */
const PARAGRAPHS = Array.from({ length: 100 }, (_, index) => `Wave ${index + 100} breaks over the old sea wall.`);
const LONG = PARAGRAPHS.join("\n\n");

function expectWhole(text: string) {
  expect(PARAGRAPHS.filter((paragraph) => !text.includes(paragraph))).toEqual([]);
}

async function everyPage(club: Club, line: string) {
  const pages = [await club.play(line)];
  while (pages.at(-1)?.includes("[Next]")) pages.push(await club.play(`${line.split(":")[0]}: [Next]`));
  return pages.join("\n");
}

async function party() {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character sample name:Indiana Jack");
  return club;
}

test("4,000 characters are told, recapped, logged and exported whole", async () => {
  const club = await party();
  expect(LONG).toHaveLength(3998);
  expect(await club.play("gm: /say")).toContain("(form: Speak, or narrate)");

  expectWhole(await club.play(`gm: {Words: ${LONG}}`));
  expect(await club.play("p1: /game recap")).toContain("Wave 100");
  expectWhole(await everyPage(club, "p1: [Read in full]"));
  await club.play("gm: /game export");
  await club.play(`gm in #new: /game import file:${club.message.attachments[0]?.name}`);
  await club.play("gm in #new: /game log");
  expectWhole(String(club.message.attachments[0]?.bytes));
});

test("the form keeps who speaks and who hears, and a refusal keeps the words", async () => {
  const club = await party();
  expect(await club.play("p1: /say character:Nobody to:@gm")).toMatch(/Whisper to GM.*Who speaks: Nobody/s);
  expect(await club.play(`p1: {Words: ${LONG}}`)).toMatch(/only p1 sees this.*Nobody/s);
  await club.restart();
  await club.play("p1: [Try again]");

  expect(await club.play("p1: {Who speaks: Jack}")).toContain("@p1 whispers to @gm");
  expect(await club.play("p2: /game recap")).not.toMatch(/Wave|Read in full/);
  expectWhole(await everyPage(club, "gm: [Read the whisper]"));
  expect(await club.play("p1: /say to:@p1")).toContain("whisper to yourself");
});
