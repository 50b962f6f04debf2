import { describe, expect, test } from "vitest";
import { openClub } from "./club.ts";

const PLAIN = "Str 4 Dge 1 Tou 1 Mnd 4 Res 4 AP 9 Vitality 99";

/** Wave is up, and can push Mule onto the Van, which is where Mule's side must get to. */
async function shoving(win: string, { map = "10x10", rival = "p2" } = {}) {
  const club = await openClub();
  const mapped = map !== "none";
  await club.play(
    `gm: /game start rules:supersystem map:${map}`,
    `p1: /character create name:Wave stats:${PLAIN} Stk 20 Sen 20 Shove 20D (ranged, pushes 2)`,
    `p2: /character create name:Mule stats:${PLAIN} Stk 4 Sen 1`,
    ...(rival === "bot" ? ["gm: /team edit team:Team Mule bot:True"] : []),
    "p1: /orders initiative:first",
    "gm: /scene start",
    ...(mapped ? ["gm: /gm place who:Wave at:A5", "gm: /gm place who:Mule at:E5"] : ["gm: /gm place who:Mule at:4"]),
    `gm: /gm object name:Van kind:zone at:${mapped ? "G5" : "contact"}`,
    "gm: /gm object name:Idol kind:prize at:Mule",
    `gm: /gm goal win:${win} side:Team Mule`,
  );
  return club;
}

const PUSH = "p1: /attack target:Mule with:Shove";
const WON = /Victory to Team Mule/;

describe.each(["get all out by Van", "carry Idol to Van"])("%s", (win) => {
  test.each([
    ["a command", "p2: /move to:Van"],
    ["a button", "p2: [Leave by Van]"],
    ["a plan", "p2: /orders plan:go Van"],
  ])("is not met by a push, and is then met by %s", async (_, line) => {
    const club = await shoving(win);

    const pushed = await club.playForDice(PUSH);
    expect(pushed).toContain("E5 → G5");
    expect(await club.play("p1: /done")).toContain("**Mule** is up");

    expect(await club.play(line)).toMatch(WON);
  });

  test("is met by the bot, on its own turn, after a push", async () => {
    const club = await shoving(win, { rival: "bot" });

    expect(await club.play(PUSH)).not.toMatch(WON);
    expect(await club.play("p1: /done")).toMatch(WON);
  });
});

test("with no map, a push takes nobody through an exit that is in everyone's reach", async () => {
  const club = await shoving("get all out by Van", { map: "none" });

  expect(await club.play(PUSH)).not.toMatch(WON);
  expect(await club.play("p1: /done", "p2: [Leave by Van]")).toMatch(WON);
});
