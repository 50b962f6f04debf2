import { describe, expect, test } from "vitest";
import { controlsOf, labelOf } from "../../src/practice/discord/controls.ts";
import { readCell } from "../../src/rules/battlefield/cells.ts";
import type { MapPicture } from "../../src/views/map/picture.ts";
import type { Club } from "./club.ts";
import { DAY, openClub } from "./club.ts";

const labels = (club: Club) => controlsOf(club.message).map(labelOf);
const stored = (club: Club) => [club.query("select * from games"), club.query("select * from characters")];

/** `mine` (p1) is up against Zoya (p2), with `gm` as the GM. */
async function duel(mine: string, map: string, gm = "gm", options?: Parameters<typeof openClub>[0]) {
  const club = await openClub(options);
  await club.play(
    `${gm}: /game start rules:supersystem map:${map}`,
    `p1: /character sample ${mine}`,
    "p2: /character sample Zoya",
    "p1: /orders initiative:first",
  );
  club.dice(6, 6, 1, 1, 1);
  await club.play("p1: /scene start");
  return club;
}

async function behindAWall(options?: Parameters<typeof openClub>[0]) {
  const club = await duel("Doc Shock", "40x40", "gm", options);
  await club.play(
    "gm: /gm place who:Doc at:J10",
    "gm: /gm place who:Zoya at:J20",
    "gm: /gm terrain kind:wall area:H12:L12",
  );
  return club;
}

describe("the first button", () => {
  test("takes a shooter round a wall, with the AP to shoot", async () => {
    const club = await behindAWall();
    expect(await club.play("p1: /turn")).toMatch(/A wall hides Zoya\. \w+ has a shot/);
    expect(labels(club)[0]).toBe("Move for a shot");
    expect(await club.play("p1: [Move for a shot]", "p1: [Shoot & end]")).toMatch(
      /Doc Shock\*\* (hits|misses).*Zoya\*\* is up/s,
    );
  });

  test("does the same in Pulp Action", async () => {
    const club = await openClub();
    await club.play(
      "gm: /game start rules:pulp map:20x20",
      "p1: /character sample Vera Storm",
      "gm: /gm spawn name:Thug",
    );
    club.dice(6, 1);
    await club.play(
      "gm: /scene start",
      "gm: /gm place who:Vera at:J10",
      "gm: /gm place who:Thug at:J16",
      "gm: /gm terrain kind:wall area:J11",
    );
    expect(await club.play("p1: /turn")).toContain("A wall hides Thug");
    expect(await club.play("p1: [Move for a shot]")).toContain("[Fire at Thug]");
  });

  test("works for a brawler with no map, and says what range it takes", async () => {
    const club = await duel("Wildman", "none");
    expect(await club.play("p1: /turn")).toContain("takes Zoya to be 12″ off");
    expect(await club.play(`p1: [${labels(club)[0]}]`)).toContain("**Wildman** moves 10″");
  });
});

describe("a cell is chosen by taps", () => {
  test("from the numbered spots, which the map marks", async () => {
    const drawn: MapPicture[] = [];
    const draw = async (picture: MapPicture) => Buffer.from(String(drawn.push(picture)));
    const club = await behindAWall({ painter: { draw } });
    const panel = await club.play("p1: [Move…]");
    const [, cell, cost] = /\*\*1\*\* (\w+): a clear shot at Zoya.* · (\d) AP/.exec(panel) ?? [];
    expect(panel).toContain("only p1 sees this");
    expect(drawn.at(-1)?.spots?.[0]).toEqual({ cell: readCell(cell ?? ""), label: "1" });
    expect(await club.play(`p1: [1 · ${cell}]`, "p1: [Dice]")).toMatch(new RegExp(`J10 → ${cell}.*${cost} AP`));
  });

  test("or by its column and row, with the cost or the reason against it", async () => {
    const club = await behindAWall();
    expect(await club.play("p1: [Move…]", "p1: [Another cell's row… > 12]")).toContain("J12 is a wall");
    expect(await club.play("p1: [Another cell's row… > 6]", "p1: [Another cell's column… > M]")).toContain("M6: 5 AP");
    expect(await club.play("p1: [Go to M6]", "p1: [Dice]")).toContain("J10 → M6");
  });

  test("an objective is among the spots, unless it is hidden", async () => {
    const club = await behindAWall();
    await club.play(
      "gm: /gm object name:Idol kind:prize at:J5",
      "gm: /gm object name:Gem kind:prize at:F8 hidden:true",
    );
    const panel = await club.play("p1: [Move…]");
    expect(panel).toMatch(/\*\*1\*\* J6: at Idol · 4 AP/);
    expect(panel).not.toContain("Gem");
  });

  test("for a plan too, out of turn and however far", async () => {
    const club = await behindAWall();
    await club.play(
      "p2: [Plan…]",
      "p2: [Go to…]",
      "p2: [Another cell's column… > Y]",
      "p2: [Another cell's column… > AK]",
    );
    expect(await club.play("p2: [Go to AK20]")).toContain("Zoya: **go AK20**");
  });
});

test("a refused form is tried again as it was filled in, after a restart and another's change", async () => {
  const club = await duel("Wildman", "none");
  const before = stored(club);
  expect(await club.play("p1: [Attack…]")).toContain("{Target: Zoya");
  expect(await club.play("p1: {With: close; Range: 9`` ish}")).toContain("[Try again]");
  expect(stored(club)).toEqual(before);
  await club.restart(DAY);
  await club.play("gm: /gm spawn name:Warbot");

  expect(await club.play("p1: [Try again]")).toContain("{Range: 9`` ish}");
  expect(await club.play("p1: {Range: 5}", "p1: [Dice]")).toMatch(/moves 5″.*Wildman\*\* attacks/s);
});

describe("a GM", () => {
  test("who plays a side is asked before spending the opponent's turn", async () => {
    const club = await duel("Wildman", "arena", "p1");
    await club.play("p1: [End turn]");
    const before = stored(club);
    expect(await club.play("p1: [End turn]")).toMatch(/only p1 sees this.*Zoya.*nothing has been done/s);
    expect(stored(club)).toEqual(before);
    expect(await club.play("p1: [Yes, play for them]", "p1: [Dice]")).toContain("Zoya's turn ends");
  });

  test("who runs a cast is asked before answering for a hero", async () => {
    const club = await openClub();
    await club.play(
      "gm: /game start rules:pulp map:none",
      "p1: /character sample Vera Storm",
      "gm: /gm spawn name:Thug",
      "gm: /scene start",
      "p1: /orders saves:ask",
      "gm: /gm save who:Vera ask:true",
    );
    expect(await club.play("gm: [Roll the save]")).toContain("[Yes, play for them]");
  });

  test("who plays no side is not", async () => {
    const club = await duel("Wildman", "arena");
    expect(await club.play("gm: [End turn]")).toMatch(/The GM acts for Wildman.*Zoya\*\* is up/s);
  });
});

describe("after a victory", () => {
  test("Rematch rests everyone, once the GM grants it", async () => {
    const club = await duel("Wildman", "arena");
    const fresh = club.query("select name, vitality from characters");
    await club.play("gm: /gm damage who:Wildman amount:2", "gm: /gm damage who:Zoya amount:99");
    const before = stored(club);
    expect(await club.play("p2: [Rematch]")).toContain("would like a rematch");
    expect(club.message.pings).toEqual(["gm"]);
    expect(await club.play("p3: [Rematch]")).toContain("Only the GM");
    expect(stored(club)).toEqual(before);

    expect(await club.play("gm: [Rematch]")).toMatch(/restores all Vitality to Wildman and Zoya.*Round 1/s);
    expect(club.query("select name, vitality from characters")).toEqual(fresh);
  });

  test("a bare /spar keeps both sides", async () => {
    const club = await openClub();
    await club.play("p1: /spar as:Doc Shock against:Zoya, Wildman", "p1: /scene concede");
    expect(await club.play("p1: /spar")).toMatch(/Challengers\*\*: Doc Shock.*partners\*\*: Zoya and Wildman/s);
  });
});

test("the recap and the inbox lead to the turn", async () => {
  const club = await duel("Wildman", "arena");
  await club.play("p1: /done", "p2 in dm: /inbox");
  expect(controlsOf(club.message)).toMatchObject([
    { url: expect.stringContaining(club.standIn.channels.open("table").id) },
  ]);
  expect(await club.play("p2: /game recap", "p2: [Play now]")).toMatch(/only p2 sees this.*Zoya\*\* is up/s);
  await club.press("p2: [End turn]", club.message);
  expect(await club.play("p2: [Dice]")).toContain("Zoya's turn ends");
});
