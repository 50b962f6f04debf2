import { describe, expect, test } from "vitest";
import { MOST_SEATS } from "../../src/records/seats.ts";
import { MOST_GMS } from "../../src/table/play/people.ts";
import type { Club } from "../play/club.ts";
import { saved, tamper, verify } from "../table/archive/games.ts";
import { ambush, duel, expedition, pinged, statusOf } from "./games.ts";

const SEARCH = "p1: /act doing:search skill:intuition";
const roles = (club: Club) => club.query("select role from seats order by seat").map(({ role }) => role);
const erased = (who: string) => [`${who}: /privacy`, `${who}: [Erase me…]`, `${who}: [Erase me for good]`];

describe("undoing /game end", () => {
  test("brings back the battle and its earlier steps, under a new secret whose dice verify", async () => {
    const club = await duel({ loaded: 0 });
    await club.play("gm: /gm damage who:Zoya amount:2");
    const [revealed] = club.query("select secret from games");
    expect(await club.play("gm: /game end")).toContain("/game undo brings it back");

    expect(await club.play("gm: /game undo")).toMatch(/^@p\d: .*undoes the end of the game.*Dice seal/s);

    expect(club.query("select secret from games")).not.toEqual([revealed]);
    expect(await club.play("gm: /game undo")).toContain("**Zoya**'s change of Vitality");
    await club.play("p1: /roll pool:5D", "gm: /game end");
    expect(await verify(await saved(club, "gm: /game export"))).toMatch(/Checked \d+ rolls/);
  });

  test("keeps a pause and an open ruling", async () => {
    const club = await expedition(SEARCH, "gm: /game pause", "gm: /game end", "gm: /game undo");

    expect(statusOf(club)).toBe("paused");
    expect(await club.play("gm: /game resume")).toContain("[Normal · ");
  });

  test("is refused once a player has been erased", async () => {
    const club = await expedition("gm: /game end", ...erased("p1"));

    expect(await club.play("gm: /game undo")).toContain("This game has ended");
  });
});

describe("leaving a duel", () => {
  test("forfeits nothing: whoever claims the team plays its turn", async () => {
    const club = await duel();

    expect(await club.play("p1: /game leave")).toMatch(/· the GM\n.*Nobody plays Team Doc Shock.*\[Take the win\]/s);
    const offer = club.seen;
    await club.play("p3: /game claim team:Team Doc Shock");

    expect(await club.play("p3: [End turn]")).toContain("@p2: your turn");
    expect(await club.press("p2: [Take the win]", offer)).toContain("No team waits");
  });

  test("lets the opponent, and nobody else, take the win", async () => {
    const club = await duel();
    await club.play("p1: /game leave");

    for (const other of ["p1", "p3"]) expect(await club.play(`${other}: [Take the win]`)).toContain("Only an opponent");

    expect(await club.play("p2: [Take the win]")).toMatch(/Team Doc Shock concedes.*Victory to Team Zoya/s);
  });
});

describe("undo takes back a change of seats, and not the move before it", () => {
  test.each([
    ["gm: /game gm user:p3", "gm", "the change of GM"],
    ["gm: /game gm user:p3 co:true", "gm", "the naming of a co-GM"],
    ["p1: /game leave", "gm", "the departure"],
    ["p1: /team edit owner:p3", "p1", "the team's change of hands"],
  ])("%s", async (line, undoer, what) => {
    const club = await ambush();
    await club.play("p3: /roll pool:3", "gm: /gm damage who:Bruno amount:1");
    const before = roles(club);

    expect(await club.play(line, `${undoer}: /game undo`)).toContain(`undoes ${what}`);

    expect(roles(club)).toEqual(before);
    expect(await club.play("p1: /inbox")).toContain("your turn with");
    expect(await club.play("p2: /character show")).toContain("♥ 1/2");
  });

  test("a claim, which leaves the team vacant again", async () => {
    const club = await duel();

    expect(await club.play("p1: /game leave", "p1: /game claim team:Doc", "p1: /game undo")).toContain("Nobody plays");

    expect(roles(club)).toEqual(["gm", "left", "player"]);
  });
});

describe("a recap", () => {
  test.each([
    "p2: /character use name:Bruno",
    "p2: /orders saves:roll",
    "p2: /team edit name:Bears",
    "p3: /game claim team:Indiana",
  ])("is not emptied by %s", async (line) => {
    const club = await expedition("gm: /gm damage who:Bruno amount:1", "p1: /game leave");

    expect(await club.play(line)).not.toContain("only p");

    expect(await club.play(`${line.slice(0, 2)}: /game recap`)).toMatch(/Bruno.* loses 1/);
  });

  test("tells of a volley that waits for reactions", async () => {
    const club = await ambush({ setUp: ["p1: /orders react:ask"] });
    await club.play("p1: /done", "gm: /attack character:Thug target:Jack range:6");

    expect(await club.play("p2: /game recap")).toContain(
      "Thug is about to attack Indiana Jack. A reaction is asked of Indiana Jack.",
    );
  });
});

test("a game with no GM says so wherever it would wait for one", async () => {
  const club = await expedition(...erased("gm"));

  for (const line of [SEARCH, "p1: /turn", "p1: /game recap", "p1: /gm rest", "p1: /game end"])
    expect(await club.play(line), line).toContain("has no GM, and needs one");
});

describe("limits on seats", () => {
  function crowd(club: Club, count: number, role: string) {
    tamper(club, (file) => {
      const insert = file.prepare(
        "insert into seats (game_id, seat, user_id, role, last_entry) select id, ?, ?, ?, 0 from games",
      );
      for (let n = 0; n < count; n++) insert.run(10 + n, `70000000000000${1000 + n}`, role);
    });
  }

  test("GMs are limited, and a handover says that it replaces them all", async () => {
    const club = await expedition();
    crowd(club, MOST_GMS - 1, "gm");

    expect(await club.play("gm: /game gm user:p3 co:true")).toContain(`at most ${MOST_GMS} GMs`);
    expect(await club.play("gm: /game gm user:p3")).toContain(`The other ${MOST_GMS} GMs step down`);
  });

  test("a game that already has far more plays on, and takes nobody past the last seat", async () => {
    const club = await expedition();
    crowd(club, MOST_SEATS - 3, "gm");

    expect(await club.play(SEARCH)).toContain("the game waits for you");
    expect(pinged(club)).toContain("gm");
    expect(await club.play("p3: /roll pool:3")).toContain(`at most ${MOST_SEATS} people`);
  });
});

test.each([
  [["gm: /game end", "p1: /done"], "/game start", "p1: /game start rules:supersystem"],
  [["gm: /game end"], "/game undo", "gm: /game undo"],
  [["gm: /game start rules:pulp"], "/game end", "gm: /game end"],
  [["p1: /game pause", "p1: /done"], "/game resume", "p1: /game resume"],
  [["gm: /game leave"], "/game gm", "gm: /game gm user:p3"],
  [["p3: /game pause"], "/character sample", "p3: /character sample name:Wildman"],
  [["p3: /game claim team:Zoya"], "/team edit", "gm: /team edit team:Zoya owner:p3"],
  [["p1: /game leave", "p1: /done"], "/game claim team:Team Doc Shock", "p1: /game claim team:Team Doc Shock"],
  [["p1: /game leave", "p3: [Take the win]"], "/scene end", "gm: /scene end"],
  [["p2: /away", "p2: /done"], "/away until:back", "p2: /away until:back"],
  [["p1: /roll pool:3D", "gm: /away", "p1: /game undo"], "/gm set", "gm: /gm set who:Zoya vitality:3"],
  [[...erased("gm"), "p1: /game end"], "/game gm", "p1: /game gm user:p1"],
])("after %j, %s is suggested, and is accepted", async (lines, advice, following) => {
  const club = await duel();

  expect(await club.play(...lines)).toContain(advice);

  expect(await club.play(following)).toMatch(/^(?!\(only)./);
});
