import { describe, expect, test } from "vitest";
import { openClub } from "./club.ts";

const [ONES, SIXES] = [Array(8).fill(1), Array(8).fill(6)];

describe.each([
  { rules: "pulp", hero: "Indiana Jack", friend: "Duke Malone", stats: "weapons 1", level: "difficult" },
  { rules: "supersystem", hero: "Warbot", friend: "Wildman", stats: "Doc Shock", level: "2" },
])("a ruling on a model, in $rules", ({ rules, hero, friend, stats, level }) => {
  const RULING = `gm: /gm object name:Mags difficulty:${level} reveals:Otto is in the shed. failure:She spits. key:IOU joins:players`;

  async function gang(...more: string[]) {
    const club = await openClub();
    await club.play(
      `gm: /game start rules:${rules} map:12x10`,
      `p1: /character sample name:${hero} as:Ann`,
      `p2: /character sample name:${friend} as:Bob`,
      "p1: /team edit side:Sleuths",
      "p2: /team edit side:Sleuths",
      `gm: /gm spawn name:Mags Dooley stats:${stats}`,
      `gm: /gm spawn name:Thug stats:${stats}`,
      ...more,
    );
    return club;
  }

  test("talking needs no GM, wins over one model alone, and leaves a note", async () => {
    const club = await gang(RULING, "gm: /scene start turns:False");
    club.dice(...SIXES);
    const won = await club.play("p1: [Talk to Mags Dooley]");

    expect(won).toContain("Mags Dooley is now on the side of Sleuths");
    expect(won).not.toMatch(/@gm|\[Talk to Mags/);
    expect(won).toContain("[Talk to Thug]");
    expect(await club.play("p2: /notes show title:Mags Dooley")).toContain("Otto is in the shed.");
    expect(await club.play("gm: /game undo")).toContain("[Talk to Mags Dooley]");
  });

  test("whoever has failed needs the key, and with it no roll", async () => {
    const club = await gang(RULING, "gm: /scene start turns:False");
    club.dice(...ONES);
    expect(await club.play("p1: /use thing:Mags")).toContain("She spits.");
    expect(await club.play("p1: /use thing:Mags")).toContain("Ann has tried Mags Dooley already");

    club.dice(...ONES);
    expect(await club.play("gm: /gm award who:Ann item:IOU", "p1: /use thing:Mags")).toContain(
      "Ann shows IOU to Mags Dooley",
    );
  });

  test("it works between scenes, sets no scene, and is not for an action of another sort", async () => {
    const club = await gang();
    expect(await club.play(RULING)).not.toContain("being set");
    expect(await club.play("p2: /act doing:lift her up skill:strength target:Mags")).toContain("how hard is it");
    club.dice(...SIXES);
    expect(await club.play("p1: /use thing:Mags")).toContain("Otto is in the shed.");
    // It is used up.
    expect(await club.play("p1: /use thing:Mags")).toContain("how hard is it");
  });

  test("in a fight it takes the turn's action, and the last foe won over ends the fight", async () => {
    const club = await gang("gm: /character remove name:Thug", RULING, "gm: /gm award who:Ann item:IOU");
    await club.play("gm: /scene start turns:False");
    club.dice(6, 1, ...ONES.slice(2));
    await club.play("gm: /orders initiative:first", "p1: /orders initiative:first", "gm: /scene start turns:True");
    for (let turns = 0; turns < 4 && !(await club.play("gm: /game status")).includes("turn with Ann"); turns++)
      await club.play("gm: /gm skip");

    expect(await club.play("p1: /use thing:Mags")).toContain("The fight is over");
  });

  test("it is the GM's secret, in the channel and in a player's export, and comes back from an adventure", async () => {
    const club = await gang("gm: /gm place who:Mags at:B2");
    expect(await club.play(RULING)).toMatch(/^\(only gm sees this\)[^(]*$/);
    await club.play("gm: /scene start turns:False", "p1: /game export");
    const file = String(club.message.attachments[0]?.bytes);
    expect(file).toContain("Mags Dooley");
    expect(file).not.toMatch(/Otto|IOU/);
    expect(await club.play("p1: /game recap")).not.toMatch(/Otto|IOU/);

    await club.play(
      "gm: /gm adventure export:True name:Gang",
      `gm in #den: /game start rules:${rules}`,
      `p1 in #den: /character sample name:${hero}`,
      "gm in #den: /gm adventure file:gang.json",
      "gm in #den: /gm award who:players item:IOU",
    );
    expect(await club.play("p1 in #den: [Talk to Mags Dooley]")).toMatch(/Otto is in the shed.*is now on the side/s);
  });

  test("a hidden model takes one, and what it uncovers is never noticed by a roll", async () => {
    const club = await gang(
      `gm: /gm spawn name:Snitch stats:${stats} side:none at:B2 hidden:True`,
      "gm: /gm object name:Ledger kind:prize at:C2 hidden:True",
      "gm: /gm object name:Snitch reveals:Under the boards. uncovers:Ledger",
      "gm: /scene start turns:False",
    );
    club.dice(...SIXES);
    const found = await club.play("p1: /move to:F5");
    expect(found).toContain("Out of hiding: Snitch");
    expect(found).not.toContain("Ledger");
    expect(await club.play("p1: [Talk to Snitch]")).toContain("Ledger comes to light");
  });

  test("slips are named, and a ruling can be taken off", async () => {
    const club = await gang(RULING);
    expect(await club.play("gm: /gm object name:Mags at:B2")).toContain("whose ruling takes no at");
    expect(await club.play("gm: /gm object name:Ann reveals:Hm")).toContain("Name one of the cast");
    expect(await club.play("gm: /gm object name:Urn kind:prop at:B2 joins:players")).toContain("A prop takes no joins");
    expect(await club.play("gm: /gm object name:Mags remove:True")).toContain("Mags Dooley has no ruling");
    expect(await club.play("p1: /use thing:Mags")).toContain("how hard is it");
  });
});
