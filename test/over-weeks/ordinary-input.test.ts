import { expect, test } from "vitest";
import { openClub, wordsOn } from "../play/club.ts";
import { saved } from "../table/archive/games.ts";
import { expedition, JACK_LEADS } from "./games.ts";

const CAPTAIN = "𝕮𝖆𝖕𝖙𝖆𝖎𝖓 𝕸𝖎𝖉𝖓𝖎𝖌𝖍𝖙 𝖙𝖍𝖊 𝕭𝖔𝖑𝖉";
const GRIM = "<:grim_face:123456789012345678>";

test("Søren is found and suggested as soren, and may stand beside a Soren", async () => {
  const club = await expedition("p1: /character create name:Søren stats:sidekick, agility 1");
  expect(await club.play("p1: /character show name:soren")).toContain("Søren");
  expect(await club.play("p1: /character show name:sor?")).toContain("Søren");

  await club.play("p1: /character create name:Soren stats:sidekick, luck 1");

  expect(await club.play("p1: /character show name:soren")).not.toContain("Søren");
  expect(await club.play("p1: /character show name:søren")).toContain("Søren");
});

test.each([
  `p1: /say text:Not again ${GRIM}`,
  `gm: /say text:Not again ${GRIM}`,
  `p1: /roll dice:3d6 Not again ${GRIM}`,
  `p1: /act doing:Not again ${GRIM} skill:intuition`,
  `p1: /team edit name:Not again ${GRIM}`,
  `p1: /character edit name:Jack stats:Not again ${GRIM} 1`,
])("a server's emoji is shown: %s", async (line) => {
  const club = await expedition();
  await club.play(line);

  expect(JSON.stringify([wordsOn(club.message), club.message.embeds])).toContain(`Not again ${GRIM}`);
});

test("an import lists every name", async () => {
  const club = await openClub();
  const names = Array.from({ length: 25 }, (_, at) => `Zoë ${at + 1}`);
  const rows = names.map((name) => `${name},8,9,5,4,3,6,2,7,1`);
  const file = club.file("crowd.csv", ["Name,AP,Vit,Stk,Str,Dge,Tou,Mnd,Res,Sen", ...rows].join("\n"));

  const reply = await club.play("gm: /game start rules:supersystem", `gm: /team import file:${file}`);

  expect([...new Set(reply.match(/Zoë \d+/g))]).toEqual(names);
});

test("an import says which columns became skills and what they cost, whether or not the budget allows it", async () => {
  const club = await expedition();
  const dear = club.file("dear.csv", "Name,Rank,Age,Height\nRex,Hero,10,7");
  const tall = club.file("tall.csv", `Name,Rank,Age,Height\n${CAPTAIN},Sidekick,9,4\nSal,Sidekick,1,`);

  expect(await club.play(`p3: /team import file:${dear}`)).toMatch(
    /“Age” became.*46 points.*Notes.*7 points over budget/s,
  );
  await club.play("gm: [Send them back]");
  const reply = await club.play(`p3: /team import file:${tall}`);

  expect(reply).toContain(`gains ${CAPTAIN} and Sal.`);
  expect(reply).toMatch(/“Age” became a special skill, which costs 18 points.*“Height”.*costs 7 points/s);

  await club.play("p3: /game undo");
  expect(await club.play("p3: /character show name:Sal")).toContain("no character called");
});

test("ornate names fit Discord's buttons, menus, forms and suggestions, and come back from a game file", async () => {
  const [name, weapon, skill] = ["𝕮", "𝖂", "𝕾"].map((letter) => letter.repeat(40));
  const club = await expedition(
    `gm: /gm weapon name:${weapon} simple:10 normal:20 difficult:30 extreme:40 damage:1`,
    `p1: /character edit name:Jack rename:${name} stats:${skill} 1, carries ${weapon}`,
    "gm: /gm spawn name:Thug",
    "gm: /gm map map:12x12",
  );
  expect(await club.play("p1: /character show name:?")).toContain(name);
  expect(await club.play("p1: /character edit name:ccc")).toContain(`{Name: ${name}}`);

  await club.play("p1: /act doing:search skill:intuition");
  expect(await club.play("gm: [Change the skill… > Use 𝕾𝕾𝕾]")).toContain(`use ${skill} instead`);
  await club.play("gm: [Normal]");

  club.dice(...JACK_LEADS);
  expect(await club.play(`gm: /scene start name:${CAPTAIN}`)).toContain(CAPTAIN);
  expect(await club.playForDice("p1: [Fire]")).toContain(`attacks **Thug**: ${weapon}`);

  const file = club.file("game.json", (await saved(club, "gm: /game export")).text);
  expect(await club.play(`gm in #other: /game import file:${file}`)).toContain(`${name}, Bruno and Thug`);
});

test("a map saved from a spreadsheet is laid at its full size, and a faulty one is refused by its line", async () => {
  const club = await expedition();
  const yard = club.file("yard.csv", `#,#,,,,,,,\r\n${",,,,,,,,\r\n".repeat(9)}`);
  const moat = club.file("moat.csv", "#,#\r\n~,~");

  expect(await club.play(`gm: /gm map file:${yard}`)).toMatch(/yard.*9 ?(?:×|by) ?10/s);
  expect(await club.play(`gm: /gm map file:${moat}`)).toMatch(/only gm sees.*Line 2: “~” is not/s);
});
