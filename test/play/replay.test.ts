import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { cellName } from "../../src/rules/battlefield/cells.ts";
import { openField } from "../../src/rules/battlefield/field.ts";
import { battleEndedIn } from "../../src/table/play/replay.ts";
import { framesOf, MOST_FRAMES } from "../../src/views/map/frames.ts";
import { openClub } from "./club.ts";

async function battle(...lines) {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem",
    "p1: /character sample name:Doc Shock",
    "p2: /character sample name:Warbot",
    ...lines,
  );
  return club;
}

/** The frames of the battle that the journal's last entry ended. */
async function lastFrames(club) {
  const { tables } = club.service;
  const table = await tables.byId(club.query("select id from games")[0].id);
  return framesOf(await battleEndedIn(tables, table, table.ledger.entries));
}

const placesIn = ({ tokens }) =>
  tokens.map(({ name, cell, vitality }) => `${name} ${cellName(cell)} ♥${vitality}`).join(", ");

test("a battle's ending replays it as an animated picture, for whoever asks, even after a restart", async () => {
  const club = await battle("gm: /scene start");
  for (let skips = 0; skips < 3; skips++) await club.play("gm: /gm skip");
  await club.play("gm: /scene end");
  const ending = club.message;
  await club.restart();
  expect(await club.press("p3: [Replay]", ending)).toMatch(/only p3 sees this.*replay\.gif/s);
  expect(club.message.attachments[0].bytes.toString("latin1", 0, 6)).toBe("GIF89a");
});

test("a replay follows the GM's placing, moves and wounds, and leaves out what was undone", async () => {
  const club = await battle(
    "gm: /gm map map:12x12",
    "p1: /orders initiative:first",
    "p2: /orders initiative:last",
    "gm: /scene start",
  );
  await club.play("gm: /gm place who:Doc Shock at:B2", "gm: /gm place who:Warbot at:H2");
  await club.play("p1: /move to:B4", "p1: /game undo", "p1: /move to:C2");
  club.dice(...Array(40).fill(1).fill(6, 0, 2));
  await club.play("p1: /attack target:Warbot", "gm: /gm set who:Warbot vitality:2", "gm: /scene end");
  const frames = await lastFrames(club);
  expect(frames.map((frame) => `${frame.title}: ${placesIn(frame)}`)).toMatchInlineSnapshot(`
    [
      "Open ground: Doc Shock B2 ♥6, Warbot H2 ♥8",
      "Round 1 · Doc Shock moves: Doc Shock C2 ♥6, Warbot H2 ♥8",
      "Round 1 · Doc Shock hits Warbot: Doc Shock C2 ♥6, Warbot H2 ♥2",
      "Open ground ends: Doc Shock C2 ♥6, Warbot H2 ♥2",
    ]
  `);
  expect(club.query("select 1 from journal where events like '%\"moved\"%' and events like '%\"board\"%'")).toEqual([]);
});

test("an ending that was undone, or a battle with no record of its board, says why it cannot be replayed", async () => {
  const club = await battle("gm: /scene start", "gm: /scene end");
  const undone = club.message;
  await club.play("gm: /game undo");
  expect(await club.press("p1: [Replay]", undone)).toContain("has been undone");
  await club.play("gm: /scene end");
  const file = new Database(club.databasePath);
  file.exec("update journal set events = json_remove(events, '$[#-1]') where events like '%\"board\"%'");
  file.close();
  expect(await club.play("p1: [Replay]")).toContain("began before the bot recorded");
});

test("a long battle is thinned to the limit of frames, and keeps its start and its end", () => {
  const models = [{ name: "Zoya", side: 0, cell: { x: 0, y: 0 }, vitality: 6, maxVitality: 6 }];
  const moves = Array.from({ length: 500 }, (_, step) => ({ kind: "moved", name: "Zoya", to: `B${1 + (step % 8)}` }));
  const beats = [{ kind: "board", field: openField(8, 8), models }, ...moves];
  const frames = framesOf({ beats, ending: { name: "The chase", winner: "Heroes" } });
  expect(frames).toHaveLength(MOST_FRAMES);
  expect([placesIn(frames[0]), placesIn(frames.at(-1)), frames.at(-1).title]).toEqual([
    "Zoya A1 ♥6",
    "Zoya B4 ♥6",
    "Victory to Heroes",
  ]);
});

test("a scene that is won as it begins offers no replay", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:supersystem", "p1: /character sample Wildman", "p2: /character sample Zoya");
  await club.play("gm: /gm spawn name:Boss stats:Warbot", "gm: /gm goal win:fell Boss side:Team Zoya");
  const told = await club.play("gm: /gm damage who:Boss amount:99", "gm: /scene start");
  expect(told).toContain("Victory to Team Zoya");
  expect(told).not.toContain("[Replay]");
});

const SIDE_BY_SIDE = [
  "p1: /orders initiative:first",
  "p2: /orders initiative:last",
  "gm: /scene start",
  "gm: /gm place who:Doc Shock at:B2",
];

test("a replay shows things as they were, a prize with its carrier, and nothing while it is hidden", async () => {
  const club = await battle(
    "gm: /gm map map:12x12",
    "gm: /gm object name:Idol kind:prize at:B3",
    "gm: /gm object name:Trapdoor kind:prop at:H8 hidden:True",
    "gm: /gm object name:Safe kind:prop at:K9 hidden:True",
    ...SIDE_BY_SIDE,
  );
  // Doc Shock notices nothing.
  club.dice(...Array(60).fill(1));
  await club.play("p1: /move to:C2", "p1: /use thing:Idol", "p1: /move to:D2", "p1: /move to:E2");
  await club.play("gm: /gm reveal who:Safe", "gm: /scene end");

  const seen = (await lastFrames(club)).map(({ things }) =>
    things.map(({ name, look, cells }) => `${name} ${look} ${cells.map(cellName)}`).join(", "),
  );

  expect(seen).toEqual([
    "Idol prize B3",
    "Idol carried C2",
    "Idol carried D2",
    "Idol carried E2, Safe prop K9",
    "Idol carried E2, Safe prop K9",
  ]);
  expect(club.query("select 1 from journal where events like '%Trapdoor%' and events like '%board%'")).toEqual([]);
});

test.each([
  ["off", "2", false],
  ["2", "off", true],
])("a replay of a battle with cover %s draws it so, though it is now %s", async (then, now, drawn) => {
  const club = await battle("gm: /gm map map:12x12", "gm: /gm terrain kind:cover area:E5:F6");
  await club.play(`gm: /game settings setting:cover value:${then}`, ...SIDE_BY_SIDE, "gm: /scene end");
  await club.play(`gm: /game settings setting:cover value:${now}`);
  const { tables } = club.service;
  const table = await tables.byId(club.query("select id from games")[0].id);

  const frames = framesOf(await battleEndedIn(tables, table, table.ledger.entries - 1));

  expect(frames.map(({ field }) => field.rows.join().includes("+"))).toEqual([drawn, drawn]);
});
