import { describe, expect, test } from "vitest";
import { UNDO_REACH } from "../../src/store/snapshots.ts";
import { DAY, HOUR, openClub } from "../play/club.ts";
import { ambush, days, duel, expedition, pinged } from "./games.ts";

const SHOOT = "p1: /attack target:Zoya range:6";
const CHARGE = ["gm: /move to:2 reach:Doc", "gm: /attack target:Doc"];
const ASKS = /asks to undo.*\[Allow the undo\] \[Let it stand\]/s;

describe("with an impartial GM", () => {
  test("a player takes back their own steps without dice, talk or no talk, and old cards stay dead", async () => {
    const club = await duel();
    const first = club.seen;
    await club.play("p1: /move to:2", "p1: [End turn]", "p2: /say text:Oh?", "p2: /roll pool:2D");

    expect(await club.play("p1: /game undo")).toMatch(/@p1 undoes \*\*Doc Shock\*\*'s end of turn\..*· @p1\n/s);
    expect(await club.play("p1: /game undo")).toContain("@p1 undoes **Doc Shock**'s move");

    expect(await club.transcript.play("p1: [End turn]", first)).toContain("That turn is over");
    expect(await club.play("p2: /inbox")).toContain("all caught up");
  });

  test("dice need the GM's consent, which nobody else can give, and they stay in the journal", async () => {
    const club = await duel();
    const before = club.query("select * from characters");
    await club.play(SHOOT);

    expect(await club.play("p1: /game undo")).toMatch(ASKS);
    expect(pinged(club)).toEqual(["gm"]);
    const request = club.seen;
    expect(await club.play("p1: /game undo")).toContain("You have asked already");
    for (const seat of ["p1", "p2", "p4"])
      expect(await club.play(`${seat}: [Allow the undo]`)).toContain("somebody else's to give");

    expect(await club.play("gm: [Allow the undo]")).toContain("@p1 undoes **Doc Shock**'s attack");
    expect(pinged(club)).toEqual(["p1"]);
    expect(club.query("select * from characters")).toEqual(before);
    expect(club.query("select events from journal where undone = 1")).toEqual([
      { events: expect.stringContaining('"kind":"attack"') },
    ]);
    expect(await club.press("gm: [Allow the undo]", request)).toContain("That undo has been settled");
  });

  test("so does a step after which somebody has acted, and an onlooker cannot even ask", async () => {
    const club = await duel();
    await club.play("p1: [End turn]", "p2: /move to:2");

    expect(await club.play("p4: /game undo")).toContain("Only the GM and the players");
    expect(await club.play("p1: /game undo")).toMatch(/@p1 asks to undo \*\*Zoya\*\*'s move/);
  });

  test.each([
    ["the GM refuses", "gm: [Let it stand]"],
    ["the asker withdraws", "p1: [Let it stand]"],
    ["play moves on", "gm: /gm set who:Zoya conditions:dazed"],
  ])("a request is void once %s", async (_, line) => {
    const club = await duel();
    await club.play(SHOOT, "p1: /game undo");
    const request = club.seen;
    await club.play(line);

    expect(await club.press("gm: [Allow the undo]", request)).toContain("That undo has been settled");
    expect(await club.play("gm: /inbox")).toContain("all caught up");
  });

  test("a request outlives a restart, is reminded, and lapses at the deadline", async () => {
    const club = await expedition("gm: /game settings setting:deadline value:48", "gm: /gm save who:Jack damage:0");
    expect(await club.play("p1: /game undo")).toContain("The request lapses");

    expect(await club.restart(DAY)).toContain("@gm, a reminder: your consent to an undo");
    // The day for which the bot was down does not count.
    expect(await club.wait(DAY)).toContain("The request lapses in 1 day");
    expect(await club.wait(DAY)).toContain("No consent came in time");
  });

  test("in a paused game the GM is pinged for consent, and not reminded", async () => {
    const club = await duel();

    const asked = await club.play(SHOOT, "p2: /game pause", "p1: /game undo");

    expect(asked).toMatch(/^@gm: your consent to an undo\.\n/);
    expect(pinged(club)).toEqual(["gm"]);
    expect(await days(club, 2)).toBe("");
    expect(await club.play("gm: [Allow the undo]")).toContain("@p1 undoes");
  });

  test("a GM who is away cannot be asked", async () => {
    const club = await duel();

    expect(await club.play(SHOOT, "gm: /away", "p1: /game undo")).toMatch(/only p1 sees this.*the GM, who is away/s);
  });

  test("the GM undoes at once, cast or no cast, and a question is asked afresh", async () => {
    const club = await ambush();
    await club.play("gm: /gm save who:Bruno damage:1 ask:true");
    const question = club.seen;
    await club.play("p2: [Roll the save]");

    expect(await club.play("gm: /game undo")).toContain("@gm undoes **Bruno**'s saving throw");

    expect(pinged(club)).toContain("p2");
    expect(await club.transcript.play("p2: [Roll the save]", question)).toContain("only p2 sees this");
    expect(await club.play("p2: [Roll the save]")).not.toContain("only p2 sees this");
  });

  test("a call for a saving throw is a step, so a player cannot undo their way out of it", async () => {
    const club = await expedition("p1: /team edit name:The Diggers", "gm: /gm save who:Jack damage:1 ask:true");

    expect(await club.play("p1: /game undo")).toContain("asks to undo “A saving throw is asked of Indiana Jack”");
  });

  test("a secret check that came to nothing is no step, so an undo does not give it away", async () => {
    const club = await expedition("p1: /team edit name:The Diggers");

    await club.play("gm: /gm check who:Jack skill:intuition secret:true");

    expect(await club.play("p1: /game undo")).toContain("@p1 undoes");
  });
});

describe("with a GM who plays a side", () => {
  test("the GM takes back their own move, but needs the opponent's consent for dice", async () => {
    const club = await duel({ zoya: "gm" });

    expect(await club.play("p1: [End turn]", "gm: /move to:2", "gm: /game undo")).toContain("@gm undoes");
    expect(await club.play(...CHARGE, "gm: /game undo")).toMatch(ASKS);

    expect(pinged(club)).toEqual(["p1"]);
    expect(await club.play("gm: [Allow the undo]")).toContain("somebody else's to give");
    expect(await club.play("p1: /game undo")).toContain("@gm undoes **Zoya**'s attack");
  });

  test("every opponent must agree", async () => {
    const club = await duel({ zoya: "gm", setUp: ["p3: /character sample name:Warbot"] });

    await club.play("gm: /game undo");
    expect(pinged(club)).toEqual(["p1", "p3"]);

    expect(await club.play("p1: [Allow the undo]")).toContain("@p1 agrees");
    expect(await club.play("p3: [Allow the undo]")).toContain("@gm undoes");
  });

  test("a player outside the scene cannot win the GM a second roll", async () => {
    const club = await duel({ zoya: "gm" });
    await club.play("p3: /character sample name:Warbot", "p1: [End turn]", ...CHARGE);

    expect(await club.play("p3: /game undo")).toContain("undo **Zoya**'s attack");

    expect(await club.play("gm: [Allow the undo]")).toMatch(/@gm agrees.*❓ @p1: may @p3 undo/s);
  });

  test("an impartial co-GM needs nobody's consent", async () => {
    const club = await duel({ zoya: "gm", setUp: ["gm: /game gm user:p3 co:true"] });

    expect(await club.play(SHOOT, "p3: /game undo")).toContain("@p3 undoes");
  });

  test("nor does the bot's opponent, whose undo takes the bot's reply back too", async () => {
    const club = await openClub();
    await club.play("p1: /spar as:Zoya", "p1: /gm skip");
    const before = club.query("select * from characters");

    await club.play("p1: /gm skip", "p1: /game undo");

    expect(club.query("select * from characters")).toEqual(before);
  });
});

describe("back to someone who is away", () => {
  async function lostTurn() {
    const club = await duel();
    await club.play("p1: /move to:2", "p1: /away");
    return club;
  }

  test("their turn waits an hour, unpinged, and then ends again", async () => {
    const club = await lostTurn();

    expect(await club.play("gm: /game undo")).toMatch(/@p1 is away, so the GM may act for them.*· @p1\n/s);
    expect(pinged(club)).toEqual([]);

    expect(await club.wait(HOUR)).toMatch(/@p2: your turn.*@p1 is away/s);
  });

  test("so that the steps before it can be undone too", async () => {
    const club = await lostTurn();

    expect(await club.play("gm: /game undo", "gm: /game undo")).toContain("undoes **Doc Shock**'s move");
  });

  test("and whoever undoes it for themselves is back", async () => {
    const club = await lostTurn();

    expect(await club.play("p1: /game undo")).toMatch(/@p1 is back.*· @p1\n/s);
    expect(await club.wait(HOUR)).toBe("");
  });
});

test("a player who undoes their own leaving has their seat again", async () => {
  const club = await ambush();

  await club.play("p1: /game leave", "p1: /game undo");

  expect(pinged(club)).toEqual([]);
  expect(await club.play("p1: /inbox")).toContain("your turn with Indiana Jack");
});

test("undo reaches back a fixed number of steps, however much is said between them", async () => {
  const club = await expedition();
  for (let step = 0; step < UNDO_REACH; step++) await club.play(`p1: /team edit name:Band ${step}`, "p1: /say text:Hm");

  for (let step = 0; step < UNDO_REACH; step++) expect(await club.play("gm: /game undo")).toContain("@gm undoes");

  expect(await club.play("gm: /game undo")).toContain("no step to undo");
  expect(await club.play("p1: /team show")).toContain("Team Indiana Jack");
});
