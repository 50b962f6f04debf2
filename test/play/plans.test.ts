import { describe, expect, onTestFinished, test, vi } from "vitest";
import { textOf } from "../../bench/bots.ts";
import { findModel } from "../../src/rules/state/lookup.ts";
import { superSystem } from "../../src/rules/supersystem/rule-set.ts";
import { expedition, pinged } from "../over-weeks/games.ts";
import type { Club } from "./club.ts";
import { DAY, openClub } from "./club.ts";

const MISS = Array.from({ length: 40 }, () => 1);

/** Wildman and Doc Shock (p1) against Zoya and Warbot (p2). Doc wins the initiative, and p1 is asked who goes first. */
async function battle(places: Record<string, string> = {}, map = "36x36", p2 = "p2") {
  const club = await openClub();
  await club.play(
    `gm: /game start rules:supersystem map:${map}`,
    "p1: /character sample name:Wildman",
    "p1: /character sample name:Doc Shock",
    `${p2}: /character sample name:Zoya`,
    `${p2}: /character sample name:Warbot`,
  );
  club.dice(6, 6, 6, 1, 1, 1);
  await club.play(
    "gm: /scene start",
    ...Object.entries(places).map(([who, at]) => `gm: /gm place who:${who} at:${at}`),
  );
  return club;
}

const CLOSE = { Wildman: "J12", Doc: "B12", Zoya: "J8", Warbot: "M8" };
const publicly = (club: Club) => club.standIn.as("p3").messages().map(textOf).join("\n");

describe("a plan", () => {
  test("plays at once, spares its side the initiative, and is told in a line with the dice a tap away", async () => {
    const club = await battle(CLOSE);
    const answer = await club.play("p1: /orders plan:attack Zoya");
    expect(answer).toMatch(/^\(only p1 sees this\)\n.*Your plans.*@p2: your turn/s);
    expect(answer).toMatch(/\*\*Wildman\*\* (hits|misses) \*\*Zoya\*\*/);
    expect(answer).not.toContain("Strike 8D");
    expect(await club.play("p2: [Dice]")).toMatch(/\*\*Wildman\*\* moves J12.*Strike 8D\[1\]/s);
  });

  test("goes first if it can attack now, ahead of one that was given earlier, and lasts through a restart", async () => {
    const club = await battle(CLOSE);
    await club.play(
      "p1: [Team Zoya first]",
      "p1: /orders character:Wildman plan:go A36",
      "p1: /orders character:Doc plan:attack Warbot",
    );
    await club.restart(DAY);
    const answer = await club.play("p2: /done character:Zoya");
    expect(answer).toMatch(/Doc Shock\*\* (hits|misses|puts) \*\*Warbot/);
    expect(answer).not.toMatch(/Wildman\*\* moves/);
  });

  test("takes as many turns as the way needs, and says when it has arrived", async () => {
    const club = await battle({ Wildman: "A30", Doc: "B30", Zoya: "AJ1", Warbot: "AI1" });
    await club.play("gm: /gm terrain kind:wall area:AG1:AG3, AG3:AJ3", "p2: /orders plan:hold");
    const answer = await club.play("p1: /orders character:Doc plan:hold", "p1: /orders character:Wildman plan:go Y30");
    expect(answer).toMatch(/moves to K30.*Round 2.*moves to U30.*moves to Y30.*Round 3.*Wildman has arrived/s);
  });

  test("measures nothing in advance: it shoots, is told the range, and then closes", async () => {
    const club = await battle({ Doc: "A36", Warbot: "AJ1" });
    const answer = await club.playForDice("p1: /orders character:Doc plan:attack Warbot", "p1: [Team Wildman first]");
    expect(answer).toMatch(/Doc Shock\*\* shoots at \*\*Warbot.*beyond 30″.*Doc Shock\*\* moves A36/s);
  });

  test("closes for a hard blow, where it could have stood and made a feeble shot", async () => {
    const club = await battle(CLOSE);
    await club.play("gm: /character edit name:Wildman stats:Ranged Attack 1D");
    expect(
      await club.playForDice("p1: /orders character:Wildman plan:attack Zoya", "p1: [Team Wildman first]"),
    ).toMatch(/\*\*Wildman\*\* moves J12.*\*\*Wildman\*\* attacks \*\*Zoya\*\*/s);
  });

  test("works with no map, saying what range it takes", async () => {
    const club = await battle({}, "none");
    expect(await club.play("p1: [Team Wildman first]", "p1: /orders character:Wildman plan:attack Zoya")).toMatch(
      /Zoya is taken to be 12″ from Wildman.*Wildman\*\* moves 10″/s,
    );
  });

  test("can grab", async () => {
    const club = await battle(CLOSE);
    expect(await club.play("p1: /orders plan:attack Zoya with grab")).toMatch(/(grabs|fails to grab) \*\*Zoya/);
  });

  test.each([
    ["attack Nobody", "no character called"],
    ["attack Doc", "on Wildman's side"],
    ["attack Warbot", "Warbot is out"],
    ["attack Zoya with mental", "has no mental attack"],
    ["go ZZ99", "off the battlefield"],
    ["hold then attack Zoya", "Nothing can follow"],
    ["goal then hold", "Nothing can follow “goal”"],
    ["take Idol", "This scene has no prize"],
    ["guard Zoya", "Zoya is a foe"],
    ["go A1, go A2, go A3, go A4, go A5, go A6, go A7, go A8, hold", "at most 8 steps"],
    ["dance", "Try attack Zoya then Warbot"],
  ])("that cannot begin is refused: %s", async (plan, why) => {
    const club = await battle();
    await club.play("gm: /gm damage who:Warbot amount:99");
    expect(await club.play(`p1: /orders plan:${plan}`)).toContain(why);
    expect(await club.play("p1: /orders")).toContain("no plan");
  });

  test("ends with the scene", async () => {
    const club = await battle();
    await club.play("p2: /orders plan:attack nearest", "gm: /scene end", "gm: /scene start");
    expect(await club.play("p2: /orders")).toContain("Zoya and Warbot: no plan");
  });
});

describe("a plan wakes its player, with one ping and a button", () => {
  test("when its last named target is out", async () => {
    const club = await battle(CLOSE);
    await club.play("p1: [Team Zoya first]", "p1: /orders plan:attack Warbot", "gm: /gm damage who:Warbot amount:99");
    expect(await club.play("p2: /done")).toMatch(
      /@p1: your turn with Wildman and Doc Shock \(your plans have stopped, as Wildman has no target left and Doc Shock has no target left/,
    );
    expect(pinged(club)).toHaveLength(1);
    expect(await club.play("p1: [Carry on]")).toMatch(/Wildman\*\* hits \*\*Zoya/);
  });

  test("when one of theirs goes out, but not for one that was out already", async () => {
    const club = await battle(CLOSE);
    await club.play("p1: [Team Zoya first]", "p1: /orders plan:attack Zoya", "gm: /gm damage who:Doc amount:99");
    expect(await club.play("p2: /done character:Zoya")).toContain("as Doc Shock is out");
    expect(await club.play("p1: /orders plan:attack Zoya")).not.toContain("stopped");
  });

  test("before it gives a free attack, which carrying on accepts", async () => {
    const club = await battle({ ...CLOSE, Wildman: "J9" });
    await club.play("p1: [Team Wildman first]");
    expect(await club.play("p1: /orders character:Wildman plan:attack Warbot")).toContain("would give a free attack");
    expect(await club.play("p1: [Carry on]")).toMatch(/Zoya\*\*, with a free attack,/);
  });

  test("when its target is walled off", async () => {
    const club = await battle({ ...CLOSE, Warbot: "A1", Wildman: "C1" });
    await club.play("gm: /gm terrain kind:wall area:B1:B2, A2", "p1: [Team Wildman first]");
    expect(await club.play("p1: /orders character:Wildman plan:attack Warbot")).toContain("can find no way on");
  });

  test("after five rounds without them", async () => {
    const club = await battle({ Wildman: "A1", Doc: "A2", Zoya: "AJ36", Warbot: "AI36" });
    await club.play("gm: /gm terrain kind:wall area:R1:R36", "p2: /orders plan:hold wake:never");
    await club.play("p1: /orders character:Doc plan:hold");
    expect(await club.play("p1: /orders character:Wildman plan:go A36 then go Q1")).toMatch(
      /Round 7.*5 rounds have gone by without you/s,
    );
  });

  test.each(["usual", "never"])("after two rounds that change nothing, with wake:%s", async (wake) => {
    const club = await battle({ Wildman: "A1", Doc: "A2", Zoya: "AJ36", Warbot: "AI36" });
    await club.play("gm: /gm terrain kind:wall area:R1:R36", "p2: /orders plan:hold", "p2: /away");
    const answer = await club.play(`p1: /orders plan:hold wake:${wake}`);
    expect(answer).toMatch(/Round 3.*Plans have stopped: 2 rounds have changed nothing, with no attack/s);
    expect(answer).not.toContain("Round 4");
  });

  test("or the game pauses, if two rounds change nothing and everyone is away", async () => {
    const club = await battle({ Wildman: "A1", Doc: "A2", Zoya: "AJ36", Warbot: "AI36" });
    await club.play("gm: /gm terrain kind:wall area:R1:R36", "p2: /orders plan:hold", "p2: /away");
    await club.play("p1: /orders character:Doc plan:hold", "p1: /away");
    await club.play("p1: /orders plan:hold", "gm: /game resume");
    expect(club.query("select status from games")).toEqual([{ status: "paused" }]);
    expect(await club.play("gm: /turn")).toMatch(/Round [2-9]\b/);
  });

  test("after two rounds of attacks that do nothing, unless they asked to sleep", async () => {
    const club = await battle(CLOSE);
    await club.play("p2: /orders plan:hold wake:never");
    club.dice(...Array(300).fill(1));
    expect(await club.play("p1: /orders plan:hold")).toMatch(
      /Plans have stopped: 2 rounds of attacks have done no lasting harm/,
    );
  });

  test("at half Vitality, if they ask", async () => {
    const club = await battle(CLOSE);
    await club.play("p1: [Team Zoya first]", "p1: /orders plan:hold wake:hurt", "gm: /gm damage who:Wildman amount:4");
    expect(await club.play("p2: /done character:Zoya", "p2: /done")).toContain("Wildman is down to half Vitality");
  });

  test.each(["p1: /orders wake:never", "p1: /away"])(
    "but after “%s” it falls back on the nearest foe",
    async (line) => {
      const club = await battle(CLOSE);
      await club.play(
        "p1: [Team Zoya first]",
        "p1: /orders plan:attack Warbot",
        line,
        "gm: /gm damage who:Warbot amount:99",
      );
      expect(await club.play("p2: /done")).toMatch(/Wildman\*\* hits \*\*Zoya/);
    },
  );
});

test("plans are secret from an opponent, even one who is the GM", async () => {
  const club = await battle(CLOSE, "36x36", "gm");
  await club.play("p1: [Team Zoya first]");
  const look = async () => {
    const seen = [publicly(club)];
    for (const command of ["/game status", "/game recap", "/orders character:Wildman", "/game log", "/game export"]) {
      seen.push(
        await club.play(`gm: ${command}`),
        ...club.transcript.latest.flatMap(({ attachments }) => attachments.map(({ bytes }) => String(bytes))),
      );
    }
    return seen.map((text) => text.replace(/asked .*? ago/g, ""));
  };
  const before = await look();
  await club.play("p1: /orders plan:go A1 then attack Warbot");
  expect(await look()).toEqual(before);
  expect(await club.play("gm: /orders character:Wildman plan:none")).toContain("only its own player");
});

test("undo stops the plans that it would replay", async () => {
  const club = await battle({ Wildman: "A30", Zoya: "AJ1" });
  await club.play("p1: [Team Wildman first]", "p1: /orders character:Wildman plan:go A1");
  expect(await club.play("p1: /game undo")).toContain("a step was undone");
  expect(await club.play("p1: [More…]")).toContain("Wildman ♥ 7/7 · A30\n");
});

test("what plans play after my own move is in my recap, and an undo says that it goes too", async () => {
  const club = await battle(CLOSE);
  await club.play(
    "p1: [Team Wildman first]",
    "p2: /orders character:Zoya plan:attack Wildman",
    "p1: /done character:Doc",
  );
  expect(await club.play("p1: /game recap")).toContain("Zoya");
  expect(await club.play("p1: /game undo")).toContain(
    "That also takes back the automatic play after it, 1 move and 1 attack.",
  );
});

test("a step that is refused stops its plan, and the move that set it off stands", async () => {
  const club = await battle(CLOSE);
  await club.play("p1: [Team Zoya first]", "p1: /orders character:Doc plan:attack Zoya");
  await club.play("p2: /attack character:Warbot target:Wildman");
  // No command leads here, so the list of options is made to hold an attack on an ally.
  const options = vi.spyOn(superSystem, "options").mockImplementation((game, { id }) => {
    const intent = { kind: "attack", character: id, target: findModel(game, "Wildman").id };
    return [{ kind: "attack", intent, cost: 3, risk: null, worth: 1 }];
  });
  onTestFinished(() => options.mockRestore());
  const answer = await club.play("p2: /done");
  expect(answer).toMatch(/a step was refused.*Warbot's turn ends/s);
  expect(await club.play("p1: /orders")).toContain("Wildman is on Doc Shock's side");
  const rolls = club
    .query("select events from journal")
    .flatMap(({ events }) => [...String(events).matchAll(/"n":(\d+)/g)]);
  expect(club.query("select rolls from games")).toEqual([{ rolls: rolls.length }]);
});

describe("by taps alone", () => {
  test("one tap picks a model, attacks and ends its turn; and the next button keeps it at that", async () => {
    const club = await battle(CLOSE);
    await club.play("p1: [Team Wildman first]");
    club.dice(...MISS);
    const answer = await club.play("p1: [Doc Shock: Shoot Warbot]");
    expect(answer).toMatch(/\*\*Doc Shock\*\* .*\n\[Keep attacking Warbot\] \[Dice\]\n/);
    expect(await club.play("p1: [Dice]")).toContain("Doc Shock's turn ends");
    expect(await club.play("p2: [Keep attacking Warbot]")).toContain("only its own player");
    expect(await club.play("p1: [Keep attacking Warbot]")).toContain("Doc Shock: **attack Warbot**");
  });

  test("a card never offers to keep attacking twice: the model that is up has the button", async () => {
    const club = await openClub();
    await club.play("gm: /game start rules:supersystem map:12x12", "p1: /character sample name:Doc Shock");
    await club.play("p2: /character sample name:Warbot", "p1: /orders initiative:first", "p2: /orders initiative:last");
    await club.play("gm: /scene start", "gm: /gm place who:Doc Shock at:B2", "gm: /gm place who:Warbot at:H2");
    club.dice(...Array(200).fill(1));
    await club.play("p1: /attack target:Warbot", "p1: /done");

    const card = await club.play("p2: [Shoot & end]");

    expect(card.match(/\[Keep attacking [^\]]+/g)).toEqual(["[Keep attacking Warbot"]);
  });

  test("Plan… is my own panel, out of turn too", async () => {
    const club = await battle(CLOSE);
    await club.play("p2: [Plan…]", "p2: [Plan for… > Warbot]");
    expect(await club.play("p2: [Attack… > Doc Shock]")).toMatch(
      /only p2 sees this.*Zoya: no plan.*Warbot: \*\*attack Doc Shock/s,
    );
  });
});

describe("in Pulp Action", () => {
  async function gunfight(...setUp: string[]) {
    const club = await expedition("gm: /gm spawn name:Thug count:4", ...setUp);
    club.dice(6, 1);
    await club.play("gm: /scene start", "gm: /gm place who:Thug at:10");
    return club;
  }

  test("a unit spends all its points on a target in one tap, and gets back what the target did not need", async () => {
    const club = await gunfight();
    club.dice(1, 1, 6, 1, 1, 1, 1);
    const answer = await club.play("p1: [All points on Thug 1]");
    expect(answer).toMatch(/puts \*\*Thug 1\*\* out.*Indiana Jack\*\* is up: \*\*3 points/s);
    expect(answer).not.toContain("stopped");
  });

  test("the cast's plans are a volley that resumes by itself, and Always fire back answers for good", async () => {
    const club = await gunfight();
    await club.play("gm: /orders plan:attack Jack");
    expect((await club.play("p1: /done")).match(/❓/g)).toHaveLength(1);
    club.dice(...MISS);
    const answer = await club.play("p1: [Always fire back]");
    expect(answer).toMatch(/^@p2: your turn/);
    expect(answer.match(/reacts|reacting/g)).toHaveLength(3);
  });

  test("a cast that is handed to the bot has the GM's points, and asks once for each volley", async () => {
    const club = await gunfight("gm: /team edit team:cast bot:True");
    expect(await club.play("p1: [More…]")).toContain("Thug 1, 2, 3, 4 ♥ 1/1 · 3 AP");
    expect(await club.play("p1: /done")).toMatch(/Thug 1, Thug 2, Thug 3 and 1 more are about to attack Bruno/);
  });
});

describe("battles end", () => {
  async function stalemate(...setUp: string[]) {
    const club = await battle({ Wildman: "A1", Doc: "A2", Zoya: "AJ36", Warbot: "AI36" });
    await club.play("gm: /gm terrain kind:wall area:R1:R36", ...setUp, "p2: /orders plan:hold");
    return { club, answer: await club.play("p1: /orders plan:hold") };
  }

  test("after the last round, for the greater share of Vitality", async () => {
    const { answer } = await stalemate(
      "gm: /game settings setting:rounds value:2",
      "gm: /gm damage who:Warbot amount:4",
      "gm: /gm damage who:Doc amount:3",
    );
    expect(answer).toMatch(/Team Wildman 77% and Team Zoya 80%.*Victory to Team Zoya/s);
    expect(answer).not.toContain("Round 3");
  });

  test("in a draw, if five rounds bring no new low and both sides agree", async () => {
    const { club } = await stalemate();
    expect(await club.play("p2: [Carry on]", "p1: [Carry on]")).toContain("a draw is offered");
    await club.play("p1: [Answer…]", "p1: [Take a draw]");
    expect(await club.play("p2: [Take a draw]")).toContain("Open ground ends");
  });
});

describe.each([
  { rules: "supersystem", hero: "Wildman", sample: " stats:Warbot" },
  { rules: "pulp", hero: "Indiana Jack", sample: "" },
])("a plan among things and secrets in $rules", ({ rules, hero, sample }) => {
  /** The hero is at K11, south of a wall whose only gate is at B6. The cast stands still. */
  async function yard(...setting: string[]) {
    const club = await openClub();
    await club.play(
      `gm: /game start rules:${rules} map:12x12`,
      `p1: /character sample name:${hero}`,
      "gm: /gm terrain kind:wall area:A6:L6",
      "gm: /gm object name:Gate kind:door at:B6",
      `gm: /gm spawn name:Guard at:K2${sample}`,
      ...setting,
      `gm: /gm place who:${hero} at:K11`,
      "gm: /scene start",
      "gm: /orders character:all plan:hold wake:never",
      ...(rules === "pulp" ? ["p1: /orders react:never"] : []),
    );
    return club;
  }

  test.each(["attack Guard", "attack nearest", "go F2"])("%s opens the door in its way", async (plan) => {
    const club = await yard();
    await club.play(`p1: /orders plan:${plan}`);
    expect(publicly(club)).toMatch(/opens \**Gate/);
    expect(publicly(club)).not.toContain("no way on");
  });

  test.each(["attack Guard", "attack nearest", "go F2"])("%s names a locked door, once", async (plan) => {
    const club = await yard("gm: /gm object name:Gate locked:True");
    expect(await club.play(`p1: /orders plan:${plan}`)).toContain("Plans have stopped: Gate is locked");
    expect(await club.play("p1: [Carry on]")).toContain("2 rounds have changed nothing");
  });

  test("takes an unlocked door rather than a nearer locked one", async () => {
    const club = await yard("gm: /gm object name:Hatch kind:door at:K6 locked:True");
    await club.play("p1: /orders plan:go F2");
    expect(publicly(club)).toMatch(/opens \**Gate/);
  });

  test("breaks a thing", async () => {
    const club = await yard("gm: /gm object name:Crate kind:prop at:H11 toughness:1 vitality:1");
    expect(await club.play("p1: /orders plan:attack Crate")).toMatch(/Crate\** is broken.*no target left/s);
  });

  test("attacks the nearest of a group, and quotes a wrong name as it was typed", async () => {
    const club = await yard(`gm: /gm spawn name:Thug count:2 at:A12${sample}`, "gm: /gm place who:Thug 2 at:J11");
    expect(await club.play("p1: /orders plan:Attack McGuffin")).toContain("“McGuffin”");
    club.dice(...MISS);
    const answer = await club.play("p1: /orders plan:attack Thug");
    expect(answer).toContain("**attack Thug**");
    expect(new RegExp(`${hero}\\*\\* [^\\n]*?(Thug \\d)`).exec(answer)?.[1]).toBe("Thug 2");
  });

  test("tells the GM alone that a model is hidden", async () => {
    const club = await yard(`gm: /gm spawn name:Traitor at:A1 hidden:True${sample}`);
    for (const command of [
      "/orders character:Traitor plan:hold",
      "/gm check who:Traitor skill:Strength",
      ...(rules === "pulp" ? ["/gm save who:Traitor"] : []),
      "/roll pool:Strength character:Traitor",
      "/scene leave who:Traitor",
      "/done character:Traitor",
    ])
      expect(await club.play(`gm: ${command}`), command).toMatch(/only gm sees this.*Traitor is hidden. .*gm reveal/s);
    expect(await club.play("p1: /orders character:Traitor plan:hold")).toContain("no character called “Traitor”");
    expect(await club.play("p1: /done character:Traitor")).not.toContain("hidden");
    expect(await club.play("gm: /orders plan:hold")).not.toContain("Traitor");
  });

  test("lapses, once it has arrived, when its player moves by hand", async () => {
    const club = await yard();
    expect(await club.play("p1: /orders plan:go J11")).toMatch(/nothing left to do.*Plans have stopped/s);
    expect(await club.play("p1: /move to:I11")).not.toMatch(/Plans have stopped|Carry on/);
    expect(await club.play("p1: /orders")).toContain("no plan");
  });
});
