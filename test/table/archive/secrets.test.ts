import { expect, test } from "vitest";
import { HOUR, openClub } from "../../play/club.ts";
import { replyLost, saved } from "./games.ts";

test.each([
  ["pulp", "Indiana Jack", "Bruno", { skill: "intuition", difficulty: "normal" }],
  ["supersystem", "Wildman", "Zoya", { skill: "sense", tn: 3 }],
])("in %s, secret rolls reach no other player by recap, log, export or redelivery", async (rules, one, two, check) => {
  const club = await openClub();
  await club.play(`gm: /game start rules:${rules}`, `p1: /character sample name:${one}`);
  await club.play(`p2: /character sample name:${two}`);

  await club.play("p1: /roll pool:3d997 label:pickpocket secret:true");
  // The check fails, so a public saving throw follows it. That reply is lost, and the outbox has to deliver it.
  club.dice(...Array.from({ length: 30 }, () => 1));
  await replyLost(club, "gm", "gm check", { who: two, ...check, reason: "poisoned wine", damage: 1, secret: true });
  await club.restart(HOUR);

  const redelivered = club.standIn.requests.filter(({ request }) => request.startsWith("POST /channels"));
  expect(redelivered).toHaveLength(1);
  const channel = JSON.stringify(
    club.standIn
      .as("p2")
      .messages()
      .map(({ content, embeds }) => [content, embeds]),
  );
  expect(channel).toContain(`${two} loses 1 Vitality`);

  const markSeen = async (seat: string) =>
    (await club.play(`${seat}: /game recap`)) + (await saved(club, `${seat}: /game log`)).text;
  for (const text of [
    channel,
    await markSeen("p2"),
    await markSeen("p3"),
    (await saved(club, "gm: /game export")).text,
  ]) {
    expect(text).toContain(two);
    expect(text).not.toMatch(/pickpocket|d997|"sides":997|poisoned|🔒/);
  }
  expect(await markSeen("p1")).toContain("pickpocket");
  expect(await markSeen("p1")).not.toContain("poisoned");
  const own = await saved(club, "gm: /game log");
  expect(own.text).toMatch(/🔒 secret.*pickpocket.*🔒 secret.*poisoned wine/s);
  expect(own.answer).toContain("Your copy holds secret rolls");
});

test("a secret roll leaves no trace in an export, or in the tally of faces", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character sample name:Bruno", "p1: /roll pool:4");
  const before = [(await saved(club, "p1: /game export")).text, await club.play("p1: /game dice")];

  await club.play("p1: /roll pool:4 secret:true");

  expect([(await saved(club, "p1: /game export")).text, await club.play("p1: /game dice")]).toEqual(before);
});
