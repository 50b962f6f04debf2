import { expect, test } from "vitest";
import { Adventurer, seeItThrough } from "../../bench/adventurer.ts";
import { readyAdventures } from "../../src/table/adventures/ready-made.ts";
import { type Club, DAY, HOUR, openClub } from "./club.ts";
import { erase } from "./fighting.ts";

const ROOM = ["########", "#......#", "#......#", "###.####", "#......#", "#......#", "#......#", "########"];
const GUARD = "Extra, Weapons 1, Vitality 9, carries Knife";

/** A key, a door and a way out; then a fight or a nap; and two endings. */
const VAULT = {
  name: "The Vault",
  rules: "pulp",
  about: "A small bank, on a wet night.",
  scenes: [
    {
      name: "Lobby",
      opening: "The lobby is dark.",
      notes: "The manager did it.",
      map: ROOM,
      turns: false,
      heroes: "B7:E7",
      difficulty: "extreme",
      cast: [{ name: "Sleeper", stats: GUARD, at: "G2", hidden: true }],
      things: [
        { name: "Key", kind: "prize", at: "B5" },
        { name: "Urn", kind: "prop", at: "G5", skill: "Intuition", difficulty: "simple", reveals: "A ticket stub." },
        { name: "Door", kind: "door", at: "D4", locked: true, key: "Key" },
        { name: "Stairs", kind: "zone", at: "G7" },
      ],
      goals: [{ win: "carry Key to Stairs", side: "players" }],
      choices: [
        { label: "Go down", next: "Cellar" },
        { label: "Follow the ticket", next: "Rich", needs: "Urn" },
      ],
      next: { loss: "Jail" },
    },
    {
      name: "Cellar",
      map: ROOM,
      heroes: "B7:E7",
      cast: [{ name: "Guard", counts: [1, 2, 3, 4], stats: GUARD, at: "B5:G5" }],
      next: { win: "Rich", loss: "Jail" },
    },
    {
      name: "Rich",
      opening: "You retire.",
      ending: "good",
      events: [{ when: "the scene begins", then: ["give everyone Gold bar", "award 10 points"] }],
    },
    { name: "Jail", opening: "Ten years.", ending: "bad" },
  ],
};

async function gathered(players: number, adventure: object = VAULT) {
  const club = await openClub();
  club.file("vault.json", JSON.stringify(adventure));
  await club.play(
    "p1: /spar file:vault.json",
    ...["p1", "p2", "p3", "p4"].slice(0, players).map((who) => `${who}: [Join]`),
  );
  return club;
}

async function begun(players: number) {
  const club = await gathered(players);
  await club.play("p1: [Begin]");
  return club;
}

/** In the cellar, where Player 1 is up, and then Player 2. */
async function fighting(players: number) {
  const club = await begun(players);
  await club.play("p1: [Take Key]", "p1: [Leave by Stairs]");
  club.dice(6, 5, 4, 3, 2, 1);
  await club.play("p1: [Go down]");
  return club;
}

async function finish(club: Club, who = "p1") {
  club.dice(6, 6, 6, 6, 6, 6);
  return club.play(
    `${who}: [Search Urn]`,
    `${who}: [Take Key]`,
    `${who}: [Leave by Stairs]`,
    `${who}: [Follow the ticket]`,
  );
}

test("the first card tells the opening, and offers ready heroes, one's own team and Join", async () => {
  const club = await openClub();

  const card = await club.play("p1: /spar adventure:heron");

  expect(card).toContain("It has no GM.\n| > A jade bird has kept watch");
  expect(card).toContain("[Vera Storm] [Indiana Jack] [Duke Malone] [Nadia Sable]\n[My team…] [Join] [Begin]");
  await club.play("p1: [Duke Malone]", "p1: [Nadia Sable]");
  expect(await club.play("p2: [Join]")).toMatch(/Nadia Sable\*\*, played by @p1\n.*Vera Storm\*\*, played by @p2\n/);
  expect(await club.play("p1: [Begin]")).toContain("**The heroes**: Nadia Sable and Vera Storm");
});

test("in a direct message, Begin alone is enough, and the collection still works", async () => {
  const club = await openClub();

  expect(await club.play("p1 in dm: /spar adventure:Lights Out")).not.toContain("[Join]");
  expect(await club.play("p1 in dm: [Begin]")).toContain("**The heroes**: Wildman");
  expect(await club.play("p1 in dm: /character sample name:Zoya")).toContain("your own collection");
});

test("nobody is its GM, so nobody is shown its file or its secrets", async () => {
  const club = await openClub();
  club.file("vault.json", JSON.stringify(VAULT));

  expect(await club.play("p1: /spar file:vault.json")).toMatch(/^\(only p1 sees this\)\nNobody is shown that file/);
  await club.play("p1: [Begin]");
  const looks = [
    "/gm adventure",
    "/gm adventure notes:True",
    "/notes show",
    "/game recap",
    "/game status",
    "/team list",
  ];
  for (const look of [...looks, "/game gm user:@p1", "/game export full:True", "/gm reveal who:all", "/odds adventure"])
    expect(await club.play(`p1: ${look}`), look).not.toMatch(/manager|Sleeper|ticket|Cellar|the GM/);
  await club.play("p1: /game export");
  expect(String(club.message.attachments[0]?.bytes)).toMatch(/^(?!.*(manager|Sleeper|ticket|Cellar)).*Lobby/s);
});

test.each([1, 2, 4])("a party of %i meets as many guards", async (players) => {
  const club = await fighting(players);

  expect(club.query("select name from characters where name like 'Guard%'")).toHaveLength(players);
});

test("a fifth player is turned away, and a latecomer arrives beside the party", async () => {
  const club = await begun(3);

  expect(await club.play("p4: /spar")).toContain("Into the scene: Nadia Sable.");
  expect(await club.play("admin: /spar")).toContain("A party has at most 4 players");
});

test("a choice that needs a clue is offered only to a party that has it", async () => {
  const club = await begun(1);

  expect(await club.play("p1: [Take Key]", "p1: [Leave by Stairs]")).toMatch(/Which way now.*\n\[Go down\] \[Join\]/);
});

test("of two who choose at once the first decides, and going back needs consent", async () => {
  const club = await begun(2);
  club.dice(6, 6, 6, 6, 6, 6);
  await club.play("p1: [Search Urn]", "p1: [Take Key]", "p1: [Leave by Stairs]");
  const card = club.seen;

  expect(await club.play("p1: [Go down]")).toContain("The party chooses: Go down");
  expect(await club.press("p2: [Follow the ticket]", card)).toContain("The adventure has moved on");
  expect(await club.play("p1: /game undo")).toContain("❓ @p2: may @p1 undo");
  expect(await club.play("p2: [Allow the undo]")).toContain("[Go down] [Follow the ticket]");
});

test("giving a scene up loses it, which leads to the bad ending and closes the game", async () => {
  const club = await begun(1);

  expect(await club.play("p1: [More…]", "p1: [Give up the scene]", "p1: [Next scene]")).toContain("🥀 The end: Jail");
  expect(await club.play("p1: /game undo")).toContain("This adventure is over.");
  expect(await club.play("p1: [Play again]")).toContain("A small bank, on a wet night.");
});

test("an adventure with no branches or endings runs straight through, whatever is lost", async () => {
  const plain = VAULT.scenes.slice(0, 2).map(({ choices: _, next: _next, ...scene }) => scene);
  const club = await gathered(1, { ...VAULT, about: undefined, scenes: plain });

  await club.play("p1: [Begin]", "p1: /scene concede");
  expect(await club.play("p1: [Next scene]")).toContain("### 🎬 Cellar");
  expect(await club.play("p1: /scene concede", "p1: [The end]")).toContain("The Vault has ended badly");
});

test("an /act on something with a ruling uses it, and any other is the players' to read", async () => {
  const club = await begun(1);
  club.dice(...Array(20).fill(6));

  const ruled = await club.play("p1: /act doing:peer inside skill:Strength target:Urn");
  const other = await club.play("p1: /act doing:crack the safe skill:Agility");

  expect(ruled).toContain("A ticket stub.");
  expect(ruled).not.toContain("players decide");
  expect(other).toContain("Extreme");
  expect(other).toContain("The adventure has no ruling on that, so the players decide what it means.");
});

test("a silent player is played by their plan, and is not waited for again until they are back", async () => {
  const club = await fighting(2);

  expect(await club.wait(47 * HOUR)).not.toContain("has been silent");
  const played = await club.wait(2 * HOUR);

  expect(played).toMatch(/@p1 has been silent.*\*\*Vera Storm\*\* (hits|misses)/s);
  expect(played).toContain("@p2: your turn with Indiana Jack.\n");
  expect(await club.play("p2: [Done]")).toMatch(/Vera Storm.*Round 2 · @p2/s);
  expect(await club.wait(9 * DAY), "the last player is waited for").not.toContain("has been silent");
  expect(await club.play("p1: [I'm back]")).toContain("@p1 is back");
  expect(await club.wait(49 * HOUR)).toContain("@p2 has been silent");
});

test("a lone player is waited for, silent or away", async () => {
  const club = await fighting(1);
  const state = () => club.query("select state from games");
  const before = state();

  await club.wait(10 * DAY);
  await club.play("p1: /away");
  await club.wait(10 * DAY);

  expect(state()).toEqual(before);
});

test("the party is reminded between scenes, with no deadline", async () => {
  const club = await begun(2);

  expect(await club.wait(25 * HOUR)).toMatch(/@p1, a reminder: the party's next move\. You were asked [^.]*\.\n/);
});

test.each([
  ["leaves", ["p1: /game leave"]],
  ["is erased", erase("p1")],
])("one who %s stops nothing: their hero sees the fight through", async (_, lines) => {
  const club = await fighting(2);

  await club.play(...lines);

  expect(await club.play("p2: /turn")).toContain("Round 1 · @p2");
  expect(await club.play("p2: [Done]")).toContain("**Vera Storm**");
});

test("a key that was kept does not leave with its player", async () => {
  const [lobby, , ...endings] = VAULT.scenes;
  const door = { name: "Hatch", kind: "door", at: "D4", locked: true, key: "Key" };
  const cellar = { name: "Cellar", map: ROOM, turns: false, heroes: "B7:E7", things: [door] };
  const club = await gathered(2, { ...VAULT, scenes: [lobby, cellar, ...endings] });

  await club.play("p1: [Begin]", "p1: [Take Key]", "p2: [Leave by Stairs]", "p1: /game leave", "p2: [Go down]");

  expect(await club.play("p2: [Unlock Hatch]")).toContain("Indiana Jack unlocks and opens Hatch with Key");
});

test("a friend who stands in the way out steps aside", async () => {
  const club = await begun(2);

  expect(await club.play("p2: [Go to Stairs]", "p1: [Take Key]", "p1: [Leave by Stairs]")).toContain("Victory");
});

test("nobody ends an adventure that another is playing, and it ends with its last player", async () => {
  const club = await begun(2);

  expect(await club.play("p1: /game end")).toContain("Others are playing this adventure");
  expect(await club.play("p3: /game end")).toContain("Only those who are playing");
  expect(await club.play("p1: /game delete")).toContain("Only its one player");
  expect(await club.play("p1: /game leave", "p2: /game leave")).toContain("The Vault is left unfinished");
  expect(await club.play("p1: /game start rules:pulp")).toContain("A game of Pulp Action begins. The GM is @p1.");
});

test("a saved team takes home the ending, its points and what it found, and has them the next time", async () => {
  const club = await gathered(0);
  await club.play("p1 in dm: /character sample name:Duke Malone", "p1: [My team…]", "p1: [Bring… > Team Duke Malone]");
  await club.play("p1: [Begin]");
  await club.restart();

  expect(await finish(club)).toContain("🏆 The end: Rich");
  expect(await club.play("p1 in dm: /team history")).toMatch(/1 won.*🏆 \*\*The Vault\*\*: Rich, and 10 points/s);
  expect(await club.play("p1 in dm: /character show")).toMatch(/Key.*Gold bar/);
  await club.play("p1: [Play again]", "p1: [My team…]", "p1: [Bring… > Team Duke Malone]");
  expect(await club.play("p1: /team show")).toContain("of 110");
});

test("a ready hero can be kept, with the adventure on its record", async () => {
  const club = await begun(1);
  await finish(club);

  expect(await club.play("p1: [Keep my hero]")).toContain("Team Vera Storm is saved");
  expect(await club.play("p1 in dm: /team history")).toContain("🏆 **The Vault**: Rich");
  expect(await club.play("p1: [Keep my hero]")).toContain("Team Vera Storm is saved, in place of its older copy");
  await club.play("p1: [Play again]", "p1: [Begin]", "p1: /scene concede", "p1: [Next scene]");
  expect(await club.play("p1: [Keep my hero]")).toContain("Team Vera Storm 2 is saved");
});

test("a team that changes hands goes back to nobody's collection", async () => {
  const club = await gathered(0);
  await club.play("p1 in dm: /character sample name:Bruno", "p3 in dm: /character sample name:Bruno");
  await club.play("p1: [My team…]", "p1: [Bring… > Team Bruno]", "p2: [Join]", "p1: [Begin]");
  await club.play("p1: /game leave", "p3: /game claim team:Team Bruno");

  expect(await club.play("p3: [Join]")).toContain("Into the scene: Bruno");
  await finish(club, "p2");

  for (const who of ["p1", "p3"]) expect(await club.play(`${who} in dm: /team history`)).not.toContain("The Vault");
});

test("talk needs sight, and a contest gives way to a ruling", async () => {
  const [lobby, ...rest] = VAULT.scenes;
  const clerk = { stats: GUARD, side: "none", skill: "Persuasion", difficulty: "simple", reveals: "Try the urn." };
  const cast = [
    { ...clerk, name: "Clerk", at: "F6" },
    { ...clerk, name: "Teller", at: "B2" },
  ];
  const club = await gathered(1, { ...VAULT, scenes: [{ ...lobby, cast }, ...rest] });
  await club.play("p1: [Begin]");
  club.dice(...Array(30).fill(6));

  expect(await club.play("p1: /act doing:ask skill:Persuasion target:Teller")).toContain("cannot see Teller");
  expect(await club.play("p1: /act doing:wrestle skill:Strength target:Clerk vs:Strength")).toContain("players decide");
  expect(await club.play("p1: /act doing:ask skill:Persuasion target:Clerk vs:Persuasion")).toContain("Try the urn.");
});

test("a team that is over the budget is turned away, and the pick before it stands", async () => {
  const club = await gathered(1);
  await club.play("p1 in dm: /character sample name:Duke Malone", "p1 in dm: /character sample name:Indiana Jack");

  expect(await club.play("p1: [My team…]", "p1: [Bring… > Team Duke Malone]")).toMatch(
    /costs \d+ points, and may spend 100/,
  );
  expect(await club.play("p1: [Begin]")).toContain("**The heroes**: Vera Storm");
});

test("its export carries on as an ordinary game, with a GM", async () => {
  const club = await fighting(1);

  expect(await club.play("p1: /game export")).toContain("There it is an ordinary game with a GM");
  expect(await club.play("p2 in #den: /game import file:the-vault.json")).toContain("The GM is @p2");
  expect(await club.play("p2 in #den: /gm spawn name:Cat")).toContain("**Cat** joins");
});

test("a spar between battles makes way for an adventure, and a game of somebody's does not", async () => {
  const club = await openClub();
  await club.play("p1: /spar", "gm in #den: /game start rules:pulp");

  expect(await club.play("p1: /spar adventure:heron")).toContain("is already being played here");
  expect(await club.play("p1: /scene concede", "p1: /spar adventure:heron")).toMatch(/^\| ### The Jade Heron/);
  expect(await club.play("gm in #den: /spar adventure:heron")).toContain("is already being played here");
});

test("a friend who joins a spar is an ally, and the bot gains a model", async () => {
  const club = await openClub();
  await club.play("p1: /spar");

  expect(await club.play("p1: [Join]")).toContain("You are playing already");
  expect(await club.play("p2: [Join]")).toMatch(/Into the scene: Warbot 2.*Into the scene: Zoya/s);
  expect(await club.play("p2: [More…]")).toMatch(/🔵 Wildman.*🔵 Zoya.*🟧 Warbot/s);
  await club.play("p1: /scene concede", "p2: /scene concede");
  expect(await club.play("p1: /spar")).toMatch(/Challengers\*\*: Wildman and Zoya\n.*Warbot and Warbot 2/);
});

test.each(readyAdventures().flatMap(({ name }) => [1, 2].map((players) => [name, players] as const)))(
  "%s is played to an ending by %i, with buttons alone, and never speaks of a GM",
  async (name, players) => {
    const club = await openClub();
    const seats = ["p1", "p2"].slice(0, players);
    await club.play(`p1: /spar adventure:${name}`, ...seats.map((who) => `${who}: [Join]`));
    const party = seats.map((who) => new Adventurer(club.standIn.as(who), { byPlan: players > 1, leaning: players }));

    await seeItThrough(party, () => club.service.bot.settled());

    await club.play("p1: /game log");
    const story = String(club.message.attachments[0]?.bytes);
    expect(story).toContain("The end: ");
    expect(story.replace("It has no GM", "")).not.toMatch(/\bGM\b|\/gm /);
  },
);
