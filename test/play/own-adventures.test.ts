import { expect, test } from "vitest";
import { type Club, DAY, openClub } from "./club.ts";

const den = (...lines: string[]) => lines.map((line) => `gm in dm: ${line}`);
const handedOut = (club: Club) => String(club.transcript.latest.flatMap(({ attachments }) => attachments)[0]?.bytes);
const stateIn = (club: Club, where: string) =>
  JSON.parse(String(club.query(`select state from games where guild_id is ${where}`)[0]?.state));

const GAMES = {
  pulp: { hero: "Indiana Jack", stats: "carries harpoon", difficulty: "difficult" },
  supersystem: { hero: "Wildman", stats: "Zoya", difficulty: "3" },
};

async function prepared(rules: keyof typeof GAMES = "pulp", mapped = true) {
  const { hero, stats, difficulty } = GAMES[rules];
  const at = (cell: string, range: number) => `at:${mapped ? cell : range}`;
  const club = await openClub();
  await club.play(
    ...den(
      `/game start rules:${rules} map:${mapped ? "10x10" : "none"}`,
      ...(rules === "pulp" ? ["/gm weapon name:Harpoon normal:20 damage:3"] : []),
      "/game settings setting:rounds value:9",
      `/gm spawn name:Thug count:2 stats:${stats} ${at("B2", 12)}`,
      `/gm spawn name:Traitor stats:${stats} ${at("J1", 8)} hidden:True team:Spies`,
      `/gm object name:Brass key kind:prize ${at("D7", 3)} hidden:True`,
      `/gm object name:Urn kind:prop ${at("D7", 3)} difficulty:${difficulty} reveals:It rattles. uncovers:Brass key damage:1`,
      `/gm object name:Gate kind:door ${at("F5", 6)} key:Brass key vitality:0`,
      "/gm object name:Idol kind:prize at:Thug 1",
      `/gm object name:Boat kind:zone ${at("A10:B10", 10)}`,
      ...(mapped ? ["/gm place who:players at:E9"] : []),
      "/gm goal win:carry Idol to Boat side:players",
      "/gm goal win:fell Traitor side:players",
      "/gm adventure title:The Vault opening:Dust hangs in the air. note:The butler did it.",
      "/gm adventure export:True name:Idol",
    ),
  );
  const file = handedOut(club);
  await club.play(`gm: /game start rules:${rules}`, `p1: /character sample name:${hero}`);
  return { club, file };
}

test.each([
  ["pulp", true],
  ["pulp", false],
  ["supersystem", true],
  ["supersystem", false],
] as const)("a scene of %s (map: %s) opens elsewhere just as it was set", async (rules, mapped) => {
  const { club, file } = await prepared(rules, mapped);

  const [story, notes] = (await club.play("gm: /gm adventure file:idol.json")).split("(only gm sees this)");

  expect(story).toContain("Dust hangs in the air.");
  expect(story).not.toMatch(/Traitor|Spies|butler|Brass key|rattles/);
  expect(notes).toContain("The butler did it.");
  const [set, opened] = [stateIn(club, "null"), stateIn(club, "not null")];
  const unnumbered = (value: unknown) =>
    JSON.stringify(value, (key, it) => (["id", "key", "uncovers", "carrier"].includes(key) ? Boolean(it) : it));
  const things = ({ things }) => things.map(unnumbered).sort();
  expect(things(opened.scene)).toEqual(things(set.draft.scene));
  expect(opened).toMatchObject({ field: set.field, settings: set.settings, scene: { goals: [{}, {}] } });
  expect(opened.weapons).toEqual(set.weapons);
  const { cell, range, model } = set.hidden[0];
  expect(opened.hidden).toMatchObject([
    { cell, range, model: { name: "Traitor", sheet: model.sheet }, team: { name: "Spies" } },
  ]);
  expect(JSON.parse(file).scenes[0].cast[0]).toMatchObject({
    name: "Thug",
    counts: [2],
    ...(mapped ? {} : { range: 12 }),
  });
});

test("a further scene is added, and opens days later without the last one's cast", async () => {
  const { club } = await prepared();
  await club.play(
    ...den("/scene end", "/gm spawn name:Curator", "/gm adventure opening:Tea is served. note:She lies."),
  );
  expect(await club.play(...den("/gm adventure export:True"))).toMatch(
    /1\. \*\*The Vault.*5 things.*\n.*2\. .*story only · Curator ·/,
  );
  await club.play("gm: /gm adventure file:idol.json", "gm: /scene end");
  await club.restart(3 * DAY);

  expect(await club.play("gm: /gm adventure scene:2")).toContain("Tea is served.");
  expect(await club.play("gm: /gm adventure notes:True")).toContain("She lies.");
  expect(await club.play("gm: /gm reveal who:all")).toContain("Nothing is hidden");
  expect(await club.play("gm: /gm damage who:Thug amount:1")).toContain("(only gm sees this)");
  await club.play("gm: /game undo");
  expect(await club.play("gm: /gm adventure notes:True")).toContain("The butler did it.");
});

test("exporting again replaces the scene on the stage, started or not, and never one that is being played", async () => {
  const { club, file } = await prepared();
  await club.play(...den("/gm object name:Rug kind:prop at:C8", "/scene start", "/gm adventure export:True"));
  const { scenes } = JSON.parse(handedOut(club));
  expect(scenes).toMatchObject([{ name: "The Vault", notes: ["The butler did it."] }]);
  expect(scenes[0].things).toHaveLength(6);

  await club.play(`gm: /gm adventure file:${club.file("first.json", file)}`, "gm: /gm object name:Gate open:True");
  await club.play("gm: /gm adventure export:True");
  expect(handedOut(club)).toBe(file);
});

test("no player can get at the file", async () => {
  const { club } = await prepared();
  await club.play("gm: /gm adventure file:idol.json");

  for (const options of ["export:True", "notes:True", "note:Mine", "file:idol.json"])
    expect(await club.play(`p1: /gm adventure ${options}`)).toContain("Only the GM");
  for (const command of ["export", "log"]) {
    await club.play(`p1: /game ${command}`);
    expect(handedOut(club)).toContain("Dust hangs");
    expect(handedOut(club)).not.toContain("butler");
  }
});

test("the GM's export takes the adventure to another channel", async () => {
  const { club } = await prepared();
  await club.play("gm: /gm adventure file:idol.json", "gm: /game export");
  await club.play(`gm in #new: /game import file:${club.file("game.json", handedOut(club))}`);

  expect(await club.play("gm in #new: /gm adventure notes:True")).toContain("The butler did it.");
});

test("a bad file changes nothing, and the one before is still kept", async () => {
  const { club, file } = await prepared();
  await club.play("gm: /gm adventure file:idol.json notes:True");
  const before = stateIn(club, "not null");
  const upload = (text: string) => club.play(`gm: /gm adventure file:${club.file("bad.json", text)}`);

  expect(await upload(file.replace("A10:B10", "A10:B11"))).toMatch(
    /Line \d+, scenes.*things.*B11 is off the battlefield/,
  );
  expect(await upload(file.padEnd(129 * 1024))).toContain("128 KiB");
  expect(await upload(file.replace('"pulp"', '"chess"'))).toContain("Line 3, rules");
  expect(stateIn(club, "not null")).toEqual(before);
  expect(await club.play("gm: /gm adventure scene:1")).toContain("Dust hangs in the air.");
});

test("what would not open elsewhere is not saved, and the stage stays set", async () => {
  const { club } = await prepared();
  await club.play(...den("/character sample name:Vera Storm", "/gm goal win:fell Vera side:cast"));

  expect(await club.play(...den("/gm adventure export:True"))).toMatch(/nothing was saved.*goals.*Vera Storm/i);
  await club.play(...den("/character remove name:Vera"));
  expect(await club.play(...den("/gm adventure export:True"))).toContain("5 things · 2 goals");
  expect(await club.play("gm: /gm adventure export:True")).toContain("nothing to save yet");
});
