import { describe, expect, test } from "vitest";
import { type Club, openClub } from "./club.ts";

const MISS = Array(60).fill(1);
const HIT = Array(60).fill(6);

/** All that has been told so far, with every move. */
async function story(club: Club) {
  await club.play("p1: /game log");
  return String(club.message.attachments[0].bytes).replaceAll(/[*\\]/g, "");
}

/** Where each model stands, as the line-up has it. */
async function cells(club: Club) {
  const lineUp = await club.play("p1: [More…]");
  return Object.fromEntries(
    [...lineUp.matchAll(/([A-Z][\w ]+) ♥ [^\n]*· ([A-Z]+\d+)/g)].map(([, who, at]) => [who, at]),
  );
}

describe.each([
  { rules: "supersystem", hero: "Wildman", friend: "Zoya", sample: " stats:Wildman", easy: "1" },
  { rules: "pulp", hero: "Indiana Jack", friend: "Sparks", sample: "", easy: "simple" },
])("in $rules", ({ rules, hero, friend, sample, easy }) => {
  const quiet = rules === "pulp" ? ["p1: /orders react:never", "gm: /orders character:all react:never"] : [];

  /** A wall parts the Idol from the hero and the Van, with a Gate in it. A Sentry is shut away in the far corner. */
  async function yard(...setting: string[]) {
    const club = await openClub();
    await club.play(
      `gm: /game start rules:${rules} map:14x14`,
      `p1: /character sample name:${hero}`,
      "gm: /gm terrain kind:wall area:A6:N6, M1:M2, N2",
      "gm: /gm object name:Gate kind:door at:C6",
      "gm: /gm object name:Idol kind:prize at:C3",
      "gm: /gm object name:Van kind:zone at:A11:B12",
      `gm: /gm spawn name:Sentry at:N1${sample}`,
      `gm: /gm place who:${hero} at:E9`,
      ...setting,
      "gm: /scene start",
      "gm: /orders character:all plan:hold wake:never",
      ...quiet,
    );
    return club;
  }

  const withFriend = [`p1: /character sample name:${friend}`, `gm: /gm place who:${friend} at:F9`];

  test("take gets the prize through a door, and says when it has", async () => {
    const club = await yard();
    expect(await club.play("p1: /orders plan:take the idol")).toContain(`${hero} has done all that was planned`);
    expect(await story(club)).toMatch(/opens Gate.*picks up Idol/s);
  });

  test.each(["carry Idol to Van", "carry Idol", "take Idol to Van", "take Idol then go Van", "goal", "auto"])(
    "%s wins the scene",
    async (plan) => {
      const club = await yard("gm: /gm goal win:carry Idol to Van side:players");
      await club.play(`p1: /orders plan:${plan} wake:never`);
      expect(await story(club)).toMatch(/picks up Idol.*carry Idol to Van/s);
      expect(await story(club)).toMatch(/🏆|End the scene|🎯/);
    },
  );

  test("go can follow go", async () => {
    const club = await yard();
    expect(await club.play("p1: /orders plan:go H9 then go H12")).toContain("has arrived");
    expect(await story(club)).toMatch(/H9.*H12/s);
  });

  test("a lock is opened with its key, before any roll or blow", async () => {
    const club = await yard(
      "gm: /gm object name:Key kind:prize at:G9",
      "gm: /gm object name:Gate locked:True key:Key toughness:1 vitality:1",
    );
    await club.play("p1: /orders plan:take Key then take Idol");
    expect(await story(club)).toMatch(/unlocks and opens Gate with Key.*picks up Idol/s);
  });

  test.each(["take Idol", "open Gate"])("%s fetches a key that lies loose", async (plan) => {
    const club = await yard("gm: /gm object name:Key kind:prize at:K9", "gm: /gm object name:Gate locked:True key:Key");
    await club.play(`p1: /orders plan:${plan}`);
    expect(await story(club)).toMatch(/picks up Key.*unlocks and opens Gate with Key/s);
  });

  test.each(["goal", "auto"])("%s runs the errand itself when a nearer friend has other orders", async (plan) => {
    const club = await yard(
      ...withFriend,
      `gm: /gm place who:${friend} at:F3`,
      "gm: /gm goal win:carry Idol to Van side:players",
    );
    await club.play(`gm: /gm place who:${hero} at:N14`, `p1: /orders character:${friend} plan:hold wake:never`);
    await club.play(`p1: /orders character:${hero} plan:${plan} wake:never`);
    expect(await story(club)).toContain(`${hero} picks up Idol`);
  });

  test("a player who sleeps through a trap has it sprung once", async () => {
    const club = await yard(`gm: /gm object name:Urn kind:prop at:F9 difficulty:${easy} damage:1`);
    await club.play("p1: /orders saves:roll");
    club.dice(...MISS);
    await club.play("p1: /orders plan:search Urn then hold wake:never");
    expect((await story(club)).match(/search Urn/g)).toHaveLength(1);
  });

  test("keep away does not pace to and fro before a wall", async () => {
    const club = await yard();
    await club.play("p1: /orders plan:keep away");
    const cellsReached = [...(await story(club)).matchAll(/moves \w+ → (\w+)/g)].map(([, cell]) => cell);
    expect(cellsReached).toEqual([...new Set(cellsReached)]);
  });

  test("a flimsy lock is forced, and a stout one is picked", async () => {
    const flimsy = await yard(`gm: /gm object name:Gate locked:True toughness:1 vitality:1 difficulty:${easy}`);
    const stout = await yard(`gm: /gm object name:Gate locked:True toughness:9 vitality:30 difficulty:${easy}`);
    for (const club of [flimsy, stout]) await club.play("p1: /orders plan:open Gate wake:never");
    expect(await story(stout)).toContain("unlocks and opens Gate");
    // Jack's Agility is a better bet than any blow of his.
    expect(await story(flimsy)).toMatch(rules === "pulp" ? /unlocks and opens Gate/ : /Gate is broken open/);
  });

  test("what only the GM could settle wakes the player, and the GM is not asked", async () => {
    const club = await yard("gm: /gm object name:Urn kind:prop at:H9");
    const answer = await club.play("p1: /orders plan:search Urn then go H12");
    expect(answer).toMatch(/@p1: your turn|Plans have stopped/);
    expect(answer).toContain("needs a ruling");
    expect(answer).not.toContain("❓");
    expect(await club.play("p1: [Carry on]")).toContain("has arrived");
  });

  test("a lock that nobody has ruled on is forced instead", async () => {
    const club = await yard("gm: /gm object name:Gate locked:True toughness:2 vitality:2");
    await club.play("p1: /orders plan:take Idol wake:never");
    expect(await story(club)).toMatch(/Gate is broken open.*picks up Idol/s);
  });

  test("a search that has been ruled on is made, and tells what it finds", async () => {
    const club = await yard("gm: /gm object name:Urn kind:prop at:H9 reveals:A brass key.");
    await club.play("p1: /orders plan:search Urn");
    expect(await story(club)).toMatch(/searches Urn.*A brass key/s);
  });

  test("a trap that hurts is not tried again unasked", async () => {
    const club = await yard(`gm: /gm object name:Urn kind:prop at:F9 difficulty:${easy} damage:1`);
    await club.play("p1: /orders saves:roll");
    club.dice(...MISS);
    expect(await club.play("p1: /orders plan:search Urn")).toContain(`${hero} was hurt in trying`);
    expect((await story(club)).match(/search Urn/g)).toHaveLength(1);
  });

  test("take attacks the foe who has the prize, and not the nearer one", async () => {
    const club = await yard(
      "gm: /gm object name:Idol at:K12",
      `gm: /gm spawn name:Thief at:L12${sample}`,
      `gm: /gm spawn name:Idler at:A8${sample}`,
    );
    await club.play("gm: /orders character:Thief plan:take Idol then keep away wake:never", "p1: /done");
    await club.play("p1: /orders plan:take Idol");
    expect(
      /Thief picks up Idol.*?(?:Jack|Wildman) (?:attacks|shoots at|fires at) (\w+)/s.exec(await story(club))?.[1],
    ).toBe("Thief");
  });

  test.each(["hold Van", "go A11"])("%s puts two models inside the zone", async (plan) => {
    const club = await yard(...withFriend);
    await club.play(`p1: /orders plan:${plan}${plan === "go A11" ? " then hold" : ""}`);
    const at = await cells(club);
    for (const name of [hero, friend]) expect(["A11", "A12", "B11", "B12"], name).toContain(at[name]);
  });

  test("hold in a zone never charges out of it", async () => {
    const club = await yard(`gm: /gm spawn name:Lure at:E12${sample}`, `gm: /gm place who:${hero} at:B12`);
    club.dice(...MISS, ...MISS, ...MISS);
    await club.play("p1: /orders plan:hold Van");
    expect(["A11", "A12", "B11", "B12"]).toContain((await cells(club))[hero]);
  });

  test("a guard follows its friend", async () => {
    const club = await yard(...withFriend);
    await club.play(`p1: /orders character:${hero} plan:guard ${friend}`);
    await club.play(`p1: /orders character:${friend} plan:go M13 then hold`);
    expect((await cells(club))[hero]).toMatch(/^[J-N]1[0-4]$/);
  });

  test("a guard attacks the foe by its ward, and not the one by itself", async () => {
    const club = await yard(
      `gm: /gm spawn name:Thief at:M13${sample}`,
      `gm: /gm spawn name:Idler at:A7${sample}`,
      "gm: /gm object name:Idol at:N14",
    );
    await club.play("p1: /orders plan:guard Idol");
    expect(/(?:Jack|Wildman) (?:attacks|shoots at|fires at) (\w+)/.exec(await story(club))?.[1]).toBe("Thief");
  });

  test("a step whose thing is taken away wakes its player, and the rest of the plan stands", async () => {
    const club = await yard(...withFriend, "gm: /gm object name:Urn kind:prop at:N14");
    await club.play("gm: /orders character:all plan:none", "p1: /orders plan:go A14 then search Urn then hold Van");
    await club.play("gm: /gm object name:Urn remove:True");
    expect(await club.play("p1: /orders")).toMatch(/hold Van\*\* · stopped: Urn is gone/);
    expect(await club.play("p1: /orders")).not.toContain("search Urn then");
  });

  test("after an attack, a name that begins like a step is still a target", async () => {
    const club = await yard(`gm: /gm spawn name:Guard count:2 at:A1${sample}`);
    await club.play("gm: /orders character:all plan:none");
    expect(await club.play("p1: /orders plan:attack Sentry then Guard 2 then guard Idol")).toContain(
      "**attack Sentry then Guard 2 then guard Idol**",
    );
  });

  test.each([
    ["take Gate", "Gate is a door. Try open Gate"],
    ["hold Idol", "Idol is a prize. Try take Idol"],
    ["carry Idol", "Say where Idol goes"],
    ["carry Idol to Mars", "“Mars” is not a cell"],
    ["take McGuffin", "McGuffin"],
    ["take Relic", "Relic"],
  ])("%s is refused, and tells of nothing hidden", async (plan, why) => {
    const club = await yard("gm: /gm object name:Relic kind:prize at:H3 hidden:True");
    const answer = await club.play(`p1: /orders plan:${plan}`);
    expect(answer).toContain(why);
    expect(answer.replace("“Relic”", "")).not.toContain("Relic");
    expect(await club.play("p1: /orders")).toContain("no plan");
  });

  test.each(["carry Idol to Van", "goal", "auto"])("with no map, %s wins the scene", async (plan) => {
    const club = await openClub();
    await club.play(
      `gm: /game start rules:${rules} map:none`,
      `p1: /character sample name:${hero}`,
      "gm: /gm object name:Idol kind:prize at:14",
      "gm: /gm object name:Van kind:zone at:10",
      "gm: /gm goal win:carry Idol to Van side:players",
      `gm: /gm spawn name:Sentry at:200${sample}`,
      "gm: /scene start",
      "gm: /orders character:all plan:hold wake:never",
      ...quiet,
      `p1: /orders plan:${plan}`,
    );
    expect(await story(club)).toMatch(/picks up Idol.*carry Idol to Van/s);
  });

  describe("by taps", () => {
    test("a scene with a goal leads with it, and its things are in the menus", async () => {
      const club = await yard(...withFriend, "gm: /gm goal win:carry Idol to Van side:players");
      const panel = await club.play("p1: [Plan…]");
      expect(panel).toMatch(/\n\[Play for the goal\] /);
      expect(panel).toContain(`Carry Idol to Van | Take Idol | Hold Van | Open Gate | Guard ${hero} | Guard ${friend}`);
    });

    test("one visit gives each model its own steps, and only their player sees the way on a map", async () => {
      const club = await yard(...withFriend, `gm: /gm place who:${hero} at:N14`);
      await club.play("gm: /orders character:all plan:none", "p1: [Plan…]", `p1: [Plan for… > ${hero}]`);
      await club.play(
        "p1: [Take, hold, guard… > Take Idol]",
        "p1: [Add a step…]",
        "p1: [Take, hold, guard… > Hold Van]",
      );
      const panel = await club.play(
        `p1: [Next: ${friend}]`,
        "p1: [Attack… > Sentry]",
        "p1: [Plan for… > All my models]",
      );

      expect(panel).toMatch(
        new RegExp(`${hero}: \\*\\*take Idol then hold Van\\*\\*.*${friend}: \\*\\*attack Sentry`, "s"),
      );
      expect(club.message.attachments).toHaveLength(1);
      expect(club.message.onlyFor).toBeTruthy();
    });
  });
});

describe("in SuperSystem", () => {
  /** Ann, who has these powers, is up with her Friend. Brute stands still. */
  async function field(powers: string, places: Record<string, string>, ...setting: string[]) {
    const club = await openClub();
    const stats = "Stk 5 Str 4 Dge 4 Tou 4 Mnd 3 Res 3 Sen 3 AP 8 Vitality 8";
    await club.play(
      "gm: /game start rules:supersystem map:36x36",
      `p1: /character create name:Ann stats:${stats}, ${powers}`,
      "p1: /character sample name:Wildman as:Friend",
      "p2: /character sample name:Wildman as:Brute",
      "p1: /orders initiative:first",
      "p2: /orders initiative:last",
      "gm: /scene start",
      ...Object.entries(places).map(([who, at]) => `gm: /gm place who:${who} at:${at}`),
      ...setting,
    );
    return club;
  }

  test("keep away shoots, and then backs off", async () => {
    const club = await field("Ranged Attack 6D", { Ann: "R18", Brute: "R10" });
    club.dice(...MISS);
    await club.play("p1: /orders character:Ann plan:keep away");
    expect(await story(club)).toMatch(/Ann shoots at Brute.*Ann moves R18 → [Q-S]23/s);
  });

  test("keep away stays in a fight, rather than give a free attack", async () => {
    const club = await field("Ranged Attack 6D", { Ann: "R11", Brute: "R10" });
    club.dice(...MISS);
    await club.play("p1: /orders character:Ann plan:keep away");
    expect(await story(club)).toMatch(/Ann \w+ (at )?Brute/);
    expect(await story(club)).not.toContain("Ann moves");
  });

  test.each(["guard Friend", "attack nearest", "goal"])("%s heals a friend, when that is best", async (plan) => {
    const places = { Ann: "A36", Friend: "C36", Brute: "AJ1" };
    const club = await field("Mend 6D (close, heals)", places, "gm: /gm damage who:Friend amount:5");
    club.dice(...HIT);
    await club.play(`p1: /orders character:Ann plan:${plan}`);
    expect(await story(club)).toMatch(/Ann .*Mend.*Friend/);
  });

  test.each([
    ["attack Brute", /by Blink.*Ann attacks Brute/s],
    ["go R9", /Ann moves R20 → R9.*by Blink/],
  ])("%s teleports past a wall", async (plan, told) => {
    const places = { Ann: "R20", Brute: "R8" };
    const club = await field("Blink (teleports 15)", places, "gm: /gm terrain kind:wall area:A14:AJ14");
    await club.play(`p1: /orders character:Ann plan:${plan}`);
    expect(await story(club)).toMatch(told);
  });

  test("a limited power is used while it lasts", async () => {
    const club = await field("Ranged Attack 2D, Nova 12D (ranged, uses 1)", { Ann: "R18", Brute: "R10" });
    club.dice(...MISS, ...MISS);
    await club.play("p1: /orders character:Ann plan:goal");
    expect(await story(club)).toContain("Nova");
  });

  test("a plan for the goal sleeps through a fall, until half its side is out", async () => {
    const club = await openClub();
    await club.play("gm: /game start rules:supersystem map:36x36", "p2: /character sample name:Zoya");
    for (const name of ["A", "B", "C", "D"]) await club.play(`p1: /character sample name:Zoya as:Twin ${name}`);
    await club.play("p1: /orders initiative:last", "p2: /orders initiative:first", "gm: /scene start");
    await club.play("p1: /orders plan:goal", "gm: /gm damage who:Twin A amount:99");
    expect(await club.play("p2: /done")).not.toContain("stopped");
    expect(await club.play("gm: /gm damage who:Twin B amount:99", "p2: /done")).toContain("as Twin B is out");
  });

  test("a plan goes with its player's erasure, and does not come back for whoever takes their team", async () => {
    const club = await field("Ranged Attack 6D", { Ann: "R18", Brute: "R10" });
    await club.play("p2: /orders plan:go A1 then goal", "p2: /privacy", "p2: [Erase me…]", "p2: [Erase me for good]");
    await club.wait(60_000);
    await club.play("p3: /game claim team:Team Brute", "p1: /done character:Ann");
    expect(await club.play("p3: /orders")).toContain("Brute: no plan");
    expect(await story(club)).not.toContain("Brute moves");
  });

  test("auto plays a spar to its end, which the card says comes within 40 rounds", async () => {
    const club = await openClub();
    expect(await club.play("p1: /spar as:Zoya against:Zoya")).toContain("Round 1 of 40");
    expect(await club.play("p1: /orders plan:auto")).toMatch(/🏆|ends in a draw/);
    expect(await club.play("p1: [Rematch]")).toContain("Round 1 of 40");
    expect(await club.play("p1: /game settings setting:rounds value:5", "p1: /turn")).toContain(" of 5");
  });
});

describe("in Pulp Action", () => {
  test("a squad's point goes to the member who can shoot, and not the first who would walk", async () => {
    const club = await openClub();
    await club.play(
      "gm: /game start rules:pulp map:20x20",
      "p1: /character sample name:Bruno",
      "p1: /character sample name:Sparks",
      "p1: /team edit squads:Bruno, Sparks",
      "gm: /gm terrain kind:wall area:A16:F16",
      "gm: /gm spawn name:Thug at:C13",
      "gm: /gm place who:Bruno at:A19",
      "gm: /gm place who:Sparks at:H13",
      "gm: /scene start",
      "gm: /orders character:all react:never",
    );
    await club.play("p1: /orders plan:attack Thug");
    expect(/By the plan of.*?(Bruno|Sparks)/s.exec(await story(club))?.[1]).toBe("Sparks");
  });

  test.each(["12x12", "none"])("a cast on auto plays for its GM, and for a hero who is away (map: %s)", async (map) => {
    const club = await openClub();
    await club.play(
      `gm: /game start rules:pulp map:${map}`,
      "p1: /character sample name:Vera Storm",
      "gm: /gm spawn name:Thug count:3",
      "gm: /scene start",
      "gm: /orders plan:auto",
    );
    expect(await club.play("p1: /done")).toMatch(/Thug 1, Thug 2 and Thug 3 are about to/);

    await club.play("p1: /orders plan:auto", "p1: /away");
    expect(await club.play("gm: /turn")).toContain("End the scene, or play on?");
  });

  test("with no map, the card tells both of a runner's moves, and how far there is to go", async () => {
    const club = await openClub();
    await club.play(
      "gm: /game start rules:pulp map:none",
      "p1: /character sample name:Indiana Jack",
      "gm: /gm spawn name:Thug at:200",
      "gm: /gm object name:Highway kind:zone at:100",
      "gm: /scene start",
      "gm: /orders character:all react:never",
    );
    expect(await club.play("p1: /orders plan:go Highway")).toMatch(/moves 10 cm, then 10 cm.*Jack 80 cm to go/s);
  });

  test("keep away backs out of a foe's reach before it shoots", async () => {
    const club = await openClub();
    await club.play(
      "gm: /game start rules:pulp map:30x30",
      "p1: /character sample name:Vera Storm",
      "gm: /gm spawn name:Thug at:O13",
      "gm: /gm place who:Vera at:O15",
      "gm: /scene start",
      "gm: /orders character:all react:never",
    );
    await club.play("p1: /orders plan:keep away");
    expect(await story(club)).toMatch(/Vera Storm moves.*Vera Storm [^\n]*Thug/s);
  });

  test("a cast on auto fights a hero on auto, and nobody is asked a thing until it is over", async () => {
    const club = await openClub();
    await club.play(
      "gm: /game start rules:pulp map:12x12",
      "p1: /character sample name:Vera Storm",
      "gm: /gm spawn name:Thug count:3",
      "gm: /scene start",
      "gm: /orders plan:auto",
    );
    expect(await club.play("p1: /orders plan:auto")).toContain("End the scene, or play on?");
  });
});
