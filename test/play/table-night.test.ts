import { describe, expect, test } from "vitest";
import { type Club, DAY, openClub, wordsOn } from "./club.ts";

const inPublic = ({ standIn }: Club) => standIn.chat.all().filter(({ onlyFor }) => !onlyFor);
const tracker = (club: Club) =>
  wordsOn(inPublic(club).findLast(({ laidOut }) => laidOut) ?? club.message).replaceAll("**", "");
const vitality = (club: Club, name: string) =>
  club.query("select vitality from characters where name = ?", name)[0]?.vitality;

async function night(rules: string, ...lines: string[]) {
  const club = await openClub();
  await club.play(`gm: /game start rules:${rules} map:tabletop`, ...lines, "p1: /scene start");
  return club;
}
const supers = () => night("supersystem", "p1: /character sample Wildman", "p2: /character sample Warbot");
const pulp = () => night("pulp", "p1: /character sample Bruno", "p2: /character sample Indiana Jack");

describe.each([
  ["SuperSystem", supers, "Wildman", "Warbot", "round"],
  ["Pulp Action", pulp, "Bruno", "Indiana Jack", "round"],
])("%s at a real table", (_, begin, mine, theirs, round) => {
  test("takes two taps for an attack, in any order and however many, and adds no message", async () => {
    const club = await begin();
    const before = inPublic(club).length;

    for (let times = 0; times < 7; times++) {
      club.dice(...Array(30).fill(1));
      expect(await club.play(`p1: [${mine}]`, `p1: [Attack ${theirs}]`)).toMatch(new RegExp(`${mine}.*${theirs}`));
    }
    await club.play(`p2: /attack target:${mine}`, `p2: [Next ${round}]`, "p1: [Undo]");

    expect(inPublic(club)).toHaveLength(before);
    expect(inPublic(club).flatMap(({ pings }) => pings)).toEqual([]);
    expect(tracker(club)).toMatch(new RegExp(`${mine} ♥ .* 0 AP`));
  });

  test("lets each mark their own, and anyone undo a slip", async () => {
    const club = await begin();
    const full = vitality(club, mine);

    expect(await club.play(`p2: [${mine}]`)).toContain("not yours");
    expect(await club.play(`p1: [${mine}]`, "p1: [♥ +]")).toContain("has full Vitality already");
    await club.play("p1: [♥ −]");
    expect(vitality(club, mine)).toBe(Number(full) - 1);
    await club.play("p2: [Undo]");
    expect(vitality(club, mine)).toBe(full);
    expect(await club.play("p4: [Undo]")).toMatch(/only p4/);
  });

  test("begins one round when two press for it, with fresh points", async () => {
    const club = await begin();
    await club.play("p1: /done", "p2: /done");
    expect(tracker(club).match(/ 0 AP/g)).toHaveLength(2);

    club.standIn.faults.doubleNextPress();
    await club.play(`p1: [Next ${round}]`);

    expect(tracker(club)).toMatch(/· (Round|Turn) 2/);
    expect(tracker(club)).not.toContain(" 0 AP");
  });

  test("reminds nobody, and comes back from a restart and an export as it was", async () => {
    const club = await begin();
    await club.play(`p1: [${mine}]`, "p1: [AP −]");
    const lines = () => tracker(club).match(/.*♥ \d.*/g);
    const before = lines();

    expect((await club.restart(DAY)) + (await club.wait(9 * DAY))).toBe("");
    await club.play("gm: /game export");
    const file = club.file("night.json", club.message.attachments[0].bytes);

    expect(await club.play(`gm in #again: /game import file:${file}`)).toContain(`[Next ${round}]`);
    expect(lines()).toEqual(before);
  });

  test("puts its result on the records, and an undo takes it off", async () => {
    const club = await begin();
    await club.play(`p1: [${mine}]`, "p1: [AP −]", `p2: [${theirs}]`, "p2: [AP −]");
    const [, winner] = /\[([^[]* won)\]/.exec(await club.play("p2: [End…]")) ?? [];

    expect(await club.play(`p2: [${winner}]`)).toContain("Agreed at the table");
    expect(await club.play("p1: /team history")).toContain("1 won");
    expect(await club.play("p1: /team standings")).toMatch(/@p1 .* played 1, won 1/);
    await club.play("p2: [Undo]");
    expect(await club.play("p1: /team history")).toContain("not finished a scene");
  });

  test("says what to do in place of a move or a plan", async () => {
    const club = await begin();

    expect(await club.play(`p1: /move to:${theirs}`)).toContain("Move the figure on your table");
    expect(await club.play("p1: /orders plan:attack nearest")).toMatch(/only p1.*real table/s);
  });
});

test("a wound lands, and the last ends the battle", async () => {
  const club = await supers();
  await club.play("gm: /gm damage who:Warbot amount:7");
  club.dice(...Array(8).fill(6), ...Array(30).fill(1));

  expect(await club.play("p1: [Wildman]", "p1: [Attack Warbot]")).toContain("Victory to Team Wildman");
});

test("range and cover count when they are given", async () => {
  const club = await pulp();
  const shot = (options: string) => {
    club.dice(1, 1, 1, 1);
    return club.play(`p1: /attack target:Indiana Jack ${options}`, "p1: [Dice]");
  };

  expect(await shot("")).toContain("Normal");
  expect(await shot("range:50")).toContain("Extreme");
  expect(await shot("cover:True")).toMatch(/cover/i);
});

test("a hit in Pulp Action is saved against, with Luck, and then wounds", async () => {
  const club = await pulp();
  club.dice(6, 6, ...Array(9).fill(1));

  expect(await club.play("p1: [Bruno]", "p1: [Attack Indiana Jack]")).toContain("for 1 (♥ 2/3)");
  expect(await club.play("p1: [Dice]")).toMatch(/saving throw: .*Luck 2/);
});

test("Regeneration is rolled as each round ends", async () => {
  const club = await night("supersystem", "p1: /character sample Wildman", "p2: /character sample Zoya");
  await club.play("gm: /gm damage who:Zoya amount:5");
  club.dice(6, 4);

  expect(await club.play("p1: [Next round]")).toContain("**Zoya** ♥ 10/12");
});

test("a blast names all whom it catches, for one use", async () => {
  const club = await night(
    "supersystem",
    "p1: /character sample Cinder Jane",
    "p2: /character sample Zoya",
    "p2: /character sample Warbot",
  );
  club.dice(...Array(60).fill(1));

  expect(await club.play("p1: /attack with:Fireball target:Zoya, Warbot")).toMatch(
    /hits \*\*Zoya\*\* and \*\*Warbot.*2 uses left/s,
  );
});

test("a side that has conceded is not offered the win", async () => {
  const club = await night(
    "supersystem",
    ...["Wildman", "Zoya", "Warbot"].map((name, seat) => `p${seat + 1}: /character sample ${name}`),
  );

  expect(await club.play("p3: /scene concede", "p1: [End…]")).toContain("[Team Wildman won] [Team Zoya won] [A draw]");
});

test("twenty models each have a button", async () => {
  const club = await night("pulp", "p1: /character sample Bruno", "gm: /gm spawn name:Thug count:19");

  expect(await club.play("gm: [Thug 19]", "gm: [Attack Bruno]")).toMatch(/Thug 19.*Bruno/);
});

test("a great many models fit on the tracker, and the hidden are not on it", async () => {
  const club = await night(
    "pulp",
    "p1: /character sample Bruno",
    "gm: /gm spawn name:Thug count:20",
    "gm: /gm spawn name:Cultist count:20",
    "gm: /gm spawn name:Lurker hidden:True",
  );

  expect(tracker(club)).toContain("And 1 more");
  expect(await club.play("p1: [Pick a model…]", "p1: [More targets… > Attack Cultist 20]")).toMatch(
    /Bruno.*Cultist 20/,
  );
  expect(JSON.stringify(inPublic(club).map(wordsOn))).not.toContain("Lurker");
});
