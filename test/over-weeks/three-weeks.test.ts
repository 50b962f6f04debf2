import { expect, test } from "vitest";
import { DAY, HOUR } from "../play/club.ts";
import { ambush, days, diary, duel, statusOf } from "./games.ts";

test("three weeks of SuperSystem, in which one player vanishes and then the other", async () => {
  const club = await duel({ loaded: 4 });
  const pings = diary(club);

  await days(club, 0.5);
  await club.play("p1: [End turn]");
  await days(club, 1.5);
  await club.restart(6 * HOUR);
  await days(club, 4.75);

  await club.play("gm: /game settings setting:deadline value:2 days");
  expect(await days(club, 2)).toMatch(/The deadline has passed for @p2.*Round 2/s);
  await club.play("p1: [End turn]");
  expect(await club.restart(3 * DAY)).toContain("The turn ends in 2 days");
  expect(await days(club, 2)).toMatch(/The deadline has passed for @p2.*Round 3/s);

  await days(club, 3);
  await club.restart();
  expect(await days(club, 1)).toContain("**The game is paused**, as nobody acted for a whole round");
  expect(await club.restart(DAY)).toBe("");
  expect(await days(club, 2)).toBe("");

  await club.play("p2: /game resume");

  expect(pings()).toEqual([
    "0d 0h p1 pinged",
    "0d 12h p2 pinged",
    "1d 12h p2 reminded",
    "2d 12h p2 reminded",
    "3d 12h p2 reminded",
    "8d 0h p2 reminded",
    "9d 0h p1 pinged",
    "9d 0h p2 pinged",
    "12d 0h p2 reminded",
    "13d 0h p2 reminded",
    "14d 0h p1 pinged",
    "15d 0h p1 reminded",
    "16d 0h p2 pinged",
    "17d 0h p2 reminded",
    "21d 0h p1 pinged",
  ]);
});

test("three weeks of Pulp Action, in which a player vanishes and the GM hands his team on", async () => {
  const club = await ambush({ loaded: 4 });
  const pings = diary(club);

  await club.play("p1: [Done]");
  await days(club, 1);
  await club.play("gm: [Done]");
  await club.restart(2.5 * DAY);
  await days(club, 3.5);

  await club.play("gm: /game settings setting:deadline value:36");
  expect(await days(club, 1.5)).toMatch(/The deadline has passed for @p2.*Bruno's turn ends.*Round 2/s);
  await days(club, 0.5);
  await club.play("p1: [Done]", "gm: [Done]");
  await club.restart(5 * DAY);
  await days(club, 1.5);

  await club.play("p1: [Done]", "gm: [Done]");
  await days(club, 1);
  await club.play("gm: /team edit team:Team Bruno owner:p3");
  await days(club, 1);
  await club.play("p3: [Done]", "gm: /scene end");
  expect(await days(club, 3.5)).toBe("");

  expect(statusOf(club)).toBe("playing");
  expect(pings()).toEqual([
    "0d 0h p1 pinged",
    "0d 0h gm pinged",
    "1d 0h gm reminded",
    "1d 0h p2 pinged",
    "3d 12h p2 reminded",
    "4d 12h p2 reminded",
    "5d 12h p2 reminded",
    "8d 0h p2 reminded",
    "8d 12h p1 pinged",
    "9d 0h gm pinged",
    "9d 0h p2 pinged",
    "14d 0h p2 reminded",
    "15d 0h p2 reminded",
    "15d 12h p1 pinged",
    "15d 12h gm pinged",
    "15d 12h p2 pinged",
    "16d 12h p2 reminded",
    "16d 12h p3 pinged",
    "17d 12h p3 reminded",
    "17d 12h p1 pinged",
  ]);
});
