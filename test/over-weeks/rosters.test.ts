import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { RULES_NAMES } from "../../src/rules/state/game.ts";
import { LIMITS } from "../../src/rules/text/limits.ts";
import { type Club, openClub } from "../play/club.ts";
import { duel, expedition } from "./games.ts";

const ROSTERS = `select characters.name, sheet, vitality, luck, details ->> 'squad', details ->> 'portrait'
  from characters join games on games.id = game_id where channel_id = ? order by characters.id`;

function rosterIn(club: Club, path: string) {
  return club.query(ROSTERS, club.standIn.channels.open(path).id);
}

test("a team's history has each scene, its result and each model's record, but no ending that was undone", async () => {
  const club = await duel({ loaded: 0 });
  expect(await club.play("p1: /team history")).toContain("has not finished a scene");
  await club.play("gm: /gm damage who:Doc amount:2", "p1: /scene concede", "gm: /game undo", "p2: /scene concede");
  await club.play("gm: /scene start name:The rematch", "gm: /gm damage who:Doc amount:4");
  await club.play("gm: /game end", "gm: /game start rules:supersystem");

  const history = await club.play("p1: /team history");

  expect(history).toContain("**Doc Shock**: 2 scenes, dealt 0, took 6, out 1 time");
  expect(history).toMatch(/The rematch.*lost to Team Zoya.*took 4 \(out\).*The scene.*🏆 won.*took 2/s);
});

describe("copying a team", () => {
  async function twoTables() {
    const club = await expedition("gm: /gm set who:Jack vitality:1 luck:0");
    await club.play("gm in #side-table: /game start rules:pulp name:Cairo");
    return club;
  }

  test("brings its wounds and lost Luck, and the two then go their own ways", async () => {
    const club = await twoTables();
    expect(await club.play("p1 in #side-table: /team copy from:?")).toBe("? Team Indiana Jack (Pulp Action, ♥ 1/3)");

    await club.play("p1 in #side-table: /team copy from:Jack");
    expect(rosterIn(club, "side-table")).toEqual(rosterIn(club, "table").slice(0, 1));

    await club.play("gm in #side-table: /gm rest");
    expect(await club.play("p1: /character show")).toContain("♥ 1/3");
  });

  test("heals nothing when a rested copy, or a file, is brought back", async () => {
    const club = await twoTables();
    await club.play("p1 in #side-table: /team copy from:Jack", "gm in #side-table: /gm rest");
    const file = club.file("jack.txt", "Name: Indiana Jack\nHero, Agility 3, Intuition 4, Luck 2\n");

    for (const line of ["p1: /team copy from:Cairo", `p1: /team import file:${file}`]) {
      await club.play("gm: /character remove name:Jack");
      expect(await club.play(line)).toContain("has the wounds and lost Luck");
      expect(await club.play("p1: /character show")).toContain("♥ 1/3 · Luck 0/2");
    }
  });

  test("offers only my own teams, under the same rules", async () => {
    const club = await twoTables();
    await club.play("gm in #third: /game start rules:supersystem");

    expect(await club.play("p1 in #side-table: /team copy from:Bruno")).toContain("is none of your teams");
    expect(await club.play("p1 in #third: /team copy from:Jack")).toContain("no team under these rules");
  });
});

test.each(RULES_NAMES)("a %s roster that is exported in any format imports the same", async (rules) => {
  const club = await openClub();
  const setUp = (place: string) => [
    `gm in #${place}: /game start rules:${rules}`,
    ...(rules === "pulp" ? [`gm in #${place}: /game settings setting:budget value:200`] : []),
  ];
  const file = club.file("roster.txt", readFileSync(new URL(`../fixtures/rosters/${rules}.txt`, import.meta.url)));
  await club.play(...setUp("table"), `gm: /team import file:${file}`);
  expect(rosterIn(club, "table")).toHaveLength(3);

  for (const format of ["text", "csv", "json"]) {
    await club.play(`p1: /team export team:Night Shift format:${format}`);
    const [saved] = club.message.attachments;
    if (!saved) throw new Error("No file came");
    await club.play(...setUp(format));

    const answer = await club.play(`p1 in #${format}: /team import file:${club.file(saved.name, saved.bytes)}`);

    expect(answer).toContain("Night Shift gains");
    expect(rosterIn(club, format)).toEqual(rosterIn(club, "table"));
    expect(await club.play(`p1 in #${format}: /team show`)).toBe(
      (await club.play("p1: /team show team:Night Shift")).replace("@gm", "@p1"),
    );
  }
});

test("a name that a program cut through an emoji keeps its length, so the game still loads", async () => {
  const club = await openClub();
  const [stem, stats] = ["B".repeat(LIMITS.name - 1), "Hero, Agility 3"];
  await club.play("gm: /game start rules:pulp");
  await club.standIn.as("p1").command("character create", { name: `${stem}\ud83d`, stats });

  await club.restart();

  expect(await club.play("p1: /character show")).toContain(`${stem}\ufffd`);
});

describe("an import is all or nothing", () => {
  const REX = "Name: Rex\nSidekick, Agility 2\n\n";

  test.each([
    [
      "a line that cannot be read",
      `${REX}Name: Molly\nHero, Agility lots`,
      /Line 4, “Molly”: “Agility lots” has no level/,
    ],
    ["a name that is taken", `${REX}Name: Bruno\nSidekick`, /already a character called Bruno/],

    ["an Extra", `${REX}Name: Thug\nExtra`, /Extra/],
    ["a file that is too large", REX.padEnd(LIMITS.rosterBytes + 1), /256 KiB/],
    [
      "the other game's roster",
      "Name: Wildman\nAP 10 Vitality 7\nStk 8[1] Str 4 Dge 7[1] Tou 4 Mnd 2 Res 3 Sen 2",
      /SuperSystem/,
    ],
  ])("with %s", async (_, text, cause) => {
    const club = await expedition();
    const stored = () => ["games", "characters", "seats"].map((table) => club.query(`select * from ${table}`));
    const before = stored();

    const answer = await club.play(`p3: /team import file:${club.file("roster.txt", text)}`);

    expect(answer).toContain("only p3 sees this");
    expect(answer).toMatch(cause);
    expect(stored()).toEqual(before);
  });

  test("up to the most models that a game holds", async () => {
    const club = await openClub();
    const horde = (count: number) =>
      ["Name,AP,Vitality,Stk,Str,Dge,Tou,Mnd,Res,Sen"]
        .concat(Array.from({ length: count }, (_, index) => `Robot number ${index},6,4,3,3,3,3,2,2,2`))
        .join("\n");
    await club.play("gm: /game start rules:supersystem");

    expect(await club.play(`p1: /team import file:${club.file("a.csv", horde(LIMITS.models + 1))}`)).toContain("200");
    await club.play(`p1: /team import file:${club.file("b.csv", horde(LIMITS.models))}`);

    expect(rosterIn(club, "table")).toHaveLength(LIMITS.models);
  });
});
