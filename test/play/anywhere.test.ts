import { expect, test } from "vitest";
import { openClub } from "./club.ts";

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
