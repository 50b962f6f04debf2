import { describe, expect, test } from "vitest";
import { expedition } from "../over-weeks/games.ts";
import { openReleasedAdventure } from "../released/adventure.ts";
import { openClub } from "./club.ts";

/** Jack (p1) and Duke (p2) are 5 cm from two Thugs, and Jack is up. */
async function standOff(...setUp: string[]) {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp map:none",
    "p1: /character sample name:Indiana Jack",
    "p2: /character sample name:Duke Malone",
    "gm: /gm spawn name:Thug count:2",
    "gm: /gm difficulty level:automatic",
    ...setUp,
  );
  club.dice(6, 2);
  await club.play("gm: /scene start", "gm: /gm place who:Thug at:5");
  return club;
}

describe("an order to return fire answers only a foe's attack", () => {
  test.each(["fire", "ask"])(
    "with react:%s, nobody shoots or is asked about the ally who bandages them",
    async (order) => {
      const club = await standOff(`p2: /orders react:${order}`);
      await club.play("p1: /move to:3 reach:Duke");
      expect(await club.play("p1: /act doing:bandage him skill:intuition target:Duke")).not.toMatch(/react/);
    },
  );

  test("a situation is put to the player, whatever the order, and giving the order does not answer it", async () => {
    const club = await standOff("p2: /orders react:fire");
    const offer = await club.play("gm: /gm situation text:The roof creaks who:Duke");
    expect(offer).toMatch(/does \*\*Duke Malone\*\* react/);
    expect(offer).not.toContain("🎯");
    expect(await club.play("p2: /orders react:fire")).not.toContain("react.");
    expect(await club.play("gm: /gm skip")).toContain("Duke Malone does not react");
  });

  test("an ally's shot is for the player to answer, and a foe's is answered at once", async () => {
    const club = await standOff("p2: /orders react:fire");
    club.dice(1);
    expect(await club.play("p1: /attack target:Duke range:3")).toMatch(/Does \*\*Duke Malone\*\* react/);
    await club.play("p2: [Decline]", "p1: /done");
    expect(await club.playForDice("gm: /attack character:Thug 1 target:Duke")).toMatch(
      /Duke Malone\*\* reacts.*attacks \*\*Thug 1/s,
    );
  });
});

describe("the GM's models are one side", () => {
  const sides = (answer: string) =>
    [...answer.matchAll(/^\| \S+ \*\*(.+?)\*\*: ((?:Indiana|Sentry|Mags|Baron|Cop).*)$/gm)].map(
      ([, side, models]) => `${side}: ${models}`,
    );

  test("whether they were spawned before the adventure or came with it", async () => {
    const club = await expedition("gm: /gm spawn name:Sentry");
    await club.play(openReleasedAdventure(club));
    expect(sides(await club.play("gm: /scene start"))).toEqual([
      "The heroes: Indiana Jack and Bruno",
      "Kessler's gang: Sentry and Mags Dooley",
    ]);
  });

  test("a villain from /character create is among them, and a GM can still make a hero", async () => {
    const club = await expedition();
    expect(await club.play("gm: /character create name:Baron stats:weapons 3")).toContain("one of the GM's cast");
    await club.play("gm: /character create name:Rex stats:weapons 3 player:@gm");
    expect(sides(await club.play("gm: /scene start"))).toEqual([
      "The heroes: Indiana Jack, Bruno and Rex",
      "The cast: Baron",
    ]);
  });

  test("/gm spawn takes a team, which can be given a side of its own", async () => {
    const club = await expedition(
      "gm: /gm spawn name:Sentry",
      "gm: /gm spawn name:Cop team:Police",
      "gm: /team edit team:Police side:The law",
    );
    await club.play("gm: /gm spawn name:Baron team:cast");
    expect(sides(await club.play("gm: /scene start")).slice(1)).toEqual(["The cast: Sentry and Baron", "The law: Cop"]);
  });

  test("a hero whom the bot takes over stays a hero", async () => {
    const club = await expedition("gm: /gm spawn name:Sentry", "gm: /team edit team:Bruno bot:True");
    expect(sides(await club.play("gm: /scene start"))[0]).toBe("The heroes: Indiana Jack and Bruno");
  });
});

describe("when the last foe falls", () => {
  test("the GM is asked, and nobody else is pinged", async () => {
    const club = await standOff();
    expect(await club.play("gm: /gm damage who:Thug amount:1")).toContain("[End scene] [Free play] [Play on]");
    expect(await club.play("gm: /inbox")).toContain("a decision on ending the scene");
    expect(await club.play("p1: /inbox")).toContain("all caught up");
    await club.play("gm: /turn");
    expect(await club.play("gm: [End scene]")).toContain("Victory to The heroes");
  });

  test("the GM may play on, and is asked again only after the next fight", async () => {
    const club = await standOff();
    await club.play("gm: /gm damage who:Thug amount:1");
    expect(await club.play("gm: [Play on]")).toContain("@p1: your turn");
    expect(await club.play("p1: /done")).not.toContain("Play on");
    await club.play("gm: /gm spawn name:Sentry");
    expect(await club.play("gm: /gm damage who:Sentry amount:1")).toContain("[Play on]");
  });

  test("reinforcements take the question away", async () => {
    const club = await standOff();
    await club.play("gm: /gm damage who:Thug amount:1");
    expect(await club.play("gm: /gm spawn name:Sentry")).toContain("@p1: your turn");
  });
});
