import { expect, test } from "vitest";
import { controlsOf, labelOf } from "../../src/practice/discord/controls.ts";
import { type Club, DAY, HOUR, openClub } from "./club.ts";

/** The newest public message with buttons. Older cards are edited too, as they lose theirs. */
const cardOf = (club: Club) =>
  club.transcript.latest.find(
    (each) => !each.onlyFor && controlsOf(each).some((control) => labelOf(control) !== "Dice"),
  ) ?? club.message;
const labels = (club: Club) =>
  controlsOf(cardOf(club))
    .map(labelOf)
    .filter((label) => !/^(Dice|Keep attacking)/.test(label));

/** Wildman (p1) and Doc Shock (p2) in contact, with Wildman up. The GM plays no side. */
async function toeToToe(options?: Parameters<typeof openClub>[0]) {
  const club = await openClub(options);
  await club.play(
    "gm: /game start rules:supersystem",
    "p1: /character sample Wildman",
    "p2: /character sample Doc Shock",
  );
  club.dice(6, 6, 1, 1, 1);
  await club.play("p1: /scene start", "gm: /gm place who:Wildman at:M12", "gm: /gm place who:Doc at:M13");
  await club.play("p1: [Team Wildman first]");
  return club;
}

test("two against two, to victory by buttons alone, with a restart in the middle", async () => {
  const club = await openClub({ seed: "brawl", painter: "real" });
  await club.play(
    "p1: /game start rules:supersystem map:street",
    "p1: /game settings setting:remind value:off",
    "p1: /character sample Wildman",
    "p1: /character sample Doc Shock",
    "p2: /character sample Zoya",
    "p2: /character sample Warbot",
  );
  let answer = await club.play("p2: /scene start");
  let player = "p2";
  let presses = 0;
  let last = "";

  for (; !answer.includes("Victory") && presses < 300; presses++) {
    // Whoever is pinged plays next; with no ping, it is still the same player's move.
    const card = cardOf(club);
    const { pings, attachments } = card;
    if (card.id !== last) expect(pings).not.toContain(player);
    last = card.id;
    player = pings[0] ?? player;
    expect(attachments[0]?.bytes.length).toBeGreaterThan(5000);
    const offered = labels(club);
    const label =
      offered.find((it) => /^(Attack |Shoot|Advance|Move for)/.test(it)) ??
      offered.find((it) => it === "End turn") ??
      offered[0];
    if (presses === 10) expect(await club.restart(DAY)).toBe("");
    answer = await club.transcript.play(`${player}: [${label}]`, card);
    expect(answer).not.toMatch(/sees this|The GM acts for/);
  }

  expect(answer).toMatch(/Victory to Team (Wildman|Zoya)/);
  expect(presses).toBeGreaterThan(10);
  const standing = club.query("select distinct team from characters where vitality > 0");
  expect(standing).toHaveLength(1);
});

test("an attack shows all four pools, and the reason for each modifier", async () => {
  const club = await toeToToe();
  await club.play("p1: /done");

  club.dice(
    ...[6, 6, 6, 4, 4, 4, 4, 4],
    ...[4, 4, 4, 4, 4, 4, 4, 1],
    1,
    ...[4, 4, 4, 4, 4, 1, 1, 1],
    1,
    ...[4, 5, 1, 1],
  );
  const answer = await club.play("p2: [Shoot Wildman]", "p2: [Dice]");

  expect(answer).toContain("Strike 8D[1]: **6** **6** **6** **4** **4** **4** **4** **4** = **11**");
  expect(answer).toContain(
    "Dodge 8D[1] (7D[1] +1D for shooting from contact): **4** **4** **4** **4** **4** **4** **4** 1→1 = **7**",
  );
  expect(answer).toContain("Damage 8D[1] (6D[1] +2D for 4 net goals): **4** **4** **4** **4** **4** 1→1 1 1 = **5**");
  expect(answer).toContain("Toughness 4D: **4** **5** 1 1 = **2**");
  expect(answer).toContain("**Wildman loses 3 Vitality** ▰▰▰▰▱▱▱ 4/7");
});

test("the card warns before a move that gives a free attack", async () => {
  const club = await toeToToe();

  expect(await club.play("p1: /turn")).toContain("Moving away gives Doc Shock a free attack");
  expect(labels(club)).toEqual(expect.arrayContaining(["Attack Doc Shock", "End turn", "More…"]));
  expect(labels(club).join()).not.toContain("⚠");
  await club.play("p1: [More…]");
  expect(await club.play("p1: [Move… > Back away ⚠]", "p1: [Dice]")).toMatch(
    /Doc Shock\*\* gets a free attack on.*Wildman\*\* moves/s,
  );
});

test("acting out of turn, twice, or beyond AP is refused at no cost", async () => {
  const club = await toeToToe();
  club.dice(...Array(9).fill(1));
  await club.play("p1: /attack Doc");
  const before = [club.query("select * from games"), club.query("select * from characters")];

  expect(await club.play("p2: /attack Wildman")).toMatch(/only p2 sees this.*turn of Wildman/s);
  expect(await club.play("p1: /attack Doc")).toMatch(/only p1 sees this.*one attack/s);
  expect(await club.play("p1: /move 9 north")).toMatch(/only p1 sees this.*farthest cell on the way is M5/s);
  expect([club.query("select * from games"), club.query("select * from characters")]).toEqual(before);
});

test("End turn on an earlier turn's card is told that the turn is over", async () => {
  const club = await toeToToe();
  // The card has lost its buttons by then, but a private panel has not.
  await club.play("p1: [More…]");
  const old = club.message;
  await club.play("p1: /done");
  const before = club.query("select * from games");

  expect(await club.transcript.play("p1: [End turn]", old)).toMatch(/only p1 sees this.*That turn is over/s);
  expect(club.query("select * from games")).toEqual(before);
});

test("no range is told before a shot is declared, unless measuring is free", async () => {
  const club = await toeToToe();
  await club.play("p1: /done", "gm: /gm place who:Doc at:M29");
  const everything = () =>
    JSON.stringify([
      club.message.embeds,
      club.message.components,
      club.message.attachments.map((it) => it.description),
    ]);
  expect(everything()).toContain("Shoot Wildman");
  expect(everything()).not.toContain("16″");
  await club.play("p2: [More…]");
  expect(everything()).toContain("Shoot Wildman");
  expect(everything()).not.toContain("16″");

  await club.play("gm: /game settings setting:measuring value:free", "p2: /turn", "p2: [More…]");
  expect(everything()).toContain("16″");
  expect(await club.play("p2: [Shoot Wildman]", "p2: [Dice]")).toContain("+2D for long range");
});

test("an action within a turn waits for the GM's TN, and then costs 3 AP", async () => {
  const club = await toeToToe();

  await club.play("p1: /act doing:rip up the lamp post skill:str");
  expect(await club.play("p1: /move 2 north")).toContain("waits for the GM");
  club.dice(4, 4, 6, 1);
  const answer = await club.play("gm: [TN 3]");

  expect(answer).toContain("**7 AP**");
  expect(club.message.pings).toEqual(["p1"]);
  expect(await club.play("p1: [Dice]")).toContain("**Success**: 4 goals against TN 3");
});

test("with no map, the card's forms ask how far", async () => {
  const club = await openClub();
  await club.play(
    "p1: /game start rules:supersystem map:none",
    "p1: /character sample Warbot",
    "p2: /character sample Zoya",
  );
  club.dice(6, 6, 6, 1, 1);
  await club.play("p1: /scene start", "p1: [Team Warbot first]");

  expect(await club.play("p1: [Attack…]", 'p1: {Target: zoya; Range: 16"}', "p1: [More…]")).toContain(
    "Warbot ↔ Zoya: 16″",
  );
  await club.play("p1: [End turn]");
  expect(await club.play("p2: [Advance on Warbot]", "p2: /map")).toContain("Warbot ↔ Zoya: 9″");
});

test("/spar is a whole battle against the bot in a DM, and again for a rematch", async () => {
  const club = await openClub({ seed: "spar" });
  let answer = await club.play("p1 in dm: /spar as:Wildman, Zoya against:Warbot, Doc Shock");
  let botTurns = 0;

  for (let presses = 0; !answer.includes("Victory") && presses < 300; presses++) {
    expect(club.transcript.latest.filter((each) => controlsOf(each).length > 1)).toHaveLength(1);
    const offered = labels(club);
    const label =
      offered.find((it) => /^(Attack |Advance)/.test(it)) ?? offered.find((it) => it === "End turn") ?? offered[0];
    answer = await club.play(`p1 in dm: [${label}]`);
    if (/\*\*(Warbot|Doc Shock)\*\* (hits|misses|moves|puts)/.test(answer)) botTurns++;
  }
  expect(answer).toContain("Victory");
  expect(botTurns).toBeGreaterThan(1);
  expect(await club.wait(48 * HOUR)).toBe("");

  expect(await club.play("p1 in dm: /spar against:Zoya")).toMatch(
    /Challengers\*\*: Wildman and Zoya.*partners\*\*: Zoya 2/s,
  );
});

test("the GM can hand a side to the bot in the middle of its turn", async () => {
  const club = await toeToToe();

  const answer = await club.play("gm: /team edit team:Team Wildman bot:true", "gm: [Dice]");

  expect(answer).toMatch(/The bot plays.*Wildman\*\* attacks/s);
});

test("two against two, to victory by commands, with no map", async () => {
  const club = await openClub();
  const [miss, hit] = [(dice: number) => Array(dice).fill(1), (dice: number) => Array(dice).fill(6)];
  await club.play(
    "p1: /game start rules:supersystem map:none",
    "p1: /character sample Wildman",
    "p1: /character sample Doc Shock",
    "p1: /orders initiative:first",
    "p2: /character sample Zoya",
    "p2: /character sample Warbot",
  );
  club.dice(...hit(3), ...miss(3));
  expect(await club.play("p2: /scene start name:Bank job")).toContain("Doc Shock gives the first turn to Team Wildman");

  expect(await club.play("p1: /attack target:Warbot character:Doc")).toContain("How far is Warbot from Doc Shock?");
  club.dice(...miss(9), ...hit(5));
  expect(await club.play("p1: /attack target:Warbot character:Doc range:16", "p1: [More…]")).toContain(
    "Doc Shock ↔ Warbot: 16″",
  );
  await club.play("p1: /done");
  expect(club.message.pings).toEqual(["p2"]);

  expect(await club.play("p2: /move to:8 character:Zoya reach:Doc")).toContain("too far");
  club.dice(...hit(5), ...miss(4), ...hit(12), ...miss(4));
  expect(await club.play("p2: /move to:4 character:Zoya reach:Doc", "p2: /attack Doc", "p2: [Dice]")).toMatch(
    /Doc Shock loses 6 Vitality and is out.*Zoya's turn ends/s,
  );

  club.dice(...hit(8), ...miss(3), ...hit(16), ...miss(5), ...hit(2), ...miss(2));
  expect(await club.play("p1: /attack target:Warbot range:7 approach:true", "p1: [Dice]")).toMatch(
    /moves 7″ \(7 AP\).*Warbot loses 8 Vitality.*Round 2/s,
  );

  club.dice(...hit(8), ...miss(4), ...hit(16), ...miss(9));
  expect(await club.play("p1: /attack target:Zoya range:5 approach:true")).toContain("Victory to Team Wildman");
  expect(await club.play("p1: /team history")).toContain("dealt 20, took 0, put 2 out");
});
