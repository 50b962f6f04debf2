import { describe, expect, test } from "vitest";
import { type Club, openClub, wordsOn } from "./club.ts";

const GAMES = [
  { rules: "pulp", hero: "Sparks", stats: "occult 1", round: "round" },
  { rules: "supersystem", hero: "Wildman", stats: "Warbot", round: "round" },
];

const roundOf = (club: Club) => JSON.parse(String(club.query("select state from games")[0]?.state)).scene?.round;

/** The GM ends every turn until that round begins or the scene ends, and gives back all that the channel was told. */
async function skipTo(club: Club, round: number) {
  let told = "";
  while (roundOf(club) < round) told += await club.play("gm: /gm skip");
  return told;
}

describe.each(GAMES)("$rules", ({ rules, hero, stats, round }) => {
  async function setting(...lines: string[]) {
    const club = await openClub();
    await club.play(
      `gm: /game start rules:${rules} map:12x12`,
      `p1: /character sample ${hero}`,
      "gm: /gm place who:players at:F12",
      `gm: /gm spawn name:Otto stats:${stats} at:A1 hidden:True`,
      ...lines.map((line) => `gm: ${line}`),
    );
    return club;
  }
  const boss = `/gm spawn name:Boss stats:${stats} at:L1`;

  test("a cast that is all hidden lasts, and its goal is not on the card", async () => {
    const club = await setting("/gm goal win:last 2 side:cast");
    expect((await club.play("gm: /scene start")) + (await skipTo(club, 2))).not.toMatch(/🎯|cast/);
    expect(await club.play("gm: /map")).toContain(`last 2 ${round}s`);
    expect(await skipTo(club, 3)).toMatch(/Out of hiding: Otto.*Goal met by The cast.*Victory to The cast/s);
  });

  test("a goal for an unseen cast is set in secret, and shows once one of them is found", async () => {
    const club = await setting("/scene start");
    expect(await club.play("gm: /gm goal win:last 4 side:cast")).toMatch(/^\(only gm sees this\)[^🎯]*It is secret/u);
    expect(await club.play("gm: /gm reveal who:Otto")).toContain(`🎯 The cast must last 4 ${round}s`);
  });

  test("a goal names who must last, and one that was missed is not met later", async () => {
    const club = await setting(boss, `/gm spawn name:Mook stats:${stats} at:K1`, "/gm goal win:Boss lasts 1");
    expect(await club.play("gm: /scene start")).toContain(`🎯 The cast must keep Boss standing for 1 ${round}`);
    await club.play("gm: /gm damage who:Boss amount:99");
    const later = (await skipTo(club, 2)) + (await club.play("gm: /gm rest who:Boss")) + (await skipTo(club, 3));
    expect(later).not.toMatch(/Victory|Otto/);
    expect(await club.play("gm: /turn")).not.toContain("🎯");
    expect(await club.play("gm: /gm goal win:last 2 side:cast")).toContain("Give 3 or more");
  });

  test("one who is named lasts in hiding", async () => {
    const club = await setting(boss, "/gm goal win:Otto must last 1");
    expect(await club.play("gm: /scene start")).not.toContain("Otto");
    expect(await skipTo(club, 2)).toContain(`Goal met by The cast: Otto lasts 1 ${round}`);
  });

  test("the last round ends a scene whose only cast is hidden, and gives nobody away", async () => {
    const club = await setting("/game settings setting:rounds value:2", "/scene start");
    const told = await skipTo(club, 3);
    expect(told).toContain(`That was the last ${round}`);
    expect(told).not.toMatch(/Victory|Otto/);
    expect(roundOf(club)).toBeUndefined();
  });

  test("the winner is in the message, however many fought", async () => {
    const club = await openClub();
    const [north, south] = ["N", "S"].map((side) => `${side}${"o".repeat(30)}`);
    await club.play(
      `gm: /game start rules:${rules} map:none`,
      `gm: /gm spawn name:${north} count:45 stats:${rules === "pulp" ? "Hero" : stats} team:North`,
      `gm: /gm spawn name:${south} count:45 stats:${rules === "pulp" ? "Hero" : stats} team:South`,
      "gm: /team edit team:South side:South",
      "gm: /gm goal win:fell South side:North",
      "gm: /scene start",
      "gm: /gm damage who:North amount:1",
      "gm: /gm damage who:South amount:99",
    );
    const { embeds } = club.message;
    expect([wordsOn(club.message), ...embeds.map(({ description }) => description)].join()).toContain(
      "Victory to North",
    );
  });
});

test("finding Otto in round 7 wins nothing for a gang that was beaten in round 1", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character sample Sparks");
  expect(await club.play("gm: /gm adventure scene:2")).toContain("must keep Captain Kessler standing for 6 rounds");
  await club.play("gm: /gm damage who:Captain Kessler, Thug, Bosun amount:99");
  expect((await skipTo(club, 7)) + (await club.play("gm: /gm reveal who:Otto"))).not.toContain("Victory");
  expect(await skipTo(club, 8)).not.toContain("Victory");
});

describe("when the last foe in sight falls, and a secret goal is open", () => {
  async function lastFoe() {
    const club = await openClub();
    await club.play(
      "gm: /game start rules:pulp map:12x12",
      "p1: /character sample Sparks",
      "gm: /gm spawn name:Guard at:A1",
      "gm: /gm object name:Gem kind:prize at:L1 hidden:True",
      "gm: /gm goal win:carry Gem to the south edge side:players",
      "gm: /scene start",
    );
    return club;
  }

  test("the GM is told of it, in private, before the scene can be ended", async () => {
    const club = await lastFoe();
    const asked = await club.play("gm: /gm damage who:Guard amount:9");
    expect(asked).toContain("no foe of **The heroes** is left in sight");
    expect(asked).not.toContain("Gem");
    expect(await club.play("p1: [End scene]")).not.toContain("Gem");
    const warned = await club.play("gm: [End scene]");
    expect(warned).toMatch(/^\(only gm sees this\).*Still open, in secret: carry Gem/s);
    expect(roundOf(club)).toBe(1);
    expect(await club.play("gm: /gm rulings")).toContain("Still open, in secret: carry Gem");
    expect(await club.play("gm: [Yes, end it]")).toContain("Victory to The heroes");
  });

  test("the scene goes on for a GM who is away", async () => {
    const club = await lastFoe();
    await club.play("gm: /gm damage who:Guard amount:9");
    expect(await club.play("gm: /away")).toContain("The scene goes on");
  });
});

describe("when a side's last model in sight falls, and a hidden one could last", () => {
  async function beaten(rules: string, hero: string, stats: string) {
    const club = await openClub();
    await club.play(
      `gm: /game start rules:${rules} map:12x12`,
      `p1: /character sample ${hero}`,
      `gm: /gm spawn name:Boss stats:${stats} at:L1`,
      `gm: /gm spawn name:Otto stats:${stats} at:A1 hidden:True`,
      "gm: /gm goal win:last 2 side:cast",
      "gm: /scene start",
    );
    return { club, told: await club.play("gm: /gm damage who:Boss amount:99") };
  }

  test("in SuperSystem it comes out, and the fight goes on", async () => {
    const { club, told } = await beaten("supersystem", "Wildman", "Warbot");
    expect(told).toContain("Out of hiding: Otto");
    expect(await skipTo(club, 3)).toContain("Victory to The cast");
  });

  test("in Pulp Action the GM is told before ending the scene, which goes on if they are away", async () => {
    const { club, told } = await beaten("pulp", "Sparks", "occult 1");
    expect(told).not.toContain("Otto");
    expect(await club.play("gm: [End scene]")).toContain("Still open, in secret: last 2 rounds");
    expect(await club.play("gm: /away")).toContain("The scene goes on");
  });
});
