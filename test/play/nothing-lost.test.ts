import { expect, test } from "vitest";
import { faultIn } from "../../src/rules/checks/consistency.ts";
import { loadGame } from "../../src/rules/referee/registry.ts";
import { ambush, expedition } from "../over-weeks/games.ts";
import { openReleasedAdventure } from "../released/adventure.ts";
import { party } from "../rules/pulp-tables.ts";

test("the next scene keeps what the GM has spawned, and says which action it withdraws", async () => {
  const club = await expedition();
  await club.play(openReleasedAdventure(club), "gm: /gm spawn name:Parrot");
  await club.play("p1: /act doing:search the desk skill:intuition");
  expect(await club.play("gm: /gm adventure scene:2")).toContain("withdrawn, unrolled: search the desk");
  const names = club.query("select name from characters").map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["Parrot", "Thug 1", "Thug 8", "Captain Kessler"]));
  expect(names).not.toContain("Mags Dooley");
});

test.each(["/scene end", "/gm damage who:Jack amount:3", "/character remove name:Jack", "/scene leave who:Jack"])(
  "%s says that it withdraws a waiting action",
  async (command) => {
    const club = await ambush();
    await club.play("p1: /act doing:leap the gap skill:agility");
    expect(await club.play(`gm: ${command}`)).toContain("withdrawn, unrolled: leap the gap");
  },
);

test("a sheet that carries “gun” keeps its Tommy gun when the GM adds another", async () => {
  const club = await expedition(
    "p3: /character create name:Rex stats:weapons 2, carries gun",
    "gm: /gm weapon name:Ray gun normal:30",
  );
  expect(await club.play("p3: /character show")).toContain("Tommy gun (Weapons)");
});

test("so does one that the first release stored", () => {
  const table = party();
  table.gm({ kind: "weapon", name: "Ray gun", normal: "30" });
  const models = table.game.models.map((model) => ({
    ...model,
    sheet: { rank: "hero", skills: [], weapons: ["Gun", "Pistols"] },
  }));
  expect(loadGame({ ...table.game, version: 1, models }).models[0]?.sheet).toMatchObject({
    weapons: ["Tommy gun", "Pistol"],
  });
});

test("a game never has more open questions than it could import", async () => {
  const club = await expedition(
    "gm: /gm spawn name:Thug count:198",
    "gm: /gm save who:all ask:True",
    "gm: /gm save who:all ask:True",
  );
  expect(await club.play("gm: /gm save who:all ask:True")).toContain("At most 500 rolls and rulings");
});

test("the 2,208 that the first release allowed are imported", () => {
  const table = party();
  table.gm({ kind: "call-save", who: "Jack", ask: true });
  const questions = Array.from({ length: 2208 }, (_, index) => ({ ...table.game.questions[0], id: 100 + index }));
  expect(faultIn(loadGame({ ...table.game, questions, nextId: 5000 }), 2)).toBeNull();
});

test("another action with a skill that has just failed is not called a second try", async () => {
  const club = await expedition("p1: /act doing:climb the wall skill:agility");
  club.dice(1, 1, 1);
  await club.play("gm: [Difficult]");
  expect(await club.play("p1: /act doing:pick the lock skill:agility")).toMatch(
    /Jack tries: pick the lock\n.*last action was a failure with Agility/,
  );
});
