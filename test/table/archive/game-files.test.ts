import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { type Club, openClub } from "../../play/club.ts";
import { ambush, duel, narrateAtLength, saved, tamper, verify } from "./games.ts";

async function moved(from: Club) {
  const { text } = await saved(from, "p1: /game export");
  const club = await openClub({ seed: "another host" });
  const answer = await club.play(`p3: /game import file:${club.file("game.json", text)}`);
  return { club, answer, text };
}

test("a game moves to another host in the middle of an interrupted attack, and goes on the same", async () => {
  const home = await ambush();
  const { club, answer, text } = await moved(home);

  expect(JSON.parse((await saved(club, "p3: /game export")).text).game).toEqual(JSON.parse(text).game);
  expect(JSON.parse(text).game.scene.turn.agenda).toMatchObject([{ kind: "action", interrupted: true }]);
  expect(answer).toContain("arrives from a file. The GM is @p3");
  expect(answer).toContain("To be claimed with /game claim: Team Indiana Jack and Team Bruno");
  await club.play("p1: /game claim team:Indiana", "p2: /game claim team:Bruno");

  for (const line of ["p2: /save", "p1: /react choice:decline"]) {
    const told = [];
    for (const table of [home, club]) {
      table.dice(...Array.from({ length: 20 }, () => 6));
      told.push(((await table.play(line)) + (await table.press("gm: [Dice]", table.message))).replaceAll("@p3", "@gm"));
    }
    expect(told[0]).toMatch(/\*\*6\*\*/);
    expect(told[1]).toBe(told[0]);
  }
});

test("a file holds no live secret and nobody's id or name, and its game gets new ones", async () => {
  const home = await duel();
  const { club, text } = await moved(home);
  const [old] = home.query("select id, secret, channel_id, guild_id from games");
  const [fresh] = club.query("select id, secret, rolls from games");

  for (const kept of [old?.secret, old?.channel_id, old?.guild_id, "80000000000000", "Player 1"])
    expect(text).not.toContain(kept);
  expect(fresh).toEqual({
    id: expect.not.stringMatching(`${old?.id}`),
    secret: expect.not.stringMatching(`${old?.secret}`),
    rolls: 0,
  });
  expect(club.query("select seat, name, role from seats where user_id is not null")).toEqual([
    { seat: 4, name: "Player 3", role: "gm" },
  ]);
});

test("history comes too, marked as imported and beyond undo", async () => {
  const home = await ambush();
  const { club } = await moved(home);

  expect(await club.play("p3: /team history team:Bruno")).toMatch(/\*\*The gate\*\*.*played out in 1 round/);
  expect((await saved(club, "p3: /game log")).text).toMatch(/12:05 · imported\s+### 🎬 The gate/);
  expect(await club.play("p3: /game undo")).toContain("no step to undo");
});

test("a channel with a game refuses an import; one whose game has ended keeps that behind the new one", async () => {
  const club = await duel();
  const file = club.file("game.json", (await saved(club, "gm: /game export")).text);

  expect(await club.play(`p1: /game import file:${file}`)).toContain("The Duel is already being played here");
  await club.play("gm: /game end", `p1: /game import file:${file}`);

  expect(await club.play("p1: /game status")).toContain("GM: @p1");
  expect(club.query("select status, is_current from games order by is_current")).toEqual([
    { status: "ended", is_current: 0 },
    { status: "playing", is_current: 1 },
  ]);
  await club.play("p1: /game delete", "p1: [Delete it]");
  expect(await club.play("gm: /game start rules:supersystem")).toContain("is taken up again");
});

test("an import that fails part of the way leaves nothing behind", async () => {
  const club = await duel();
  narrateAtLength(club, 500);
  const file = club.file("game.json", (await saved(club, "gm: /game export")).text);
  const count = "select (select count(*) from games) as games, count(*) as entries from journal";
  const before = club.query(count);
  tamper(club, (db) =>
    db.exec("create trigger full before insert on journal when new.number = 400 begin select raise(fail, 'full'); end"),
  );

  await club.play(`gm in #side-table: /game import file:${file}`);

  expect(club.takeErrors()).toHaveLength(1);
  expect(club.query(count)).toEqual(before);
});

test("a long game is one playable file and its history, which verify reads together", async () => {
  const home = await ambush();
  narrateAtLength(home, 6000);
  await home.play("p2: /save", "gm: /game dice retire:true");

  const first = await saved(home, "p1: /game export");
  await home.play("p1: /say text:Play goes on between the parts.");
  narrateAtLength(home, 20);
  const second = await saved(home, "p1: /game export part:2");

  expect(first.answer).toContain("part 1 of 2");
  expect(first.bytes.length).toBeGreaterThan(7.9 * 2 ** 20);
  expect(first.bytes.length).toBeLessThanOrEqual(8 * 2 ** 20);
  expect(second.name).toBe("the-tomb.history-2.json");
  const [{ rolls } = {}] = home.query("select rolls from games");
  expect(await verify(first, second)).toContain(`Checked ${rolls} rolls`);
  await expect(verify(first)).rejects.toThrow("Part 2 of 2 is not in");

  const older = home.file("older.json", second.text);
  expect(await home.play(`p3 in #side-table: /game import file:${older}`)).toContain("only older history");
  await home.play(`p3 in #side-table: /game import file:${home.file("game.json", first.text)}`);
  expect(await home.play("p3 in #side-table: /team history team:Bruno")).toContain("**The gate**");
});

const sample = readFileSync(new URL("../../fixtures/games/version-1.json", import.meta.url), "utf8");

test.each<[string, string | Buffer]>([
  ["as version 1 saved it", sample],
  ["with a byte-order mark and CRLF", `\ufeff${sample.replaceAll("\n", "\r\n")}`],
  ["with its format in capitals", sample.replace("cliffhanger-game", "CLIFFHANGER-GAME")],
  ["as UTF-16", Buffer.from(`\ufeff${sample}`, "utf16le")],
  ["as Windows-1252", Buffer.from(sample, "latin1")],
  ["with a comment and a trailing comma", `// Tuesdays\n${sample.replace(/\]\s*\}\s*$/, "],}")}`],
])("a file imports %s", async (_, contents) => {
  const club = await openClub();

  await club.play(`gm: /game import file:${club.file("game.txt", contents)}`);

  expect(await club.play("gm: /game status")).toMatch(/Le Café.*The ambush.*Indiana Jack/s);
});

test("what is not a game file is refused with the cause, and nothing is stored", async () => {
  const club = await openClub();
  const cases: [string | Buffer, string][] = [
    ["", "it is empty"],
    ["# The Tomb\n\nA game of Pulp Action.", "That is not a game file"],
    ["PK\x03\x04\x14\0\x06\0\x08", "That file is not plain text: it may be a workbook"],
    ['{"format": "cliffhanger-roster", "version": 1}', "/team import reads it"],
    [sample.replace(/"version": 1/, '"version": 3'), "version is 3, and this bot reads up to version 2"],
    [sample.replace(/"version": 1/, '"version": "1"'), "its version is missing, or is not a number"],
    [sample.slice(0, -200), "its JSON breaks"],
    [`{"game": ${"[".repeat(100_000)}${"]".repeat(100_000)}}`, "nested more than 20 deep"],
    [`{"format": ${"[".repeat(100_000)}`, "nested more than 20 deep"],
    [`{"format": ${'{"a":'.repeat(100_000)}`, "nested more than 20 deep"],
    [sample.replace(/"vitality": ?3/, '"vitality": "3"'), "game.models[0].vitality is wrong"],
    [Buffer.alloc(8 * 2 ** 20 + 1, " "), "the limit for this kind of file is 8 MiB"],
  ];

  for (const [contents, cause] of cases) {
    const answer = await club.play(`gm: /game import file:${club.file("game.json", contents)}`);
    expect(answer).toContain("only gm sees this");
    expect(answer).toContain(cause);
  }
  expect(club.query("select id from games")).toEqual([]);
});
