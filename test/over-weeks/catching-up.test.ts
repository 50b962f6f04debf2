import { describe, expect, test } from "vitest";
import { HOUR, openClub } from "../play/club.ts";
import { duel, expedition, pinged } from "./games.ts";

test("the inbox links every game that waits for me, longest first, from any channel or a DM", async () => {
  const club = await openClub();
  const places = ["#forum/tomb", "dm", "#table", "#side-table"];
  for (const [index, place] of places.entries()) {
    const gm = place === "dm" ? "p1" : "gm";
    await club.play(
      `${gm} in ${place}: /game start rules:pulp name:Game ${index}`,
      `p1 in ${place}: /character sample name:Bruno`,
      `${gm} in ${place}: /gm save who:Bruno ask:true`,
    );
    await club.wait(HOUR);
  }
  await club.play("gm in #side-table: /game pause");
  const link = (server: string, path: string) =>
    `https://discord.com/channels/${server}/${club.standIn.channels.open(path).id}`;

  const inbox = await club.play("p1 in dm: /inbox");

  expect(inbox.match(/https:\S+/g)).toEqual([
    link(club.standIn.guildId, "forum/tomb"),
    link("@me", "dm/p1"),
    link(club.standIn.guildId, "table"),
  ]);
  expect(inbox).toContain("a saving throw for Bruno, asked");
  expect(await club.play("p1: /save", "p1 in #no-game: /inbox")).not.toContain("Game 2");
  expect(await club.play("p2: /inbox")).toMatch(/only p2 sees this.*all caught up/s);
});

describe("a recap", () => {
  test("tells what I owe, and what has happened since I acted", async () => {
    const club = await duel();
    await club.play("p1: /move to:2", "p1: [End turn]", "p2: /say text:My turn.", "p2: /move to:3");
    expect(await club.play("p1: /game recap")).toContain("**You owe nothing.** The game waits for @p2.");
    expect(await club.play("p1: /game status")).toContain("@p2: their turn with Zoya");
    club.dice(5, 5, 5, 1, 1);
    await club.play("p2: [End turn]");

    const recap = await club.play("p1: /game recap");

    expect(recap).toMatch(/only p1 sees this.*\*\*You owe\*\* your turn with Doc Shock/s);
    expect(recap).toMatch(/\*\*Zoya\*\*: My turn\..*\*\*Zoya\*\* moves.*Round 2/s);
    expect(recap).not.toContain("**Doc Shock** moves");
  });

  test("is still a few lines after twenty rounds away, with the harm done and the words spoken", async () => {
    const club = await duel({ loaded: 22 });
    await club.play("p1: /away", "p2: /say text:Wake up, Doc!");
    for (let round = 1; round <= 20; round++) {
      if (round % 5 === 0) await club.play("gm: /gm damage who:Doc amount:1");
      await club.play("p2: /move to:1", "p2: /done");
    }

    const recap = await club.play("p1: /game recap");

    expect(recap.split("\n").length).toBeLessThanOrEqual(20);
    expect(recap).toMatch(/Earlier.*Wake up, Doc!.*Doc Shock lost \d.*Latest.*Round 21.*\/game log/s);
    expect(recap).not.toContain("[Next]");
  });

  test("is not lost by resuming a game that then plays on for others", async () => {
    const club = await duel({ loaded: 2 });
    await club.play("p2: /away", "gm: /say text:Thunder rolls.", "p1: /away", "p2: /game resume");

    expect(await club.play("p2: /game recap")).toMatch(/You owe.*Thunder rolls/s);
  });

  test("shows a secret roll to its roller and the GM alone, however much has followed", async () => {
    const club = await expedition("p1: /roll pool:3D label:the hidden door secret:true");
    for (let line = 1; line <= 20; line++) await club.play(`p2: /say text:Line ${line}`);

    expect(await club.play("gm: /game recap")).toMatch(/🔒.*hidden door/);
    expect(await club.play("p1: /game recap")).toMatch(/🔒.*hidden door/);
    expect(await club.play("p2: /game recap")).not.toMatch(/🔒|hidden door/);
    expect(await club.play("p4: /game recap")).not.toMatch(/🔒|hidden door/);
  });

  test("leaves out what was undone", async () => {
    const club = await expedition("gm: /gm damage who:Bruno amount:1", "gm: /game undo");

    const recap = await club.play("p2: /game recap");

    expect(recap).toContain("@gm undoes");
    expect(recap).not.toContain("loses 1 Vitality");
  });
});

describe("/say", () => {
  test("speaks with the character's name and portrait, and pings nobody", async () => {
    const portrait = "https://example.com/jack.png";
    const club = await expedition(`p1: /character edit name:Jack portrait:${portrait}`);

    await club.play("p1: /say text:Snakes, @everyone!");

    expect(club.message.embeds[0]?.author?.name).toBe("Indiana Jack");
    expect(JSON.stringify(club.message.embeds)).toContain(portrait);
    expect(pinged(club)).toEqual([]);
    expect(await club.play("p2: /game recap")).toContain("💬 **Indiana Jack**: Snakes");
  });

  test("is narration from the GM, who may also speak for anyone, as a player may not", async () => {
    const club = await expedition();

    expect(await club.play("gm: /say text:The torch gutters.")).toContain("> The torch gutters.");
    expect(await club.play("gm: /say text:Run! character:Bruno")).toContain("The GM acts for Bruno");
    expect(await club.play("p1: /say text:Run! character:Bruno")).toMatch(/only p1 sees this.*not yours/s);
  });
});

test("games of one name are numbered alike in the inbox's lines and on its buttons", async () => {
  const club = await openClub();
  for (const [place, name] of Object.entries({ table: "Tomb", porch: "Docks", "side-table": "Tomb" }))
    await club.play(
      `gm in #${place}: /game start rules:pulp name:${name}`,
      `p1 in #${place}: /character sample name:Bruno`,
      `gm in #${place}: /gm save who:Bruno ask:true`,
    );

  const inbox = await club.play("p1: /inbox");

  expect(inbox.match(/Play \w+( \(\d\))?/g)).toEqual(["Play Tomb (1)", "Play Docks", "Play Tomb (2)"]);
  expect(inbox).toMatch(new RegExp(`Tomb\\*\\* \\(2\\) in \\S+${club.standIn.channels.open("side-table").id}`));
});
