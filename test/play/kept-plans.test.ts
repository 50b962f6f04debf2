import { describe, expect, test } from "vitest";
import { openClub } from "./club.ts";

/** Wildman (p1) is up against Zoya and Warbot (p2), with a crate far off. */
async function battle() {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem map:40x40",
    "p1: /character sample Wildman",
    "p2: /character sample Zoya",
    "p2: /character sample Warbot",
    "p1: /orders initiative:first",
    "p2: /orders initiative:last",
    "gm: /gm object name:Crate kind:prop at:AN40 vitality:9",
    "gm: /gm place who:Wildman at:B2",
    "gm: /gm place who:Zoya at:B20",
    "gm: /gm place who:Warbot at:D20",
    "gm: /scene start",
  );
  return club;
}

describe("when plans have won a battle", () => {
  async function won() {
    const club = await battle();
    await club.play("p2: /orders plan:attack Wildman wake:never");
    const told = await club.play("p1: /orders plan:attack Zoya then Warbot wake:never");
    const [, winner] = /Victory to (Team \w+)/.exec(told) ?? [];
    return { club, winner };
  }

  test("a request to undo says all that would go, on a later card too", async () => {
    const { club, winner } = await won();
    const all = `That also takes back \\d+ moves?, \\d+ attacks, \\d+ new rounds?, the fall of .* and \\*\\*the victory of ${winner}`;
    expect(await club.play("p1: /game undo")).toMatch(
      new RegExp(`asks to undo the last run of plans, dice and all.*${all}`, "s"),
    );
    expect(await club.play("gm: /turn")).toMatch(new RegExp(`may @p1 undo the last run of plans\\? ${all}`));
  });

  test("the plans come back with the undo, and wait for their players", async () => {
    const { club } = await won();
    expect(await club.play("gm: /game undo")).not.toContain("🏆");
    expect(await club.play("p1: /orders")).toMatch(/attack Zoya then Warbot.*stopped: a step was undone/);
    expect(await club.play("p2: /orders")).toMatch(/Zoya and Warbot: \*\*attack Wildman/);
    expect(await club.play("p1: /game recap")).toMatch(/You owe\*\* your turn with Wildman \(your plans have stopped/);
  });
});

test.each(["/scene end", "/game end", "/gm damage who:Warbot amount:99"])(
  "a plan comes back when %s is undone",
  async (line) => {
    const club = await battle();
    await club.play("p2: /orders character:Warbot plan:go Crate then hold", `gm: ${line}`, "gm: /game undo");
    expect(await club.play("p2: /orders")).toMatch(/Warbot: \*\*go Crate then hold\*\*$/m);
  },
);

test("a plan that its player has changed since stays as they have it", async () => {
  const club = await battle();
  await club.play("p2: /orders plan:go Crate", "gm: /gm object name:Crate remove:True");
  await club.play("p2: /orders character:Zoya plan:none", "gm: /game undo");
  expect(await club.play("p2: /orders")).toMatch(/Zoya: no plan\n.*Warbot: \*\*go Crate\*\*$/m);
});

test("an import says that plans must be given again", async () => {
  const club = await battle();
  await club.play("gm: /game export");
  const file = club.message.attachments[0]?.name;
  expect(await club.play(`gm in #side-table: /game import file:${file}`)).toContain("must give them again");
});

describe("a plan that has lost something wakes its player, with the reason", () => {
  test.each([
    ["go Crate then hold", "/gm object name:Crate remove:True", "Crate is gone"],
    ["go Crate then hold", "/gm object name:Crate hidden:True", "Crate is gone"],
    ["attack Crate then nearest", "/gm object name:Crate remove:True", "Crate is gone"],
    ["attack Imp then Wildman", "/character remove name:Imp", "Imp is gone"],
    ["attack Imp 1 then nearest", "/scene leave who:Imp 1", "Imp 1 is gone"],
    ["go M12 then hold", "/gm map map:none", "Open ground is gone"],
    [
      "attack nearest with ranged",
      "/character edit name:Warbot stats:no Ranged Attack",
      "Warbot can no longer attack as planned",
    ],
  ])("%s, after %s", async (plan, change, reason) => {
    const club = await battle();
    await club.play("gm: /gm spawn name:Imp count:2 stats:Zoya at:AN1", "gm: /scene leave who:Zoya");
    if (change.startsWith("/gm map")) await club.play("gm: /gm object name:Crate remove:True");
    await club.play(`p2: /orders plan:${plan}`, `gm: ${change}`);
    let told = "";
    for (let turn = 0; turn < 3 && !told.includes("@p2:"); turn++) told = await club.play("gm: /gm skip");
    expect(told).toContain(`@p2: your turn with Warbot (your plans have stopped, as ${reason})`);
  });

  test("but a target that falls only leads on to the next", async () => {
    const club = await battle();
    await club.play("p1: /done", "p1: /orders plan:attack Zoya then Warbot", "gm: /gm damage who:Zoya amount:99");
    expect(await club.play("p1: /orders")).toMatch(/\*\*attack Warbot\*\*$/m);
  });
});

test("no button gives a plan in a later scene", async () => {
  const club = await battle();
  await club.play("gm: /gm place who:Zoya at:B3");
  club.dice(...Array(8).fill(1));
  await club.play("p1: /attack target:Zoya");
  const card = club.seen;
  await club.play("p1: [Plan…]");
  const panel = club.seen;
  await club.play("gm: /scene end", "gm: /scene start");
  expect(await club.press("p1: [Keep attacking Zoya]", card)).toContain("a scene that is over");
  expect(await club.press("p1: [Hold]", panel)).toContain("a scene that is over");
  expect(await club.play("p1: /orders")).toContain("Wildman: no plan");
});

test("what the bot played for a side whose player went away can be undone", async () => {
  const club = await battle();
  await club.play("gm: /scene end", "gm: /team edit team:Team Wildman bot:True", "p1: /character sample Doc Shock");
  await club.play("p1: /team edit side:Team Wildman", "p1: /orders initiative:first", "gm: /scene start");
  expect(await club.playForDice("p1: /away")).toContain("The bot plays");
  expect(await club.play("gm: /game undo")).not.toContain("**Wildman** moves");
});
