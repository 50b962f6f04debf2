import { describe, expect, test } from "vitest";
import { DAY, wordsOn } from "../play/club.ts";
import { ambush, days, duel, expedition, pinged } from "./games.ts";

const SEARCH = "p1: /act doing:search skill:intuition";

describe("handing a team over", () => {
  test("in mid-turn names and pings its new player, who alone can play it and is reminded", async () => {
    const club = await duel();

    expect(await club.play("p1: /team edit owner:p3")).toContain("@p3 takes the team over");
    expect(pinged(club)).toEqual(["p3"]);

    await club.wait(DAY);
    expect(pinged(club)).toEqual(["p3"]);
    expect(await club.play("p1: [End turn]")).toContain("only p1 sees this");
    expect(await club.play("p3: [End turn]")).toContain("@p2: your turn");
  });

  test("passes on a saving throw that is owed", async () => {
    const club = await expedition("gm: /gm save who:Bruno ask:true", "gm: /team edit team:Team Bruno owner:p3");

    expect(wordsOn(club.message)).toContain("a saving throw for Bruno");
    expect(pinged(club)).toEqual(["p3"]);
    expect(await club.play("p2: /inbox")).toContain("all caught up");
  });

  test.each([
    [duel, "Team Doc Shock", "p2"],
    [ambush, "Team Indiana Jack", "gm"],
  ])("to the bot is for the GM, and it plays the turn at once", async (game, team, next) => {
    const club = await game();

    expect(await club.play("p1: /team edit bot:true")).toContain("Only the GM");
    expect(await club.playForDice(`gm: /team edit team:${team} bot:true`)).toContain("The bot plays");
    expect(await club.play(`${next}: /inbox`)).not.toContain("all caught up");
    expect(await club.play("p1: /inbox")).toContain("all caught up");
  });

  test("is not for another player", async () => {
    const club = await duel();

    expect(await club.play("p2: /team edit team:Doc owner:p2")).toMatch(/only p2 sees this.*not your team/s);
  });
});

test.each([
  "gm: /game gm user:otherbot",
  "gm: /game gm user:cliffhanger co:true",
  "p1: /team edit owner:otherbot",
  "gm: /character create name:Rex stats:agility 2 player:otherbot",
])("a bot is refused a seat: %s", async (line) => {
  const club = await expedition();

  expect(await club.play(line)).toMatch(/only \w+ sees this.*A bot can be neither GM nor player/s);
  expect(club.query("select seat from seats")).toHaveLength(3);
});

describe("leaving", () => {
  test("in mid-turn passes the turn on, and keeps the team for whoever claims it", async () => {
    const club = await ambush();
    expect(await club.play("p3: /game claim team:Team Indiana Jack")).toContain("has a player");

    expect(await club.play("p1: /game leave")).toContain("@p1 has left the game");
    expect(await days(club, 2)).not.toContain("@p1");
    expect(await club.play("p3: /team list")).toContain("played by nobody (/game claim takes it)");

    expect(await club.play("p3: /game claim team:Team Indiana Jack")).toMatch(/@p3 takes the team over.*\/scene join/s);
    await club.play("p3: /scene join");
    expect(await club.play("p1: /say text:Mine! character:Jack")).toContain("not yours");
  });

  test("dodges no saving throw", async () => {
    const club = await expedition("gm: /gm save who:Bruno damage:1 ask:true");
    club.dice(1, 1);

    expect(await club.play("p2: /game leave")).toContain("Bruno loses 1 Vitality");
  });

  test("ends a time away, and a player can claim their own team back", async () => {
    const club = await expedition("p1: /away", "p1: /game leave");
    expect(await club.play("gm: /game status")).not.toContain("💤");

    await club.play("p1: /game claim team:Team Indiana Jack", "gm: /gm save who:Jack ask:true");

    expect(pinged(club)).toEqual(["p1"]);
  });

  test("is refused to an onlooker and to the only GM, but not to one of two", async () => {
    const club = await expedition();

    expect(await club.play("p4: /game leave")).toContain("nothing to leave");
    expect(await club.play("gm: /game leave")).toContain("You are the only GM");
    await club.play("gm: /game gm user:p3 co:true", "gm: /game leave", SEARCH);
    expect(pinged(club)).toEqual(["p3"]);
  });
});

test("someone with Manage Channels replaces an absent GM, and the open ruling goes to the new one", async () => {
  const club = await expedition(SEARCH);
  await days(club, 4);

  expect(await club.play("p2: /game gm user:p2")).toMatch(/only p2 sees this.*Manage Channels/s);
  expect(await club.play("admin: /game gm user:p2")).toContain("@p2 is now the GM");

  expect(pinged(club)).toEqual(["p2"]);
  expect(await club.play("gm: [Normal]")).toContain("Only the GM");
  expect(await club.play("p2: [Normal]")).toContain("8 dice");
});

describe("a game that has ended", () => {
  test("waits for nobody and takes no moves, but can still be read", async () => {
    const club = await duel();

    const card = club.seen;
    expect(await club.play("p1: /game end")).toContain("Only the GM");
    await club.play("gm: /game end");

    expect(await days(club, 2)).toBe("");
    expect(await club.press("p1: [End turn]", card)).toContain("only p1 sees this");
    expect(await club.play("p1: /game undo")).toContain("This game has ended");
    expect(await club.play("p1: /game recap")).toContain("The game has ended");
    expect(await club.play("p1: /team show")).toContain("Doc Shock");
  });

  test("starts again with its rosters and wounds, even after a game under other rules", async () => {
    const club = await expedition("gm: /gm damage who:Jack amount:1", "gm: /game end");

    await club.play("gm: /game start rules:supersystem");
    expect(await club.play("p1: /team list")).toContain("no teams yet");
    expect(await club.play("gm: /game end", "gm: /game start rules:pulp")).toContain("taken up again");

    expect(await club.play("p1: /character show")).toContain("♥ 2/3");
  });

  test("keeps its GM when a channel manager restarts it, who can take it over but has no claim to its teams or secrets", async () => {
    const club = await expedition("p1: /roll pool:3D label:the hidden door secret:true", "gm: /game end");

    expect(await club.play("admin: /game start rules:pulp")).toContain("The GM is @gm");
    await club.play("admin: /game gm user:admin");

    expect(await club.play("admin: /game recap")).not.toContain("hidden door");
    expect(await club.play("admin: /game claim team:Team Bruno")).toContain("has a player");
    expect(await club.play("gm: /gm rest")).toContain("Only the GM");
    expect(await club.play("admin: /gm damage who:Bruno amount:1")).toContain("Bruno loses 1 Vitality");
    expect(await club.play("admin: /game gm user:gm")).toContain("@gm is now the GM");
  });
});

test("deleting asks first, then leaves no row, reminder or live button", async () => {
  const club = await duel();
  const card = club.message;

  expect(await club.play("p1: /game delete")).toContain("Only the GM, or someone with Manage Channels");
  await club.play("gm: /game delete");
  expect(club.query("select id from games")).toHaveLength(1);
  expect(await club.play("gm: [Delete it for good]")).toContain("has been deleted");

  for (const table of ["games", "seats", "characters", "journal", "snapshots", "outbox"])
    expect(club.query(`select * from ${table}`)).toEqual([]);
  expect(await days(club, 2)).toBe("");
  await club.play("gm: /game start rules:supersystem");
  expect(await club.transcript.play("p1: [End turn]", card)).toContain("no longer played here");
  expect(await club.play("gm: [Delete it for good]")).toContain("no longer played here");
});
