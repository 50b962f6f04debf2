import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DAY, HOUR } from "./club.ts";
import { fighting, inThread } from "./fighting.ts";

const P1_LOSES = /Team Warbot\*\* \(@p2\) beats/;
const STEP = "p1: /move 1 east";

const STALLS = {
  "asking for a pause": ["p1: /game pause"],
  "a pause that is refused": ["p1: /game pause", "p2: [Play on]"],
  "a pause that is allowed, and ended": ["p1: /game pause", "p2: [Allow the pause]", "p1: /game resume"],
  "standing orders": ["p1: /orders initiative:first"],
  "undoing standing orders": ["p1: /orders initiative:first", "p1: /game undo"],
  "a plan that is dropped": ["p1: /orders plan:none"],
  "a fresh card": ["p1: /turn"],
  "talk and loose dice": ["p1: /say text:Thinking", "p1: /roll pool:3D"],
  "going away and coming back": ["p1: /away", "p1: /away until:back"],
  "a default character": ["p1: /character use name:Wildman"],
  "a setting": ["p1: /game settings setting:deadline value:30 days"],
  "ending the turn and undoing that": ["p1: /done", "p1: /game undo"],
  "the opponent's request for an undo": ["p1: /orders initiative:last", "p2: /game undo", "p1: [Let it stand]"],
  "a request for an undo": ["p2: /orders initiative:last", "p1: /game undo", "p2: [Let it stand]"],
};

describe("only play restarts the clock", () => {
  test.each(Object.entries(STALLS))("%s does not", async (_, lines) => {
    const club = await fighting();
    await club.wait(6 * DAY);
    await club.play(...inThread(...lines));

    expect(await club.wait(DAY - HOUR)).not.toContain("beats");
    expect(await club.wait(2 * HOUR)).toMatch(P1_LOSES);
  });

  test("nor does any run of them, with restarts between", { timeout: 60_000 }, async () => {
    const runs = fc.sample(fc.array(fc.constantFrom(...Object.values(STALLS)), { minLength: 6, maxLength: 6 }), {
      seed: 1,
      numRuns: 3,
    });
    for (const run of runs) {
      const club = await fighting();
      for (const lines of run) {
        await club.wait(DAY);
        await club.play(...inThread(...lines));
      }
      await club.restart();

      expect(await club.wait(DAY + HOUR), run.join()).toMatch(P1_LOSES);
    }
  });

  test("a move does, but not when it is undone and made again", async () => {
    const club = await fighting();
    await club.wait(6 * DAY);
    expect(await club.play(...inThread(STEP))).toContain("moves");

    expect(await club.wait(6 * DAY)).not.toContain("beats");
    expect(await club.play(...inThread("p1: /game undo", STEP))).toContain("moves");
    expect(await club.wait(DAY + HOUR)).toMatch(P1_LOSES);
  });

  test("a turn taken at the last moment leaves the opponent a whole week, as does an undo that they allow", async () => {
    const club = await fighting();
    await club.play(...inThread("p1: /done", "p1: /game undo"));
    await club.wait(7 * DAY - HOUR);

    expect(await club.play(...inThread("p1: /done"))).toMatch(/@p2: your turn.*concedes the battle in 7 days/);
    await club.wait(5 * DAY);
    await club.play(...inThread("p2: /game undo"));
    expect(await club.play(...inThread("p1: [Allow the undo]", "p1: /inbox"))).toContain(
      "concedes the battle in 7 days",
    );
  });

  test("the time that the bot was down is still given back after a change of orders", async () => {
    const club = await fighting();
    await club.restart(3 * DAY);
    await club.play(...inThread("p1: /orders initiative:first"));

    expect(await club.wait(6 * DAY)).not.toContain("beats");
    expect(await club.wait(DAY + HOUR)).toMatch(P1_LOSES);
  });
});

describe("a pause", () => {
  test("needs the opponent's consent, and stops the clock until either ends it", async () => {
    const club = await fighting();
    await club.wait(5 * DAY);

    expect(await club.play(...inThread("p1: /game pause"))).toContain("@p2: your consent to a pause");
    expect(await club.play(...inThread("p1: [Allow the pause]"))).toContain("asked already");
    expect(await club.play(...inThread("p3: [Allow the pause]"))).toContain("Only those who are playing");
    expect(await club.play("p2: /inbox")).toContain("consent to a pause");
    expect(await club.play(...inThread("p2: /game pause"))).toContain("The game is paused");
    expect(await club.wait(60 * DAY)).toBe("");
    expect(await club.play(...inThread("p2: /game resume"))).toContain("Silence concedes the battle in 2 days");
  });

  test("is refused by playing on, or by a week's silence that costs nothing", async () => {
    const club = await fighting();
    await club.play(...inThread("p2: /game pause"));
    const asking = club.seen;
    await club.play(...inThread(STEP));
    expect(await club.press(inThread("p1: [Allow the pause]")[0], asking)).toContain("play has moved on");

    await club.play(...inThread("p1: /game pause", "p1: /away"));
    const news = await club.wait(8 * DAY);
    expect(news).toContain("there is no pause");
    expect(news).not.toContain("beats");
  });
});

describe("time away", () => {
  test("stops the clock for 14 days in all, and ends nobody's turn", async () => {
    const club = await fighting();
    await club.wait(5 * DAY);

    expect(await club.play(...inThread("p1: /away until:3 weeks"))).toContain("you have 14 days left");
    const leaving = await club.play(...inThread("p1: /away until:10 days"));
    expect(leaving).toContain("their clock stops");
    expect(leaving).not.toContain("@p2");
    await club.wait(4 * DAY - HOUR);
    await club.play(...inThread("p1: /away until:back"));
    expect(await club.play(...inThread("p1: /away until:11 days"))).toContain("you have 10 days left");

    await club.play(...inThread("p1: /away"));
    expect(await club.wait(11 * DAY)).toContain("a reminder");
    expect(await club.play(...inThread("p1: /away"))).toContain("you have had yours");
    expect(await club.wait(DAY + 2 * HOUR)).toMatch(P1_LOSES);
  });

  test("that began before the turn came puts its week off", async () => {
    const club = await fighting();
    await club.play(...inThread("p2: /away", "p1: /done"));

    expect(await club.wait(20 * DAY)).not.toContain("beats");
    expect(await club.wait(DAY + HOUR)).toMatch(/Team Wildman\*\* \(@p1\) beats/);
  });
});
