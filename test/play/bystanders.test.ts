import { describe, expect, test } from "vitest";
import { type Club, openClub } from "./club.ts";

const stateOf = (club: Club) => JSON.parse(String(club.query("select state from games")[0]?.state));
const modelOf = (club: Club, name: string) => club.query("select * from characters where name = ?", name)[0] ?? {};

/** Jack (p1) is up, with 6 points. The Witness is nearer to him, and to the cast, than any foe is. */
async function street(...setUp: string[]) {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp map:20x20",
    "p1: /character sample name:Indiana Jack",
    "gm: /gm spawn name:Thug count:2 at:J8",
    "gm: /gm spawn name:Mags stats:weapons 2, vitality 9 at:M8",
    "gm: /gm spawn name:Witness side:none at:J11",
    "gm: /gm place who:players at:J13",
    ...setUp,
  );
  club.dice(6);
  await club.play("gm: /scene start");
  return club;
}

/** Wildman (p1) is up, beside a Clerk, against a Warbot of the GM's. */
async function bank(...setUp: string[]) {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem map:20x20",
    "p1: /character sample name:Wildman",
    "gm: /gm spawn name:Warbot at:J3",
    "gm: /gm spawn name:Clerk stats:Zoya side:none at:J12",
    "gm: /gm place who:players at:J13",
    ...setUp,
    "gm: /scene start",
  );
  const chooser = stateOf(club).questions[0].model === modelOf(club, "Wildman").id ? "p1" : "gm";
  await club.play(`${chooser}: [Team Wildman first]`);
  return club;
}

describe("a bystander", () => {
  test("is in the line-up under a mark of its own, is never up, and is offered as nobody's target", async () => {
    const club = await street();
    const panel = await club.play("p1: [More…]");
    expect(panel).toMatch(/👤 Witness ♥ 1\/1 · J11\n/);
    expect(panel).not.toMatch(/(Fire at|Advance on) Witness/);
    expect(await club.play("p1: /done")).toContain("your turn with Thug 1, Thug 2 and Mags.");
    expect(await club.play("gm: [All fire]")).not.toContain("Witness");
  });

  test("cannot be a plan's target, nor have a plan; but a person may attack one by name", async () => {
    const club = await street();
    expect(await club.play("p1: /orders plan:attack Witness")).toContain("no plan attacks one");
    expect(await club.play("gm: /orders character:Witness plan:hold")).toContain("has no turns to plan");
    expect(await club.play("p1: /attack target:Witness")).toMatch(/Indiana Jack\*\* \w+ \*\*Witness/);
  });

  test("is spared by a plan's blast, even one that goes ahead anyway, and by an attack on its team", async () => {
    const club = await street(
      "gm: /gm weapon name:Bomb normal:40 damage:1 blast:20",
      "gm: /character edit name:Indiana Jack stats:carries Bomb, Pistol",
    );
    club.dice(...Array(40).fill(1));
    expect(await club.play("p1: /attack target:The cast with:Pistol")).toMatch(/misses \*\*Thug/);
    const played = await club.playForDice("p1: /orders plan:attack Thug 1 with Bomb anyway");
    expect(played).toContain("Pistol");
    expect(played).not.toContain("Witness");
  });

  test("keeps no fight going, and is in nobody's result", async () => {
    const club = await bank();
    const ending = await club.play("gm: /gm damage who:Warbot amount:99");
    expect(ending).toContain("Victory to Team Wildman");
    expect(ending).not.toContain("Clerk");
  });

  test("gives no free attack", async () => {
    const club = await bank();
    expect(await club.play("p1: /move to:J16")).not.toMatch(/free attack/i);
  });

  test.each([
    ["Pulp Action", street, "Witness", "Indiana Jack"],
    ["SuperSystem", bank, "Clerk", "Wildman"],
  ])(
    "in %s moves and attacks for the GM in the middle of a player's turn, which goes on",
    async (_, open, who, hero) => {
      const club = await open();
      const before = [stateOf(club).scene.turn, modelOf(club, hero).points];
      expect(await club.play(`gm: /move character:${who} to:I13`)).toContain(`**${who}** moves to I13`);
      club.dice(...Array(6).fill(1));
      expect(await club.play(`gm: /attack character:${who} target:${hero}`)).toContain(`**${hero}** is up`);
      expect([stateOf(club).scene.turn, modelOf(club, hero).points]).toEqual(before);
      expect(await club.play(`p1: /move character:${who} to:A1`)).toContain("not yours");
    },
  );

  test("is the players' to protect, or to get away", async () => {
    const club = await street(
      "gm: /gm goal win:Witness lasts 6 turns",
      "gm: /gm goal win:get Witness off the south edge",
    );
    expect(await club.play("p1: /turn")).toContain("The heroes must keep Witness standing for 6 rounds");
    expect(await club.play("gm: /move character:Witness to:south edge")).toContain("Victory to The heroes");
  });

  test("that hides is come upon, and takes nobody's turn by coming out", async () => {
    const club = await bank("gm: /gm spawn name:Cat stats:Zoya side:none hidden:True count:2 at:J17, A1");
    expect(await club.play("gm: /move character:Cat 2 to:B2")).toContain("**Wildman** is up");
    expect(await club.play("p1: /move to:J16")).toContain("Out of hiding: Cat 1 at J17");
  });
});

describe("a model that changes sides", () => {
  test("leaves its gang behind, is passed over by their batch, and is played by the bot", async () => {
    const club = await street();
    await club.play("p1: /done");
    expect(await club.play("gm: /gm set who:Mags side:players")).toContain("**Thug 1** and **Thug 2** are up");
    await club.play("gm: /move character:all to:away");
    expect(modelOf(club, "Mags").points).toBe(3);
    const rest = await club.play("gm: /done character:all");
    expect(rest).toMatch(/\*\*Mags\*\* .*\*\*Thug/);
    expect(rest).not.toContain("your turn with Mags");
  });

  test("is left out of the cast's plan, and stops a plan that was after it", async () => {
    const club = await street();
    await club.play("p1: /done", "p1: /orders plan:attack Mags", "gm: /gm set who:Mags side:players");
    club.dice(...Array(30).fill(1));
    const played = await club.play("gm: /orders plan:attack Jack");
    expect(played).not.toMatch(/Mags\*\* \w+ \*\*Indiana Jack/);
    expect(played).not.toContain("Choose a foe");
    expect(await club.play("p1: /orders")).toContain("Mags has changed sides");
  });

  test("goes back with an undo, without the bot's plan; or with side:default", async () => {
    const club = await street();
    await club.play("gm: /gm set who:Mags side:players", "gm: /game undo");
    expect(await club.play("p1: /done")).toContain("your turn with Thug 1, Thug 2 and Mags.");
    await club.play("gm: /gm set who:Mags side:Police");
    expect(await club.play("gm: /gm set who:Mags side:default")).toContain("on the side of The cast");
  });

  test("counts as felled for the side that wins it over, and is on that side in the next scene", async () => {
    const club = await street("gm: /gm goal win:fell Mags side:players");
    expect(await club.play("gm: /gm set who:Mags side:players")).toContain("Victory to The heroes");
    expect(await club.play("gm: /scene start")).toContain("**The heroes**: Indiana Jack and Mags");
  });

  test("ends a battle if it was the last foe, even in its own turn", async () => {
    const club = await bank();
    await club.play("p1: /done");
    expect(await club.play("gm: /gm set who:Warbot side:Team Wildman")).toContain("Victory to Team Wildman");
  });

  test("does so in secret if it is hidden, and never at a player's word", async () => {
    const club = await street("gm: /gm spawn name:Spy hidden:True at:A1");
    await club.play("gm: /gm set who:Spy side:none");
    expect(club.transcript.latest.filter(({ onlyFor }) => !onlyFor)).toEqual([]);
    await club.play("gm: /gm reveal who:Spy");
    expect(await club.play("p1: [More…]")).toContain("👤 Spy");
    expect(await club.play("p1: /gm set who:Mags side:players")).toContain("Only the GM");
  });
});

test("a team that shows only a bystander still lasts by one who hides", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp map:none", "p1: /character sample Bruno");
  await club.play("gm: /gm spawn name:Truck side:none", "gm: /gm spawn name:Thug team:Shades");
  await club.play("gm: /gm spawn name:Lurker team:The cast hidden:True at:90", "gm: /gm goal win:last 1 side:The cast");

  expect(await club.play("gm: /scene start", "gm: /gm skip", "gm: /gm skip")).toContain("Goal met by Shades");
});
