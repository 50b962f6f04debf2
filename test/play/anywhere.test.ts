import { expect, test } from "vitest";
import { HelpIndex } from "../../src/interaction/help.ts";
import { DAY, openClub } from "./club.ts";

test.each(["#elsewhere", "#group"])(
  "in %s, the bot on someone's account keeps sheets and rolls them",
  async (place) => {
    const club = await openClub();
    const say = (command: string) => club.play(`p1 in ${place}: ${command}`);

    await say("/character sample name:Wildman");

    expect(await say("/roll pool:strike")).toContain("Strike 8D[1]");
    expect(await say("/odds roll pool:strike vs:dodge")).toContain("vs Wildman's Dodge 7D[1]");
    expect(await say("/inbox")).not.toContain("invite");
    expect(await say("/help")).not.toContain("invite it");
    expect(await say("/privacy")).toContain("Team Wildman");
    for (const command of ["/game start rules:pulp", "/spar", "/team copy from:Wildman", "/team standings"])
      expect(await say(command)).toMatch(/invite it to a server.*oauth2\/authorize/);
    expect(club.query("select id from games union select guild_id from absences")).toEqual([]);
  },
);

test("someone who shares no server with the bot has few commands in its DM, and is not sent there", async () => {
  const club = await openClub();
  club.standIn.channels.open("dm/p1").stranger = true;
  const offered = (who: string, place: string) => club.standIn.as(who, place).commands.map(({ name }) => name);
  expect(offered("p2", "dm")).toContain("attack");
  expect(offered("p1", "dm")).not.toContain("attack");
  expect(offered("p1", "dm")).toEqual(offered("p1", "elsewhere"));

  const help = new HelpIndex([]).topics.map(({ name }) => `/help topic:${name}`);
  const lines = [
    "/character sample name:Wildman",
    "/spar",
    "/game start rules:pulp",
    ...help,
    "/privacy",
    "[Erase me…]",
  ];
  for (const line of lines) expect(await club.play(`p1 in #elsewhere: ${line}`)).not.toMatch(/direct message|\bDM\b/i);
});

test("if they spar there all the same, Discord refuses their reminder and the battle goes on", async () => {
  const club = await openClub();
  club.standIn.channels.open("dm/p1").stranger = true;
  await club.play("p1 in dm: /spar");

  expect(await club.wait(2 * DAY)).toBe("");

  expect(club.standIn.requests.at(-1)).toMatchObject({ status: 403 });
  expect(await club.play("p1 in dm: [Plan…]")).toContain("Your plans");
});
