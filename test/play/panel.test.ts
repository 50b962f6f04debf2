import { expect, test } from "vitest";
import { type Club, openClub } from "./club.ts";

const gm = (...lines: string[]) => lines.map((line) => `gm: ${line}`);
const everyoneSaw = (club: Club) => club.standIn.as("p4").messages().length;
const kept = (club: Club) => JSON.parse(String(club.query("select file from adventures")[0]?.file ?? "null"));
const titles = (club: Club) => kept(club).scenes.map(({ name }: { name: string }) => name);

async function table(rules = "pulp") {
  const club = await openClub();
  const hero = rules === "pulp" ? "Vera Storm" : "Wildman";
  await club.play(`gm: /game start rules:${rules}`, `p1: /character sample name:${hero}`, "gm: /gm adventure");
  return club;
}

/** Leaves the panel at the first page. */
async function withScenes(...names: string[]) {
  const club = await table();
  for (const name of names)
    await club.play(...gm("[Add a scene…]", `{Title: ${name}; Map: 10x8; In turns: no}`, "[Back]"));
  return club;
}

test("a bare /gm adventure starts nothing, and a ready-made adventure is one tap away", async () => {
  const club = await table();
  const seen = everyoneSaw(club);
  expect(await club.play("gm: /gm adventure")).toMatch(/^\(only gm sees this\).*\[Open The Jade Heron\]/s);
  await club.play(...gm("[Ready-made… > Look at The Jade Heron]", "[Scenes… > 1.]", "[Things]", "[Back]", "[Back]"));
  expect(everyoneSaw(club)).toBe(seen);
  expect(kept(club)).toBeNull();

  expect(await club.play("gm: [Open The Customs House]")).toMatch(/Port Sombra.*only gm sees this.*GM's notes/s);
  expect(await club.play("gm: [GM's panel]")).toMatch(/1\. \*\*The Customs House\*\* ◀.*is under way/s);
});

test("a GM builds an adventure and runs it to its end, by buttons and forms alone", async () => {
  const club = await table();
  const seen = everyoneSaw(club);
  await club.play(
    ...gm("[Add a scene…]", "{Title: The Study; Opening: Dust.\n\nA clock ticks.; Map: 10x8; In turns: no}"),
    ...gm("[Notes…]", "{Notes: The **butler** did it.}"),
    ...gm("[Map]", "[Paint…]", "{Walls: A3:J3; Cover: C6}", "[Change…]", "{Players start at: E5}", "[Back]"),
    ...gm("[Things]", "[Add…]", "{Name: Will; Kind: prize; Where: E4}"),
    ...gm("[Ruling…]", "{Skill: intuition; Difficulty: automatic; Reveals: It is forged.}"),
    ...gm("[Add…]", "{Name: Panel; Kind: door; Where: B3; Hidden: yes}", "[Back]", "[Back]"),
    ...gm("[Handouts]", "[Add…]", "{Title: A telegram; Text: COME AT ONCE}", "[Back]", "[Back]"),
    ...gm("[Goals]", "[Add…]", "{Goal: carry Will to the south edge; Side: players}", "[Back]", "[Back]", "[Back]"),
    ...gm("[Add a scene…]", "{Title: The Drive; Map: none}", "[Cast]", "[Add…]"),
  );
  expect(await club.play("gm: {Name: Butler; Stats: Hero, strength 5, luck 4; How far off: 10}")).toMatch(
    /takes \*\*about 84\*\*.*Vera Storm, Rifle.*would take about (\d+)/s,
  );
  expect(await club.play("gm: [Make that change]")).toMatch(/Luck 0.*takes \*\*about \d\*\*/s);
  await club.play(...gm("[Back]", "[Back]", "[Back]"));
  expect(everyoneSaw(club), "messages in the channel").toBe(seen);
  expect(await club.play("p1: /game recap")).not.toMatch(/Study|Butler|moves on/);

  expect(await club.play("gm: [Open The Study]")).toMatch(/Dust\..*A clock ticks.*The \*\*butler\*\* did it/s);
  expect(await club.play("gm: [Give]")).toContain("COME AT ONCE");
  expect(await club.play("p1: /use thing:Will how:take")).toContain("It is forged.");
  await club.play("p1: /act doing:tap the walls skill:intuition");
  expect(await club.play("gm: [GM's panel]")).toContain("1 ruling waits");
  await club.play(...gm("[Rulings (1)]", "[Automatic]"));
  expect(await club.play(...gm("[Reveal…]", "{What: Panel}"))).toContain("Panel comes to light");
  expect(await club.play(...gm("[Say…]", "{Words: Tyres crunch outside.}"))).toContain("> Tyres crunch outside.");
  expect(await club.play("p1: /move to:south edge")).toContain("Victory");

  await club.play("gm: [GM's panel]");
  expect(await club.play("gm: [Open The Drive]")).toContain("🎬 The Drive");
  await club.play("gm: [GM's panel]");
  expect(await club.play(...gm("[End scene…]", "{Winner: The heroes}"))).toContain("Victory to The heroes");
  expect(await club.play(...gm("[Rest…]", "{}"))).toContain("A rest restores");
  expect(await club.play(...gm("[Award…]", "{Who: players; Points: 10}"))).toContain("10 points, and has 46 to spend");

  await club.play(...gm("[Adventure]", "[Rename…]", "{Name: The Will}", "[Adventure]", "[Export]"));
  await club.play("gm in #two: /game start rules:pulp", "p1 in #two: /character sample name:Sparks");
  expect(await club.play("gm in #two: /gm adventure file:the-will.json")).toContain("A clock ticks.");
});

test("in SuperSystem too, a crowd and a ruling are prepared, and then staged", async () => {
  const club = await table("supersystem");
  await club.play(...gm("[Add a scene…]", "{Title: Bank; Map: street}", "[Cast]", "[Add…]"));
  expect(await club.play("gm: {Name: Robot}")).toContain("Nothing was changed");
  expect(await club.play(...gm("[Try again]", "{Stats: Warbot; How many: 2, 3}"))).toMatch(/Each \*\*Robot\*\* takes/);
  await club.play(...gm("[Back]", "[Back]"));
  expect(await club.play("gm: [Open]")).toMatch(/Robot 1 and Robot 2/);
});

test("a refused form keeps what was typed, through a restart, and nothing is half done", async () => {
  const club = await withScenes("Hall");
  await club.play(...gm("[Scenes… > 1.]", "[Things]", "[Add…]", "{Name: Safe; Kind: prop; Where: B2}", "[Ruling…]"));
  const before = kept(club);
  expect(await club.play("gm: {Difficulty: fiendish; Reveals: Gold.\n\nAnd a `note`.}")).toContain(
    "no difficulty called",
  );
  expect(kept(club)).toEqual(before);
  await club.restart();
  await club.play(...gm("[Try again]", "{Difficulty: extreme}"));
  expect(kept(club).scenes[0].things[0]).toMatchObject({ difficulty: "extreme", reveals: "Gold.\n\nAnd a `note`." });
  expect(await club.play(...gm("[Breaking…]", "{Toughness: lots}"))).toContain("Toughness takes a whole number");
});

test("what names an entry follows its renaming, and holds up its removal", async () => {
  const club = await withScenes("Hall");
  await club.play(
    ...gm("[Scenes… > 1.]", "[Cast]", "[Add…]", "{Name: Guard; Where: B2}", "[Back]", "[Back]"),
    ...gm("[Goals]", "[Add…]", "{Goal: fell Guard}", "[Back]", "[Back]"),
    ...gm("[Cast]", "[Change one… > Guard]", "[Edit…]", "{Name: Old Tom}"),
  );
  expect(kept(club).scenes[0]).toMatchObject({ cast: [{ rank: "extra" }], goals: [{ win: "fell Old Tom" }] });
  expect(await club.play(...gm("[Remove]", "[Yes, remove it]"))).toContain("“fell Old Tom” would not work");
  expect(kept(club).scenes[0].cast).toHaveLength(1);
});

test("the game keeps its place when scenes are moved, added or removed, even after an undo", async () => {
  const club = await withScenes("A", "B", "C");
  await club.play(...gm("[Scenes… > 2.]", "[Open]", "/gm rest", "[GM's panel]", "[Scenes… > 2.]", "[Earlier]"));
  expect(titles(club)).toEqual(["B", "A", "C"]);
  expect(await club.play(...gm("[Remove]", "[Yes, remove it]"))).toContain("The game is at B");
  expect(await club.play(...gm("[Keep it]", "[Story…]", "{Title: Z}"))).toContain("when it is over");
  await club.play(...gm("/game undo", "/scene end"));
  expect(await club.play("gm: [Next scene]")).toContain("🎬 A");

  await club.play(...gm("[GM's panel]", "[Scenes… > 3.]", "[Remove]", "[Yes, remove it]"));
  expect(await club.play("gm: /scene end")).not.toContain("Next scene");
});

test("two GMs cannot write over each other, an old panel acts on what it showed, and a player on nothing", async () => {
  const club = await withScenes("A", "B");
  await club.play("gm: /game gm user:@p2 co:True", "p2: /gm adventure", "p2: [Scenes… > 1.]");
  const old = club.seen;
  await club.play("p2: [Story…]", ...gm("[Scenes… > 1.]", "[Later]", "[Story…]", "{Opening: Rain.}"));
  expect(await club.play("p2: {Opening: Sun.}")).toMatch(/changed since the form was opened.*Sun\./s);
  expect(kept(club).scenes[1]).toMatchObject({ name: "A", opening: ["Rain."] });

  await club.press("p2: [Notes…]", old);
  await club.play("p2: {Notes: Mine.}");
  expect(kept(club).scenes[1]).toMatchObject({ name: "A", opening: ["Rain."], notes: ["Mine."] });
  await club.play(...gm("[Open]", "/scene end"));
  expect(await club.press("p2: [Open]", old)).toContain("opened or ended since");

  await club.play("p2: [Notes…]", "gm: /game gm user:@gm");
  expect(await club.play("p2: {Notes: Yours.}")).toContain("Only the GM");
  for (const label of ["Read", "Things", "Notes…", "Remove"])
    expect(await club.press(`p2: [${label}]`, old)).toMatch(/^\(only p2 sees this\)\nOnly the GM[^\n]*$/);
  expect(kept(club).scenes[1].notes).toEqual(["Mine."]);
});

test("a page whose scene has gone says so, and removes no other", async () => {
  const club = await withScenes("A", "B");
  await club.play(...gm("[Scenes… > 1.]", "[Remove]"));
  const question = club.seen;
  await club.play("gm: [Yes, remove it]");
  expect(await club.press("gm: [Yes, remove it]", question)).toContain("renamed or removed since");
  expect(titles(club)).toEqual(["B"]);
  await club.play(...gm("[Scenes… > 1.]", "[Remove]", "[Yes, remove it]"));
  expect(kept(club)).toBeNull();
});

test("a ready-made adventure is copied when it is changed, and never over the game's own", async () => {
  const club = await withScenes("A");
  await club.play(...gm("[Scenes… > Look at The Jade Heron]", "[Scenes… > 2.]"));
  expect(await club.play("gm: [Story…]")).toContain("keeps one adventure of its own");
  await club.play(...gm("/gm adventure", "[Adventure]", "[Remove]", "[Yes, remove it]"));
  await club.play(...gm("[Ready-made… > Look at The Jade Heron]", "[Scenes… > 1.]", "[Story…]", "{Opening: Fog.}"));
  expect(await club.play("gm: /gm adventure scene:1")).toContain("> Fog.");
});

test("the scene under way is changed as by commands: in the open, or in secret", async () => {
  const club = await withScenes("Hall");
  await club.play(...gm("[Open Hall]", "[GM's panel]", "[On the table]", "[Cast]", "[Add…]"));
  const [written, seen] = [kept(club), everyoneSaw(club)];
  await club.play("gm: {Name: Spy; Where: B2; Hidden: yes}", "gm: [Edit…]");
  expect(await club.play("gm: {Stats: Extra, luck 9; Where: C2}")).toMatch(/\*\*Where\*\* C2.*long fight/s);
  await club.play(...gm("[Make that change]", "[Back]", "[Back]", "[Things]", "[Add…]"));
  await club.play("gm: {Name: Hatch; Kind: door; Where: J1; Hidden: yes}", "gm: [Ruling…]");
  await club.play(...gm("{Reveals: Stairs.; Damage: 1}", "[Ruling…]"));
  expect(await club.play("gm: {Reveals: ; Damage: }")).not.toMatch(/Stairs|Damage/);
  expect(everyoneSaw(club)).toBe(seen);

  await club.play(...gm("[Back]", "[Back]", "[Goals]", "[Add…]", "{Goal: get 1 off the north edge; Side: players}"));
  await club.play(...gm("[Edit…]"));
  expect(await club.play("gm: {Goal: get 1 off the east edge}")).toMatch(/No longer a goal.*🎯[^\n]*east edge/s);
  await club.play(...gm("[Back]", "[Back]", "[Cast]", "[Add…]", "{Name: Cook; Where: F4}", "[Details…]"));
  expect(await club.play("gm: {Side: players}")).toMatch(/\n\n.*Cook/s);
  expect(await club.play(...gm("[Remove]", "[Yes, remove it]"))).toContain("Cook is removed from the game");
  expect(kept(club)).toEqual(written);
});

test("a note, a title or an opening stages nothing, and still belongs to the scene that is set next", async () => {
  const club = await table();
  await club.play(...gm("/gm adventure note:Ask about the key.", "/gm adventure title:Cellar opening:It is damp."));
  expect(await club.play("gm: /gm adventure")).not.toContain("being set");
  await club.play(...gm("/gm object name:Cask kind:prop at:B2", "/gm adventure export:True", "/scene end"));
  await club.play(
    ...gm("/gm spawn name:Cook", "/gm adventure title:Kitchen", "/gm adventure export:True", "/scene end"),
  );
  await club.play("gm: /gm adventure note:A third.");
  expect(kept(club).scenes).toMatchObject([
    { name: "Cellar", notes: ["Ask about the key."], things: [{ name: "Cask" }] },
    { name: "Kitchen", cast: [{ name: "Cook" }] },
    { name: "Scene 3", notes: ["A third."] },
  ]);
  expect(await club.play("p1: /game recap")).not.toMatch(/moves on|Cellar/);
  expect(await club.play("gm: /gm adventure scene:1")).toContain("It is damp.");
});

test("a title that is given beforehand names the scene that the GM starts", async () => {
  const club = await table();

  expect(await club.play(...gm("/gm adventure title:Cellar", "/scene start turns:False"))).toContain("🎬 Cellar");
});

test("a part on the table is given a ruling and an item by forms, and the ruling is taken away again", async () => {
  const club = await withScenes("Hall");
  await club.play(...gm("[Open Hall]", "/gm spawn name:Cook at:B2", "/gm adventure", "[Award…]"));
  expect(await club.play("gm: {Who: Vera Storm; Item: letter}")).toMatch(/Vera Storm.*Letter/);
  await club.play(...gm("[On the table]", "[Cast]", "[Change one… > Cook]", "[Ruling…]"));
  const seen = everyoneSaw(club);
  await club.play(...gm("{Reveals: I saw him.; Failure: Hmph.; Success joins them to: players}", "[Stakes…]"));
  await club.play(...gm("{Key: letter}", "[Ruling…]"));
  expect(await club.play("gm: {Failure: }")).not.toContain("Hmph");
  expect(everyoneSaw(club)).toBe(seen);

  expect(await club.play("p1: /use thing:Cook")).toMatch(/shows Letter.*I saw him\..*now on the side of/s);
});

test("an export never saves over what the panel has built", async () => {
  const club = await table();
  const addMummy = gm("/gm adventure", "[Scenes… > 1.]", "[Cast]", "[Add…]", "{Name: Mummy}");
  await club.play("gm: /gm adventure title:Crypt opening:Dark.", ...addMummy, "gm: /gm adventure export:True");
  expect(kept(club).scenes).toMatchObject([{ name: "Crypt", cast: [{ name: "Mummy" }] }]);

  await club.play(...gm("/gm object name:Urn kind:prop at:B2", "/gm adventure title:Vault export:True"));
  expect(await club.play(...addMummy.with(1, "gm: [Scenes… > 2.]"))).toContain("Vault is on the table");
});

test("a title that is undone in play makes no second scene", async () => {
  const club = await withScenes("House");

  await club.play(...gm("[Open House]", "/gm adventure title:Manor", "/game undo", "/gm adventure export:True"));

  expect(titles(club)).toHaveLength(1);
});

test("a model that stays hidden between scenes is no scene that is being set", async () => {
  const club = await table();
  await club.play(...gm("[Open The Jade Heron]", "/scene end"));

  expect(await club.play("gm: /gm adventure")).not.toContain("being set");
  expect(await club.play("gm: [Open Pier Thirteen]")).toContain("🎬 Pier Thirteen");
});

test("one form paints a wall and its doorway", async () => {
  const club = await withScenes("House");

  await club.play(...gm("[Scenes… > 1.]", "[Map]", "[Paint…]", "{Walls: A4:J4; Open ground: E4}"));

  expect(kept(club).scenes[0].map).toContain("####.#####");
});

test("on the table, a new foe is sized up, and a new thing takes no old one's place", async () => {
  const club = await withScenes("House");
  await club.play(...gm("[Open House]", "/gm object name:Door kind:door at:E4", "/gm adventure", "[On the table]"));

  expect(await club.play(...gm("[Cast]", "[Add…]", "{Name: Thug; How many: 3}"))).toContain("⚖️ Each **Thug** takes");
  expect(await club.play("gm: [Edit…]")).not.toContain("Name");
  await club.play(...gm("{}", "[Back]", "[Back]", "[Things]", "[Add…]"));
  expect(await club.play("gm: {Name: Door; Kind: door; Where: A1}")).toContain("has that name");
});
