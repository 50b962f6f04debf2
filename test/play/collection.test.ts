import { describe, expect, test } from "vitest";
import { openClub } from "./club.ts";

const TANK = "Stk 4 Dge 3 Str 4 Tou 4 Mnd 4 Res 4 Sen 4 AP 6 Vitality 9";

describe("with no game", () => {
  test("sheets are made, changed and removed, under the rules that their stats belong to", async () => {
    const club = await openClub();
    await club.play(
      "p1: /character sample name:Wildman",
      `p1: /character create name:Tank stats:${TANK}`,
      "p1 in dm: /character create name:Jo stats:strength 3, driving 2",
      "p1: /character edit name:Jo stats:luck 2 rename:Joan",
      "p1: /character remove name:Wildman",
    );
    await club.restart();

    expect(await club.play("p1: /team list")).toMatch(/\(Pulp Action\): Joan\n.*\(SuperSystem\): Tank\n/);
    expect(await club.play("p1: /character show name:Joan")).toMatch(/Luck 2.*driving 2/s);
    expect(await club.play("p2: /team list")).toContain("no sheets of your own");
  });

  test("half a SuperSystem sheet is not taken for Pulp Action's special skills", async () => {
    const club = await openClub();

    expect(await club.play("p1: /character create name:Tank stats:Stk 4 Dge 4")).toContain("The stats leave out");
    expect(club.query("select * from saved_teams")).toEqual([]);
  });

  test("/privacy lists a collection, and erases its user's alone", async () => {
    const club = await openClub();
    await club.play("p1: /character sample name:Wildman", "p2: /character sample name:Bruno");

    expect(await club.play("p1: /privacy")).toContain("In your collection: **Team Wildman**");
    await club.play("p1: [Erase me…]", "p1: [Erase me for good]");

    expect(await club.play("p1: /privacy")).toContain("Nothing is stored");
    expect(await club.play("p2: /team list")).toContain("Bruno");
  });
});
