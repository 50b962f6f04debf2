import { describe, expect, test } from "vitest";
import { findModel } from "../../src/rules/state/lookup.ts";
import { cellOf } from "../../src/rules/state/pieces.ts";
import { type Club, openClub } from "./club.ts";

/** All that an onlooker can read in the channel. */
const heard = (club: Club) =>
  JSON.stringify(
    club.standIn
      .as("p4")
      .messages()
      .map(({ content, embeds, components }) => [content, embeds, components]),
  );

async function gameOf(club: Club) {
  const table = await club.service.tables.byId(String(club.query("select id from games")[0]?.id));
  if (!table) throw new Error("There is no game");
  return table.game;
}

/** The game as a player's export has it. */
async function exported(club: Club) {
  await club.play("p1: /game export");
  return JSON.parse(Buffer.from(club.message.attachments[0]?.bytes ?? []).toString()).game;
}

async function duel(...lines: string[]) {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem map:12x12",
    "p1: /character sample Wildman",
    "p2: /character sample Zoya",
    "gm: /orders initiative:first character:Wildman, Zoya",
    ...lines.map((line) => `gm: ${line}`),
  );
  return club;
}

describe("a private sheet", () => {
  const PRIVATE = "/game settings setting:cast-sheets value:private";

  test("does not say what its powers do", async () => {
    const stats = "Stk 3 Str 2 Dge 5 Tou 4 Mnd 6 Res 1 Sen 1 AP 9 Vitality 5, Nightfall 7D (mental, stuns)";
    const club = await duel(PRIVATE);
    expect(await club.play(`gm: /gm spawn name:Shade stats:${stats}`)).toContain("Nightfall");
    expect(heard(club)).toContain("Shade");
    expect(heard(club)).not.toMatch(/Nightfall|stun/);
  });

  test("does not say how fast its model has become", async () => {
    const club = await openClub();
    await club.play("gm: /game start rules:pulp", `gm: ${PRIVATE}`, "gm: /gm spawn name:Rider");
    expect(await club.play("gm: /gm set who:Rider speed:37")).toContain("37 cm");
    expect(heard(club)).not.toContain("37 cm");
  });

  test("stays private when the bot plays it, and the bot still reads it", async () => {
    const club = await duel(PRIVATE, "/gm spawn name:Boss stats:Warbot at:F1", "/team edit team:The cast bot:True");
    expect(await club.play("p1: /character show name:Boss")).toContain("keeps this sheet private");
    await club.play("gm: /scene start", "gm: /gm skip", "gm: /gm skip", "gm: /gm skip", "p1: /game log");
    expect(Buffer.from(club.message.attachments[0]?.bytes ?? []).toString()).toMatch(/\*\*Boss\*\* shoots/);
  });

  test("is not shared with its team, and nor are the hidden", async () => {
    const club = await duel(
      PRIVATE,
      "/gm spawn name:Boss stats:Warbot",
      "/gm spawn name:Lurker stats:Zoya hidden:True",
    );
    expect(await club.play("gm: /team show team:The cast")).toMatch(/Stk.*Lurker/s);
    const shared = await club.play("gm: /team show team:The cast share:True");
    expect(shared).toContain("keeps this sheet private");
    expect(shared).not.toMatch(/only gm|Lurker|Stk/);
  });
});

describe("a game that has ended", () => {
  const ENDED = ["/gm spawn name:Lurker stats:Warbot at:A6 hidden:True", "/scene start name:Ambush", "/game end"];

  test("is still its GM's when a player takes it up, with its secrets and its undo", async () => {
    const club = await duel(...ENDED);
    expect(await club.play("p1: /game start rules:supersystem map:none")).toContain("only its GM can change");
    expect(await club.play("p1: /game start rules:supersystem")).toContain("The GM is @gm");
    expect(await club.play("p1: /game status")).not.toContain("Lurker");
    expect(await club.play("p1: /gm reveal who:all")).toContain("Only the GM");
    expect(await club.play("gm: /game undo")).toMatch(/undoes the end of the game.*\*\*Ambush\*\* · Round 1/s);
    expect(await club.play("gm: /map")).toContain("Lurker at A6");
  });

  test("can be put back by the player who took it up, until its GM is back", async () => {
    const club = await duel(...ENDED);
    await club.play("p1: /game start rules:supersystem");
    expect(await club.play("p2: /game end")).toContain("Only the GM");
    expect(await club.play("p1: /game end")).toContain("The game has ended");
    await club.play("p1: /game start rules:supersystem", "gm: /gm rest");
    expect(await club.play("p1: /game end")).toContain("Only the GM");
  });

  test("waits behind a player's spar", async () => {
    const club = await duel(...ENDED);
    expect(await club.play("p1: /spar")).toContain("Sparring");
    expect(await club.play("p1: /game status")).not.toContain("Lurker");
    await club.play("p1: /game end", "gm: /game start rules:supersystem");
    expect(await club.play("gm: /game undo")).toContain("**Ambush** · Round 1");
  });
});

describe("a hidden door", () => {
  test.each(["at:C5", "at:C5 locked:True", "at:C7 open:True"])("%s changes nothing that players see", async (where) => {
    const club = await duel("/gm terrain kind:wall area:A7:F7", "/scene start");
    const [before, said] = [await exported(club), heard(club)];
    await club.play(`gm: /gm object name:Hatch kind:door hidden:True ${where}`);
    expect([await exported(club), heard(club)]).toEqual([before, said]);
    await club.play("gm: /gm reveal who:Hatch");
    expect((await exported(club)).field).not.toEqual(before.field);
    await club.play("gm: /gm object name:Hatch hidden:True");
    expect((await exported(club)).field).toEqual(before.field);
  });

  test("is found open if somebody stands in it", async () => {
    const club = await duel("/scene start");
    expect(await club.play("gm: /gm object name:Hatch kind:door at:C5 hidden:True")).toContain("blocks nothing");
    await club.play("gm: /gm place who:Zoya at:C5", "gm: /gm reveal who:Hatch");
    expect((await gameOf(club)).scene?.things).toMatchObject([{ open: true, under: ["open"] }]);
  });
});

describe("while the GM sets a scene", () => {
  const SETTING = [
    "/gm object name:Gate kind:door at:C5",
    "/gm spawn name:Lurker stats:Warbot at:F10 hidden:True",
    "/gm place who:Zoya at:A1",
    "/gm goal win:fell Lurker",
  ];

  test.each(["/scene start", "/scene start scenario:heist"])(
    "a player's %s is answered as ever, and the GM's scene is kept",
    async (start) => {
      const [plain, setting] = [await duel(), await duel(...SETTING)];
      for (const line of [`p1: ${start}`, "p1: /game status", "p2: /scene concede", "p1: /map"])
        expect((await setting.play(line)).replace(/\d{4}-\S+ \S+/g, "")).toBe(
          (await plain.play(line)).replace(/\d{4}-\S+ \S+/g, ""),
        );
      expect(await exported(setting)).toEqual(await exported(plain));

      await setting.play("gm: /scene start");
      const game = await gameOf(setting);
      expect(game.field?.width).toBe(12);
      expect(game.scene).toMatchObject({ things: [{ name: "Gate" }], goals: [{ kind: "fell" }] });
      expect(game.hidden).toMatchObject([{ present: true, cell: { x: 5, y: 9 } }]);
      expect(cellOf(game, findModel(game, "Zoya"))).toEqual({ x: 0, y: 0 });
    },
  );

  test("they are told that it is kept, and the map that the players were left stays theirs", async () => {
    const club = await duel(...SETTING);
    await club.play("p1: /scene start", "gm: /gm map map:20x20");
    expect(await club.play("gm: /game status")).toContain("is kept until this one is over");
    await club.play("p2: /scene concede");
    expect(await club.play("gm: /gm terrain kind:wall area:L1")).toMatch(/^\(only gm sees this\)/);
    expect(await club.play("p1: /game status")).toContain("20×20");
  });

  test("their export keeps it through a player's scene", async () => {
    const club = await duel(...SETTING);
    await club.play("p1: /scene start", "gm: /game export");
    await club.play(`gm in #side-table: /game import file:${club.message.attachments[0]?.name}`);
    await club.play("gm in #side-table: /scene end");
    expect(await club.play("gm in #side-table: /map")).toMatch(/The next scene.*Lurker at F10/s);
  });
});

test("however many secret steps come between, a player's undo reaches as far, and keeps them all", async () => {
  const club = await duel();
  await club.play("p1: /character edit name:Wildman rename:Feral", "p1: /character edit name:Feral rename:Fang");
  for (let count = 1; count <= 35; count++) await club.play("gm: /gm spawn name:Imp stats:Zoya count:2 hidden:True");
  await club.play("p1: /game undo", "p1: /game undo");
  const game = await gameOf(club);
  expect([game.models[0]?.name, game.hidden.length]).toEqual(["Wildman", 70]);
});

test("nor do they cut a player's recap short", async () => {
  const club = await duel("/say text:A bell tolls");
  const recap = await club.play("p1: /game recap");
  for (let count = 0; count < 201; count++) await club.play(`gm: /gm place who:players at:A${1 + (count % 2)}`);
  expect(await club.play("p1: /game recap")).toBe(recap);
});
