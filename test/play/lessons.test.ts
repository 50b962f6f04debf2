import { describe, expect, test } from "vitest";
import { sharesWon } from "../../bench/lessons.ts";
import { rehearse } from "../../src/rules/adventures/rehearsal.ts";
import { readyLessons } from "../../src/table/adventures/lessons.ts";
import { type Club, openClub } from "./club.ts";

/** What each lesson says to press, and then what is pressed until it is over. */
const AS_TOLD: Record<string, [first: string[], then: RegExp]> = {
  "supersystem-1": [[], /Attack & end/],
  "supersystem-2": [["More…", "Move… > Advance, and still shoot"], /Shoot & end/],
  "supersystem-3": [[], /\w+: Attack The Eel|Attack & end/],
  "supersystem-4": [["Daze: Ogre"], /Head for Exit|Daze: Ogre|End turn/],
  "supersystem-5": [["Plan…", "Play for the goal"], /Carry on/],
  "pulp-1": [["Fire at Thug 1"], /All points on Thug \d|Fire at Thug \d|Done/],
  "pulp-2": [["More…", "Attack… > Fire at Spy with Luck"], /Done/],
  "pulp-3": [[], /Fire(?: at Gunman)?/],
  "pulp-4": [["More…", "Move… > Take cover"], /Done/],
  "pulp-5": [[], /All points on Baron|Mick: Attack|Fire at Baron/],
};

async function playAsTold(club: Club, id: string, opening: string) {
  const [first = [], then = /$^/] = AS_TOLD[id] ?? [];
  let card = first.length > 0 ? await club.play(...first.map((label) => `p1: [${label}]`)) : opening;
  for (let taps = 0; taps < 12 && !card.includes("[Try again]"); taps++) {
    const [, label] = new RegExp(`\\[(${then.source})\\]`).exec(card) ?? expect.unreachable(card);
    card = await club.play(`p1: [${label}]`);
  }
  return card;
}

test.each(["supersystem", "pulp"])("the %s ladder is climbed by doing what each lesson says", async (rules) => {
  const club = await openClub();
  let card = await club.play(`p1: /spar lesson:${rules}`);

  for (let rung = 1; rung <= 5; rung++) {
    expect(card).toContain(`Lesson ${rung}`);
    card = await playAsTold(club, `${rules}-${rung}`, card);
    for (let tries = 0; tries < 3 && !card.includes("Victory to The heroes"); tries++) {
      expect(card).toContain("[Try again] [");
      card = await playAsTold(club, `${rules}-${rung}`, await club.play("p1: [Try again]"));
    }
    expect(card).toMatch(/Victory to The heroes.*\] \[Try again\]/s);
    card = await club.play(rung < 5 ? "p1: [Next lesson]" : "p1: [Play an adventure]");
  }

  expect(card).toContain("Pick a hero");
});

describe.each(readyLessons())("$id", (lesson) => {
  test("is an adventure file like any other, in which the choice matters", async () => {
    const { taught, nearest } = await sharesWon(lesson, 20, "test");

    expect(rehearse(lesson)).toBeUndefined();
    // Twenty runs tell a lesson that has broken. `npm run bench -- lessons` holds each to its target.
    expect(taught - (lesson.id.endsWith("-1") ? 0 : nearest)).toBeGreaterThanOrEqual(0.3);
  });
});

test("a lesson is one player's, makes way for their next, and leaves the channel free", async () => {
  const club = await openClub();
  expect(await club.play("p1: /spar lesson:luck")).not.toContain("[Join]");
  expect(await club.play("p2: /spar")).toContain("A lesson is for one player");
  expect(await club.play("p2: /spar lesson:1")).toContain("already being played here");
  expect(await club.play("p1: /spar lesson:pulp 9")).toContain("There is no lesson called");

  await club.play("p1: /spar lesson:Pulp Action 3");
  await club.restart();
  expect(await club.play("p1: /scene concede")).toContain("[Try again] [Next lesson]");

  expect(await club.play("p1: /character sample Wildman")).toContain("your own collection");
  expect(await club.play("p1: /roll pool:strike")).toContain("Wildman");
  expect(await club.play("p1: /team standings")).toContain("No battle");
  expect(await club.play("p2: /game start rules:pulp")).toContain("The GM is @p2");
});

test.each(["/spar", "/spar lesson:1", "/spar adventure:The Jade Heron", "/game start rules:pulp"])(
  "the %s that began a game cannot be undone",
  async (command) => {
    const club = await openClub();
    await club.play(`p1: ${command}`);
    const before = club.query("select state from games");

    expect(await club.play("p1: /game undo")).toContain("There is no step to undo");
    expect(club.query("select state from games")).toEqual(before);
  },
);

test("a lesson's export is played to its end in another channel, against the bot", async () => {
  const club = await openClub();
  await club.play("p1: /spar lesson:supersystem 1", "p1: /game export");
  await club.play("p1 in #den: /game import file:lesson-1-attacks.json", "p1 in #den: /game claim team:The heroes");

  expect(await club.play("p1 in #den: /orders plan:attack nearest wake:never")).toMatch(/Victory to The heroes/s);
});

test("a lesson's refusals give a way out of a lesson", async () => {
  const club = await openClub();
  await club.play("p1: /spar lesson:luck");

  expect(await club.play("p2: /done")).toMatch(/A lesson is for one player[^\n]*direct message\.$/);
  expect(await club.play("p1: /gm rest")).toContain("A lesson has no GM");
  expect(await club.play("p1: /game leave")).toContain("left unfinished. /spar `lesson:` begins another");
  expect(await club.play("p1: /turn")).toContain("This lesson is over");
});

test("a lesson opens with its teaching alone, and still tells whatever is tried first", async () => {
  const club = await openClub();

  expect(await club.play("p1: /spar lesson:pulp")).toMatch(/^\| > You roll a die(?!.*(seal|🔔|\[Dice\]))/s);
  expect(await club.play("p1: [Fire at Thug 1]", "p1: [Dice]")).toMatch(/Dice seal(?!.*You roll a die)/s);
  expect(await club.play("p1: /spar lesson:pulp 3", "p1: [Decline]")).toContain("does not react");
});

test("an adventure of one's own can come with its party, and a fault in that names its line", async () => {
  const club = await openClub();
  const { id: _, ...adventure } = readyLessons()[0] ?? expect.unreachable();
  club.file("mine.json", JSON.stringify(adventure));
  club.file("bad.json", JSON.stringify({ ...adventure, party: [{ name: "Odd", stats: "Stk 4" }] }, null, 1));

  expect(await club.play("p1: /spar file:bad.json")).toMatch(/Line \d+, party\[0\]: The stats leave out/);
  expect(await club.play("p1: /spar file:mine.json")).toContain("**Wildman** is up");
  expect(await club.play("p2: /spar")).not.toContain("only p2");
});
