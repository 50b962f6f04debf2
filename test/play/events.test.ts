import { expect, test } from "vitest";
import { readAdventure } from "../../src/rules/adventures/file.ts";
import { THEN, WHEN } from "../../src/rules/play/events/words.ts";
import { openClub } from "./club.ts";

const HALL = {
  name: "Hall",
  map: Array(8).fill("........"),
  turns: false,
  heroes: "A8, B8",
  handouts: [{ title: "Telegram", text: "Come at once." }],
  cast: [
    {
      name: "Guard",
      stats: "Extra, Strength 1, Luck 0, Vitality 2",
      at: "H1",
      skill: "Persuasion",
      difficulty: "normal",
    },
  ],
  things: [
    { name: "Pit", kind: "zone", at: "A5:H5" },
    { name: "Lever", kind: "prop", at: "D8", skill: "Strength", difficulty: "normal" },
    { name: "Brass key", kind: "prize", at: "F8" },
  ],
};
const LATER = [
  { name: "Garden", opening: "Sunshine.", ending: "good" },
  { name: "The Cell", map: "none", turns: false, opening: "Straw." },
];

const fileOf = (hall: object) =>
  JSON.stringify({ name: "Trial", rules: "pulp", scenes: [{ ...HALL, ...hall }, ...LATER] }, null, 1);
const on = (when: string, ...then: string[]) => ({ when, then });
const dice = (face: number) => Array(40).fill(face);

async function hall(keys: object) {
  const club = await openClub();
  club.file("trial.json", fileOf(keys));
  await club.play(
    "gm: /game start rules:pulp",
    "p1: /character sample name:Vera Storm",
    "p2: /character sample name:Bruno",
  );
  expect(await club.play("gm: /gm adventure file:trial.json")).toContain("### 🎬 Hall");
  return club;
}

const SHOOT = "p1: /attack target:Guard";

test.each([
  ["Pit is entered", 6, ["p1: /move to:A2"]],
  ["Lever is used", 6, ["p1: /use thing:Lever"]],
  ["Lever succeeds", 6, ["p1: /use thing:Lever"]],
  ["Lever fails", 1, ["p1: /use thing:Lever"]],
  ["Guard succeeds", 6, ["p1: [Talk to Guard]"]],
  ["Guard fails", 1, ["p1: [Talk to Guard]"]],
  ["the party has Brass key", 6, ["p2: /use thing:Brass key"]],
  ["Pit is entered with Brass key", 6, ["p1: /move to:A2", "p2: /use thing:Brass key", "p1: /move to:A7"]],
  ["round 1 begins", 6, ["gm: [Start the fight]"]],
  ["Guard is hurt", 1, ["gm: /gm set who:Guard vitality:2", "gm: /gm damage who:Guard amount:1"]],
  ["Guard falls", 1, ["gm: /gm damage who:Guard amount:1", "gm: /gm damage who:Guard amount:1"]],
  ["a hero falls", 1, ["gm: /gm damage who:Guard amount:9", "gm: /gm damage who:Bruno amount:9"]],
])("an event fires when %s, and not before", async (when, face, lines) => {
  const club = await hall({ events: [on(when, "tell: A gong sounds.")] });
  club.dice(...dice(face));

  const told = [];
  for (const line of lines) told.push((await club.play(line)).includes("A gong sounds."));

  expect(told).toEqual(lines.map((_, index) => index === lines.length - 1));
});

test("an event fires when what was hidden is noticed", async () => {
  const cast = [{ ...HALL.cast[0], at: "A6", hidden: true }];
  const club = await hall({ cast, events: [on("Guard is noticed", "tell: A gong sounds.")] });
  club.dice(...dice(6));

  expect(await club.play("p1: /move to:A7")).toMatch(/Out of hiding: Guard.*A gong sounds/s);
});

test("a thing that is broken open sets off what waited on its use", async () => {
  const things = [{ name: "Hatch", kind: "door", at: "A7", locked: true, toughness: 1, vitality: 1 }];
  const club = await hall({ things, events: [on("Hatch succeeds", "tell: A gong sounds.")] });
  club.dice(6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 1);

  expect(await club.play("p1: /attack target:Hatch")).toMatch(/Hatch is broken open.*A gong sounds/s);
});

test("a hidden trap is noticed only if an event says what comes of that", async () => {
  const things = [{ name: "Pit", kind: "zone", at: "A5:H5", hidden: true }];
  const trap = on("Pit is entered", "tell: Down you go.");
  const [blind, wary] = [
    await hall({ things, events: [trap] }),
    await hall({ things, events: [trap, on("Pit is noticed", "remove Pit")] }),
  ];
  for (const club of [blind, wary]) club.dice(...dice(6));

  expect(await blind.play("p1: /move to:A1")).toContain("Down you go.");
  expect(await wary.play("p1: /move to:A1", "p1: /move to:A1")).toMatch(/^(?!.*Down you go).*moves to A1/s);
});

test.each([
  ["hand out Telegram", "A handout: **Telegram**"],
  ["hand out Scrap: Beware the dog.", "Beware the dog."],
  ["give 2 flares", "Vera Storm gains 2 Flares"],
  ["give everyone Hat", "Each of Vera Storm and Bruno gains Hat"],
  ["Guard joins players", "Guard is now on the side of The heroes"],
  ["check Agility, difficult", "**Vera Storm**, Agility"],
  ["everyone saves against 1", "Bruno"],
  ["start the fight", "The fight begins"],
  ["rest", "A rest restores"],
  ["award 10 points", "Team Bruno is awarded 10 points"],
  ["win", "Victory to The heroes"],
  ["lose", "Victory to The cast"],
  ["end the scene", "Hall ends"],
])("an event can %s", async (then, told) => {
  const club = await hall({ events: [on("Brass key is used", then)] });

  expect(await club.play("p1: /use thing:Brass key")).toContain(told);
});

test("a part that an event spawns waits for it, and takes the nearest free cell", async () => {
  const cast = [...HALL.cast, { name: "Hound", stats: "Extra, Strength 2", at: "B8" }];
  const club = await hall({ cast, events: [on("Brass key is used", "spawn Hound")] });

  expect(await club.play("p1: /team list")).not.toContain("Hound");
  expect(await club.play("p1: /use thing:Brass key")).toContain("Into the scene: Hound.");
});

test("an event reveals one thing and removes another, and nothing else finds the first", async () => {
  const things = [...HALL.things, { name: "Ruby", kind: "prize", at: "C8", hidden: true }];
  const club = await hall({ things, events: [on("Brass key is used", "reveal Ruby", "remove Lever")] });
  club.dice(...dice(6));

  expect(await club.play("p1: /move to:C7")).not.toContain("Ruby");
  const card = await club.play("p1: /use thing:Brass key");
  expect(card).toContain("[Take Ruby]");
  expect(card).not.toContain("Lever");
});

test("an event gives the cast a plan, so the GM is not waited for", async () => {
  const club = await hall({ events: [on("Brass key is used", "Guard plans attack weakest", "start the fight")] });

  await club.play("p1: /use thing:Brass key");

  expect(await club.play("gm: /orders")).toMatch(/Guard.*weakest/s);
});

test("a walk stops in the zone that sets an event off, which fires once, and again after an undo", async () => {
  const club = await hall({ events: [on("Pit is entered", "tell: A gong sounds.")] });

  expect(await club.play("p1: /move to:A1")).toMatch(/moves to A5.*A gong sounds/s);
  await club.play("p1: /game undo");
  await club.restart();
  expect(await club.play("p2: /move to:B5")).toContain("A gong sounds.");
  expect(await club.play("p1: /move to:A1")).toMatch(/^(?!.*gong).*moves to A1/s);
});

test("events that set each other off all fire, once each", async () => {
  const chain = [
    on("the party has Hat", "give Coat"),
    on("the party has Coat", "give Hat"),
    on("Brass key is used", "give Hat"),
  ];
  const club = await hall({ events: chain });

  expect(await club.play("p1: /use thing:Brass key")).toMatch(/gains Hat\..*gains Coat\..*gains Hat, and has 2\./s);
});

test("a deed that can no longer be done is passed over, and only the GM is told what fired", async () => {
  const club = await hall({ events: [on("Brass key is used", "Guard joins players", "tell: A gong sounds.")] });
  await club.play("gm: /character remove name:Guard");

  expect(await club.play("p1: /use thing:Brass key")).toContain("A gong sounds.");
  expect(await club.play("gm: /game recap")).toMatch(
    /An event fires: Brass key is used.*passes over “Guard joins players”/s,
  );
  expect(await club.play("gm: /gm adventure")).toContain("Fired so far: Brass key is used");
  expect(await club.play("p2: /game recap")).not.toContain("event");
});

test("events are the GM's secret, and travel in the GM's export", async () => {
  const club = await hall({ events: [on("Pit is entered", "tell: A gong sounds.")] });

  await club.play("p1: /game export");
  expect(String(club.message.attachments[0]?.bytes)).not.toContain("gong");
  await club.play("gm: /game export", "gm in #den: /game import file:pulp-action.json");
  expect(await club.play("gm in #den: /move to:A1 character:Bruno")).toContain("A gong sounds.");
});

test("the scene under way is saved with its events, and with the parts that they have yet to spawn", async () => {
  const cast = [...HALL.cast, { name: "Hound", stats: "Extra, Strength 2", at: "B7" }];
  const events = [on("Pit is entered", "tell: Woof.", "spawn Hound")];
  const club = await hall({ cast, events, next: "The Cell" });

  await club.play("gm: /gm adventure scene:1 export:True");

  const file = club.transcript.latest.flatMap(({ attachments }) => attachments)[0];
  expect(readAdventure(String(file?.bytes)).scenes[0]).toMatchObject({
    events,
    next: "The Cell",
    cast: [{}, { name: "Hound" }],
  });
});

test("a GM adds an event to the scene under way from the panel, unseen", async () => {
  const club = await hall({});
  await club.play("gm: /gm adventure", "gm: [On the table]", "gm: [Events]", "gm: [Add…]");

  expect(await club.play("gm: {When: Pit is entered; Then: go to Nowhere}")).toContain("no scene called “Nowhere”");
  await club.play("gm: [Try again]");
  expect(await club.play("gm: {When: Pit is entered; Then: hand out Telegram\nwin}")).toMatch(
    /^\(edited, only gm sees this\)(?!.*\n\n\|)/s,
  );
  expect(await club.play("p1: /move to:A1")).toMatch(/Come at once.*Victory to The heroes/s);
});

test.each([
  ["a win", { next: { win: "The Cell", loss: "Garden" } }, ["gm: /scene end winner:The heroes"], "Straw"],
  ["a loss", { next: { win: "The Cell", loss: "Garden" } }, ["gm: /scene end winner:The cast"], "The end: Garden"],
  ["an event", { events: [on("Pit is entered", "go to The Cell")] }, ["p1: /move to:A1"], "Straw"],
  [
    "a goal",
    { next: "Garden", goals: [{ win: "carry Brass key to Pit", side: "players", next: "The Cell" }] },
    ["p1: /use thing:Brass key", "p1: /move to:F5"],
    "Straw",
  ],
])("%s leads where the scene says", async (_, keys, lines, told) => {
  const club = await hall(keys);

  expect(await club.play(...lines, "gm: [Next scene]")).toContain(told);
});

test("a party that has lost comes round in the cell, with half its Vitality", async () => {
  const club = await hall({ next: { loss: "The Cell" } });
  club.dice(...dice(1));
  await club.play(SHOOT, "gm: /gm damage who:players amount:9");

  expect(await club.play("gm: [End scene]", "gm: [Next scene]")).toMatch(
    /half their Vitality: Vera Storm and Bruno.*Straw/s,
  );
});

test("under a GM, a player's choice is put to them", async () => {
  const choices = ["Garden", "The Cell"].map((next) => ({ label: `To ${next}`, next }));
  const club = await hall({ choices });

  expect(await club.play("gm: /scene end winner:The heroes")).toContain("[To Garden] [To The Cell]");
  expect(await club.play("p1: [To The Cell]")).toContain("@gm: @p1 chooses: To The Cell");
  expect(await club.play("gm: [To The Cell]")).toContain("Straw");
});

test("in the panel, links follow a scene's new title, and a scene that is linked to cannot be removed", async () => {
  const club = await hall({ next: "The Cell", events: [on("Pit is entered", "go to The Cell")] });
  await club.play(
    "gm: /scene end",
    "gm: /gm adventure",
    "gm: [Scenes… > 3. The Cell]",
    "gm: [Story…]",
    "gm: {Title: The Pit}",
  );

  expect(await club.play("gm: [Remove]", "gm: [Yes, remove it]")).toContain("Hall would not work then");
  expect(await club.play("gm: /gm adventure")).toContain("[Open The Pit]");
});

test("every phrase of the vocabulary works as its example is written", () => {
  const cast = [{ ...HALL.cast[0], hidden: true }];
  for (const { example } of WHEN)
    expect(() => readAdventure(fileOf({ cast, events: [on(example, "rest")] }))).not.toThrow();
  for (const { example } of THEN) {
    const hidden = example.startsWith("reveal");
    expect(() =>
      readAdventure(fileOf({ ...(hidden && { cast }), events: [on("Pit is entered", example)] })),
    ).not.toThrow();
  }
});

test.each([
  [{ next: "Gardens of Kew" }, "Gardens of Kew", "scenes[0].next: There is no scene called “Gardens of Kew”"],
  [{ next: { loss: "Dungeon" } }, "Dungeon", "scenes[0].next.loss: There is no scene"],
  [{ choices: [{ label: "Up", next: "Attic" }] }, "Attic", "choices[0].next: There is no scene"],
  [
    { next: "Garden", choices: [{ label: "Up", next: "Garden", needs: "Ladder" }] },
    "Ladder",
    "Nothing in the adventure gives",
  ],
  [{ choices: [{ label: "Up", next: "Garden", needs: "Brass key" }] }, '"choices"', "Every choice needs something"],
  [{ goals: [{ win: "fell Guard", next: "Attic" }] }, "Attic", "goals[0].next: There is no scene"],
  [{ events: [on("Pit is entered", "go to Attic")] }, "Attic", "events[0].then[0]: There is no scene"],
  [{ events: [on("Pit is entered", "rest", "reveal Ghost")] }, "Ghost", "events[0].then[1]: "],
  [{ events: [on("Pit is entered", "remove Anvil")] }, "Anvil", "events[0].then[0]: "],
  [{ events: [on("Pit is entered", "Ghost joins players")] }, "Ghost", "events[0].then[0]: "],
  [{ events: [on("Pit is entered", "Guard plans attack Ghost")] }, "Ghost", "events[0].then[0]: "],
  [{ events: [on("Pit is entered", "spawn Ghost")] }, "Ghost", "no part called “Ghost”"],
  [{ events: [on("Pit is entered", "hand out Ghost")] }, "Ghost", "no handout called “Ghost”"],
  [{ events: [on("Pit is entered", "dance a jig")] }, "jig", "An event cannot say “dance a jig”"],
  [{ events: [on("Moat is entered", "rest")] }, "Moat", "no zone called “Moat”"],
  [{ events: [on("Ghost falls", "rest")] }, "Ghost", "no part called “Ghost”"],
  [{ events: [on("the party has Ladder", "rest")] }, "Ladder", "Nothing in the adventure gives"],
  [{ events: [on("it rains", "rest")] }, "it rains", "An event cannot say “it rains”"],
])("a file with %j is refused, with the line", (keys, culprit, cause) => {
  const text = fileOf(keys);
  const line = text.split("\n").findIndex((each) => each.includes(culprit)) + 1;

  expect(() => readAdventure(text)).toThrow(cause);
  expect(() => readAdventure(text)).toThrow(`Line ${line}, `);
});
