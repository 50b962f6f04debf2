import { expect, test } from "vitest";
import { type Club, DAY, openClub } from "../play/club.ts";
import { days, duel, pinged } from "./games.ts";

/** A game in which Bruno owes a saving throw. */
async function peril(club: Club, place: string, player = "p1", ...setUp: string[]) {
  await club.play(
    `gm in #${place}: /game start rules:pulp`,
    `${player} in #${place}: /character sample name:Bruno`,
    ...setUp.map((line) => `gm in #${place}: ${line}`),
    `gm in #${place}: /gm save who:Bruno damage:1 ask:true`,
  );
}

function arrivals(club: Club) {
  return club.transcript.latest.map(({ channel, pings }) => `${channel.path} ${pings}`).sort();
}

test("two posts of a forum are separate games, and each reminder finds its post, archived or not", async () => {
  const club = await openClub();
  await peril(club, "forum/tomb", "p1");
  await peril(club, "forum/zeppelin", "p2");
  club.standIn.channels.open("forum/tomb", { archived: true });

  await club.restart(DAY);

  expect(arrivals(club)).toEqual(["forum/tomb p1", "forum/zeppelin p2"]);
  club.dice(1, 1);
  await club.play("p1 in #forum/tomb: [Roll the save]");
  expect(await club.play("p1 in #forum/tomb: /character show")).toContain("♥ 1/2");
  expect(await club.play("p2 in #forum/zeppelin: /character show")).toContain("♥ 2/2");
  expect(await club.play("p1 in #forum/new-post: /game status")).toContain("There is no game");
});

test("a save's button, pressed three days and a restart later in an uncached thread, rolls once", async () => {
  const club = await openClub();
  club.standIn.channels.open("table/crypt", { unlisted: true });
  await peril(club, "table/crypt");
  const question = club.seen;
  await club.restart(3 * DAY);
  expect(club.service.bot.client.channels.cache.has(question.channel.id)).toBe(false);

  club.dice(1, 1);
  expect(await club.transcript.play("p1: [Roll the save]", question)).toContain("Bruno loses 1 Vitality");

  expect(await club.press("p1: [Roll the save]", question)).toContain("has been answered");
  expect(club.query("select rolls, vitality from games, characters")).toEqual([{ rolls: 1, vitality: 1 }]);
});

test("a thread with no game reads its parent's, and points moves back", async () => {
  const club = await duel();
  const before = club.query("select * from games");

  expect(await club.play("p1 in #table/chat: /game status")).toContain("Doc Shock");
  expect(await club.play("p1 in #table/chat: /character show")).toContain("Strike **8D[1]**");
  expect(await club.play("p1 in #table/chat: /roll pool:strike")).toContain("8D[1]");
  for (const move of ["/done", "/say text:Psst", "/away", "/game undo", "/turn"])
    expect(await club.play(`p1 in #table/chat: ${move}`)).toMatch(/only p1 sees this.*The game is played in #table/s);

  expect(club.query("select * from games")).toEqual(before);
  await club.play("p2 in #table/chat: /game start rules:pulp");
  expect(await club.play("p1 in #table/chat: /game status")).not.toContain("Doc Shock");
});

test("a locked thread loses no turn to a deadline, and gets one reminder when play goes on", async () => {
  const club = await openClub();
  await peril(club, "table/crypt", "p1", "/game settings setting:deadline value:48");
  club.standIn.channels.open("table/crypt", { archived: true, locked: true });

  expect(await days(club, 7)).toBe("");
  expect(club.query("select rolls from games")).toEqual([{ rolls: 0 }]);

  club.standIn.channels.open("table/crypt", { locked: false });
  expect(await club.play("gm in #table/crypt: /say text:We are back.")).toContain("this thread was locked");
  expect(pinged(club)).toEqual(["p1"]);
});

test("a reminder that met a lock arrives once, the day after, if the lock has gone", async () => {
  const club = await openClub();
  await peril(club, "table/crypt");
  club.standIn.channels.open("table/crypt", { locked: true });
  await club.wait(DAY);
  club.standIn.channels.open("table/crypt", { locked: false });

  await club.wait(DAY);

  expect(arrivals(club)).toEqual(["table/crypt p1"]);
});

test.each([
  ["table", "SendMessages", /lacks Send Messages in this channel.*reminders cannot be sent/],
  ["forum/tomb", "SendMessagesInThreads", /lacks Send Messages in Threads.*reminders cannot be sent/],
  ["voice", "Connect", /lacks Connect in this channel.*reminders may not arrive/],
  ["table", "EmbedLinks", /lacks Embed Links/],
  ["table", "AttachFiles", /lacks Attach Files/],
] as const)("a game started in #%s without %s says so at once", async (place, permission, warning) => {
  const club = await openClub();
  club.standIn.channels.deny(place, permission);

  expect(await club.play(`gm in #${place}: /game start rules:pulp`)).toMatch(warning);
});

test("a private thread is told to let the bot in, and its reminders wait until then", async () => {
  const club = await openClub();
  club.standIn.channels.open("table/vault", { invited: false });

  expect(await club.play("gm in #table/vault: /game start rules:pulp")).toMatch(/only gm.*private thread.*@mention/s);
  await club.play(
    "p1 in #table/vault: /character sample name:Bruno",
    "p1 in #table/vault: /act doing:pry skill:agility",
  );
  expect(await club.wait(DAY)).toBe("");

  club.standIn.channels.open("table/vault", { invited: true });
  expect(await club.wait(DAY)).toContain("a reminder: a difficulty for Bruno");
});

test.each(["table/vault", "voice"])("#%s, which the bot can post in, gets no warning", async (place) => {
  const club = await openClub();
  club.standIn.channels.open(place, { invited: true });

  expect(await club.play(`gm in #${place}: /game start rules:pulp`)).not.toContain("only gm sees this");
});
