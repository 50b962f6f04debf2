import { describe, expect, test } from "vitest";
import { DAY, openClub } from "./club.ts";

const SIXES = Array(30).fill(6);

/** A hall with a desk and a porch, and behind a locked door a study with an idol. */
async function house(rules: string, ...more: string[]) {
  const club = await openClub();
  const pulp = rules === "pulp";
  const [skill, level] = pulp ? ["skill:intuition", "difficulty:normal"] : ["skill:sense", "difficulty:2"];
  const stats = pulp
    ? "intuition 3, weapons 3, luck 2, carries Pistol"
    : "Stk 6 Str 4 Dge 3 Tou 3 Mnd 3 Res 3 Sen 3 AP 4 Vitality 4, Ranged Attack 5D, Mend 3D (close, heals)";
  await club.play(
    `gm: /game start rules:${rules} map:24x10`,
    `p1: /character create name:Ann stats:${stats}`,
    `p2: /character create name:Bob stats:${stats}`,
    "p1: /team edit side:Sleuths",
    "p2: /team edit side:Sleuths",
    "gm: /gm terrain kind:wall area:A5:X5",
    `gm: /gm object name:Study door kind:door at:G5 locked:True toughness:3 vitality:1 ${skill} ${level} failure:A dart! damage:1`,
    `gm: /gm object name:Desk kind:prop at:B9 ${skill} ${level} reveals:A letter.`,
    "gm: /gm object name:Idol kind:prize at:M2",
    "gm: /gm object name:Porch kind:zone at:W9:X10",
    "gm: /gm place who:Ann at:U10",
    "gm: /gm place who:Bob at:V10",
    "gm: /gm goal win:carry Idol to Porch side:players",
    ...more,
  );
  return club;
}

describe.each([
  { rules: "pulp", round: "Round", foe: "Guard stats:weapons 1" },
  { rules: "supersystem", round: "Round", foe: "Guard stats:Wildman" },
])("a scene of $rules without turns", ({ rules, round, foe }) => {
  test("anyone acts at any time, by buttons that act for whoever presses them, and nobody is awaited", async () => {
    const club = await house(rules);
    const card = await club.play("gm: /scene start turns:False");
    expect(card).toContain("No turns");
    expect(card).toContain("[Unlock Study door] [Search Desk] [Go to Porch]");
    // The idol is behind a shut door.
    expect(card).not.toContain("Take Idol");
    const first = club.seen;
    expect(await club.wait(5 * DAY)).toBe("");

    club.dice(...SIXES);
    const searched = await club.play("p2: [Search Desk]");
    expect(searched).toMatch(/\*\*Bob\*\* moves to C\d+/);
    expect(searched).toContain("A letter.");
    // Her screen has not caught up with Bob's move.
    expect(await club.press("p1: [Unlock Study door]", first)).toContain("Ann unlocks and opens Study door");
    await club.restart(DAY);
    expect(await club.play("p1: [Take Idol]")).toContain("Ann picks up Idol");
    expect(await club.play("p1: /use thing:Idol to:Bob")).toContain("Ann hands Idol to Bob");
    expect(await club.play("p2: [Leave by Porch]")).toContain("Victory to Sleuths");
  });

  test("a failed try springs its trap, and cannot be repeated, even by leaving and coming back", async () => {
    const club = await house(rules, "gm: /scene start turns:False");
    club.dice(...Array(12).fill(1));
    const failed = await club.play("p1: /use thing:Study door");
    expect(failed).toContain("A dart!");
    expect(failed).toContain("Ann loses 1 Vitality");
    expect(failed).toContain("Tried in vain: Study door (Ann)");

    await club.play("p1: /scene leave", "gm: /scene join who:Ann");
    expect(await club.play("p1: /use thing:Study door")).toContain("Ann has tried Study door already");
    const asked = await club.play("p1: /act doing:lift it off its hinges skill:strength target:Study door");
    expect(asked).toContain("how hard is it for **Ann** to “lift it off its hinges” with Strength");
    // That holds nobody up.
    expect(await club.play("p2: /move to:Desk")).toContain("**Bob** moves");
    expect(await club.play("gm: [Answer…]", "gm: [Automatic]")).toContain("Ann unlocks and opens Study door");
  });

  test("force is a try of its own, starts no fight, and a rest allows another", async () => {
    const club = await house(rules, "gm: /scene start turns:False");
    club.dice(...Array(rules === "pulp" ? 6 : 7).fill(1));
    const blow = await club.play("p1: /attack target:Study door approach:True");
    expect(blow).toContain("No turns");
    expect(blow).not.toContain("broken");
    expect(await club.play("p1: /attack target:Study door")).toContain("Ann has tried force on Study door already");
    expect(await club.play("gm: /gm rest", "p1: /attack target:Study door")).not.toContain("already");
  });

  test("a long walk looks about as so many moves would, and halts at what it finds", async () => {
    const club = await house(rules, `gm: /gm spawn name:${foe} at:A6 hidden:True`, "gm: /scene start turns:False");
    club.dice(...SIXES);
    const walk = await club.play("p1: [Search Desk]");

    expect(walk).toMatch(/\*\*Ann\*\* moves to [QR]10/);
    expect(walk).toContain("Out of hiding: Guard at A6");
    expect(walk).not.toContain("A letter.");
    expect(await club.play("p1: [Search Desk]")).toContain("A letter.");
  });

  test("a walk that notices nothing gives nothing away", async () => {
    const walks = [];
    for (const secret of [[], [`gm: /gm spawn name:${foe} at:K6 hidden:True`]]) {
      const club = await house(rules, ...secret, "gm: /scene start turns:False");
      club.dice(...Array(9).fill(1));
      walks.push(await club.play("p1: /move to:Desk"));
    }
    expect(walks[1]).toBe(walks[0]);
  });

  test("an attack starts the fight where everyone stands, and when it is over play is free again", async () => {
    const club = await house(rules, `gm: /gm spawn name:${foe} at:P7`, "gm: /scene start turns:False");
    await club.play("p1: /move to:R7");
    club.dice(3, 6, ...Array(6).fill(1));
    const fight = await club.play("p1: /attack target:Guard");
    expect(fight).toMatch(/The fight begins.*\*\*Ann\*\* (misses|hits) \*\*Guard\*\*/s);
    expect(fight).toContain(`${round} 1 · @p1`);
    expect(await club.play("p2: /move to:Desk")).toContain("It is the turn of Ann");
    expect(await club.play("p1: [More…]")).toMatch(/Ann ♥ \d\/\d · R7/);

    await club.play("gm: /gm set who:Bob conditions:stunned");
    const over = await club.play("gm: /gm damage who:Guard amount:20");
    expect(over).toContain("The fight is over");
    expect(over).toContain("Bob is no longer stunned");
    expect(over).not.toContain("Victory");
    expect(await club.play("p2: /move to:Desk")).toContain("**Bob** moves");
    expect(await club.play("gm: /game undo", "gm: /game undo")).toContain(`${round} 1`);
  });

  test("the GM starts the turns with no foe in sight, and stops them; a player can do neither", async () => {
    const club = await house(rules, "gm: /scene start turns:False");
    expect(await club.play("p1: [Start the fight]")).toContain("Only the GM can start or stop the turns");
    expect(await club.play("p1: /done")).toContain("This scene has no turns");
    expect(await club.play("gm: /scene start")).toContain("/scene start turns:True");

    expect(await club.play("gm: [Start the fight]")).toContain(`${round} 1`);
    expect(await club.play("gm: /scene start turns:True")).toContain("is played in turns already");
    expect(await club.play("gm: /scene start turns:False")).toContain("No turns");
    // A round that was cut short has not been lasted through, and is played again.
    expect(await club.play("gm: /scene start turns:True")).toContain(`${round} 1`);
  });

  test("whoever walks away gives up a try that waits for the GM, and is told", async () => {
    const club = await house(rules, "gm: /gm object name:Safe kind:prop at:P9", "gm: /scene start turns:False");
    expect(await club.play("p1: /use thing:Safe")).toContain("@gm");

    expect(await club.play("p1: /move to:Desk")).toContain("action is withdrawn, unrolled: search Safe");
  });

  test("a witness who is won over goes where a player leads, by a word or by the way out", async () => {
    const club = await house(
      rules,
      `gm: /gm spawn name:Witness stats:${rules === "pulp" ? "luck 1" : "Zoya"} side:none at:P7`,
      "gm: /gm object name:Witness difficulty:automatic joins:players",
      "gm: /gm goal win:get Witness off the south edge",
      "gm: /scene start turns:False",
    );
    expect(await club.play("p1: /move to:M7 character:Witness")).toContain("not yours");
    await club.play("p1: [Talk to Witness]");

    expect(await club.play("p2: /move to:M7 character:Witness")).toContain("**Witness** moves to M7");
    expect(await club.play("p1: [Leave by the south edge]")).toContain("Victory to Sleuths");
  });

  test("players who have named no side are allies, and a latecomer comes in beside them", async () => {
    const club = await openClub();
    const [one, two, three] = rules === "pulp" ? ["Bruno", "Vera", "Duke"] : ["Wildman", "Zoya", "Doc Shock"];
    await club.play(
      `gm: /game start rules:${rules} map:20x20`,
      `p1: /character sample name:${one}`,
      `p2: /character sample name:${two}`,
      `gm: /gm spawn name:${foe} at:T1`,
      "gm: /gm place who:players at:C3:D3",
      "gm: /scene start turns:False",
      `p3: /character sample name:${three}`,
      `gm: /scene join who:${three}`,
    );
    expect(await club.play("p3: [More…]")).toMatch(new RegExp(`${three}[^\\n]* · [B-D][2-4]\\b`));

    expect(await club.play("gm: [Start the fight]", "gm: /gm damage who:Guard amount:20")).toContain("No turns");
  });

  test("a key opens its door from a fallen friend's pocket, and is not used up by a second try", async () => {
    const keyed = ["gm: /gm object name:Study door key:brass key", "gm: /gm award who:Ann item:brass key"];
    const club = await house(rules, ...keyed, "gm: /scene start turns:False", "gm: /gm damage who:Ann amount:20");
    expect(await club.play("p2: /use thing:Study door")).toContain("opens Study door with Brass key");

    expect(await club.play("gm: /gm rest", "p1: /use thing:brass key")).toContain("Brass key is kept");
  });

  test("prizes of one name from two unnamed scenes are two, and one in a player's hands can be exported", async () => {
    const club = await house(rules);
    for (const who of ["p1", "p2"]) {
      await club.play(
        "gm: /gm object name:Clue kind:prize at:P9",
        "gm: /scene start turns:False",
        `${who}: /use thing:Clue`,
      );
      expect(await club.play(`${who}: /use thing:Clue luck:True`)).toContain("nothing to roll");
      if (who === "p1") expect(await club.play("gm: /gm adventure export:True name:House")).toContain("house.json");
      await club.play("gm: /scene end");
    }

    for (const who of ["p1", "p2"]) expect(await club.play(`${who}: /character show`)).toContain("Clue");
  });

  test("it is lost when every hero has fallen", async () => {
    const club = await house(rules, `gm: /gm spawn name:${foe} at:P7`, "gm: /scene start turns:False");
    expect(await club.play("gm: /gm damage who:players amount:20")).toContain("Victory to The cast");
  });

  test("it is saved in an adventure, and opens without turns in another game", async () => {
    const club = await house(rules, "gm: /scene start turns:False", "gm: /gm adventure export:True name:House");
    const opened = await club.play(
      `gm in #table/den: /game start rules:${rules}`,
      `p1 in #table/den: /character sample name:${rules === "pulp" ? "Duke Malone" : "Warbot"}`,
      "gm in #table/den: /gm adventure file:house.json",
    );
    expect(opened).toContain("No turns");
    expect(opened).toContain("[Search Desk]");
  });
});

test("when everyone has failed, the card offers Luck and force, and a failure with Luck costs some", async () => {
  const club = await house("pulp", "gm: /scene start turns:False");
  club.dice(...Array(40).fill(1));
  const card = await club.play("p1: [Unlock Study door]", "p2: [Unlock Study door]");
  expect(card).toContain("[Unlock Study door with Luck] [Break Study door]");

  await club.play("p1: [Unlock Study door with Luck]");
  expect(await club.play("p1: /character show")).toContain("Luck 1/2");
});

test("a healer has one try at each patient, until another fight", async () => {
  const club = await house("supersystem", "gm: /scene start turns:False", "gm: /gm damage who:Bob amount:3");
  club.dice(4, 1, 1);
  expect(await club.play("p1: /attack target:Bob with:Mend")).toContain("No turns");
  expect(await club.play("p1: /attack target:Bob with:Mend")).toContain("Ann has done what they can for Bob already");
  await club.play("gm: /scene start turns:True", "gm: /scene start turns:False");
  expect(await club.play("p1: /attack target:Bob with:Mend")).not.toContain("already");
});

test("a Pulp fight that began in turns can go on to free play", async () => {
  const club = await house("pulp", "gm: /gm goal win:carry Idol to Porch side:players remove:True");
  await club.play("gm: /gm spawn name:Guard at:P7", "gm: /scene start", "gm: /gm damage who:Guard amount:1");
  expect(await club.play("gm: [Free play]")).toContain("[Search Desk]");
});

test("a player with several models acts with their default, and picks another under More…", async () => {
  const club = await house("pulp", "p1: /character create name:Cub rank:sidekick stats:intuition 3");
  await club.play("gm: /scene start turns:False");
  club.dice(...Array(6).fill(1), ...SIXES);
  expect(await club.play("p1: [Search Desk]")).toContain("**Ann**, search Desk: failure");
  const picked = await club.play("p1: [More…]", "p1: [Pick another model… > Cub]", "p1: [Try… > Search Desk]");
  expect(picked).toContain("Cub searches Desk");
  expect(await club.play("p1: [Go to Porch]")).toMatch(/\*\*Ann\*\* moves to W.*\*\*Cub\*\* moves to [WX]/s);
});

test("with no map, a model goes the whole way to a thing, and the card's forms are for whoever presses", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp map:none",
    "p1: /character sample name:Indiana Jack",
    "p2: /character sample name:Duke Malone",
    "gm: /gm object name:Well kind:prop at:50 reveals:A rope.",
    "gm: /gm spawn name:Guard at:10",
    "gm: /scene start turns:False",
  );
  expect(await club.play("p3: [Act…]")).toContain("You have no character here yet");
  expect(await club.play("gm: [Search Well]")).toContain("Each player does that for their own character");
  expect(await club.play("p1: [Search Well]")).toMatch(/moves 50 cm.*A rope/s);
  expect(await club.play("p2: [Attack…]")).toContain("Duke Malone attacks");
  expect(await club.play("p2: {Target: Guard}")).toContain("The fight begins");
});
