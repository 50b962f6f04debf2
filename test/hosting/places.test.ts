import { once } from "node:events";
import { describe, expect, test } from "vitest";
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
