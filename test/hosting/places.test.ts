import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Options } from "discord.js";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { type Club, DAY, HOUR, openClub } from "../play/club.ts";

/** A game that waits for its GM's ruling. */
async function waiting(club: Club, where = "table", deadline = "off") {
  await club.play(
    `gm in #${where}: /game start rules:pulp name:Crypt`,
    `gm in #${where}: /game settings setting:deadline value:${deadline}`,
    `p1 in #${where}: /character sample name:Bruno`,
    `p1 in #${where}: /act doing:search skill:intuition`,
  );
}

/** Makes a change in Discord, and waits for the bot to deal with it. */
async function change(club: Club, make: () => unknown) {
  const heard = once(club.service.bot.client, "raw");
  make();
  await heard;
  await club.service.bot.settled();
}

const removeBot = (club: Club) => change(club, () => club.standIn.channels.removeBot());
const addBot = (club: Club) => change(club, () => club.standIn.channels.addBot());
const rolls = (club: Club) => club.query("select rolls from games")[0]?.rolls;

describe("a locked thread", () => {
  test("takes no move, since Discord would refuse its reply", async () => {
    const club = await openClub();
    await waiting(club, "table/crypt");
    await change(club, () => club.standIn.channels.open("table/crypt", { locked: true }));

    await change(club, () => void club.standIn.as("p1", "table/crypt").command("roll", { pool: "4D" }));

    expect(club.standIn.requests.at(-1)?.code).toBe(160005);
    expect(rolls(club)).toBe(0);
  });

  test("loses no turn to a deadline that comes before any reminder", async () => {
    const club = await openClub();
    await waiting(club, "table/crypt", "6");
    club.standIn.channels.open("table/crypt", { archived: true, locked: true, unlisted: true });

    await club.wait(6 * HOUR);
    club.standIn.channels.open("table/crypt", { locked: false });

    expect(rolls(club)).toBe(0);
    expect(await club.wait(6 * HOUR)).toContain("deadline has passed");
  });
});

describe("commands that are installed without the bot", () => {
  test.each(["/game start rules:pulp", "/spar"])("say so at %s, with the link that adds it", async (line) => {
    const club = await openClub();
    await removeBot(club);

    expect(await club.play(`gm: ${line}`)).toMatch(/only gm sees this.*not the bot itself/s);
    expect(club.transcript.latest.at(-1)?.content).toContain(club.service.bot.invite);
  });

  test("apply no deadline, and are named as the reason why a reminder did not come", async () => {
    const club = await openClub();
    await removeBot(club);
    await waiting(club, "table", "6");

    expect(await club.wait(DAY)).toBe("");

    expect(rolls(club)).toBe(0);
    expect(await club.play("p1: /say text:Anyone?")).toContain("only its commands, and not the bot itself");
    await addBot(club);
    expect(await club.wait(DAY)).toContain("a reminder");
  });
});

describe("downtime", () => {
  test("leaves an hour to whoever had only minutes", async () => {
    const club = await openClub();
    await waiting(club, "table", "6");
    await club.wait(6 * HOUR - 60_000);

    expect(await club.restart(3 * HOUR)).toBe("");
    expect(await club.wait(HOUR - 1)).toBe("");
    expect(await club.wait(1)).toContain("deadline has passed");
  });

  test("includes the time without a gateway", async () => {
    const club = await openClub();
    await waiting(club, "table", "6");
    await club.wait(0);
    const { client } = club.service.bot;
    const [dropped, resumed] = [once(client, "shardReconnecting"), once(client, "shardResume")];
    club.standIn.gateway.drop();
    await dropped;

    expect(await club.wait(10 * HOUR)).toBe("");
    await resumed;

    expect(await club.wait(0)).toBe("");
    expect(await club.wait(6 * HOUR)).toContain("deadline has passed");
  });

  test("includes the time that the computer slept", async () => {
    const club = await openClub();
    await waiting(club, "table", "6");
    await club.wait(0);
    vi.setSystemTime(Date.now() + 10 * HOUR);
    onTestFinished(() => void vi.useRealTimers());

    expect(await club.wait(10 * HOUR)).toBe("");
    expect(await club.wait(6 * HOUR)).toContain("deadline has passed");
  });

  test("of one server loses no turn there", async () => {
    const club = await openClub();
    await waiting(club, "table", "6");
    await change(club, () => club.standIn.channels.beginOutage());

    expect(await club.wait(6 * HOUR)).toBe("");
  });
});

describe("a server's games", () => {
  const games = (club: Club) => club.query("select id from games").length;

  async function played() {
    const club = await openClub();
    await waiting(club);
    await club.play("gm: /say text:A bell tolls", "p1 in dm: /spar");
    return club;
  }

  test("leave the inbox when the bot is removed, and are erased 90 days later, to the last byte", async () => {
    const club = await played();
    await removeBot(club);
    expect(await club.transcript.play("gm in dm: /inbox")).not.toContain("Crypt");

    await club.restart(90 * DAY - HOUR);
    expect(games(club)).toBe(2);
    await club.wait(HOUR);

    expect(club.query("select guild_id from games")).toEqual([{ guild_id: null }]);
    for (const part of ["", "-wal"])
      expect(readFileSync(club.databasePath + part).includes("A bell tolls")).toBe(false);
  });

  test("are kept through an outage, even one that the bot starts in", async () => {
    const club = await played();
    await change(club, () => club.standIn.channels.beginOutage());
    await club.wait(100 * DAY);

    // Or discord.js waits 15 seconds for the server.
    vi.spyOn(Options, "createDefault").mockReturnValueOnce({ ...Options.createDefault(), waitGuildTimeout: 0 });
    await club.restart();
    await club.wait(100 * DAY);

    expect(games(club)).toBe(2);
  });

  test("are kept if the bot is added again, and a second removal counts afresh", async () => {
    const club = await played();
    await removeBot(club);
    await club.wait(80 * DAY);

    await addBot(club);
    expect(await club.play("gm in dm: /inbox")).toContain("Crypt");
    await removeBot(club);
    await club.wait(80 * DAY);

    expect(games(club)).toBe(2);
  });

  test.each([
    ["removed", false, 1],
    ["added again", true, 2],
  ])("follow the bot's being %s while it was down", async (_, hasBot, left) => {
    const club = await played();
    if (hasBot) await removeBot(club);
    club.standIn.channels.hasBot = hasBot;

    await club.restart(100 * DAY);
    expect(games(club)).toBe(2);
    await club.wait(90 * DAY);

    expect(games(club)).toBe(left);
  });

  test("are kept for as long as commands come from it, though the bot is not there", async () => {
    const club = await played();
    await removeBot(club);
    await club.wait(80 * DAY);

    expect(await club.play("gm: /inbox")).toContain("Crypt");
    await club.restart(80 * DAY);
    expect(games(club)).toBe(2);

    await club.wait(10 * DAY);
    expect(games(club)).toBe(1);
  });
});

describe("the inbox", () => {
  test.each([
    ["a channel", "doomed", "doomed"],
    ["an archived thread", "doomed/crypt", "doomed/crypt"],
    ["the parent of an archived thread", "doomed/crypt", "doomed"],
  ])("loses a game when %s is deleted", async (_, where, deleted) => {
    const club = await openClub();
    await waiting(club, where);
    club.standIn.channels.open(where, { archived: true });
    await club.restart();
    expect(await club.play("gm in dm: /inbox")).toContain("Crypt");

    await change(club, () => club.standIn.channels.delete(deleted));
    await club.wait(5000);

    expect(await club.play("gm in dm: /inbox")).not.toContain("Crypt");
  });

  test("asks after an archived thread, and does not keep it in memory", async () => {
    const club = await openClub();
    await waiting(club, "table/crypt");
    const { id } = club.standIn.channels.open("table/crypt", { archived: true });

    await club.restart();
    await club.wait(5000);

    expect(club.standIn.requests.map(({ request }) => request)).toContain(`GET /channels/${id}`);
    const { channels, guilds } = club.service.bot.client;
    expect([channels, ...guilds.cache.map((guild) => guild.channels)].some(({ cache }) => cache.has(id))).toBe(false);
  });

  test("loses a game whose channel was deleted while the bot was down", async () => {
    const club = await openClub();
    await waiting(club, "doomed");
    club.standIn.channels.open("doomed").deleted = true;

    await club.restart();

    expect(await club.play("gm in dm: /inbox")).not.toContain("Crypt");
  });

  test("loses a game whose reminder finds no channel, until somebody plays there after all", async () => {
    const club = await openClub();
    await waiting(club);
    club.standIn.faults.failNext({ status: 404, code: 10003, match: /^POST \/channels/ });

    await club.wait(DAY);

    expect(await club.play("gm in dm: /inbox")).not.toContain("Crypt");
    expect(await club.play("p1: /say text:Still here", "gm in dm: /inbox")).toContain("Crypt");
  });
});
