import { expect, test } from "vitest";
import { type Club, openClub } from "./club.ts";

const gameAt = (club: Club) => JSON.parse(String(club.query("select state from games")[0]?.state));
const roster = (club: Club) => club.query("select name from characters order by name").map(({ name }) => name);
const partsOf = (answer: string) => answer.split("(only gm sees this)");

async function expedition(...lines: string[]) {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character sample name:Indiana Jack", ...lines);
  return club;
}

/** Keeps an adventure of these scenes with the game, unopened. */
async function keeping(rules: string, scenes: object[], rest = {}) {
  const club = await openClub();
  const file = club.file("tale.json", JSON.stringify({ name: "Tale", rules, ...rest, scenes }));
  await club.play(
    `gm: /game start rules:${rules} map:10x10`,
    `p1: /character sample name:${rules === "pulp" ? "Indiana Jack" : "Wildman"}`,
  );
  expect(await club.play(`gm: /gm adventure file:${file} notes:True`)).toContain("GM's notes");
  return club;
}

test("a smaller party meets a smaller gang, the spare Thugs are named, and an undo brings them back", async () => {
  const club = await expedition("p2: /character sample name:Vera Storm", "gm: /gm adventure scene:2", "gm: /scene end");
  await club.play("gm: /character remove name:Vera");
  const before = gameAt(club).hidden;

  const [story, notes] = partsOf(await club.play("gm: /gm adventure scene:2"));

  expect(story).toMatch(/Thug 8 and Bosun are removed from the game/);
  expect(story).not.toContain("Otto");
  expect(notes).toContain("Gone from the game, and never found: Otto.");
  expect(roster(club)).toEqual(["Bosun", "Captain Kessler", "Indiana Jack", "Thug 1", "Thug 2", "Thug 3", "Thug 4"]);
  await club.play("gm: /game undo");
  expect(roster(club)).toContain("Thug 8");
  expect(gameAt(club).hidden).toEqual(before);
});

test.each([
  ["pulp", "none", "Extra"],
  ["pulp", Array(8).fill("........"), "Extra"],
  ["supersystem", "none", "Zoya"],
  ["supersystem", Array(8).fill("........"), "Zoya"],
])("in %s, whoever is spawned by hand sits the next scene out, hidden or seen", async (rules, map, stats) => {
  const club = await keeping(rules, [
    { name: "Inn", cast: [{ name: "Barman", stats }] },
    { name: "Yard", map, cast: [{ name: "Thug", stats, counts: [2] }], goals: [{ win: "fell The cast" }] },
  ]);
  await club.play(
    "gm: /gm adventure scene:1",
    ...["Parrot", "Spy hidden:True", "Thug count:3"].map((name) => `gm: /gm spawn stats:${stats} name:${name}`),
  );

  const [story, notes] = partsOf(await club.play("gm: /gm adventure scene:2"));

  expect(story).toContain("Barman, Thug 1, Thug 2 and Thug 3 are removed from the game.");
  expect(story).not.toMatch(/Parrot|Spy/);
  expect(notes).toMatch(/Sitting out.*: Parrot and Spy\./);
  expect(gameAt(club)).toMatchObject({
    scene: { pieces: [{}, {}, {}], goals: [{ models: [expect.any(Number), expect.any(Number)] }] },
    hidden: [{ present: false }],
  });
  expect(await club.play("gm: /gm reveal who:all")).toContain("Say what to reveal: Spy");
  expect(await club.play("gm: /scene join who:Parrot")).toContain("Into the scene: Parrot");
  expect(await club.play("gm: /gm reveal who:Spy")).toContain("Out of hiding: Spy");
});

test("a hidden part leaves, and the player's character who has since taken its name stays", async () => {
  const club = await expedition(
    "gm: /gm adventure scene:1",
    "gm: /scene end",
    "p2: /character sample name:Vera Storm as:Mags Dooley",
  );

  await club.play("gm: /gm adventure scene:2");

  expect(roster(club)).toContain("Mags Dooley");
  expect(gameAt(club).hidden).toMatchObject([{ model: { name: "Otto" } }]);
});

test("a cast that the bot has taken over is changed like any other", async () => {
  const club = await expedition("gm: /gm adventure scene:2", "gm: /scene end", "gm: /team edit team:Kessler bot:True");

  expect(await club.play("gm: /gm adventure scene:1")).toContain("Port Sombra");
  expect(roster(club)).toEqual(["Indiana Jack"]);
});

test("an adventure opens where it was prepared, without its other scenes' casts", async () => {
  const club = await expedition(
    "gm: /gm spawn name:Guard at:B2",
    "gm: /gm adventure export:True title:Vault",
    "gm: /scene end",
    "gm: /gm spawn name:Curator",
    "gm: /gm adventure export:True title:Museum",
    "gm: /scene end",
  );

  expect(await club.play("gm: /gm adventure scene:1")).toContain("Guard and Curator are removed from the game");
  expect(roster(club)).toEqual(["Guard", "Indiana Jack"]);
});

test("no scene's alliances, orders, difficulty, settings or lack of a map outlast it", async () => {
  const cast = [{ name: "Cop", stats: "Extra", at: "A1", range: 9 }];
  const club = await keeping("pulp", [
    { name: "Street", map: Array(8).fill("........"), cast },
    {
      name: "Sewer",
      map: "none",
      cast: [{ ...cast[0], conditions: "held" }],
      teams: [{ name: "The cast", side: "players", orders: { react: "fire" } }],
      difficulty: "extreme",
      settings: { Rounds: 3 },
    },
  ]);
  await club.play("gm: /gm adventure scene:2");
  expect(gameAt(club)).toMatchObject({
    field: null,
    standing: "extreme",
    settings: { rounds: 3 },
    teams: [{}, { orders: { react: "fire" } }],
    scene: { sides: ["The heroes"], pieces: [{}, { conditions: [{ name: "held" }] }] },
  });

  await club.play("gm: /scene end", "gm: /gm adventure scene:1");

  const game = gameAt(club);
  expect(game).toMatchObject({ field: { width: 8 }, standing: null, settings: { rounds: "off" } });
  expect([game.teams[1].orders, game.scene.sides]).toEqual([{}, ["The heroes", "The cast"]]);
});

test("an ally of a player's team is the ally of whoever plays it next, and a key may be on their sheet", async () => {
  const club = await expedition(
    "gm: /character edit name:Jack stats:also carries Signet ring",
    "gm: /gm weapon name:Dynamite normal:20 blast:6 uses:3",
    "gm: /gm object name:Gate kind:door at:C3 key:Signet ring",
    "gm: /gm spawn name:Cop team:Police at:B2",
    "gm: /team edit team:Police side:Team Indiana Jack",
    "gm: /gm adventure export:True",
  );
  const file = String(club.transcript.latest.flatMap(({ attachments }) => attachments)[0]?.bytes);

  expect(JSON.parse(file)).toMatchObject({
    weapons: [{ name: "Dynamite", blast: 6, uses: 3 }],
    scenes: [{ teams: [{ name: "Police", side: "players" }], things: [{ locked: true, key: "Signet ring" }] }],
  });
  const opened = await club.play(
    "gm in #new: /game start rules:pulp",
    "p2 in #new: /character sample name:Vera Storm",
    `gm in #new: /gm adventure file:${club.file("saved.json", file)}`,
  );
  expect(opened).toContain("**The heroes**: Vera Storm and Cop");
});

test("adding a scene to a file that was never opened here keeps its weapons", async () => {
  const club = await keeping("pulp", [{ name: "Inn" }], { weapons: [{ name: "Harpoon", normal: 20 }] });

  await club.play("gm: /gm spawn name:Ahab at:B2", "gm: /gm adventure export:True");

  expect(String(club.transcript.latest.flatMap(({ attachments }) => attachments)[0]?.bytes)).toContain("Harpoon");
});
