import { describe, expect, test } from "vitest";
import { DAY, HOUR, openClub, wordsOn } from "../play/club.ts";
import { ambush, days, diary, duel, expedition, pinged, statusOf } from "./games.ts";

const SEARCH = "p1: /act doing:search skill:intuition";

describe("reminders", () => {
  test("come a day apart with live buttons, and the third says that it is the last", async () => {
    const club = await duel();

    expect(await club.wait(DAY - 1)).toBe("");
    expect(await club.wait(1)).toMatch(/@p1, a reminder: your turn with Doc Shock.*\[Snooze\]/s);
    expect(wordsOn(club.message)).toMatch(/asked <t:\d+:R>/);
    await club.wait(DAY);
    const last = await club.wait(DAY);

    expect(last).toContain("That is the last reminder");
    expect(last).not.toContain("[Snooze]");
    expect(await days(club, 3)).toBe("");
    expect(await club.play("p1: [End turn]")).toContain("@p2: your turn with Zoya");
  });

  test("follow the setting, from when it is changed", async () => {
    const club = await duel();
    const pings = diary(club);

    await club.play("gm: /game settings setting:remind value:6h");
    await days(club, 0.5);
    await club.play("gm: /game settings setting:remind value:off");
    await days(club, 3);

    expect(pings()).toEqual(["0d 0h p1 pinged", "0d 6h p1 reminded", "0d 12h p1 reminded"]);
  });

  test("are not put off by talk, but are by playing part of a turn", async () => {
    const club = await duel();
    const pings = diary(club);

    await days(club, 0.5);
    await club.play("p1: /say text:Thinking", "p2: /orders react:never", "p1: /turn");
    await days(club, 1);
    await club.play("p1: /move to:2");
    await days(club, 1);

    expect(pings()).toEqual(["0d 0h p1 pinged", "1d 0h p1 reminded", "2d 12h p1 reminded"]);
  });

  test("that were put off are stored at their true time, and an earlier one that a release left is set right", async () => {
    const club = await duel();
    await club.wait(12 * HOUR);
    await club.play("p1: /move to:2");
    const due = [{ due_at: club.now() + DAY }];
    const stored = () => club.query("select due_at from seats where due_at is not null");
    expect(stored()).toEqual(due);

    const early = club.service.tables.db.updateTable("seats").set({ due_at: club.now() + HOUR });
    await early.where("due_at", "is not", null).execute();
    expect(await club.wait(12 * HOUR)).toBe("");

    expect(stored()).toEqual(due);
    expect(await club.wait(12 * HOUR - 1)).toBe("");
    expect(await club.wait(1)).toContain("@p1, a reminder");
  });

  test("skip one when snoozed, which only whoever is awaited can do", async () => {
    const club = await duel();
    const pings = diary(club);
    await days(club, 1);

    expect(await club.play("p2: [Snooze]")).toMatch(/only p2 sees this.*nothing to snooze/s);
    expect(await club.play("p1: [Snooze]")).toMatch(/^\(only p1 sees this\)\s+Snoozed/);
    await club.restart();
    await days(club, 5);

    expect(pings()).toEqual(["0d 0h p1 pinged", "1d 0h p1 reminded", "3d 0h p1 reminded", "4d 0h p1 reminded"]);
  });

  test("reach the GM and a co-GM in one message, until either answers", async () => {
    const club = await expedition("gm: /game gm user:p3 co:true", SEARCH);
    expect(pinged(club)).toEqual(["gm", "p3"]);

    await club.wait(DAY);
    expect(club.transcript.latest.map(({ pings }) => pings)).toEqual([["gm", "p3"]]);

    await club.play("p3: [Normal]");
    expect(await days(club, 3)).toBe("");
  });

  test("come once after a long downtime, however often the bot restarts", async () => {
    const club = await duel();

    await club.restart(10 * DAY);
    expect(pinged(club)).toEqual(["p1"]);

    expect(await club.restart()).toBe("");
    expect(await club.restart(DAY - HOUR)).toBe("");
  });

  test("stop while the game is paused, and whoever is up is pinged when it resumes", async () => {
    const club = await duel({ setUp: ["gm: /game settings setting:deadline value:48"] });

    expect(await club.play("p3: /game pause")).toContain("Only the GM and the players");
    await club.play("p2: /game pause");
    expect(await days(club, 5)).toBe("");
    expect(await club.play("p1: /done")).toMatch(/only p1 sees this.*paused/s);

    await club.play("p2: /game resume");
    expect(pinged(club)).toEqual(["p1"]);
    expect(await club.wait(DAY)).toContain("a reminder");
  });
});

describe("a deadline", () => {
  const DEADLINE = ["gm: /game settings setting:deadline value:12"];

  test("is named with the ping, ends the turn, says so and kills the old card", async () => {
    const club = await duel({ setUp: DEADLINE });
    const card = club.seen;
    expect(wordsOn(card)).toContain(`The turn ends <t:${(club.now() + 12 * HOUR) / 1000}:R>.`);

    expect(await club.wait(12 * HOUR)).toContain("The deadline has passed for @p1");

    expect(pinged(club)).toEqual(["p2"]);
    expect(await club.transcript.play("p1: [End turn]", card)).toContain("That turn is over");
  });

  test("rolls the saves that are owed, and rules for a silent GM", async () => {
    const club = await expedition(...DEADLINE, "gm: /gm save who:all damage:1 ask:true", SEARCH);
    expect(wordsOn(club.message)).toContain("The bot answers for you <t:");

    const news = await club.wait(12 * HOUR);

    for (const late of ["the GM", "@p1", "@p2"]) expect(news).toContain(`The deadline has passed for ${late}`);
    expect(club.transcript.latest).toHaveLength(1);
    expect(club.query("select rolls from games")).toEqual([{ rolls: 3 }]);
    expect(await days(club, 3)).toBe("");
  });

  test("stands still while the bot is down, however often that is", async () => {
    const club = await duel({ setUp: [...DEADLINE, "gm: /game settings setting:remind value:off"] });
    await club.wait(4 * HOUR);

    expect(await club.restart(HOUR)).toBe("");
    expect(await club.restart(20 * DAY)).toBe("");
    expect(await club.wait(2 * HOUR)).toBe("");
    expect(await club.restart(DAY)).toBe("");

    expect(await club.wait(6 * HOUR - 1)).toBe("");
    expect(await club.wait(1)).toContain("The deadline has passed for @p1");
    expect(await club.wait(12 * HOUR)).toContain("The deadline has passed for @p2");
  });

  test("of one GM does not end the turn that another is playing", async () => {
    const club = await ambush({ setUp: [...DEADLINE, "gm: /game gm user:p3 co:true"] });
    await club.play("p1: [Done]");
    await club.wait(11 * HOUR);

    await club.play("p3: /move to:5");

    expect(await club.wait(2 * HOUR)).toBe("");
  });
});

describe("a round in which no person acted", () => {
  const DEADLINE = ["gm: /game settings setting:deadline value:6"];
  const IDLE = "as nobody acted for a whole round";

  test("pauses a game of deadlines", async () => {
    const club = await ambush({ setUp: DEADLINE });

    const news = await days(club, 5);

    expect(news.match(/deadline has passed/g)).toHaveLength(3);
    expect(news).toContain(IDLE);
  });

  test("pauses a game from which everyone is away, and whoever resumes it is back", async () => {
    const club = await duel({ loaded: 3 });

    expect(await club.play("p2: /away", "p1: /away")).toContain(IDLE);
    expect(await club.play("p2: /game resume")).toMatch(/@p2 is back.*Round 2 · @p2\n/s);
  });

  test("pauses the bot's play against itself", async () => {
    const club = await duel({ setUp: ["gm: /team edit team:Zoya bot:true", "gm: /team edit team:Doc bot:true"] });

    expect(statusOf(club)).toBe("paused");
    expect(await club.play("gm: /game status")).not.toContain("⏳");
    expect(await days(club, 2)).toBe("");
  });

  test("never comes while one player keeps playing, early in one round and late in the next", async () => {
    const club = await duel({ setUp: ["p2: /away", "p2: /orders initiative:first"] });

    for (let round = 1; round <= 8; round++)
      expect(await club.play("p1: [End turn]")).toContain(`Round ${round + 1} · @p1\n`);
  });

  test.each([
    ["the GM hurts someone", ["gm: /gm damage who:Doc amount:1"]],
    ["a player speaks", ["p1: /say text:Hold on"]],
    ["the game is paused and resumed", ["gm: /game pause", "gm: /game resume"]],
    ["a lost turn is undone", ["gm: /game undo"]],
  ])("is not one in which %s", async (_, lines) => {
    const club = await duel({ setUp: DEADLINE, loaded: 3 });
    await club.wait(6 * HOUR);

    await club.play(...lines);

    expect(await days(club, 0.5)).toContain("Round 2");
    expect(statusOf(club)).toBe("playing");
  });

  test("is one in which only an onlooker rolled dice", async () => {
    const club = await duel({ setUp: DEADLINE });
    await club.play("p4: /roll pool:3D");

    expect(await days(club, 0.5)).toContain(IDLE);
  });

  test("is counted afresh in each scene", async () => {
    const club = await duel({ setUp: DEADLINE, loaded: 6 });
    for (let round = 1; round <= 3; round++) await club.play("p1: /done", "p2: /done");
    await club.play("gm: /scene end", "gm: /scene start");

    expect(await club.wait(6 * HOUR)).not.toContain(IDLE);
    expect(await club.wait(6 * HOUR)).toContain(IDLE);
  });

  test("does not come in a battle against the bot", async () => {
    const club = await openClub();
    await club.play("p1: /spar as:Zoya", "p1: /game settings setting:deadline value:6");

    await club.wait(6 * HOUR);

    expect(statusOf(club)).toBe("playing");
  });
});
